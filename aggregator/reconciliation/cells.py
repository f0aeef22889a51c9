"""Text in a CSV file, which a spreadsheet would run as a formula, or turn into a number or a date."""

import re

_IS_ALTERED = re.compile(
    r"""
    \s*[-=+@'＝＋－＠].*                        # a formula
    | (?![1-9][0-9]{0,10}$) [\s$€£(]*[.,]?[0-9][-+0-9.,:/%)\seE]*  # a number or a date, unless short and whole
    | (?i:true|false)
    """,  # noqa: RUF001
    re.VERBOSE | re.DOTALL,
)


def as_text(value: str) -> str:
    """Behind an apostrophe, it stays as it is."""
    return f"'{value}" if _IS_ALTERED.fullmatch(value) else value


def from_text(cell: str) -> str:
    """Undoes `as_text`, and the `="0012"` that other exporters use to the same end."""
    if cell.startswith("'") and _IS_ALTERED.fullmatch(cell, 1):
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell
