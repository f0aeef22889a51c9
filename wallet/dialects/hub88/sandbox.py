"""The wallet's own end of the wire, for the sandbox wallet."""

from dataclasses import dataclass
from decimal import Decimal

from wallet.dialects.hub88 import protocol
from wallet.dialects.interface import SandboxAnswer, SandboxCall
from wallet.protocol import wire
from wallet.protocol.requests import Incoming
from wallet.rules.records import Operation


@dataclass
class Format:
    public_key: str

    paths = {str(operation or "balance"): path for operation, path in protocol.PATHS.items()}

    def verify(self, request: Incoming) -> None:
        protocol.verify(self.public_key, request.headers, request.body)

    def read(self, operation: str, body: bytes) -> SandboxCall:
        given = wire.Fields.parse(body)
        # Croupier always says the currency, though the protocol has none for a balance or a rollback.
        call = {
            "player": given.required("user", wire.identifier),
            "currency": given.optional("currency", wire.currency_or_unit),
        }
        if operation == "balance":
            return call
        sent = protocol.read_transaction(given, Operation(operation))
        call |= {"transaction_id": sent.transaction_uuid, "round_id": sent.round}
        if isinstance(sent, protocol.Hub88Rollback):
            return call | {"refers_to_transaction_id": sent.reference_transaction_uuid}
        return call | {
            "amount": wire.plain(protocol.from_units(sent.amount)),
            "kind": "free_round" if sent.is_free else "normal",
        }

    def write(self, answer: SandboxAnswer, body: bytes, call: SandboxCall) -> tuple[int, object]:
        code, balance = answer.body.get("code"), answer.body.get("balance")
        return 200, {
            "user": call.get("player"),
            "status": protocol.OK if code is None else protocol.STATUSES.get(code, code),
            "request_uuid": protocol.request_uuid(body),
            "currency": call.get("currency"),
            "balance": balance and protocol.to_units(Decimal(balance)),
        }
