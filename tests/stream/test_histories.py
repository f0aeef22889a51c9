"""Random play, with a client that is cut off at random points while Redis is emptied and the relay is killed."""

import asyncio
from itertools import count
from random import Random
from threading import Event

import pytest

from aggregator.stream import log
from tests.support.studio import BANKER_WINS
from tests.support.wallet import fail, refuse

STEPS, CHECK_EVERY = 40, 10
_PROGRESS = {"pending": 0, "attention": 1}


class History:
    def __init__(self, stream, studio, dealer, seed):
        self.stream, self.studio, self.dealer, self.random = stream, studio, dealer, Random(seed)
        self.world, self.player, self.seat = stream.world, studio.player(), stream.world.seat("bob")
        self.keys, self.key, self.relay_must_die = count(), None, False
        self.relay_has_died = Event()
        self.listener, self.past = stream.join(), []

    def step(self):
        play = [self.deal] * 4 + [self.spin] * 3 + [self.pass_time, self.switch_a_table]
        trouble = [self.drop] * 5 + [self.read_some] * 2 + [self.kill_relay] * 2 + [self.stream.redis.flushall]
        self.random.choice(play)()
        self.random.choice(trouble)()

    def deal(self):
        if self.key is None:
            self.key = f"r{next(self.keys)}"
            self.dealer.open(self.key)
            self.player.bet(key=self.key, player="1")
            return
        self.dealer.close(self.key)
        self.random.choice([self.dealer.result, self.dealer.cancel])(key=self.key)
        if self.random.random() < 0.3:
            self.dealer.correct(BANKER_WINS, self.key)
        self.key = None
        self.studio.pay()

    def spin(self):
        self.world.wallets["lucky"].script("win", *self.random.choice([[], [fail], [refuse("PLAYER_DISABLED")]]))
        self.seat.bet(amount="1", round_id=(round_id := f"s{next(self.keys)}"))
        self.seat.win(amount="1", round_id=round_id)

    def pass_time(self):
        self.world.sweep_after(seconds=self.random.choice([1, 6, 11]))

    def switch_a_table(self):
        self.studio.configure("dt-1", enabled=self.random.random() < 0.5)

    def read_some(self):
        """It may stop anywhere: in a snapshot, in a replay, or between two deltas of one commit."""
        self.listener.available(wait_s=0.06, most=self.random.randrange(12))

    def drop(self):
        self.read_some()
        self.past.append(self.listener)
        if self.listener.must_reload:
            self.listener.cursor = None
        web, transport = self.random.choice(self.stream.webs), self.random.choice(["sse", "ws"])
        self.listener = self.stream.reopen(self.listener, transport, url=web.url)

    def kill_relay(self):
        self.stream.stop_relays()
        self.spin()
        self.relay_must_die = self.random.choice(["before publishing", "after publishing"])
        self.relay_has_died.clear()
        doomed, heir = self.random.sample(self.stream.webs, 2)
        self.stream.start_relay(doomed)
        assert self.relay_has_died.wait(20)
        self.stream.start_relay(heir)

    def recover(self):
        """As the docs say: read on, and connect again with no cursor if told to reload."""
        while True:
            self.stream.settle()
            if not any(message.type == "snapshot:complete" for message in self.listener.log):
                self.listener.until("snapshot:complete")
            self.stream.settle()
            self.listener.available(wait_s=0.1)
            if not self.listener.must_reload:
                return
            self.drop()


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_a_client_that_recovers_as_the_docs_say_always_agrees_with_the_api(stream, studio, dealer, seed, monkeypatch):
    history, publish = History(stream, studio, dealer, seed), log.Log.publish

    async def publish_or_die(self, publication, after):
        when, history.relay_must_die = history.relay_must_die, False
        is_published = when != "before publishing" and await publish(self, publication, after)
        if when:
            history.relay_has_died.set()
            raise asyncio.CancelledError
        return is_published

    monkeypatch.setattr(log.Log, "publish", publish_or_die)
    for step in range(1, STEPS + 1):
        history.step()
        if step % CHECK_EVERY == 0:
            history.recover()
            assert stream.differences(history.listener) == []

    greetings = [one.log[0] for one in history.past if one.log and one.log[0].type == "connected"]
    assert {greeting["resumed"] for greeting in greetings} == {True, False}
    for listener in history.past:
        reached = {}
        for row in listener.rows("transactions"):
            progress = (_PROGRESS.get(row["state"], 2), row["attempts"])
            assert progress >= reached.get(row["id"], progress), "an older row came after a newer"
            reached[row["id"]] = progress
