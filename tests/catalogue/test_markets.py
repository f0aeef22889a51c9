"""Which games an operator's brands may launch, where."""

from random import Random
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

from aggregator.provisioning.problems import BadFile
from tests.support.partners import launch
from wallet.models import Session
from wallet.protocol.validation import InvalidField

BRANDS = [{"code": "red"}, {"code": "blue"}]


def launched(operator, game="gold-reels", **fields):
    return operator.post("/api/v1/sessions", {"game": game, "player": "ann", "currency": "EUR", **fields})


def listed(operator, **query):
    return [game["code"] for game in operator.get(f"/api/v1/games?{urlencode(query)}")["results"]]


def set_game(world, **fields):
    world.configure("spinworks", games=[{"code": "gold-reels", **fields}])


class TestCountries:
    def test_the_blocks_of_game_provider_operator_and_brand_add_up(self, world, operator):
        set_game(world, blocked_countries=["us"])
        world.configure("spinworks", blocked_countries=["UK"])
        world.configure("lucky", blocked_countries=["FR"], brands=[{"code": "red", "blocked_countries": ["CA-ON"]}])

        for country, owner in {"US-nj": "the game", "gb": "provider", "uk": "provider", "Fr": "operator"}.items():
            for mode in ("real", "demo"):
                reply = launched(operator, country=country, brand="red", mode=mode)
                assert (*reply.error, owner in reply["message"]) == (403, "COUNTRY_BLOCKED", True)
        assert launched(operator, country="ca-on", brand="red").error == (403, "COUNTRY_BLOCKED")
        assert not Session.objects.exists()
        for allowed in ({"country": "CA-QC", "brand": "red"}, {"country": "CA-ON"}, {"country": "NA"}):
            assert launched(operator, **allowed).status == 201

    def test_a_valid_country_is_needed_only_where_a_block_applies(self, world, operator):
        set_game(world, blocked_countries=["US"])

        for country in (None, "XX", "USA", "Germany", " US", "US_NJ"):
            reply = launched(operator, country=country)
            assert (*reply.error, reply["message"][:8]) == (400, "INVALID_REQUEST", "country:")
            assert launched(operator, "silver-reels", country=country).status == 201

    def test_an_older_file_lifts_no_block_and_an_empty_list_does(self, world, operator):
        set_game(world, name="Gold", blocked_countries=["US"], rtp="96.5")
        world.configure("lucky", brands=[{"code": "red", "enabled": False}], jurisdiction="MT")

        set_game(world)
        world.configure("lucky", brands=[{"code": "red", "name": "Red"}], jurisdiction=None)

        assert launched(operator, brand="red", country="DE").error == (403, "OPERATOR_DISABLED")
        assert launched(operator, country="DE").error == (403, "GAME_DISABLED")
        world.configure("lucky", jurisdiction="")
        game = operator.get("/api/v1/games/gold-reels")
        assert (game["name"], game["rtp"], game["blocked_countries"]) == ("Gold", "96.5", ["US"])
        set_game(world, blocked_countries=[])
        assert launched(operator, country="US").status == 201

    @pytest.mark.parametrize("country", ["XX", "US-ZZ", "Germany", ""])
    def test_a_block_on_no_real_place_is_refused(self, world, country):
        with pytest.raises(InvalidField, match=r"blocked_countries\[0\]: .* is not the code of a country"):
            set_game(world, blocked_countries=[country])


