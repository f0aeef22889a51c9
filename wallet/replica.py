"""Reading from the standby at DATABASE_REPLICA_URL.

The standby serves a read only once it has replayed all that the primary had committed when the read began. So a reader
cannot tell which of the two served it. Everything outside `read` uses the primary.
"""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import datetime
from typing import NamedTuple, TypeVar

import psycopg
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, Error, OperationalError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from wallet import database

T = TypeVar("T")

CATCH_UP_WITHIN_S = 0.5
ANSWER_WITHIN_S = 3.0  # to connect and catch up. During a longer read it is pinged this often.
RECHECK_EVERY_S = 2.0
MOST_IDLE_CONNECTIONS = 4

_DATABASE = """
    (SELECT system_identifier FROM pg_control_system()),
    (SELECT oid FROM pg_database WHERE datname = current_database())"""
# A commit is flushed before anyone sees it, unless commits are asynchronous. The insert position would do for both,
# but an idle primary may take many seconds to send the last of it.
_OF_PRIMARY = f"""
    SELECT CASE WHEN pg_is_in_recovery() THEN pg_last_wal_replay_lsn()
                WHEN current_setting('synchronous_commit') = 'off' THEN pg_current_wal_insert_lsn()
                ELSE pg_current_wal_flush_lsn() END - '0/0', {_DATABASE}"""
_OF_STANDBY = f"SELECT CASE WHEN pg_is_in_recovery() THEN pg_last_wal_replay_lsn() - '0/0' END, {_DATABASE}"
# A lock that replay took lasts as long as replay stalls.
_BEGIN_READ = "COMMIT AND CHAIN; SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL lock_timeout = '3s'"

logger = logging.getLogger(__name__)

_asked_at: ContextVar[datetime | None] = ContextVar("asked_at", default=None)  # set while the standby serves


class _Position(NamedTuple):
    lsn: int | None  # None for a standby that is none
    system_identifier: int
    database_oid: int


class _SilentError(OperationalError):
    pass


class _PrimaryRequiredError(Exception):
    pass


def read(work: Callable[[], T]) -> T:
    """Runs `work` in one read-only snapshot of the standby, or else on the primary.

    If the standby fails part of the way, `work` is run again from its start. So it must leave nothing half done, and
    return no lazy query. Never use it for what decides money or rights.
    """
    if not settings.DATABASE_REPLICA or connection.in_atomic_block or _standby.is_set_aside():
        return work()
    asked_at, wanted = timezone.now(), _primary_position()
    try:
        with _standby.snapshot(wanted):
            token = _asked_at.set(asked_at)
            try:
                return work()
            finally:
                _asked_at.reset(token)
    except _PrimaryRequiredError:
        pass
    except database.OUTAGES as error:
        _standby.set_aside(error)
    except Error as error:  # The fault may be this one read's, and is then no reason to move the others.
        logger.warning("A read failed on the standby, and goes to the primary: %s", _first_line(error))
    return work()


def is_serving() -> bool:
    """Whether this thread's queries go to the standby."""
    return _asked_at.get() is not None


def is_usable() -> bool:
    """Whether it would serve a read now."""
    return read(is_serving)


def complete_to() -> datetime:
    """The snapshot that this thread reads has whatever was committed before then."""
    return _asked_at.get() or timezone.now()


def require_primary() -> None:
    """For code that a standby cannot run, or must not. Inside `read`, it has the work begun again on the primary."""
    if is_serving():
        raise _PrimaryRequiredError


