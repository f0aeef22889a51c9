import json
import logging
from uuid import UUID

import pytest
from django.db import connection
from django.test import override_settings

from aggregator.server.logs import JsonLines
from tests.support.partners import send
from tests.support.promotions import FREE_ROUNDS, later
from tests.support.provider_api import ScriptedProvider
from tests.support.wallet import lose_answer
from wallet.models import Player, Provider, Round

API_TOKEN, AUTH_TOKEN = "hunter2-api", "hunter2-auth"
LAUNCH = {"game": "gold-reels", "player": "ann", "currency": "EUR"}


@pytest.fixture
def provider_dialect():
    return "evolution"


@pytest.fixture
def api(world, monkeypatch):
    monkeypatch.setenv("STUDIO_API_TOKEN", API_TOKEN)
    games = [{"code": "gold-reels", "provider_game_code": "table-7", "demo": True, "free_rounds": True}]
    with ScriptedProvider() as api:
        world.configure("spinworks", api_url=api.url, login="casino key", api_token="env:STUDIO_API_TOKEN", games=games)
        yield api


def test_a_launch_asks_the_studio_for_its_entry(api, operator):
    api.script(API_TOKEN, (200, {"entry": "/entry?params=a%2Bb"}), (200, {"entry": "https://live.example/entry"}))
    details = {"country": "US-NJ", "language": "es", "platform": "mobile", "ip": "192.0.2.1"}

    full = operator.post("/api/v1/sessions", LAUNCH | details | {"return_url": "https://lucky.example"})
    bare = operator.post("/api/v1/sessions", LAUNCH)

    assert [full["launch_url"], bare["launch_url"]] == [f"{api.url}/entry?params=a%2Bb", "https://live.example/entry"]
    assert api.calls[0].path == f"/ua/v1/casino key/{API_TOKEN}"
    assert UUID(api.calls[0]["uuid"]) != UUID(api.calls[1]["uuid"])
    player = {"id": Player.objects.get().id, "update": True, "currency": "EUR"}
    assert [call["player"] for call in api.calls] == [
        player | {"country": "US", "language": "es", "session": {"id": full["session"], "ip": "192.0.2.1"}},
        player | {"language": "en", "session": {"id": bare["session"]}},
    ]
    assert api.calls[0]["config"] == {
        "game": {"table": {"id": "table-7"}},
        "channel": {"wrapped": False, "mobile": True},
        "urls": {"lobby": "https://lucky.example"},
    }


def test_with_no_api_url_a_launch_uses_the_template(world, operator):
    world.configure("spinworks", launch_url="https://live.example/{game}")

    assert operator.post("/api/v1/sessions", LAUNCH)["launch_url"] == "https://live.example/gold-reels"


def test_what_the_protocol_lacks_is_refused_with_that_reason(world, api, operator):
    api.script(API_TOKEN, (200, {"entry": "/"}))
    world.seat().debit()
    grant = {"grant_id": "g1", "games": ["gold-reels"], "count": 1, "stake": "1", "expires_at": later(days=1)}

    assert "has no demo" in operator.post("/api/v1/sessions", {"game": "gold-reels", "mode": "demo"})["message"]
    assert "takes no grants" in operator.post(FREE_ROUNDS, LAUNCH | grant)["message"]
    assert "has no replays" in operator.get(f"/api/v1/rounds/{Round.objects.get().id}/replay")["message"]


async def hang_up(request):
    request.transport.abort()
    return 200


async def speak_no_http(request):
    request.transport.write(f"{request.path} is unknown\r\n\r\n".encode())
    return await hang_up(request)


def test_neither_token_reaches_a_log_an_answer_a_metric_a_row_or_a_page(office, api, operator, wallet, caplog):
    world, web = office.world, office.world.web
    caplog.set_level(logging.DEBUG, "aggregator")
    caplog.set_level(logging.DEBUG, "wallet")
    world.configure("spinworks", secrets=[AUTH_TOKEN])
    failures = [(403, {"errors": [API_TOKEN]}), (200, {"entry": f"javascript:{API_TOKEN}"}), (200, {"entry": "//["})]
    api.script(API_TOKEN, (200, {"entry": "?params=1"}), *failures, hang_up, speak_no_http)
    launches = [operator.post("/api/v1/sessions", LAUNCH) for _ in range(6)]
    assert [reply.status for reply in launches] == [201] + [503] * 5

    wallet.script("bet", lose_answer)
    game = {"id": "r1", "details": {"table": {"id": "table-7"}}}
    debit = {"sid": launches[0]["session"], "userId": Player.objects.get().id, "currency": "EUR", "game": game}
    debit["transaction"] = {"id": "d1", "refId": "ref1", "amount": 1}
    calls = [
        send(method, f"{web.url}/evolution/{path}?authToken={token}", body)
        for method, path, token, body in [
            ("POST", "spinworks/debit", AUTH_TOKEN, json.dumps(debit).encode()),
            ("POST", "spinworks/debit", f"{AUTH_TOKEN}-mistyped", b"{}"),
            ("POST", "spinworks/credit", AUTH_TOKEN, b"{"),
            ("POST", "nobody/debit", AUTH_TOKEN, b"{}"),
            ("POST", "spinworks/sid", AUTH_TOKEN, b"{}"),
            ("GET", "spinworks/debit", AUTH_TOKEN, b""),
        ]
    ]
    assert [reply.status for reply in calls] == [200, 200, 200, 200, 404, 405]
    world.deliver_all()
    web.sweep("alerts")

    with override_settings(CROUPIER_METRICS_TOKEN="t"):
        metrics = send("GET", f"{web.url}/metrics", headers={"Authorization": "Bearer t"})
    clerk = office.clerk("admin")
    paths = ["", f"providers/{Provider.objects.get(code='spinworks').id}/", f"rounds/{Round.objects.get().id}/"]
    pages = [clerk.http.get(f"{web.url}/admin/{path}") for path in paths]
    assert {metrics.status, *(page.status_code for page in pages)} == {200}
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names(cursor)
        rows = [str(cursor.execute(f"SELECT row::text FROM {table} AS row").fetchall()) for table in tables]
    logged = [JsonLines().format(record) for record in caplog.records if not record.name.startswith("aiohttp")]
    assert sum("gave no launch URL" in line for line in logged) == 5
    answers = [reply.body.decode() for reply in (*launches, *calls, metrics)]
    assert [text for text in (*logged, *answers, *rows, *(page.text for page in pages)) if "hunter2" in text] == []
