"""Reading the catalogue, keeping a copy of it, and what its size costs a process."""

from urllib.parse import quote, urlencode

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from tests.catalogue.test_markets import launched, listed, set_game
from wallet import configuration as loading
from wallet.configuration import configuration
from wallet.models import Game

DETAILS = {
    "name": "Éclat of Gold",
    "studio": "Night Shift",
    "category": "slots",
    "tags": ["fruit"],
    "rtp": "96.50",
    "volatility": "high",
    "max_multiplier": "5000",
    "thumbnail_url": "https://pictures.example/gold.png",
    "released_on": "2026-05-01",
    "platforms": ["mobile"],
    "languages": ["en", "pt-BR"],
    "currencies": ["EUR"],
    "demo": False,
    "free_rounds": True,
    "blocked_countries": ["US"],
    "jurisdictions": ["MT"],
}


def databases_time():
    with connection.cursor() as cursor:
        return cursor.execute("SELECT clock_timestamp()").fetchone()[0].isoformat()


def news(operator, since, **query):
    games = operator.get(f"/api/v1/games?{urlencode({'updated_since': since} | query)}")["results"]
    return {game["code"]: game["available"] for game in games}


def test_a_game_is_read_with_its_details_and_its_providers_blocks(world, operator):
    set_game(world, provider_game_code="1000", **DETAILS)
    world.configure("spinworks", blocked_countries=["FR"])

    game = operator.get("/api/v1/games/gold-reels").json

    assert game in operator.get("/api/v1/games")["results"]
    assert game.pop("updated_at").endswith("Z")
    assert game == DETAILS | {"code": "gold-reels", "provider": "spinworks", "blocked_countries": ["FR", "US"]}
    world.configure("lucky", blocked_games=["gold-reels"])
    assert (
        operator.get("/api/v1/games/gold-reels").error == operator.get("/api/v1/games/no").error == (404, "NOT_FOUND")
    )


def test_a_code_with_any_characters_is_read_and_paged(world, operator):
    codes = ["A/1", "a b", "é", "Z?"]
    world.configure("spinworks", games=[{"code": code} for code in codes])

    pages, path = [], "/api/v1/games?limit=2"
    while path:
        pages, path = [*pages, *(page := operator.get(path))["results"]], page["next"]

    assert [game["code"] for game in pages] == sorted([*codes, "blackjack", "gold-reels", "silver-reels"])
    assert [operator.get(f"/api/v1/games/{quote(code)}")["code"] for code in codes] == codes


def test_each_filter(world, operator):
    set_game(world, **DETAILS)
    gold, others = ["gold-reels"], ["blackjack", "silver-reels"]

    for query, expected in [
        *(({"provider": "cardhouse"}, ["blackjack"]), ({"provider": "nobody"}, []), ({"category": "slots"}, gold)),
        *(({"country": "us-nj"}, others), ({"currency": "JPY"}, others), ({"currency": "USD"}, [])),
        *(({"platform": "desktop"}, others), ({"free_rounds": "true"}, gold), ({"free_rounds": "false"}, others)),
        *(({"q": "éCLAT OF"}, gold), ({"q": "%"}, []), ({"q": "[a-z](\\"}, [])),
    ]:
        assert listed(operator, **query) == expected, query
    for name in ("category", "country", "currency", "platform", "free_rounds", "updated_since"):
        assert operator.get(f"/api/v1/games?{name}=x")["message"].startswith(f"{name}: must be")


def test_the_ledgers_lists_filter_by_provider_game_currency_and_kind(world, operator):
    world.seat().bet("gold")
    world.seat().win("promo", kind="promo", game="silver-reels", round_id="r2")
    world.seat(currency="JPY", provider="cardhouse").bet("yen")

    for query, ids in ("provider=cardhouse", ["yen"]), ("game=silver-reels", ["promo"]), ("currency=JPY", ["yen"]):
        assert [
            row["provider_transaction_id"] for row in operator.get(f"/api/v1/transactions?{query}")["results"]
        ] == ids
        [round] = operator.get(f"/api/v1/rounds?{query}")["results"]
        assert [row["provider_transaction_id"] for row in round["transactions"]] == ids
    assert [row["kind"] for row in operator.get("/api/v1/transactions?kind=promo")["results"]] == ["promo"]


