import pytest

from tests.support.partners import at_once, meanwhile
from tests.support.wallet import fail, lose_answer, refuse
from wallet.models import Transaction


def test_a_rollback_returns_the_stake(seat, wallet):
    bet = seat.bet("b1", "10.50")

    reply = seat.rollback("x1", of="b1")

    [call] = wallet.got("rollback")
    assert (reply.id, reply["balance"]) == (call["transaction_id"], "100.00")
    assert (call["amount"], call["refers_to_transaction_id"], call["provider_transaction_id"]) == (
        "10.50",
        bet.id,
        "x1",
    )


def test_a_win_can_be_undone_below_zero(seat):
    seat.win("w1", "50", kind="promo")
    seat.bet(amount="150")

    assert seat.rollback(of="w1")["balance"] == "-50"


def test_further_rollbacks_get_the_answer_of_the_first(seat, wallet):
    seat.bet("b1")
    first = seat.rollback("x1", of="b1")
    seat.bet("b2")

    assert seat.rollback("x2", of="b1") == first
    assert seat.read("x2")["state"] == "skipped"
    assert wallet.operations == ["bet", "rollback", "bet"]


def test_twenty_rollbacks_at_once_under_twenty_ids_undo_once(seat, wallet, other_web):
    seat.bet("b1")
    seats = [seat, seat.via(other_web.url)] * 10

    replies = at_once(lambda: seats.pop().rollback(of="b1"), 20)

    assert len({reply.id for reply in replies}) == 1
    assert wallet.operations == ["bet", "rollback"]


def test_a_providers_rollback_of_a_cancelled_bet_follows_croupiers_own(world, seat, wallet):
    wallet.script("bet", lose_answer)
    wallet.script("rollback", fail)
    seat.bet("b1")
    world.web.drain()

    assert seat.rollback("x1", of="b1").error == (503, "PENDING")
    world.sweep_after(seconds=5)

    reply = seat.rollback("x1", of="b1")
    assert {call["transaction_id"] for call in wallet.got("rollback")} == {reply.id}
    assert reply["balance"] == "100"


@pytest.mark.parametrize(
    "rollback",
    [
        pytest.param(lambda world, seat: world.seat("bob").rollback("x9", of="b1"), id="another player's"),
        pytest.param(lambda world, seat: world.seat(operator="royal").rollback("x9", of="b1"), id="another operator's"),
        pytest.param(lambda world, seat: seat.rollback("x9", of="b1", round_id="r2"), id="another round's"),
        pytest.param(lambda world, seat: seat.rollback("x9", of="x1"), id="a rollback"),
        pytest.param(lambda world, seat: seat.rollback("x9", of="c1"), id="a close"),
        pytest.param(lambda world, seat: seat.rollback("x9", of="x9"), id="itself"),
    ],
)
def test_a_rollback_of_the_wrong_thing_is_invalid_and_leaves_no_record(world, seat, rollback):
    for reply in (seat.bet("b1"), seat.bet("b2"), seat.rollback("x1", of="b2"), seat.close("c1")):
        assert reply.status == 200

    reply = rollback(world, seat)

    assert reply.error == (400, "INVALID_REQUEST")
    assert reply["message"].startswith("refers_to_transaction_id:")
    assert Transaction.objects.count() == 4


class TestNothingToReverse:
    def test_a_rollback_before_its_bet_leaves_a_tombstone(self, world, seat, wallet):
        reply = seat.rollback("x1", of="b1")

        assert (reply.status, reply["balance"]) == (200, "100")
        late = [seat.bet("b1"), seat.win("b1", kind="promo"), world.seat("bob").bet("b1", round_id="r2")]
        assert [reply.error for reply in late] == [(409, "DUPLICATE_TRANSACTION")] * 3
        assert (seat.read("x1")["state"], seat.read("x1")["refers_to_transaction_id"]) == ("skipped", None)
        assert wallet.operations == ["balance"]

    def test_a_tombstone_binds_only_its_own_provider(self, world, seat):
        seat.rollback(of="b1")

        assert world.seat(provider="cardhouse").bet("b1").status == 200

    def test_its_answer_is_stored_and_shared_with_further_rollbacks(self, seat, wallet):
        first = seat.rollback("x1", of="b1")
        seat.bet("b2")

        assert seat.rollback("x1", of="b1") == seat.rollback("x2", of="b1") == first
        assert wallet.operations == ["balance", "bet"]

    def test_another_players_rollback_of_a_dead_id_never_hears_the_first_players_balance(self, world, seat):
        seat.bet("b0")
        seat.rollback(of="b1")

        assert world.seat("bob").rollback(of="b1")["balance"] == "100"

    def test_a_rollback_of_a_refused_bet_refunds_nothing(self, seat, wallet):
        seat.bet("b1", "1000")

        assert seat.rollback(of="b1")["balance"] == "100"
        assert wallet.operations == ["bet", "balance"]

    def test_the_balance_is_null_if_the_wallet_refuses_to_give_one(self, seat, wallet):
        wallet.script("balance", refuse(balance="7"))

        reply = seat.rollback(of="b1")

        assert (reply.status, reply["balance"]) == (200, None)

    def test_it_is_pending_while_the_wallet_cannot_be_reached_but_the_tombstone_holds(self, seat, wallet):
        wallet.script("balance", fail)

        assert seat.rollback("x1", of="b1").error == (503, "PENDING")
        assert seat.bet("b1").error == (409, "DUPLICATE_TRANSACTION")
        assert seat.rollback("x1", of="b1")["balance"] == "100"

    def test_it_resolves_a_win_in_attention_whose_repeats_then_get_the_refusal(self, seat, wallet):
        wallet.script("win", refuse("PLAYER_DISABLED"))
        seat.bet("b1")
        seat.win("w1")

        assert seat.rollback(of="w1")["balance"] == "90"
        assert (seat.read("w1")["state"], seat.read("w1")["resolution"]) == ("resolved", "rolled_back")
        assert seat.win("w1").error == (403, "PLAYER_DISABLED")
        assert wallet.operations == ["bet", "win", "balance"]


@pytest.mark.parametrize(
    ("behaviour", "bet_status", "operations"),
    [(None, 200, ["bet", "rollback"]), (lose_answer, 424, ["bet", "rollback"]), (refuse(), 403, ["bet", "balance"])],
)
def test_a_rollback_during_its_bet_waits_for_the_bets_outcome(world, seat, wallet, behaviour, bet_status, operations):
    hold = wallet.hold("bet", then=behaviour)
    bet = meanwhile(seat.bet, "b1")
    hold.wait()
    rollback = meanwhile(seat.rollback, "x1", of="b1")

    assert world.recorded("x1").attempts == 0
    hold.release()

    assert (bet.result().status, rollback.result()["balance"]) == (bet_status, "100")
    assert wallet.operations == operations
    assert Transaction.objects.filter(operation="rollback").count() == 1


def test_a_rollback_and_a_close_belong_to_the_game_that_was_played(seat, wallet):
    seat.bet("b1", game="silver-reels")
    seat.rollback(of="b1")
    seat.close()

    assert [call["game"] for call in wallet.calls] == ["silver-reels"] * 3
