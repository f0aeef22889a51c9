"""An operator's bet at a live table. It waits on a wallet, so it is an async route and not a DRF view."""

from decimal import Decimal

from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from settlement.betting import Slip, Wagers
from settlement.models import LIVE
from wallet import wire
from wallet.authentication import Incoming, authenticate
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.responses import error_response, json_response, only_refusals, read_body, wrong_method
from wallet.sessions import SessionFinder

MAX_WAGERS = 32


class Door:
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await _respond(scope, receive) if scope["method"] == "POST" else wrong_method("POST")
        await response(scope, receive, send)


async def _respond(scope: Scope, receive: Receive) -> Response:
    state = scope["state"]
    try:
        request = Incoming.from_asgi(scope, await read_body(scope, receive))
        async with only_refusals():
            slip = await _read_slip(request, state["sessions"])
            answer = await state["courier"].follow(slip.player_round, state["live_bets"].write(slip))
    except Refusal as refusal:
        return error_response(refusal.code, refusal.message)
    amount, balance = wire.plain(answer.amount), wire.plain(answer.balance)
    if answer.code is not None:
        return error_response(answer.code, answer.message, reason=answer.reason, balance=balance)
    return json_response(
        {"transaction_id": answer.transaction_id, "amount": amount, "balance": balance, "currency": answer.currency}
    )


async def _read_slip(request: Incoming, sessions: SessionFinder) -> Slip:
    operator = authenticate(request, "X-Operator-Id", (await configuration.acurrent()).operators_by_code)
    fields = wire.Fields.parse(request.body)
    token, transaction_id, round_key = (
        fields.required(name, wire.identifier) for name in ("session", "transaction_id", "round_key")
    )
    wagers = _read_wagers(fields.required("wagers", _list_of_wagers))
    session = await sessions.find(token)
    if session is None or session.operator_id != operator.id:
        raise Refusal(Code.INVALID_SESSION, "session: is not a session of this operator")
    catalogue = await configuration.covering(session)
    if catalogue.providers[session.provider_id].code != LIVE:
        raise Refusal(Code.INVALID_SESSION, "session: was not launched on a live table")
    table_code = catalogue.games[session.game_id].code
    return Slip(
        session=session, transaction_id=transaction_id, table_code=table_code, round_key=round_key, wagers=wagers
    )


def _list_of_wagers(value: object) -> list[dict[str, object]]:
    if not (isinstance(value, list) and 1 <= len(value) <= MAX_WAGERS and all(isinstance(w, dict) for w in value)):
        raise ValueError(f"must be a list of 1 to {MAX_WAGERS} objects, each with a zone and an amount")
    return value


def _read_wagers(items: list[dict[str, object]]) -> Wagers:
    wagers: Wagers = {}
    for n, item in enumerate(items):
        try:
            zone = wire.Fields(item).required("zone", wire.identifier)
            if zone in wagers:
                raise Refusal(Code.INVALID_REQUEST, f"zone: {zone} is named twice")
            wagers[zone] = wire.Fields(item).required("amount", _stake)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"wagers[{n}].{refusal.message}") from None
    return wagers


def _stake(value: object) -> Decimal:
    if not (stake := wire.amount(value)):
        raise ValueError("must be more than zero")
    return stake


routes = [Route("/api/v1/live/bets", Door())]
