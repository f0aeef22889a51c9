"""Schemathesis makes requests from the OpenAPI document, and holds the real answers against it."""

import hmac
import json
from collections import defaultdict
from urllib.parse import parse_qsl
from uuid import uuid4

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from aggregator.providers.pragmatic import forms
from aggregator.providers.registry import DIALECTS
from aggregator.reference import stream
from aggregator.reference.document import openapi
from aggregator.reference.endpoints import CHAPTERS
from tests.support import billing
from tests.support.hub88 import key_of
from tests.support.partners import Partner, launch
from tests.support.wallet import refuse
from tests.support.world import provision
from wallet.models import Player, Transaction

# The stream's answer never ends, so tests/aggregator/test_reference.py holds it against the document instead.
DOCUMENT = json.loads(json.dumps(openapi([chapter for chapter in CHAPTERS if chapter is not stream.CHAPTER])))
HUB88 = "/hub88/{provider}/supplier/generic/v2"
WITH_A_SECRET, SECRET = ("softswiss-v2", "softswiss", "pragmatic", "evolution"), "the-secret"
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def known(world, studio, dealer, wallet, promotions):
    """Some of every kind of record, and the values that lead to them."""
    invoices = issue_invoices(world)
    seat, player = world.seat(), studio.player()
    seat.bet("b1")
    seat.rollback(of="never-sent")
    wallet.script("win", refuse())
    seat.win(round_closed=True)
    for key in ("r1", "r2"):
        dealer.open(key)
        player.bet(key=key)
        dealer.result(key=key) if key == "r1" else studio.pay()
    world.configure("cardhouse", dialect="hub88", public_key=key_of("cardhouse").public)
    promotions.grant("g1")
    world.configure("spinworks", replay_url="https://games.example/{round_id}", launch_url="https://games.example")
    (royals_seat := world.seat(operator="royal")).bet("b2")
    royals_round = royals_seat.read("b2")["round_id"]
    keys = {"private_key": key_of("croupier").private, "public_key": key_of("cardhouse").public}
    world.configure("royal", dialect="hub88", operator_id=7, **keys)
    grant = promotions.terms("g2", starts_at=None, brand=None, country=None)
    bet = Transaction.objects.get(provider_transaction_id="b1")
    native = {"session": seat.session, "currency": "EUR", "game": "gold-reels", "id": "b1"}
    hub88 = {"token": world.seat("bob", provider="cardhouse").session, "currency": "EUR", "game_code": "blackjack"}
    spin = [{"operation": "bet", "transaction_id": "p1", "amount": "0.01"}]
    return (
        invoices
        | of_other_dialects(world, promotions)
        | {
            "/provider/v1/play": native | {"operations": spin, "round_id": "played"},
            "/provider/v1/bet": native | {"amount": "0.01"},
            "/provider/v1/win": native | {"kind": "promo"},
            "/provider/v1/rollback": native | {"refers_to_transaction_id": "never-sent"},
            "/provider/v1/prize": {"player_id": seat.balance()["player_id"], "currency": "EUR", "amount": "1"},
            "/provider": native,
            f"{HUB88}/transaction/bet": hub88 | {"amount": 1},
            f"{HUB88}/transaction/win": hub88 | {"is_supplier_promo": True},
            HUB88: hub88,
            "/operator/generic/v2/game/url": {"game_code": "gold-reels", "currency": "XXX", "sub_partner_id": None},
            "/operator/generic/v2/game/round": {"round": royals_round, "user": None, "transaction_uuid": None},
            "/api/v1/free-rounds/batch": {"grants": [grant]},
            "/api/v1/free-rounds/": {"grant_id": "g1"},
            "/api/v1/free-rounds": grant,
            "/api/v1/games/": {"code": "gold-reels"},
            "/api/v1/sessions/end": {"player": "bob-who-left", "session": None},
            "/api/v1/sessions": {"game": "gold-reels", "player": "ann", "currency": "EUR"},
            "/api/v1/transactions/": {"id": str(bet.id)},
            "/api/v1/rounds/": {"id": str(bet.round_id)},
            "/api/v1/live/rounds": {"table": "bac-1", "round_key": "r1"},
            "/api/v1/live/bets": {
                "session": player.session,
                "round_key": "r2",
                "wagers": [{"zone": "tie", "amount": "1"}],
            },
        }
    )


