"""Granting free rounds, and telling the provider."""

import asyncio
import json
from threading import Event

import pytest

from aggregator.backoffice.models import AuditEntry
from aggregator.promotions import delivery
from aggregator.sweeps import SWEEPS
from tests.support.hub88 import key_of
from tests.support.partners import at_once
from tests.support.promotions import FREE_ROUNDS, later
from tests.support.waiting import eventually
from wallet.auth import signing
from wallet.models import Alert, Grant, Player

NO = (409, {"code": "NO_SUCH_GAME"})


def told(promotions):
    return [call.path.rpartition("/")[2] for call in promotions.provider.calls]


class TestAsking:
    def test_a_grant_reads_as_it_was_sent_and_a_repeat_changes_nothing(self, world, promotions):
        terms = promotions.terms(campaign="welcome", starts_at=later(hours=1), country="de")

        first = promotions.operator.post(FREE_ROUNDS, terms)
        world.configure("lucky", blocked_games=["gold-reels"])
        again = promotions.operator.post(FREE_ROUNDS, terms | {"stake": "0.5"})

        added = {"brand": None, "state": "pending", "used": 0, "won": "0", "reason": None, "created_at": later()}
        assert (first.status, first.json) == (201, terms | added)
        assert (again.status, again.json) == (200, first.json) == (200, promotions.read().json)
        assert promotions.operator.post(FREE_ROUNDS, terms | {"count": 3}).error == (409, "DUPLICATE_TRANSACTION")
        assert AuditEntry.objects.get(action="granted").text == "2 free rounds to ann, as g1, by the API of lucky"
        assert world.operators["royal"].get(f"{FREE_ROUNDS}/g1").error == (404, "NOT_FOUND")

    def test_of_many_at_once_one_is_new(self, promotions):
        statuses = [reply.status for reply in at_once(promotions.ask, 4)]

        assert (sorted(statuses), Grant.objects.count()) == ([200, 200, 200, 201], 1)

    def test_a_request_cannot_be_replayed(self, promotions):
        body = json.dumps(promotions.terms()).encode()
        signed = promotions.operator.signed("POST", FREE_ROUNDS, body)

        assert [promotions.operator.post(FREE_ROUNDS, body, signed).status for _ in range(2)] == [201, 401]

    def test_what_cannot_be_granted_is_refused_with_its_cause(self, world, promotions):
        world.configure("cardhouse", games=[{"code": "blackjack", "free_rounds": True}, {"code": "poker"}])
        world.configure("lucky", blocked_countries=["US"], brands=[{"code": "red"}])
        promotions.operator.post("/api/v1/players/block", {"player": "bob"})

        for changes, code, words in [
            *(({"count": n}, "INVALID_REQUEST", "count: must be") for n in (0, 10_001, "2", 1.5, True)),
            ({"stake": "0"}, "INVALID_REQUEST", "stake:"),
            ({"expires_at": later()}, "INVALID_REQUEST", "expires_at:"),
            ({"starts_at": later(days=2)}, "INVALID_REQUEST", "expires_at:"),
            ({"games": []}, "INVALID_REQUEST", "games:"),
            ({"games": ["gold-reels", "blackjack"]}, "INVALID_REQUEST", "one provider"),
            ({"games": ["none"]}, "NOT_FOUND", "no game none"),
            ({"games": ["poker"]}, "GAME_DISABLED", "no free rounds"),
            ({"games": ["blackjack"]}, "GAME_DISABLED", "takes no grants"),
            ({"currency": "USD"}, "CURRENCY_MISMATCH", "USD"),
            ({"country": "US"}, "COUNTRY_BLOCKED", "US"),
            ({"brand": "blue"}, "NOT_FOUND", "no brand"),
            ({"player": "bob"}, "PLAYER_DISABLED", "blocked"),
        ]:
            reply = promotions.ask(**changes)
            assert (reply["code"], words in reply["message"]) == (code, True), reply
        assert not Grant.objects.exists()

    def test_a_batch_has_each_ones_grant_or_error_in_order(self, promotions):
        terms, path = promotions.terms, f"{FREE_ROUNDS}/batch"
        first = [terms("a"), terms("b", count=0), 7, terms("a"), terms("a", count=9), terms("batch", games=["none"])]

        results = promotions.operator.post(path, {"grants": [*first, *(terms(f"x/{n}") for n in range(994))]})[
            "results"
        ]

        outcomes = [result.get("code") or result["grant_id"] for result in results[:7]]
        assert outcomes == ["a", "INVALID_REQUEST", "INVALID_REQUEST", "a", "DUPLICATE_TRANSACTION", "NOT_FOUND", "x/0"]
        assert (Grant.objects.count(), promotions.read("x/993").status) == (995, 200)
        assert promotions.operator.post(path, {"grants": [terms()] * 1001}).error == (400, "INVALID_REQUEST")
        assert promotions.operator.post(path, {"grants": [terms()], "pad": "x" * 2**20}).error == (413, "TOO_LARGE")
        assert (promotions.ask("batch").status, promotions.read("batch").status) == (201, 200)

    def test_the_list_is_filtered_and_paged(self, world, promotions):
        promotions.grant("soon", expires_at=later(hours=1), campaign="spring")
        promotions.grant("bobs", player="bob")
        world.advance(hours=1)
        promotions.ask("new", campaign="spring")

        def listed(query):
            return [row["grant_id"] for row in promotions.operator.get(f"{FREE_ROUNDS}?{query}")["results"]]

        assert (listed("player=bob"), listed("campaign=spring")) == (["bobs"], ["new", "soon"])
        assert [listed(f"state={state}") for state in ("expired", "active", "pending")] == [["soon"], ["bobs"], ["new"]]
        page = promotions.operator.get(f"{FREE_ROUNDS}?limit=2")
        assert len(page["results"] + promotions.operator.get(page["next"])["results"]) == 3


