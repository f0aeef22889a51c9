"""The sandbox wallet's two wire formats: checking and reading a call, and writing its answer."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Protocol

from aiohttp import web

from aggregator.sandbox.accounts import Accounts, Answer
from wallet.auth import signing
from wallet.dialects import hub88_terms as terms
from wallet.protocol import wire
from wallet.rules.records import Operation

Call = dict[str, Any]


class Dialect(Protocol):
    @property
    def paths(self) -> dict[str, str]:
        """By operation."""

    def verify(self, request: web.Request, body: bytes) -> None: ...
    def read(self, operation: str, body: bytes, accounts: Accounts) -> Call:
        """The fields that make a transaction what it is. Any others are ignored."""

    def write(self, answer: Answer, body: bytes, call: Call) -> web.Response: ...


@dataclass
class Native:
    secret: str
    paths = {operation: operation for operation in ("balance", "bet", "win", "rollback", "round-close")}

    def verify(self, request: web.Request, body: bytes) -> None:
        signing.verify([self.secret], "POST", request.raw_path, request.headers, body)

    def read(self, operation: str, body: bytes, accounts: Accounts) -> Call:
        given = wire.Fields.parse(body)
        names = ["player"] if operation == "balance" else ["player", "transaction_id", "round_id"]
        if operation == "rollback":
            names.append("refers_to_transaction_id")
        call: Call = {name: given.required(name, wire.identifier) for name in names}
        call["currency"] = given.required("currency", wire.currency)
        if operation in ("bet", "win", "rollback"):
            call["amount"] = wire.plain(given.required("amount", wire.amount))
            call["kind"] = given.optional("kind", wire.identifier) or "normal"
        return call

    def write(self, answer: Answer, body: bytes, call: Call) -> web.Response:
        return web.json_response(answer.body, status=answer.status)


@dataclass
class Hub88:
    public_key: str
    paths = {str(operation or "balance"): path for operation, path in terms.PATHS.items()}

    def verify(self, request: web.Request, body: bytes) -> None:
        terms.verify(self.public_key, request.headers, body)

    def read(self, operation: str, body: bytes, accounts: Accounts) -> Call:
        given = wire.Fields.parse(body)
        player = given.required("user", wire.identifier)
        # Croupier always says the currency, though the protocol has none for a balance or a rollback.
        call = {"player": player, "currency": given.optional("currency", wire.currency) or accounts.currency_of(player)}
        if operation == "balance":
            return call
        sent = terms.read_transaction(given, Operation(operation))
        call |= {"transaction_id": sent.transaction_uuid, "round_id": sent.round}
        if isinstance(sent, terms.Hub88Rollback):
            return call | {"refers_to_transaction_id": sent.reference_transaction_uuid}
        return call | {
            "amount": wire.plain(terms.from_units(sent.amount)),
            "kind": "free_round" if sent.is_free else "normal",
        }

    def write(self, answer: Answer, body: bytes, call: Call) -> web.Response:
        code, balance = answer.body.get("code"), answer.body.get("balance")
        said = {
            "user": call.get("player"),
            "status": terms.OK if code is None else terms.STATUSES.get(code, code),
            "request_uuid": terms.request_uuid(body),
            "currency": call.get("currency"),
            "balance": balance and terms.to_units(Decimal(balance)),
        }
        return web.json_response(said)
