"""`close-month`, `check-totals` and `margin`."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from decimal import Decimal
from threading import Barrier

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from aggregator.backoffice.models import AuditEntry
from aggregator.billing import closing, daily, drafts, issuing
from aggregator.billing.models import DailyTotal
from aggregator.reconciliation.models import OperatorMonth
from tests.support.billing import APRIL, MARCH, add_rates, close, draft, go_to, issue, party, sign, spin
from tests.support.partners import Partner
from tests.support.wallet import fail
from tests.support.world import provision
from wallet.errors import Refusal


@pytest.fixture
def command(capsys):
    def command(*arguments):
        call_command(*arguments)
        return capsys.readouterr().out

    return command


def march(finance, *options):
    report = finance.report("--operator=lucky", *options, last="2027-03-31")
    return {name: report[name] for name in ("tz", "totals", "balances", "digest")}


def test_a_month_closes_once_its_last_report_is_final(world, command, finance):
    world.configure("royal", time_zone="America/New_York")
    spin(world, "100", "40")
    go_to(world, datetime(2027, 4, 1, 4, 0, 59, tzinfo=UTC))
    with pytest.raises(CommandError, match="not final until 2027-04-01 04:01 UTC"):
        command("close_month", "2027-03")

    world.advance(seconds=1)
    printed = " ".join(command("close_month", "2027-03").split())

    assert f"lucky UTC 2027-03-01 00:00:00Z 2027-04-01 00:00:00Z {march(finance)['digest']}" in printed
    assert "royal America/New_York 2027-03-01 05:00:00Z 2027-04-01 04:00:00Z" in printed
    assert "lucky EUR 1 100.00 40.00 60.00" in printed
    assert "closed already" in command("close_month", "2027-03")
    assert AuditEntry.objects.get(action="closed a month").text == "2027-03"


def test_months_close_in_order_from_the_first_with_a_transaction(world, command):
    with pytest.raises(CommandError, match="no transaction yet"):
        command("close_month", "2027-01")
    spin(world, "10")
    world.advance(days=100)

    with pytest.raises(CommandError, match="first that has a transaction, which is 2027-03"):
        command("close_month", "2027-02")
    with pytest.raises(CommandError, match="2027-03 must be closed first"):
        command("close_month", "2027-04")
    assert [command("close_month", month).split()[0] for month in ("2027-03", "2027-04")] == ["Closed"] * 2


def test_closing_lists_unfinished_money_which_then_counts_in_the_month_that_confirms_it(world, seat, wallet, command):
    sign()
    seat.bet("b1", "100")
    wallet.script("win", fail)
    seat.win("w1", "40", "b1")
    go_to(world, datetime(2027, 4, 2, tzinfo=UTC))

    printed = " ".join(command("close_month", "2027-03").split())
    world.deliver_all()

    assert f"lucky pending EUR 1 40.00 {world.recorded('w1').id}" in printed
    assert [draft(month=month)["lines"][0]["base"] for month in (MARCH, APRIL)] == ["100.00", "-40.00"]


@pytest.mark.parametrize(("before", "after"), [("Asia/Tokyo", "America/Lima"), ("Etc/GMT+12", "Pacific/Kiritimati")])
def test_after_a_change_of_time_zone_a_closed_month_keeps_its_cut_and_the_next_begins_there(
    world, finance, before, after
):
    world.configure("lucky", time_zone=before)
    sign()
    go_to(world, datetime(2027, 3, 31, 8, tzinfo=UTC))
    for _ in range(6):
        spin(world, "10")
        world.advance(hours=6)
    daily.catch_up(), close(world)
    closed = march(finance)

    world.configure("lucky", time_zone=after)

    assert march(finance) == closed
    assert march(finance, f"--tz={after}")["digest"] != closed["digest"]
    [april] = finance.report("--operator=lucky", first="2027-04-01", last="2027-04-30")["summary"]
    assert sum(row["bet_count"] for row in closed["totals"]) + april["bet_count"] == 6
    for step in (int, daily.catch_up, lambda: close(world, APRIL)):
        step()
        assert sum(Decimal(draft(month=month)["lines"][0]["base"]) for month in (MARCH, APRIL)) == 60


def test_an_operator_that_joins_after_a_closing_has_no_play_in_the_closed_month(world):
    spin(world, "10")
    go_to(world, datetime(2027, 4, 1, 1, tzinfo=UTC))
    call_command("close_month", "2027-03")
    late = {"code": "late", "secrets": ["lucky-secret"], "currencies": ["EUR"], "time_zone": "America/Lima"}
    provision({"operators": [late | {"wallet_url": f"{world.wallets['lucky'].url}/wallet"}]})
    world.operators["late"] = Partner(world.web.url, "X-Operator-Id", "late", "lucky-secret")
    world.wallets["late"] = world.wallets["lucky"]
    sign("late")

    spin(world, "100", operator="late")
    del world.wallets["late"]

    assert [draft("late", month)["total"] for month in (MARCH, APRIL)] == ["0.00", "10.00"]


def test_a_change_of_time_zone_says_which_reports_it_alters(world, tmp_path, capsys):
    def warning(zone):
        keys = ['code = "lucky"', 'secrets = ["s"]', 'wallet_url = "http://w.invalid"', 'currencies = ["EUR"]']
        (file := tmp_path / "zone.toml").write_text("\n".join(["[[operators]]", *keys, f'time_zone = "{zone}"']))
        call_command("provision", file)
        return capsys.readouterr().err

    spin(world, "10")

    assert warning("UTC") == ""
    assert "reports and drafts of lucky of every day so far" in warning("Asia/Tokyo")
    close(world)
    assert "from 2027-04-01 on, final ones too. Closed months, up to 2027-03, keep their cut" in warning("UTC")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE billing_dailytotal SET stakes = 0",
        "UPDATE billing_dailytotal SET day = '2027-03-02' WHERE day > '2027-03-31'",
        "DELETE FROM billing_dailytotal",
        "TRUNCATE billing_dailytotal",
        """INSERT INTO billing_dailytotal
           SELECT copy.* FROM billing_dailytotal AS total, json_populate_record(total, '{"brand": "x"}') AS copy""",
        "UPDATE reconciliation_operatormonth SET digest = ''",
        "DELETE FROM reconciliation_operatormonth",
        "DELETE FROM reconciliation_closedmonth",
        "INSERT INTO reconciliation_closedmonth VALUES ('2027-05-01', now(), now())",
    ],
)
def test_the_database_keeps_a_closed_month(world, statement):
    spin(world, "10")
    close(world)

    with pytest.raises(IntegrityError, match=r"never changes|close in order"), connection.cursor() as cursor:
        cursor.execute(statement)


def test_check_totals_finds_a_wrong_figure_and_rebuilds_open_days(world, command, capsys):
    spin(world, "100", "40")
    world.advance(minutes=2), daily.catch_up()
    spin(world, "7")
    assert "2027-03: what is stored agrees" in command("check_totals")

    DailyTotal.objects.update(wins=41)

    with pytest.raises(SystemExit, match="1"):
        command("check_totals", "--month=2027-03")
    assert "2027-03-01 lucky gold-reels EUR wins 41 40" in " ".join(capsys.readouterr().out.split())
    assert "differ" not in command("check_totals", "--rebuild")
    assert DailyTotal.objects.get().wins == 40


def test_closing_trusts_only_the_ledger_and_check_totals_notices_a_changed_one(world, command, capsys):
    sign()
    spin(world, "100", "40")
    world.advance(minutes=2), daily.catch_up()
    DailyTotal.objects.update(wins=41)

    close(world)

    assert draft()["total"] == "6.00"
    assert "differ" not in command("check_totals")
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            "SET LOCAL session_replication_role = replica; UPDATE wallet_transaction SET amount = amount + 1"
        )
    with pytest.raises(SystemExit):
        command("check_totals")
    assert f"digest {OperatorMonth.objects.get(operator__code='lucky').digest}" in " ".join(
        capsys.readouterr().out.split()
    )


def test_a_round_counts_once_on_the_day_of_its_first_paid_bet(world, seat, wallet):
    seat.bet("free", kind="free_round"), seat.bet("b1"), seat.bet("b2")
    world.advance(days=1)
    world.seat().bet("b3")
    world.advance(minutes=2), daily.catch_up()

    assert list(DailyTotal.objects.order_by("day").values_list("rounds", "stakes")) == [(1, 20), (0, 10)]


def test_the_margin_is_fees_in_less_fees_out_and_adds_up(world, command):
    sign("lucky", minimum="50"), sign("royal", {"percent": "20"}, currency="JPY"), sign("spinworks", {"percent": "5"})
    add_rates(JPY="100"), add_rates(MARCH.replace(day=31), JPY="100")
    (
        spin(world, "300", "9000", kind="jackpot"),
        spin(world, "100", operator="royal"),
        spin(world, "10", provider="cardhouse"),
    )
    issuing.adjust(party("spinworks"), MARCH, Decimal(3), "Banner")
    close(world), issue()

    margin = json.loads(command("margin", "--month=2027-03", "--format=json"))

    assert [list(row.values()) for row in [*margin["rows"], margin["total"]]] == [
        [None, "spinworks", "0.00", "0.00", "0.00", "3.00", "-3.00"],
        ["lucky", None, "0.00", "0.00", "19.00", "0.00", "19.00"],
        ["lucky", "cardhouse", "10.00", "0.00", "1.00", "0.00", "1.00"],
        ["lucky", "spinworks", "300.00", "300.00", "30.00", "15.00", "15.00"],
        ["royal", "spinworks", "100.00", "100.00", "20.00", "5.00", "15.00"],
        [None, None, "410.00", "400.00", "70.00", "23.00", "47.00"],
    ]
    assert margin["drafts"] == ["operator royal", "provider spinworks"]
    assert "for want of a contract: provider cardhouse" in command("margin", "--month=2027-03")


def test_both_sides_of_the_margin_see_the_same_bets_while_play_goes_on(seat, command, monkeypatch):
    def draft_and_then_bet(party, month, draft=drafts.draft):
        document = draft(party, month)
        assert seat.bet(party.code, "10").status == 200
        return document

    sign("lucky"), sign("spinworks"), seat.bet("b1", "10")
    monkeypatch.setattr(drafts, "draft", draft_and_then_bet)

    total = json.loads(command("margin", "--month=2027-03", "--format=json"))["total"]

    assert (total["base_in"], total["base_out"]) == ("10.00", "10.00")


@pytest.mark.slow
def test_a_change_of_time_zone_and_back_around_a_closing_leaves_no_stale_total(world):
    sign()
    go_to(world, datetime(2027, 3, 31, 20, tzinfo=UTC))
    spin(world, "100")
    world.advance(minutes=2), daily.catch_up()
    world.configure("lucky", time_zone="Asia/Tokyo")
    spin(world, "10", operator="royal"), close(world)

    world.configure("lucky", time_zone="UTC")

    for step in int, daily.catch_up:
        step()
        assert [draft(month=month)["total"] for month in (MARCH, APRIL)] == ["0.00", "10.00"]


@pytest.mark.slow
def test_a_change_of_time_zone_during_a_closing_applies_to_the_next_month(world):
    def change_zone():
        world.configure("lucky", time_zone="Asia/Tokyo")
        connection.close()

    sign()
    go_to(world, datetime(2027, 3, 31, 20, tzinfo=UTC))
    spin(world, "100")
    world.advance(hours=6), spin(world, "300")
    world.advance(minutes=2), daily.catch_up()

    with ThreadPoolExecutor(1) as colleague:
        closing.close(MARCH, begin=lambda _: colleague.submit(change_zone).result())

    for step in int, daily.catch_up:
        step()
        assert [draft(month=month)["total"] for month in (MARCH, APRIL)] == ["10.00", "30.00"]


@pytest.mark.slow
def test_of_people_who_close_a_month_at_once_one_does_and_the_rest_are_told(world):
    def try_to_close(_):
        try:
            together.wait()
            closing.close(MARCH)
        except Refusal as refusal:
            return refusal.message
        finally:
            connection.close()
        return "closed"

    spin(world, "100")
    go_to(world, datetime(2027, 4, 2, tzinfo=UTC))
    together = Barrier(3)

    with ThreadPoolExecutor(3) as people:
        assert sorted(people.map(try_to_close, range(3))) == ["2027-03 is closed already"] * 2 + ["closed"]
    assert DailyTotal.objects.get().stakes == 100
