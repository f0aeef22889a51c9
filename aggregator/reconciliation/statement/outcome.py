"""What a match has found."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import IO
from zoneinfo import ZoneInfo

import msgspec

from aggregator.reconciliation.months import Calendar
from aggregator.reconciliation.scope import Period
from aggregator.reconciliation.statement.differences import Difference
from aggregator.reconciliation.statement.layout import By


@dataclass
class Match:
    by: By
    calendar: Calendar
    file: IO[bytes]  # holds the differences, so that memory does not grow with them
    period: Period | None = None  # None if no line is in the ledger, and none was given
    lines: int = 0
    matched: int = 0
    failed: int = 0  # lines that their status marks as not applied
    passed_over: int = 0
    first_passed_over: list[int] = field(default_factory=list)
    other_sheets: list[str] = field(default_factory=list)  # that have something in them, and were not read
    other_columns: list[str] = field(default_factory=list)
    outside_period: int = 0  # lines that were found in the ledger all the same
    at_another_time: int = 0  # lines whose time is more than two days from ours
    first_at_another_time: int | None = None
    last_line_at: datetime | None = None  # by the ledger
    later_play: int = 0  # transactions or rounds that the statement lacks, and that came after that line
    notes: list[str] = field(default_factory=list)  # such as on their signs and their unit
    difference_count: int = 0
    net: dict[str, Decimal] = field(default_factory=lambda: defaultdict(Decimal))  # their GGR less ours

    @property
    def zone(self) -> ZoneInfo:
        return self.period.zone if self.period else self.calendar.zone

    @property
    def differences(self) -> Iterable[Difference]:
        self.file.seek(0)
        return map(msgspec.json.Decoder(Difference).decode, self.file)

    def keep(self, found: Iterable[Difference]) -> bool:
        """Whether there was any."""
        before = self.difference_count
        for difference in found:
            self.difference_count += 1
            for currency, amount in difference.effect.items():
                self.net[currency] += amount
            self.file.write(msgspec.json.encode(difference) + b"\n")
        return self.difference_count > before
