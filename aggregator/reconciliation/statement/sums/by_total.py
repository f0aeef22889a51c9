"""Matches a statement of totals against the report's, grouped by whichever keys its file has."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from aggregator.reconciliation import scope
from aggregator.reconciliation.report import totals
from aggregator.reconciliation.report.totals import Figures, Group
from aggregator.reconciliation.scope import Parties, Period
from aggregator.reconciliation.statement.archived import ArchivedParts
from aggregator.reconciliation.statement.outcome import Match
from aggregator.reconciliation.statement.request import Request
from aggregator.reconciliation.statement.sheets import Unreadable
from aggregator.reconciliation.statement.staging import Progress
from aggregator.reconciliation.statement.sums import listed, names
from aggregator.reconciliation.statement.sums.booked import Ours, unanswered_states
from aggregator.reconciliation.statement.sums.comparison import Comparison
from aggregator.reconciliation.statement.sums.reading import SumStatement
from wallet.accounting import MAY_MOVE_MONEY, UNDOES, movement
from wallet.rules.records import State

# Each condition has an index of its own.
_INDEXED = {
    State.PENDING: ("state = 'pending' AND operation = 'bet'", "state = 'pending' AND operation <> 'bet'"),
    State.ATTENTION: ("state = 'attention'",),
}
_UNANSWERED = f"""
    SELECT width_bucket(txn.created_at, %(edges)s::timestamptz[]) - 1, operator.code, provider.code, game.code,
           currency, operation, kind, {UNDOES}, sum(amount)
    FROM (SELECT * FROM wallet_transaction WHERE {{condition}} OFFSET 0) AS txn
    JOIN wallet_operator AS operator ON operator.id = txn.operator_id
    JOIN wallet_provider AS provider ON provider.id = txn.provider_id JOIN wallet_game AS game ON game.id = txn.game_id
    WHERE {{own}} AND {MAY_MOVE_MONEY} AND txn.created_at >= %(start)s AND txn.created_at < %(end)s
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8"""
_DAYS = """
    SELECT min({order}), max({order}), min(number) FILTER (WHERE {order} IS NULL),
           min(number) FILTER (WHERE day_first <> month_first)
    FROM line"""


def match(
    statement: SumStatement, request: Request, outcome: Match, progress: Progress, archived: ArchivedParts
) -> None:
    has_days, is_provider = "day" in statement.fields, request.parties.provider is not None
    if not has_days and not (request.first and request.last):
        raise Unreadable("has no column of days, so its period is not known; give --from and --to")
    listed.load(statement, outcome, progress)
    day, earliest, latest = _days(statement, request) if has_days else ("", None, None)
    outcome.period = period = request.period(earliest, latest, has_lines=False)
    assert period
    key = ({"day": day} if has_days else {}) | {field: field for field in names.FIELDS if field in statement.fields}
    # A line for a day outside the period is still compared with that day.
    covered = request.days(min(earliest or period.first, period.first), max(latest or period.last, period.last))
    archived.require_period(covered)
    ledger = _ledger(request.parties, covered, list(key), is_provider=is_provider)
    key["currency"] = _currency(ledger, outcome)
    listed.make(statement, key, request.layout.signs, outcome)

    comparison = Comparison(outcome, list(key), is_provider=is_provider)
    for lines in listed.by_key(list(key)):
        first = next(lines)
        comparison.compare(first, lines, ledger.pop(tuple(first.key), None) or Ours(first.key[-1] or ""))
        outcome.outside_period += first.lines * (has_days and not period.first <= first.key[0] <= period.last)
    outcome.notes += comparison.notes(max(statement.scales.values()))
    for absent in sorted(ledger):
        if not has_days or period.first <= absent[0] <= period.last:
            comparison.absent(absent, ledger[absent])


def _days(statement: SumStatement, request: Request) -> tuple[str, date | None, date | None]:
    """The column of `line` that has the days, and the first and the last. 01/02/2027 is never guessed."""
    fitting, misfits = [], []
    for order in "day_first", "month_first":
        [(earliest, latest, misfit, ambiguous)] = scope.rows(_DAYS.format(order=order), {})
        misfits += [misfit] * (misfit is not None)
        fitting += [(order, earliest, latest)] * (misfit is None)
    if not fitting:
        cause = f"has its day and month in another order than row {min(misfits)}"
        raise Unreadable(f"{statement.at(max(misfits), 'day')}: {cause}")
    if ambiguous:
        first, last = request.first or date.min, request.last or date.max
        within = [one for one in fitting if first <= one[1] and one[2] <= last]
        if len(fitting := within if len(fitting) > 1 else fitting) != 1:
            cause = "could have its day or its month first; give --from and --to, or write the days as 2027-03-31"
            raise Unreadable(f"{statement.at(ambiguous, 'day')}: {cause}")
    return fitting[0]


def _ledger(parties: Parties, period: Period, fields: list[str], *, is_provider: bool) -> dict[tuple[Any, ...], Ours]:
    """By these fields, and then the currency."""
    ledger: dict[tuple[Any, ...], Ours] = {}

    def ours_of(number: int, group: Group) -> Ours:
        key = (*(period.day(number) if field == "day" else getattr(group, field) for field in fields), group.currency)
        return ledger.get(key) or ledger.setdefault(key, Ours(group.currency))

    for (number, group), figures in totals.between(parties, period.midnights, "game" * ("game" in fields)).items():
        ours_of(number, group).booked += figures
    for number, operator, provider, game, currency, operation, kind, undoes, amount in _unanswered(
        parties, period, is_provider=is_provider
    ):
        if moved := movement(operation, kind, State.PENDING, undoes):
            ours = ours_of(number, Group(operator, provider, game, None, currency))
            ours.pending = ours.pending or Figures()
            ours.pending.add(moved, kind, State.PENDING, 1, amount, Decimal(0))
    return ledger


def _unanswered(parties: Parties, period: Period, *, is_provider: bool) -> Iterator[tuple[Any, ...]]:
    """Each counts on the day when it was asked for."""
    for state in unanswered_states(is_provider=is_provider):
        for condition in _INDEXED[state]:
            statement = _UNANSWERED.format(condition=condition, own=parties.own("txn"))
            yield from scope.few_rows(statement, period.parameters | {"edges": period.midnights})


def _currency(ledger: dict[tuple[Any, ...], Ours], outcome: Match) -> str:
    """The SQL for a line's. One that has none can only be in the period's only currency."""
    [(row,)] = scope.rows("SELECT min(number) FROM line WHERE currency IS NULL", {})
    currencies = sorted({ours.currency for ours in ledger.values()})
    if row is None or not currencies:
        return "currency"
    if len(currencies) > 1:
        cause = f"has no currency, and the period has play in {', '.join(currencies)}"
        raise Unreadable(f"row {row}: {cause}; add a column of currencies, or name it with --column currency=HEADER")
    outcome.notes.append(f"Lines with no currency were taken to be in {currencies[0]}, the period's only one.")
    return f"coalesce(currency, '{currencies[0]}')"
