"""What `ingest` tells `settlement`: the things that happen at a table, already checked."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from msgspec import Struct

# From a round's opening to its close, by Croupier's clock. Until it closes, its stakes are held and it is not voided.
LONGEST_BETTING = timedelta(hours=1)


class Trust(StrEnum):
    TRUSTED = "trusted"
    STANDARD = "standard"
    RESTRICTED = "restricted"


class RoundReport(Struct, frozen=True):
    round_key: str


class Opened(RoundReport, frozen=True):
    closes_at: datetime


class Closed(RoundReport, frozen=True):
    at: datetime  # on the source's clock


class Dealt(RoundReport, frozen=True):
    position: str
    card: str
    at: datetime


class Resulted(RoundReport, frozen=True):
    """A result, or a correction."""

    rev: int
    complete: bool
    result: dict[str, Any]
    problem: str | None  # how it failed its check
    reason: str | None
    at: datetime


class Cancelled(RoundReport, frozen=True):
    reason: str | None


class Gap(Struct, frozen=True):
    """Some of the stream's events are lost."""


Report = Opened | Closed | Dealt | Resulted | Cancelled | Gap
