"""What goes wrong. Each fault is done to a process that the run itself started, and is undone after a few seconds."""

import asyncio
import os
import signal
from collections import Counter
from contextlib import ExitStack, suppress
from functools import partial
from random import Random

import psutil
import redis

from aggregator.local.processes import STOP_DEADLINE_S
from tests.chaos.storm.deployment import ARCHIVISTS
from tests.support.commands import is_alive
from wallet.dialects import DIALECTS

ROLES = ("web 1", "web 2", "worker 1", "worker 2", "beat")
MOST_AT_ONCE = 2
# The longest outlast a lease, and the time for which a frozen process may hold a lock.
DURATIONS_S = (0.2, 1, 2, 4, 8)


class Faults:
    def __init__(self, deployment, feeder, promotions, seed):
        self.done, self.problems = Counter(), []
        self._deployment, self._feeder, self._random = deployment, feeder, Random(seed)
        self._promotions = promotions
        self._under_way = {}  # by victim
        ways = {
            "kill": partial(self._end, signal.SIGKILL),
            "crash": partial(self._end, signal.SIGQUIT),  # PostgreSQL then stops with no checkpoint.
            "stop": partial(self._end, signal.SIGTERM),
            "pause": self._pause,
            "empty": self._empty,
            "hang": self._hang_feed,
            "fail": self._fail_apis,
            "hide": self._hide_archive,
            "damage": self._damage_archive,
            "drop": lambda *_: feeder.drop(),
        }
        kinds = dict.fromkeys((*ROLES, *ARCHIVISTS, *(f"{name} wallet" for name in DIALECTS)), ("kill", "pause"))
        kinds |= dict.fromkeys(("web 1", "worker 1"), ("kill", "pause", "stop"))
        kinds |= {
            "PostgreSQL": ("kill", "crash", "pause"),
            "Valkey": ("kill", "pause", "empty"),
            "feed": ("hang", "drop"),
            "providers' APIs": ("fail",),
            "archive": ("hide", "damage"),
        }
        self.kinds = [(victim, name, ways[name]) for victim, names in kinds.items() for name in names]

    async def rage(self, is_enough):
        """It deals from a shuffled deck, so that each kind comes once before any comes again."""
        deck = []
        try:
            while not is_enough():
                victim, name, inflict = (deck := deck or self._random.sample(self.kinds, len(self.kinds))).pop()
                await asyncio.sleep(self._random.uniform(1, 4))
                while victim in self._under_way or len(self._under_way) >= MOST_AT_ONCE:
                    await self._wait_for_one()
                self._restart_the_dead()
                self._under_way[victim] = asyncio.create_task(inflict(victim, self._random.choice(DURATIONS_S)))
                self.done[f"{name} {victim}"] += 1
            while self._under_way:
                await self._wait_for_one()
            await asyncio.sleep(1)
            self._restart_the_dead()
        finally:
            for fault in self._under_way.values():
                fault.cancel()

    async def _wait_for_one(self):
        await asyncio.wait(self._under_way.values(), return_when=asyncio.FIRST_COMPLETED)
        for victim in [victim for victim, fault in self._under_way.items() if fault.done()]:
            self._under_way.pop(victim).result()

    def _restart_the_dead(self):
        for name, child in self._deployment.children.items():
            if child.process.poll() is not None and (name not in self._under_way or self._under_way[name].done()):
                self.problems.append(f"{name} ended by itself, with status {child.process.returncode}")
                child.start()

    async def _end(self, how, victim, duration_s):
        child, family = self._deployment.children[victim], self._family(victim)
        _signal(family if how == signal.SIGKILL else family[:1], how)
        try:
            async with asyncio.timeout(STOP_DEADLINE_S):
                while child.process.poll() is None or any(map(is_alive, family)):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        except TimeoutError:
            self.problems.append(f"{victim} did not stop within {STOP_DEADLINE_S} s")
            _signal(family, signal.SIGKILL)
            child.process.wait()
        await asyncio.sleep(duration_s / 2)
        child.start()

    async def _pause(self, victim, duration_s):
        _signal(family := self._family(victim), signal.SIGSTOP)
        try:
            await asyncio.sleep(duration_s)
        finally:
            _signal(family, signal.SIGCONT)

    async def _empty(self, victim, duration_s):
        url = self._deployment.stack.environment["REDIS_URL"]
        with suppress(redis.ConnectionError), redis.Redis.from_url(url) as client:  # If it is starting, it is empty.
            await asyncio.to_thread(client.flushall)

    async def _hang_feed(self, victim, duration_s):
        self._feeder.is_flowing.clear()
        await asyncio.sleep(2 * duration_s)  # At its longest, the source is taken for lost.
        self._feeder.is_flowing.set()

    async def _fail_apis(self, victim, duration_s):
        self._promotions.is_api_up = False
        await asyncio.sleep(2 * duration_s)
        self._promotions.is_api_up = True

    async def _hide_archive(self, victim, duration_s):
        self._deployment.archive_link.unlink()
        await asyncio.sleep(duration_s)
        self._deployment.archive_link.symlink_to(self._deployment.archive)

    async def _damage_archive(self, victim, duration_s):
        """They are held open, so that mending one that has been deleted meanwhile does not bring it back."""
        with ExitStack() as mending:
            for path in self._deployment.archive.glob("transactions/*/*.parquet"):
                with suppress(FileNotFoundError):
                    mending.callback(os.close, file := os.open(path, os.O_RDWR))
                    mending.callback(os.pwrite, file, os.pread(file, 8, 100), 100)
                    os.pwrite(file, b"damaged!", 100)
            await asyncio.sleep(duration_s)

    def _family(self, victim):
        parent = psutil.Process(self._deployment.children[victim].process.pid)
        return [parent, *parent.children(recursive=True)]


def _signal(processes, how):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(how)
