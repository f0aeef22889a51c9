"""Finds a statement's header row, and which of its columns is which."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from aggregator.reconciliation.statement import headers
from aggregator.reconciliation.statement.layout import Layout
from aggregator.reconciliation.statement.sheets import Unreadable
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
_UNIT = re.compile(r"(?<=.)(?:(?<!w)in)?(?:cents?|minor(?:units?)?)$")  # as in amount_in_cents or win_cents


@dataclass(frozen=True)
class Columns(headers.Header):
    clock: int | None  # where the time of day is, if a column of its own has it
    other_players: list[int]  # columns that could also be the player
    croupier_id: int | None  # in a provider's statement, for a transaction that Croupier began

    @property
    def is_own_export(self) -> bool:
        return "countsin" in map(word, self.header)

    @property
    def amounts(self) -> list[str]:
        return [field for field in AMOUNTS if field in self.places]

    @property
    def lacking(self) -> list[str]:
        has_sides = "debit" in self.places and "credit" in self.places
        found = {*self.places, *(("type", "amount") if has_sides else ())}
        return [field for field in ("id", "type", "amount") if field not in found]


class Search:
    """Of one row, for the columns that could hold each field."""

    def __init__(self, header: Sequence[Any], synonyms: Mapping[str, Sequence[str]], named: Mapping[str, str]) -> None:
        """`named` has the user's own word for some fields. An empty one leaves that field out."""
        words = headers.stems(header)
        self._words = words = [text if (bare := _UNIT.sub("", text)) in words else bare for text in words]
        self._header, self._named = header, named
        self.found = {
            field: places
            for field, names in synonyms.items()
            if (places := headers.places_of(header, words, names, named.get(field)))
        }

    def spare(self, synonyms: Sequence[str]) -> list[int]:
        words, taken = self._words, {places[0] for places in self.found.values()}
        return [words.index(name) for name in synonyms if name in words and words.index(name) not in taken]

    def columns(self, kind: type[Columns], croupier_id: int | None = None) -> Columns:
        found, words = self.found, self._words
        is_date = "time" in found and words[found["time"][0]].endswith("date")
        clock = words.index("time") if is_date and "time" in words else None
        other_players = self.spare(SYNONYMS["player"]) if "player" in found and "player" not in self._named else []
        first_places = {field: places[0] for field, places in found.items()}
        columns = kind(self._header, first_places, clock, other_players, croupier_id)
        columns.refuse_rivals(found)
        return columns


def recognise(header: Sequence[Any], role: str, named: Mapping[str, str]) -> Columns:
    search = Search(header, SYNONYMS | {"id": (*_OWN_IDS[role], *_IDS)}, named)
    found = search.found
    for side in AMOUNTS[1:] if "amount" in found else ():
        found.pop(side, None)
    if "direction" in found and found["direction"] == found.get("type"):
        del found["direction"]
    croupier_ids = search.spare((*_OWN_IDS["operator"], "transactionid")) if role == "provider" else []
    return search.columns(Columns, next(iter(croupier_ids), None))


def refuse_other_fields(layout: Layout, fields: Collection[str]) -> None:
    """Those that the user has named, and that only another kind of statement has."""
    for field in layout.columns:
        if field not in fields:
            raise Unreadable(
                f"--column {field}= does not go with --by {layout.by}, whose fields are {', '.join(fields)}"
            )
