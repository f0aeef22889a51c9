"""The game's own end of the wire, for the sandbox provider. It has the habits of the studios that speak it."""

import json
from dataclasses import dataclass
from uuid import uuid4

from yarl import URL

from aggregator.providers.hub88.callbacks import PATHS
from aggregator.providers.interface import Callback, NextStep
from wallet.dialects.hub88 import protocol
from wallet.errors import Code
from wallet.protocol.requests import Outgoing
from wallet.rules.records import Kind, Operation

# After any other refusal of a bet, a studio rolls it back.
_NEED_NO_ROLLBACK = {protocol.STATUSES[code] for code in (Code.INSUFFICIENT_FUNDS, Code.PLAYER_LIMIT_REACHED)}


@dataclass
class Format:
    provider: str
    private_key: str

    def request(self, croupier_url: str, callback: Callback) -> Outgoing:
        body: dict[str, object] = {
            "token": callback.session,
            "request_uuid": str(uuid4()),
            "game_code": callback.game,
            "transaction_uuid": callback.transaction_id,
            "reference_transaction_uuid": callback.refers_to_transaction_id,
            "round": callback.round_id,
            "round_closed": callback.round_closed,
        }
        if callback.operation is not Operation.ROLLBACK:
            amount, is_free = protocol.to_units(callback.amount), callback.kind is Kind.FREE_ROUND
            body |= {"amount": amount, "currency": callback.currency, "is_free": is_free}
        url = URL(croupier_url + PATHS[callback.operation].format(provider=self.provider))
        return protocol.signed(self.private_key, Outgoing(url, json.dumps(body).encode()))

    def next_step(self, callback: Callback, status: int | None, body: bytes) -> NextStep:
        said = json.loads(body)["status"] if status == 200 else protocol.UNKNOWN
        if said == protocol.OK:
            return NextStep.GO_ON
        if callback.operation is Operation.BET:
            return NextStep.GIVE_UP if said in _NEED_NO_ROLLBACK else NextStep.ROLL_BACK
        return NextStep.SEND_AGAIN if said == protocol.UNKNOWN else NextStep.GIVE_UP
