from decimal import Decimal

import pytest

from tests.support.partners import at_once, meanwhile
from tests.support.studio import BANKER_WINS, UNSOUND, moment
from tests.support.wallet import lose_answer
from wallet.models import Transaction

CLOSED = (409, "BETTING_CLOSED")
OUT_OF_LIMITS = (422, "STAKE_OUT_OF_LIMITS")


@pytest.fixture
def ann(studio, dealer):
    dealer.open()
    return studio.player()


def test_all_the_wagers_are_one_bet_at_the_wallet(ann, wallet):
    reply = ann.bet("t1", banker="10", tie="2.50")

    [call] = wallet.calls
    assert reply.json == {
        "transaction_id": call["transaction_id"],
        "amount": "12.50",
        "balance": "87.50",
        "currency": "EUR",
    }
    assert (call["provider"], call["game"], call["provider_transaction_id"]) == ("live", "bac-1", "t1")


def test_a_double_takes_five_stakes_and_the_limits_apply_to_one(studio):
    studio.dealer("N001").open()

    assert studio.player(table="niu-1").bet(p1_double="15", p1_equal="1")["amount"] == "76.00"


class TestRepeats:
    def test_a_repeat_gets_the_first_answer_even_after_the_round(self, studio, dealer, ann, wallet):
        first = ann.bet("t1", banker="10", tie="1")
        dealer.result()
        studio.pay()

        assert studio.player().bet("t1", tie="1.00", banker=10) == first
        assert wallet.operations == ["bet", "win"]

    def test_copies_at_once_on_two_processes_are_one_bet(self, ann, wallet, other_web):
        elsewhere = meanwhile(at_once, lambda: ann.via(other_web.url).bet("t1"), 10)
        replies = at_once(lambda: ann.bet("t1"), 10) + elsewhere.result()

        assert len({reply.id for reply in replies}) == len(wallet.calls) == 1

    @pytest.mark.parametrize("other", [{"banker": "10"}, {"player": "5", "tie": "5"}, {"player": "10", "key": "r2"}])
    def test_the_wagers_and_the_round_are_in_the_fingerprint(self, ann, other):
        ann.bet("t1", player="10")

        assert ann.bet("t1", **other).error == (409, "DUPLICATE_TRANSACTION")

    def test_an_id_is_its_operators_own(self, studio, ann):
        assert ann.bet("t1").id != studio.player(operator="royal").bet("t1").id
        assert studio.player("bob").bet("t1").error == (409, "DUPLICATE_TRANSACTION")

    def test_a_refusal_is_stored(self, dealer, ann):
        refused = ann.bet("t1", key="r2")
        dealer.open("r2")

        assert ann.bet("t1", key="r2") == refused
        assert refused.error == CLOSED

    def test_a_repeat_survives_a_change_of_the_debit(self, studio):
        studio.dealer("N001").open()
        ann = studio.player(table="niu-1")
        first = ann.bet("t1", p1_double="2")

        studio.configure("niu-1", pays={"times_five_faces": 6})

        assert ann.bet("t1", p1_double="2") == first


class TestBettingCloses:
    def test_at_closes_at_with_no_event(self, world, studio, ann):
        world.advance(seconds=9.999)
        assert ann.bet().status == 200

        world.advance(seconds=0.001)

        assert ann.bet().error == CLOSED
        assert studio.round()["state"] == "closed"

    @pytest.mark.parametrize("event", ["close", "card", "result", "cancel", "gap"])
    def test_once_an_event_is_acked(self, dealer, ann, wallet, event):
        getattr(dealer, event)()

        assert ann.bet().error == CLOSED
        assert wallet.calls == []

    def test_when_the_next_round_opens(self, studio, dealer, ann):
        dealer.open("r2")

        assert (ann.bet().error, ann.bet(key="r2").status, studio.round()["state"]) == (CLOSED, 200, "closed")

    def test_for_good_though_the_round_is_opened_again(self, dealer, ann):
        dealer.close()
        dealer.open()

        assert ann.bet().error == CLOSED

    def test_for_a_round_whose_card_came_before_its_opening(self, dealer, ann):
        dealer.card(key="r2")
        dealer.open("r2")

        assert ann.bet(key="r2").error == CLOSED

    def test_with_the_same_code_after_the_players_round_was_paid(self, studio, dealer, ann):
        ann.bet()
        dealer.result()
        studio.pay()

        assert ann.bet().error == CLOSED


