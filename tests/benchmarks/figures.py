"""What a part of the benchmark yields, and how long it may take to find it."""

import sys
from dataclasses import dataclass
from math import inf
from statistics import median


@dataclass(frozen=True)
class Scale:
    passes: int
    long_passes: int  # of the parts whose passes take long
    seconds: float  # of one pass
    warm_up_s: float
    ledger_rows: int
    live_bets: int
    backlog_wins: int
    campaign_players: int
    soak_s: int
    candidates: int  # of the conventional build's shapes, that are tried
    games: int
    stream_clients: int


FULL = Scale(
    *(5, 3, 8, 1.5),
    ledger_rows=5_000_000,
    live_bets=10_000,
    backlog_wins=100_000,
    campaign_players=100_000,
    soak_s=600,
    candidates=6,
    games=50_000,
    stream_clients=2000,
)
QUICK = Scale(3, 1, 1.5, 0.7, 50_000, 2000, 3000, 10_000, soak_s=5, candidates=2, games=5000, stream_clients=200)
# It shows only that every part still runs.
SMOKE = Scale(1, 1, 1, 0.3, 10_000, 500, 500, 8000, soak_s=2, candidates=1, games=2000, stream_clients=100)


@dataclass(frozen=True)
class Figure:
    key: str
    text: str
    passes: list[float]
    at_least: float = -inf
    at_most: float = inf

    @property
    def value(self):
        return median(self.passes)

    @property
    def is_missed(self):
        return not self.at_least <= self.value <= self.at_most


def alternating(passes, *sides):
    """Each side's results. The order is reversed at every pass, so that a machine which drifts favours none."""
    results = [[] for _ in sides]
    for number in range(passes):
        for place in sorted(range(len(sides)), reverse=number % 2):
            results[place].append(sides[place]())
    return results


def ratios(these, those):
    return [this / that for this, that in zip(these, those, strict=True)]


def percentile_ms(calls, percent):
    """Zero, of no calls."""
    return (sorted(call.took_ms for call in calls) or [0])[len(calls) * percent // 100]


def say(text):
    print(text, file=sys.stderr, flush=True)
