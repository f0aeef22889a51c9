from decimal import Decimal

import pytest

from settlement import payouts
from settlement.models import TableRound
from tests.support import remedies
from tests.support.studio import BANKER_WINS, PLAYER_WINS, TIE, dealt
from tests.support.wallet import fail, refuse
from wallet.models import Round, Transaction


@pytest.fixture
def ann(studio, dealer):
    dealer.open()
    return studio.player()


def after_the_bets(wallet):
    calls = [call for call in wallet.calls if call.operation != "bet"]
    return [(call.operation, Decimal(call["amount"]), call["round_closed"]) for call in calls]


def test_each_bet_gets_one_win_for_all_it_returns_and_the_last_closes_the_round(studio, dealer, ann, wallet):
    bets = [ann.bet(player="10", tie="1", banker_pair="1"), ann.bet(big="5")]

    dealer.result(TIE)
    studio.pay()
    studio.pay()

    assert after_the_bets(wallet) == [("win", 19, False), ("win", 0, True)]
    assert [call["refers_to_transaction_id"] for call in wallet.got("win")] == [bet.id for bet in bets]
    assert wallet.got("win")[0]["provider_transaction_id"] is None
    assert Round.objects.get().closed_at is not None


@pytest.mark.parametrize(
    ("currency", "stake", "returned"),
    [("EUR", "0.19", "0.84"), ("JPY", "19", "84"), ("BTC", "0.00000019", "0.00000084")],
)
def test_each_wager_is_rounded_down_by_itself(studio, dealer, ann, wallet, currency, stake, returned):
    studio.player(currency=currency).bet(banker=stake, small=stake)  # 37.05 and 47.5 minor units

    dealer.result(BANKER_WINS)
    studio.pay()

    assert wallet.got("win")[0]["amount"] == returned


def test_the_largest_stake_at_the_longest_odds_is_paid_exactly(studio, dealer, ann, wallet):
    wallet.accounts.opening_balance = Decimal(10**10)
    studio.configure(
        "bac-1", limits={"BTC": {"min": 1, "max": 10**10}}, pays={"tie": "999.99999999"}, allow_player_edge=True
    )
    studio.player(currency="BTC").bet(tie="9999999999.99999999")

    dealer.result(TIE)
    studio.pay()

    assert wallet.got("win")[0]["amount"] == "10009999999899.99998999"


def test_a_bet_is_paid_by_the_pay_table_that_was_in_force(studio, dealer, ann, wallet):
    ann.bet(tie="1")
    studio.configure("bac-1", pays={"tie": 9})
    ann.bet(tie="1")
    studio.configure("bac-1", pays={"tie": 20}, allow_player_edge=True)

    dealer.result(TIE)
    studio.pay()

    assert after_the_bets(wallet) == [("win", 9, False), ("win", 10, True)]


def test_every_game_and_operator_is_paid(world, studio):
    dragon, niu = studio.dealer("D001"), studio.dealer("N001")
    dragon.open()
    niu.open()
    studio.player(table="dt-1").bet(dragon="10", suited_tie="1")
    studio.player(table="niu-1", operator="royal").bet(p1_double="2", p2_double="2")

    dragon.result(dealt("7S 7S", "dragon_tiger"))
    niu.result({"ranks": {"B": 7, "P1": 10, "P2": 0}}, complete=False)
    studio.pay()

    assert world.wallets["lucky"].balance() == 100 - 5 + 50
    assert world.wallets["royal"].balance() == 100 + Decimal("5.70") - 4


def test_the_ack_does_not_wait_for_a_wallet(world, studio, dealer, ann, wallet):
    ann.bet()

    dealer.result()

    assert (studio.round()["state"], wallet.operations) == ("settled", ["bet"])


