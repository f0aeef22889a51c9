"""The demo's lobby in a real browser, served from another origin than the stream."""

import re
from decimal import Decimal

import pytest
from aiohttp import web
from django.utils import timezone
from playwright.sync_api import expect

from aggregator.demo import lobby
from tests.support.partners import send
from tests.support.studio import BANKER_WINS, PLAYER_WINS, dealt
from tests.support.wallet import HttpServer, fail, refuse

expect.set_options(timeout=20_000)

# Banker has Bull 7, and loses only to Player 1's Five Faces.
NIU_NIU = dealt("AC KS 10S 10H 3S 4S JS JH JD QS QH AS AH 2S 2H 9D KH 10D 10C 3H 4H", "niu_niu")


def serve_lobby(url, key="lucky-key", port=0):
    return HttpServer(lobby.Lobby(url, "lucky", "lucky-secret", key, Decimal(100)).application(), port)


@pytest.fixture
def server(world, stream):
    with serve_lobby(world.web.url) as server:
        yield server


@pytest.fixture
def page(server, studio, browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.clock.set_fixed_time(timezone.now())
    page.goto(server.url)
    expect(page.locator("#status")).to_have_text("Live")
    yield page
    page.close()
    assert errors == []


def zone(page, name):
    return page.locator(f"button[value={name}]").first


def test_a_bet_outlasts_a_reload_and_is_paid_and_a_correction_is_redrawn_and_announced(world, page, studio, dealer):
    studio.configure("bac-1", name="<b>One</b>")
    table, balance = page.locator("article", has_text="<b>One</b>"), page.locator("#balance")
    expect(table.locator(".limits")).to_have_text("€0.10 to €50.00 on each zone")
    expect(zone(page, "player")).to_be_disabled()

    dealer.open(seconds=12)
    expect(table.locator(".clock")).to_have_text("Bet now: 12 s")
    zone(page, "player").click()
    expect(balance).to_have_text("€95.00")
    visitor = page.locator("#player").inner_text()
    page.reload()
    expect(page.locator("#player")).to_have_text(visitor)
    expect(balance).to_have_text("€95.00")
    expect(zone(page, "player").locator(".stake")).to_have_text("€5.00")
    expect(page.locator("#bets b")).to_have_text(["In play"])

    world.advance(seconds=1)
    dealer.close()
    dealer.card("P1", "9S")
    expect(table.locator(".card")).to_have_text(["9♠"])
    expect(zone(page, "player")).to_be_disabled()

    dealer.result()
    studio.pay()
    expect(table.locator(".outcome")).to_have_text("Player wins, 9 to 5")
    expect(table.locator(".results li")).to_have_text(["Player 9"])
    expect(page.locator("#bets b")).to_have_text(["Won €5.00"])
    expect(balance).to_have_text("€105.00")

    dealer.open("r2")
    dealer.correct(BANKER_WINS)
    studio.pay()
    expect(table.locator(".outcome")).to_have_text("Last round: Banker wins, 9 to 5 Corrected")
    expect(table.locator(".card")).to_have_text(["2♥", "3♣", "9♠", "K♦"])
    expect(page.locator("#notices li")).to_contain_text(
        ["The result was corrected. Your bet now stands as: Lost €5.00"]
    )
    expect(balance).to_have_text("€95.00")


def test_a_bet_on_a_held_round_is_under_review_and_a_refund_after_a_win_is_announced(page, studio, dealer):
    dealer.open()
    zone(page, "player").click()
    expect(page.locator("#bets b")).to_have_text(["In play"])
    dealer.result(PLAYER_WINS | {"winner": "B"})
    expect(page.locator("#bets b")).to_have_text(["Under review"])
    expect(page.locator(".outcome:not(:empty)")).to_have_text("The result is being checked")

    dealer.correct(PLAYER_WINS)
    studio.pay()
    expect(page.locator("#bets b")).to_have_text(["Won €5.00"])
    dealer.cancel()
    studio.pay()
    expect(page.locator("#notices li")).to_contain_text(["Your bet now stands as: Refunded"])
    expect(page.locator("#balance")).to_have_text("€100.00")


def test_on_a_phone_a_losing_double_bet_is_listed_as_lost_and_the_balance_stays_in_view(page, studio, wallet):
    page.set_viewport_size({"width": 390, "height": 700})
    dealer, table = studio.dealer("N001"), page.locator("[data-game=niu_niu]")
    dealer.open()
    zone(page, "p2_double").click()
    expect(page.locator("#balance")).to_have_text("€75.00")
    expect(page.locator("#bets li")).to_contain_text(re.compile("€5.00 on Player 2 double.*€25.00 taken"))
    zone(page, "p1_equal").click()
    expect(page.locator("#balance")).to_have_text("€70.00")
    expect(page.locator("#balance")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY > 700 && document.documentElement.scrollWidth === 390")

    dealer.result(NIU_NIU)
    studio.pay()
    expect(table.locator(".outcome")).to_have_text("Player 1 beats Banker")
    expect(table.locator(".score")).to_have_text(["Bull 7", "Five Faces", "No Bull", "Bull 7"])
    expect(page.locator("#bets li", has_text="Player 2 double").locator("b")).to_have_text("Lost €10.00")
    expect(page.locator("#bets li", has_text="Player 1 equal").locator("b")).to_have_text("Won €4.75")
    assert wallet.balance(page.locator("#player").inner_text()) == Decimal("94.75")
    expect(page.locator("#balance")).to_have_text("€94.75")


def test_failures_are_told_in_plain_words_that_a_later_bet_leaves_standing(page, studio, dealer, wallet):
    notices, player = page.locator("#notices li"), zone(page, "player")
    dealer.open()
    wallet.script("bet", fail)
    player.click()
    expect(notices).to_contain_text(["Your wallet did not answer in time"])

    page.route("**/bets", lambda route: route.abort(), times=1)
    player.click()
    expect(notices.nth(1)).to_contain_text("We could not confirm this bet")
    expect(player).to_have_attribute("aria-busy", "false")

    page.get_by_label("50").check()
    player.click()
    expect(page.locator("#balance")).to_have_text("€50.00")
    player.dblclick()
    expect(page.locator("#bets .refused")).to_have_count(3)
    expect(notices).to_contain_text(["did not answer", "could not confirm", "for a round are €0.10 to €50.00"])
    notices.first.get_by_label("Dismiss").click()
    expect(notices).to_have_count(2)

    wallet.script("win", refuse())
    dealer.result()
    studio.pay()
    expect(page.locator("#bets .paying b")).to_have_text("Waiting for the wallet")
    expect(page.locator("#bets .refused b")).to_have_text(["Not taken"] * 3)
    expect(page.locator("#balance")).to_have_text("€50.00")


def test_it_comes_back_after_a_loss_or_a_restart_and_stays_away_once_displaced(world, page, server, stream, dealer):
    stream.stop_relays()
    dealer.open()
    dealer.cancel()
    stream.redis.flushall()
    stream.start_relay()
    expect(page.locator(".results li")).to_have_text(["Void"])

    server.stop()
    stream.key(key="the-next-key")
    expect(page.locator("#status")).to_have_text("Reconnecting")
    with serve_lobby(world.web.url, "the-next-key", server.port):
        expect(page.locator("#status")).to_have_text("Live", timeout=60_000)

    stream.key(key="the-next-key", slots=1)
    stream.join(api_key="the-next-key")
    expect(page.locator("#status")).to_have_text("Opened elsewhere")


def test_its_back_end_gives_up_on_a_croupier_that_is_down_and_serves_only_visitors(monkeypatch):
    monkeypatch.setattr(lobby, "GIVE_UP_AFTER_S", 0.05)
    with HttpServer(web.Application()) as stopped:
        pass

    with serve_lobby(stopped.url) as server:
        assert send("GET", f"{server.url}/visitors/visitor-0a1b2c")["code"] == "UNAVAILABLE"
        assert send("GET", f"{server.url}/visitors/high-roller").status == 404
