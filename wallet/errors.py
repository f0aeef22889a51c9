"""The error codes that partners see, what each tells them, and the exception that carries one to an endpoint."""

from enum import StrEnum
from typing import NamedTuple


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
    PLAYER_ACTIVE = "PLAYER_ACTIVE", 409
    TOO_LARGE = "TOO_LARGE", 413
    STAKE_OUT_OF_LIMITS = "STAKE_OUT_OF_LIMITS", 422
    GRANT_UNAVAILABLE = "GRANT_UNAVAILABLE", 422
    WALLET_REFUSED = "WALLET_REFUSED", 422
    WALLET_UNAVAILABLE = "WALLET_UNAVAILABLE", 424
    PENDING = "PENDING", 503
    ATTENTION = "ATTENTION", 503
    UNAVAILABLE = "UNAVAILABLE", 503


class Explanation(NamedTuple):
    """In Markdown. The API reference and the manual's tables are both made from these."""

    meaning: str
    action: str
    money_moved: str = "No."


EXPLANATIONS = {
    Code.INVALID_REQUEST: Explanation(
        "A field is missing or malformed.", "Correct the field that `message` names, and send the call again."
    ),
    Code.INVALID_EVENT: Explanation(
        "The body of a feed call has the wrong shape, or its JSON is nested more than 32 deep.",
        "Correct the body, and send the same events again.",
    ),
    Code.CURRENCY_MISMATCH: Explanation(
        "The currency is not that of the session or round, or is not enabled.",
        "Use the session's currency under a new id, or launch in an enabled one.",
    ),
    Code.UNAUTHORIZED: Explanation(
        "The signature, timestamp, nonce or caller's address is wrong.",
        "Correct what `message` names, and then sign and send the call again.",
    ),
    Code.INSUFFICIENT_FUNDS: Explanation(
        "The wallet says that the player cannot afford the bet.", "Tell the player. A smaller bet needs a new id."
    ),
    Code.INVALID_SESSION: Explanation(
        "The session is unknown, or is not yours.", "Send the session from the player's launch, or launch again."
    ),
    Code.SESSION_EXPIRED: Explanation(
        "The session has gone four hours without a confirmed bet, or its operator ended it.",
        "Have the player launch the game again. Still send the wins and rollbacks that you owe.",
    ),
    Code.GAME_DISABLED: Explanation(
        "The game is switched off, or is not offered to this operator or brand, or in this currency or mode.",
        "Take no more bets on it. Still send the wins and rollbacks that you owe.",
    ),
    Code.COUNTRY_BLOCKED: Explanation(
        "The game, its provider, the operator or the brand blocks the launch's country.",
        "Do not offer the game there. The list of games takes a `country` filter.",
    ),
    Code.OPERATOR_DISABLED: Explanation(
        "The operator, or the brand that was launched, is switched off.",
        "Take no more bets from its players. Still send the wins and rollbacks that you owe.",
    ),
    Code.PLAYER_LIMIT_REACHED: Explanation(
        "The wallet says that the player has reached a gambling limit.", "Stop play, and tell the player."
    ),
    Code.PLAYER_DISABLED: Explanation(
        "The operator has blocked the player, in its wallet or in Croupier.",
        "Stop play, and refer the player to the operator.",
    ),
    Code.SOURCE_DISABLED: Explanation(
        "The feed's source is switched off.", "Keep your events, and ask whoever runs Croupier to enable the source."
    ),
    Code.NOT_FOUND: Explanation(
        "There is no such record or path, or the record belongs to another party.", "Check the path and the id."
    ),
    Code.BET_NOT_FOUND: Explanation(
        "A win has no confirmed bet, or its bet was rolled back.",
        "Do not show the win as paid. If it is due, send it under a new id, naming a confirmed bet.",
    ),
    Code.PLAYER_NOT_FOUND: Explanation(
        "The wallet does not know the player.", "Stop play, and refer the player to the operator."
    ),
    Code.DUPLICATE_TRANSACTION: Explanation(
        "The id was used for something else, or a rollback of it arrived first.",
        "Repeat a call only with the same content. Give a new operation a new id.",
        "Not by this call. The id's first use stands.",
    ),
    Code.ROUND_CLOSED: Explanation("The round takes no more bets.", "Bet in a new round, under a new id."),
    Code.BETTING_CLOSED: Explanation(
        "A live table is not taking bets on that round.",
        "Tell the player, and wait for the next round.",
        "No, or else Croupier returns the stake.",
    ),
    Code.PLAYER_ACTIVE: Explanation(
        "The player cannot be erased yet: a session is live, or something is pending, in attention or disputed.",
        "End the player's sessions, or wait for what `message` names, and then ask again.",
    ),
    Code.TOO_LARGE: Explanation("The body is over 64 KiB.", "Send a smaller body."),
    Code.STAKE_OUT_OF_LIMITS: Explanation(
        "The stake is outside the limits of the wallet, the operator, the launch or a live table.",
        "Show the player the limits. Another stake needs a new id.",
    ),
    Code.GRANT_UNAVAILABLE: Explanation(
        "A free round's grant is unknown, used up, cancelled or outside its dates, or is for another game or stake.",
        "Do not play the round. Stop offering the grant, unless `message` names the game or the stake.",
    ),
    Code.WALLET_REFUSED: Explanation(
        "The wallet refused with a code of its own, which is given in `reason`.",
        "Treat the call as refused. The operator can say what `reason` means.",
    ),
    Code.WALLET_UNAVAILABLE: Explanation(
        "The wallet gave no definite answer to a bet, or is in maintenance, so the bet is refused.",
        "Do not play the round. You need not send a rollback. Another bet needs a new id.",
        "Perhaps. Croupier returns whatever the wallet took.",
    ),
    Code.PENDING: Explanation(
        "The operation is recorded, but has no outcome yet.",
        "Send the same request again after `Retry-After`, until you get a 200 or a 4xx.",
        "Not known yet.",
    ),
    Code.ATTENTION: Explanation(
        "Money that is owed is held, or the wallet refused it. Staff have been alerted.",
        "Send the same request again after `Retry-After`. Never send it under a new id, which could pay it twice.",
        "Not confirmed. It stays owed until staff resolve it.",
    ),
    Code.UNAVAILABLE: Explanation(
        "Croupier could not handle the request, which may or may not have been recorded.",
        "Send the same request again after `Retry-After`, with a new nonce.",
        "Perhaps, if the call moves money.",
    ),
}

# A wallet that refuses with one of these is reported as WALLET_REFUSED, since providers do not expect them.
_NOT_FOR_PROVIDERS = (Code.INVALID_EVENT, Code.SOURCE_DISABLED, Code.COUNTRY_BLOCKED, Code.PLAYER_ACTIVE)
FINAL_CODES: dict[str, Code] = {code: code for code in Code if code.status < 500 and code not in _NOT_FOR_PROVIDERS}


class Refusal(Exception):
    """A request turned away with nothing recorded. If one field is at fault, the message begins with its name."""

    def __init__(self, code: Code, cause: str, *, field: str | None = None, retry_after_s: int | None = None) -> None:
        self.code, self.field, self.retry_after_s = code, field, retry_after_s
        self.message = f"{field}: {cause}" if field else cause
        super().__init__(self.message)
