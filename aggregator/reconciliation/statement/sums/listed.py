"""Their side: the table `listed`, in which each line has a net bet, a net win and a GGR, signed as the ledger's are."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import groupby
from typing import Any, NamedTuple

from aggregator.reconciliation import scope
from aggregator.reconciliation.statement import staging, values
from aggregator.reconciliation.statement.outcome import Match
from aggregator.reconciliation.statement.signs import NOTES, Signs
from aggregator.reconciliation.statement.staging import Progress, run
from aggregator.reconciliation.statement.sums.reading import SumStatement

_LINE = """
    CREATE TEMPORARY TABLE line (
        number int, name text COLLATE "C", uuid uuid, time timestamptz, other_time timestamptz, day_first date,
        month_first date, operator text, provider text, game text, currency text, player text COLLATE "C",
        other_players text[], {amounts}
    ) ON COMMIT DROP"""
_LISTED = """
    CREATE TEMPORARY TABLE listed ON COMMIT DROP AS
    SELECT *, min(number) OVER (PARTITION BY {key}) AS first_number FROM (
        SELECT number, uuid, time, other_time, {named}, {bet} AS bet, {win} AS win, {ggr} AS ggr FROM {source}
    ) AS line"""
_SUMS = "sum(bet) {0} OVER key, sum(win) {0} OVER key, sum(ggr) {0} OVER key"
_IN_ORDER = f"""
    SELECT first_number, number, is_repeat, count(*) OVER key, bet, win, ggr,
           CASE WHEN number = first_number AND count(*) OVER key > 1 THEN
               ARRAY[{_SUMS.format("")}, {_SUMS.format("FILTER (WHERE NOT is_repeat)")}]
           END, CASE WHEN other_time IS NULL THEN time END, {{key}}
    FROM (
        SELECT *, number > min(number) OVER (PARTITION BY first_number, bet, win, ggr) AS is_repeat FROM listed
    ) AS listed
    WINDOW key AS (PARTITION BY first_number) ORDER BY first_number, number"""


class Sums(NamedTuple):
    """A statement may lack the bet or the win, if it has the GGR."""

    bet: Decimal | None
    win: Decimal | None
    ggr: Decimal


class Theirs(NamedTuple):
    row: int
    is_repeat: bool  # An earlier line has the same key and amounts.
    lines: int  # that have its key
    sums: Sums
    # On the first of several lines with one key: the sums of them all, and of those that are no repeats.
    added_up: tuple[Sums, Sums] | None
    time: datetime | None
    key: Sequence[Any]


def load(statement: SumStatement, outcome: Match, progress: Progress) -> None:
    """Makes the table `line`, with the cells as they were written."""

    def rows() -> Iterator[tuple[object, ...]]:
        for line in statement.lines():
            uuid = line.round and values.croupier_id(line.round)
            when = (*staging.readings_of(line.times, outcome.calendar), *line.days)
            who = (*line.codes.values(), line.currency, line.player, line.other_players)
            yield line.row, line.round, uuid, *when, *who, *line.amounts

    amounts = (f"{name}_{mark} numeric" for name in statement.scales for mark in ("point", "comma"))
    run(_LINE.format(amounts=", ".join(amounts)))
    staging.copy_lines(rows(), outcome, progress)
    run("ANALYZE line")
    outcome.lines, outcome.failed = outcome.lines + statement.failed, statement.failed
    outcome.matched = outcome.lines
    if statement.unknown_names:
        outcome.notes.append(f"Names that are not known: {', '.join(statement.unknown_names)}.")


def make(
    statement: SumStatement, key: dict[str, str], given_signs: str | None, outcome: Match, source: str = "line"
) -> None:
    """`key` has the SQL for each column that says what a line is the sum of."""
    mark = "point" if statement.decimal_mark() == "." else "comma"
    written = {name: f"{name}_{mark}" for name in statement.scales}
    signs = Signs(given_signs) if given_signs else _usual_signs(written)
    if signs is Signs.IGNORE or (signs in NOTES and not given_signs):
        outcome.notes.append(NOTES[signs])
    net = dict.fromkeys(("bet", "win"), "NULL::numeric")
    for name, refund, negative_in in ("bet", "refund", Signs.PLAYER), ("win", "win_refund", Signs.HOUSE):
        if name in written:
            sign = "abs" if signs is Signs.IGNORE else "-" if signs is negative_in else ""
            net[name] = f"{sign}({written[name]}) - abs({written.get(refund, 0)})"
    net["win"] += f" + {written.get('settled_outside', 0)}"
    ggr = f"({net['bet']}) - ({net['win']})"
    if stated := written.get("ggr"):
        # Beside a bet and a win, it shows for itself whether it is the house's gain or the player's.
        [(houses, players)] = scope.rows(
            f"SELECT count(*) FILTER (WHERE {stated} = {ggr}), count(*) FILTER (WHERE -{stated} = {ggr}) FROM line", {}
        )
        ggr = f"-{stated}" if players > houses or (players == houses and signs is Signs.PLAYER) else stated
    named = ", ".join(f"{value} AS {name}" for name, value in key.items())
    run(_LISTED.format(key=", ".join(key), named=named, ggr=ggr, source=source, **net), "ANALYZE listed")


def by_key(key: Sequence[str]) -> Iterator[Iterator[Theirs]]:
    """The lines that share each key, in the order in which the file first has it."""
    for _, rows in groupby(scope.rows(_IN_ORDER.format(key=", ".join(key)), {}), lambda row: row[0]):
        yield (
            Theirs(number, is_repeat, lines, Sums(bet, win, ggr), sums and (Sums(*sums[:3]), Sums(*sums[3:])), at, rest)
            for _, number, is_repeat, lines, bet, win, ggr, sums, at, *rest in rows
        )


def _usual_signs(written: dict[str, str]) -> Signs:
    """The convention that most amounts follow. A day's rollbacks may outweigh its bets, so a few may go against it."""
    bet, win = (written.get(name, "0") for name in ("bet", "win"))
    [(bets, wins)] = scope.rows(f"SELECT coalesce(sum(sign({bet})), 0), coalesce(sum(sign({win})), 0) FROM line", {})
    if min(bets, wins) >= 0:
        return Signs.NONE
    return Signs.PLAYER if bets <= wins else Signs.HOUSE
