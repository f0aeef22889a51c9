"""Croupier's calls about games: launching, listing, replaying and ending them."""

import asyncio
import threading

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from tests.support.partners import meanwhile
from tests.support.waiting import eventually
from wallet.models import Game, GameEnding, Round

URL = {"error": "0", "gameURL": "https://games.example/1"}
TERMINATE = "CasinoGameAPI/game/session/terminate/"


def test_a_launch_asks_for_its_url_and_sends_no_empty_value(operator, seat, api, caplog):
    api.script("url", URL, URL | {"error": 0}, {"error": 7, "description": "a token"}, URL | {"gameURL": "data:,"})
    real = {"game": "gold-reels", "player": "ann", "currency": "EUR", "language": "pt-BR", "country": "BR"}
    real |= {"platform": "mobile", "return_url": "https://casino.example/?a=1&b=é"}

    replies = [operator.post("/api/v1/sessions", asked) for asked in (real, {"game": "gold-reels", "mode": "demo"})]

    assert [reply["launch_url"] for reply in replies] == [URL["gameURL"]] * 2
    assert [call.form for call in api.calls] == [
        {"symbol": "gold-reels", "language": "pt", "platform": "MOBILE", "playMode": "REAL", "country": "BR"}
        | {"token": replies[0]["session"], "externalPlayerId": seat.user_id, "currency": "EUR"}
        | {"lobbyUrl": real["return_url"]},
        {"symbol": "gold-reels", "language": "en", "platform": "WEB", "playMode": "DEMO"},
    ]
    assert [operator.post("/api/v1/sessions", real).error for _ in range(2)] == [(503, "UNAVAILABLE")] * 2
    assert ("error 7" in caplog.text, "a token" in caplog.text) == (True, False)


def test_a_replay_names_the_round_as_the_provider_does_and_a_prize_has_none(operator, seat, api):
    seat.bet(round_id="51/03"), seat.win("p/1", kind="promo")
    api.script("OpenHistoryExtended", {"error": 0, "url": "https://games.example/history"})

    played, prize = (
        operator.get(f"/api/v1/rounds/{round.id}/replay") for round in Round.objects.order_by("-closed_at")
    )

    assert (played["url"], prize.status) == ("https://games.example/history", 404)
    assert [call.form for call in api.calls] == [{"playerId": seat.user_id, "gameId": "gold-reels", "roundId": "51/03"}]


def test_the_list_of_games_is_read_and_an_error_retires_nothing(api):
    new = {"gameID": "vs20new", "gameName": "New™", "typeDescription": "Video Slots", "platform": "MOBILE,DOWNLOAD"}
    new |= {"demoGameAvailable": True, "frbAvailable": True, "jurisdictions": ["99", "UK", "MT", "ON", "X1"]}
    games = [new, {"gameID": "gold-reels"}, {"gameID": "silver-reels"}]
    api.script("getCasinoGames", {"error": "0", "gameList": games}, {"error": "2", "gameList": []}, {"error": 0}, [])

    call_command("sync_games", "--provider=spinworks")
    for cause in "error 2", "not a list of games", "not a JSON object":
        with pytest.raises(CommandError, match=cause):
            call_command("sync_games", "--provider=spinworks")

    game = Game.objects.get(provider_game_code="vs20new")
    assert (game.name, game.category, game.platforms) == ("New™", "slots", ["mobile"])
    assert (game.demo, game.free_rounds, sorted(game.jurisdictions)) == (True, True, ["CA-ON", "GB", "MT"])


class TestEndingGames:
    @pytest.fixture
    def control(self, operator):
        return lambda path, **fields: operator.post(f"/api/v1/{path}", fields or {"player": "ann"})

    @pytest.mark.parametrize("path", ["players/block", "sessions/end"])
    def test_the_provider_is_asked_once_for_each_currency(self, world, control, seat, api, path):
        api.script("url", *[URL] * 3)
        world.seat(), world.seat(currency="JPY"), world.seat("bob"), world.seat(provider="cardhouse")

        control(path)
        world.web.sweep()
        world.sweep_after(minutes=1)

        asked = sorted(call.form["externalPlayerId"] for call in api.calls if call.path == TERMINATE)
        assert (asked, GameEnding.objects.count()) == ([seat.user_id, f"{seat.player_id}_JPY"], 0)

    def test_it_is_tried_a_few_times_and_then_given_up(self, world, control, seat, api):
        api.script("terminate", 502, *[{"error": "1"}] * 9)
        control("sessions/end", session=seat.session)
        counts = []

        for seconds in 0, 4, 1, 10, 20, 40, 3600:
            world.sweep_after(seconds=seconds)
            counts.append(len(api.calls))

        assert (counts, GameEnding.objects.count()) == ([1, 1, 2, 3, 4, 5, 5], 0)

    def test_a_retry_never_ends_a_game_that_was_launched_since(self, world, control, api):
        api.script("terminate", 502)
        api.script("url", URL)
        control("sessions/end")
        world.web.sweep()

        world.seat()
        world.sweep_after(minutes=1)

        assert [call.path for call in api.calls] == [TERMINATE, "CasinoGameAPI/game/url/"]

    def test_a_block_that_is_over_ends_nothing(self, world, control, api):
        control("players/block"), control("players/unblock")
        world.web.sweep()

        assert (api.calls, GameEnding.objects.count()) == ([], 0)

    def test_a_dialect_that_cannot_end_a_game_is_not_asked(self, world, control, api):
        world.configure("spinworks", dialect="native", allow_dialect_change=True, login=None, free_round_wins=None)
        control("players/block")
        world.web.sweep()

        assert (api.calls, GameEnding.objects.count()) == ([], 0)

    def test_nothing_is_locked_while_the_provider_is_waited_for(self, world, control, seat, api):
        released = threading.Event()

        async def slowly():
            await asyncio.to_thread(released.wait, 10)
            return {"error": 0}

        api.script("terminate", slowly)
        seat.bet("b1")
        control("players/block")
        sweep = meanwhile(world.web.sweep)
        eventually(lambda: api.calls)

        assert seat.win(bet="b1").status == 200
        with transaction.atomic():
            assert GameEnding.objects.select_related("session").select_for_update(nowait=True).get().attempts == 1
        released.set()
        sweep.result()
