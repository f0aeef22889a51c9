"""Each web process remembers sessions, with their names and tokens. This has it forget those of erased players."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from django.utils import timezone

from wallet import database
from wallet.errors import Refusal
from wallet.models import Erasure
from wallet.sessions import SessionFinder

EVERY_S = 10
MARGIN = timedelta(minutes=1)  # for a long commit, and for clocks that differ


async def keep_forgetting(sessions: SessionFinder) -> None:
    looked_at = timezone.now()
    while True:
        await asyncio.sleep(EVERY_S)
        with suppress(Refusal):
            now = timezone.now()
            if erased := await database.in_thread(_erased_since, looked_at - MARGIN):
                sessions.forget(erased)
            looked_at = now


def _erased_since(moment: datetime) -> set[str]:
    return set(filter(None, Erasure.objects.filter(began_at__gte=moment).values_list("player", flat=True)))
