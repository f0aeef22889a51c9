"""How many calls this process may have at each wallet, so that a slow one costs only its own operator."""

import threading
from collections import Counter
from datetime import datetime, timedelta

from wallet.rules.commands import CallPool
from wallet.rules.config import OperatorConfig

FAILURES_BEFORE_PROBING = 20
PROBE_INTERVAL = timedelta(seconds=1)


class ConcurrencyLimit:
    """Also a circuit breaker for bets. The writer's threads acquire, and the event loop releases."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._in_flight: Counter[tuple[int, CallPool]] = Counter()
        self._failed_bets: Counter[int] = Counter()
        self._probed_at: dict[int, datetime] = {}

    def free(self, operator: OperatorConfig, pool: CallPool) -> int:
        limit = operator.max_owed_in_flight if pool is CallPool.OWED else operator.max_bets_in_flight
        return max(0, limit - self._in_flight[operator.id, pool])

    def acquire(self, operator: OperatorConfig, pool: CallPool, now: datetime) -> bool:
        with self._lock:
            if not self.free(operator, pool):
                return False
            if pool is CallPool.BET and self._failed_bets[operator.id] >= FAILURES_BEFORE_PROBING:
                if abs(now - self._probed_at[operator.id]) < PROBE_INTERVAL:  # abs: a clock can be set back
                    return False
                self._probed_at[operator.id] = now
            self._in_flight[operator.id, pool] += 1
            return True

    def release(self, operator: OperatorConfig, pool: CallPool) -> None:
        with self._lock:
            self._in_flight[operator.id, pool] -= 1

    def count_bet(self, operator: OperatorConfig, now: datetime, *, answered: bool) -> None:
        with self._lock:
            self._failed_bets[operator.id] = 0 if answered else self._failed_bets[operator.id] + 1
            if self._failed_bets[operator.id] == FAILURES_BEFORE_PROBING:
                self._probed_at[operator.id] = now
