"""The fake clock, the fake network, and the trace. All chance comes from one seed."""

import heapq
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

START = datetime(2027, 3, 31, 23, 59, 40, tzinfo=UTC)  # so that a month ends during play
LONGEST_DELAY_S = 60


class Violation(Exception):
    def __init__(self, promise, details, subjects=()):
        super().__init__(f"{promise}: {details}")
        self.subjects = subjects


class Killed(BaseException):
    """The process dies in the middle of the archive's work."""


@dataclass(frozen=True)
class Weather:
    """The chance of each fault. Each history has its own, since a bug may need one fault to be rare."""

    loss: float = 0
    delay: float = 0
    repeat: float = 0
    refusal: float = 0
    gateway: float = 0  # refuses one attempt in front of the wallet, which never hears of it
    crash: float = 0
    pause: float = 0

    @classmethod
    def drawn(cls, random):
        network = [random.choice([0, 0.02, 0.1, 0.25]) for _ in range(5)]
        return cls(*network, *(random.choice([0, 0.01, 0.05]) for _ in range(2)))


class Timeline:
    def __init__(self, seed, traveller):
        self.random = Random(seed)
        self.weather = Weather.drawn(self.random)
        self.now_s = 0.0
        self.trace = []
        self._traveller, self._agenda, self._order = traveller, [], count()
        self.set_clock()

    def moment(self, at_s=None):
        return START + timedelta(seconds=self.now_s if at_s is None else at_s)

    def set_clock(self):
        """Before any of Croupier's code runs. No two commits have the same time."""
        self.now_s += 2e-6
        self._traveller.move_to(START.timestamp() + self.now_s)

    def happens(self, chance):
        return self.random.random() < chance

    def after(self, delay_s, action, *arguments):
        heapq.heappush(self._agenda, (self.now_s + delay_s, next(self._order), action, arguments))

    def within(self, longest_s, action, *arguments):
        self.after(self.random.uniform(0, longest_s), action, *arguments)

    def carry(self, action, *arguments):
        """Over the network: perhaps never, late, out of order or twice."""
        for _ in range(1 + self.happens(self.weather.repeat)):
            if not self.happens(self.weather.loss):
                is_slow = self.happens(self.weather.delay)
                self.within(self.random.choice([3, 8, LONGEST_DELAY_S]) if is_slow else 0.05, action, *arguments)

    def run_for(self, duration_s):
        end_s = self.now_s + duration_s
        while self._agenda and self._agenda[0][0] <= end_s:
            at_s, _, action, arguments = heapq.heappop(self._agenda)
            self.now_s = max(self.now_s, at_s)
            action(*arguments)
        self.now_s = max(self.now_s, end_s)
        self.set_clock()

    def note(self, subject, *words):
        self.trace.append((self.now_s, subject, words))

    def story(self, subjects, most=40):
        lines = [line for line in self.trace if not subjects or line[1] in subjects][-most:]
        return "\n".join(f"{at_s:10.3f} s  {' '.join(str(w) for w in words if w)}" for at_s, _, words in lines)
