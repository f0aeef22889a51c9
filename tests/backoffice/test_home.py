import json

import pytest

from settlement.models import TableRound
from tests.support import billing
from tests.support.wallet import fail


def test_each_number_on_the_home_page_leads_to_a_list_of_that_length(world, office, dealer):
    office.disputed_round(dealer)
    office.refused_win()
    office.refused_win("bob", "royal", id="w2")
    world.web.sweep("alerts")

    for clerk, refused in (office.clerk(), 2), (office.clerk("support", "lucky"), 1):
        home = clerk.get()
        assert f"{refused} Need attention" in home
        assert "1 Disputed table rounds" in home
        for tile in home.rows(".tile"):
            assert len(home.click(tile).rows()) == int(tile.split()[0]), tile


def test_the_home_page_shows_how_wallets_and_tables_are_doing(world, office, dealer, seat, wallet):
    dealer.open()
    world.seat("bob", operator="royal").bet()
    seat.bet("b1")
    wallet.script("win", fail)
    seat.win(bet="b1")

    rows = office.clerk().get().rows(".halves tr")

    assert [row.split()[:5] for row in rows[1:3]] == [
        ["lucky", "degraded", "1", "of", "2"],
        ["royal", "ok", "0", "of", "1"],
    ]
    assert "bac-1 ok r1 taking bets" in rows


def test_a_wallet_is_shown_as_failing_while_its_alert_is_open_however_well_it_did_before(world, office, seat, wallet):
    for _ in range(100):
        seat.win(amount="1", kind="promo")
    wallet.script("win", *[fail] * 5)
    for number in range(5):
        seat.win(kind="promo", round_id=f"failed-{number}")
    world.web.sweep("alerts")
    home = office.clerk().get()

    assert "lucky failing 5 of 105" in home

    for _ in range(20):
        seat.win(amount="1", kind="promo")
    world.web.sweep("alerts")

    assert "lucky ok 5 of 125" in home.reload()


def test_the_charts_count_each_transaction_once_and_only_the_readers_own(world, office):
    for _ in range(2):
        seat = world.seat()
        seat.bet(amount="10")
        seat.win(amount="4")
        world.seat("bob", operator="royal").bet(amount="1")
        world.advance(days=1)
        world.web.sweep("takings")
        world.web.sweep("takings")

    home = office.clerk().get()

    assert "Turnover 22.00 EUR GGR 14.00 EUR" in home
    assert json.loads(home.main.select_one("canvas")["data-value"])["datasets"][0]["data"][-3:] == ["11", "11", "0"]
    assert "Turnover 20.00 EUR GGR 12.00 EUR" in office.clerk("finance", "lucky").get()


def test_the_charts_have_the_last_moments_play_and_say_when_the_sweep_is_far_behind(world, office, seat):
    seat.bet(amount="10")
    home = office.clerk().get()

    assert "Turnover 10.00 EUR" in home
    assert "may be missing" not in home

    world.advance(minutes=10)

    assert "may be missing" in home.reload()

    world.web.sweep("takings")

    assert "Turnover 10.00 EUR" in (home := home.reload())
    assert "may be missing" not in home


def test_those_who_may_close_a_month_are_told_when_one_is_ready(world, office, seat):
    def tiles(*who):
        return [tile.get_text() for tile in office.clerk(*who).get().main.select('.tile[href="/admin/month-end/"]')]

    seat.bet()
    assert tiles("finance") == []

    world.advance(days=32)
    assert tiles("finance") == ["March 2027 is ready to be closed"]
    assert tiles("support") == tiles("finance", "lucky") == []

    billing.close(world)
    assert tiles("finance") == []


@pytest.mark.parametrize("name", ["player", "their id", "our id", "their round", "our round", "key", "table and key"])
def test_one_box_finds_a_record_by_any_of_its_names(office, dealer, name):
    office.disputed_round(dealer, "shoe-7")
    win = office.refused_win("carol")
    text, page = {
        "player": ("carol", f"rounds/{win.round_id}"),
        "their id": ("w1", f"transactions/{win.id}"),
        "our id": (str(win.id).upper(), f"transactions/{win.id}"),
        "their round": ("round-w1", f"rounds/{win.round_id}"),
        "our round": (str(win.round_id), f"rounds/{win.round_id}"),
        "key": ("shoe-7", f"table-rounds/{TableRound.objects.get().id}"),
        "table and key": ("bac-1/shoe-7", f"table-rounds/{TableRound.objects.get().id}"),
    }[name]

    assert office.clerk().get("search/", q=f" {text} ").main.select(f'a[href="/admin/{page}/"]')


def test_a_list_is_filtered_and_paged(world, office, seat):
    seat.bet("b1", "7")
    seat.rollback(of="b1")
    world.advance(days=1)
    seat = world.seat()
    for _ in range(51):
        seat.bet(amount="1")
    clerk = office.clerk()

    first = clerk.get("transactions/", day="2027-03-02")

    assert (len(first.rows()), len(first.click("Next").rows())) == (50, 1)
    [row] = clerk.get("transactions/", operation="rollback", state="confirmed").rows()
    assert "rollback 7.00 EUR" in row
    assert "Nothing matches" in clerk.get("transactions/", operator="royal")
