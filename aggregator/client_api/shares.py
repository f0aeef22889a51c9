"""Each party's share of a web process, so that its reads, launches and reports cannot hold up another party's bets.

A limit on calls at once is not enough: one call after another would keep the GIL busy. So a party's time is limited
too, by a token bucket. A call over either limit waits on the event loop, where it costs nothing. It is not refused at
once, because a client that ignores Retry-After would then call in a tight loop.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from wallet.errors import Code, Refusal

# A party that has been quiet may spend this many seconds' allowance in one burst.
BURST_S = 5
# Calls that were slow because the database was must not shut their party out once it is back.
MAX_PAUSE_S = 1
# For a round to come back from the archive. It leaves time to read it before the watchdog answers.
ARCHIVE_WAIT_S = 4


@dataclass
class Limit:
    """For one party, in one process."""

    name: str
    at_once: int
    wait_s: float  # for a turn
    time_fraction: float = math.inf  # the seconds that its calls may take between them, in each second
    may_take_long: bool = False


READS = Limit("reads", at_once=2, wait_s=3, time_fraction=0.2)
LAUNCHES = Limit("launches", at_once=2, wait_s=2, time_fraction=0.5)
GRANTS = Limit("grants", at_once=2, wait_s=3, time_fraction=0.2)
CONTROLS = Limit("controls", at_once=2, wait_s=3, time_fraction=0.2)  # apart, so that a block waits for no campaign
REPORTS = Limit("reports", at_once=1, wait_s=10, may_take_long=True)  # A report's time is spent in a subprocess.


@dataclass
class _Share:
    places: asyncio.Semaphore
    paused_until: float = -math.inf


class Shares:
    """It belongs to one event loop."""

    def __init__(self) -> None:
        self._shares: dict[tuple[str, str], _Share] = {}

    @asynccontextmanager
    async def turn(self, limit: Limit, party: str) -> AsyncIterator[None]:
        """`party` must be authenticated, or a stranger could spend its share. Raises Refusal if no turn comes."""
        share = self._shares.setdefault((limit.name, party), _Share(asyncio.Semaphore(limit.at_once)))
        try:
            async with asyncio.timeout(limit.wait_s):
                await _acquire(share)
        except TimeoutError:
            cause = f"{party} is over its share of {limit.name}; send fewer at a time, and send this one again"
            raise Refusal(Code.UNAVAILABLE, cause) from None
        began = time.monotonic()
        try:
            yield
        finally:
            now = time.monotonic()
            cost_s = (now - began) / limit.time_fraction
            share.paused_until = min(max(share.paused_until, began - BURST_S) + cost_s, now + MAX_PAUSE_S)
            share.places.release()


async def _acquire(share: _Share) -> None:
    await share.places.acquire()
    try:
        if (pause_s := share.paused_until - time.monotonic()) > 0:
            await asyncio.sleep(pause_s)
    except asyncio.CancelledError:
        share.places.release()
        raise
