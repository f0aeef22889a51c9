"""An operator's own calls to Croupier."""

import json

import pytest
import urllib3

from aggregator.client_api import games
from aggregator.operators import game_lists
from tests.support.hub88 import key_of
from tests.support.partners import Seat, send
from wallet import database
from wallet.models import Session

pytestmark = pytest.mark.parametrize("wallet_dialect", ["hub88"])

LAUNCH = {"game_code": "gold-reels", "user": "ann", "currency": "EUR"}


@pytest.fixture
def call(world, monkeypatch):
    monkeypatch.setenv("LUCKY_PUBLIC_KEY", key_of("lucky").public)
    world.configure("lucky", operator_id=7, public_key="env:LUCKY_PUBLIC_KEY")
    templates = {
        "launch_url": "https://g.example/{game}?{mode}={session}",
        "replay_url": "https://g.example/{round_id}",
    }
    world.configure("spinworks", **templates)

    def post(path, body, key="lucky"):
        raw = body if isinstance(body, bytes) else json.dumps({"operator_id": 7} | body).encode()
        return send("POST", f"{world.web.url}/operator/generic/v2/game/{path}", raw, key_of(key).signed(raw))

    return post


def refusal(reply):
    assert list(reply.json) == ["error"]
    return reply.status, reply["error"].partition(":")[0]


def test_a_launch_gives_a_url_whose_play_reaches_the_wallet_in_its_own_words(world, call, wallet):
    world.configure("lucky", brands=[{"code": "red"}], units={"BTC": {"code": "mBTC", "size": "0.001"}})
    given = {"token": "login-7", "sub_partner_id": "red", "currency": "mBTC"}
    others = {"platform": "GPL_MOBILE", "lang": "et", "country": "EE", "ip": "192.0.2.1", "lobby_url": "", "meta": {}}

    reply = call("url", LAUNCH | given | others)

    session = Session.objects.get()
    assert (reply.status, reply.json) == (200, {"url": f"https://g.example/gold-reels?real={session.token}"})
    assert (session.platform, session.language, session.country, session.ip) == ("mobile", "et", "EE", "192.0.2.1")
    assert Seat(world.providers["spinworks"], session.token, "ann", "BTC").bet(amount="0.001").status == 200
    assert json.loads(wallet.calls[0].raw).items() >= (LAUNCH | given | {"amount": 100_000}).items()


def test_a_demo_needs_no_user_and_makes_no_session(call):
    reply = call("url", {"operator_id": "7", "game_code": "gold-reels", "currency": "XXX", "country": "XX"})

    assert (reply.json, Session.objects.exists()) == ({"url": "https://g.example/gold-reels?demo="}, False)


def test_a_launch_that_cannot_be_made_names_the_field_at_fault(world, call):
    world.configure("lucky", blocked_countries=["FR"], brands=[{"code": "red"}])
    faults = [
        ({"user": None}, 400, "user"),
        ({"currency": "GBP"}, 400, "currency"),
        ({"country": "FR"}, 400, "country"),
        ({"country": "XX"}, 400, "country"),
        ({"platform": "mobile"}, 400, "platform"),
        ({"game_code": "blackjack"}, 400, "game_code"),  # Its provider has no launch URL.
        ({"game_code": "unheard-of"}, 404, "game_code"),
        ({"sub_partner_id": "blue"}, 404, "sub_partner_id"),
        ({"sub_partner_id": [1]}, 400, "sub_partner_id"),
    ]

    said = [refusal(call("url", LAUNCH | {"country": "DE"} | fault)) for fault, *_ in faults]

    assert said == [(status, field) for _, status, field in faults]


