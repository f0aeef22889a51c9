"""A made-up dialect that is as unlike the native one as studios' own are. It needs no change outside itself."""

import hmac
from decimal import Decimal
from functools import partial
from urllib.parse import parse_qsl, urlencode

import pytest
from aiohttp import web
from starlette.responses import PlainTextResponse
from yarl import URL

from aggregator.asgi import application
from aggregator.providers import derived_ids, endpoint, registry
from aggregator.providers.interface import BalanceRequest, Callback, ProviderCall, ProviderDialect, Route
from tests.support.partners import send
from tests.support.wallet import HttpServer
from wallet.auth.credential import Credential
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.models import Provider
from wallet.protocol.requests import Outgoing
from wallet.rules.records import Kind, Operation

FORM = "application/x-www-form-urlencoded"


def signature(secret, body):
    return hmac.digest(secret.encode(), body, "sha256").hex()


def authenticate(request, config):
    url = URL(request.target)
    provider = config.providers_by_code[url.parts[2]]
    if url.query.get("hash") != signature(provider.secrets[0], request.body):
        raise Refusal(Code.UNAUTHORIZED, "is wrong", field="hash")
    return provider


def read(operation, kind, request, provider):
    form = dict(parse_qsl(request.body.decode()))
    if "ref" not in form:
        return BalanceRequest(form["token"])
    is_refund = operation is Operation.ROLLBACK
    return Callback(
        operation=operation,
        session=form.get("token"),
        transaction_id=derived_ids.rollback_of(form["ref"]) if is_refund else form["ref"],
        refers_to_transaction_id=form["ref"] if is_refund else form.get("bet"),
        round_id="r1",
        amount=Decimal(form.get("amount", 0)),
        kind=kind,
    )


def launch(provider, asked):
    body = urlencode({"token": asked.session}).encode()
    url = URL(provider.game_url).with_query(hash=signature(provider.secrets[0], body))
    return ProviderCall(Outgoing(url, body, {"Content-Type": FORM}), bytes.decode)


FORMS = ProviderDialect(
    name="forms",
    credential=Credential.SECRET,
    routes=[
        Route(f"/forms/{{provider}}/{path}", operation, partial(read, operation, kind))
        for path, operation, kind in (
            ("play", Operation.BET, Kind.NORMAL),
            ("result", Operation.WIN, Kind.NORMAL),
            ("jackpot", Operation.WIN, Kind.JACKPOT),
            ("refund", Operation.ROLLBACK, Kind.NORMAL),
        )
    ],
    authenticate=authenticate,
    render=lambda exchange, answer: PlainTextResponse(f"{answer.code or answer.balance} {answer.field or ''}".strip()),
    launch=launch,
    chapters=[],
    sandbox=None,
)


@pytest.fixture
def call(world, monkeypatch):
    monkeypatch.setitem(registry.DIALECTS, FORMS.name, FORMS)
    monkeypatch.setattr(application, "routes", [*application.routes, *endpoint.routes_of(FORMS)])

    def post(path, provider="spinworks", signer=None, **form):
        body = urlencode(form).encode()
        url = f"{world.web.url}/forms/{provider}/{path}?hash={signature(f'{signer or provider}-secret', body)}"
        return send("POST", url, body, {"Content-Type": FORM}).body.decode()

    return post


def test_a_form_may_be_signed_in_the_query(call, seat):
    assert call("play", token=seat.session, ref="b1", amount=10, signer="cardhouse") == "UNAUTHORIZED hash"
    assert call("play", token=seat.session, ref="b1", amount=10) == "90"


def test_several_paths_may_be_one_operation_and_one_path_several(call, seat, wallet):
    call("play", token=seat.session, ref="b1", amount=10)
    call("result", token=seat.session, ref="w1", amount=1)
    call("jackpot", token=seat.session, ref="w2", amount=1000)

    assert call("play", token=seat.session) == "1091"
    assert [call["kind"] for call in wallet.got("win")] == ["normal", "jackpot"]


def test_a_call_with_no_session_has_that_of_the_transaction_that_it_names(call, seat):
    for id in ("b1", "b2"):
        call("play", token=seat.session, ref=id, amount=10)

    assert call("result", ref="w1", bet="b1", amount=5) == call("result", ref="w1", bet="b1", amount=5) == "85"
    assert call("refund", ref="b2") == "95"
    assert call("refund", ref="unseen") == call("refund", "cardhouse", ref="b1") == "INVALID_SESSION session"


def test_a_launch_may_post_a_signed_form_to_the_provider(call, operator):
    async def give_url(request):
        assert request.query["hash"] == signature("spinworks-secret", await request.read())
        return web.Response(text=f"https://play.example/{(await request.post())['token']}")

    studio = web.Application()
    studio.router.add_post("/launch", give_url)
    with HttpServer(studio) as server:
        Provider.objects.filter(code="spinworks").update(dialect="forms", game_url=f"{server.url}/launch")
        configuration.reload()

        reply = operator.post("/api/v1/sessions", {"game": "gold-reels", "player": "ann", "currency": "EUR"})

    assert reply["launch_url"] == f"https://play.example/{reply['session']}"


def test_a_statement_lists_a_refund_under_its_bets_id(call, seat, finance):
    for id in ("b1", "b" * 128):
        call("play", token=seat.session, ref=id, amount=10)
        call("refund", ref=id)
    lines = [[id, type, "10"] for id in ("b1", "b" * 128) for type in ("bet", "refund")]
    header = ["transaction_id", "type", "amount"]

    assert finance.differences([header, *lines], "--provider=spinworks") == []
    assert finance.differences([header, lines[0], *lines[2:]], "--provider=spinworks") == [
        ("missing_in_statement", "croupier:rollback:b1")
    ]


def test_a_statement_may_name_a_player_by_the_id_that_its_provider_knows(world, finance):
    seats = [world.seat(), world.seat(operator="royal")]
    ids = [seat.balance()["player_id"] for seat in seats]
    for number, seat in enumerate(seats):
        seat.bet(f"b{number}")

    def differences(*players):
        lines = [[f"b{number}", "bet", "10", player] for number, player in enumerate(players)]
        return finance.differences([["transaction_id", "type", "amount", "player"], *lines], "--provider=spinworks")

    assert differences(ids[0], f"{ids[1]}_EUR") == differences("ann", "ann") == []
    assert differences(ids[0], ids[0]) == [("player_mismatch", "b1")]
