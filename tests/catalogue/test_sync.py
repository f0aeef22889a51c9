import asyncio
import json
import re
import threading
from decimal import Decimal

import pytest
from aiohttp import web
from django.core.management import CommandError

from aggregator.catalogue import daily
from aggregator.catalogue.models import GameSync
from tests.support import hub88
from tests.support.commands import ROOT
from tests.support.game_lists import ListServer, all_games, run, stored
from tests.support.waiting import eventually
from wallet.auth import signing
from wallet.models import Alert, UnfinishedUpgrade

KNOWN = [{"id": "gold-reels"}, {"id": "silver-reels"}]


@pytest.fixture
def lister():
    with ListServer() as server:
        yield server


def open_alerts(world):
    world.web.sweep("alerts")
    return dict(Alert.objects.filter(kind="game_list", cleared_at=None).values_list("party", "text"))


def test_a_signed_call_fetches_the_list_that_the_manual_shows(world, lister):
    with pytest.raises(CommandError, match="has no api_url"):
        run("sync_games")
    world.configure("spinworks", api_url=f"{lister.url}/v1/")
    [example] = re.findall(r'^\{"games".*?^\]\}', (ROOT / "docs/partners/providers.md").read_text(), re.M | re.S)
    lister.answer = {"games": [*json.loads(example)["games"], *KNOWN, *({"id": f"{n:099}"} for n in range(700))]}

    assert "702 added" in run("sync_games", "--dry-run")
    assert "702 added" in run("sync_games")

    method, path, headers, body = lister.calls[-1]
    assert (method, path, headers["X-Provider-Id"]) == ("GET", "/v1/games", "spinworks")
    signing.verify(["spinworks-secret"], method, path, headers, body)
    assert (stored("1000").enabled, stored("1000").blocked_countries) == (True, ["US", "FR"])


@pytest.mark.parametrize("provider_dialect", ["hub88"])
def test_a_hub88_list_is_translated_and_a_game_that_it_disables_is_retired(world, lister):
    world.configure("spinworks", api_url=lister.url, private_key=hub88.key_of("croupier").private)
    details = {"product": "Tiny", "category": "Video Slots", "platforms": ["GPL_MOBILE"], "rtp": "96.50"}
    details |= {"volatility": 5, "certifications": ["CURACAO", "MGA"], "languages": ["eng"], "freebet_support": True}
    games = [{"game_code": id, "enabled": True} for id in ("gold-reels", "silver-reels", "a", "b")]
    lister.answer = [*games, {"game_code": "c", "blocked_countries": ["US"], "url_background": "", **details}]
    run("sync_games")
    games[0]["enabled"] = False

    assert "0 added, 0 changed, 1 retired" in run("sync_games")

    method, path, headers, body = lister.calls[-1]
    hub88.key_of("croupier").verify(headers, body)
    assert (method, path, stored("gold-reels").disabled_as) == ("POST", "/game/list", "retired")
    game = stored("c")
    assert (game.studio, game.category, game.rtp, game.volatility) == ("Tiny", "slots", Decimal("96.5"), "high")
    assert (game.platforms, game.jurisdictions, game.languages) == (["mobile"], ["CW", "MT"], ["en"])
    assert (game.blocked_countries, game.free_rounds) == (["US"], True)


def test_a_doubtful_list_changes_nothing_and_raises_an_alert_until_a_good_one(world, lister):
    world.configure("spinworks", api_url=lister.url)
    before = all_games()
    for lister.answer, cause in [
        ({"games": []}, "has no games"),
        (web.Response(status=503), "HTTP 503"),
        (web.Response(text="<html>"), "not a list of games"),
        ([*KNOWN, {"id": "new", "blocked_countries": ["XX"]}], "game 3, .* not a known country"),
        ([*KNOWN, {"id": "new", "geo": ["US"]}], "looks like a list of countries(\n|$)"),
        ([KNOWN[0], {"id": "new"}], "would retire 1 of the provider's 2 games"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run("sync_games")
        assert re.search(cause, open_alerts(world)["spinworks"])
    assert all_games() == before

    lister.answer = KNOWN
    run("sync_games")

    assert open_alerts(world) == {}


def test_the_daily_run_adds_games_for_review_and_a_slow_provider_delays_no_other(world, lister):
    lister.answer, released = [*KNOWN, {"id": "new"}], threading.Event()
    with ListServer(before_answering=lambda: asyncio.to_thread(released.wait, 60)) as slow:
        world.configure("spinworks", api_url=lister.url)
        world.configure("cardhouse", api_url=slow.url)
        world.web.sweep("jobs")
        world.advance(hours=1)
        world.web.sweep("jobs")

        eventually(GameSync.objects.filter(provider__code="spinworks", unfinished_runs=0).exists, 60)
        assert (stored("new").enabled, stored("new").disabled_as, open_alerts(world)) == (False, "new", {})
        released.set()
        assert "has no games" in eventually(lambda: open_alerts(world), 60)["cardhouse"]
    assert "0 changed" in run("sync_games")


def test_a_provider_is_asked_daily_and_again_each_hour_after_a_run_that_died(world, lister, monkeypatch):
    started = []
    monkeypatch.setattr(daily._commands, "start", lambda claim, **_: started.append(claim()) or started[-1])

    def runs_after(**duration):
        started.clear()
        world.advance(**duration)
        world.web.sweep("jobs")
        return len(list(filter(None, started)))

    world.configure("spinworks", api_url=lister.url)
    assert (runs_after(hours=0), runs_after(hours=1)) == (0, 1)
    daily.note_success(stored("gold-reels").provider, is_daily=True)
    assert [runs_after(hours=hours) for hours in (23, 1, 0.5, 0.5, 1)] == [0, 1, 0, 1, 1]
    assert "cut short 2 times" in open_alerts(world)["spinworks"]

    UnfinishedUpgrade.objects.create(from_format=1)
    assert runs_after(days=1) == 0
    UnfinishedUpgrade.objects.all().delete()
    world.configure("spinworks", enabled=False)
    assert (runs_after(days=1), open_alerts(world)) == (0, {})


def test_a_provider_whose_api_is_only_for_grants_is_not_asked_for_a_list(world, lister):
    world.configure("spinworks", api_url=lister.url, api_lists_games=False)

    daily.start_due()

    assert not GameSync.objects.exists()
    with pytest.raises(CommandError, match="api_lists_games = false"):
        run("sync_games")
    assert open_alerts(world) == {}
