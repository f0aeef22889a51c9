"""Faults of a statement's file that show only beside the ledger. Each check reads the table `pair`."""

from decimal import Decimal

from aggregator.reconciliation import scope
from aggregator.reconciliation.scope import Parties
from aggregator.reconciliation.statement.sheets import Unreadable
from aggregator.reconciliation.statement.unquoted import CAUSE
from aggregator.reconciliation.statement.values import SPREADSHEET_DIGITS

SAMPLE_LINES = 1000  # A spreadsheet damages a whole column, so the first unknown ids are enough.
MOST_LOST_ZEROS = 20

# The first of their unknown numbers that resembles an id of ours which the statement lacks.
_LOOKALIKE = f"""
    SELECT number, name, known_as FROM (
        SELECT number, name FROM pair WHERE id IS NULL AND name ~ '{{pattern}}'
        ORDER BY number LIMIT {SAMPLE_LINES}
    ) AS unknown, LATERAL (
        SELECT known_as FROM ({{known}}) AS known
        WHERE {{resembles}} AND NOT EXISTS (SELECT FROM pair WHERE pair.id = known.id) LIMIT 1
    ) AS ours ORDER BY number LIMIT 1"""
_PADDED = f"""known_as = ANY (
    ARRAY(SELECT repeat('0', zeros) || name FROM generate_series(1, {MOST_LOST_ZEROS}) AS zeros))"""
_WHOLE_PART = "known_as = substring(name FROM '^[0-9]+')"
# Excel drops the digits after the 15th, and other programs round them.
_UNIT = f"10::numeric ^ (length(name) - {SPREADSHEET_DIGITS})"
_NEARBY = f"""length(known_as) = length(name) AND known_as
    BETWEEN trunc(name::numeric - {_UNIT} / 2)::text AND trunc(name::numeric + {_UNIT} - 1)::text"""
_CUT = f"^[1-9][0-9]{{{SPREADSHEET_DIGITS - 1}}}0+$"
_HAS_UNCUT_ID = f"""
    SELECT FROM pair
    WHERE length(name) > {SPREADSHEET_DIGITS} AND name ~ '^[1-9][0-9]*$' AND name !~ '{_CUT}' LIMIT 1"""
# What each unknown number was, if it has lost its leading zeros or gained decimal places. Lost digits cannot be told.
UNALTERED_NAMES = f"""
    SELECT repeat('0', zeros) || substring(name FROM '^[0-9]+') FROM (
        SELECT name FROM pair WHERE id IS NULL AND name ~ '^[0-9]+([.,]0+)?$' ORDER BY number LIMIT {SAMPLE_LINES}
    ) AS unknown, generate_series(0, {MOST_LOST_ZEROS}) AS zeros"""


def refuse_altered_ids(table: str, column: str, parties: Parties) -> None:
    """For a provider's ids, which may be numbers. The ledger has them in that column of that table."""
    known = f"SELECT id, {column} AS known_as FROM {table} WHERE {parties.own(table)}"
    checks = [
        ("^(0|[1-9][0-9]*)$", _PADDED, "dropped the leading zeros of"),
        ("^[0-9]+[.,]0+$", _WHOLE_PART, "added decimal places to"),
    ]
    # One long id in ten ends in a zero by chance. If any other has kept its last digits, none was cut.
    if not list(scope.rows(_HAS_UNCUT_ID, {})):
        checks.append((_CUT, _NEARBY, f"kept only {SPREADSHEET_DIGITS} digits of"))
    for pattern, resembles, damage in checks:
        lookalike = _LOOKALIKE.format(pattern=pattern, known=known, resembles=resembles)
        for row, theirs, ours in list(scope.rows(lookalike, {})):
            raise Unreadable(
                f"row {row}: a spreadsheet has {damage} the id {theirs}, where the ledger has {ours}; "
                "export it again, with the column as text"
            )


def refuse_split_amounts() -> None:
    statement = "SELECT min(number) FROM pair WHERE joined = our_amount AND amount <> our_amount"
    [(row,)] = scope.rows(statement, {})
    if row:
        raise Unreadable(f"row {row}: {CAUSE}")


def scale_notes(scale: Decimal) -> list[str]:
    """Says so if every amount is off by the same power of ten. They were divided by `scale`."""
    [(least, most)] = scope.rows(
        "SELECT min(ratio), max(ratio) FROM (SELECT abs(amount) / our_amount AS ratio FROM pair "
        "WHERE amount <> 0 AND our_amount > 0) AS ratios",
        {},
    )
    return ratio_notes(least, scale) if least is not None and least == most else []


def ratio_notes(ratio: Decimal, scale: Decimal) -> list[str]:
    """`ratio` is that of each of their amounts to ours."""
    if ratio == 1 or ratio.normalize().as_tuple().digits != (1,):
        return []
    return [
        f"Every amount is {ratio.normalize():,f} times the ledger's. "
        f"If the statement is in another unit, give the scale {(ratio * scale).normalize():f}."
    ]
