import pytest

from tests.support.partners import send
from tests.support.wallet import fail
from wallet.models import Session

LAUNCH = {"game": "gold-reels", "player": "ann", "currency": "EUR"}


def listed(operator, path, field):
    """One field of every result, over all the pages."""
    values = []
    while path:
        page = operator.get(path)
        assert page.status == 200, page
        values += [row[field] for row in page["results"]]
        path = page["next"]
    return values


def test_games_are_those_enabled_for_the_operator(world, operator):
    assert listed(operator, "/api/v1/games?limit=2", "code") == ["blackjack", "gold-reels", "silver-reels"]

    world.configure("lucky", providers=["spinworks"])
    games = [{"code": "gold-reels", "name": "Gold Reels"}, {"code": "silver-reels", "enabled": False}]
    world.configure("spinworks", games=games)

    [game] = operator.get("/api/v1/games")["results"]
    assert (game["code"], game["name"], game["provider"]) == ("gold-reels", "Gold Reels", "spinworks")


class TestLaunch:
    @pytest.fixture(autouse=True)
    def template(self, world):
        url = "https://games.example/{game}?s={session}&m={mode}&c={currency}&l={language}&back={return_url}"
        world.configure("spinworks", launch_url=url)

    def test_fills_the_providers_template_with_encoded_values(self, operator):
        details = {"language": "pt-BR", "return_url": "https://a.example/?x=1&y={game}", "ip": "2001:db8::1"}

        reply = operator.post("/api/v1/sessions", LAUNCH | details | {"platform": "mobile", "country": "BR"})

        assert (reply.status, reply["expires_at"]) == (201, "2027-03-01T16:00:00Z")
        assert reply["launch_url"] == (
            f"https://games.example/gold-reels?s={reply['session']}&m=real&c=EUR&l=pt-BR"
            "&back=https%3A%2F%2Fa.example%2F%3Fx%3D1%26y%3D%7Bgame%7D"
        )

    def test_each_makes_a_new_long_session_and_calls_no_wallet(self, operator, wallet):
        tokens = {operator.post("/api/v1/sessions", LAUNCH)["session"] for _ in range(2)}

        assert [len(token) for token in tokens] == [40, 40]
        assert wallet.calls == []

    def test_a_demo_needs_no_player_and_stores_no_session(self, operator):
        reply = operator.post("/api/v1/sessions", {"game": "gold-reels", "mode": "demo"})

        assert (reply.status, reply["session"]) == (200, None)
        assert reply["launch_url"] == "https://games.example/gold-reels?s=&m=demo&c=&l=&back="
        assert not Session.objects.exists()

    def test_a_player_sent_as_a_number_keeps_every_digit(self, world, wallet):
        world.seat(player=9007199254740993).bet()

        assert wallet.calls[0]["player"] == "9007199254740993"

    @pytest.mark.parametrize(
        ("field", "value", "error"),
        [
            ("game", None, (400, "INVALID_REQUEST")),
            ("game", "no-such-game", (404, "NOT_FOUND")),
            ("player", None, (400, "INVALID_REQUEST")),
            ("player", "a\0", (400, "INVALID_REQUEST")),
            ("player", "", (400, "INVALID_REQUEST")),
            ("token", "\ud800", (400, "INVALID_REQUEST")),
            ("currency", "USD", (400, "CURRENCY_MISMATCH")),
            ("mode", "fun", (400, "INVALID_REQUEST")),
            ("platform", ["mobile"], (400, "INVALID_REQUEST")),
            ("ip", "localhost", (400, "INVALID_REQUEST")),
            ("language", float("nan"), (400, "INVALID_REQUEST")),
        ],
        ids=ascii,
    )
    def test_a_bad_field_is_named(self, operator, field, value, error):
        reply = operator.post("/api/v1/sessions", LAUNCH | {field: value})

        assert (reply.error, reply["message"].partition(":")[0]) == (error, field)

    @pytest.mark.parametrize(
        ("change", "code"), [({"enabled": False}, "OPERATOR_DISABLED"), ({"providers": []}, "GAME_DISABLED")]
    )
    def test_whatever_is_disabled_cannot_be_launched(self, world, operator, change, code):
        world.configure("lucky", **change)

        assert operator.post("/api/v1/sessions", LAUNCH).error == (403, code)


