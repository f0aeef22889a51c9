"""The lines behind a period's totals. PostgreSQL writes each value as text, which is how most of them are exported."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from aggregator.reconciliation import cells, scope
from aggregator.reconciliation.report import totals
from aggregator.reconciliation.scope import Parties, Period
from aggregator.resources.ledger_json import time_as_text
from wallet.accounting import BOOKED_BY_WALLET, UNDOES, Movement, ggr_of, movement
from wallet.rules.records import Resolution, State

PROGRESS_EVERY_ROWS = 10_000

# A win in doubt counts in no total. The detail has it beside its rollback, as it has a cancelled bet.
_UNDONE_IN_DOUBT = f"""
    SELECT *, resolved_at FROM wallet_transaction AS win
    WHERE {scope.RESOLVED} AND operation = 'win' AND resolution = ANY (%(undone_as)s) AND EXISTS (
        SELECT FROM wallet_transaction
        WHERE root_id = coalesce(win.root_id, win.id) AND target_id = win.id AND {BOOKED_BY_WALLET} OFFSET 0
    )"""
_COUNTED_AT = time_as_text("counted_at")


class Line(NamedTuple):
    transaction_id: UUID
    provider_transaction_id: str | None
    operation: str
    kind: str
    state: str
    amount: Decimal
    currency: str
    confirmed_at: datetime | None
    date: date
    counts_in: str | None
    ggr: Decimal
    operator: str
    provider: str
    game: str
    player: str
    round_id: UUID
    provider_round_id: str
    refers_to_transaction_id: UUID | None
    brand: str | None


# The columns that hold what somebody typed or chose.
_FREE_TEXT = (
    "provider_transaction_id",
    "currency",
    "operator",
    "provider",
    "game",
    "player",
    "provider_round_id",
    "brand",
)
_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("transaction_id", "round_id", "refers_to_transaction_id"), UUID),
    **dict.fromkeys(("amount", "ggr"), Decimal),
    "confirmed_at": datetime.fromisoformat,
    "date": date.fromisoformat,
}


@dataclass(frozen=True)
class Lines:
    """They are read from the database as they are used."""

    parties: Parties
    period: Period
    has_brand: bool  # It comes last, and only if asked for, so that the columns are otherwise those of release 0.1.0.
    progress: Callable[[int], object] = id  # is told now and then how many have been read

    @property
    def columns(self) -> list[str]:
        return list(Line._fields if self.has_brand else Line._fields[:-1])

    def __iter__(self) -> Iterator[list[Any]]:
        """With the types that `Line` gives."""
        return self._converted(_READERS)

    def for_csv(self) -> Iterator[list[Any]]:
        return self._converted(dict.fromkeys(_FREE_TEXT, lru_cache(4096)(cells.as_text)))

    def _converted(self, readers: Mapping[str, Callable[[str], object]]) -> Iterator[list[Any]]:
        by_place = [(place, readers[name]) for place, name in enumerate(self.columns) if name in readers]
        for number, line in enumerate(lines(self.parties, self.period), start=1):
            if number % PROGRESS_EVERY_ROWS == 0:
                self.progress(number)
            if not self.has_brand:
                line.pop()
            for place, read in by_place:
                if cell := line[place]:
                    line[place] = read(cell)
            yield line


def lines(parties: Parties, period: Period) -> Iterator[list[Any]]:
    """Each has the fields of a `Line` as text, or None. They come in the order of their ids."""
    statement = f"""
        SELECT txn.id::text, provider_transaction_id, operation, kind, state, amount::text, txn.currency,
               CASE WHEN {BOOKED_BY_WALLET} THEN {_COUNTED_AT} END, width_bucket(counted_at, %(edges)s::timestamptz[]),
               {UNDOES}, resolution = ANY (%(undone_as)s), txn.operator_id, txn.provider_id, txn.game_id,
               player, round_id::text, provider_round_id, target_id::text, txn.brand
        FROM ({totals.COUNTED} UNION ALL {_UNDONE_IN_DOUBT}) AS txn JOIN wallet_round AS round ON round.id = round_id
        WHERE {parties.own("txn")} ORDER BY txn.id"""
    operators, providers, games = totals.codes()
    days = [period.day(number - 1).isoformat() for number in range(len(period.midnights))]
    # To a provider, a reissue is the same win under the same id.
    undone_as = [Resolution.ROLLED_BACK.value] + [Resolution.REISSUED.value] * (parties.provider is None)
    for row in scope.rows(statement, period.parameters | {"undone_as": undone_as, "edges": period.midnights}):
        operation, kind, state, amount, _, _, day, undoes, is_undone, operator, provider, game = row[2:14]
        moved, counts_in = (None, None) if is_undone else _counted(operation, kind, state, undoes)
        line, ggr = list(row), f"{ggr_of(moved, Decimal(amount)):f}"
        line[8:14] = days[day], counts_in, ggr, operators[operator], providers[provider], games[game]
        yield line


@cache
def _counted(operation: str, kind: str, state: str, undoes: str | None) -> tuple[Movement | None, str | None]:
    moved = movement(operation, kind, state, undoes)
    return moved, moved and ("settled_outside" if state == State.RESOLVED else moved.value)
