import asyncio
import io
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from random import Random
from xml.etree import ElementTree

import aiohttp
import pytest
from aiohttp.test_utils import TestServer as Server
from rich.console import Console

from aggregator.certify.feed_server import FeedTestServer
from aggregator.certify.scorecard import Scorecard
from aggregator.certify.source import CHECKS, SourceChecks
from aggregator.local.ports import free_port
from aggregator.sandbox.client import Client
from aggregator.sandbox.dealer import SandboxDealer
from aggregator.sandbox.feeder import Feeder
from tests.support.commands import ROOT, environment

TABLE = "B001"


class StartsFromItsOwnLastAck(Feeder):
    async def _greet(self, socket, welcome):
        await super()._greet(socket, welcome | {"resume": {TABLE: self.outboxes[TABLE].acked_seq}})


class StampsEventsAsItSends(Feeder):
    def _rewind(self, table, seq):
        for _, event in self.outboxes[table].kept:
            event["ts"] = datetime.now(UTC).isoformat()
        super()._rewind(table, seq)


class Ignores(Feeder):
    def _take(self, message):
        if message["op"] != self.ignored:
            super()._take(message)


class IgnoresResyncs(Ignores):
    ignored = "resync"


class IgnoresNacks(Ignores):
    ignored = "nack"


class KeepsNothing(Feeder):
    def _rewind(self, table, seq):
        self.outboxes[table].kept.clear()
        super()._rewind(table, seq)


class HidesAGap(Feeder):
    def emit(self, table, type, data, **envelope):
        if type != "table.snapshot":
            super().emit(table, type, data, **envelope)


class DropsANackedEvent(Feeder):
    def _mend(self, nack):
        outbox = self.outboxes[TABLE]
        prev = next(event["prev"] for _, event in outbox.kept if event["seq"] == nack["seq"])
        self.emit(TABLE, "table.countdown", {}, prev=prev)
        outbox.sent_seq = outbox.last_seq - 1


class NeverSaysDown(Feeder):
    def set_health(self, table, health):
        pass


class Rewrites(Feeder):
    def emit(self, table, type, data, **envelope):
        super().emit(table, *self.changes.get(type, (type, data)), **envelope)


class CannotCorrect(Rewrites):
    changes = {"round.correct": ("table.note", {})}


class CannotVoid(Rewrites):
    changes = {"round.cancel": ("table.note", {})}


class NeverCloses(Rewrites):
    changes = {"round.close": ("table.note", {})}


class MisspellsCards(Rewrites):
    changes = {"round.card": ("round.card", {"position": "P1", "card": "ten of hearts"})}


class Beats(Feeder):
    async def _greet(self, socket, welcome):
        send = socket.send_json

        async def send_json(message):
            if message := self.beat(message) if message["op"] == "heartbeat" else message:
                await send(message)

        socket.send_json = send_json
        await super()._greet(socket, welcome)


class HasNoHeartbeat(Beats):
    def beat(self, message):
        return None


class BeatsForNoTable(Beats):
    def beat(self, message):
        return message | {"tables": {}}


class HasAFastClock(Beats):
    def beat(self, message):
        return message | {"ts": (datetime.now(UTC) + timedelta(seconds=2)).isoformat()}


class StampsLocalTime(Feeder):
    def emit(self, table, type, data, **envelope):
        super().emit(table, type, data, ts=(datetime.now(UTC) - timedelta(hours=2)).isoformat(), **envelope)


class HasTheWrongSecret(Feeder):
    async def run(self):
        self.client.secret = "guess"
        await super().run()


class SpeaksHttps(Feeder):
    """Its engineer restarts it when asked to."""

    needs_restart = True

    async def run(self):
        outbox = self.outboxes[TABLE]
        while True:
            if self.needs_restart:
                self.needs_restart = False
                self._rewind(TABLE, (await self.call("GET", f"resume?tables={TABLE}"))["resume"][TABLE])
                self.is_connected.set()
            await self.call(
                "POST", "heartbeat", {"ts": datetime.now(UTC).isoformat(), "tables": {TABLE: outbox.health}}
            )
            batch, outbox.sent_seq = list(outbox.unsent()), outbox.last_seq
            await self.call("POST", "validate", {"events": batch})
            said = await self.call("POST", "events", {"events": batch})
            for op, items in (("nack", said["nacks"]), ("resync", said["resync"])):
                for item in items:
                    self._take({"op": op, **item})
            await asyncio.sleep(0.01)

    async def call(self, method, path, fields=None):
        return (await self.client.call(method, f"/ingest/v1/{path}", fields))[1]


