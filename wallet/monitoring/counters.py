"""What a process counts as it works. Each second it adds that to the totals in the database.

So a process that is killed loses a second of its counts. They are for graphs and alerts, and never for money.
"""

import asyncio
import json
from bisect import bisect_left
from collections import Counter, defaultdict
from contextlib import suppress

from django.db import DatabaseError, connection
from django.utils import timezone

from wallet import database
from wallet.errors import Refusal
from wallet.rules.commands import WalletCall
from wallet.rules.records import Verdict

SAVE_EVERY_S = 1
BUCKETS_MS = (5, 10, 25, 50, 100, 250, 500, 1000, 2000, 3000, 5000)
RECENT_CALLS = 20
ANSWERED, UNANSWERED = ".", "x"

# In the order of their keys, or two processes could deadlock.
_ADD = """
    INSERT INTO wallet_total (key, value) SELECT key, value::bigint FROM json_each_text(%s::json) ORDER BY key
    ON CONFLICT (key) DO UPDATE SET value = wallet_total.value + excluded.value"""
_APPEND = f"""
    INSERT INTO wallet_recentcalls AS kept (operator_id, outcomes, last_at)
    SELECT key::int, value, %s FROM json_each_text(%s::json) ORDER BY key
    ON CONFLICT (operator_id) DO UPDATE
    SET outcomes = right(kept.outcomes || excluded.outcomes, {RECENT_CALLS}), last_at = excluded.last_at"""


class Counters:
    """It belongs to one event loop."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str | int, ...]] = Counter()
        self._outcomes: dict[int, str] = defaultdict(str)
        self._turn = asyncio.Lock()
        self._saving = asyncio.create_task(self._keep_saving())

    def request(self, party: str, operation: str, code: str | None, duration_ms: int) -> None:
        """`party` must be one of ours, or empty. Each value of a label is kept for ever."""
        self._counts["requests", party, operation, code or "OK"] += 1
        self._time("request", operation, duration_ms)

    def wallet_call(self, call: WalletCall, verdict: Verdict, duration_ms: int) -> None:
        operator, operation = call.operator, call.instruction.operation if call.instruction else "balance"
        self._counts["wallet_calls", operator.code, operation, verdict] += 1
        self._time("wallet_call", operator.code, duration_ms)
        outcome = UNANSWERED if verdict is Verdict.UNKNOWN else ANSWERED
        self._outcomes[operator.id] = self._outcomes[operator.id][1 - RECENT_CALLS :] + outcome

    async def save(self) -> None:
        async with self._turn:
            counts, outcomes = self._counts, self._outcomes
            if not counts:
                return
            self._counts, self._outcomes = Counter(), defaultdict(str)
            try:
                await database.in_thread(_store, counts, outcomes)
            except (Refusal, DatabaseError):
                self._counts.update(counts)

    async def close(self) -> None:
        async with self._turn:
            self._saving.cancel()
        with suppress(asyncio.CancelledError):
            await self._saving
        await self.save()

    def _time(self, name: str, label: str, duration_ms: int) -> None:
        place = bisect_left(BUCKETS_MS, duration_ms)
        self._counts[f"{name}_bucket", label, BUCKETS_MS[place] if place < len(BUCKETS_MS) else "more"] += 1
        self._counts[f"{name}_ms", label] += duration_ms

    async def _keep_saving(self) -> None:
        while True:
            await asyncio.sleep(SAVE_EVERY_S)
            await self.save()


def _store(counts: Counter[tuple[str | int, ...]], outcomes: dict[int, str]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_APPEND, [timezone.now(), json.dumps(outcomes)])
        cursor.execute(_ADD, [json.dumps({json.dumps(key): count for key, count in counts.items()})])
