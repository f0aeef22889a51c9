"""What a draft makes of real play."""

from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from aggregator.billing import daily, issuing
from tests.support.billing import APRIL, MARCH, MAY, add_rates, close, draft, go_to, issue, party, sign, spin
from tests.support.wallet import refuse
from wallet import ledger
from wallet.errors import Refusal
from wallet.models import Game, Transaction
from wallet.rules.commands import SettleOutside


def lines(code="lucky", month=MARCH, figures=("base", "amount")):
    return [
        (line["kind"], line["provider"] or line["operator"], *map(line.get, figures))
        for line in draft(code, month)["lines"]
    ]


def test_pools_pass_through_and_bear_no_fee(world):
    sign("lucky"), sign("spinworks", {"percent": "6"})
    spin(world, "1000", "400", contribution="20")
    spin(world, "10", "250000", kind="jackpot")
    spin(world, "10", "30", kind="promo")

    assert lines() == [
        ("share", "spinworks", "600.00", "60.00"),
        ("jackpot_contributions", "spinworks", "20.00", "20.00"),
        ("jackpot_wins", "spinworks", "250000.00", "-250000.00"),
        ("promo_wins", "spinworks", "30.00", "-30.00"),
    ]
    assert lines("spinworks")[0] == ("share", "lucky", "600.00", "36.00")
    assert [draft(code)["total"] for code in ("lucky", "spinworks")] == ["-249950.00", "-249974.00"]


@pytest.mark.parametrize(("deducts", "base"), [(True, "70.00"), (False, "100.00")])
def test_free_round_wins_come_off_the_base_unless_the_contract_says_not(world, deducts, base):
    sign(deduct_free_rounds=deducts)
    spin(world, "100")
    spin(world, "5", "30", kind="free_round")

    assert lines(figures=["base"]) == [("share", "spinworks", base)]


def test_a_rollback_counts_in_its_own_month(world):
    sign()
    roll_back = spin(world, "100", "900", kind="jackpot", contribution="2")
    close(world)
    march = lines()

    roll_back("win"), roll_back("bet")

    assert lines() == march
    assert lines(month=APRIL) == [
        ("share", "spinworks", "-98.00", "0.00"),
        ("jackpot_contributions", "spinworks", "-2.00", "-2.00"),
        ("jackpot_wins", "spinworks", "-900.00", "900.00"),
    ]


def test_a_jackpot_that_was_paid_by_hand_is_credited_as_a_jackpot(world, seat, wallet):
    sign()
    seat.bet("b1", "100")
    wallet.script("win", refuse())
    seat.win("w1", "5000", "b1", kind="jackpot")
    assert lines() == [("share", "spinworks", "100.00", "10.00")]

    ledger.remedy_all(SettleOutside, list(Transaction.objects.filter(state="attention")))

    assert lines() == [("share", "spinworks", "100.00", "10.00"), ("jackpot_wins", "spinworks", "5000.00", "-5000.00")]


@pytest.mark.slow
def test_a_jackpot_and_its_rollback_that_are_settled_by_hand_each_count_in_the_month_of_the_settling(
    world, seat, wallet
):
    def settle():
        ledger.remedy_all(SettleOutside, list(Transaction.objects.filter(state="attention")))

    sign()
    seat.bet("b1", "100")
    wallet.script("win", refuse())
    seat.win("w1", "5000", "b1", kind="jackpot")
    close(world), settle(), close(world, APRIL)
    seat.rollback(of="w1"), world.deliver_all(), settle()

    pools = [[line for line in lines(month=month) if line[0] != "share"] for month in (MARCH, APRIL, MAY)]
    assert pools == [
        [],
        [("jackpot_wins", "spinworks", "5000.00", "-5000.00")],
        [("jackpot_wins", "spinworks", "-5000.00", "5000.00")],
    ]
    assert [lines(month=month, figures=["base"])[0][2] for month in (MARCH, APRIL, MAY)] == ["100.00", "0.00", "0.00"]


@pytest.mark.parametrize(
    ("rate_day", "base", "used"), [("each", "15.00", ["03-01", "03-02"]), ("last", "8.00", ["03-29"])]
)
def test_each_day_is_converted_at_its_own_rate_or_all_at_the_last_days(world, rate_day, base, used):
    sign(rate_day=rate_day)
    for day, rate in (1, "100"), (2, "200"), (29, "250"):
        add_rates(date(2027, 3, day), JPY=rate)
    spin(world, "1000", currency="JPY")
    world.advance(days=2)
    spin(world, "1000", currency="JPY")

    assert lines(figures=["base"]) == [("share", "spinworks", base)]
    assert [rate["rate_day"][5:] for rate in draft()["rates"]] == used


def test_todays_rate_stands_in_for_the_last_days_only_until_the_month_is_over(world):
    sign(rate_day="last"), add_rates(JPY="100")
    spin(world, "1000", currency="JPY")
    assert draft()["total"] == "1.00"
    assert "today's stands in" in " ".join(draft()["notes"])

    close(world)

    with pytest.raises(Refusal, match="JPY on 2027-03-31"):
        draft()


def test_revenue_under_no_share_stops_the_invoice_and_is_named(world):
    sign("lucky", {"provider": "spinworks", "percent": "10"})
    spin(world, "10"), spin(world, "10", provider="cardhouse")

    with pytest.raises(
        Refusal, match=r"no share of the contract covers the revenue of cardhouse in other \(blackjack\)"
    ):
        draft()