class _Standby:
    """After a failure it is set aside. A thread then finds out when it is back, so that no reader waits to."""

    def __init__(self) -> None:
        self._idle: list[BaseDatabaseWrapper] = []
        self._recheck: threading.Thread | None = None
        self._lock = threading.Lock()

    def is_set_aside(self) -> bool:
        return self._recheck is not None and self._recheck.is_alive()

    def set_aside(self, error: Exception) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().close()
            if not self.is_set_aside():
                logger.warning("The standby is not being used: %s", _first_line(error))
                self._recheck = threading.Thread(target=self._wait_until_usable, name="standby-recheck", daemon=True)
                self._recheck.start()

    @contextmanager
    def snapshot(self, wanted: _Position) -> Iterator[None]:
        """The check and the read share a transaction, so that a pooler cannot give them to different servers."""
        primary, replayed = connections[DEFAULT_DB_ALIAS], None

        def is_hung() -> bool:
            return replayed is None or (_is_silent() and _is_silent())  # A read may take any time while it is alive.

        with self._borrowed() as standby, _as_default(standby), _watched(standby, is_hung), transaction.atomic():
            # A snapshot that was kept during the wait would hold up the replay of a vacuum.
            _execute(standby, "SET TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY")
            replayed = _catch_up(standby, wanted)
            with _as_default(primary):
                if replayed > (_primary_position().lsn or 0):
                    raise OperationalError("it is ahead of the primary, so it follows another server")
            _execute(standby, _BEGIN_READ)
            yield

    @contextmanager
    def _borrowed(self) -> Iterator[BaseDatabaseWrapper]:
        """Django's pool would wait out its timeout for a standby that refuses at once, and hide the cause."""
        with self._lock:
            standby = self._idle.pop() if self._idle else _new_connection()
        is_sound = False
        try:
            yield standby
            is_sound = True
        finally:
            with self._lock:
                if is_sound and len(self._idle) < MOST_IDLE_CONNECTIONS:
                    self._idle.append(standby)
                else:
                    standby.close()

    def _wait_until_usable(self) -> None:
        database.use_own_connection()
        while True:
            time.sleep(RECHECK_EVERY_S)
            with suppress(Error):
                with self.snapshot(_primary_position()):
                    pass
                logger.info("The standby is being used again")
                return


_standby = _Standby()


def _primary_position() -> _Position:
    """It gives the connection back, since the standby may now take long."""
    try:
        return database.reconnecting(lambda: _position(connections[DEFAULT_DB_ALIAS], _OF_PRIMARY))
    finally:
        connection.close()


def _catch_up(standby: BaseDatabaseWrapper, wanted: _Position) -> int:
    """Returns how far it has replayed."""
    give_up_at, pause_s = time.monotonic() + CATCH_UP_WITHIN_S, 0.001
    while True:
        found = _position(standby, _OF_STANDBY)
        if (found.system_identifier, found.database_oid) != (wanted.system_identifier, wanted.database_oid):
            raise OperationalError("it is not a copy of the database at DATABASE_URL")
        if found.lsn is None:
            raise OperationalError("it is not in recovery: it is a primary, or has been promoted")
        if (behind_bytes := (wanted.lsn or 0) - found.lsn) <= 0:
            return found.lsn
        if time.monotonic() >= give_up_at:
            raise OperationalError(f"it is behind the primary, by {behind_bytes:,} bytes of WAL")
        time.sleep(pause_s)
        pause_s = min(2 * pause_s, 0.05)


def _position(server: BaseDatabaseWrapper, statement: str) -> _Position:
    with server.cursor() as cursor:
        return _Position(*cursor.execute(statement).fetchone())


def _execute(server: BaseDatabaseWrapper, statement: str) -> None:
    with server.cursor() as cursor:
        cursor.execute(statement)


def _new_connection() -> BaseDatabaseWrapper:
    """It has the primary's alias, since it stands in for it. It connects when it is first used."""
    standby = connections.create_connection(DEFAULT_DB_ALIAS)
    standby.settings_dict = standby.settings_dict | settings.DATABASE_REPLICA
    standby.inc_thread_sharing()
    return standby


@contextmanager
def _as_default(server: BaseDatabaseWrapper) -> Iterator[None]:
    before, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], server
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = before


@contextmanager
def _watched(standby: BaseDatabaseWrapper, is_hung: Callable[[], bool]) -> Iterator[None]:
    """Breaks the connection if the standby hangs. No timeout of TCP's or of the server's notices a frozen server."""
    has_ended, was_cut_off = threading.Event(), threading.Event()

    def watch() -> None:
        while not has_ended.wait(ANSWER_WITHIN_S):
            if is_hung() and (raw := standby.connection) and not has_ended.is_set():
                was_cut_off.set()
                with suppress(OSError, psycopg.Error), socket.socket(fileno=os.dup(raw.fileno())) as own:
                    own.shutdown(socket.SHUT_RDWR)

    threading.Thread(target=watch, name="standby-watch", daemon=True).start()
    try:
        yield
    except Error as error:
        if was_cut_off.is_set():
            raise _SilentError("it does not answer") from error
        raise
    finally:
        has_ended.set()


def _is_silent() -> bool:
    """A refusal, as for too many connections, is a sign of life."""
    standby = _new_connection()
    try:
        with _watched(standby, is_hung=lambda: True):
            _execute(standby, "SELECT 1")
    except Error as error:
        return isinstance(error, _SilentError) or isinstance(error.__cause__, psycopg.errors.ConnectionTimeout)
    finally:
        standby.close()
    return False


def _first_line(error: Exception) -> str:
    """The others may quote a statement."""
    return str(error).partition("\n")[0]
