"""The sandbox wallet's HTTP side: signatures, the statement, and faults on request."""

import asyncio
import csv
import io
import random
from typing import Annotated, Any

import msgspec
from aiohttp import web

from aggregator.sandbox.accounts import Accounts, Answer, Line
from wallet import signing, wire
from wallet.errors import Refusal

Share = Annotated[float, msgspec.Meta(ge=0, le=1)]


class Faults(msgspec.Struct, forbid_unknown_fields=True):
    """The share of calls that meet each fault."""

    slow: Share = 0  # waits `delay_ms`, and then goes on as usual
    lose: Share = 0  # does the work, and drops the connection without answering
    refuse: Share = 0  # says no, with `code`
    delay_ms: Annotated[int, msgspec.Meta(ge=0, le=600_000)] = 3500
    code: str = "PLAYER_DISABLED"
    operations: list[str] = msgspec.field(default_factory=lambda: ["balance", "bet", "win", "rollback", "round-close"])


class SandboxWallet:
    def __init__(self, accounts: Accounts, secret: str, faults: Faults | None = None) -> None:
        self.accounts = accounts
        self.secret = secret
        self.faults = faults or Faults()

    def application(self) -> web.Application:
        application = web.Application(client_max_size=wire.MAX_BODY_BYTES)
        application.router.add_post("/wallet/{operation:balance|bet|win|rollback|round-close}", self.call)
        application.router.add_get("/statement", self.statement)
        application.router.add_put("/faults", self.set_faults)
        return application

    async def call(self, request: web.Request) -> web.StreamResponse:
        operation, body = request.match_info["operation"], await request.read()
        try:
            signing.verify([self.secret], "POST", request.raw_path, request.headers, body)
            fields = _read(operation, body)
        except Refusal as refusal:
            return web.json_response({"code": refusal.code, "message": refusal.message}, status=refusal.code.status)

        faults = self.faults if operation in self.faults.operations else Faults()
        if random.random() < faults.slow:
            await asyncio.sleep(faults.delay_ms / 1000)
        refuse_with = faults.code if random.random() < faults.refuse else None
        if operation != "balance":
            answer = self.accounts.transact(operation, fields, refuse_with)
        elif refuse_with:
            answer = Answer(403, {"code": refuse_with})
        else:
            answer = Answer(200, {"balance": f"{self.accounts.balance(fields['player'], fields['currency']):f}"})
        if random.random() < faults.lose and request.transport:
            request.transport.abort()
        return web.json_response(answer.body, status=answer.status)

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


def _read(operation: str, body: bytes) -> dict[str, Any]:
    """The fields that make a transaction what it is. Any others are ignored."""
    given = wire.Fields.parse(body)
    names = ["player"] if operation == "balance" else ["player", "transaction_id", "round_id"]
    if operation == "rollback":
        names.append("refers_to_transaction_id")
    fields: dict[str, Any] = {name: given.required(name, wire.identifier) for name in names}
    fields["currency"] = given.required("currency", wire.currency)
    if operation in ("bet", "win", "rollback"):
        fields["amount"] = wire.plain(given.required("amount", wire.amount))
        fields["kind"] = given.optional("kind", wire.identifier) or "normal"
    return fields


def _inert(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "'")) else text
