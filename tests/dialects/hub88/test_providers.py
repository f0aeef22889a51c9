import json
import os
import subprocess
from shutil import which

import pytest
from aiohttp import web

from aggregator.providers import outbound
from tests.support.commands import ROOT
from tests.support.game_lists import run
from tests.support.hub88 import ERRORS, key_of, status_for
from tests.support.partners import send
from tests.support.wallet import HttpServer, answer, drip, fail, refuse
from wallet.models import Player, Session, Transaction

pytestmark = pytest.mark.parametrize("provider_dialect", ["hub88"])

STAKE = {"currency": "EUR", "amount": 356_000, "is_free": False}


def test_a_round_on_the_wire(seat, wallet):
    asked = {"token": seat.session, "request_uuid": "q1", "game_code": "gold-reels", "supplier_user": "x_ann"}
    balance = seat.post("user/balance", asked)
    bet = seat.post("transaction/bet", seat.body("b1", **STAKE, request_uuid="q2", meta={"odds": 2.5}))
    win = seat.body("w1", **STAKE | {"amount": 1}, reference_transaction_uuid="b1", round_closed=True)

    usual = {"user": "ann", "status": "RS_OK", "currency": "EUR", "croupier_code": None, "message": None}
    assert balance == usual | {"request_uuid": "q1", "balance": 10_000_000, "croupier_transaction_id": None}
    assert bet == usual | {"request_uuid": "q2", "balance": 9_644_000, "croupier_transaction_id": seat.read("b1").id}
    assert seat.post("transaction/win", win)["balance"] == 9_644_001
    assert [(call["amount"], call["round_closed"]) for call in wallet.calls[1:]] == [("3.56", False), ("0.00001", True)]


@pytest.mark.parametrize(
    ("balance", "units"),
    [("1.000019", 100_001), ("-1.000011", -100_002), ("0.000009", 0), ("9" * 30, 2**63 - 1)],
)
def test_a_balance_is_rounded_down(seat, wallet, balance, units):
    wallet.script("bet", answer(200, {"balance": balance}))

    assert seat.post("transaction/bet", seat.body(**STAKE))["balance"] == units


def test_each_refusal_has_its_status_and_the_rest_are_unknown(seat, wallet):
    for code in (*ERRORS, "PLAYER_NOT_FOUND", "SELF_EXCLUDED"):
        wallet.script("bet", refuse(code, balance="7"))

        said = seat.post("transaction/bet", seat.body(**STAKE))

        assert (said["status"], said["user"], said["balance"]) == (status_for(code), "ann", 700_000), code


def test_a_win_with_no_outcome_is_unknown_until_a_repeat_hears_it(world, seat, wallet):
    wallet.script("win", fail)
    win = seat.body("w1", **STAKE, is_supplier_promo=True)

    assert seat.post("transaction/win", win)["status"] == "RS_ERROR_UNKNOWN"
    world.sweep_after(seconds=5)
    assert seat.post("transaction/win", win | {"request_uuid": "another"})["status"] == "RS_OK"
    assert {call["kind"] for call in wallet.calls} == {"promo"}


def test_the_largest_amount_passes_through_exactly(seat, wallet):
    seat.post("transaction/win", seat.body(**STAKE | {"amount": 2**63 - 1}, is_supplier_promo=True))

    assert wallet.calls[0]["amount"] == "92233720368547.75807"


def test_a_bad_field_is_named_and_leaves_no_record(seat):
    amounts = (2**63, -1, 1.5, "100", True, None, 10**400)
    others = {"token": "", "round": None, "transaction_uuid": "a\0", "currency": "eur", "is_free": 1, "game_code": None}
    for field, value in (*(("amount", amount) for amount in amounts), *others.items()):
        said = seat.post("transaction/bet", seat.body(**STAKE | {field: value}, request_uuid="q1"))

        assert (said["status"], said["request_uuid"]) == ("RS_ERROR_WRONG_SYNTAX", "q1")
        assert said["message"].startswith(f"{field}: ")
    assert seat.post("transaction/bet", b"{")["status"] == "RS_ERROR_WRONG_SYNTAX"
    assert seat.post("transaction/bet", b" " * 70_000)["croupier_code"] == "TOO_LARGE"
    assert not Transaction.objects.exists()


def test_a_game_that_is_not_the_providers_is_an_invalid_game(seat):
    said = seat.post("transaction/bet", seat.body(**STAKE, game_code="blackjack"))

    assert (said["status"], said["message"]) == ("RS_ERROR_INVALID_GAME", "game_code: is not a game of this provider")


@pytest.mark.skipif(not (which("openssl") and which("curl")), reason="the example needs both")
def test_the_example_in_the_docs_is_signed_as_openssl_signs(world, seat, tmp_path):
    (key := tmp_path / "key.pem").write_text(key_of("spinworks").private)
    argv = ["sh", ROOT / "docs/examples/hub88_bet.sh", key, "spinworks", "gold-reels", seat.session]

    printed = subprocess.check_output(argv, env={"PATH": os.environ["PATH"], "CROUPIER_URL": world.web.url})

    assert json.loads(printed)["balance"] == 9_644_000


