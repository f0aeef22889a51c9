from uuid import uuid4

import pytest

from tests.dialects.softswiss.partner import post, signature
from tests.support.partners import at_once
from tests.support.promotions import later
from tests.support.wallet import fail
from wallet.models import Player

LAUNCHED = 200, {"launch_options": {"game_url": "https://games.example/1000", "strategy": "iframe"}}


@pytest.fixture
def provider_dialect():
    return "softswiss"


@pytest.fixture
def api(promotions):
    promotions.provider.script("sessions", *[LAUNCHED] * 2)
    return promotions.provider


@pytest.fixture
def report(world):
    def send(issue_id, status, total_amount, provider="spinworks"):
        body = {"issue_id": issue_id, "status": status, "total_amount": total_amount}
        return post(world.providers[provider], "freespins", body)

    return send


def test_a_launch_and_a_demo_are_signed_and_give_the_providers_url(world, api, operator):
    world.configure("spinworks", games=[{"code": "gold-reels", "demo": True}])
    api.script("demo", LAUNCHED, (200, {"launch_options": {}}))
    details = {"country": "US-NJ", "language": "es", "platform": "mobile", "ip": "192.0.2.1", "return_url": "https://l"}

    real = operator.post("/api/v1/sessions", {"game": "gold-reels", "player": "ann", "currency": "EUR", **details})
    demo, failed = (operator.post("/api/v1/sessions", {"game": "gold-reels", "mode": "demo"}) for _ in range(2))

    assert (real["launch_url"], demo["launch_url"], failed.status) == (*["https://games.example/1000"] * 2, 503)
    common = {"casino_id": "croupier", "game": "1000"}
    assert api.got("sessions")[0].json == common | {
        "currency": "EUR",
        "locale": "es",
        "ip": "192.0.2.1",
        "client_type": "mobile",
        "urls": {"return_url": "https://l"},
        "user": {"id": Player.objects.get().id, "country": "US"},
    }
    assert api.got("demo")[0].json == common | {"locale": "en", "client_type": "desktop", "urls": {}}
    assert all(call.headers["X-REQUEST-SIGN"] == signature("spinworks-secret", call.raw) for call in api.calls)


def test_a_grant_is_issued_at_its_stakes_level_and_cancelled(world, promotions, api):
    id = promotions.grant(stake="0.5", games=["gold-reels", "silver-reels"])
    promotions.cancel()
    world.web.sweep()

    assert [(call.path, call.json) for call in api.calls] == [
        (
            "/api/freespins/issue",
            {
                "casino_id": "croupier",
                "issue_id": id,
                "currency": "EUR",
                "games": ["1000", "silver-reels"],
                "freespins_quantity": 2,
                "bet_level": 3,
                "valid_until": "2027-03-02T12:00:00Z",
                "user": {"id": Player.objects.get().id},
            },
        ),
        ("/api/freespins/cancel", {"casino_id": "croupier", "issue_id": id}),
    ]
    assert promotions.read()["state"] == "cancelled"


def test_a_grant_that_the_format_cannot_carry_is_refused_with_the_reason(promotions):
    assert "bet_levels in EUR: 0.10, 0.20, 0.50" in promotions.ask(stake="0.30")["message"]
    assert "it has none" in promotions.ask(currency="BTC")["message"]
    assert "starts free rounds at once" in promotions.ask(starts_at=later(hours=1))["message"]


def test_only_the_providers_own_code_fails_a_grant(promotions, api):
    answers = [(400, {"code": 605, "message": "no"}), (403, {"code": 403}), (404, {}), (500, {"code": 500})]
    for n, answer in enumerate(answers):
        api.script("issue", answer)
        promotions.grant(f"g{n}")

    assert [promotions.read(f"g{n}")["state"] for n in range(4)] == ["failed", "pending", "pending", "pending"]


def test_the_first_total_that_ends_a_grant_pays_once(world, promotions, api, report, wallet):
    id = promotions.grant(games=["silver-reels"])
    world.seat()
    world.seat(currency="JPY")
    assert report(id, "active", 700).json == {"balance": 10000}

    copies = at_once(lambda: report(id, "played", 1250), 4)
    later_ones = report(id, "expired", 1250), report(id, "expired", 9999), report(id, "active", 1)

    assert [(reply.status, reply.json) for reply in (*copies, *later_ones)] == [(200, {"balance": 11250})] * 7
    [paid] = wallet.got("win")
    expected = {"amount": "12.50", "currency": "EUR", "kind": "free_round", "grant_id": "g1", "game": "silver-reels"}
    assert paid.json.items() >= (expected | {"provider_transaction_id": id, "round_closed": True}).items()


def test_a_total_is_counted_in_the_unit_in_which_its_grant_was_made(world, promotions, api, report, wallet):
    world.configure("spinworks", units={"BTC": {"code": "mBTC", "size": "0.001"}})
    id = promotions.grant(currency="BTC", stake="0.0002")
    world.seat(currency="BTC")

    assert report(id, "played", 150_000)["balance"] == 10_000_150_000
    assert (api.got("issue")[0]["bet_level"], wallet.got("win")[0]["amount"]) == (2, "0.0015")


def test_a_total_is_sent_again_until_it_is_paid_whatever_has_ended(world, promotions, api, report, wallet):
    unplayed, won = promotions.grant("unplayed"), promotions.grant("won")
    promotions.cancel("won")
    assert [report(unplayed, status, 0).json for status in ("active", "expired")] == [{"balance": None}] * 2
    assert report(won, "played", 100).error == (500, 500)

    world.seat()
    world.advance(days=2)
    wallet.script("win", fail)

    assert report(won, "played", 100).error == (500, 500)
    world.sweep_after(seconds=5)
    assert report(won, "played", 100)["balance"] == 10100


def test_a_total_for_no_grant_of_this_provider_pays_nothing(world, promotions, api, report, wallet):
    id = promotions.grant()
    world.seat(provider="cardhouse")

    replies = [report(id, "played", 1, "cardhouse"), report(str(uuid4()), "played", 1), report("g1", "played", 1)]

    assert [reply.error for reply in replies] == [(400, 404)] * 3
    assert (report(id, "played", None).error, wallet.calls) == ((400, 400), [])
