"""Partners who speak the second SoftSwiss-compatible dialect. They share no translation with the code under test."""

from tests.support.dialects import WalletPartner
from tests.support.partners import as_json

API_CODES = {
    "100": ("INSUFFICIENT_FUNDS",),
    "101": ("PLAYER_NOT_FOUND", "INVALID_SESSION", "SESSION_EXPIRED"),
    "105": ("PLAYER_LIMIT_REACHED",),
    "106": ("STAKE_OUT_OF_LIMITS",),
    "107": ("GAME_DISABLED", "OPERATOR_DISABLED"),
    "110": ("PLAYER_DISABLED",),
    "153": ("COUNTRY_BLOCKED",),
    "154": ("CURRENCY_MISMATCH",),
    "409": ("DUPLICATE_TRANSACTION",),
    "400": (
        *("INVALID_REQUEST", "TOO_LARGE", "DUPLICATE_TRANSACTION", "ROUND_CLOSED", "BETTING_CLOSED"),
        *("GRANT_UNAVAILABLE", "WALLET_REFUSED", "WALLET_UNAVAILABLE"),
    ),
    "403": ("UNAUTHORIZED",),
    "404": ("NOT_FOUND", "BET_NOT_FOUND"),
    "500": ("PENDING", "ATTENTION", "UNAVAILABLE"),
}
_NATIVE_NAMES = {
    "account_id": "player",
    "session_id": "token",
    "game_id": "game",
    "round_id_provider": "round_id",
    "finished": "round_closed",
    "id_provider": "transaction_id",
    "original_id_provider": "refers_to_transaction_id",
}


def in_native_words(call):
    """A call to a wallet."""
    [transaction] = call.pop("transactions", [{}])
    return {_NATIVE_NAMES.get(name, name): value for name, value in (call | transaction).items()}


def envelope(api_code, **meta):
    return {"code": "invalid_argument", "msg": "no", "meta": {"api_code": api_code, "api_message": "no", **meta}}


def _refusal(code, status, fields):
    return 400, envelope(next(number for number, codes in API_CODES.items() if code in codes), **fields)


WALLET = WalletPartner(
    in_native_words,
    _refusal,
    [
        as_json(balance="-12.50", transactions=[{"id_provider": "t1", "id": ""}]),
        as_json(**envelope("100", balance="1")),
    ],
    lacks=("provider_transaction_id", "a win's bet", "kind", "brand", "grant_id", "an amount of zero"),
)
