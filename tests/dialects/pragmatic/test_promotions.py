"""Free rounds, and what staff and finance are told of totals and adjustments."""

import json
from decimal import Decimal

import pytest

from tests.backoffice.test_campaigns import finished
from tests.support import remedies
from tests.support.promotions import FREE_ROUNDS, later
from tests.support.wallet import lose_answer
from wallet.models import Alert, Grant


@pytest.fixture
def grant(world, operator, api):
    def make(paid_by="result", grant_id="g1", **changes):
        world.configure("spinworks", free_round_wins=paid_by)
        terms = {"grant_id": grant_id, "player": "ann", "currency": "EUR", "games": ["gold-reels"], "count": 2}
        assert (
            operator.post(FREE_ROUNDS, terms | {"stake": "0.10", "expires_at": later(days=1)} | changes).status == 201
        )
        world.web.sweep()
        return str(Grant.objects.get(grant_id=grant_id).id)

    return make


def spin(seat, code, round, won, stake="0"):
    """The errors of its bet and its result."""
    calls = ("bet", f"b{round}", stake), ("result", f"w{round}", won)
    return [seat.post(name, seat.form(*call, roundId=round, bonusCode=code))["error"] for name, *call in calls]


def total(seat, code, amount, reference="t1"):
    return seat.post("bonusWin", {"userId": seat.user_id, "amount": amount, "reference": reference, "bonusCode": code})


def exceptions(finance, *options):
    return [(item["kind"], Decimal(item["amount"]), item["code"]) for item in finance.report(*options)["exceptions"]]


def test_a_grant_and_its_cancel_reach_the_provider(world, operator, seat, api, grant):
    code = grant(games=["gold-reels", "silver-reels"], stake="123456789012.00000001")
    operator.post(f"{FREE_ROUNDS}/g1/cancel", b"")
    world.web.sweep()

    told, cancel = api.calls
    dates = {"startDate": "1803902400", "expirationDate": "1803988800"}
    assert told.form == {"bonusCode": code, "playerId": seat.user_id, "currency": "EUR", "rounds": "2", **dates}
    stakes = [{"currency": "EUR", "totalBet": Decimal("123456789012.00000001")}]
    games = [{"gameId": game, "betValues": stakes} for game in ("gold-reels", "silver-reels")]
    assert json.loads(told.body, parse_float=Decimal) == {"gameList": games}
    assert cancel[:2] == ("FreeRoundsBonusAPI/v2/bonus/cancel/", {"bonusCode": code})
    assert operator.get(f"{FREE_ROUNDS}/g1")["state"] == "cancelled"


def test_only_an_error_that_judges_a_grant_fails_it(api, grant):
    answers = [{"error": 0}, {"error": "4", "description": "No free rounds"}, {"error": "1"}, {}, {"error": False}, 404]
    api.script("create", *answers)

    grants = [Grant.objects.get(id=grant(grant_id=f"g{n}")) for n in range(len(answers))]

    assert [one.stage for one in grants] == ["active", "failed", *["pending"] * 4]
    assert grants[1].reason == "error 4: No free rounds"


def test_a_free_bet_has_the_grants_stake_or_none(seat, wallet, grant):
    code = grant()

    bets = [spin(seat, code, str(n), "0", stake)[0] for n, stake in enumerate(("0.20", "0.10", "0", "0"))]

    assert (bets, wallet.balance()) == ([3, 0, 0, 3], 100)


def test_where_results_pay_a_total_moves_nothing_and_a_wrong_one_is_reported(world, seat, wallet, grant, finance):
    code = grant("result")
    world.configure("spinworks", free_round_wins="bonusWin")  # The grant keeps the setting that it was made with.
    spin(seat, code, "1", "3"), spin(seat, code, "2", "4")

    said = total(seat, code, "7", reference="w2")
    assert (said["error"], said["cash"], said["transactionId"], exceptions(finance)) == (0, 107, "w2", [])

    assert total(seat, code, "9.50")["cash"] == wallet.balance() == 107
    assert exceptions(finance, "--provider=spinworks") == [("grant_total_differs", Decimal("2.50"), "g1")]
    assert exceptions(finance, "--operator=royal") == finance.report(first="2027-03-02")["exceptions"] == []
    assert "grant_total_differs" in finance.export("report.txt", "--format=table").read_text()


