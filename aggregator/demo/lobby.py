"""The demo's lobby: a page that follows the stream, and the little of a casino's back end that lets a visitor bet.

It signs as the operator for anybody who asks, so it belongs in the demo and nowhere else.
"""

import secrets
from collections.abc import AsyncIterator
from decimal import Decimal
from pathlib import Path
from urllib.parse import urlencode
from uuid import uuid4

import aiohttp
from aiohttp import web
from yarl import URL

from aggregator.sandbox.client import Client
from wallet.errors import Refusal
from wallet.protocol import wire

PAGE = Path(__file__).with_name("lobby_page")
CURRENCY = "EUR"


class Lobby:
    def __init__(
        self, croupier_url: str, operator: str, secret: str, stream_key: str, opening_balance: Decimal
    ) -> None:
        self._url, self._operator_code, self._secret = croupier_url, operator, secret
        self._stream_key, self._opening_balance = stream_key, opening_balance

    def application(self) -> web.Application:
        application = web.Application(client_max_size=wire.MAX_BODY_BYTES)
        application.cleanup_ctx.append(self._connect)
        application.add_routes(
            [
                web.get("/", self._index),
                web.post("/visitors", self._welcome),
                web.get("/visitors/{player}/transactions", self._transactions),
                web.post("/visitors/{player}/bets", self._bet),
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

    async def _welcome(self, request: web.Request) -> web.Response:
        croupier = URL(self._url).with_host(request.url.host or "")  # as this browser reaches the machine
        stream = croupier.with_path("/api/v1/stream").with_query(api_key=self._stream_key)
        visitor = {"player": f"visitor-{secrets.token_hex(3)}", "balance": f"{self._opening_balance:.2f}"}
        return web.json_response(visitor | {"currency": CURRENCY, "stream": str(stream)})

    async def _transactions(self, request: web.Request) -> web.Response:
        query = urlencode({"player": request.match_info["player"]})
        status, answer = await self._operator.call("GET", f"/api/v1/transactions?{query}")
        return web.json_response(answer, status=status)

    async def _bet(self, request: web.Request) -> web.Response:
        try:
            fields = wire.Fields.parse(await request.read())
            table, round_key, zone, amount = (
                fields.required(name, wire.identifier) for name in ("table", "round_key", "zone", "amount")
            )
        except Refusal as refusal:
            return web.json_response({"code": refusal.code, "message": refusal.message}, status=400)
        seat = {"game": table, "player": request.match_info["player"], "currency": CURRENCY}
        status, answer = await self._operator.call("POST", "/api/v1/sessions", seat)
        if "session" in answer:
            bet = {"session": answer["session"], "transaction_id": str(uuid4()), "round_key": round_key}
            wagers = [{"zone": zone, "amount": amount}]
            status, answer = await self._operator.call("POST", "/api/v1/live/bets", bet | {"wagers": wagers})
        return web.json_response(answer, status=status)