class TestReads:
    @pytest.fixture(autouse=True)
    def history(self, world, seat, wallet):
        wallet.script("win", fail)
        for play in (lambda: seat.bet("b1", "2.50"), lambda: seat.win("w1"), lambda: world.seat("bob").bet("b2")):
            play()
            world.advance(hours=1)
        world.seat(operator="royal").bet("theirs")

    def test_a_transaction(self, seat, operator, wallet):
        bet = wallet.calls[0]

        reply = operator.get(f"/api/v1/transactions/{bet['transaction_id']}")

        assert reply == seat.read("b1")
        assert reply.json == {
            "transaction_id": bet["transaction_id"],
            "operation": "bet",
            "state": "confirmed",
            "kind": "normal",
            "amount": "2.50",
            "currency": "EUR",
            "player": "ann",
            "provider": "spinworks",
            "game": "gold-reels",
            "round_id": bet["round_id"],
            "round_closed": False,
            "provider_transaction_id": "b1",
            "refers_to_transaction_id": None,
            "reissue_of": None,
            "code": None,
            "resolution": None,
            "balance": "97.50",
            "attempts": 1,
            "next_attempt_at": None,
            "created_at": "2027-03-01T12:00:00Z",
            "confirmed_at": "2027-03-01T12:00:00Z",
            "brand": None,
            **dict.fromkeys(("amount_as_sent", "grant_id", "campaign", "jackpot_contribution")),
        }

    def test_a_round_holds_its_transactions_in_order(self, seat, operator, wallet):
        round_id = wallet.calls[0]["round_id"]

        assert operator.get(f"/api/v1/rounds/{round_id}").json == {
            "round_id": round_id,
            "provider": "spinworks",
            "provider_round_id": "r1",
            "game": "gold-reels",
            "player": "ann",
            "currency": "EUR",
            "brand": None,
            "closed": False,
            "created_at": "2027-03-01T12:00:00Z",
            "transactions": [seat.read("b1").json, seat.read("w1").json],
        }
        assert listed(operator, "/api/v1/rounds?limit=1", "player") == ["bob", "ann"]
        assert listed(operator, f"/api/v1/transactions?round_id={round_id}", "provider_transaction_id") == ["w1", "b1"]

    def test_filters_hold_from_page_to_page(self, operator):
        for query, ids in {
            "": ["b2", "w1", "b1"],
            "player=ann": ["w1", "b1"],
            "state=pending": ["w1"],
            "operation=bet": ["b2", "b1"],
            "provider_transaction_id=b2": ["b2"],
            "from=2027-03-01T13:00:00Z": ["b2", "w1"],
            "to=2027-03-01T14:00:00%2B01:00": ["b1"],
            "to=2027-03-01T13:00:00.000001Z": ["w1", "b1"],
            "from=0001-01-01&to=9999-12-31": ["b2", "w1", "b1"],
        }.items():
            assert listed(operator, f"/api/v1/transactions?limit=1&{query}", "provider_transaction_id") == ids, query

    def test_a_bad_filter_is_named(self, operator):
        for query in (
            *("state=done", "operation=tombstone", "player=%00", "round_id=r1", "cursor=x", "limit=0", "limit=1001"),
            *("from=yesterday", "from=2027-03-01T12:00:00", "to=2027-02-30", "to=0001-01-01T00:00:00%2B10:00"),
        ):
            reply = operator.get(f"/api/v1/transactions?{query}")

            assert (*reply.error, reply["message"].partition(":")[0]) == (400, "INVALID_REQUEST", query.split("=")[0])

    def test_another_partys_records_are_not_found(self, world, seat, operator):
        theirs = seat.read("theirs")

        assert operator.get(f"/api/v1/transactions/{theirs['transaction_id']}").error == (404, "NOT_FOUND")
        assert operator.get(f"/api/v1/rounds/{theirs['round_id']}").error == (404, "NOT_FOUND")
        assert operator.get(f"/api/v1/transactions?round_id={theirs['round_id']}")["results"] == []
        assert world.seat(provider="cardhouse").read("b1").error == (404, "NOT_FOUND")

    def test_a_read_changes_nothing_even_when_an_attempt_is_due(self, seat, wallet):
        assert seat.read("w1")["attempts"] == seat.read("w1")["attempts"] == len(wallet.got("win")) == 1

    def test_a_malformed_id_is_no_server_error(self, seat, operator):
        assert operator.get("/api/v1/transactions/42").error == (404, "NOT_FOUND")
        assert seat.read("%00").error == (400, "INVALID_REQUEST")


def test_the_probes_answer_without_a_signature(web):
    assert [send("GET", f"{web.url}/{probe}").status for probe in ("healthz", "readyz")] == [200, 200]


def test_the_next_page_is_on_whichever_host_was_asked(operator):
    path = "/api/v1/games?limit=1"

    page = send("GET", operator.url + path, headers=operator.signed("GET", path) | {"Host": "casino.example"})

    assert page["next"].startswith("http://casino.example/api/v1/games?")
