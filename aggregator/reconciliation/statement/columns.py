"""Finds a statement's header row, and which of its columns is which."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from aggregator.reconciliation.statement import headers
from aggregator.reconciliation.statement.values import word

_IDS = (
    *("transactionid", "txnid", "txid", "transid", "trxid", "transactionuuid", "transactionreference"),
    *("transactionref", "transactionno", "transactionnumber", "externaltransactionid", "externalid", "transaction"),
    *("txn", "reference", "ref", "id", "referenceid", "actionid", "idprovider"),
)
# For each field, the names that it goes by, the likeliest first.
SYNONYMS = {
    "id": _IDS,
    "type": (
        "operation",
        "transactiontype",
        "txntype",
        "txtype",
        "operationtype",
        "type",
        "action",
        "debitcredit",
        "drcr",
        "direction",
        "kind",
    ),
    "direction": ("debitcredit", "drcr", "direction"),  # beside a type
    "status": ("transactionstatus", "txnstatus", "txstatus", "status", "transactionstate", "state", "success"),
    "amount": ("amount", "transactionamount", "txnamount", "amt", "value", "sum"),
    "debit": ("debit", "debits", "debitamount", "dr"),
    "credit": ("credit", "credits", "creditamount", "cr"),
    "refund": ("refund", "refunds", "refundamount"),
    "currency": ("currency", "currencycode", "ccy", "curr", "cur"),
    "player": (
        "player",
        "playerid",
        "userid",
        "user",
        "customerid",
        "customer",
        "playername",
        "username",
        "accountid",
        "account",
        "extplayerid",
        "externalplayerid",
        "operatorplayerid",
        "extuserid",
        "externaluserid",
    ),
    "time": (
        "confirmedat",
        "timestamp",
        "datetime",
        "transactiontime",
        "transactiondate",
        "bookedat",
        "createdat",
        "created",
        "date",
        "time",
    ),
}
AMOUNTS = ("amount", "debit", "credit", "refund")
# A statement may carry both parties' ids.
_OWN_IDS = {
    "operator": ("croupiertransactionid", "croupierid", "aggregatortransactionid"),
    "provider": ("providertransactionid", "providertxnid", "providertxid"),
}
_UNIT = re.compile(r"(?<=.)(?:in)?(?:cents?|minor(?:units?)?)$")  # as in amount_cents


@dataclass(frozen=True)
class Columns(headers.Header):
    clock: int | None  # where the time of day is, if a column of its own has it
    other_players: list[int]  # columns that could also be the player
    croupier_id: int | None  # in a provider's statement, for a transaction that Croupier began

    @property
    def is_own_export(self) -> bool:
        return "countsin" in map(word, self.header)

    @property
    def lacking(self) -> list[str]:
        has_sides = "debit" in self.places and "credit" in self.places
        found = {*self.places, *(("type", "amount") if has_sides else ())}
        return [field for field in ("id", "type", "amount") if field not in found]


def recognise(header: Sequence[Any], role: str, named: Mapping[str, str]) -> Columns:
    """`named` has the user's own word for some fields. An empty one leaves that field out."""
    words = headers.stems(header)
    words = [text if (bare := _UNIT.sub("", text)) in words else bare for text in words]
    found: dict[str, list[int]] = {}
    for field, synonyms in SYNONYMS.items():
        synonyms = (*_OWN_IDS[role], *synonyms) if field == "id" else synonyms
        if places := headers.places_of(header, words, synonyms, named.get(field)):
            found[field] = places
    for side in AMOUNTS[1:] if "amount" in found else ():
        found.pop(side, None)
    if "direction" in found and found["direction"] == found.get("type"):
        del found["direction"]
    is_date = "time" in found and words[found["time"][0]].endswith("date")
    clock = words.index("time") if is_date and "time" in words else None
    taken = {places[0] for places in found.values()}

    def spare(synonyms: Sequence[str]) -> list[int]:
        return [words.index(name) for name in synonyms if name in words and words.index(name) not in taken]

    other_players = [] if "player" in named else spare(SYNONYMS["player"])
    croupier_ids = spare((*_OWN_IDS["operator"], "transactionid")) if role == "provider" else []
    first_places = {field: places[0] for field, places in found.items()}
    columns = Columns(header, first_places, clock, other_players, next(iter(croupier_ids), None))
    columns.refuse_rivals(found)
    return columns
