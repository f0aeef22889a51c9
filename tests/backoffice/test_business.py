"""The Business page, as finance reads it."""

import json
from datetime import timedelta

import pytest

from aggregator.backoffice.business import page as business
from tests.support.billing import MARCH, add_rates, close, spin


@pytest.fixture
def look(world, office):
    """Opens the page once the sweep has caught up."""
    games = [{"code": "gold-reels", "name": "Gold Reels", "rtp": "96"}]
    world.configure("spinworks", games=games)
    world.configure("cardhouse", games=[{"code": "blackjack", "name": "Blackjack", "rtp": "99"}])
    world.configure("lucky", brands=[{"code": "red"}])

    def open_page(role="finance", employer=None, **query):
        world.advance(minutes=2)
        world.web.sweep("takings")
        return office.clerk(role, employer).get("business/", **query)

    return open_page


def table(page):
    return [row.replace("few rounds ", "") for row in page.rows(".rows tr")[1:]]


def names(page):
    return page.rows(".rows td .link")


def charted(page, number):
    data = json.loads(page.main.select("canvas")[number]["data-value"])
    return data["labels"], {series["label"]: series["data"] for series in data["datasets"]}


def test_every_grouping_shows_the_same_play_and_one_currency_needs_no_rate(world, look):
    spin(world, "300", "150", currency="JPY", brand="red")
    spin(world, "50", currency="JPY", brand="red")("bet")
    world.advance(days=1)
    spin(world, "100", "200", currency="JPY", operator="royal", provider="cardhouse")
    slots, cards = "300 JPY 150 JPY 2 50.00% 96.00% -46.00", "100 JPY -100 JPY 1 200.00% 99.00% +101.00"

    page = look()

    assert "Turnover 400 JPY GGR 50 JPY Rounds 3 Actual RTP few rounds 87.50% Stated RTP 96.75%" in page
    assert table(page) == [f"2027-03-02 {cards}", f"2027-03-01 {slots}"]
    assert table(page.click("By operator")) == [f"lucky {slots}", f"royal {cards}"]
    assert table(page.click("By brand")) == [f"lucky / red {slots}", f"royal / no brand {cards}"]
    assert table(page.click("By provider")) == [f"spinworks {slots}", f"cardhouse {cards}"]
    assert table(page.click("By game")) == [
        f"Gold Reels spinworks, gold-reels {slots}",
        f"Blackjack cardhouse, blackjack {cards}",
    ]
    (labels, money), (_, rtp) = charted(page, 0), charted(page, 1)
    assert (labels[-3:], money["GGR"][-3:]) == (["28 Feb", "1 Mar", "2 Mar"], ["0", "150", "-100"])
    assert (rtp["Actual %"][-3:], rtp["Rounds"][-3:]) == ([None, "50.00", "200.00"], [0, 2, 1])


def test_each_day_is_converted_at_its_own_rate_and_a_closed_month_reads_the_same(world, look):
    add_rates(JPY="15", USD="1.5")
    add_rates(MARCH + timedelta(days=1), JPY="30")
    spin(world, "10")
    spin(world, "100", currency="JPY")
    world.advance(days=1)
    spin(world, "100", "30", currency="JPY")

    assert "Turnover 20.00 EUR GGR 19.00 EUR" in look()
    assert "Turnover 30.00 USD GGR 28.50 USD" in look(**{"in": "USD"})
    assert "Turnover 200 JPY GGR 170 JPY" in look(currency="JPY")

    close(world)

    assert "Turnover 20.00 EUR GGR 19.00 EUR" in look(**{"from": "2027-03-01"})


def test_a_missing_rate_stops_the_page_which_names_it_and_offers_a_way_on(world, look):
    add_rates(JPY="150")
    spin(world, "10")
    spin(world, "0.5", currency="BTC")
    spin(world, "100", currency="JPY")
    world.advance(days=8)
    spin(world, "100", currency="JPY")

    page = look()

    assert "There is no exchange rate for BTC on 2027-03-01; JPY on 2027-03-09." in page
    assert not page.main.select(".headline, .rows, canvas")
    assert page.main.select('.notice a[href="/admin/rates/"]')
    assert "Turnover 0.50000000 BTC" in page.click("Play in BTC")
    assert not look("finance", "lucky").offers("Add rates")
    assert "no exchange rate for CHF on 2027-03-01." in look(currency="EUR", **{"in": "CHF"})


