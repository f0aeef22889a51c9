"""The demo's lobby: a page that follows the stream, and the little of a casino's back end that lets a visitor bet.

It signs as the operator for any visitor who asks, so it belongs in the demo and nowhere else.
"""

import asyncio
from collections.abc import AsyncIterator
from decimal import Decimal
from pathlib import Path

import aiohttp
from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from aggregator.demo import visitor_account
from aggregator.demo.visitor_account import CURRENCY
from aggregator.sandbox.client import Client
from wallet.errors import Code, Refusal
from wallet.protocol import wire

PAGE = Path(__file__).with_name("lobby_page")
GIVE_UP_AFTER_S = 10
_VISITOR = "/visitors/{player:visitor-[0-9a-f]{6}}"


class Lobby:
    def __init__(
        self, croupier_url: str, operator: str, secret: str, stream_key: str, opening_balance: Decimal
    ) -> None:
        self._url, self._operator_code, self._secret = croupier_url, operator, secret
        self._stream_key, self._opening_balance = stream_key, opening_balance

    def application(self) -> web.Application:
        application = web.Application(client_max_size=wire.MAX_BODY_BYTES, middlewares=[_errors_as_json])
        application.cleanup_ctx.append(self._connect)
        application.add_routes(
            [
                web.get("/", self._index),
                web.get("/stream", self._stream),
                web.get(_VISITOR, self._account),
                web.post(f"{_VISITOR}/bets", self._bet),
                web.static("/", PAGE),
            ]
        )
        return application

    async def _connect(self, application: web.Application) -> AsyncIterator[None]:
        async with aiohttp.ClientSession() as http:
            self._operator = Client(http, self._url, {"X-Operator-Id": self._operator_code}, self._secret)
            yield

    async def _index(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGE / "index.html")

    async def _stream(self, request: web.Request) -> web.Response:
        croupier = URL(self._url).with_host(request.url.host or "")  # as this browser reaches the machine
        url = croupier.with_path("/api/v1/stream").with_query(api_key=self._stream_key)
        return web.json_response({"url": str(url)})

    async def _account(self, request: web.Request) -> web.Response:
        rounds = await self._operator.read_all(f"/api/v1/rounds?player={request.match_info['player']}")
        return web.json_response(visitor_account.summary(rounds, self._opening_balance))

    async def _bet(self, request: web.Request) -> web.Response:
        fields = wire.Fields.parse(await request.read())
        table, round_key, zone, amount = (
            fields.required(name, wire.identifier) for name in ("table", "round_key", "zone", "amount")
        )
        seat = {"game": table, "player": request.match_info["player"], "currency": CURRENCY}
        status, answer = await self._operator.call("POST", "/api/v1/sessions", seat)
        if "session" in answer:
            bet_id = visitor_account.bet_id(zone, amount)
            bet = {"session": answer["session"], "transaction_id": bet_id, "round_key": round_key}
            wagers = [{"zone": zone, "amount": amount}]
            status, answer = await self._operator.call("POST", "/api/v1/live/bets", bet | {"wagers": wagers})
        return web.json_response(answer, status=status)


@web.middleware
async def _errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    """`Client` repeats a call for as long as Croupier is down, and a visitor will not wait that long."""
    try:
        async with asyncio.timeout(GIVE_UP_AFTER_S):
            return await handler(request)
    except TimeoutError:
        refusal = Refusal(Code.UNAVAILABLE, "Croupier gave no final answer in time")
    except Refusal as raised:
        refusal = raised
    return web.json_response({"code": refusal.code, "message": refusal.message}, status=refusal.code.status)
