"""Staff find, read and decide archived rounds, and a page that lacks some says so."""

import pytest

from aggregator.archive import finding
from aggregator.backoffice.decisions import proposals
from aggregator.backoffice.models import Dispute, Proposal
from aggregator.billing import closing
from settlement.models import TableRound
from tests.archive.test_late_calls import play_round
from tests.support import billing
from tests.support.archive import archived_again_after
from tests.support.billing import APRIL
from tests.support.finance import HEADER, as_csv
from tests.support.studio import BANKER_WINS
from wallet.models import Round

pytestmark = pytest.mark.slow


@pytest.fixture
def dealt(studio, dealer):
    """Ann of lucky wins 20, and Bob of royal loses 10."""
    dealer.open()
    studio.player().bet("live-bet", player="10")
    studio.player("bob", operator="royal").bet(banker="10")
    dealer.result()
    studio.pay()
    return TableRound.objects.get()


def evidence(clerk, path):
    return clerk.get(f"{path}evidence/").response.json() | {"generated_at": None, "staff_actions": None}


def test_search_finds_an_archived_round_by_any_whole_id(world, seat, dealt, office, archive):
    bet, _ = play_round(seat, "spin")
    ids = [bet.id, world.recorded("spin-bet").round_id, "spin", " spin-win ", "live-bet", "bac-1/r1"]
    archive.run()
    clerk, stranger = office.clerk(), office.clerk(operator="royal")

    for id in ids[:-1]:
        assert "Nothing was found" in stranger.get("search/", q=id)
    by_prefix = clerk.get("search/", q="spin-w")
    assert "Nothing was found" in by_prefix
    assert "before 2027-03-01 12:00:01 may be archived" in by_prefix
    assert not Round.objects.exists()
    for id in ids:
        with archive.away():
            away = clerk.get("search/", q=id)
            assert "cannot be read" in away
            assert "Nothing was found" not in away
        assert any("ann" in row for row in clerk.get("search/", q=id).rows("table.rows tr")), id
        archive.run()


def test_lists_and_a_players_page_say_from_when_they_are_complete(world, seat, office, archive):
    play_round(seat)
    archive.run()
    play_round(world.seat("cat"), "april")
    clerk, notice = office.clerk(), "complete from 2027-03-01 12:00:01"

    for page in clerk.get("rounds/"), clerk.get("transactions/"), clerk.get("players/", operator="lucky", name="ann"):
        assert notice in page
    found = clerk.get("search/", q="ann")
    assert notice in found
    assert "placed no bet" not in found
    assert "complete from" not in clerk.get("players/", operator="lucky", name="cat")
    assert "complete from" not in office.clerk(operator="royal").get("rounds/")


@pytest.mark.parametrize("operator_code", [None, "lucky"])
def test_a_page_and_its_evidence_are_as_they_were(world, seat, dealt, studio, office, archive, operator_code):
    assert studio.player("late").bet(player="5").status != 200
    bet, _ = play_round(seat, "spin")
    rounds = [f"rounds/{world.recorded(id).round_id}/" for id in ("spin-bet", "live-bet")]
    rounds.append(f"table-rounds/{dealt.id}/")
    billing.close(world)
    clerk = office.clerk(operator=operator_code)
    reads = [lambda path=path: clerk.get(path).text for path in (*rounds, f"transactions/{bet.id}/")]
    reads += [lambda path=path: evidence(clerk, path) for path in rounds]
    # A page lists each download of its evidence, so all of those come before or after all the pages.
    before = [read() for read in reversed(reads)][::-1]
    assert all("ann" in str(shown) for shown in before)

    archive.run()
    with archive.away():
        assert {clerk.get(path).status for path in rounds} == {503}
    for places, raced in (slice(0, 4), (2, 3)), (slice(4, None), (5,)):
        assert [read() for read in reads[places]] == before[places]
        for place in raced:
            with archived_again_after(finding, "require_in_ledger"):
                assert reads[place]() == before[place]
        archive.run()