async def certify(kind, only, wait_s, heartbeat_s=1):
    """Returns the explanation of each check that did not pass."""

    class Engineer(Scorecard):
        def tell(self, text, style=""):
            feeder.needs_restart = "Restart the feeder" in text

    async def deal():
        dealer = SandboxDealer(feeder, TABLE, Random(1), bet_seconds=0.1)
        await feeder.is_connected.wait()
        while True:
            await dealer.rehearse()

    card = Engineer("test", Console(file=io.StringIO()))
    server = FeedTestServer("one", "secret", card.tell, heartbeat_s)
    async with Server(server.application()) as listening, aiohttp.ClientSession() as http:
        feeder = kind(
            Client(http, f"http://127.0.0.1:{listening.port}", {"X-Source-Id": "one"}, "secret"), {TABLE: "baccarat"}
        )
        tasks = [asyncio.create_task(work) for work in (feeder.run(), deal())]
        await SourceChecks(server, card, wait_s).run(only)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    return {result.name: " ".join(result.lines) for result in card.results if result.lines}


def test_each_broken_feeder_fails_the_check_meant_for_it():
    meant = {
        HasTheWrongSecret: ("connects", "X-Signature: does not match"),
        NeverCloses: ("whole-round", "It was not seen"),
        StartsFromItsOwnLastAck: ("resume", "began somewhere else"),
        StampsEventsAsItSends: ("resume", "expected:"),
        IgnoresResyncs: ("resync", "events again"),
        KeepsNothing: ("resync", "table.snapshot"),
        IgnoresNacks: ("nack", "It was not seen"),
        DropsANackedEvent: ("nack", "in its place"),
        NeverSaysDown: ("table-down", "It was not seen"),
        CannotCorrect: ("correction", "It was not seen"),
        CannotVoid: ("void", "It was not seen"),
        HidesAGap: ("gap", "as if nothing were lost"),
        HasNoHeartbeat: ("heartbeats", "three heartbeats"),
        BeatsForNoTable: ("heartbeats", f"None named {TABLE}"),
        HasAFastClock: ("clock", "ms ahead"),
        StampsLocalTime: ("clock", "Check its time zone"),
        MisspellsCards: ("sound-events", "data.card: must be a card"),
    }

    async def certify_all():
        return await asyncio.gather(*(certify(kind, [check], 4, heartbeat_s=3) for kind, (check, _) in meant.items()))

    for (kind, (check, cause)), failures in zip(meant.items(), asyncio.run(certify_all()), strict=True):
        assert [name for name, why in failures.items() if not why.startswith("Not run")] == [check], kind
        assert cause in failures[check], kind
    assert {check for check, _ in meant.values()} == set(CHECKS)


def test_a_feeder_that_speaks_https_passes_with_its_engineers_help():
    assert asyncio.run(certify(SpeaksHttps, None, 20, heartbeat_s=5)) == {}


@pytest.mark.slow
def test_the_sandbox_dealer_passes(tmp_path):
    port, source = free_port(), ["--source=one", "--secret=secret"]

    def start(*arguments):
        argv = [sys.executable, ROOT / "manage.py", *arguments, *source]
        return subprocess.Popen(argv, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE, text=True)

    with start("certify-source", f"--port={port}", "--junit=junit.xml", "--wait=30") as certifier:
        assert certifier.stdout.readline().startswith("Point the feeder at")
        rehearsal = (f"--url=http://127.0.0.1:{port}", "--rehearse", "--bet-seconds=1", f"{TABLE}=baccarat")
        with start("sandbox-dealer", *rehearsal) as dealer:
            printed = certifier.stdout.read()
            dealer.terminate()

    assert (certifier.returncode, printed.splitlines()[-1]) == (0, f"{len(CHECKS)} passed, 0 failed."), printed
    assert [case.get("name") for case in ElementTree.parse(tmp_path / "junit.xml").iter("testcase")] == list(CHECKS)
