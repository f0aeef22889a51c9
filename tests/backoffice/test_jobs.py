from datetime import timedelta
from io import BytesIO

import openpyxl
import pytest
from django.db.models.functions import Now

from aggregator.backoffice.jobs import queue
from aggregator.backoffice.models import Chunk, Job
from tests.support.finance import HEADER, as_csv
from tests.support.waiting import eventually
from tests.support.wallet import fail
from wallet.models import Round

pytestmark = pytest.mark.slow  # Each job is a process of its own.


def test_a_report_shows_its_progress_and_then_its_figures_and_files(world, office, seat):
    seat.bet()
    world.seat("bob", operator="royal").bet(amount="3")
    waiting = office.clerk("finance").get("report/").submit("Make the report", operator="lucky", detail="on")
    assert "Waiting for a worker" in waiting

    office.run_jobs()
    report = waiting.reload()

    assert "Turnover 10.00 EUR GGR 10.00 EUR" in report
    assert report.click("report-lucky-2027-03-01-2027-03-01.json").response.json()["totals"][0]["bets"] == "10.00"
    assert "ann" in report.click("transactions-lucky-2027-03-01-2027-03-01.csv").response.text
    workbook = BytesIO(report.click("report-lucky-2027-03-01-2027-03-01.xlsx").response.content)
    assert "ann" in str(list(openpyxl.load_workbook(workbook)["Transactions"].values))


def test_a_statements_differences_have_their_times_and_link_to_their_transactions(world, office, seat):
    wrong = seat.bet("b1").id
    world.advance(minutes=5)
    missing = seat.bet("b2").id
    clerk = office.clerk("finance")
    ours = as_csv([HEADER, [wrong, "bet", "11", "EUR", "ann"], ["=1+1", "bet", "1", "EUR", "ann"]])
    theirs = as_csv([HEADER, ["b1", "bet", "11", "EUR", "ann"], ["b2", "bet", "10", "EUR", "ann"]])
    of_operator = clerk.get("statement/").submit("Match", {"file": ("s.csv", ours)}, party="operator lucky")
    of_provider = clerk.get("statement/").submit("Match", {"file": ("s.csv", theirs)}, party="provider spinworks")

    office.run_jobs()

    assert of_operator.reload().click(wrong).path == f"/admin/transactions/{wrong}/"
    assert of_operator.reload().click(missing).path == f"/admin/transactions/{missing}/"
    assert "1 came after its last line, at 2027-03-01 12:00:00 UTC" in of_operator.reload()
    assert f"Missing in statement 2027-03-01 12:05:00 {missing}" in of_operator.reload()
    assert "came after" not in of_provider.reload()
    assert "'=1+1" in of_operator.reload().click("differences.csv").response.text
    assert of_provider.reload().click("b1").path == f"/admin/transactions/{wrong}/"


def test_later_play_is_counted_from_when_the_last_line_began_and_not_from_a_retry(world, office, seat, wallet):
    bet = seat.bet("b1").id
    wallet.script("win", fail)
    assert seat.win("w1", bet="b1", amount="5").status == 503
    world.advance(minutes=1)
    seat.bet("b2", round_id="r2")
    world.advance(minutes=1)
    world.web.sweep()
    win = seat.win("w1", bet="b1", amount="5").id
    file = as_csv([HEADER, [bet, "bet", "10", "EUR", "ann"], [win, "win", "5", "EUR", "ann"]])
    page = office.clerk("finance").get("statement/").submit("Match", {"file": ("s.csv", file)}, party="operator lucky")

    office.run_jobs()

    assert "1 came after its last line, at 2027-03-01 12:00:00 UTC" in page.reload()


