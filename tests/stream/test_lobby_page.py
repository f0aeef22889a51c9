"""The demo's lobby in a real browser, served from another origin than the stream."""

from decimal import Decimal

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from aggregator.demo.lobby import Lobby
from tests.support.wallet import HttpServer

expect.set_options(timeout=20_000)


@pytest.fixture
def page(world, stream, browser):
    server = HttpServer(Lobby(world.web.url, "lucky", "lucky-secret", "lucky-key", Decimal(100)).application())
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.clock.set_fixed_time(timezone.now())
    page.goto(server.url)
    expect(page.locator("#status")).to_have_text("Live")
    yield page
    page.close()
    server.stop()
    assert errors == []


def test_a_visitor_watches_a_round_bets_on_it_and_is_paid(world, page, studio, dealer):
    studio.configure("bac-1", name="<b>One</b>")
    table = page.locator("article", has_text="<b>One</b>")
    on_player = table.get_by_role("button", name="player \N{MULTIPLICATION SIGN}2")
    expect(on_player).to_be_disabled()

    dealer.open(seconds=12)
    expect(table.locator(".clock")).to_have_text("Bet now: 12 s")
    on_player.click()
    expect(page.locator("#balance")).to_have_text("95.00 EUR")

    world.advance(seconds=1)
    dealer.close()
    dealer.card("P1", "9S")
    expect(table.locator(".card")).to_have_text(["9♠"])
    expect(on_player).to_be_disabled()

    dealer.result()
    studio.pay()
    expect(table.locator(".results li")).to_have_text(["P"])
    expect(page.locator("#balance")).to_have_text("105.00 EUR")


def test_it_loads_again_after_a_loss_and_stays_away_once_displaced(page, stream, dealer):
    stream.stop_relays()
    dealer.open()
    dealer.cancel()
    stream.redis.flushall()
    stream.start_relay()
    expect(page.locator(".results li")).to_have_count(1)

    stream.key(slots=1)
    stream.join()
    expect(page.locator("#status")).to_have_text("Opened elsewhere")