def test_where_the_total_pays_it_pays_once_and_later_wins_are_held(seat, wallet, grant, finance):
    code = grant("bonusWin")
    assert spin(seat, code, "1", "0") == [0, 0]

    assert total(seat, code, "7", reference="w1")["error"] == 100
    assert [total(seat, code, "7")["cash"] for _ in range(2)] == [107, 107]
    assert (spin(seat, code, "2", "4"), total(seat, code, "7", "t2")["error"]) == ([0, 100], 100)

    assert (wallet.balance(), wallet.got("win")[-1]["grant_id"]) == (107, "g1")
    assert sorted(exceptions(finance)) == [("attention", amount, "GRANT_ALREADY_PAID") for amount in (4, 7)]


class TestATotalAfterAResultHasPaid:
    @pytest.fixture
    def held(self, world, seat, grant):
        self.code = grant("bonusWin")
        spin(seat, self.code, "1", "3")
        assert total(seat, self.code, "3")["error"] == 100
        return world.recorded("t1")

    def test_staff_are_warned_and_a_release_that_pays_twice_is_reported(self, world, office, wallet, held, finance):
        first, second = office.clerk(name="first"), office.clerk(name="second")
        round = first.get(f"rounds/{held.round_id}/")
        preview = round.click("Release")

        for page in round, preview, *map(first.get, ("", f"transactions/{held.id}/")):
            untrue = [words for words in ("refused", "could not be sent", "limit") if words in page]
            assert ("held" in page, "twice" in page, untrue) == (True, True, []), page
        assert "GRANT_ALREADY_PAID held Its free rounds may be paid both" in first.get("attention/")
        second.get(preview.submit("Ask for approval", reason="The studio insists").url).submit("Approve")
        world.deliver_all()

        assert wallet.balance() == 106
        assert ("grant_total_differs", -3, "g1") in exceptions(finance)
        report = finished(office.clerk("finance", name="third").get("report/").submit("Make the report"))
        assert "Won 6.00 EUR The provider's total 3.00 EUR" in report.click("Grant total differs")

    def test_a_refund_of_its_round_declines_it_for_good(self, world, office, seat, wallet, held, finance):
        first, second = office.clerk(name="first"), office.clerk(name="second")
        preview = first.get(f"rounds/{held.round_id}/").click("Refund the round")

        second.get(preview.submit("Ask for approval", reason="Its result paid it").url).submit("Approve")
        world.deliver_all()

        assert (total(seat, self.code, "3")["error"], wallet.balance()) == (120, 103)
        assert [kind for kind, *_ in exceptions(finance)] == ["manual_action"]


def test_a_failed_adjustment_raises_an_alert_and_is_a_report_exception(world, office, seat, wallet, finance):
    def adjust(reference, amount):
        error = seat.post("adjustment", seat.form(reference, amount))["error"]
        world.web.drain()
        world.web.sweep("alerts")
        return error, list(Alert.objects.filter(cleared_at=None).values_list("kind", "party"))

    assert adjust("a1", "-1") == (0, [])
    assert adjust("a2", "-500") == (1, [("failed_adjustment", "lucky")])
    world.advance(hours=2)
    wallet.script("bet", lose_answer)
    assert adjust("a3", "-5") == (120, [("failed_adjustment", "lucky")])

    assert exceptions(finance) == [
        ("failed_adjustment", 500, "INSUFFICIENT_FUNDS"),
        ("failed_adjustment", 5, "WALLET_UNAVAILABLE"),
    ]
    found = office.clerk("support", "lucky").get().click(str(world.recorded("a3").id))
    assert (len(found.rows()), "the player has kept the money" in found.click("adjustment")) == (3, True)


def test_a_total_is_held_once_staff_have_released_a_result_that_named_no_grant(world, seat, wallet, grant):
    code = grant("bonusWin")
    seat.post("bet", seat.form("b1", "0", bonusCode=code))
    seat.post("result", seat.form("w1", "3"))
    remedies.reissue(world.recorded("w1").id)
    world.deliver_all()

    assert (total(seat, code, "3")["error"], wallet.balance()) == (100, 103)
