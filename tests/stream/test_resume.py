"""Coming back with a cursor, and never mistaking a loss for none."""

import asyncio
import time
from threading import Barrier, Event

import pytest
from django.db import connection
from django.test import override_settings
from redis import RedisError

from aggregator.stream import hub, log, outbox, relay
from aggregator.stream.hub import Hub
from tests.support.partners import meanwhile
from tests.support.waiting import eventually
from tests.support.web import WebProcess
from tests.support.world import provision
from wallet.database import unavailable
from wallet.models import Change


def outcome(listener):
    complete = listener.until("snapshot:complete")
    return listener.log[0]["resumed"], listener.log[0].body.get("fallback_reason"), complete["mode"]


def test_a_client_resumes_on_another_process_with_only_what_it_missed(stream, other_web, dealer, seat, transport):
    listener = stream.join(transport)
    dealer.open()
    stream.news(listener)
    listener.close()
    dealer.cancel()
    seat.bet()

    resumed = stream.reopen(listener, transport, url=other_web.url)

    assert outcome(resumed) == (True, None, "resume")
    assert resumed.log[-1]["gap_detected"] is False
    assert not any(message.is_chunk for message in resumed.log)
    assert [row["state"] for row in resumed.rows("rounds")] == ["voided"]
    assert stream.differences(resumed) == []


def test_a_browser_that_cannot_set_the_header_resumes_by_the_query_and_the_header_wins(stream):
    cursor = stream.join().cursor

    assert outcome(stream.open(from_seq=cursor))[0]
    assert outcome(stream.open(from_seq="stale", cursor=cursor))[0]


def test_a_restart_closes_each_stream_and_they_resume_after_it(stream, dealer):
    stream.stop_relays()
    old = WebProcess()
    stream.start_relay(old)
    events, socket = stream.join("sse", url=old.url), stream.join("ws", url=old.url)

    stopping = meanwhile(old.stop)
    assert events.next().type == "closed"
    assert socket.next()["code"] == 1012
    socket.close()
    stopping.result()
    dealer.open()
    stream.start_relay()

    for listener in (stream.reopen(events, "sse"), stream.reopen(socket, "ws")):
        assert outcome(listener) == (True, None, "resume")
        assert stream.differences(listener) == []


def test_the_window_is_over_five_minutes_and_then_a_cursor_expires(world, stream, seat):
    listener = stream.join()
    listener.close()
    seat.bet()
    stream.settle()

    world.advance(minutes=5, seconds=30)
    assert outcome(stream.open(cursor=listener.cursor)) == (True, None, "resume")
    world.advance(minutes=1)
    assert outcome(stream.open(cursor=listener.cursor)) == (False, "cursor_expired", "full_resync")


def test_the_window_is_bounded_by_entries_too(stream, studio, monkeypatch):
    monkeypatch.setattr(log, "MAX_ENTRIES", 10)
    listener = stream.join()
    listener.close()

    provision({"tables": [{"code": f"table-{n}", "game": "baccarat"} for n in range(60)]})

    assert outcome(stream.reopen(listener)) == (False, "cursor_expired", "full_resync")
    assert stream.redis.xlen(log.ENTRIES) < 120  # Redis trims in blocks of a hundred.


def test_a_nonsense_foreign_or_future_cursor_gives_a_full_resync(stream, transport):
    epoch, at_ms, seq, tag = (cursor := stream.join(transport).cursor).split(".")
    cases = [
        ("17", "invalid_cursor"),
        ("é.1.1." + "9" * 3000, "invalid_cursor"),
        (f"{epoch}.{at_ms}.{int(seq) + 1000}.{tag}", "invalid_cursor"),
        (f"{epoch}.{'9' * 15}.0.{tag}", "cursor_expired"),
        (f"{'0' * 12}.{at_ms}.{seq}.{tag}", "stream_restarted"),
        (stream.join(api_key="royal-key").cursor, "other_subscription"),
        (stream.join(table="bac-1").cursor, "other_subscription"),
    ]

    for listener, reason in [(stream.open(transport, cursor=given), reason) for given, reason in cases]:
        assert outcome(listener) == (False, reason, "full_resync")
        assert len(listener.state["tables"]) == 3
    assert outcome(stream.open(transport, cursor=cursor))[0]


