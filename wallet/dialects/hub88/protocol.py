"""What the two sides of the Hub88-compatible dialect share: its amounts, statuses, signature and bodies."""

import re
from collections.abc import Mapping
from decimal import Context, Decimal
from typing import Annotated, Literal

from msgspec import Struct

from wallet.auth import keys
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import CurrencyOrUnit, Id, Token, about, schema
from wallet.protocol.requests import Outgoing
from wallet.rules.records import Operation

SIGNATURE = "X-Hub88-Signature"
SECURITY = {SIGNATURE: "RSA PKCS#1 v1.5 over the SHA-256 of the body, in base64, by the sender's key."}
PLACES = 5
MOST_UNITS = 2**63 - 1
PATHS = {
    None: "user/balance",
    Operation.BET: "transaction/bet",
    Operation.WIN: "transaction/win",
    Operation.ROLLBACK: "transaction/rollback",
}
LIST_PATH, REPLAY_PATH = "game/list", "game/round"
PLATFORMS: dict[str, Literal["desktop", "mobile"]] = {"GPL_DESKTOP": "desktop", "GPL_MOBILE": "mobile"}
DEMO_CURRENCY, UNKNOWN_COUNTRY = "XXX", "XX"

OK, UNKNOWN = "RS_OK", "RS_ERROR_UNKNOWN"
CODES = {
    "RS_ERROR_NOT_ENOUGH_MONEY": Code.INSUFFICIENT_FUNDS,
    "RS_ERROR_LIMIT_REACHED": Code.PLAYER_LIMIT_REACHED,
    "RS_ERROR_USER_DISABLED": Code.PLAYER_DISABLED,
    "RS_ERROR_INVALID_TOKEN": Code.INVALID_SESSION,
    "RS_ERROR_TOKEN_EXPIRED": Code.SESSION_EXPIRED,
    "RS_ERROR_INVALID_GAME": Code.GAME_DISABLED,
    "RS_ERROR_INVALID_PARTNER": Code.OPERATOR_DISABLED,
    "RS_ERROR_WRONG_CURRENCY": Code.CURRENCY_MISMATCH,
    "RS_ERROR_WRONG_TYPES": Code.INVALID_REQUEST,
    "RS_ERROR_WRONG_SYNTAX": Code.INVALID_REQUEST,
    "RS_ERROR_DUPLICATE_TRANSACTION": Code.DUPLICATE_TRANSACTION,
    "RS_ERROR_TRANSACTION_DOES_NOT_EXIST": Code.BET_NOT_FOUND,
    "RS_ERROR_INVALID_SIGNATURE": Code.UNAUTHORIZED,
}
STATUSES: dict[str, str] = {code: status for status, code in CODES.items()}

_INTEGER = re.compile(r"-?[0-9]{1,19}")

_WIDE = Context(prec=wire.MAX_BALANCE_DIGITS + 1)


def read_units(value: object) -> int:
    if isinstance(value, wire.Number) and _INTEGER.fullmatch(value.digits) and 0 <= int(value.digits) <= MOST_UNITS:
        return int(value.digits)
    raise ValueError(f"must be a JSON integer from 0 to {MOST_UNITS}, in 1/100,000 of a unit (3.56 is 356000)")


def from_units(units: int) -> Decimal:
    """With no zeros at its end, so that a wallet that keeps cents is not sent five places."""
    return Decimal(f"{Decimal(units).scaleb(-PLACES, _WIDE).normalize(_WIDE):f}")


def to_units(balance: Decimal) -> int:
    """Rounded down, and held within 64 bits."""
    numerator, denominator = balance.as_integer_ratio()
    units: int = numerator * 10**PLACES // denominator
    return max(-MOST_UNITS - 1, min(units, MOST_UNITS))


Units = Annotated[
    int,
    read_units,
    about(f"In 1/100,000 of a unit: 3.56 is 356000. At most {MOST_UNITS}."),
    schema(format="int64", minimum=0, examples=[356000]),
]


class Hub88Balance(Struct, kw_only=True):
    token: Annotated[Token, about("The session.")]
    request_uuid: Annotated[Id, about("Echoed in the answer. It may differ between repeats.")]
    game_code: Id | None = None


class _Transaction(Hub88Balance, kw_only=True):
    transaction_uuid: Id
    round: Id
    round_closed: bool = False


class _Payment(_Transaction, kw_only=True):
    currency: CurrencyOrUnit
    amount: Units
    is_free: bool = False


class Hub88Bet(_Payment, kw_only=True):
    """It must have no `reference_transaction_uuid`, nor `is_supplier_promo` unless its amount is zero."""

    game_code: Id


class Hub88Win(_Payment, kw_only=True):
    reference_transaction_uuid: Annotated[Id | None, about("The bet. Required unless `is_supplier_promo`.")] = None
    is_supplier_promo: bool = False


class Hub88Rollback(_Transaction, kw_only=True):
    """It must have no `amount`."""

    reference_transaction_uuid: Annotated[Id, about("The bet or win to undo.")]


def signed(private_key: str, unsigned: Outgoing) -> Outgoing:
    return Outgoing(unsigned.url, unsigned.body, {SIGNATURE: keys.sign(private_key, unsigned.body)})


def verify(public_key: str, headers: Mapping[str, str], body: bytes) -> str:
    """Which of the keys in `public_key` the signature matches."""
    if not (signature := headers.get(SIGNATURE.lower())):
        raise Refusal(Code.UNAUTHORIZED, "is required", field=SIGNATURE)
    if not (matched := keys.verifying_key(public_key, signature, body)):
        raise Refusal(
            Code.UNAUTHORIZED, "was not made with the key of the party named, over this body", field=SIGNATURE
        )
    return matched


def request_uuid(body: bytes) -> str | None:
    """To echo, even in the answer to a call that cannot be read."""
    try:
        return wire.Fields.parse(body, "meta").optional("request_uuid", wire.identifier)
    except Refusal:
        return None


def read_transaction(fields: wire.Fields, operation: Operation) -> Hub88Bet | Hub88Win | Hub88Rollback:
    """The signature does not cover the path, so no body that moves money may be good for two operations."""
    if operation is Operation.ROLLBACK:
        if fields.values.get("amount") is not None:
            raise Refusal(Code.INVALID_REQUEST, "a rollback must have none", field="amount")
        return bodies.read(fields, Hub88Rollback)
    win = bodies.read(fields, Hub88Win)
    if operation is Operation.WIN:
        if win.reference_transaction_uuid is None and not win.is_supplier_promo:
            raise Refusal(
                Code.INVALID_REQUEST, "is required unless is_supplier_promo", field="reference_transaction_uuid"
            )
        return win
    if win.reference_transaction_uuid is not None:
        raise Refusal(Code.INVALID_REQUEST, "a bet must have none", field="reference_transaction_uuid")
    if win.is_supplier_promo and win.amount:
        raise Refusal(Code.INVALID_REQUEST, "is for a win, or a bet of zero", field="is_supplier_promo")
    return bodies.read(fields, Hub88Bet)
