"""What `certify-wallet` needs of this dialect."""

from wallet.dialects.hub88 import protocol
from wallet.dialects.interface import Certification
from wallet.errors import Code

_BAD_SIGNATURE = protocol.STATUSES[Code.UNAUTHORIZED]

CERTIFICATION = Certification(
    signature_header=protocol.SIGNATURE,
    names_operator=False,
    sends_jackpot_contribution=False,
    bad_signature_answer=_BAD_SIGNATURE,
    is_bad_signature=lambda reply: reply.status == 401 or reply.said == _BAD_SIGNATURE,
    describe_code=protocol.STATUSES.__getitem__,
    describe_balance=lambda balance: f"{protocol.to_units(balance)} (that is, {balance:f})",
)
