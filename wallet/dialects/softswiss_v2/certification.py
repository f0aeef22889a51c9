"""What `certify-wallet` needs of this dialect."""

from wallet.dialects.interface import Certification
from wallet.dialects.softswiss_v2 import calls, protocol

_NUMBERS: dict[str, int] = {code: number for number, code in protocol.CODES.items()}

CERTIFICATION = Certification(
    signature_header=protocol.SIGNATURE,
    names_operator=False,
    sends_jackpot_contribution=False,
    remembers_only_what_moved=True,
    bad_signature_answer=f"HTTP 400 with {calls.BAD_SIGNATURE}",
    is_bad_signature=lambda reply: reply.status in (401, 403) or reply.detail == calls.BAD_SIGNATURE,
    describe_code=lambda code: f"api_code {_NUMBERS.get(code, code)}",
    describe_balance=lambda balance: f"{balance:f}",
)
