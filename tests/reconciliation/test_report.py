import hashlib
import re
from decimal import Decimal

import pytest
from django.core.management import CommandError

from aggregator.reconciliation.report import totals
from settlement import rulings
from settlement.models import TableRound
from tests.support import remedies
from tests.support.commands import ROOT
from tests.support.studio import BANKER_WINS, UNSOUND
from tests.support.wallet import fail, lose_answer, refuse

MARCH_2 = "2027-03-02"


def nonzero(row):
    return {name: value for name, value in row.items() if name in totals.FIGURES and Decimal(value)}


def exceptions(report):
    return [(item["kind"], item["amount"], item["code"]) for item in report["exceptions"]]


def balances(report):
    [row] = report["balances"]
    return [Decimal(value) for name, value in row.items() if name != "currency"]


def test_each_transaction_counts_in_its_own_column(world, seat, wallet, finance):
    seat.bet("b1", "10.5")
    seat.bet("b2", "4")
    seat.bet("free", "7", kind="free_round")
    seat.bet("refused", "1000")
    for kind, amount in ("normal", "0"), ("normal", "20"), ("jackpot", "300"), ("promo", "2"), ("free_round", "1"):
        seat.win(f"{kind}-{amount}", amount, kind=kind)
    for target in ("b2", "b2", "normal-20", "free", "never-seen"):
        seat.rollback(of=target)
    wallet.script("bet", lose_answer)
    seat.bet("cancelled", "9")
    wallet.script("win", refuse())
    seat.win("by-hand", "5", "b1")
    remedies.settle_outside(world.recorded("by-hand").id)
    seat.close()
    world.web.drain()

    report = finance.report("--operator=lucky")

    assert report["totals"] == [{"date": "2027-03-01"} | report["summary"][0]]
    assert report["summary"] == [
        {
            **{"operator": "lucky", "provider": "spinworks", "currency": "EUR", "bet_count": 2, "bets": "14.50"},
            **{"win_count": 5, "wins": "323.00", "bet_rollbacks": "4.00", "win_rollbacks": "20.00"},
            **{"settled_outside": "5.00", "ggr": "-297.50", "jackpot_wins": "300.00", "promo_wins": "2.00"},
            **{"free_round_wins": "1.00", "free_round_bets": "7.00", "cancelled_bets": "9.00"},
            "jackpot_contributions": "0.00",
        }
    ]
    assert wallet.balance() + 5 == 100 - Decimal(report["summary"][0]["ggr"])


def test_rows_are_kept_apart_by_party_currency_and_if_asked_game(world, seat, finance):
    seat.bet(amount="1")
    seat.bet(amount="2", game="silver-reels", round_id="r2")
    world.seat(currency="BTC").bet(amount="0.00000001", round_id="r3")
    world.seat(operator="royal", provider="cardhouse").bet(amount="4")

    def rows(*options):
        return [(r["operator"], r.get("game"), r["currency"], r["ggr"]) for r in finance.report(*options)["summary"]]

    assert rows() == [
        ("lucky", None, "BTC", "0.00000001"),
        ("lucky", None, "EUR", "3.00"),
        ("royal", None, "EUR", "4.00"),
    ]
    assert [(row["currency"], row["bets"]) for row in finance.report()["by_currency"]] == [
        ("BTC", "0.00000001"),
        ("EUR", "7.00"),
    ]
    assert rows("--provider=cardhouse") == rows("--operator=royal") == [("royal", None, "EUR", "4.00")]
    assert rows("--operator=lucky", "--group-by=game")[1:] == [
        ("lucky", "gold-reels", "EUR", "1.00"),
        ("lucky", "silver-reels", "EUR", "2.00"),
    ]


def test_yesterday_is_unchanged_by_todays_rollback(world, seat, finance):
    seat.bet("b1")
    assert not finance.report()["final"]
    world.advance(days=1)
    before = finance.report()

    seat.rollback(of="b1")

    assert finance.report() == before
    assert (before["final"], balances(before)) == (True, [0, 10, 0, 0])
    today = finance.report(first=MARCH_2)
    assert (nonzero(today["totals"][0]), balances(today)) == (
        {"bet_rollbacks": "10.00", "ggr": "-10.00"},
        [10, 0, 0, 0],
    )