class TestBrands:
    def test_an_operator_with_none_may_name_any(self, world, operator, wallet):
        for brand in ("red", 7, {"any": "thing"}, ""):
            world.seat(brand=brand).bet()

        assert not [call for call in wallet.calls if "brand" in call.json]
        assert {row["brand"] for row in operator.get("/api/v1/transactions")["results"]} == {None}

    def test_an_unknown_one_is_not_found_and_a_disabled_one_takes_no_more_bets(self, world, operator):
        world.configure("lucky", brands=BRANDS)
        seat = world.seat(brand="red")
        seat.bet("b1")

        world.configure("lucky", brands=[{"code": "red", "enabled": False}])

        assert launched(operator, brand="green").error == (404, "NOT_FOUND")
        assert operator.get("/api/v1/games?brand=green").error == (404, "NOT_FOUND")
        assert launched(operator, brand="red").error == seat.bet().error == (403, "OPERATOR_DISABLED")
        assert (seat.win(bet="b1").status, launched(operator, brand="blue").status) == (200, 201)

    @pytest.mark.parametrize(("wallet_dialect", "field"), [("native", "brand"), ("hub88", "sub_partner_id")])
    def test_a_round_keeps_its_first_one_in_every_call_and_record(self, world, operator, wallet, field):
        world.configure("lucky", brands=BRANDS)
        red, blue = world.seat(brand="red"), world.seat(brand="blue")

        for reply in red.balance(), red.bet("b1"), blue.win("w1", bet="b1"), blue.rollback(of="w1"):
            assert reply.status == 200
        blue.bet("b2", round_id="r2")

        assert [call[field] for call in wallet.calls] == ["red"] * 4 + ["blue"]
        assert wallet.balance() == 80
        assert [row["brand"] for row in operator.get("/api/v1/transactions?brand=red")["results"]] == ["red"] * 3
        assert [row["provider_round_id"] for row in operator.get("/api/v1/rounds?brand=blue")["results"]] == ["r2"]

    def test_the_report_has_a_row_for_each(self, world, finance):
        world.configure("lucky", brands=BRANDS)
        for brand, stake in ("red", "1"), ("blue", "2"), (None, "4"), ("red", "8"):
            world.seat(brand=brand).bet(amount=stake, round_id=stake)

        by_brand, plain = (finance.report("--detail=transactions", *more) for more in (["--group-by=brand"], []))

        rows = [(row["brand"], row["bets"]) for row in by_brand["summary"]]
        assert rows == [(None, "4.00"), ("blue", "2.00"), ("red", "9.00")]
        assert sorted(line["amount"] for line in by_brand["transactions"] if line["brand"] == "red") == ["1", "8"]
        assert "brand" not in plain["summary"][0].keys() | plain["transactions"][0].keys()

    def test_the_stream_carries_it(self, world, stream):
        world.configure("lucky", brands=BRANDS)
        listener = stream.join(channels="transactions")

        id = world.seat(brand="red").bet().id

        stream.news(listener)
        assert listener.state["transactions"][id]["brand"] == "red"


class TestWithheldGames:
    def test_a_jurisdiction_needs_the_games_own_certificate_or_else_its_providers(self, world, operator):
        world.configure("spinworks", jurisdictions=["MGA"])
        set_game(world, jurisdictions=["ca-on"])
        world.configure("lucky", jurisdiction="MT", brands=[{"code": "red", "jurisdiction": "CA-ON"}, {"code": "blue"}])

        assert listed(operator) == listed(operator, brand="blue") == ["silver-reels"]
        assert listed(operator, brand="red") == ["gold-reels"]
        assert launched(operator, "blackjack")["message"] == "game: blackjack is not certified for the jurisdiction MT"

    @pytest.mark.parametrize(
        ("game", "fields", "cause"),
        [
            ({"currencies": ["JPY"]}, {}, "currency EUR"),
            ({"platforms": ["mobile"]}, {"platform": "desktop"}, "platform desktop"),
            ({"demo": False}, {"mode": "demo"}, "no demo mode"),
        ],
    )
    def test_what_a_game_lacks_is_named(self, world, operator, game, fields, cause):
        set_game(world, **game)

        reply = launched(operator, **fields)

        assert (*reply.error, cause in reply["message"]) == (403, "GAME_DISABLED", True)

    @pytest.mark.parametrize(
        "change", [{"blocked_games": ["gold-reels"]}, {"jurisdiction": "MT"}, {"blocked_countries": ["DE"]}]
    )
    def test_one_that_is_withdrawn_takes_no_more_bets_and_still_pays(self, world, wallet, change):
        world.configure("lucky", brands=BRANDS)
        red, blue = (world.seat(brand=brand, country="de") for brand in ("red", "blue"))
        red.bet("b1")

        world.configure("lucky", brands=[{"code": "red"} | change])

        assert red.bet().error == (403, "GAME_DISABLED")
        assert (red.win(bet="b1").status, blue.bet(round_id="r2").status, wallet.balance()) == (200, 200, 105)

    def test_a_session_cannot_bet_on_another_game_that_is_blocked_in_its_country(self, world):
        set_game(world, blocked_countries=["DE"])
        seat = launch(world.operators["lucky"], world.providers["spinworks"], "silver-reels", country="DE")

        assert seat.bet(game="gold-reels").error == (403, "GAME_DISABLED")

    def test_a_live_table_takes_blocks_and_is_hidden_from_an_operator_that_may_not_offer_it(
        self, world, studio, stream, operator
    ):
        studio.configure("bac-1", blocked_countries=["US"], jurisdictions=["MT"])
        studio.configure("dt-1", jurisdictions=["GB"])
        before = stream.join("ws")

        world.configure("lucky", jurisdiction="MT", brands=[{"code": "red", "jurisdiction": "GB"}])

        assert before.until("closed")["code"] == 1013
        assert listed(operator, category="live") == ["bac-1"]
        assert launched(operator, "bac-1", country="US").error == (403, "COUNTRY_BLOCKED")
        tables = [table["id"] for table in operator.get("/api/v1/tables")["results"]]
        assert tables == sorted(stream.join().state["tables"]) == ["bac-1", "dt-1"]


