"""After an erasure, the database, Redis and the archive have nothing of the player, and all of everybody else."""

import json
from io import BytesIO

import openpyxl
import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.test import override_settings
from django.utils import timezone
from redis import Redis

from aggregator.archive import files
from aggregator.backoffice.models import AuditEntry, Job, Proposal
from aggregator.erasure.mentions import Mentions
from tests.backoffice.test_campaigns import terms
from tests.support.archive import ledger_rows
from tests.support.erasure import ERASE, places_with
from tests.support.finance import HEADER, as_csv
from tests.support.waiting import eventually
from tests.support.wallet import answer, refuse
from wallet import erasure
from wallet.erasure import Identifiers
from wallet.models import Alert, Erasure, Grant, Operator, Round

pytestmark = pytest.mark.slow

NAME, TOKEN, ADDRESS = "zelda.quux", "operators-own-token", "203.0.113.77"


@pytest.fixture(autouse=True)
def empty_redis():
    with Redis.from_url(settings.REDIS_URL) as redis:
        redis.flushall()


def decide(preview, approver, reason):
    return approver.get(preview.submit("Ask for approval", reason=reason).url).submit("Approve")


def test_a_dump_redis_and_the_archive_have_no_name_token_or_address(
    world, operator, wallet, office, dealer, promotions, stream, archive, finance
):
    seat = world.seat(NAME, token=TOKEN, ip=ADDRESS)
    words = [NAME, TOKEN, ADDRESS, seat.session]
    said, first, second = " ".join(words), office.clerk("admin", name="first"), office.clerk("admin", name="second")
    bob = world.seat("bob")
    bob.bet("bobs", round_id="rb", details="cards of bob", round_closed=True)
    first.find("rb").submit("Add a note", reason=f"Same card as {NAME}, from {ADDRESS}")
    for id in "archived", "open":
        seat.bet(f"{id}-bet", round_id=id, details=said)
        wallet.script("win", answer(500, said.encode()), refuse(message=said))
        seat.win(f"{id}-win", bet=f"{id}-bet", round_id=id, round_closed=id == "archived")
        world.sweep_after(minutes=1)
        decide(first.find(f"{id}-win", "win").click("Reissue"), second, said)
        world.deliver_all()
    decide(first.find("archived").submit("Raise a dispute", reason=said).click("Refund the round"), second, said)
    office.disputed_round(dealer, players=[(NAME, "lucky", "player"), ("cat", "royal", "banker")])
    disputed = first.find("r1")
    preview = disputed.click("Void the round")
    second.get(preview.submit("Ask for approval", reason=said, reply=said, to="lucky").url).submit("Approve")
    office.studio.pay()
    world.deliver_all()
    promotions.grant(player=NAME)
    promotions.cancel()
    asked = (
        first.get("campaigns/")
        .click("New campaign")
        .submit("Preview", players=f"{NAME}\nbob", operator="lucky", **terms())
    )
    office.run_jobs_here()
    asked.reload().submit("Grant")
    first.get("report/").submit("Make the report", detail="on")
    first.get("report/").submit("Make the report", operator="royal", detail="on")
    statement = as_csv([HEADER, ["x", "bet", "1", "EUR", NAME]]).encode("utf-16")
    first.get("statement/").submit("Match", {"file": ("s.csv", statement)}, party="provider spinworks")
    office.run_jobs_here()
    world.web.sweep()
    assert archive.run().rounds == 4
    first, second = office.clerk("admin", name="first"), office.clerk("admin", name="second")
    page = first.get("players/", operator="lucky", name=NAME)
    page.submit("Block", reason=said).submit("Unblock").submit("End sessions")
    operator.post("/api/v1/players/block", {"player": NAME, "reason": said})
    assert seat.win("late", kind="promo", round_id="late").status == 200
    listener = stream.join()
    stream.settle()
    report = finance.report("--operator=lucky")

    assert places_with(words, archive) >= {
        *("wallet_player", "wallet_session", "wallet_round", "wallet_details", "wallet_attempt", "wallet_grant"),
        *("wallet_block", "settlement_note", "backoffice_auditentry", "backoffice_proposal", "backoffice_job"),
        *("backoffice_chunk", "backoffice_submission", "decrypted submissions", "croupier:stream:log", "archive texts"),
    }
    money_files, transactions = archive.files(), ledger_rows()["transactions"]

    erased = operator.post(ERASE, {"player": NAME})

    assert erased.status == 200, erased
    assert places_with(words, archive) == set()
    assert (archive.files(), ledger_rows()["transactions"]) == (money_files, transactions)
    after = finance.report("--operator=lucky")
    assert (after["totals"], after["digest"]) == (report["totals"], report["digest"])
    assert places_with(["cards of bob"], archive) == {"archive texts"}
    assert Job.objects.get(options__operator="royal").state == "done"
    assert AuditEntry.objects.get(action="erased a player").text == f"Now {erased['pseudonym']}, by the API of lucky"
    assert AuditEntry.objects.filter(text="Same card as [erased], from [erased]").exists()
    assert Grant.objects.filter(player=erased["pseudonym"]).count() == 2
    assert seat.bet("archived-bet", round_id="archived").status == 200
    assert operator.post(ERASE, {"player": NAME}).json == {"pseudonym": None}
    assert places_with(words, archive) == set()
    world.seat("bob").bet(round_id="later")
    stream.news(listener)
    assert not [
        row for row in stream.differences(listener) if row[0] == "transactions" and row[2] and row[2]["player"] == "bob"
    ]