def test_rtp_is_of_paid_play_and_says_what_it_rests_on(world, look):
    world.configure("cardhouse", games=[{"code": "blackjack", "rtp": ""}])
    spin(world, "60", "30")
    spin(world, "15", "45", kind="jackpot")
    spin(world, "5", "20", kind="free_round")
    world.seat().win(amount="7", kind="promo")
    spin(world, "25", provider="cardhouse")

    page = look(by="provider")

    assert "Turnover 100.00 EUR GGR -2.00 EUR Rounds 3" in page
    assert "75.00% 30.00% without jackpots Stated RTP 96.00% for 75.00% of turnover" in page
    assert "Promotion and free-round wins 27.00 EUR" in page
    assert table(page) == [
        "spinworks 75.00 EUR -27.00 EUR 2 100.00% 40.00% without jackpots 96.00% +4.00",
        "cardhouse 25.00 EUR 25.00 EUR 1 0.00% not stated",
    ]
    assert table(page.click("By day"))[0].endswith("of turnover")  # and no difference, of unlike play

    world.advance(days=1)
    world.seat().win(amount="7", kind="promo")

    assert table(look())[0] == "2027-03-02 0.00 EUR -7.00 EUR 0 no turnover"


def test_only_an_rtp_with_few_rounds_is_marked_and_such_rows_can_be_left_out(world, look, monkeypatch):
    monkeypatch.setattr(business.figures, "FEW_ROUNDS", 2)
    for provider in ("spinworks", "spinworks", "cardhouse"):
        spin(world, "1", provider=provider)

    assert ["few rounds" in row for row in look(by="game").rows(".rows tr")[1:]] == [False, True]
    assert names(page := look(by="game", min_rounds=2)) == ["Gold Reels"]
    assert "Turnover 3.00 EUR" in page
    assert "include 1 more with fewer rounds" in page


def test_a_row_leads_to_its_own_play_by_the_next_grouping(world, look):
    spin(world, "1", brand="red")
    spin(world, "2", brand="red", provider="cardhouse")
    spin(world, "4")
    spin(world, "8", operator="royal")
    world.advance(days=1)
    spin(world, "16", brand="red")
    page = look()

    assert "Turnover 4.00 EUR" in page.click("By brand").click("lucky / no brand")
    assert names(page.click("By game").click("Gold Reels")) == ["2027-03-02", "2027-03-01"]
    for name, turnover in ("2027-03-01", 15), ("lucky", 7), ("lucky / red", 3), ("spinworks", 1):
        assert f"Turnover {turnover}.00 EUR" in (page := page.click(name))
    assert [row.split()[0] for row in table(page)] == ["Gold"]


def test_rows_are_sorted_paged_and_found_by_a_part_of_their_name(world, look, monkeypatch):
    monkeypatch.setattr(business, "ROWS_A_PAGE", 1)
    spin(world, "10", "9")
    spin(world, "5", provider="cardhouse")
    page = look(by="game")

    assert (names(page), names(page.click("Next"))) == (["Gold Reels"], ["Blackjack"])
    assert names(by_ggr := page.click("GGR")) == ["Blackjack"]
    assert names(by_ggr.click("Next")) == names(by_ggr.click("GGR")) == ["Gold Reels"]
    assert "Turnover 5.00 EUR" in look(game="JACK")


def test_an_operators_staff_see_only_their_own_play_in_their_own_days(world, look):
    world.configure("lucky", time_zone="Pacific/Kiritimati")
    spin(world, "10")
    spin(world, "100", operator="royal", currency="JPY", provider="cardhouse")

    page = look("finance", "lucky", operator="royal")

    assert table(page) == ["2027-03-02 10.00 EUR 10.00 EUR 1 0.00% 96.00% -96.00"]
    assert "royal" not in str(page.main)
    assert "No play matches" in look("finance", "lucky", provider="cardhouse")
    assert look("support").status == look("support", "lucky").status == 403


def test_it_says_when_the_totals_are_behind(world, look):
    spin(world, "10")
    assert "may be missing" not in (page := look())

    spin(world, "5")
    assert "Turnover 15.00 EUR" in page.reload()

    world.advance(minutes=10)
    assert "Play since 2027-03-01 12:01:00 may be missing" in page.reload()


def test_a_mangled_question_gets_its_cause_or_nothing(world, office):
    spin(world, "10")
    clerk = office.clerk("finance")

    for query, answer in {
        "from=March": "Must be a date such as",
        "from=2027-03-02&to=2027-03-01": "Must not be before the first day",
        "from=1970-01-01": "over 366 days",
        "from=2100-12-31&to=2100-12-31": "No play matches",
        "from=1970-01-01&to=1970-01-01": "No play matches",
        "in=euros": "Must be an upper-case code",
        "by=player": "no such grouping",
        "sort=_asdict": "Select a valid choice",
        "min_rounds=many": "Enter a whole number",
        "operator=nobody": "No play matches",
        "provider=nobody&brand={x}&game=%25'": "No play matches",
        "p=-1e9": "1 row",
    }.items():
        assert answer in clerk.get(f"business/?{query}"), query