class TestACorrection:
    def test_replaces_the_wins_that_change_and_touches_no_other(self, studio, dealer, ann, wallet):
        ann.bet(player="10")
        ann.bet(tie="1")
        studio.player("bob").bet(player="1", banker_no_commission="1")
        dealer.result(PLAYER_WINS)
        studio.pay()
        [wrong] = (call for call in wallet.got("win") if call["amount"] == "20.00")
        wallet.calls.clear()

        dealer.correct(BANKER_WINS)
        studio.pay()

        assert after_the_bets(wallet) == [("rollback", 20, False), ("win", 0, True)]
        assert wallet.calls[0]["refers_to_transaction_id"] == wrong["transaction_id"]
        [bobs] = (bet for bet in studio.round()["bets"] if bet["player"] == "bob")
        assert [wager["return"] for wager in bobs["wagers"]] == ["0.00", "2.00"]

    def test_may_be_a_result_with_a_higher_rev_and_may_go_back(self, studio, dealer, ann, wallet):
        ann.bet()
        for rev, result, balance in ((1, PLAYER_WINS, 110), (2, BANKER_WINS, 90), (5, PLAYER_WINS, 110), (4, TIE, 110)):
            dealer.result(result, rev=rev)
            studio.pay()
            assert wallet.balance() == balance

        assert (studio.round()["rev"], studio.round()["result"]) == (5, PLAYER_WINS)

    def test_waits_for_a_payout_that_is_still_pending(self, world, studio, dealer, ann, wallet):
        ann.bet()
        wallet.script("win", fail)
        dealer.result(PLAYER_WINS)
        studio.pay()

        dealer.correct(TIE)
        studio.pay()
        assert wallet.operations == ["bet", "win"]
        world.sweep_after(seconds=5)

        assert (wallet.operations, wallet.balance()) == (["bet", "win", "win", "rollback", "win"], 100)

    def test_resolves_a_win_that_the_wallet_refused(self, studio, dealer, ann, wallet):
        ann.bet()
        wallet.script("win", refuse())
        dealer.result(PLAYER_WINS)
        studio.pay()

        dealer.correct(TIE)
        studio.pay()

        assert wallet.balance() == 100
        assert not Transaction.objects.filter(state__in=["pending", "attention"]).exists()

    def test_rolls_back_the_reissue_of_a_refused_win(self, studio, dealer, ann, wallet):
        ann.bet()
        wallet.script("win", refuse())
        dealer.result(PLAYER_WINS)
        studio.pay()
        reissue = remedies.reissue(Transaction.objects.get(state="attention").id)
        studio.pay()

        dealer.correct(BANKER_WINS)
        studio.pay()

        assert (wallet.got("rollback")[0]["refers_to_transaction_id"], wallet.balance()) == (str(reissue.id), 90)

    def test_that_overtakes_a_payout_leaves_every_bet_paid_on_it(self, studio, dealer, ann, wallet, monkeypatch):
        monkeypatch.setattr(payouts, "CHUNK_BETS", 2)
        names = [f"player-{n}" for n in range(5)]
        for name in names:
            studio.player(name).bet()
        dealer.result(PLAYER_WINS)
        assert not payouts.pay_some(TableRound.objects.get().id, None).is_finished

        dealer.correct(TIE)
        studio.pay()

        assert [wallet.balance(name) for name in names] == [100] * 5
        assert (len(wallet.got("win")), len(wallet.got("rollback"))) == (7, 2)


def test_a_player_with_more_bets_than_a_chunk_has_only_the_last_close_the_round(
    studio, dealer, ann, wallet, monkeypatch
):
    monkeypatch.setattr(payouts, "CHUNK_BETS", 2)
    for _ in range(5):
        ann.bet(player="1")

    dealer.result()
    studio.pay()

    assert [call["round_closed"] for call in wallet.got("win")] == [False] * 4 + [True]


def test_a_void_rolls_back_each_win_and_then_each_bet(studio, dealer, ann, wallet):
    ann.bet(player="10")
    ann.bet(banker="3")
    dealer.result()
    studio.pay()
    wallet.calls.clear()

    dealer.cancel()
    dealer.cancel()
    studio.pay()

    order = [amount for _, amount, _ in after_the_bets(wallet)]
    assert sorted(order) == [0, 3, 10, 20]
    assert order.index(20) < order.index(10)
    assert after_the_bets(wallet)[-1] == ("rollback", 3, True)
    assert (wallet.balance(), studio.round()["state"]) == (100, "voided")


def test_a_dead_wallet_holds_up_no_other_operators_payout(world, studio, dealer, ann, wallet):
    ann.bet()
    studio.player(operator="royal").bet()
    wallet.stop()

    dealer.result()
    studio.pay()

    assert world.wallets["royal"].balance() == 110
    assert Transaction.objects.get(state="pending").amount == 20