def test_a_win_is_owed_until_the_day_on_which_it_is_confirmed(world, seat, wallet, finance):
    seat.bet()
    wallet.script("win", fail)
    seat.win(round_closed=True)
    world.sweep_after(days=2)

    days = [finance.report(first=f"2027-03-0{day}") for day in (1, 2, 3)]

    assert [balances(day) for day in days] == [[0, 0, 0, 25], [0, 0, 25, 25], [0, 0, 25, 0]]
    assert [[row["ggr"] for row in day["totals"]] for day in days] == [["10.00"], [], ["-25.00"]]
    assert days[2]["digest"] != days[1]["digest"]


@pytest.mark.parametrize(("days_ahead", "day", "hours"), [(26, "2027-03-28", 23), (243, "2027-10-31", 25)])
def test_a_day_on_which_the_clocks_change_is_cut_at_the_operators_midnights(world, finance, days_ahead, day, hours):
    world.configure("lucky", time_zone="Europe/Malta")
    world.advance(days=days_ahead, hours=11 if hours == 23 else 10, microseconds=-1)
    for amount, step in (
        ("1", {"microseconds": 1}),
        ("2", {"hours": hours, "microseconds": -1}),
        ("4", {"microseconds": 1}),
        ("8", {}),
    ):
        world.seat().bet(amount=amount)
        world.advance(**step)

    year = finance.report("--operator=lucky", last="2027-12-31")

    assert ([row["bets"] for row in year["totals"]], year["totals"][1]["date"]) == (["1.00", "6.00", "8.00"], day)
    assert finance.report("--operator=lucky", first=day)["summary"][0]["bets"] == "6.00"
    assert finance.report("--operator=lucky", "--tz=UTC", first=day)["summary"][0]["bets"] == "12.00"
    assert (year["tz"], finance.report()["tz"]) == ("Europe/Malta", "UTC")


def test_the_digest_can_be_made_again_from_the_detail(world, seat, wallet, finance, monkeypatch):
    monkeypatch.setattr(totals, "DIGEST_ROWS", 2)
    seat.bet("b0")
    wallet.script("win", fail)
    seat.win("slow")
    world.sweep_after(days=1)
    seat = world.seat()
    for amount in ("0.00000001", "1", "2.5"):
        seat.bet(amount=amount, round_id="r2")
    wallet.script("bet", lose_answer)
    seat.bet(round_id="r2")
    world.web.drain()

    report = finance.report("--detail=transactions", first=MARCH_2)

    lines = [line for line in report["transactions"] if line["confirmed_at"]]
    text = "".join(
        sorted(f"{t['transaction_id']},{t['operation']},{Decimal(t['amount']):.8f},{t['currency']}\n" for t in lines)
    )
    assert (len(lines), report["digest"]) == (5, hashlib.sha256(text.encode()).hexdigest())
    assert (lines[0]["provider_transaction_id"], lines[0]["confirmed_at"]) == ("slow", "2027-03-02T12:00:00Z")
    assert sum(Decimal(line["ggr"]) for line in report["transactions"]) == Decimal(report["summary"][0]["ggr"])


def test_a_live_correction_counts_on_its_own_day(world, studio, dealer, finance):
    studio.configure("one", trust="trusted")
    dealer.open()
    studio.player().bet()
    dealer.result()
    studio.pay()
    world.advance(days=1)
    dealer.correct(BANKER_WINS)
    studio.pay()

    report = finance.report(last=MARCH_2)

    assert [(row["provider"], row["ggr"]) for row in report["totals"]] == [("live", "-10.00"), ("live", "20.00")]


def test_an_empty_period_says_so(finance):
    report = finance.report()

    assert (report["no_activity"], report["totals"], report["digest"]) == (True, [], hashlib.sha256().hexdigest())
    assert all("No activity" in finance.export(name).read_text() for name in ("report.csv", "report.txt"))


