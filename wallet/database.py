"""Database access from an event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connection, connections

from wallet.errors import Code, Refusal

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)

OUTAGES = (OperationalError, InterfaceError)


def unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "the database cannot be reached or is busy; send the request again")


def use_own_connection() -> None:
    """Takes this thread off the pool that Django's views share, so that no run of slow reads can hold up a bet."""
    own = connections.create_connection(DEFAULT_DB_ALIAS)
    own.settings_dict = {**own.settings_dict, "OPTIONS": {**own.settings_dict["OPTIONS"], "pool": False}}
    connections[DEFAULT_DB_ALIAS] = own


def reconnecting(work: Callable[[], T]) -> T:
    """Runs `work`, and once more if the connection turns out to have died. `work` must be safe to repeat."""
    used = connection.connection
    try:
        return work()
    except OUTAGES:
        if used is None or not used.closed:
            raise
    connection.close()
    return work()


def renew_pool_if_dead() -> None:
    """For a view. One dead connection means that all are, and the pool's own check would pause after each."""
    connection.ensure_connection()
    if not connection.is_usable():
        connection.pool.drain()  # type: ignore[attr-defined]
        connection.close()


_threads = ThreadPoolExecutor(4, "database", use_own_connection)


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs short database work that is not a write to the ledger. An outage is a Refusal."""
    try:
        return await asyncio.get_running_loop().run_in_executor(_threads, reconnecting, partial(work, *args, **kwargs))
    except OUTAGES as error:
        logger.warning("The database is unavailable: %s", str(error).partition("\n")[0])
        raise unavailable() from error