@pytest.mark.parametrize("path", ["url", "list", "round"])
def test_a_call_must_name_an_operator_and_be_signed_with_its_key(world, call, path):
    world.configure("royal", operator_id=8)

    assert refusal(call(path, LAUNCH, key="cardhouse")) == (401, "X-Hub88-Signature")
    assert refusal(call(path, LAUNCH | {"operator_id": 8})) == (401, "X-Hub88-Signature")
    assert refusal(call(path, LAUNCH | {"operator_id": 9})) == (404, "operator_id")
    assert {refusal(call(path, {"operator_id": id})) for id in (None, "lucky", 7.0, True)} == {(400, "operator_id")}
    assert {refusal(call(path, body)) for body in (b"[7]", b"\xff", b" " * 70_000)} == {(400, "body")}
    world.configure("lucky", allowed_ips=["192.0.2.0/24"])
    assert call(path, LAUNCH).status == 401


def test_a_replay_is_found_by_the_ids_that_the_wallet_was_sent(world, call, seat):
    bet, other = seat.bet("b1", round_id="spin-1"), seat.bet("b2", round_id="spin-2")
    anothers, round = world.seat(operator="royal").bet(), seat.read("b1")["round_id"]

    for asked in {"user": "ann", "round": round}, {"transaction_uuid": bet.id}:
        assert call("round", asked).json == {"url": "https://g.example/spin-1"}
    unknown = [
        {"user": "bob", "round": round},
        {"round": round, "transaction_uuid": other.id},
        {"transaction_uuid": anothers.id},
        {"round": "spin-1"},
    ]
    assert {call("round", asked).status for asked in unknown} == {404}
    assert refusal(call("round", {"user": "ann"})) == (400, "round")


class TestGameList:
    def test_has_each_game_in_the_dialects_words(self, world, call):
        details = {"name": "Gold", "studio": "Tiny", "category": "slots", "rtp": "96.5", "volatility": "high"}
        details |= {"thumbnail_url": "https://g.example/g.png", "released_on": "2026-05-01", "platforms": ["mobile"]}
        details |= {"free_rounds": True, "demo": False, "blocked_countries": ["FR"], "languages": ["en"]}
        world.configure("spinworks", games=[{"code": "gold-reels"} | details], jurisdictions=["MT"])

        assert call("list", {"product_code": "Tiny"}).json == [
            {
                "game_code": "gold-reels",
                "name": "Gold",
                "product": "Tiny",
                "category": "slots",
                "url_thumb": "https://g.example/g.png",
                "url_background": "https://g.example/g.png",
                "platforms": ["GPL_MOBILE"],
                "enabled": True,
                "freebet_support": True,
                "demo_game_support": False,
                "rtp": "96.5",
                "volatility": 6,
                "release_date": "2026-05-01",
                "blocked_countries": ["FR"],
                "certifications": ["MT"],
                "languages": ["en"],
            }
        ]
        [plain] = call("list", {"product_code": "cardhouse"}).json
        assert (plain["product"], plain["platforms"], plain["rtp"]) == (
            "cardhouse",
            ["GPL_DESKTOP", "GPL_MOBILE"],
            None,
        )
        assert call("list", {"product_code": "nobody"}).json == []

    @pytest.mark.parametrize("games_in_a_part", [1, 2, 500])
    def test_is_one_array_of_what_the_operator_may_launch(self, world, studio, call, monkeypatch, games_in_a_part):
        monkeypatch.setattr(game_lists, "GAMES_IN_A_PART", games_in_a_part)
        world.configure("lucky", blocked_games=["gold-reels"])

        assert [game["game_code"] for game in call("list", {}).json] == ["blackjack", "silver-reels"]

    def test_that_fails_part_way_cannot_be_taken_for_the_whole(self, call, monkeypatch):
        offered_after = games.offered_after

        def failing_later(operator, wanted, code, most):
            if code:
                raise database.unavailable()
            return offered_after(operator, wanted, code, most)

        monkeypatch.setattr(game_lists, "GAMES_IN_A_PART", 1)
        monkeypatch.setattr(games, "offered_after", failing_later)

        with pytest.raises(urllib3.exceptions.ProtocolError):
            call("list", {})
