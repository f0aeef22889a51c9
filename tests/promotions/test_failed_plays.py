"""A win that is refused with its play was never owed, so it troubles nobody."""

from aggregator.sweeps import SWEEPS
from tests.support.partners import meanwhile
from wallet.models import Alert


def test_its_win_raises_no_alert_and_is_no_exception(world, promotions, seat, wallet, finance):
    world.configure("lucky", hold_wins_over={"EUR": "100"})
    hold = wallet.hold("bet")
    play = meanwhile(seat.play, ("bet", "b1", "101"), ("win", "w1", "900000000"), ("win", "w2", "1", "free_round"))
    world.recorded("w1")

    world.web.run(SWEEPS["alerts"].run(world.web.dispatcher))  # while the bet is still at the wallet
    hold.release()

    assert play.result().error == (402, "INSUFFICIENT_FUNDS")
    world.web.sweep("alerts")
    assert (list(Alert.objects.all()), finance.report()["exceptions"]) == ([], [])