class TestTellingTheProvider:
    def test_it_gets_its_own_ids_and_unit_signed_and_the_player_keeps_that_id(self, world, promotions):
        world.configure("spinworks", units={"BTC": {"code": "mBTC", "size": "0.001"}})

        id = promotions.grant(currency="BTC", stake="0.0005")

        [call] = promotions.provider.calls
        assert signing.verify(["spinworks-secret"], "POST", "/api/free-rounds/grant", lower(call.headers), call.raw)
        assert call.headers["X-Provider-Id"] == "spinworks"
        assert call.json == {
            "grant": id,
            "player_id": world.seat().balance()["player_id"],
            "operator": "lucky",
            "currency": "mBTC",
            "games": ["1000"],
            "count": 2,
            "stake": "0.5",
            "starts_at": None,
            "expires_at": later(days=1),
        }
        assert promotions.read()["state"] == "active"

    def test_it_is_told_again_on_the_schedule_for_wins_with_the_same_body(self, world, promotions):
        promotions.provider.script("grant", 500, (401, {"code": "UNAUTHORIZED"}), (400, {}), *[503] * 4)
        promotions.grant()
        world.configure("spinworks", games=[{"code": "gold-reels", "provider_game_code": "2000"}])

        for attempts, pause_s in enumerate((5, 10, 20, 40, 80, 160, 320), start=1):
            world.sweep_after(seconds=pause_s - 1)
            world.web.sweep("alerts")
            assert (len(told(promotions)), promotions.read()["state"]) == (attempts, "pending")
            assert Alert.objects.filter(kind="grants_overdue", party="spinworks").exists() == (attempts == 7)
            world.sweep_after(seconds=1)

        assert (len({call.raw for call in promotions.provider.calls}), promotions.read()["state"]) == (1, "active")

    def test_a_definite_refusal_fails_it(self, world, promotions):
        promotions.provider.script("grant", NO)

        promotions.grant()
        world.sweep_after(hours=1)

        assert (promotions.read()["state"], promotions.read()["reason"]) == ("failed", "NO_SUCH_GAME")
        assert told(promotions) == ["grant"]

    def test_a_refusal_after_an_unknown_outcome_is_followed_by_a_cancel(self, world, promotions):
        promotions.provider.script("grant", 500, NO)
        promotions.provider.script("cancel", 500, NO)
        promotions.grant()

        states = []
        for _ in range(3):
            world.sweep_after(seconds=5)
            states.append(promotions.read()["state"])

        assert (states, told(promotions)) == (["cancelling"] * 2 + ["failed"], ["grant"] * 2 + ["cancel"] * 2)

    def test_one_that_was_never_sent_is_cancelled_with_no_call(self, world, promotions):
        promotions.ask()

        assert promotions.cancel()["state"] == promotions.cancel()["state"] == "cancelled"

        world.web.sweep()
        assert (told(promotions), promotions.cancel("none").error) == ([], (404, "NOT_FOUND"))

    def test_a_cancel_never_overtakes_a_grant_that_may_have_arrived(self, world, promotions):
        promotions.provider.script("grant", 500, 500)
        id = promotions.grant()

        assert promotions.cancel()["state"] == "cancelling"
        for _ in range(4):
            world.sweep_after(seconds=10)

        assert (told(promotions), promotions.read()["state"]) == (["grant"] * 3 + ["cancel"], "cancelled")
        assert promotions.provider.calls[-1].json == {"grant": id}

    def test_nothing_more_is_sent_once_it_has_expired(self, world, promotions):
        promotions.provider.script("grant", 500)
        promotions.grant()

        world.sweep_after(days=1)

        assert (told(promotions), promotions.read()["state"], promotions.cancel()["state"]) == (
            ["grant"],
            *["expired"] * 2,
        )

    def test_a_slow_provider_delays_no_bet_and_no_other_provider(self, world, promotions):
        release, games = Event(), [{"code": "blackjack", "free_rounds": True}]
        world.configure("cardhouse", api_url=f"{promotions.provider.url}/other", games=games)

        async def hang(request):
            await asyncio.to_thread(release.wait, 10)
            return 200

        promotions.provider.script("grant", hang)
        promotions.ask("slow")
        world.web.run(SWEEPS["deliveries"].run(world.web.dispatcher))
        eventually(lambda: promotions.provider.calls)
        promotions.ask("quick", games=["blackjack"])
        world.web.run(SWEEPS["deliveries"].run(world.web.dispatcher))

        eventually(lambda: promotions.read("quick")["state"] == "active")
        assert (world.seat().bet().status, len(promotions.provider.calls)) == (200, 2)
        release.set()

    def test_one_operators_campaign_does_not_hold_up_anothers_grant(self, world, promotions, monkeypatch):
        monkeypatch.setattr(delivery, "MOST_IN_FLIGHT", 4)
        promotions.operator.post(f"{FREE_ROUNDS}/batch", {"grants": [promotions.terms(f"g{n}") for n in range(20)]})
        world.advance(seconds=1)
        world.operators["royal"].post(FREE_ROUNDS, promotions.terms())

        world.web.sweep()

        assert sorted(call["operator"] for call in promotions.provider.calls) == ["lucky"] * 3 + ["royal"]


