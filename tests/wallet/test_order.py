import pytest

from tests.support import remedies
from tests.support.partners import meanwhile
from tests.support.wallet import fail, refuse
from wallet.models import Round


def sent(wallet):
    return [call["provider_transaction_id"] or call.operation for call in wallet.calls if call.operation != "balance"]


@pytest.mark.parametrize("named", ["b1", None])
@pytest.mark.parametrize(("behaviour", "status"), [(None, 200), (refuse(), 404), (fail, 404)])
def test_a_win_waits_for_its_bets_outcome(world, seat, wallet, named, behaviour, status):
    hold = wallet.hold("bet", then=behaviour)
    meanwhile(seat.bet, "b1")
    hold.wait()
    win = meanwhile(seat.win, "w1", bet=named)

    assert world.recorded("w1").attempts == 0
    hold.release()

    assert win.result().status == status


def test_a_win_recorded_before_its_bets_rollback_is_paid_first(world, seat, wallet):
    hold = wallet.hold("bet")
    meanwhile(seat.bet, "b1")
    hold.wait()
    meanwhile(seat.win, "w1", bet="b1")
    world.recorded("w1")
    rollback = meanwhile(seat.rollback, "x1", of="b1")
    world.recorded("x1")

    hold.release()

    assert rollback.result()["balance"] == "125"
    assert sent(wallet) == ["b1", "w1", "x1"]


def test_a_rollback_waits_for_its_pending_win_and_goes_as_soon_as_it_may(world, seat, wallet):
    wallet.script("win", fail)
    seat.bet("b1")
    seat.win("w1")

    assert seat.rollback("x1", of="w1").error == (503, "PENDING")
    assert seat.read("x1")["next_attempt_at"] is None
    world.sweep_after(seconds=5)

    assert sent(wallet) == ["b1", "w1", "w1", "x1"]
    assert wallet.balance() == 90


def test_a_bets_rollback_waits_for_its_wins_and_for_their_rollbacks(world, seat, wallet):
    wallet.script("win", fail)
    wallet.script("rollback", fail)
    seat.bet("b1")
    seat.win("w1", bet="b1")
    seat.rollback("xb", of="b1")
    seat.rollback("xw", of="w1")

    world.sweep_after(seconds=5)
    assert sent(wallet) == ["b1", "w1", "w1", "xw"]
    world.sweep_after(seconds=5)

    assert sent(wallet)[4:] == ["xw", "xb"]
    assert wallet.balance() == 100


def test_a_bets_rollback_does_not_wait_for_another_bets_win(seat, wallet):
    wallet.script("win", fail)
    seat.bet("b1")
    seat.bet("b2")
    seat.win(bet="b1")

    assert seat.rollback(of="b2").status == 200


def test_a_win_waits_for_every_earlier_rollback_of_a_win(world, seat, wallet):
    wallet.script("rollback", fail)
    seat.bet("b1")
    seat.win("w1")
    seat.rollback("x1", of="w1")

    assert seat.win("w2", kind="jackpot").error == (503, "PENDING")
    assert seat.bet("b2").status == seat.win("w3", kind="promo", round_id="r2").status == 200
    world.sweep_after(seconds=5)

    assert sent(wallet)[-2:] == ["x1", "w2"]


@pytest.mark.parametrize("remedy", [remedies.reissue, remedies.settle_outside])
def test_attention_is_not_enough_for_what_waits_for_a_win(world, seat, wallet, remedy):
    wallet.script("win", refuse())
    seat.bet("b1")
    seat.win("w1", bet="b1")

    assert seat.rollback("x1", of="b1").error == (503, "PENDING")
    world.sweep_after(hours=1)
    assert wallet.got("rollback") == []
    remedy(world.recorded("w1").id)
    world.web.sweep()

    assert sent(wallet) == ["b1", "w1", *["w1"] * (remedy is remedies.reissue), "x1"]


