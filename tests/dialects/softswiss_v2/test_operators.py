"""An operator's launch and list of games, called through a vendor's SDK."""

from http.client import IncompleteRead

import beexar
import pytest

from aggregator.client_api import games as catalogue
from aggregator.operators import game_lists
from tests.support.partners import Seat, send
from wallet import database
from wallet.models import Session

ANN = {"game": "gold-reels", "account": {"id": "ann", "currency": "EUR"}}


@pytest.fixture
def wallet_dialect():
    return "softswiss-v2"


@pytest.fixture
def client_of(world, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    world.configure("spinworks", launch_url="https://games.example/{game}?mode={mode}&back={return_url}&s={session}")
    return lambda code, secret=None: beexar.Client(code, secret or f"{code}-secret", base_url=world.web.url)


@pytest.fixture
def client(client_of):
    return client_of("lucky")


def refusal(call, *arguments):
    with pytest.raises(beexar.ApiError) as caught:
        call(*arguments)
    return caught.value.http_status, caught.value.api_code, caught.value.api_message.partition(":")[0]


def test_a_launch_makes_a_session_whose_wallet_calls_carry_the_operators_session_id(world, client, wallet):
    more = {"session_id": "theirs", "locale": "de", "ip": "", "client_type": "mobile", "urls": {"return_url": "home"}}

    url, _, session = client.launch_real(ANN | more).partition("&s=")
    Seat(world.providers["spinworks"], session, "ann", "EUR").bet()

    assert url == "https://games.example/gold-reels?mode=real&back=home"
    assert list(Session.objects.values_list("language", "platform")) == [("de", "mobile")]
    assert [(call["player"], call["token"]) for call in wallet.calls] == [("ann", "theirs")]


def test_a_demo_stores_no_session_and_neither_launch_takes_the_others_body(client):
    demo = {"game": "gold-reels", "currency": "EUR", "balance": "10000"}

    assert "mode=demo" in client.launch_demo(demo)
    assert refusal(client.launch_demo, ANN) == refusal(client.launch_real, demo) == (400, "400", "account")
    assert not Session.objects.exists()


def test_a_launch_obeys_the_operators_rules_and_says_no_in_the_dialects_codes(world, client):
    def ann(**account):
        return ANN | {"account": ANN["account"] | {"country": "DE"} | account}

    world.configure("lucky", blocked_countries=["FR"])
    world.operators["lucky"].post("/api/v1/players/block", {"player": "bob"})

    assert refusal(client.launch_real, ann(country="FR"))[:2] == (400, "153")
    assert refusal(client.launch_demo, {"game": "gold-reels", "jurisdiction": "FR"})[:2] == (400, "153")
    assert refusal(client.launch_real, ann(currency="USD"))[:2] == (400, "154")
    assert refusal(client.launch_real, ann(id="bob"))[:2] == (400, "110")
    assert refusal(client.launch_real, ann() | {"game": "none"}) == (400, "404", "game")
    assert refusal(client.launch_real, ann() | {"locale": "e\0"}) == (400, "400", "locale")
    assert refusal(client.launch_real, ann() | {"game": "blackjack"}) == (400, "107", "game")  # It has no URL.
    assert client.launch_real(ann())


def test_a_launch_needs_the_signature_the_dialect_and_the_address(world, client_of):
    world.configure("royal", dialect="native", allow_dialect_change=True)
    strangers = client_of("lucky", "royal-secret"), client_of("nobody"), client_of("royal")

    assert {refusal(stranger.launch_real, ANN) for stranger in strangers} == {(400, "403", "X-REQUEST-SIGN")}
    assert send("POST", f"{world.web.url}/api/v1/softswiss/launcher/real", b"{")["meta"]["api_code"] == "400"
    world.configure("lucky", allowed_ips=["192.0.2.0/24"])
    assert refusal(client_of("lucky").launch_real, ANN)[:2] == (400, "403")
    assert not Session.objects.exists()


def test_the_list_is_served_only_to_an_address_that_the_operator_has_named(world, client):
    world.configure("royal", allowed_ips=["192.0.2.0/24"])

    assert {refusal(client.list_games, code) for code in ("lucky", "royal", "nobody")} == {(400, "403", "operator")}


@pytest.mark.parametrize("part_size", [1, 500])
def test_the_list_has_what_the_operator_may_launch(world, client, monkeypatch, part_size):
    monkeypatch.setattr(game_lists, "GAMES_IN_A_PART", part_size)
    gold = {"code": "gold-reels", "name": "Gold", "rtp": "96.10", "currencies": ["BTC", "USD"], "category": "slots"}
    world.configure("spinworks", games=[gold | {"blocked_countries": ["DE"]}], blocked_countries=["US"])
    units = {"BTC": {"code": "MBTC", "size": "0.001"}}
    world.configure("lucky", allowed_ips=["127.0.0.1"], blocked_games=["silver-reels"], units=units)

    games = client.list_games(active=True)

    assert [game["identifier"] for game in games] == ["blackjack", "gold-reels"]
    assert games[1] == {
        **{"identifier": "gold-reels", "title": "Gold", "provider": "spinworks", "category": "slots", "payout": 96.1},
        **{"volatility_rating": None, "has_freespins": False, "demo_available": True, "thumbnail": None},
        **{"currencies": ["MBTC"], "restrictions": {"default": {"blacklist": ["DE", "US"]}}},
    }
    client.launch_real({"game": "gold-reels", "account": {"id": "ann", "currency": "MBTC", "country": "SE"}})
    assert Session.objects.get().currency == "BTC"


def test_a_list_that_fails_is_never_taken_for_a_short_one(world, client, monkeypatch):
    def fail_after(code):
        def read(operator, wanted, after_code, most):
            if after_code == code:
                raise database.unavailable()
            return offered_after(operator, wanted, after_code, most)

        monkeypatch.setattr(catalogue, "offered_after", read)

    offered_after = catalogue.offered_after
    monkeypatch.setattr(game_lists, "GAMES_IN_A_PART", 1)
    world.configure("lucky", allowed_ips=["127.0.0.1"])

    fail_after("")
    assert refusal(client.list_games)[:2] == (500, "500")
    fail_after("blackjack")
    with pytest.raises(IncompleteRead):
        client.list_games()
