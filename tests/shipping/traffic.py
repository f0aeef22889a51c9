"""Slot and table play that goes on while the test does something to the site, with books of its own."""

import threading
import time
from collections import Counter
from contextlib import contextmanager
from itertools import pairwise
from uuid import uuid4

from tests.support.partners import launch, meanwhile
from tests.support.studio import PLAYER_WINS, Player, moment
from tests.support.waiting import eventually

SLOT_PLAYERS = 4
DEADLINE_S = 120


class Traffic:
    def __init__(self, casino, *, has_table=True, pause_s=0.05):
        self._casino, self._has_table, self._pause_s, self._stop = casino, has_table, pause_s, threading.Event()
        self._games, self._spun_at = [], []
        self.net, self.rounds, self.failed_bets = Counter(), Counter(), []

    @contextmanager
    def flowing(self):
        self._games = [meanwhile(self._spin, f"slots-{uuid4()}") for _ in range(SLOT_PLAYERS)]
        if self._has_table:
            self._games.append(meanwhile(self._deal, f"table-{uuid4()}"))
        try:
            self.wait_for_more()
            yield self
            self.wait_for_more()
        finally:
            self._stop.set()
            for game in self._games:
                game.result()

    def wait_for_more(self):
        """Until every player has finished a round that began after this call."""
        for _ in range(2):
            before = self.rounds.copy()
            eventually(lambda before=before: self._have_all_played_since(before), DEADLINE_S)

    def longest_pause_s(self):
        """The longest time in which no slot bet was confirmed."""
        return max(later - earlier for earlier, later in pairwise(sorted(self._spun_at)))

    def differences(self):
        held = {player: self._casino.wallet.balance(player) - 100 for player in self.rounds}
        return {player: (self.net[player], held[player]) for player in held if self.net[player] != held[player]}

    def _have_all_played_since(self, before):
        for game in self._games:
            if game.done():
                game.result()  # It has failed, and this says why.
        return len(self.rounds.copy() - before) == len(self._games)

    def _spin(self, player):
        seat = launch(self._casino.operator, self._casino.provider, "gold-reels", player)
        while not self._stop.wait(self._pause_s):
            bet, win, round = str(uuid4()), str(uuid4()), str(uuid4())
            if self._stood(seat.bet(bet, "1", round_id=round)):
                self._spun_at.append(time.monotonic())
                _until_taken(seat.win, win, "2", bet, round_id=round)
                self._count(player, 1)
            else:
                _until_taken(seat.rollback, win, of=bet, round_id=round)

    def _deal(self, name):
        operator, dealer = self._casino.operator, self._casino.dealer
        session = operator.post("/api/v1/sessions", {"game": "bac-1", "player": name, "currency": "EUR"})["session"]
        player = Player(operator, session)
        while not self._stop.wait(self._pause_s):
            id, key = str(uuid4()), str(uuid4())
            _until_taken(dealer.source.post, "/ingest/v1/heartbeat", {"ts": moment(), "tables": {dealer.table: "ok"}})
            _until_taken(dealer.post, dealer.event("round.open", {"closesAt": moment(seconds=60)}, key))
            self._stood(player.bet(id, key, player="1"))
            result = {"rev": 1, "complete": True, "result": PLAYER_WINS}
            _until_taken(dealer.post, dealer.event("round.result", result, key))
            # Only a repeat can tell what became of a bet that got no verdict.
            if until_decided(player.bet, id, key, player="1").status == 200:
                self._count(name, 1)

    def _stood(self, reply):
        if reply.status != 200:
            self.failed_bets.append(reply)
        return reply.status == 200

    def _count(self, player, won):
        self.net[player] += won
        self.rounds[player] += 1


def until_decided(call, *arguments, **fields):
    return eventually(
        lambda: reply if (reply := call(*arguments, **fields)).status < 500 else time.sleep(0.1), DEADLINE_S
    )


def _until_taken(call, *arguments, **fields):
    reply = until_decided(call, *arguments, **fields)
    assert reply.status == 200, reply
