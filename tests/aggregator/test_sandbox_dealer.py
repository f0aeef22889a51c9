import asyncio
from contextlib import asynccontextmanager
from random import Random

import aiohttp
import pytest

from aggregator.sandbox import feeder as feeding
from aggregator.sandbox.client import Client
from aggregator.sandbox.dealer import Mishap, SandboxDealer
from aggregator.sandbox.feeder import Feeder, Rejected
from ingest.models import Event, Message
from settlement.models import TableRound
from tests.support.studio import TABLES


@pytest.fixture
def feed(world, studio, monkeypatch):
    """Runs a script with a connected feeder, until all that it emitted is acked."""
    world.use_real_clock()
    monkeypatch.setattr(feeding, "FIRST_PAUSE_S", 0.01)

    async def run(script):
        async with asyncio.timeout(20), aiohttp.ClientSession() as http, running(http) as feeder:
            await feeder.is_connected.wait()
            outcome = await script(feeder)
            await all_acked(feeder)
            return outcome

    @asynccontextmanager
    async def running(http):
        games = {name: game for name, (_, game) in TABLES.items()}
        feeder = Feeder(Client(http, world.web.url, {"X-Source-Id": "one"}, "one-secret"), games)
        async with asyncio.TaskGroup() as tasks:
            task = tasks.create_task(feeder.run())
            yield feeder
            task.cancel()

    return lambda script: asyncio.run(run(script))


async def all_acked(feeder):
    while feeder.unacked:  # noqa: ASYNC110
        await asyncio.sleep(0.005)


def emit(feeder, count=1):
    for _ in range(count):
        feeder.emit("B001", "table.countdown", {})


def types():
    return list(Event.objects.order_by("seq").values_list("type", flat=True))


@pytest.mark.parametrize("table", TABLES)
def test_it_deals_sound_rounds_through_several_shoes_and_every_mishap(feed, table):
    async def script(feeder):
        dealer, dealt = SandboxDealer(feeder, table, Random(7), bet_seconds=0), {}
        for mishap in [*Mishap, *[None] * 200]:
            dealer.open()
            if mishap is not Mishap.DISPUTE:  # With no bets, there is nothing to dispute.
                dealt[dealer.round_key] = await dealer.finish(mishap)
        return dealt

    dealt = feed(script)

    assert dict(TableRound.objects.filter(key__in=dealt).values_list("key", "result")) == dealt
    assert Event.objects.exclude(problem=None).count() == 1
    assert len({key.split("-")[1] for key in dealt}) > 1


def test_it_resumes_after_a_drop_with_more_than_a_batch_waiting(feed):
    async def script(feeder):
        emit(feeder, 5)
        await feeder.drop()
        emit(feeder, 2100)

    feed(script)

    assert types() == ["table.countdown"] * 2105


def test_it_sends_again_from_where_a_resync_says(feed):
    async def script(feeder):
        emit(feeder, 3)
        feeder.outboxes["B001"].sent_seq = 2  # as if two were lost on the way

    feed(script)

    assert Message.objects.earliest("id").verdicts[0]["verdict"] == "SEQ_GAP"
    assert len(types()) == 3


def test_it_declares_a_gap_when_it_has_lost_its_place(dealer, feed):
    dealer.open()

    feed(lambda feeder: asyncio.sleep(0, emit(feeder)))

    assert types() == ["round.open", "table.snapshot", "table.countdown"]
    assert TableRound.objects.get().state == "abnormal"


def test_it_withdraws_an_event_that_is_nacked_and_goes_on(feed):
    async def script(feeder):
        feeder.emit("B001", "round.card", {"position": "P1", "card": "??"}, roundKey="r1")
        emit(feeder)

    feed(script)

    assert types() == ["event.withdrawn", "table.countdown"]


def test_it_stops_when_its_stream_is_taken_over(studio, feed):
    async def script(feeder):
        emit(feeder)
        await all_acked(feeder)
        await asyncio.to_thread(lambda: studio.socket().hello("B001"))
        emit(feeder)

    with pytest.RaisesGroup(pytest.RaisesExc(Rejected, match="STREAM_TAKEN_OVER")):
        feed(script)


def test_it_backs_off_from_1_s_to_30_s_with_jitter(world, studio, monkeypatch):
    pauses, sleep = [], asyncio.sleep

    class Clock:
        def __getattr__(self, name):
            return getattr(asyncio, name)

        async def sleep(self, seconds):
            pauses.append(seconds)
            await sleep(0 if len(pauses) < 7 else 60)

    async def run():
        async with aiohttp.ClientSession() as http:
            task = asyncio.create_task(Feeder(Client(http, world.web.url, {"X-Source-Id": "one"}, "wrong"), {}).run())
            while len(pauses) < 7:
                await sleep(0.01)
            task.cancel()

    monkeypatch.setattr(feeding, "asyncio", Clock())
    asyncio.run(run())

    assert all(base < pause <= 1.25 * base for base, pause in zip((1, 2, 4, 8, 16, 30, 30), pauses, strict=True))
