"""All that is held on one player."""

import pytest

from tests.support.wallet import answer
from wallet.models import Round

pytestmark = pytest.mark.slow  # An export is a process of its own.

EXPORT = "/api/v1/players/export?player="


def test_an_export_is_the_same_whether_or_not_its_rounds_are_archived(
    world, operator, wallet, office, dealer, promotions, archive
):
    seat = world.seat("-ann", token="her-own", ip="192.0.2.1", max_bet="50")
    seat.bet("b1", "0.00000010", details="three cherries")
    wallet.script("win", answer(500, b"no such luck"))
    seat.win("w1", bet="b1", round_closed=True)
    world.sweep_after(minutes=1)
    office.clerk().find("-ann", "r1").submit("Add a note", reason="She rang")
    dealer.open()
    office.studio.player("-ann").bet(player="10")
    dealer.result()
    office.studio.pay()
    promotions.grant(player="-ann")
    operator.post("/api/v1/players/block", {"player": "-ann", "reason": "At her wish"})
    world.seat("bob").bet(round_closed=True)
    world.seat("-ann", operator="royal").bet(round_closed=True)

    held = operator.get(f"{EXPORT}-ann").json

    (slots, live), session = held["rounds"], held["sessions"][0]
    bet, win = slots["transactions"]
    assert [session[name] for name in ("session", "token", "ip", "max_bet")] == [
        seat.session,
        "her-own",
        "192.0.2.1",
        "50",
    ]
    assert (bet["amount"], bet["details"]) == ("0.00000010", "three cherries")
    assert [call["status"] for call in win["wallet_calls"]] == [500, 200]
    assert live["transactions"][0]["wagers"] == [{"zone": "player", "amount": "10", "returned": "20.00"}]
    assert (held["blocks"][0]["reason"], held["grants"][0]["stake"]) == ("At her wish", "0.50")
    assert [entry["action"] for entry in held["audit_log"]] == ["noted", "granted", "blocked"]

    archive.run()
    seat.bet("b1", "0.00000010")  # One round is now in both places.
    assert Round.objects.count() == 1
    again = operator.get(f"{EXPORT}-ann").json
    assert (again["rounds"], again["audit_log"]) == (held["rounds"], held["audit_log"])
    with archive.away():
        assert operator.get(f"{EXPORT}-ann").error == (503, "UNAVAILABLE")


def test_nothing_is_exported_of_another_operators_player_or_an_erased_name(world, operator, seat, erase):
    assert world.operators["royal"].get(f"{EXPORT}ann").error == (404, "NOT_FOUND")
    seat.bet()
    pseudonym = erase()

    assert operator.get(f"{EXPORT}ann").error == (404, "NOT_FOUND")
    assert len(operator.get(EXPORT + pseudonym)["rounds"]) == 1
