"""Database access from an event loop."""

import asyncio
import logging
import math
import re
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from functools import cache, partial
from typing import Any, Generic, ParamSpec, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, InterfaceError, InternalError, OperationalError, connection, connections

from wallet.errors import Code, Refusal

P = ParamSpec("P")
K = TypeVar("K")
T = TypeVar("T")

logger = logging.getLogger(__name__)

OUTAGES = (OperationalError, InterfaceError)
WARN_EVERY_S = 5

# A commit whose wait for a standby was cut short can be read, though a failover may yet lose it. A transaction that
# only reads waits for no standby, so it could tell a caller of that commit. This expression writes an empty record to
# the log, and its own commit then waits for all that came before. On a standby, such as a demoted primary, it fails.
AWAIT_STANDBYS = """
    CASE WHEN current_setting('synchronous_standby_names') <> '' OR pg_is_in_recovery()
    THEN pg_logical_emit_message(true, 'croupier', left(pg_current_xact_id()::text, 0)) END"""


def unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "the database cannot be reached or is busy; send the request again")


def use_own_connection() -> None:
    """Takes this thread off the pool that Django's views share, so that no run of slow reads can hold up a bet."""
    own = connections.create_connection(DEFAULT_DB_ALIAS)
    own.settings_dict = {**own.settings_dict, "OPTIONS": {**own.settings_dict["OPTIONS"], "pool": False}}
    connections[DEFAULT_DB_ALIAS] = own


def is_read_only(error: Exception) -> bool:
    return isinstance(error.__cause__, psycopg.errors.ReadOnlySqlTransaction)


def reconnecting(work: Callable[[], T]) -> T:
    """Runs `work`, and once more if the connection turns out to be dead or read-only. `work` must be safe to repeat."""
    used = connection.connection
    try:
        return _closing_if_read_only(work)
    except OUTAGES:
        if used is None or not used.closed:
            raise
    except InternalError as error:  # This process froze in a transaction, and was cut off.
        if not isinstance(error.__cause__, psycopg.errors.IdleInTransactionSessionTimeout):
            raise
    connection.close()
    return _closing_if_read_only(work)


def _closing_if_read_only(work: Callable[[], T]) -> T:
    """A connection keeps the `default_transaction_read_only` that it began with, after the database's is reset."""
    try:
        return work()
    except InternalError as error:
        if not is_read_only(error):
            raise
        connection.close()
        raise OperationalError(*error.args) from error


def prepared(statement: str, **parameters: object) -> psycopg.Cursor[tuple[Any, ...]]:
    """For the few statements that run for every bet. Django's own cursor cannot prepare."""
    numbered, names = _with_numbered_parameters(statement)
    values = [parameters[name] for name in names]
    connection.ensure_connection()
    with connection.wrap_database_errors:
        return psycopg.RawCursor(connection.connection).execute(numbered, values, prepare=True)


@cache
def _with_numbered_parameters(statement: str) -> tuple[str, list[str]]:
    """psycopg would do this anew at each run of a statement over 4 KB, such as the one that loads a batch."""
    names = list(dict.fromkeys(re.findall(r"%\((\w+)\)s", statement)))
    return statement % {name: f"${number}" for number, name in enumerate(names, start=1)}, names


def await_standbys() -> None:
    """Once this has committed, no failover can lose anything that was read before it."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {AWAIT_STANDBYS}")


def renew_pool_if_dead() -> None:
    """For a view. One dead connection means that all are, and the pool's own check would pause after each.

    One that began read-only counts as dead, since it would stay so after the database was made writable again.
    """
    connection.ensure_connection()
    if (
        not connection.is_usable()
        or connection.connection.info.parameter_status("default_transaction_read_only") == "on"
    ):
        connection.pool.drain()  # type: ignore[attr-defined]
        connection.close()


class Threads:
    """Threads with connections of their own, so that one kind of work never queues behind another."""

    _warned_at = -math.inf

    def __init__(self, name: str, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, name, use_own_connection)

    def wait_for(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a thread that is in a transaction, and needs something committed apart from it."""
        return self._executor.submit(reconnecting, partial(work, *args, **kwargs)).result()

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """An outage is a Refusal."""
        job = partial(work, *args, **kwargs)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._executor, reconnecting, job)
        except OUTAGES as error:
            if time.monotonic() - Threads._warned_at >= WARN_EVERY_S:
                Threads._warned_at = time.monotonic()
                logger.warning("The database is unavailable: %s", str(error).partition("\n")[0])
            raise unavailable() from error


# For short work that waits for no lock.
_short_work = Threads("database", 4)
in_thread = _short_work.run


class Batched(Generic[K, T]):
    """A lookup that makes one query for all that were asked for while the last one ran."""

    def __init__(self, query: Callable[[list[K]], dict[K, T]], threads: Threads = _short_work) -> None:
        self._query, self._threads, self._turn = query, threads, asyncio.Lock()
        self._wanted: set[K] = set()
        self._next: asyncio.Task[dict[K, T]] | None = None

    async def __call__(self, key: K) -> T | None:
        self._wanted.add(key)
        if self._next is None:
            self._next = asyncio.create_task(self._look_up())
            self._next.add_done_callback(lambda task: task.cancelled() or task.exception())  # Its callers may go.
        return (await asyncio.shield(self._next)).get(key)

    async def _look_up(self) -> dict[K, T]:
        async with self._turn:
            keys, self._wanted, self._next = list(self._wanted), set(), None
            return await self._threads.run(self._query, keys)


class Lock(IntEnum):
    """Advisory locks on things with an integer id, in the order in which to take them. Players' rounds come last."""

    CONFIGURATION = 5  # A trigger takes it for whoever changes a party or game.
    PROPOSALS = 4
    SOURCE = 1
    TABLE = 2
    PAYOUT = 3
    ARCHIVE_INDEX = 6
    PLAYER = 8  # Whoever writes a player's name shares it. An erasure takes it alone.

    def take(self, ids: Iterable[int], *, shared: bool = False, wait: bool = True) -> set[int]:
        """Holds them until the commit, and says which it got. Read what they guard in a later statement."""
        function = f"pg_{'' if wait else 'try_'}advisory_xact_lock{'_shared' if shared else ''}"
        with connection.cursor() as cursor:
            cursor.execute(_TAKE.format(function=function), {"kind": int(self), "ids": sorted(set(ids))})
            return {id for (id,) in cursor}


# A process that freezes while it holds one is cut off. A function that waits returns void, which reads as ''.
_TAKE = """
    WITH settings AS MATERIALIZED (
        SELECT set_config('lock_timeout', '3s', true), set_config('idle_in_transaction_session_timeout', '5s', true)
    )
    SELECT id FROM settings, unnest(%(ids)s::int[]) AS id WHERE {function}(%(kind)s, id)::text <> 'false'"""
