"""The archive's folder, behind a store that fails, and the steps at which the archive's work is delayed or killed."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from django.db import connection
from django.test import override_settings

from aggregator.archive import extraction, files, index, parquet, summaries
from aggregator.archive.store import Store, StoreError
from tests.chaos.simulator.timeline import Killed, Violation

# Whatever runs during a pause ends before the paused work goes on, and may itself pause.
MOST_PAUSED = 3
STEPS_OF_A_COMMIT = [
    (files, "make_current"),
    (index, "add"),
    (index, "note_collisions"),
    (summaries, "before_removal"),
    (summaries, "after_restoration"),
]


class FaultyStore:
    """`patches` is an ExitStack, which undoes all this."""

    def __init__(self, timeline, patches):
        self._time, self._patches, self._paused = timeline, patches, 0
        self.folder = Path(patches.enter_context(TemporaryDirectory(prefix="croupier-archive-")))
        self._chances = dict.fromkeys(("kill", "away", "damage", "slow"), 0)
        patches.enter_context(override_settings(CROUPIER_ARCHIVE_URL=str(self.folder)))
        patches.enter_context(patch("aggregator.archive.restoring.logger"))  # It would report each fault that is made.
        self.duckdb = patches.enter_context(parquet.engine())
        self.wrap(parquet, "engine", self._engine)
        for name in ("put", "get", "delete"):
            self.wrap(Store, name, getattr(self, f"_{name}"))
        self.wrap(extraction, "extract", self._extract)
        for step in STEPS_OF_A_COMMIT:
            self.wrap(*step, self._then_perhaps_killed)

    def wrap(self, owner, name, wrapper):
        """`wrapper` is called with the real function, and then its arguments."""
        real = getattr(owner, name)
        self._patches.enter_context(patch.object(owner, name, lambda *arguments: wrapper(real, *arguments)))

    def start_failing(self):
        self._chances = {fault: self._time.random.choice([0, 0.003, 0.015]) for fault in self._chances}
        self._chances["slow"] = self._time.random.choice([0.02, 0.1])

    def stop_failing(self):
        self._chances = dict.fromkeys(self._chances, 0)

    @property
    def is_failing(self):
        return any(self._chances.values())

    def pause(self, longest_s):
        """Everything else goes on meanwhile."""
        if self._paused < MOST_PAUSED:
            self._paused += 1
            try:
                self._time.run_for(self._time.random.uniform(0, longest_s))
            finally:
                self._paused -= 1

    @contextmanager
    def _engine(self, real):
        """An empty database in the one DuckDB, since starting another each time took a quarter of a history."""
        self.duckdb.execute("ATTACH ':memory:' AS own; USE own")
        try:
            yield self.duckdb
        finally:
            self.duckdb.execute("USE memory; DETACH own")

    def _strikes(self, fault):
        if strikes := self._time.happens(self._chances[fault]):
            self._time.set_clock()
        return strikes

    def _then_perhaps_killed(self, real, *arguments):
        value = real(*arguments)
        if self._strikes("kill"):
            raise Killed
        return value

    def _extract(self, real, url, parts):
        extracted = extraction.extract_here(url, parts)
        if self.is_failing and self._time.happens(0.3):
            self.pause(5)
        return extracted

    @contextmanager
    def _request(self, what):
        """It may fail before it is carried out, or after."""
        if connection.in_atomic_block:
            raise Violation("no transaction waits for the store", what)
        if self._strikes("slow"):
            self.pause(5)
        self._fail_by_chance(what)
        yield
        self._fail_by_chance(what)

    def _fail_by_chance(self, what):
        if self._strikes("kill"):
            raise Killed
        if self._strikes("away"):
            self._time.note(None, "the store is away for", what)
            raise StoreError(f"the store is away for {what}")

    def _put(self, real, store, path, content):
        with self._request("a put"):
            real(store, path, content[:-1] if self._strikes("damage") else content)

    def _delete(self, real, store, path):
        with self._request("a delete"):
            real(store, path)

    def _get(self, real, store, file):
        with self._request("a get"):
            path = self.folder / file.path
            if not (self._strikes("damage") and path.exists()):
                return real(store, file)
            content = path.read_bytes()
            self._time.note(None, "the store gives a wrong file")
            path.write_bytes(content[:-1])
            try:
                real(store, file)
            finally:
                path.write_bytes(content)
            raise Violation("a wrong file is never believed", path.parents[1].name)