def test_attention_is_not_enough_for_a_win_behind_a_wins_rollback(world, seat, wallet):
    wallet.script("rollback", refuse(), fail)
    seat.bet("b1")
    seat.win("w1")
    seat.rollback("x1", of="w1")
    seat.win("w2")

    remedies.reissue(world.recorded("x1").id)
    world.web.sweep()
    assert "w2" not in sent(wallet)
    world.sweep_after(seconds=5)

    assert sent(wallet) == ["b1", "w1", "x1", "x1", "x1", "w2"]


def test_a_wins_rollback_goes_before_its_bets_and_its_close_is_sent_last(world, seat, wallet):
    wallet.script("win", fail)
    seat.bet("b1")
    seat.win("w1", bet="b1")
    seat.rollback("xb", of="b1")
    seat.rollback("xw", of="w1", round_closed=True)

    world.sweep_after(seconds=5)

    assert sent(wallet) == ["b1", "w1", "w1", "xw", "xb", "round-close"]
    assert [call["round_closed"] for call in wallet.got("rollback")] == [False, False]


class TestClosing:
    @pytest.mark.parametrize(
        "close",
        [
            lambda seat: seat.close("t1"),
            lambda seat: seat.win("t1", bet="b2", round_closed=True),
            lambda seat: seat.rollback("t1", of="b2", round_closed=True),
        ],
    )
    @pytest.mark.parametrize("outcome", [[], [refuse()]], ids=["confirmed", "attention"])
    def test_waits_until_every_earlier_operation_has_an_outcome(self, world, seat, wallet, close, outcome):
        wallet.script("win", fail, *outcome)
        seat.bet("b1")
        seat.bet("b2")
        seat.win("w1", bet="b1")

        assert close(seat).error == (503, "PENDING")
        assert seat.bet().error == (409, "ROUND_CLOSED")
        world.sweep_after(seconds=5)

        assert sent(wallet) == ["b1", "b2", "w1", "w1", "t1"]
        assert wallet.calls[-1].operation == "round-close" or wallet.calls[-1]["round_closed"] is True

    def test_a_close_tells_the_wallet_no_amount(self, seat, wallet):
        seat.bet()

        assert seat.close("c1")["balance"] == "90"
        common = {"player", "currency", "session", "token", "provider", "game"}
        assert set(wallet.calls[1].json) == common | {"transaction_id", "round_id", "provider_transaction_id"}

    @pytest.mark.parametrize(
        "never_sent",
        [
            lambda seat: seat.win(bet="missing", round_closed=True),
            lambda seat: seat.win(currency="JPY", round_closed=True),
            lambda seat: seat.rollback(of="missing", round_closed=True),
            lambda seat: seat.rollback(of="b2", round_closed=True),
        ],
    )
    def test_a_separate_close_stands_in_for_an_operation_that_is_never_sent(self, world, seat, wallet, never_sent):
        seat.bet("b1")
        seat.bet("b2")
        seat.rollback(of="b2")

        never_sent(seat)
        world.web.drain()

        [close] = wallet.got("round-close")
        assert (close["round_id"], close["provider_transaction_id"]) == (wallet.calls[0]["round_id"], None)
        assert seat.bet().error == (409, "ROUND_CLOSED")

    def test_an_idle_round_is_closed_though_nothing_in_it_was_confirmed(self, world, seat, wallet):
        world.configure("spinworks", auto_close_after_seconds=60)
        seat.bet(amount="1000")

        world.sweep_after(seconds=60)

        assert wallet.operations == ["bet", "round-close"]

    def test_an_idle_round_is_closed_for_a_provider_that_never_does(self, world, seat, wallet):
        world.configure("spinworks", auto_close_after_seconds=60)
        seat.bet()
        seat.bet(round_id="closed-by-provider", round_closed=True)
        world.seat(provider="cardhouse").bet()
        world.advance(seconds=30)
        seat.win()

        world.sweep_after(seconds=59)
        assert wallet.got("round-close") == []
        world.sweep_after(seconds=1)
        world.sweep_after(days=1)

        [close] = wallet.got("round-close")
        assert Round.objects.get(id=close["round_id"]).provider_round_id == "r1"
        assert seat.win().status == 200
        assert world.seat().bet().error == (409, "ROUND_CLOSED")
