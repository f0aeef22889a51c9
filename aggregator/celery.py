"""Celery prompts the sweeps, and holds no work of its own: a task that is lost or doubled changes nothing."""

import asyncio
import logging
import ssl
import threading
from pathlib import Path
from typing import Any

from celery import Celery, beat, signals
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from aggregator import sweeps
from aggregator.archive import restoring
from aggregator.server import garbage_collector
from wallet.delivery.dispatcher import WalletDispatcher
from wallet.delivery.event_loop import EventLoop

if not settings.REDIS_URL:
    raise ImproperlyConfigured("no Redis: set REDIS_URL, or set CROUPIER_DATA to the folder of an `up`")

logger = logging.getLogger(__name__)

app = Celery("croupier", broker=settings.REDIS_URL)
app.conf.update(
    beat_schedule={
        # A tick that waited out an outage is worth nothing, since a fresh one is behind it.
        name: {
            "task": "sweep",
            "args": [name],
            "schedule": sweep.prompt_period_s,
            "options": {"expires": sweep.prompt_period_s + 5},
        }
        for name, sweep in sweeps.SWEEPS.items()
    },
    beat_scheduler="aggregator.celery:Scheduler",
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 2, "socket_keepalive": True},
    # Celery would accept any certificate. Options in the URL replace these, and redis-py then verifies by default.
    broker_use_ssl=settings.REDIS_URL.startswith("rediss://") and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
    task_default_queue="croupier",
    task_ignore_result=True,
    task_publish_retry=False,
    # Threads, so that all of a worker's tasks share one dispatcher, and with it one concurrency limit.
    worker_pool="threads",
    worker_concurrency=8,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # None is long. Left unset, it warns in each outage.
    worker_enable_remote_control=False,
    worker_redirect_stdouts=False,
)


class Scheduler(beat.Scheduler):
    """Celery's own is made for ticks that are minutes apart. Ours come each second."""

    _is_cut_off = False

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery would wake 10 ms before each tick, and spin until it is due."""
        return n

    def apply_entry(self, entry: beat.ScheduleEntry, producer: Any = None) -> None:
        """Logs an outage of Redis as two lines, and not as two stack traces for each tick."""
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except beat.SchedulingError:
            if not self._is_cut_off:
                logger.error("Redis cannot be reached; the web processes run the sweeps meanwhile")
            self._is_cut_off = True
        else:
            if self._is_cut_off:
                logger.info("Redis is back")
            self._is_cut_off = False


class Sweeper:
    """A worker's event loop. It outlives each task, so that no task waits for the wallet calls that it began."""

    def __init__(self) -> None:
        self._loop = EventLoop()
        threading.Thread(target=self._loop.run_forever, name="dispatcher", daemon=True).start()
        self._dispatcher = asyncio.run_coroutine_threadsafe(self._open(), self._loop).result()

    async def _open(self) -> WalletDispatcher:
        return WalletDispatcher(restoring.restore)

    def run(self, sweep: sweeps.Sweep) -> None:
        asyncio.run_coroutine_threadsafe(sweeps.run_in_worker(sweep, self._dispatcher), self._loop).result()

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._dispatcher.close(), self._loop).result()


sweeper: Sweeper


@app.task(name="sweep")
def sweep(name: str) -> None:
    sweeper.run(sweeps.SWEEPS[name])


def touch_while_working(alive_file: Path) -> None:
    """For a health check: a worker touches it when it has run a sweep, and beat when Redis has taken a prompt."""
    for signal in (signals.task_success, signals.after_task_publish):
        signal.connect(lambda **_: alive_file.touch(), weak=False)


@signals.worker_init.connect
def open_sweeper(**_: Any) -> None:
    global sweeper
    garbage_collector.tune()
    sweeper = Sweeper()


@signals.worker_shutdown.connect
def close_sweeper(**_: Any) -> None:
    sweeper.close()


@signals.setup_logging.connect
def keep_django_logging(**_: Any) -> None:
    """With a receiver here, Celery leaves logging as the settings made it."""
