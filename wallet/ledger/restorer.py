"""Brings rounds back from the archive for an event loop, on threads that nothing else waits for."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from django.db import connection

from wallet import database
from wallet.archive_keys import Archived
from wallet.errors import Refusal

# A provider that retries at once against a broken archive must not keep a core busy.
PAUSE_AFTER_FAILURE_S = 0.5

# Takes keys, and says why for each that it could not restore.
Restore = Callable[[Sequence[str]], Mapping[str, Refusal]]

_threads = database.Threads("archive", 4)


class Restorer:
    """Each provider has one restoration under way at most, so its flood of old calls delays only its own."""

    def __init__(self, restore: Restore) -> None:
        self._restore = restore
        self._batches: dict[int | None, database.Batched[str, Refusal]] = {}
        self._paused_until: dict[int | None, float] = {}

    async def bring_back(self, archived: Archived, provider_id: int | None) -> None:
        """Raises Refusal. It goes on if its caller gives up, so that the call is answered when it is sent again."""
        if provider_id not in self._batches:
            self._batches[provider_id] = database.Batched(partial(self._run, provider_id), _threads)
        for failure in await asyncio.gather(*map(self._batches[provider_id], archived.keys)):
            if failure:
                raise Refusal(failure.code, failure.message)

    def _run(self, provider_id: int | None, keys: list[str]) -> dict[str, Refusal]:
        time.sleep(max(0, self._paused_until.pop(provider_id, 0) - time.monotonic()))
        try:
            failures = dict(self._restore(keys))
        finally:
            connection.close()
        if failures:
            self._paused_until[provider_id] = time.monotonic() + PAUSE_AFTER_FAILURE_S
        return failures