def test_the_worked_month_in_the_docs(world, wallet, finance):
    wallet.accounts.opening_balance = Decimal(1000)

    def after(days):
        world.advance(days=days)
        return world.seat()

    after(-2).bet("february", "40")
    after(4).rollback(of="february", round_closed=True)
    seat = after(7)
    seat.bet(amount="100", round_id="r2")
    seat.bet(amount="50", round_id="r2")
    seat.win(amount="120", round_id="r2", round_closed=True)
    wallet.script("bet", lose_answer)
    after(5).bet(amount="25", round_id="r3")
    world.web.drain()
    seat = after(5)
    seat.bet(amount="10", round_id="r4")
    wallet.script("win", refuse(), fail)
    seat.win("by-hand", "30", round_id="r4", round_closed=True)
    remedies.settle_outside(world.recorded("by-hand").id)
    seat = after(11)
    seat.bet(amount="20", round_id="r5")
    seat.win(amount="60", round_id="r5", round_closed=True)
    world.sweep_after(days=1)

    march = finance.report(last="2027-03-31")

    documented = dict(
        re.findall(r"^\| `(\w+)` \| (-?[\d.]+) \|$", (ROOT / "docs/staff/finance.md").read_text(), re.MULTILINE)
    )
    assert len(documented) == 10
    assert documented.items() <= (march["summary"][0] | march["balances"][0]).items()
    assert finance.report(first="2027-02-01", last="2027-04-30")["summary"][0]["ggr"] == "-30.00"


class TestExceptions:
    def test_what_is_open_is_listed_however_old_until_it_is_dealt_with(self, world, seat, wallet, finance):
        seat.bet()
        wallet.script("win", refuse(), fail)
        seat.win("refused", "1")
        seat.win("waiting", "2")
        assert exceptions(finance.report()) == [("attention", "1", "PLAYER_DISABLED")]

        world.advance(hours=48)
        assert exceptions(finance.report(first="2027-06-01")) == [
            ("attention", "1", "PLAYER_DISABLED"),
            ("pending", "2", None),
            ("stale_round", "10", None),
        ]
        assert exceptions(finance.report(first="2027-02-28")) == exceptions(finance.report("--operator=royal")) == []

        remedies.reissue(world.recorded("refused").id)
        world.web.sweep()
        seat.close()
        assert exceptions(finance.report()) == []
        assert exceptions(finance.report(first="2027-03-03")) == [("manual_action", "1", "reissued")]

    def test_what_was_irregular_is_listed_in_its_own_period(self, seat, finance):
        seat.win(amount="3")
        seat.win("w1", "50", kind="promo")
        seat.bet(amount="120")
        seat.rollback(of="w1")

        assert exceptions(finance.report()) == [
            ("win_without_bet", "3", "BET_NOT_FOUND"),
            ("negative_balance", "-20", None),
        ]
        assert exceptions(finance.report(first=MARCH_2)) == []

    def test_a_disputed_table_round_is_listed_for_the_operators_in_it(self, studio, dealer, finance):
        dealer.open()
        studio.player().bet(player="1", tie="2")
        dealer.result()
        dealer.correct(UNSOUND)
        assert exceptions(finance.report("--operator=lucky")) == [("disputed_round", "3.00", "settled")]
        assert exceptions(finance.report("--operator=royal")) == []

        rulings.uphold(TableRound.objects.get(), "the video")

        assert exceptions(finance.report()) == [("manual_action", "3.00", "ruling")]


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--operator=nobody", "no operator nobody"),
        ("--from=01/03/2027", "must be a date"),
        ("--from=2027-03-02", "must not be before"),
        ("--tz=../etc/passwd", "must be a time zone"),
        ("--output=/no/such/folder/report.csv", "cannot write"),
    ],
)
def test_a_bad_option_is_named(finance, option, cause):
    with pytest.raises(CommandError, match=cause):
        finance.report(option)


def test_a_debt_stays_among_its_first_days_exceptions_through_a_reissue(world, seat, wallet, finance):
    wallet.script("win", refuse(), refuse())
    seat.win("w1", kind="promo")
    world.advance(days=1)

    remedies.reissue(world.recorded("w1").id)
    world.web.sweep()

    assert exceptions(finance.report()) == [("attention", "25", "PLAYER_DISABLED")]
