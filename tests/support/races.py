"""Makes two pieces of work meet at a chosen point."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from tests.support.waiting import eventually
from wallet import database
from wallet.database import Lock
from wallet.ledger import store

_threads = ThreadPoolExecutor(2, initializer=database.use_own_connection)


def overtake(monkeypatch, first, second, *, after):
    """Stops `first` when it returns from `after`, and runs `second` until that ends or waits for a lock."""
    original, stopped, released = getattr(*after), threading.Event(), threading.Event()

    def stop_once(*arguments, **options):
        value = original(*arguments, **options)
        if not stopped.is_set():
            stopped.set()
            assert released.wait(10)
        return value

    monkeypatch.setattr(*after, stop_once)
    leader = _threads.submit(first)
    assert stopped.wait(10)
    rival = _threads.submit(second)
    eventually(lambda: rival.done() or _is_anyone_waiting())
    released.set()
    return leader.result(), rival.result()


def take_out(monkeypatch, lock):
    """One of `Lock`, or "player's round"."""
    take = Lock.take
    if lock == "player's round":
        monkeypatch.setattr(store, "lock", lambda keys, **_: set(keys))
    else:
        monkeypatch.setattr(Lock, "take", lambda kind, ids, **how: set(ids) if kind is lock else take(kind, ids, **how))


def _is_anyone_waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted)")
        return cursor.fetchone()[0]