class TestKeepingACopy:
    @pytest.mark.parametrize(
        ("party", "change", "expected"),
        [
            ("spinworks", {"games": [{"code": "gold-reels", "rtp": "95"}]}, {"gold-reels": True}),
            ("spinworks", {"games": [{"code": "gold-reels", "enabled": False}]}, {"gold-reels": False}),
            ("spinworks", {"games": [{"code": "new"}]}, {"new": True}),
            ("cardhouse", {"enabled": False}, {"blackjack": False}),
            ("cardhouse", {"blocked_countries": ["US"]}, {"blackjack": True}),
            ("lucky", {"blocked_games": ["blackjack"]}, {"blackjack": False}),
            ("lucky", {"providers": ["cardhouse"]}, {"gold-reels": False, "silver-reels": False}),
            ("lucky", {"deadline_ms": 500}, {}),
            ("spinworks", {"secrets": ["another-secret"]}, {}),
            ("royal", {"blocked_games": ["blackjack"]}, {}),
        ],
    )
    def test_only_what_changed_is_listed(self, world, operator, party, change, expected):
        since = databases_time()

        world.configure(party, **change)

        assert news(operator, since) == expected
        assert news(operator, databases_time()) == {}

    def test_a_game_that_went_and_came_back_for_one_brand_is_listed_for_that_brand(self, world, operator):
        world.configure("lucky", brands=[{"code": "red"}, {"code": "blue"}])
        since = databases_time()

        for blocked in ["blackjack"], []:
            world.configure("lucky", brands=[{"code": "red", "blocked_games": blocked}])

        assert (news(operator, since, brand="red"), news(operator, since, brand="blue")) == ({"blackjack": True}, {})

    def test_nothing_is_told_of_a_provider_that_the_operator_never_had(self, world, operator):
        world.configure("lucky", providers=["cardhouse"])
        since = databases_time()

        set_game(world, rtp="95")

        assert news(operator, since) == {}

    def test_a_long_change_has_the_time_of_its_commit(self, world, operator):
        with transaction.atomic():
            Game.objects.filter(code="blackjack").update(name="Blackjack")
            since = databases_time()
            assert news(operator, since) == {}

        assert news(operator, since) == {"blackjack": True}


class TestAProcessesCopy:
    @pytest.fixture
    def loaded(self, seat, monkeypatch):
        """The games of each reload from now on."""
        loaded, load = [], loading._games
        monkeypatch.setattr(loading, "_games", lambda after_id: loaded.append(load(after_id)) or loaded[-1])
        return loaded

    def test_nothing_is_read_again_while_nothing_changes(self, seat, operator, loaded):
        with CaptureQueriesContext(connection) as queries:
            before = configuration.reload()
            assert seat.bet(game="unknown").error == (400, "INVALID_REQUEST")
            assert launched(operator, "unknown").error == (404, "NOT_FOUND")

        assert (len(queries), loaded, configuration.reload() is before) == (1, [], True)

    def test_only_the_rows_that_changed_are_read_whoever_changed_them(self, seat, loaded):
        with connection.cursor() as cursor:
            cursor.execute("UPDATE wallet_game SET enabled = code <> 'gold-reels'")
            configuration.reload()

        assert [[game.code for game in games] for games in loaded] == [["gold-reels"]]
        assert seat.bet().error == (403, "GAME_DISABLED")

    def test_a_game_that_is_listed_launches_before_the_copy_is_due_to_be_read(self, world, operator):
        Game.objects.create(code="new", name="New", provider=Game.objects.first().provider)

        assert "new" in listed(operator)
        assert launched(operator, "new").status == 201

    def test_a_change_that_was_read_and_then_rolled_back_is_forgotten(self, world):
        with transaction.atomic():
            Game.objects.update(enabled=False)
            assert not configuration.reload().games_by_code["blackjack"].enabled
            transaction.set_rollback(True)

        assert configuration.reload().games_by_code["blackjack"].enabled
