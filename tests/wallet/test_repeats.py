import pytest

from tests.support.partners import at_once, meanwhile
from tests.support.wallet import refuse
from tests.support.world import commit, submission
from wallet.delivery import dispatcher
from wallet.models import Transaction


def test_a_repeat_gets_the_first_answer_with_the_old_balance_even_years_later(world, seat, wallet):
    def play():
        return [seat.bet("b1", "2.50"), seat.win("w1"), seat.rollback("x1", of="w1"), seat.close("c1")]

    first = play()
    seat.bet(round_id="r2")
    world.advance(days=3000)

    assert [reply.status for reply in first] == [200] * 4
    assert play() == first
    assert len(wallet.calls) == 5


def test_a_wallets_refusal_is_stored_like_a_success(seat, wallet):
    first = seat.bet("b1", "150")
    seat.win(amount="500", kind="promo")

    assert seat.bet("b1", "150") == first
    assert len(wallet.got("bet")) == 1


@pytest.mark.parametrize(("status", "code"), [(400, "INVALID_REQUEST"), (403, "INVALID_SESSION")])
def test_a_wallets_refusal_is_stored_even_with_a_code_that_croupier_would_not_store(seat, wallet, status, code):
    wallet.script("bet", refuse(code, status))

    assert seat.bet("b1").error == seat.bet("b1").error == (status, code)
    assert wallet.operations == ["bet"]


def test_croupiers_own_refusal_stands_after_its_cause_is_gone(world, seat):
    world.configure("lucky", enabled=False)
    first = seat.bet("b1")
    world.configure("lucky", enabled=True)

    assert first.error == (403, "OPERATOR_DISABLED")
    assert seat.bet("b1") == first


def test_a_malformed_request_does_not_use_up_its_id(seat):
    assert seat.bet("b1", "ten").error == (400, "INVALID_REQUEST")
    assert seat.bet("b1", session="nobody").error == (403, "INVALID_SESSION")
    assert seat.bet("b1").status == 200


def test_what_is_not_in_the_fingerprint_may_differ(world, seat, wallet):
    first = seat.bet("b1", "1.0")

    assert seat.bet("b1", "1.00", round_closed=True, kind="normal", trace="abc") == first
    assert seat.bet("b1", 1) == first
    assert world.seat().bet("b1", "1") == first
    assert seat.bet("b2").status == 200, "the repeat closed the round"


@pytest.mark.parametrize(
    ("reuse", "cause"),
    [
        (lambda world, seat: seat.bet("b1", "10.01"), "amount"),
        (lambda world, seat: seat.bet("b1", currency="JPY"), "currency"),
        (lambda world, seat: seat.bet("b1", kind="free_round"), "kind"),
        (lambda world, seat: seat.bet("b1", round_id="r2"), "round_id"),
        (lambda world, seat: world.seat("bob").bet("b1"), "player"),
        (lambda world, seat: world.seat(operator="royal").bet("b1"), "player"),
        (lambda world, seat: seat.win("b1", "10"), "operation"),
        (lambda world, seat: seat.rollback("b1", of="b0"), "operation"),
        (lambda world, seat: seat.close("b1"), "operation"),
    ],
)
def test_an_id_reused_for_something_else_is_a_duplicate_and_the_first_stands(world, seat, wallet, reuse, cause):
    first = seat.bet("b1", "10")

    reply = reuse(world, seat)

    assert reply.error == (409, "DUPLICATE_TRANSACTION")
    assert cause in reply["message"]
    assert seat.bet("b1", "10") == first
    assert Transaction.objects.count() == len(wallet.calls) == 1


def test_a_win_reused_for_another_bet_is_a_duplicate(seat):
    seat.bet("b1")
    seat.bet("b2")
    seat.win("w1", bet="b1")

    assert seat.win("w1", bet="b2").error == seat.win("w1").error == (409, "DUPLICATE_TRANSACTION")


def test_ids_are_case_sensitive(seat):
    assert seat.bet("abc").id != seat.bet("ABC").id


@pytest.mark.parametrize("operation", ["bet", "win"])
def test_twenty_copies_at_once_over_two_processes_move_money_once(seat, wallet, other_web, operation):
    seat.bet("b0")
    seats = [seat, seat.via(other_web.url)] * 10

    replies = at_once(lambda: getattr(seats.pop(), operation)("t1"), 20)

    assert replies[0].status == 200
    assert replies == [replies[0]] * 20
    assert len(wallet.calls) == 2


def test_one_id_sent_at_once_for_twenty_rounds_is_taken_once(seat, wallet, other_web):
    seats = [seat, seat.via(other_web.url)] * 10

    futures = [meanwhile(caller.bet, "b1", round_id=f"r{number}") for number, caller in enumerate(seats)]

    assert sorted(future.result().status for future in futures) == [200] + [409] * 19
    assert wallet.balance() == 90


def test_a_repeat_during_the_wallet_call_waits_and_gets_its_answer(seat, wallet, other_web):
    hold = wallet.hold("bet")
    first = meanwhile(seat.bet, "b1")
    hold.wait()
    repeats = [meanwhile(caller.bet, "b1") for caller in (seat, seat.via(other_web.url))]

    with pytest.raises(TimeoutError):
        repeats[1].result(0.2)
    hold.release()

    assert first.result().status == 200
    assert [repeat.result() for repeat in repeats] == [first.result()] * 2
    assert wallet.operations == ["bet"]


def test_a_repeat_that_waits_too_long_hears_pending(seat, wallet, monkeypatch):
    assert dispatcher.CALLER_WAIT_S <= 4
    monkeypatch.setattr(dispatcher, "CALLER_WAIT_S", 0.5)
    commit(submission(seat, "bet", "b1"))

    reply = seat.bet("b1")

    assert reply.error == (503, "PENDING")
    assert reply.headers["Retry-After"] == "5"
    assert wallet.calls == []
