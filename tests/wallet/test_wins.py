import pytest

from tests.support.wallet import answer, fail, refuse
from wallet.models import Game, Provider


def test_a_win_carries_croupiers_id_of_its_bet(seat, wallet):
    first = seat.bet("b1")
    seat.bet("b2")

    assert seat.win("w1", "25", bet="b1")["balance"] == "105"
    assert wallet.got("win")[0]["refers_to_transaction_id"] == first.id == seat.read("w1")["refers_to_transaction_id"]


def test_a_win_that_names_no_bet_takes_one_that_still_stands(seat, wallet):
    standing = seat.bet("b1")
    seat.bet("b2")
    seat.rollback(of="b2")

    assert seat.win().status == 200
    assert wallet.got("win")[0]["refers_to_transaction_id"] == standing.id


def test_zero_is_a_win_and_a_bet_may_have_many(seat, wallet):
    seat.bet("b1")

    assert [seat.win(amount=amount, bet="b1")["balance"] for amount in ("0", "1", "2")] == ["90", "91", "93"]


def test_a_win_is_paid_after_the_session_expired_and_the_round_closed(world, seat):
    seat.bet("b1", round_closed=True)
    world.advance(days=30)

    assert seat.win(bet="b1")["balance"] == "115"


@pytest.mark.parametrize("kind", ["jackpot", "promo", "free_round"])
def test_other_kinds_need_no_bet(seat, wallet, kind):
    assert seat.win(kind=kind)["balance"] == "125"
    assert (wallet.calls[0]["kind"], wallet.calls[0]["refers_to_transaction_id"]) == (kind, None)


@pytest.mark.parametrize("named", ["b1", None])
@pytest.mark.parametrize("history", ["none", "refused", "cancelled", "rolled back", "rollback pending", "other round"])
def test_a_normal_win_needs_a_confirmed_bet_that_still_stands(world, seat, wallet, history, named):
    wallet.script("bet", *{"refused": [refuse()], "cancelled": [fail]}.get(history, []))
    wallet.script("rollback", *[fail] * (history == "rollback pending"))
    if history != "none":
        seat.bet("b1", round_id="r2" if history == "other round" else "r1")
    if history.startswith("roll"):
        seat.rollback(of="b1")

    assert seat.win("w1", bet=named).error == (404, "BET_NOT_FOUND")
    assert seat.read("w1")["state"] == "refused"
    assert wallet.got("win") == []


def test_a_win_that_names_a_missing_bet_does_not_borrow_another(seat):
    seat.bet("b1")
    seat.win("w1")

    assert seat.win(bet="b2").error == seat.win(bet="w1").error == (404, "BET_NOT_FOUND")


def test_a_win_refused_for_want_of_a_bet_stays_refused(seat):
    first = seat.win("w1", bet="b1")
    seat.bet("b1")

    assert seat.win("w1", bet="b1") == first


def test_a_win_in_another_currency_than_its_round_is_refused(seat, wallet):
    seat.bet("b1")

    assert seat.win(currency="BTC").error == (400, "CURRENCY_MISMATCH")
    assert wallet.got("win") == []


@pytest.mark.parametrize("balance", ["1000000000000089", "90.0000000000", "90.10000000000001"])
def test_a_balance_with_more_digits_than_an_amount_still_confirms_a_win(seat, wallet, balance):
    wallet.script("win", answer(200, {"balance": balance}))

    assert seat.win("w1", kind="promo")["balance"] == seat.read("w1")["balance"] == balance


def test_a_refused_call_has_no_say_in_the_currency_of_its_round(world, seat):
    in_yen = world.seat(currency="JPY")
    assert in_yen.bet(currency="EUR").error == (400, "CURRENCY_MISMATCH")

    assert seat.bet().status == seat.win().status == 200
    assert in_yen.bet().error == (400, "CURRENCY_MISMATCH")


def test_a_win_may_name_a_game_that_was_added_a_moment_ago(seat):
    seat.bet()
    Game.objects.create(code="new-reels", provider=Provider.objects.get(code="spinworks"))

    assert seat.win(game="new-reels").status == 200


def test_a_win_is_paid_though_its_game_has_had_its_id_replaced(world, seat):
    world.configure("spinworks", games=[{"code": "gold-reels", "provider_game_code": "1"}])
    seat.bet(game="1")
    world.configure("spinworks", games=[{"code": "gold-reels", "provider_game_code": "1b"}])

    assert seat.bet(game="1").error == (400, "INVALID_REQUEST")
    assert seat.win("w1", game="1").status == 200
    assert world.recorded("w1").game.code == "gold-reels"
