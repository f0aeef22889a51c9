"""The sandbox wallet's HTTP side: its routes, the statement, and faults on request."""

import asyncio
import csv
import io
import random
from functools import partial
from typing import Annotated

import msgspec
from aiohttp import web

from aggregator.sandbox.accounts import Accounts, Line
from wallet.dialects.interface import SandboxAnswer, SandboxCall, SandboxFormat, operation_at
from wallet.errors import Refusal
from wallet.protocol import wire
from wallet.protocol.requests import Incoming

Share = Annotated[float, msgspec.Meta(ge=0, le=1)]


class Faults(msgspec.Struct, forbid_unknown_fields=True):
    """The share of calls that meet each fault."""

    slow: Share = 0  # waits `delay_ms`, and then goes on as usual
    lose: Share = 0  # does the work, and drops the connection without answering
    refuse: Share = 0  # says no, with `code`
    gateway: Share = 0  # says no, with `code`, in front of the wallet, which may have applied an earlier attempt
    delay_ms: Annotated[int, msgspec.Meta(ge=0, le=600_000)] = 3500
    code: str = "PLAYER_DISABLED"
    operations: list[str] = msgspec.field(default_factory=lambda: ["balance", "bet", "win", "rollback", "round-close"])


class SandboxWallet:
    def __init__(self, accounts: Accounts, dialect: SandboxFormat, faults: Faults | None = None) -> None:
        self.accounts = accounts
        self.dialect = dialect
        self.faults = faults or Faults()

    def application(self) -> web.Application:
        application = web.Application(client_max_size=wire.MAX_BODY_BYTES)
        for path in set(self.dialect.paths.values()):
            application.router.add_post(f"/wallet/{path}", partial(self._route, path))
        application.router.add_get("/statement", self.statement)
        application.router.add_put("/faults", self.set_faults)
        return application

    async def _route(self, path: str, request: web.Request) -> web.StreamResponse:
        return await self.call(operation_at(self.dialect, path, await request.read()), request)

    async def call(self, operation: str, request: web.Request) -> web.StreamResponse:
        body = await request.read()
        try:
            self.dialect.verify(Incoming(request.method, request.raw_path, request.headers, body, request.remote or ""))
            call = self.dialect.read(operation, body)
        except Refusal as refusal:
            answer = SandboxAnswer(refusal.code.status, {"code": refusal.code, "message": refusal.message})
            return self.respond(answer, body, {})
        call["currency"] = call["currency"] or self.accounts.currency_of(call["player"])

        faults = self.faults if operation in self.faults.operations else Faults()
        if random.random() < faults.gateway:
            return self.respond(SandboxAnswer(403, {"code": faults.code, "message": "the gateway refused"}), body, call)
        if random.random() < faults.slow:
            await asyncio.sleep(faults.delay_ms / 1000)
        answer = await self.answer(operation, call, faults.code if random.random() < faults.refuse else None)
        if random.random() < faults.lose and request.transport:
            request.transport.abort()
        return self.respond(answer, body, call)

    def respond(self, answer: SandboxAnswer, body: bytes, call: SandboxCall) -> web.Response:
        status, document = self.dialect.write(answer, body, call)
        return web.json_response(document, status=status)

    async def answer(self, operation: str, call: SandboxCall, refuse_with: str | None) -> SandboxAnswer:
        if "transaction_id" in call:
            return self.accounts.transact(operation, call, refuse_with)
        if refuse_with:
            return SandboxAnswer(403, {"code": refuse_with})
        return SandboxAnswer(200, {"balance": f"{self.accounts.balance(call['player'], call['currency']):f}"})

    async def statement(self, request: web.Request) -> web.Response:
        text = io.StringIO()
        rows = csv.writer(text)
        rows.writerow(Line._fields)
        for line in self.accounts.statement():
            rows.writerow(line._replace(transaction_id=_inert(line.transaction_id), player=_inert(line.player)))
        return web.Response(text=text.getvalue(), content_type="text/csv")

    async def set_faults(self, request: web.Request) -> web.Response:
        try:
            self.faults = msgspec.json.decode(await request.read(), type=Faults)
        except (ValueError, RecursionError) as error:
            return web.json_response({"code": "INVALID_REQUEST", "message": str(error)}, status=400)
        return web.json_response(msgspec.to_builtins(self.faults))


def _inert(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "'")) else text
