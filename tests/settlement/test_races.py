"""Each race runs twice. With its lock it must end well, and with that lock taken out it must not."""

from dataclasses import replace

import pytest

from ingest import pipeline
from settlement import betting, payouts, rulings, store
from settlement.models import Bet, TableRound
from tests.support.partners import meanwhile
from tests.support.races import overtake, take_out
from tests.support.studio import BANKER_WINS, PLAYER_WINS, TIE
from wallet.database import Lock
from wallet.ledger import store as ledger_store

pytestmark = pytest.mark.parametrize("locked", [True, False], ids=["with its lock", "control, without it"])


@pytest.fixture
def race(monkeypatch, locked):
    def race(first, second, *, after, lock):
        if not locked:
            take_out(monkeypatch, lock)
        return overtake(monkeypatch, first, second, after=after)

    return race


@pytest.fixture
def ann(studio, dealer):
    dealer.open()
    return studio.player()


def test_a_bet_against_the_close(race, dealer, ann, locked):
    def close():
        dealer.close()
        return Bet.objects.count()

    _, bets_at_the_ack = race(ann.bet, close, after=(betting._BetPlacer, "__init__"), lock=Lock.TABLE)

    assert (Bet.objects.count() == bets_at_the_ack) is locked


def test_a_bet_on_its_way_to_the_wallet_against_the_result(race, studio, dealer, ann, wallet, locked):
    race(ann.bet, dealer.result, after=(betting._BetPlacer, "__init__"), lock=Lock.TABLE)
    studio.pay()

    is_paid_or_refunded = wallet.balance() in (110, 100)
    assert is_paid_or_refunded is locked


def test_the_wallets_answer_against_the_result(race, studio, dealer, ann, wallet, locked):
    held = wallet.hold("bet")
    bet = meanwhile(ann.bet)
    held.wait()
    result = dealer.event("round.result", {"rev": 1, "complete": True, "result": PLAYER_WINS})

    ack, answer = race(
        lambda: dealer.post(result),
        lambda: held.release() or bet.result(),
        after=(ledger_store, "load"),
        lock="player's round",
    )
    studio.pay()

    assert ((ack.status, answer.status, wallet.balance()) == (200, 409, 100)) is locked


def test_the_result_against_the_timeout(race, world, studio, dealer, ann, wallet, locked):
    ann.bet()
    world.advance(hours=1)

    race(lambda: world.web.sweep("timeouts"), dealer.result, after=(store.Rounds, "load"), lock=Lock.TABLE)
    studio.pay()

    round = studio.round()
    assert ((round["state"], round["disputed"], wallet.balance()) == ("voided", True, 100)) is locked


def test_two_corrections_on_two_processes(race, studio, dealer, ann, wallet, other_web, locked):
    ann.bet()
    dealer.result()
    elsewhere = replace(dealer, source=replace(dealer.source, url=other_web.url))
    first = dealer.event("round.correct", {"rev": 2, "complete": True, "result": BANKER_WINS})
    second = dealer.event("round.correct", {"rev": 3, "complete": True, "result": TIE}, prev=first["prev"])

    _, answer = race(
        lambda: dealer.post(first), lambda: elsewhere.post(second), after=(pipeline, "_judge"), lock=Lock.SOURCE
    )
    studio.pay()

    assert (answer["resync"] == [{"table": "B001", "from": first["seq"]}] and wallet.balance() == 90) is locked


def test_a_correction_by_staff_against_one_by_the_feed(race, studio, dealer, ann, wallet, locked):
    ann.bet()
    dealer.result()
    seen = TableRound.objects.select_related("table").get()

    race(
        lambda: rulings.settle(seen, TIE, "the video"),
        lambda: dealer.correct(BANKER_WINS),
        after=(store.Rounds, "load"),
        lock=Lock.TABLE,
    )
    studio.pay()

    assert ((studio.round()["rev"], wallet.balance()) == (2, 90)) is locked


def test_two_workers_on_one_payout(race, studio, dealer, ann, wallet, locked):
    ann.bet()
    dealer.result()
    id = TableRound.objects.get().id

    race(*[lambda: payouts.pay_some(id, None)] * 2, after=(payouts, "_next_bets"), lock=Lock.PAYOUT)
    studio.pay()

    assert (wallet.balance() == 110) is locked


def test_two_connections_for_one_table_on_two_processes(race, studio, dealer, other_web, locked):
    old, new = studio.socket().hello("B001"), studio.socket(url=other_web.url).hello()

    def take_over():
        new.send("hello", v=1, source="one", tables=["B001"])
        return new.events(dealer.event(seq=7, prev=0))

    answers = race(
        lambda: old.events(dealer.event(seq=5, prev=0)), take_over, after=(pipeline, "_judge"), lock=Lock.SOURCE
    )

    assert ([answer["op"] for [answer] in answers] == ["ack", "resync"]) is locked
