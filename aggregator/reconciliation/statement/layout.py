"""What the user has said about a statement's file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

IGNORE = "ignore"  # as the meaning of a type


class By(StrEnum):
    """What the file has a line for."""

    TRANSACTION = "transaction"
    ROUND = "round"
    TOTAL = "total"


@dataclass(frozen=True)
class Layout:
    by: str = By.TRANSACTION
    encoding: str = "utf-8-sig"
    decimal_mark: str | None = None
    sheet: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # headers, by field
    types: Mapping[str, str] = field(default_factory=dict)  # what their words for a type mean
    statuses: Mapping[str, str] = field(default_factory=dict)  # likewise
    scale: str | None = None  # how many of the file's units make one of the currency
    signs: str | None = None