def test_a_win_is_paid_whatever_game_it_names(seat, wallet):
    seat.bet("b1")

    assert (seat.win(game="new-reels").status, wallet.calls[1]["game"]) == (200, "gold-reels")


def test_no_body_that_moves_money_is_good_at_another_path(seat, wallet):
    bodies = [
        ("bet", seat.body(**STAKE)),
        ("bet", seat.body(**STAKE | {"is_free": True})),
        ("win", seat.body(**STAKE, reference_transaction_uuid="b1")),
        ("win", seat.body(**STAKE | {"amount": 0}, reference_transaction_uuid="b1")),
        ("win", seat.body(**STAKE, is_supplier_promo=True)),
        ("rollback", seat.body(reference_transaction_uuid="b1")),
    ]
    for operation, body in bodies:
        for other in {"bet", "win", "rollback"} - {operation}:
            assert seat.post(f"transaction/{other}", body)["status"] == "RS_ERROR_WRONG_SYNTAX", (body, other)
    assert not Transaction.objects.exists()


class TestSignature:
    def sent(self, seat, provider="spinworks", headers=None):
        body = json.dumps(seat.body(**STAKE)).encode()
        url = f"{seat.provider.url}/hub88/{provider}/supplier/generic/v2/transaction/bet"
        reply = send("POST", url, body, key_of("spinworks").signed(body) if headers is None else headers)
        return reply.status, reply["status"], reply["user"]

    def test_must_be_the_providers_own_over_this_body(self, world, seat, wallet):
        world.configure("cardhouse", dialect="native", public_key=None)
        refused = [
            self.sent(seat, headers={}),
            self.sent(seat, headers={"X-Hub88-Signature": "é not base64"}),
            self.sent(seat, headers=key_of("spinworks").signed(b"{}")),
            self.sent(seat, "cardhouse"),
            self.sent(seat, "nobody"),
        ]

        assert set(refused) == {(200, "RS_ERROR_INVALID_SIGNATURE", None)}
        assert "key" in seat.post("transaction/bet", seat.body(**STAKE), key_of("cardhouse"))["message"]
        assert wallet.calls == []

    def test_counts_only_from_an_allowed_address(self, world, seat):
        world.configure("spinworks", allowed_ips=["192.0.2.0/24"])

        assert self.sent(seat)[1] == "RS_ERROR_INVALID_SIGNATURE"

    def test_may_be_by_either_key_during_a_rotation(self, world, seat):
        old, new = key_of("spinworks"), key_of("cardhouse")
        world.configure("spinworks", public_key=old.public + new.public, secrets=[])

        assert {seat.post("transaction/bet", seat.body(**STAKE), key)["status"] for key in (old, new)} == {"RS_OK"}
        assert seat.read("b1").error == (401, "UNAUTHORIZED")


def test_only_a_bet_needs_its_game_code(seat):
    money = {"amount": 100_000, "currency": "EUR", "game_code": None}
    seat.bet("b1")

    said = [
        seat.post("user/balance", seat.body(game_code=None)),
        seat.post("transaction/win", seat.body("w1", reference_transaction_uuid="b1", **money)),
        seat.post("transaction/rollback", seat.body(reference_transaction_uuid="w1", game_code=None)),
        seat.post("transaction/bet", seat.body(**money)),
    ]

    assert [one["status"] for one in said] == [*["RS_OK"] * 3, "RS_ERROR_WRONG_SYNTAX"]
    assert (said[-1]["message"], seat.read("w1")["game"]) == ("game_code: is required", "gold-reels")


def test_a_repeat_is_known_by_its_transaction_uuid_whatever_its_game(seat, wallet):
    first, again = seat.bet("b1"), seat.bet("b1", game="silver-reels")

    assert (again.json, wallet.operations) == (first.json, ["bet"])


@pytest.mark.parametrize(("login", "sent"), [("croupier", "croupier"), ("42", 42), ("042", "042")])
def test_with_a_login_every_call_names_croupier_and_the_casino_is_its_sub_partner(world, promotions, login, sent):
    api, url = promotions.provider, (200, {"url": "https://play.example/go"})
    world.configure("spinworks", login=login, game_url=f"{api.url}/api/game/url")
    (
        api.script("url", url),
        api.script("round", url),
        api.script("list", (200, [{"game_code": "1000"}, {"game_code": "silver-reels"}])),
    )

    seat = world.seat()
    seat.bet("b1")
    promotions.operator.get(f"/api/v1/rounds/{seat.read('b1')['round_id']}/replay")
    promotions.grant()
    promotions.cancel()
    world.web.sweep()
    run("sync_games", "--dry-run")

    named = {call.path: (call["operator_id"], call.json.get("sub_partner_id")) for call in api.calls}
    paths = ("game/url", "game/round", "freebet/rewards/create", "freebet/rewards/cancel")
    assert named == {f"/api/{path}": (sent, "lucky") for path in paths} | {"/api/game/list": (sent, None)}
    for call in api.calls:
        key_of("croupier").verify(call.headers, call.raw)