@pytest.mark.parametrize("name", ["1", "ann", "a"])
def test_a_short_name_costs_nobody_else_anything(world, office, dealer, erase, name):
    clerk, second = office.clerk(name="first"), office.clerk(name="second")
    note = f"Lost 1 of 11 bets, 1.50 in a row; annual, joanna, {name}-2 and {name} lee"
    others = [(name, "royal"), (f"{name}-2", "lucky"), (f"{name} lee", "lucky")]
    for n, (player, code) in enumerate([*others, (name, "lucky")]):
        office.refused_win(player, code, id=f"w{n}")
        decide(clerk.find(f"w{n}", "win").click("Reissue"), second, note)
        world.web.sweep()
        world.operators[code].post("/api/v1/players/block", {"player": player})
    own = Round.objects.get(player=name, operator__code="lucky")

    def everybody_elses():
        entries = AuditEntry.objects.filter(id__lte=last).exclude(round=own).exclude(proposal=proposal)
        rounds = Round.objects.exclude(id=own.id)
        return [list(rows.order_by("id").values()) for rows in (entries, Proposal.objects.exclude(id=proposal), rounds)]

    last = AuditEntry.objects.latest("id").id - 1
    proposal = AuditEntry.objects.filter(action="proposed").latest("id").proposal_id
    before = everybody_elses()

    pseudonym = erase(name)

    assert everybody_elses() == before
    assert Proposal.objects.values_list("title", "reason").get(id=proposal) == (
        f"Reissue a win of {pseudonym}",
        "[erased]",
    )
    assert AuditEntry.objects.get(id=last + 1).text == f"Player {pseudonym}, by the API of lucky"


def test_while_the_archive_is_away_it_is_unfinished_and_a_repeat_finishes_it(world, operator, archive, no_child):
    world.seat(NAME).bet(details=NAME, round_closed=True)
    archive.run()

    with archive.away():
        assert operator.post(ERASE, {"player": NAME}).error == (503, "UNAVAILABLE")
        assert "archive" in operator.post(ERASE, {"player": NAME})["message"]
        world.advance(hours=2)
        world.web.sweep("alerts")
    assert Alert.objects.filter(kind="erasure_overdue", cleared_at=None).exists()
    assert places_with([NAME], archive) == {"archive texts", "decrypted erasures"}

    assert operator.post(ERASE, {"player": NAME})["pseudonym"].startswith("erased-")
    assert places_with([NAME], archive) == set()
    assert AuditEntry.objects.filter(action="erased a player").count() == 1


@pytest.mark.parametrize("step", ["upload", "make_current", "delete_leftovers"])
def test_a_crash_at_any_step_in_the_archive_is_made_good(world, archive, no_child, monkeypatch, step):
    world.seat(NAME).bet(details=NAME, round_closed=True)
    archive.run()
    with transaction.atomic():
        begun = erasure.begin(Operator.objects.get(code="lucky").id, NAME)
    real = getattr(files, step)

    def die(*arguments, **options):
        if step != "delete_leftovers":
            real(*arguments, **options)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(files, step, die)
        with pytest.raises(KeyboardInterrupt):
            call_command("finish_erasure", begun.id)
    assert Erasure.objects.get().finished_at is None

    call_command("finish_erasure", begun.id)

    assert (places_with([NAME], archive), len(archive.stored())) == (set(), 5)


def test_it_is_unfinished_while_redis_is_away_or_a_report_is_being_made(world, operator, office, no_child, tmp_path):
    world.seat(NAME).bet()
    world.advance(hours=5)
    office.clerk("finance").get("report/").submit("Make the report", detail="on")

    with override_settings(REDIS_URL=f"redis+socket://{tmp_path}/none"):
        refused = operator.post(ERASE, {"player": NAME})

    assert ("Redis" in refused["message"], "report" in refused["message"], refused.status) == (True, True, 503)
    office.run_jobs_here()
    assert operator.post(ERASE, {"player": NAME}).status == 200
    assert Job.objects.get().state == "done"