@pytest.mark.parametrize(
    ("wagers", "path"),
    [
        (None, "wagers"),
        ([], "wagers"),
        (["player"], "wagers[0]"),
        ([{"zone": f"z{n}", "amount": "1"} for n in range(33)], "wagers"),
        ([{"zone": "dragon", "amount": "1"}], "wagers[0].zone"),
        ([{"zone": "tie", "amount": "1"}] * 2, "wagers[1].zone"),
        ([{"zone": "tie"}], "wagers[0].amount"),
        ([{"zone": "tie", "amount": "0"}], "wagers[0].amount"),
        ([{"zone": "tie", "amount": "-1"}], "wagers[0].amount"),
        ([{"zone": "tie", "amount": "1.001"}], "wagers[0].amount"),
        ([{"zone": zone, "amount": "9" * 15} for zone in ("tie", "big")], "wagers"),
    ],
)
def test_a_bad_wager_is_named_and_leaves_no_record(ann, wagers, path):
    reply = ann.post(wagers=wagers)

    assert (reply.error, reply["message"].partition(": ")[0]) == ((400, "INVALID_REQUEST"), path)
    assert not Transaction.objects.exists()


@pytest.mark.parametrize(
    ("currency", "stake", "status"),
    [("EUR", "1.500", 200), ("JPY", "1.5", 400), ("JPY", "2.0", 200), ("BTC", "0.00000001", 200)],
)
def test_a_stake_is_in_its_currencys_minor_unit(studio, ann, currency, stake, status):
    assert studio.player("bob", currency=currency).bet(tie=stake).status == status


def test_the_session_must_be_this_operators_and_on_a_table(world, studio, ann, seat):
    for session in (seat.session, studio.player(operator="royal").session, "unknown"):
        assert ann.post(session=session, wagers=[{"zone": "tie", "amount": "1"}]).error == (403, "INVALID_SESSION")


def test_the_rules_of_any_bet_hold(world, studio, dealer, ann, wallet):
    assert ann.bet(player="50", banker="50", tie="1").error == (402, "INSUFFICIENT_FUNDS")
    studio.configure("bac-1", enabled=False)
    assert ann.bet().error == (403, "GAME_DISABLED")
    world.advance(hours=4)
    assert ann.bet().error == (403, "SESSION_EXPIRED")


class TestLimits:
    def test_they_hold_for_the_players_total_on_each_zone(self, studio, ann):
        assert ann.bet(player="0.09").error == ann.bet(player="50.01").error == OUT_OF_LIMITS
        assert ann.bet(player="49.95").status == ann.bet(player="0.05", tie="1").status == 200
        assert studio.player().bet(tie="1", player="0.01").error == OUT_OF_LIMITS
        assert studio.player("bob").bet(player="50").status == 200

    def test_bets_at_once_on_two_processes_cannot_pass_the_maximum(self, ann, other_web):
        elsewhere = meanwhile(at_once, lambda: ann.via(other_web.url).bet(player="10"), 6)
        replies = at_once(lambda: ann.bet(player="10"), 6) + elsewhere.result()

        assert sorted(reply.status for reply in replies) == [200] * 5 + [422] * 7

    def test_a_bet_at_the_wallet_counts_against_the_maximum_and_not_toward_the_minimum(self, ann, wallet):
        held = wallet.hold("bet")
        first = meanwhile(ann.bet, player="40")
        held.wait()

        assert ann.bet(player="11").error == ann.bet(player="0.05").error == OUT_OF_LIMITS
        held.release()
        assert first.result().status == 200

    def test_a_cancelled_bet_does_not_count(self, ann, wallet):
        wallet.script("bet", lose_answer)

        assert [ann.bet(player="50").status for _ in range(2)] == [424, 200]

    def test_a_currency_with_none_cannot_be_bet(self, studio, ann):
        studio.configure("bac-1", limits={"JPY": {"min": 1, "max": 5}})

        assert ann.bet().error == OUT_OF_LIMITS


