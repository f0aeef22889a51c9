import os
import subprocess
import sys
from collections import Counter

import psycopg
import pytest

from aggregator.sweeps import SWEEPS
from settlement.models import Bet, Payout
from settlement.payouts import CHUNK_BETS
from tests.support.commands import ROOT
from tests.support.partners import meanwhile
from tests.support.waiting import eventually
from tests.support.world import pretend_workers_are_sweeping
from wallet.ledger import store
from wallet.models import Round
from wallet.rules.records import RoundKey

PLAYERS = [f"player-{n}" for n in range(25)]
BETS_EACH = 2 * CHUNK_BETS // len(PLAYERS)


@pytest.fixture
def start(tmp_path):
    started = []

    def start(command):
        with (tmp_path / "log").open("a") as log:
            started.append(subprocess.Popen([sys.executable, ROOT / "manage.py", command], stdout=log, stderr=log))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
    pretend_workers_are_sweeping(SWEEPS)  # The worker left real heartbeats.


def test_a_worker_killed_halfway_through_a_payout_pays_each_bet_once(world, studio, dealer, wallet, start):
    world.use_real_clock()
    dealer.open(seconds=600)

    def play(name):
        player = studio.player(name)
        dealer.heartbeat()
        return [player.bet(player="1").id for _ in range(BETS_EACH)]

    bets = [id for playing in [meanwhile(play, name) for name in PLAYERS] for id in playing.result()]
    last_player = RoundKey(*Round.objects.order_by("id").values_list(*RoundKey._fields).last())
    unanswered = wallet.hold("win", work_first=True)
    with psycopg.connect(os.environ["DATABASE_URL"]) as rival:
        rival.execute("SELECT pg_advisory_xact_lock(%s)", [store.lock_id(last_player)])
        dealer.result()
        worker, _ = start("worker"), start("beat")
        eventually(lambda: wallet.got("win"), 60)
        eventually(lambda: rival.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount)
        worker.kill()
        worker.wait()
        assert 0 < Bet.objects.exclude(win_id=None).count() < len(bets)
        assert Payout.objects.exists()
    unanswered.release()

    studio.pay()
    world.sweep_after(minutes=1)

    wins = {call["transaction_id"]: call["refers_to_transaction_id"] for call in wallet.got("win")}
    assert Counter(wins.values()) == Counter(bets)
    assert len(wallet.got("win")) > len(bets)  # Some were sent again, under their first id.
    assert {wallet.balance(name) for name in PLAYERS} == {100 + BETS_EACH}
