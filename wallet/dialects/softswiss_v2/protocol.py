"""What every side of the SoftSwiss-compatible dialects shares: the signature and the error codes."""

import hmac
from collections.abc import Iterable, Mapping
from enum import IntEnum

from wallet.errors import Code, Refusal
from wallet.protocol.requests import Outgoing
from wallet.rules.commands import Answer

NAME = "softswiss-v2"
SIGNATURE = "X-REQUEST-SIGN"
SECURITY = {SIGNATURE: "HMAC-SHA256 of the raw body, keyed with the secret, in lower-case hex."}


class ApiCode(IntEnum):
    NO_FUNDS = 100
    BAD_PLAYER = 101
    LIMIT_REACHED = 105
    BET_TOO_LARGE = 106
    GAME_FORBIDDEN = 107
    PLAYER_DISABLED = 110
    COUNTRY_BLOCKED = 153
    BAD_CURRENCY = 154
    BAD_REQUEST = 400
    BAD_SIGNATURE = 403
    NOT_FOUND = 404
    ROLLED_BACK = 409
    SEND_AGAIN = 500


# What each means when a partner sends it.
CODES: dict[int, Code] = {
    ApiCode.NO_FUNDS: Code.INSUFFICIENT_FUNDS,
    ApiCode.BAD_PLAYER: Code.PLAYER_NOT_FOUND,
    ApiCode.LIMIT_REACHED: Code.PLAYER_LIMIT_REACHED,
    ApiCode.BET_TOO_LARGE: Code.STAKE_OUT_OF_LIMITS,
    ApiCode.GAME_FORBIDDEN: Code.GAME_DISABLED,
    ApiCode.PLAYER_DISABLED: Code.PLAYER_DISABLED,
    ApiCode.COUNTRY_BLOCKED: Code.COUNTRY_BLOCKED,
    ApiCode.BAD_CURRENCY: Code.CURRENCY_MISMATCH,
    ApiCode.BAD_REQUEST: Code.INVALID_REQUEST,
    ApiCode.BAD_SIGNATURE: Code.UNAUTHORIZED,
    ApiCode.NOT_FOUND: Code.NOT_FOUND,
    ApiCode.ROLLED_BACK: Code.DUPLICATE_TRANSACTION,
}
_API_CODES = {code: ApiCode(number) for number, code in CODES.items()} | {
    Code.INVALID_SESSION: ApiCode.BAD_PLAYER,
    Code.SESSION_EXPIRED: ApiCode.BAD_PLAYER,
    Code.OPERATOR_DISABLED: ApiCode.GAME_FORBIDDEN,
    Code.BET_NOT_FOUND: ApiCode.NOT_FOUND,
}
# A game shows the balance that comes with each of these.
WITH_BALANCE = (ApiCode.NO_FUNDS, ApiCode.LIMIT_REACHED, ApiCode.BET_TOO_LARGE)


def api_code(refused: Answer) -> ApiCode:
    """Every one but SEND_AGAIN is final."""
    assert refused.code is not None
    if refused.code.status >= 500:
        return ApiCode.SEND_AGAIN
    if refused.code is Code.DUPLICATE_TRANSACTION and not refused.is_rolled_back:
        return ApiCode.BAD_REQUEST  # The id's first use stands, and so must not be called rolled back.
    return _API_CODES.get(refused.code, ApiCode.BAD_REQUEST)


def sign(secret: str, body: bytes) -> str:
    return hmac.digest(secret.encode(), body, "sha256").hex()


def signed(secret: str, unsigned: Outgoing) -> Outgoing:
    return Outgoing(unsigned.url, unsigned.body, {SIGNATURE: sign(secret, unsigned.body)})


def verify(secrets: Iterable[str], headers: Mapping[str, str], body: bytes) -> str:
    """Which of `secrets` signed the body. Raises Refusal if none did."""
    if not (given := headers.get(SIGNATURE.lower())):
        raise Refusal(Code.UNAUTHORIZED, "is required", field=SIGNATURE)
    for secret in secrets:
        if given.isascii() and hmac.compare_digest(given, sign(secret, body)):
            return secret
    raise Refusal(Code.UNAUTHORIZED, "was not made with a secret of the party named, over this body", field=SIGNATURE)