class TestLaunch:
    @pytest.fixture
    def lobby(self, world):
        """The provider's end. It answers as `behaviours` say, and then with a URL."""

        async def give_url(request):
            return web.json_response({"url": "https://play.example/go"})

        async def game_url(request):
            server.calls.append((request.headers, await request.read()))
            return await (server.behaviours.pop(0)(request, give_url) if server.behaviours else give_url(request))

        application = web.Application()
        application.router.add_post("/game/url", game_url)
        server = HttpServer(application)
        server.calls, server.behaviours = [], []
        world.configure("spinworks", game_url=f"{server.url}/game/url", private_key=key_of("croupier").private)
        yield server
        server.stop()

    def test_asks_the_provider_for_the_url(self, operator, lobby):
        details = {"language": "pt", "country": "BR", "platform": "mobile", "ip": "192.0.2.1", "token": "the casino's"}
        asked = {"game": "gold-reels", "player": "ann", "currency": "EUR", "return_url": "https://casino.example"}

        reply = operator.post("/api/v1/sessions", asked | details)

        [(headers, body)] = lobby.calls
        key_of("croupier").verify(headers, body)
        assert (reply.status, reply["launch_url"]) == (201, "https://play.example/go")
        assert json.loads(body) == {
            "user": "ann",
            "token": reply["session"],
            "operator_id": "lucky",
            "platform": "GPL_MOBILE",
            "game_code": "gold-reels",
            "currency": "EUR",
            "country": "BR",
            "lang": "pt",
            "lobby_url": "https://casino.example",
            "ip": "192.0.2.1",
        }

    def test_of_a_demo_has_no_player_and_no_real_currency(self, operator, lobby):
        reply = operator.post("/api/v1/sessions", {"game": "gold-reels", "mode": "demo", "currency": "EUR"})

        sent = json.loads(lobby.calls[0][1])
        assert (reply.status, reply["session"], reply["launch_url"]) == (200, None, "https://play.example/go")
        defaults = {"platform": "GPL_DESKTOP", "country": "XX", "lang": "en"}
        assert sent == {"operator_id": "lucky", "game_code": "gold-reels", "currency": "XXX"} | defaults
        assert not Session.objects.exists()

    def test_has_two_letter_codes(self, world, lobby):
        for language, country in ("pt-BR", "us-nj"), ("DE_ch", "UK"), ("fra", "DEU"), ("x-pirate", "Mars"):
            world.seat(language=language, country=country)

        sent = [json.loads(body) for _, body in lobby.calls]
        assert [f"{one['lang']} {one['country']}" for one in sent] == ["pt US", "de GB", "fr DE", "en XX"]

    def test_names_the_cause_when_the_provider_gives_no_url(self, operator, lobby, monkeypatch):
        monkeypatch.setattr(outbound, "DEADLINE_MS", 300)
        causes = {
            "HTTP 500": fail,
            "url: is required": answer(200, {}),
            "url: must begin with http": answer(200, {"url": "javascript:alert(1)"}),
            "no whole answer within 300 ms": drip,
        }
        for cause, behaviour in causes.items():
            lobby.behaviours.append(behaviour)

            reply = operator.post("/api/v1/sessions", {"game": "gold-reels", "mode": "demo"})

            assert (*reply.error, cause in reply["message"]) == (503, "UNAVAILABLE", True), reply

    def test_gives_its_own_game_id_and_unit_and_an_opaque_player_if_it_asks_for_one(self, world, lobby):
        games, units = (
            [{"code": "gold-reels", "provider_game_code": "1000"}],
            {"BTC": {"code": "mBTC", "size": "0.001"}},
        )
        world.configure("spinworks", games=games, units=units, opaque_players=True)

        seat = world.seat(currency="BTC")

        launch, id = json.loads(lobby.calls[0][1]), Player.objects.get().id
        assert (launch["user"], launch["game_code"], launch["currency"]) == (id, "1000", "mBTC")
        said = seat.post("transaction/bet", seat.body(game_code="1000", amount=100_000, currency="mBTC"))
        assert (said["user"], said["currency"], said["balance"]) == (id, "mBTC", 99_999 * 100_000)

    def test_uses_the_template_where_there_is_no_game_url(self, world, operator):
        world.configure("spinworks", launch_url="https://games.example/{game}")

        reply = operator.post("/api/v1/sessions", {"game": "gold-reels", "mode": "demo"})

        assert reply["launch_url"] == "https://games.example/gold-reels"
