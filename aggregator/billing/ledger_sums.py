"""The one statement that turns the ledger into rows of daily totals."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import product
from typing import Any, NamedTuple

from aggregator.reconciliation import scope
from aggregator.reconciliation.months import Calendar
from aggregator.reconciliation.report.totals import COUNTED
from aggregator.reconciliation.scope import Period
from wallet.accounting import BOOKED_STAKE, JACKPOT_CONTRIBUTION, UNDOES, Movement, ggr_of, movement
from wallet.rules.records import Kind, Operation, State

KEY = ("day", "operator_id", "game_id", "currency", "brand")
AMOUNTS = ("stakes", "wins", "jackpot_wins", "promo_wins", "free_round_wins", "jackpot_contributions")
FIGURES = ("rounds", *AMOUNTS)
COLUMNS = ", ".join([*KEY, "provider_id", *FIGURES])


class Span(NamedTuple):
    """Part of an operator's ledger."""

    operator_id: int
    calendar: Calendar
    start: datetime
    end: datetime  # the first moment that is not in it


def _signs() -> Iterator[str]:
    """For each sort of booked transaction, what one unit of it adds to stakes and to wins, as `accounting` has it."""
    sorts = [
        (Operation.BET, None),
        (Operation.WIN, None),
        *product([Operation.ROLLBACK], [Operation.BET, Operation.WIN]),
    ]
    for (operation, undoes), kind, state in product(sorts, Kind, [State.CONFIRMED, State.RESOLVED]):
        moved = movement(operation, kind, state, undoes)
        if to_the_house := ggr_of(moved, Decimal(1)):
            signs = (to_the_house, 0) if moved in (Movement.BET, Movement.BET_ROLLBACK) else (0, -to_the_house)
            yield f"('{operation}', '{kind}', '{state}', '{undoes or ''}', {signs[0]}, {signs[1]})"


_OPENS_ITS_ROUND = f"""
    operation = '{Operation.BET}' AND (position = 1 OR NOT EXISTS (
        SELECT FROM wallet_transaction
        WHERE round_id = txn.round_id AND {BOOKED_STAKE} AND position < txn.position OFFSET 0
    ))"""


def _wins_of(kind: Kind) -> str:
    return f"coalesce(sum(to_wins * amount) FILTER (WHERE kind = '{kind}'), 0) AS {kind}_wins"


_SUMS = f"""
    SELECT day, operator_id, game_id, currency, brand, provider_id, sum(rounds)::bigint AS rounds,
           sum(to_stakes * amount) AS stakes, sum(to_wins * amount) AS wins,
           {_wins_of(Kind.JACKPOT)}, {_wins_of(Kind.PROMO)}, {_wins_of(Kind.FREE_ROUND)},
           coalesce(sum(to_stakes * contribution), 0) AS jackpot_contributions
    FROM (
        SELECT first_day + width_bucket(counted_at, midnights) - 1 AS day, operator_id, game_id, currency,
               coalesce(brand, '') AS brand, provider_id, operation, kind, state, coalesce({UNDOES}, '') AS undoes,
               count(*) FILTER (WHERE {_OPENS_ITS_ROUND}) AS rounds, sum(amount) AS amount,
               sum({JACKPOT_CONTRIBUTION}) AS contribution
        FROM (SELECT * FROM ({COUNTED}) AS counted WHERE operator_id = ANY (%(operator_ids)s::int[]) OFFSET 0) AS txn
        JOIN json_to_recordset(%(spans)s::json)
          AS span (operator_id int, since timestamptz, until timestamptz, first_day date, midnights timestamptz[])
          USING (operator_id)
        WHERE counted_at >= since AND counted_at < until
        GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
    ) AS sort
    JOIN (VALUES {", ".join(_signs())}) AS sign (operation, kind, state, undoes, to_stakes, to_wins)
      USING (operation, kind, state, undoes)
    GROUP BY 1, 2, 3, 4, 5, 6"""


def sums(spans: Sequence[Span]) -> tuple[str, dict[str, Any]]:
    """A statement that gives COLUMNS, and its parameters. It needs a span or more, and one at most for an operator."""

    def described(span: Span) -> dict[str, Any]:
        last_moment = max(span.start, span.end - timedelta(microseconds=1))
        days = Period.of(span.calendar, span.calendar.day_of(span.start), span.calendar.day_of(last_moment))
        bounds = {"since": span.start, "until": span.end, "first_day": days.first, "midnights": days.midnights}
        return {"operator_id": span.operator_id} | bounds

    return _SUMS, scope.span(min(span.start for span in spans), max(span.end for span in spans)) | {
        "operator_ids": [span.operator_id for span in spans],
        "spans": json.dumps(list(map(described, spans)), default=str),
    }
