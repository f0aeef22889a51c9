"""The wallet's own end of the wire, for the sandbox wallet."""

from dataclasses import dataclass
from decimal import Decimal

from wallet.dialects.interface import SandboxAnswer, SandboxCall
from wallet.dialects.softswiss_v2 import messages, protocol
from wallet.errors import FINAL_CODES, Code, Refusal
from wallet.protocol import wire
from wallet.protocol.requests import Incoming
from wallet.rules.commands import Answer

_SHAPES: dict[str, type[messages.Call]] = {
    "balance": messages.SoftswissV2Balance,
    "bet": messages.SoftswissV2BetWin,
    "win": messages.SoftswissV2BetWin,
    "rollback": messages.SoftswissV2Rollback,
    "round-close": messages.SoftswissV2Finish,
}


@dataclass
class Format:
    secret: str

    paths = {operation: messages.PATHS[shape] for operation, shape in _SHAPES.items()}

    def verify(self, request: Incoming) -> None:
        protocol.verify([self.secret], request.headers, request.body)

    def read(self, operation: str, body: bytes) -> SandboxCall:
        sent = messages.read(body, _SHAPES[operation])
        call = {"player": sent.account_id, "currency": sent.currency}
        if not isinstance(sent, messages.SoftswissV2BetWin | messages.SoftswissV2Rollback):
            return call
        if [entry.type for entry in sent.transactions] != [operation]:
            raise Refusal(Code.INVALID_REQUEST, "the sandbox takes one at a time", field="transactions")
        call["transaction_id"] = sent.transactions[0].id_provider
        if isinstance(sent, messages.SoftswissV2Rollback):
            target = sent.transactions[0].original_id_provider
            return call | {"round_id": sent.round_id_provider, "refers_to_transaction_id": target}
        return call | {"round_id": sent.round_id, "amount": wire.plain(sent.transactions[0].amount), "kind": "normal"}

    def write(self, answer: SandboxAnswer, body: bytes, call: SandboxCall) -> tuple[int, object]:
        balance = answer.body.get("balance")
        if said := answer.body.get("code"):
            refused = Answer(
                code=FINAL_CODES.get(said, Code.WALLET_REFUSED),
                message=answer.body.get("message"),
                balance=None if balance is None else Decimal(balance),
                is_rolled_back=True,  # No other code tells Croupier that an id is spent.
            )
            return messages.error(refused)
        if (id := call.get("transaction_id")) is None:
            return 200, {"balance": balance}
        receipt = {"id_provider": id, "id": "" if answer.found_nothing else id, "bonus_amount": messages.NO_BONUS}
        return 200, {"round_id": call["round_id"], "balance": balance, "transactions": [receipt]}
