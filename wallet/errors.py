"""The error codes that partners see, and the exception that carries one to an endpoint."""

from enum import StrEnum


class Code(StrEnum):
    """An error code, with the HTTP status that it travels under. A 4xx is final; a 5xx means "send it again"."""

    status: int

    def __new__(cls, name: str, status: int = 0) -> "Code":
        code = str.__new__(cls, name)
        code._value_ = name
        code.status = status
        return code

    INVALID_REQUEST = "INVALID_REQUEST", 400
    INVALID_EVENT = "INVALID_EVENT", 400
    CURRENCY_MISMATCH = "CURRENCY_MISMATCH", 400
    UNAUTHORIZED = "UNAUTHORIZED", 401
    INSUFFICIENT_FUNDS = "INSUFFICIENT_FUNDS", 402
    INVALID_SESSION = "INVALID_SESSION", 403
    SESSION_EXPIRED = "SESSION_EXPIRED", 403
    GAME_DISABLED = "GAME_DISABLED", 403
    OPERATOR_DISABLED = "OPERATOR_DISABLED", 403
    COUNTRY_BLOCKED = "COUNTRY_BLOCKED", 403
    PLAYER_LIMIT_REACHED = "PLAYER_LIMIT_REACHED", 403
    PLAYER_DISABLED = "PLAYER_DISABLED", 403
    SOURCE_DISABLED = "SOURCE_DISABLED", 403
    NOT_FOUND = "NOT_FOUND", 404
    BET_NOT_FOUND = "BET_NOT_FOUND", 404
    PLAYER_NOT_FOUND = "PLAYER_NOT_FOUND", 404
    DUPLICATE_TRANSACTION = "DUPLICATE_TRANSACTION", 409
    ROUND_CLOSED = "ROUND_CLOSED", 409
    BETTING_CLOSED = "BETTING_CLOSED", 409
    TOO_LARGE = "TOO_LARGE", 413
    STAKE_OUT_OF_LIMITS = "STAKE_OUT_OF_LIMITS", 422
    WALLET_REFUSED = "WALLET_REFUSED", 422
    WALLET_UNAVAILABLE = "WALLET_UNAVAILABLE", 424
    PENDING = "PENDING", 503
    ATTENTION = "ATTENTION", 503
    UNAVAILABLE = "UNAVAILABLE", 503


_FEED_CODES = (Code.INVALID_EVENT, Code.SOURCE_DISABLED)
FINAL_CODES: dict[str, Code] = {code: code for code in Code if code.status < 500 and code not in _FEED_CODES}


class Refusal(Exception):
    """A request turned away with nothing recorded. If one field is at fault, the message begins with its name."""

    def __init__(self, code: Code, cause: str, *, field: str | None = None) -> None:
        self.code, self.field = code, field
        self.message = f"{field}: {cause}" if field else cause
        super().__init__(self.message)