class TestABetAtTheWallet:
    @pytest.fixture
    def finish(self, ann, wallet):
        held = wallet.hold("bet", work_first=True)
        bet = meanwhile(ann.bet, "t1")
        held.wait()
        return lambda: held.release() or bet.result()

    def test_stands_when_betting_closes(self, studio, dealer, wallet, finish):
        dealer.close()
        assert finish().status == 200
        dealer.result()
        studio.pay()

        assert wallet.balance() == 110

    @pytest.mark.parametrize("event", ["card", "result", "cancel", "held"])
    def test_is_cancelled_once_anything_is_known(self, studio, dealer, ann, wallet, finish, event):
        dealer.result(UNSOUND) if event == "held" else getattr(dealer, event)()

        assert finish().error == ann.bet("t1").error == CLOSED
        dealer.correct(BANKER_WINS)
        studio.pay()
        assert (wallet.operations, wallet.balance()) == (["bet", "rollback", "round-close"], 100)


class TestALateClose:
    def test_refunds_the_bets_taken_over_500_ms_after_it(self, world, studio, dealer, ann, wallet):
        closed_at = moment()
        world.advance(milliseconds=500)
        ann.bet(player="1")
        world.advance(milliseconds=1)
        late = [ann.bet(player="20"), studio.player("bob").bet()]

        dealer.close(ts=closed_at)
        studio.pay()

        assert (studio.round()["flagged"], wallet.balance(), wallet.balance("bob")) == (True, 99, 100)
        assert {call["player"]: call["round_closed"] for call in wallet.got("rollback")} == {"ann": False, "bob": True}
        dealer.result()
        studio.pay()
        assert [Decimal(call["amount"]) for call in wallet.got("win")] == [2]
        assert {bet["transaction_id"] for bet in studio.round()["bets"] if bet["refunded"]} == {bet.id for bet in late}

    def test_cancels_such_a_bet_that_is_still_at_the_wallet(self, studio, dealer, ann, wallet):
        held = wallet.hold("bet", work_first=True)
        bet = meanwhile(ann.bet)
        held.wait()

        dealer.close(ts=moment(seconds=-1))
        held.release()
        studio.pay()

        assert (bet.result().error, wallet.balance()) == (CLOSED, 100)

    def test_flags_nothing_if_no_bet_was_late(self, world, studio, dealer, ann):
        ann.bet()
        world.advance(seconds=5)

        dealer.close(ts=moment(seconds=-5))

        assert not studio.round()["flagged"]

    @pytest.mark.parametrize(("minutes", "disputed", "balance"), [(30, False, 100), (31, True, 110)])
    def test_after_the_result_is_under_the_guardrails(
        self, world, studio, dealer, ann, wallet, minutes, disputed, balance
    ):
        closed_at = moment(seconds=-5)
        ann.bet()
        dealer.result()
        studio.pay()
        world.advance(minutes=minutes)

        dealer.close(ts=closed_at)
        studio.pay()

        assert (studio.round()["flagged"], studio.round()["disputed"], wallet.balance()) == (True, disputed, balance)

    def test_may_be_written_with_any_offset(self, studio, dealer, ann, wallet):
        dealer.send("round.open", {"closesAt": "2027-03-02T11:00:10+23:00"}, "r2")
        ann.bet(key="r2")

        dealer.close("r2", ts="2027-03-02T10:59:59+23:00")
        studio.pay()

        assert (studio.round("r2")["closes_at"], wallet.operations) == ("2027-03-01T12:00:10Z", ["bet", "rollback"])

    def test_that_never_comes_leaves_a_late_result_to_flag_the_round(self, studio, dealer, ann):
        ann.bet()

        dealer.send("round.card", {"position": "P1", "card": "AS"}, ts=moment(seconds=-1))

        assert (studio.round()["flagged"], studio.round()["notes"]) == (True, ["LATE_BETS"])