def empty_redis(stream):
    stream.redis.flushall()


def trim_the_outbox(stream):
    stream.world.advance(minutes=6)
    stream.world.web.sweep("outbox")
    assert not Change.objects.exists()


def crash_postgresql(stream):
    """After a crash, it empties each table that is unlogged."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT string_agg(relname, ',') FROM pg_class WHERE relpersistence = 'u' AND relkind = 'r'")
        cursor.execute(f"TRUNCATE {cursor.fetchone()[0]}")
    assert not Change.objects.exists()


def switch_the_stream_off(stream):
    with override_settings(CROUPIER_STREAM=False):
        stream.start_relay()
        waiting = Change.objects.count()
        stream.world.seat().bet()
        assert Change.objects.count() == waiting


def write_a_change_that_cannot_be_read(stream):
    Change.objects.update(body="[[]]")


def write_a_state_that_cannot_be_read(stream):
    stream.redis.hset(log.STATE, "progress", "from another version")


@pytest.mark.parametrize(
    "loss",
    [
        empty_redis,
        trim_the_outbox,
        crash_postgresql,
        switch_the_stream_off,
        write_a_change_that_cannot_be_read,
        write_a_state_that_cannot_be_read,
    ],
)
def test_a_loss_is_told_to_those_connected_and_those_who_come_back(stream, dealer, loss):
    connected, away = stream.join("ws"), stream.join()
    away.close()
    stream.stop_relays()
    dealer.open()

    loss(stream)
    stream.start_relay()

    assert connected.until("resync_required")["reason"] == "gap"
    back = stream.reopen(away)
    assert outcome(back) == (False, "stream_restarted", "full_resync")
    assert stream.differences(back) == []
    dealer.cancel()
    connected.until("rounds:update")
    assert outcome(stream.reopen(connected, "ws")) == (False, "gap", "full_resync")


def test_redis_going_back_to_an_older_copy_is_a_loss(stream, dealer):
    listener = stream.join()
    copy = {key: stream.redis.dump(key) for key in (log.ENTRIES, log.STATE)}
    dealer.open()
    stream.news(listener)
    eventually(lambda: not Change.objects.exists())

    with stream.redis.pipeline() as commands:
        for key, dumped in copy.items():
            commands.restore(key, 0, dumped, replace=True)
        commands.execute()

    listener.until("resync_required")
    assert stream.differences(stream.join()) == []


def test_a_gap_that_opens_during_a_replay_is_detected(stream, dealer, transport, monkeypatch):
    listener, check = stream.join(transport), Hub.require_replay_from
    listener.close()
    dealer.open()

    async def check_and_then_trim(self, start):
        await check(self, start)
        stream.redis.xtrim(log.ENTRIES, 1, approximate=False)

    monkeypatch.setattr(Hub, "require_replay_from", check_and_then_trim)
    resumed = stream.reopen(listener, transport)

    assert resumed.until("snapshot:complete")["gap_detected"] is True
    assert outcome(stream.reopen(resumed, transport)) == (False, "gap", "full_resync")


def test_a_relay_that_dies_after_publishing_is_not_repeated_by_the_next(stream, other_web, seat, wallet, monkeypatch):
    listener, next_page = stream.join(), outbox.next_page
    eventually(lambda: stream.redis.hget(log.STATE, "progress").endswith(b"spent\x90"))
    stream.stop_relays()
    seat.bet()

    def die_before_deleting(progress):
        if progress.published_outbox_ids:
            raise unavailable()
        return next_page(progress)

    with monkeypatch.context() as patch:
        patch.setattr(outbox, "next_page", die_before_deleting)
        stream.start_relay()
        listener.until("transactions:update")
        stream.stop_relays()
    assert Change.objects.exists()
    stream.start_relay(other_web)

    assert stream.news(listener) == []


def test_two_relays_at_once_publish_each_change_once(stream, other_web, seat, monkeypatch):
    async def always(shift):
        return True

    listener, publish, both_ready = stream.join(), log.Log.publish, Barrier(2, timeout=20)
    stream.stop_relays()
    seat.bet("b1")
    seat.bet("b2")

    async def publish_in_turn(self, publication, after):
        """Both have read the same page. The second goes on once the first has published it."""
        if not publication.entries or first_is_done.is_set():
            return await publish(self, publication, after)
        if await asyncio.to_thread(both_ready.wait):
            await asyncio.to_thread(first_is_done.wait)
            is_published.append(await publish(self, publication, after))
        else:
            is_published.append(await publish(self, publication, after))
            first_is_done.set()
        return is_published[-1]

    first_is_done, is_published = Event(), []
    monkeypatch.setattr(log.Log, "publish", publish_in_turn)
    monkeypatch.setattr(relay._RelayLoop, "_holds_lease", always)
    stream.start_relay()
    stream.start_relay(other_web)

    eventually(lambda: len(is_published) == 2)
    assert is_published == [True, False]
    listener.until("transactions:update")
    stream.news(listener)
    assert [row["provider_transaction_id"] for row in listener.rows("transactions")] == ["b1", "b2"]


def test_with_no_relay_bets_go_on_and_the_outbox_stays_bounded(world, stream, seat, monkeypatch):
    monkeypatch.setattr(outbox, "MAX_ROWS", 5)
    stream.stop_relays()

    assert {seat.bet(amount="1").status for _ in range(10)} == {200}
    world.web.sweep("outbox")

    assert Change.objects.count() == 5


def test_a_new_epoch_that_outlasts_the_lease_is_not_undone_by_another_relay(stream, other_web, monkeypatch):
    begin, epochs = outbox.begin_epoch, []

    def begin_slowly():
        epochs.append(begin())
        time.sleep(1.5)
        return epochs[-1]

    stream.stop_relays()
    monkeypatch.setattr(relay, "LEASE_S", 1)
    monkeypatch.setattr(outbox, "begin_epoch", begin_slowly)
    stream.redis.flushall()
    stream.start_relay()
    stream.start_relay(other_web)

    assert [stream.join().cursor.partition(".")[0]] == epochs


def test_what_is_published_during_a_replay_follows_it_with_nothing_between(stream, seat, monkeypatch):
    listener, between = stream.join(), Hub.between
    listener.close()
    seat.bet("missed")

    async def bet_meanwhile(self, start, end):
        monkeypatch.setattr(Hub, "between", between)
        await asyncio.to_thread(seat.bet, "meanwhile")
        await self.catch_up()
        async for entry in between(self, start, end):
            yield entry

    monkeypatch.setattr(Hub, "between", bet_meanwhile)
    resumed = stream.reopen(listener)
    resumed.until("snapshot:complete")

    assert [row["provider_transaction_id"] for row in resumed.state["transactions"].values()] == ["missed", "meanwhile"]


def test_the_log_expires_if_nothing_can_trim_it(stream):
    stream.join()

    assert 5 * 60 < stream.redis.ttl(log.ENTRIES) <= 6 * 60


def test_streams_end_when_redis_stays_away(stream, monkeypatch):
    async def away(*arguments):
        raise RedisError

    listener = stream.join("ws")
    monkeypatch.setattr(hub, "MAX_OUTAGE_S", 0.3)
    monkeypatch.setattr(log.Log, "after", away)

    assert listener.next().body == {"code": 1013, "reason": "the stream's Redis cannot be reached; connect again"}
