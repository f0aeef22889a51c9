"""Brands, player ids and units in cases and reports, and the wins that could not be sent."""

from io import BytesIO

import openpyxl
import pytest

from aggregator.backoffice.models import Job
from wallet.models import Player

MILLI = {"BTC": {"code": "mBTC", "size": "0.001"}}


@pytest.fixture
def branded(world):
    world.configure("lucky", brands=[{"code": "uk"}, {"code": "de"}])
    world.seat("ann", brand="uk", country="GB").bet("b1", round_id="at-uk")
    world.seat("bob", brand="de").bet("b2", "3", round_id="at-de")
    world.seat("ann", operator="royal").bet("b3", round_id="at-royal")


def test_lists_show_the_brand_and_filter_by_it(office, branded):
    clerk = office.clerk()

    for section in ("rounds", "transactions"):
        assert ["bob lucky / de" in row for row in clerk.get(f"{section}/", brand="de").rows()] == [True]
    assert not office.clerk("support", "royal").get("rounds/").main.select("[name=brand]")


def test_a_player_id_finds_that_operators_player_alone(office, branded):
    id = Player.objects.get(name="ann", operator__code="lucky").id
    found = office.clerk().get("search/", q=f" {id} ")

    assert ("at-uk" in found, "at-royal" in found, len(found.click("See all").rows())) == (True, False, 1)
    assert "Brand uk Country GB" in (round := found.click("at-uk"))
    assert id in round
    assert "Nothing was found" in office.clerk("support", "royal").get("search/", q=id)


def test_a_report_has_a_row_for_each_brand_and_an_older_job_still_runs(office, branded):
    form = office.clerk("finance").get("report/")
    by_brand, by_game = (form.submit("Make the report", group_by=by, detail="on") for by in ("brand", "game"))
    older = Job.objects.get(options__by_game=True)
    del older.options["group_by"]
    older.save()

    office.run_jobs()

    assert "lucky, spinworks de 3.00 EUR" in by_brand.reload()
    assert "royal, spinworks no brand" in by_brand.reload()
    assert "lucky, spinworks gold-reels 13.00 EUR" in by_game.reload()
    for page, has_brands in (by_brand, True), (by_game, False):
        book = openpyxl.load_workbook(BytesIO(page.reload().click(".xlsx").response.content))
        for sheet in ("Summary", "Transactions"):
            assert any("uk" in row for row in book[sheet].values) == has_brands


def pages_about(clerk, win):
    paths = ("", "attention/", "alerts/", f"rounds/{win.round_id}/", f"transactions/{win.id}/")
    return [*map(clerk.get, paths), clerk.get("propose/", action="settle_outside", ids=win.id)]


def test_a_win_that_was_rounded_up_is_never_called_refused_and_its_reissue_says_what_it_pays(world, first, second):
    world.configure("spinworks", units=MILLI)
    seat = world.seat(currency="BTC")
    seat.bet("b1", "1", currency="mBTC")
    seat.win("w1", "0.0000015", bet="b1", currency="mBTC")
    win = world.recorded("w1")
    world.web.sweep("alerts")

    *_, round, page, _ = pages = pages_about(first, win)
    preview = page.click("Reissue")

    assert [page for page in (*pages, preview) if "refus" in page.text.lower()] == []
    assert "The provider counts in mBTC = 0.001 BTC" in round
    assert "Amount 0.00000001 BTC Rounded up from 0.0000015 mBTC" in page
    assert "a reissue pays the amount that it was rounded up to" in preview
    second.get(preview.submit("Ask for approval", reason="A satoshi").url).submit("Approve")
    world.deliver_all()
    assert "Still owed nothing" in round.reload()


@pytest.mark.parametrize("wallet_dialect", ["hub88"])
def test_a_win_that_the_wallets_dialect_cannot_carry_can_only_be_settled_outside(world, office, first, seat):
    seat.bet("b1", round_id="fine")
    seat.win("too-fine", "0.000001", bet="b1", round_id="fine")
    win = world.recorded("too-fine")
    first.find("fine").submit("Raise a dispute", reason="Not paid")
    *_, page, _ = pages = pages_about(first, win)
    refund = first.get("propose/", action="refund", round=win.round_id)

    assert [page for page in (*pages, refund) if "refus" in page.text.lower()] == []
    assert "wins were never sent" in refund
    assert (page.offers("Reissue"), page.offers("Mark as settled outside")) == (False, True)
    assert "would only be held again" in first.get("propose/", action="reissue", ids=win.id)
    office.refused_win()
    assert "can only be settled outside: 1" in first.get("attention/").act_on_all("reissue")
