"""The wallet's own end of the wire, for the sandbox wallet."""

from dataclasses import dataclass

from wallet.auth import signing
from wallet.dialects.interface import SandboxAnswer, SandboxCall
from wallet.protocol import wire
from wallet.protocol.requests import Incoming


@dataclass
class Format:
    secret: str

    paths = {operation: operation for operation in ("balance", "bet", "win", "rollback", "round-close")}

    def verify(self, request: Incoming) -> None:
        signing.verify([self.secret], request.method, request.target, request.headers, request.body)

    def read(self, operation: str, body: bytes) -> SandboxCall:
        given = wire.Fields.parse(body)
        names = ["player"] if operation == "balance" else ["player", "transaction_id", "round_id"]
        if operation == "rollback":
            names.append("refers_to_transaction_id")
        call: SandboxCall = {name: given.required(name, wire.identifier) for name in names}
        call["currency"] = given.required("currency", wire.currency_or_unit)
        if operation in ("bet", "win", "rollback"):
            call["amount"] = wire.plain(given.required("amount", wire.amount))
            call["kind"] = given.optional("kind", wire.identifier) or "normal"
        return call

    def write(self, answer: SandboxAnswer, body: bytes, call: SandboxCall) -> tuple[int, object]:
        return answer.status, answer.body