def test_there_is_a_line_for_each_share_and_provider_and_one_for_the_minimum(world):
    sign("lucky", {"percent": "10"}, {"games": ["blackjack"], "percent": "50"}, minimum="100", tax_percent="18")
    spin(world, "100"), spin(world, "30", provider="cardhouse"), spin(world, "70", operator="royal")

    assert lines(figures=["amount"]) == [
        ("share", "cardhouse", "15.00"),
        ("share", "spinworks", "10.00"),
        ("minimum", None, "75.00"),
    ]
    assert [draft()[name] for name in ("subtotal", "tax", "total")] == ["100.00", "18.00", "118.00"]


def test_a_later_contract_takes_over_from_its_month_and_one_can_end(world):
    sign(minimum="1"), sign(minimum="2", until="2027-04", **{"from": "2027-04"})

    assert [draft(month=month)["total"] for month in (MARCH, APRIL)] == ["1.00", "2.00"]
    for month in date(2027, 2, 1), MAY:
        with pytest.raises(Refusal, match=f"operator lucky has no contract for {month:%Y-%m}"):
            draft(month=month)


def test_a_loss_is_carried_from_the_standing_invoice_through_an_idle_month_to_a_new_contract(world):
    sign(carry_losses=True)
    sign("lucky", {"category": "live", "percent": "1"}, {"percent": "20"}, currency="JPY", **{"from": "2027-05"})
    add_rates(date(2027, 4, 30), JPY="100")
    spin(world, "10", "310")
    close(world)
    assert lines(month=APRIL) == []
    assert "2027-03 has no standing invoice" in " ".join(draft(month=APRIL)["notes"])

    issue(), close(world, APRIL), issue(month=APRIL)
    spin(world, "50000", currency="JPY")

    figures = ("base", "carried", "amount", "carried_forward")
    assert lines(month=APRIL, figures=figures) == [("share", "spinworks", "0.00", "-300.00", "0.00", "-300.00")]
    assert lines(month=MAY, figures=figures) == [("share", "spinworks", "50000", "-30000", "4000", "0")]


def test_a_draft_says_that_it_lacks_the_loss_of_a_month_that_is_still_open(world):
    sign(carry_losses=True, **{"from": "2027-01"})
    spin(world, "10", "310")

    assert "no standing invoice" not in " ".join(draft()["notes"])
    assert "2027-03 has no standing invoice" in " ".join(draft(month=APRIL)["notes"])


@pytest.mark.slow
def test_a_credited_invoice_passes_on_no_loss_and_its_replacement_passes_on_its_own(world):
    sign(carry_losses=True)
    spin(world, "100"), spin(world, "0", "400", kind="free_round")
    close(world), issue()
    spin(world, "1000")
    close(world, APRIL)
    assert issue(month=APRIL).total == 70

    issuing.credit(2, "Follows March"), issuing.credit(1, "Free rounds were ours to pay")
    assert lines(month=APRIL, figures=["carried"]) == [("share", "spinworks", "0.00")]
    with pytest.raises(Refusal, match="lucky has none for 2027-03"):
        issue(month=APRIL)
    sign(carry_losses=True, deduct_free_rounds=False)

    assert [issue(month=month).total for month in (MARCH, APRIL)] == [10, 100]


def test_a_loss_that_no_share_takes_over_is_pointed_out(world):
    sign(carry_losses=True)
    sign("lucky", {"provider": "spinworks", "percent": "10"}, **{"from": "2027-04"})
    spin(world, "10", "310")
    close(world), issue()

    assert "A loss of 300.00 on spinworks lapses" in " ".join(draft(month=APRIL)["notes"])


def test_a_providers_statement_cuts_the_month_as_each_operator_does(world):
    world.configure("royal", time_zone="Asia/Tokyo")
    sign("spinworks")
    go_to(world, datetime(2027, 3, 31, 20, tzinfo=UTC))
    spin(world, "100"), spin(world, "200", operator="royal")

    assert lines("spinworks") == [("share", "lucky", "100.00", "10.00")]
    assert lines("spinworks", APRIL) == [("share", "royal", "200.00", "20.00")]


def test_a_closed_month_keeps_each_games_category(world):
    sign("lucky", {"percent": "10"}, {"category": "live", "percent": "50"})
    spin(world, "100")
    close(world)

    Game.objects.update(category="live")
    spin(world, "100")

    assert [draft(month=month)["total"] for month in (MARCH, APRIL)] == ["10.00", "50.00"]


def test_a_draft_is_the_same_however_far_the_sweep_has_come(world):
    sign()
    for count in range(1, 4):
        spin(world, "100", "40")
        before = draft()
        world.advance(seconds=50), daily.catch_up()

        assert draft() == before
        assert before["total"] == f"{6 * count}.00"


def test_adjustments_are_lines_in_the_contracts_currency(world):
    sign(minimum="50")

    adjustment = issuing.adjust(party("lucky"), MARCH, Decimal("-20"), "Outage on 3 March")

    assert lines(figures=["description", "amount"])[1] == ("adjustment", None, "Outage on 3 March", "-20.00")
    assert draft()["total"] == "30.00"
    with pytest.raises(Refusal, match="more digits than EUR"):
        issuing.adjust(party("lucky"), MARCH, Decimal("0.001"), "Too fine")
    sign(currency="JPY")
    with pytest.raises(Refusal, match="an adjustment is in EUR"):
        draft()
    issuing.remove_adjustment(adjustment)
    assert draft()["total"] == "0"
