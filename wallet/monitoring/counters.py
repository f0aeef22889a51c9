"""What a process counts as it works. Each second it adds that to the totals in the database.

So a process that is killed loses a second of its counts. They are for graphs and alerts, and never for money.
"""

import asyncio
import json
from bisect import bisect_left
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import uuid4

import msgspec
from django.db import DatabaseError, connection
from django.utils import timezone

from wallet import database
from wallet.errors import Refusal
from wallet.models import SavedBatch
from wallet.monitoring import signatures
from wallet.rules.commands import WalletCall
from wallet.rules.records import Verdict

SAVE_EVERY_S = 1
BUCKETS_MS = (5, 10, 25, 50, 100, 250, 500, 1000, 2000, 3000, 5000)
RECENT_CALLS = 20
ANSWERED, UNANSWERED = ".", "x"
BATCHES_KEPT_FOR = timedelta(days=7)  # far longer than any outage after which a batch is sent again

# One statement, so a batch is saved whole or not at all, and a frozen process holds no lock. `new` has no row if the
# batch was saved before. Each table is written in the order of its keys, or two processes could deadlock.
_SAVE = f"""
    WITH new AS (
        INSERT INTO wallet_savedbatch AS kept (process_id, number, saved_at) VALUES (%(process_id)s, %(number)s, %(at)s)
        ON CONFLICT (process_id) DO UPDATE SET number = excluded.number, saved_at = excluded.saved_at
        WHERE kept.number < excluded.number RETURNING 1
    ), calls AS (
        INSERT INTO wallet_recentcalls AS kept (operator_id, outcomes, last_at)
        SELECT key::int, value, %(at)s FROM new, json_each_text(%(outcomes)s::json) ORDER BY key
        ON CONFLICT (operator_id) DO UPDATE
        SET outcomes = right(kept.outcomes || excluded.outcomes, {RECENT_CALLS}), last_at = excluded.last_at
    ), uses AS (
        INSERT INTO wallet_signingkeyuse AS kept
        SELECT given.* FROM new, json_populate_recordset(NULL::wallet_signingkeyuse, %(uses)s::json) AS given
        ORDER BY role, party_id, fingerprint
        ON CONFLICT (role, party_id, fingerprint) DO UPDATE SET last_at = greatest(kept.last_at, excluded.last_at)
    ), refusals AS (
        INSERT INTO wallet_refusedsignatures AS kept
        SELECT given.* FROM new, json_populate_recordset(NULL::wallet_refusedsignatures, %(refusals)s::json) AS given
        ORDER BY role, party_id
        ON CONFLICT (role, party_id) DO UPDATE
        SET count = excluded.count
                + CASE WHEN excluded.last_at - kept.last_at < %(quiet_for)s THEN kept.count ELSE 0 END,
            cause = excluded.cause, last_at = greatest(kept.last_at, excluded.last_at)
    )
    INSERT INTO wallet_total (key, value)
    SELECT key, value::bigint FROM new, json_each_text(%(counts)s::json) ORDER BY key
    ON CONFLICT (key) DO UPDATE SET value = wallet_total.value + excluded.value"""


class Counters:
    """It belongs to one event loop."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str | int, ...]] = Counter()
        self._outcomes: dict[int, str] = defaultdict(str)
        self._process_id, self._batches = uuid4(), 0
        self._unsaved: dict[str, Any] | None = None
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
            with suppress(Refusal, DatabaseError):
                # A batch that failed may have been committed all the same, so it goes again unchanged.
                await self._save_batch()
                self._unsaved = self._next_batch()
                await self._save_batch()

    async def close(self) -> None:
        async with self._turn:
            self._saving.cancel()
        with suppress(asyncio.CancelledError):
            await self._saving
        await self.save()

    async def _save_batch(self) -> None:
        if self._unsaved is not None:
            await database.in_thread(_store, self._unsaved)
            self._unsaved = None

    def _next_batch(self) -> dict[str, Any] | None:
        """The parameters of `_SAVE`, if there is anything to save."""
        uses, refusals = signatures.notes.take()
        if not (self._counts or uses or refusals):
            return None
        counts = {json.dumps(key): count for key, count in self._counts.items()}
        parts = {"counts": counts, "outcomes": self._outcomes, "uses": uses, "refusals": refusals}
        self._counts, self._outcomes = Counter(), defaultdict(str)
        self._batches += 1
        batch = {"process_id": self._process_id, "number": self._batches, "at": timezone.now()}
        batch["quiet_for"] = signatures.QUIET_FOR
        return batch | {name: msgspec.json.encode(part).decode() for name, part in parts.items()}

    def _time(self, name: str, label: str, duration_ms: int) -> None:
        place = bisect_left(BUCKETS_MS, duration_ms)
        self._counts[f"{name}_bucket", label, BUCKETS_MS[place] if place < len(BUCKETS_MS) else "more"] += 1
        self._counts[f"{name}_ms", label] += duration_ms

    async def _keep_saving(self) -> None:
        while True:
            await asyncio.sleep(SAVE_EVERY_S)
            await self.save()


def forget_old_batches() -> None:
    SavedBatch.objects.filter(saved_at__lt=timezone.now() - BATCHES_KEPT_FOR).delete()


def _store(batch: dict[str, Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_SAVE, batch)