def issue_invoices(world):
    billing.add_rates(JPY="160")
    billing.spin(world, "100", "40", currency="JPY", contribution="1")
    billing.close(world)
    numbers = {}
    for root, code in {"/api/v1": "lucky", "/provider/v1": "spinworks"}.items():
        billing.sign(code, minimum="5", tax_percent="18")
        numbers[f"{root}/invoices/"] = {"number": str(billing.issue(code).number)}
    return numbers


def of_other_dialects(world, promotions):
    """Each has a provider, and a game, with the dialect's name."""

    def provider(name, **more):
        own = {"code": name, "dialect": name, "secrets": [SECRET], "games": [{"code": name, "free_rounds": True}]}
        return own | DIALECTS[name].sandbox_settings | more

    swiss = {"code": "swiss", "dialect": "softswiss-v2", "secrets": [SECRET], "allowed_ips": ["127.0.0.1"]}
    swiss |= {"wallet_url": "http://127.0.0.1:9", "currencies": ["EUR"]}
    provision({"providers": list(map(provider, WITH_A_SECRET)), "operators": [swiss]})
    sessions = {name: launch(world.operators["lucky"], None, name, "cy").session for name in WITH_A_SECRET}
    provision({"providers": [provider("softswiss", api_url=promotions.provider.url, login="croupier")]})
    stake = DIALECTS["softswiss"].sandbox_settings["bet_levels"]["EUR"][0]
    issue_id = promotions.grant("g3", player="cy", games=["softswiss"], stake=stake)
    player_id = Player.objects.get(name="cy").id
    v2 = {"account_id": player_id, "currency": "EUR", "session_id": None}
    in_round = v2 | {"game_id": "softswiss-v2", "finished": False}
    bet = {"id_provider": "v1", "type": "bet", "amount": "0.01"}
    undoing = {"id_provider": "v2", "type": "rollback", "original_id_provider": "v0"}
    v2_calls = {
        ("betwin", "Round/BetWin"): in_round | {"round_id": "r1", "transactions": [bet]},
        ("rollback", "Round/Rollback"): in_round | {"round_id_provider": "r1", "transactions": [undoing]},
        ("finish", "Round/Finish"): v2 | {"round_id": "r2"},
        ("balance", "Player/Balance"): v2,
    }
    classic = {"user_id": player_id, "currency": "EUR", "game": "softswiss", "game_id": "r1", "finished": False}
    undone = {"action": "rollback", "action_id": "c2", "original_action_id": "c0"}
    launched = {"casino_id": "swiss", "game": "gold-reels", "locale": "en", "jurisdiction": None}
    return {
        **{
            f"/softswiss-v2/{{provider}}/{name}": values
            for (short, long), values in v2_calls.items()
            for name in (short, f"v2/provider_a8r.{long}")
        },
        "/softswiss/{provider}/play": classic | {"actions": [{"action": "bet", "action_id": "c1", "amount": 1}]},
        "/softswiss/{provider}/rollback": classic | {"actions": [undone]},
        "/softswiss/{provider}/freespins": {"issue_id": issue_id, "status": "active"},
        "/pragmatic": {"userId": f"{player_id}_EUR", "token": sessions["pragmatic"], "gameId": "pragmatic"},
        "/evolution": {"userId": player_id, "sid": sessions["evolution"], "currency": "EUR"},
        "/api/v1/softswiss/launcher/real": launched | {"account": {"id": "cy", "currency": "EUR"}},
        "/api/v1/softswiss/launcher/demo": launched | {"currency": "EUR"},
        "/api/v1/operator/games": {"operator": "swiss"},
    }


