"""What `certify-wallet` needs of this dialect."""

from msgspec.structs import replace

from wallet.auth import signing
from wallet.dialects.interface import Certification
from wallet.dialects.native import calls
from wallet.protocol.requests import Outgoing
from wallet.rules.config import OperatorConfig


def other_path(operator: OperatorConfig, request: Outgoing) -> Outgoing:
    """A call that was signed for another path is turned away."""
    return replace(calls.sign(operator, replace(request, url=request.url / "x")), url=request.url)


def old_timestamp(operator: OperatorConfig, request: Outgoing) -> Outgoing:
    """A call that was signed ten minutes ago is turned away."""
    then, nonce = str(int(request.headers["X-Timestamp"]) - 2 * signing.MAX_CLOCK_SKEW_MS), request.headers["X-Nonce"]
    signature = signing.signature(operator.secrets[0], "POST", request.url.raw_path, then, nonce, request.body)
    return replace(request, headers={**request.headers, "X-Timestamp": then, "X-Signature": signature})


CERTIFICATION = Certification(
    signature_header="X-Signature",
    names_operator=True,
    sends_jackpot_contribution=True,
    bad_signature_answer="HTTP 401",
    is_bad_signature=lambda reply: reply.status == 401,
    describe_code=str,
    describe_balance=lambda balance: f"{balance:f}",
    forgeries=[other_path, old_timestamp],
)