def test_the_list_and_the_launch_agree(world, operator):
    random = Random(17)

    def some(*choices):
        return random.sample(choices, random.choice([0, 0, 1, 2]))

    def blocks():
        return some("US", "US-NJ", "DE", "FR")

    def restrictions():
        blocked = {"blocked_countries": blocks(), "blocked_games": some(*codes)}
        return blocked | {"jurisdiction": random.choice(["", "", "MT", "GB"])}

    codes, outcomes = [f"g{n}" for n in range(8)], set()
    for _ in range(6):
        games = [
            {"code": code, "enabled": random.random() < 0.9, "blocked_countries": blocks()}
            | {"jurisdictions": some("MT", "GB"), "currencies": some("EUR", "JPY", "USD")}
            | {"platforms": some("desktop", "mobile")}
            for code in codes
        ]
        world.configure("spinworks", games=games, blocked_countries=blocks(), jurisdictions=some("MT", "GB"))
        world.configure("lucky", **restrictions(), brands=[{"code": "red"} | restrictions()])
        for _ in range(4):
            choices = {"brand": ["red"], "currency": ["EUR", "JPY"], "platform": ["mobile"]}
            asked = {name: random.choice(values) for name, values in choices.items() if random.random() < 0.7}
            asked["country"] = random.choice(["US", "us-nj", "US-NY", "DE", "SE", "SE"])
            launches = {
                code: operator.post("/api/v1/sessions", {"game": code, "mode": "demo"} | asked) for code in codes
            }

            assert set(listed(operator, **asked)) & set(codes) == {c for c in codes if launches[c].status == 200}, asked
            outcomes |= {reply.error for reply in launches.values()}
    assert outcomes == {(200, None), (403, "GAME_DISABLED"), (403, "COUNTRY_BLOCKED")}


class TestProvidersOwnIds:
    @pytest.fixture(autouse=True)
    def two_games_1000(self, world):
        template = "https://games.example/{game}?p={player_id}&o={operator}&b={brand}&c={country}&f={platform}"
        for provider, code in ("spinworks", "gold-reels"), ("cardhouse", "blackjack"):
            world.configure(provider, games=[{"code": code, "provider_game_code": "1000"}], launch_url=template)

    def test_the_provider_uses_its_own_and_everybody_else_the_code(self, world, operator, wallet):
        for provider, code in ("spinworks", "gold-reels"), ("cardhouse", "blackjack"):
            seat = world.seat(provider=provider)

            assert urlsplit(launched(operator, code)["launch_url"]).path == "/1000"
            assert (seat.balance()["game"], seat.bet("b1", game="1000").status) == ("1000", 200)
            assert seat.read("b1")["game"] == wallet.calls[-1]["game"] == code
        assert seat.bet(game="silver-reels").error == (400, "INVALID_REQUEST")

    def test_one_provider_cannot_have_an_id_twice(self, world):
        with pytest.raises(BadFile, match="1000 is the provider's id of the game gold-reels"):
            world.configure("spinworks", games=[{"code": "new", "provider_game_code": "1000"}])

    def test_a_players_id_is_stable_and_differs_between_operators(self, world, operator):
        world.configure("lucky", brands=BRANDS)
        seats = [world.seat("1001", brand="red"), world.seat("1001", "JPY", provider="cardhouse", brand="blue")]

        ids = [seat.balance()["player_id"] for seat in (*seats, world.seat("1001", operator="royal"))]

        assert ids[0] == ids[1] != ids[2]
        assert all(id.isalnum() and len(id) <= 32 for id in ids)
        url = launched(operator, player="1001", brand="red", country="DE", platform="mobile")["launch_url"]
        assert parse_qs(urlsplit(url).query) == {
            "p": ids[:1],
            "o": ["lucky"],
            "b": ["red"],
            "c": ["DE"],
            "f": ["mobile"],
        }