def test_it_waits_for_a_report_that_was_asked_for_while_the_ledger_was_being_changed(world, office, no_child):
    world.seat(NAME).bet()
    world.advance(hours=5)
    with transaction.atomic():
        begun = erasure.begin(Operator.objects.get(code="lucky").id, NAME)
    world.advance(seconds=2)
    office.clerk("finance").get("report/").submit("Make the report", detail="on")

    call_command("finish_erasure", begun.id)

    assert "report" in Erasure.objects.get(finished_at=None).obstacle


def test_the_audit_log_has_the_erasure_of_a_name_that_never_played(operator, no_child):
    assert operator.post(ERASE, {"player": NAME}).json == {"pseudonym": None}

    assert AuditEntry.objects.get(action="erased a player").text.startswith("One whom the ledger did not have")


def test_a_word_that_names_no_player_costs_the_platform_nothing(world, seat, office, erase):
    seat.bet()
    office.clerk("finance").get("report/").submit("Make the report", first="2027-03-01", last="2027-03-01")
    office.run_jobs_here()
    note = AuditEntry.objects.create(at=timezone.now(), action="noted", text="Paid in EUR")

    assert erase("EUR") is None

    assert Job.objects.get().state == Job.State.DONE
    assert AuditEntry.objects.get(id=note.id).text == "Paid in EUR"


@pytest.mark.parametrize(("erased", "uploads"), [("bob", 1), (NAME, 2)])
def test_an_upload_under_way_is_spoilt_only_by_the_erasure_of_a_player_in_it(
    world, archive, erase, monkeypatch, erased, uploads
):
    world.seat(NAME).bet(details=NAME, round_closed=True)
    world.seat("bob")
    upload, made = files.upload, []

    def then_erase(*arguments):
        made.append(upload(*arguments))
        if len(made) == 1:
            erase(erased)
            assert places_with([erased], archive) == set()
        return made[-1]

    monkeypatch.setattr(files, "upload", then_erase)

    assert (archive.run().rounds, len(made)) == (1, uploads)
    assert places_with([erased], archive) == set()


def test_an_erasure_that_fails_holds_up_no_other(world, no_child, monkeypatch):
    with transaction.atomic():
        ids = [erasure.begin(Operator.objects.get(code="lucky").id, name).id for name in ("first", "second")]
    monkeypatch.setattr("aggregator.erasure.results.erase", lambda own, _: 1 / (own.id - ids[0]))

    call_command("finish_erasure", *ids)

    assert list(Erasure.objects.filter(finished_at=None).values_list("id", flat=True)) == ids[:1]


def test_staff_erase_with_a_second_approver_and_a_sweep_finishes_it(world, office, stream):
    world.seat(NAME, ip=ADDRESS).bet()
    first, second = (office.clerk("admin", "lucky", name) for name in ("first", "second"))
    page = first.get("players/", operator="lucky", name=NAME)
    assert not office.clerk("support").get(page.url).offers("Erase")
    assert "live session" in page.click("Erase").html.get_text()
    preview = page.submit("End sessions").click("Erase")
    assert office.clerk("admin", "royal").get(preview.url).status == 404

    waiting = preview.submit("Ask for approval", reason=f"Ticket 4711, from {NAME}")
    assert (NAME in waiting, waiting.offers("Approve"), Erasure.objects.exists()) == (True, False, False)
    approved = second.get(waiting.url).submit("Approve")
    assert "not finished" in approved
    world.web.sweep("jobs")
    eventually(Erasure.objects.exclude(finished_at=None).exists, 60)

    assert "Ticket 4711, from [erased]" in approved.reload()
    assert "This player was erased" in approved.reload().click(Round.objects.get().player)
    assert places_with([NAME, ADDRESS]) == set()


@pytest.mark.parametrize("name", ["Zelda", 'z"l<d&a', "Zoë Ñ", "玩家"])
def test_a_name_is_found_in_a_file_however_it_was_saved(name):
    (book := openpyxl.Workbook()).active.append(["x", name])
    book.save(workbook := BytesIO())
    texts = [as_csv([["x", name]]), json.dumps([name])]
    saved = [text.encode(encoding) for text in texts for encoding in ("utf-8", "utf-16", "gb18030")]

    assert all(Mentions(Identifiers(name)).may_be_in(file) for file in (workbook, *map(BytesIO, saved)))
    assert not Mentions(Identifiers("Zelda")).may_be_in(BytesIO(b"zelda2,bob,not-zelda"))