def test_a_statements_statuses_signs_and_scale_can_be_given(office, seat):
    rows = [["id", "type", "amount", "status"], [seat.bet().id, "bet", "-1000", "Closed"]]
    statement, form = {"file": ("s.csv", as_csv(rows))}, office.clerk("finance", "lucky").get("statement/")
    failed = form.submit("Match", statement)
    mended, other_way = (
        form.submit("Match", statement, statuses="closed = applied", scale="100", signs=signs)
        for signs in ("player", "house")
    )

    office.run_jobs()

    assert "“Statuses”" in failed.reload()
    assert "The statement and the ledger agree" in mended.reload()
    assert "-20.00 EUR" in other_way.reload()


def test_a_statement_of_rounds_links_to_them_and_one_of_totals_is_matched_once_the_form_says_so(office, seat):
    seat.bet()
    form = office.clerk("finance", "lucky").get("statement/")
    rounds = form.submit("Match", {"file": ("r.csv", "round,bet,win\nr1,10,1")}, by="round")
    totals = form.submit("Match", {"file": ("t.csv", "day,ggr\n2027-03-01,12")})
    office.run_jobs()
    assert "give “A line for each” total" in totals.reload()

    mended = totals.reload().click("Try again").submit("Match", by="total")
    office.run_jobs()

    assert rounds.reload().click("r1").path == f"/admin/rounds/{Round.objects.get().id}/"
    assert rounds.reload().click("differences.csv").response.text.startswith("kind,round,player,row,ours")
    assert "Amount mismatch 2027-03-01 EUR 2 bet 10.00, win 0.00 EUR GGR 12.00 EUR +2.00 EUR" in mended.reload()


def test_a_job_whose_worker_died_is_run_again_but_not_for_ever(office):
    clerk = office.clerk("finance")
    pages = [clerk.get("report/").submit("Make the report") for _ in range(2)]
    for page, runs in zip(pages, (1, 3), strict=True):
        job = Job.objects.filter(id=page.path.split("/")[-2])
        job.update(state="running", runs=runs, lease_until=Now() - timedelta(seconds=1))

    office.run_jobs()

    assert "No activity in this period" in pages[0].reload()
    assert "cut short 3 times" in pages[1].reload()


def test_jobs_are_limited_in_number_and_forgotten_after_a_week(world, office):
    clerk, file = office.clerk("finance"), {"file": ("s.csv", "text")}
    pages = [clerk.get("statement/").submit("Match", file, party="operator lucky") for _ in range(6)]
    assert "You have 5 jobs under way" in pages[-1]

    world.advance(days=8)
    world.web.sweep("tidying")

    assert (Job.objects.count(), Chunk.objects.count()) == (0, 0)


def test_a_period_that_runs_backwards_is_refused(office):
    assert "Must not be before" in office.clerk("finance").get("report/").submit("Make the report", last="2027-02-01")


def test_a_job_whose_process_is_slow_to_start_is_only_late(world, office, monkeypatch):
    monkeypatch.setattr(queue, "LEASE", timedelta(seconds=0.3))
    monkeypatch.setattr(queue, "MOST_RUNS", 1)
    page = office.clerk("finance").get("report/").submit("Make the report")
    world.web.sweep("jobs")
    first_lease = Job.objects.get().lease_until

    assert eventually(Job.objects.filter(lease_until__gt=first_lease, progress="Starting").exists)
    monkeypatch.setattr(queue, "LEASE", timedelta(seconds=30))
    eventually(Job.objects.filter(state="done").exists, 60)

    assert "No activity in this period" in page.reload()


def test_trying_a_statement_again_keeps_the_party_the_options_and_the_file(world, office):
    id = world.seat(operator="royal").bet().id
    statement = {"file": ("s.csv", as_csv([["Thing", "type", "amount", "currency"], [id, "bet", "1000", "EUR"]]))}
    failed = office.clerk("finance").get("statement/").submit("Match", statement, party="operator royal", scale="100")
    office.run_jobs()
    assert "“Columns”" in failed.reload()

    mended = failed.reload().click("Try again").submit("Match", columns="id = Thing")
    office.run_jobs()

    assert "Statement of royal: s.csv" in mended
    assert "The statement and the ledger agree" in mended.reload()