def signer(world, path):
    def sign(request):
        body = request.body.encode() if isinstance(request.body, str) else request.body or b""
        if "/softswiss" in path:
            request.headers["X-REQUEST-SIGN"] = hmac.digest(SECRET.encode(), body, "sha256").hex()
        elif path.startswith("/evolution"):
            request.prepare_url(request.url.partition("?")[0], {"authToken": SECRET})
        elif path.startswith("/pragmatic"):
            request.prepare_body(forms.signed(SECRET, dict(parse_qsl(body.decode(errors="replace")))), None)
        elif path.startswith(("/hub88", "/operator")):
            request.headers.update(key_of("cardhouse").signed(body))
        else:
            header, code = {"p": ("Provider", "spinworks"), "a": ("Operator", "lucky"), "i": ("Source", "one")}[path[1]]
            partner = Partner(world.web.url, f"X-{header}-Id", code, f"{code}-secret")
            request.headers.update(partner.signed(request.method, request.path_url, body))
        return request

    return sign


def test_signed_requests_made_from_it_meet_no_server_error_and_no_answer_outside_it(world, known, stream):
    """Half of the requests are given a real session and real ids, so that they get past the first checks."""
    schema = schemathesis.openapi.from_dict(DOCUMENT)
    schema.config.update(base_url=world.web.url)
    schema.config.generation.update(with_security_parameters=False)
    http, statuses = requests.Session(), defaultdict(set)
    http.trust_env = False

    def try_out(case, real):
        real = real and {"transaction_id": str(uuid4()), "transaction_uuid": str(uuid4())} | real
        for part in (case.body, case.path_parameters, case.query if "operator" in real else None):
            if isinstance(part, dict):
                part.update({name: value for name, value in real.items() if part is case.body or name in part})
        if case.path.startswith("/operator") and isinstance(case.body, dict) and "operator_id" in case.body:
            case.body["operator_id"] = 7
        if "provider" in case.path_parameters:
            dialect = case.path.split("/")[1]
            case.path_parameters["provider"] = dialect if dialect in WITH_A_SECRET else "cardhouse"
        response = case.call_and_validate(session=http, auth=signer(world, case.path), checks=CHECKS, timeout=120)
        statuses[case.path].add(response.json()["status"] if "hub88" in case.path else response.status_code)
        if field := {"pragmatic": "error", "evolution": "status"}.get(case.path.split("/")[1]):  # Each is HTTP 200.
            statuses[case.path].add(response.json()[field])

    for operation in (result.ok() for result in schema.get_all_operations()):
        real = next((values for prefix, values in known.items() if operation.path.startswith(prefix)), {})
        if "reports" in operation.path:  # Each that is made starts a process, so it gets one that has everything.
            whole = {"from": "2027-03-01", "to": "2027-03-01", "detail": "transactions", "group_by": "game"}
            try_out(operation.Case(query=whole), {})
        if "{number}" in operation.path:
            for format in ("json", "pdf"):
                try_out(operation.Case(path_parameters=dict(real), query={"format": format}), {})
        if operation.path.endswith("players/export"):  # This starts one too.
            try_out(operation.Case(query={"player": "ann"}), {})
        modes = [GenerationMode.POSITIVE] * ("reports" not in operation.path)
        for mode in modes + [GenerationMode.NEGATIVE] * bool(
            operation.body or (operation.query and "resume" not in operation.path)
        ):

            @settings(max_examples=10, suppress_health_check=list(HealthCheck))
            @given(operation.as_strategy(generation_mode=mode), st.booleans())
            def run(case, is_made_up):
                try_out(case, {} if is_made_up else real)  # noqa: B023

            run()

    assert [path for path in DOCUMENT["paths"] if not statuses[path] & {200, 201, "RS_OK"}] == []
    assert not any(seen & {401, "RS_ERROR_INVALID_SIGNATURE", 5, "INVALID_TOKEN_ID"} for seen in statuses.values())