def test_an_operators_staff_restore_only_their_own_part_of_a_table_round(world, dealt, studio, dealer, office, archive):
    dealer.open("r2")
    studio.player().bet(key="r2", player="10")
    dealer.result(key="r2")
    studio.pay()
    anns = world.recorded("live-bet").round_id
    archive.run()
    royal = office.clerk(operator="royal")

    page = royal.get(f"table-rounds/{dealt.id}/")

    assert "bob" in page
    assert royal.get(f"rounds/{anns}/").status == 404
    assert royal.get(f"table-rounds/{TableRound.objects.get(key='r2').id}/").status == 404
    assert list(Round.objects.values_list("player", flat=True)) == ["bob"]


def test_an_archived_round_is_disputed_and_refunded(world, seat, wallet, office, archive):
    balance = wallet.balance()
    play_round(seat, "spin")
    path = f"rounds/{world.recorded('spin-bet').round_id}/"
    archive.run()
    first, second = office.clerk("admin", name="first"), office.clerk("admin", name="second")
    page = first.get(path)

    with archived_again_after(finding, "require_in_ledger"):
        page = page.submit("Raise a dispute", reason="The player complains.")
    assert Dispute.objects.exists()
    proposal = page.click("Refund the round").submit("Ask for approval", reason="A fault in the game.")
    second.get(proposal.url).submit("Approve")
    world.deliver_all()
    assert wallet.balance() == balance

    archive.run(APRIL)
    first = office.clerk("admin", name="third")
    done = first.get(proposal.url)
    assert "1 of these players' rounds is finished and archived" in done
    assert "refunded" in done.click("See the round")
    archive.run(APRIL)
    assert first.get("audit/").click("round").status == 200


def test_a_ruling_pays_every_player_though_their_rounds_leave_between_its_steps(world, dealt, studio, office, archive):
    TableRound.objects.update(flagged=True)  # Unlike a dispute, it keeps no round in the ledger.
    balances = [world.wallets["lucky"].balance(), world.wallets["royal"].balance("bob")]
    archive.run()
    first, second = office.clerk("admin", name="first"), office.clerk("admin", name="second")
    preview = first.get("propose/", action="void", table_round=dealt.id)
    assert [row.split()[0] for row in preview.rows("table.rows tr")][-2:] == ["ann", "bob"]
    assert archive.run().rounds == 2
    with archive.away():
        assert preview.submit("Ask for approval", reason="A card fell.").status == 503

    # They leave once more, just before the proposal is there to hold them.
    with archived_again_after(proposals, "draft"):
        proposal = preview.submit("Ask for approval", reason="A card fell.")
    with archive.away():
        assert second.get(proposal.url).submit("Approve").status == 503
        assert Proposal.objects.get().state == "waiting"
    second.get(proposal.url).submit("Approve")
    studio.pay()

    assert [world.wallets["lucky"].balance(), world.wallets["royal"].balance("bob")] == [
        balances[0] - 10,
        balances[1] + 10,
    ]


def test_month_end_lists_the_stakes_of_a_table_round_that_was_disputed_after_it_left(world, dealt, dealer, archive):
    archive.run()
    dealer.correct(BANKER_WINS)

    billing.close(world, APRIL)

    listed = [(own.kind, own.amount) for each in closing.summaries(APRIL) for own in each.unfinished]
    assert listed == [("disputed_round", 10)] * 2


def test_a_statement_links_to_archived_transactions_or_says_that_the_archive_is_away(world, seat, office, archive):
    bet, _ = play_round(seat, "spin")
    archive.run()
    clerk, rows = office.clerk("admin"), [HEADER, ["spin-bet", "bet", "99", "EUR", "ann"]]

    def matched():
        job = clerk.get("statement/").submit("Match", {"file": ("s.csv", as_csv(rows))}, party="provider spinworks")
        office.run_jobs_here()
        return job.reload()

    with archive.away():
        assert "Some of this is archived" in matched()
    assert matched().click("spin-bet").path == f"/admin/transactions/{bet.id}/"
