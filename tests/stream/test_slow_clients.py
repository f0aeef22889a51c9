"""A client that really stops reading its socket, beside one that keeps up."""

import asyncio
from decimal import Decimal
from itertools import count

import msgspec
import pytest
from msgspec.structs import replace

from aggregator.server import sockets
from aggregator.stream import backlog, log, monitor
from aggregator.stream.models import Slot
from tests.support.waiting import eventually
from tests.support.world import commit, submission


class Pair:
    def __init__(self, stream, seat, transport):
        self.stream, self._bet, self._ids = stream, submission(seat, "bet", "", Decimal(1)), count()
        self.slow = stream.join(transport, channels="transactions", receive_buffer_bytes=4096)
        self.quick = stream.join(transport, channels="transactions")
        self.sent = 0

    def flood(self, bets=500):
        """About 300 KB, which is more than the sockets between can hold."""
        ids = [f"b{next(self._ids)}" for _ in range(bets)]
        key = self._bet.round_key
        commit(
            *(
                replace(self._bet, provider_transaction_id=id, round_key=key._replace(provider_round_id=id))
                for id in ids
            )
        )
        self.sent += bets
        self.read_all(self.quick)

    def read_all(self, listener):
        while len(listener.state["transactions"]) < self.sent:
            assert listener.next().type in ("transactions:update", "heartbeat")

    def wait(self, seconds):
        """Returns once the server has looked at its clients by the new time."""
        self.stream.world.advance(seconds=seconds)
        self.stream.world.web.run(asyncio.sleep(1.2 * monitor.CHECK_EVERY_S))


@pytest.fixture
def pair(stream, seat, transport):
    return Pair(stream, seat, transport)


def test_a_slow_client_is_buffered_then_skipped_then_dropped_and_the_other_misses_nothing(pair, transport):
    slow = pair.slow
    pair.flood()
    pair.wait(4)
    pair.read_all(slow)

    pair.flood()
    pair.wait(5)
    pair.flood(1)
    notice = slow.until("resync_required")
    assert (notice["reason"], bool(notice["message"])) == ("backpressure", True)
    assert len(slow.state["transactions"]) < 1000
    pair.flood(1)
    assert [row["provider_transaction_id"] for row in slow.next().rows] == ["b1001"]

    pair.flood()
    pair.wait(30)
    eventually(lambda: Slot.objects.count() == 1)
    closed = slow.until("closed")
    assert transport == "sse" or closed.body == {"code": 1008, "reason": "sustained backpressure — reconnect"}
    pair.flood(1)
    assert not pair.quick.must_reload
    assert pair.stream.reopen(slow, transport, channels="transactions").next()["fallback_reason"] == "gap"


@pytest.mark.parametrize("transport", ["ws"])
def test_a_full_buffer_is_skipped_at_once_and_the_third_time_in_a_minute_is_the_last(pair, monkeypatch):
    pair.flood(1)
    [row] = pair.quick.state["transactions"].values()
    # One flood must fit, since the quick client reads only after it.
    monkeypatch.setattr(backlog, "MAX_BYTES", 560 * len(msgspec.json.encode(row)))

    for told in ("resync_required", "resync_required", "closed"):
        pair.flood()
        pair.flood()
        pair.wait(1)
        last = pair.slow.until(told)

    assert last.body == {"code": 1008, "reason": "sustained skip rate — reconnect"}


def test_a_snapshot_is_never_skipped_however_slowly_it_is_read(pair, transport):
    pair.flood(1000)
    late = pair.stream.open(transport, channels="transactions", receive_buffer_bytes=4096)
    late.until("snapshot" if transport == "sse" else "initial")

    pair.flood(10)
    pair.wait(20)

    late.until("snapshot:complete")
    assert len(late.state["transactions"]) == 1000
    pair.read_all(late)


@pytest.mark.parametrize("transport", ["sse"])
def test_a_heartbeats_cursor_never_runs_ahead_of_what_was_sent(pair):
    pair.wait(28)
    pair.flood()
    pair.wait(2)

    pair.slow.until("heartbeat")

    assert len(pair.slow.state["transactions"]) < 500
    resumed = pair.stream.reopen(pair.slow, channels="transactions")
    assert resumed.until("snapshot:complete")["mode"] == "resume"
    assert len(resumed.state["transactions"]) == 500


@pytest.mark.parametrize("transport", ["ws"])
@pytest.mark.parametrize("reason", ["backpressure", "gap"])
def test_a_client_that_cannot_be_brought_up_to_date_after_its_snapshot_is_told_to_reload(pair, reason):
    pair.flood()
    late = pair.stream.open("ws", channels="transactions", receive_buffer_bytes=4096)
    late.until("initial")
    pair.flood(1000)
    if reason == "gap":
        pair.stream.redis.xtrim(log.ENTRIES, 1, approximate=False)
    late.until("snapshot:complete")

    pair.wait(5)

    assert late.until("resync_required")["reason"] == reason
    assert len(late.state["transactions"]) < 1500


@pytest.mark.parametrize("transport", ["sse"])
def test_a_dropped_client_that_never_reads_again_loses_its_connection(world, pair, monkeypatch):
    monkeypatch.setattr(sockets, "STREAM_LINGER_S", 0.1)
    connections, address = world.web._server.server_state.connections, pair.slow.socket.getsockname()
    pair.flood()

    pair.wait(30)

    eventually(lambda: address not in [connection.client for connection in list(connections)])