@pytest.mark.parametrize("provider_dialect", ["hub88"])
class TestHub88:
    def test_it_is_told_and_its_bets_name_the_reward(self, world, promotions, wallet):
        world.configure("spinworks", opaque_players=True)
        id, seat = promotions.grant(count=1), world.seat()
        seat.game = "1000"

        replies = [
            seat.post("transaction/bet", seat.body(amount=50_000, currency="EUR", is_free=True, reward_uuid=id))
            for _ in "12"
        ]
        promotions.cancel()
        world.web.sweep()

        create, cancel = promotions.provider.calls
        key_of("croupier").verify(create.headers, create.raw)
        assert (create.path, cancel.path) == ("/api/freebet/rewards/create", "/api/freebet/rewards/cancel")
        assert create.json == cancel.json | {
            "user": Player.objects.get().id,
            "game_code": "1000",
            "currency": "EUR",
            "bet_value": 50_000,
            "bet_count": 1,
            "start_time": later(),
            "end_time": later(days=1),
        }
        statuses = [(reply["status"], reply["croupier_code"]) for reply in replies]
        assert statuses == [("RS_OK", None), ("RS_ERROR_LIMIT_REACHED", "GRANT_UNAVAILABLE")]
        assert (cancel["reward_uuid"], wallet.got("bet")[0]["grant_id"]) == (id, "g1")

    @pytest.mark.parametrize(
        ("answer", "state"),
        [
            ((200, {"status": "RS_ERROR_INVALID_GAME"}), "failed"),
            ((400, {"error": "no such game"}), "failed"),
            ((200, {"status": "RS_ERROR_UNKNOWN"}), "pending"),
            ((401, {"error": "bad signature"}), "pending"),
            ((404, {}), "pending"),
        ],
    )
    def test_only_a_definite_no_fails_it(self, promotions, answer, state):
        promotions.provider.script("create", answer)

        promotions.grant()

        assert promotions.read()["state"] == state

    def test_what_the_protocol_cannot_say_is_refused(self, promotions):
        assert "one game" in promotions.ask(games=["gold-reels", "silver-reels"])["message"]
        assert "5 digits" in promotions.ask(stake="0.000001")["message"]


def lower(headers):
    return {name.lower(): value for name, value in headers.items()}
