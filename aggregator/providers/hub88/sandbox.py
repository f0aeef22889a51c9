"""The game's own end of the wire, for the sandbox provider. It has the habits of the studios that speak it."""

import json
from dataclasses import dataclass
from uuid import uuid4

import msgspec
from yarl import URL

from aggregator.providers.hub88 import grants
from aggregator.providers.hub88.callbacks import PATHS
from aggregator.providers.interface import BalanceRequest, Callback, HeardGrant, NextStep, Several
from wallet.dialects.hub88 import protocol
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.requests import Incoming, Outgoing
from wallet.rules.records import Kind, Operation

# After any other refusal of a bet, a studio rolls it back.
_NEED_NO_ROLLBACK = {protocol.STATUSES[code] for code in (Code.INSUFFICIENT_FUNDS, Code.PLAYER_LIMIT_REACHED)}


@dataclass
class Format:
    provider: str
    private_key: str

    grant_path, cancel_path = grants.GRANT_PATH, grants.CANCEL_PATH
    sends_plays = sends_grant_total = False

    def request(self, croupier_url: str, callback: Callback | Several) -> Outgoing:
        assert isinstance(callback, Callback)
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
        if callback.grant:
            body["reward_uuid"] = callback.grant
        return self._signed(croupier_url, PATHS[callback.operation], body)

    def next_step(self, callback: Callback | Several, status: int | None, body: bytes) -> NextStep:
        said = json.loads(body)["status"] if status == 200 else protocol.UNKNOWN
        if said == protocol.OK:
            return NextStep.GO_ON
        if isinstance(callback, Callback) and callback.operation is Operation.BET:
            return NextStep.GIVE_UP if said in _NEED_NO_ROLLBACK else NextStep.ROLL_BACK
        return NextStep.SEND_AGAIN if said == protocol.UNKNOWN else NextStep.GIVE_UP

    def balance_request(self, croupier_url: str, asked: BalanceRequest, game: str) -> Outgoing:
        body = {"token": asked.session, "request_uuid": str(uuid4()), "game_code": game}
        return self._signed(croupier_url, PATHS[None], body)

    def player_in(self, balance_answer: bytes) -> str | None:
        return wire.Fields.parse(balance_answer).optional("user", wire.identifier)

    def verify(self, request: Incoming, key: str) -> None:
        protocol.verify(key, request.headers, request.body)

    def read_grant(self, request: Incoming) -> HeardGrant:
        told = msgspec.json.decode(request.body, type=grants.Hub88Reward)
        return HeardGrant(
            id=told["reward_uuid"],
            player=told["user"],
            currency=told["currency"],
            games=[told["game_code"]],
            count=told["bet_count"],
            stake=protocol.from_units(told["bet_value"]),
            starts_at=told["start_time"],
            expires_at=told["end_time"],
        )

    def read_cancel(self, request: Incoming) -> str:
        """The signature does not cover the path, so a grant's body must not serve as its cancel."""
        if "bet_count" in msgspec.json.decode(request.body, type=dict):
            raise ValueError("a cancel must have no bet_count")
        return msgspec.json.decode(request.body, type=grants.Hub88RewardCancel)["reward_uuid"]

    def write(self, refusal: Refusal | None) -> tuple[int, object]:
        return (refusal.code.status, {"error": refusal.message}) if refusal else (200, {"status": protocol.OK})

    def _signed(self, croupier_url: str, path: str, fields: object) -> Outgoing:
        url = URL(croupier_url + path.format(provider=self.provider))
        return protocol.signed(self.private_key, Outgoing(url, json.dumps(fields).encode()))
