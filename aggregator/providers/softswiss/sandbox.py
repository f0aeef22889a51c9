"""The game's own end of the wire, for the sandbox provider."""

from dataclasses import dataclass
from decimal import Decimal

import msgspec
from yarl import URL

from aggregator.providers.interface import LOGIN, BalanceRequest, Callback, HeardGrant, NextStep, Several
from aggregator.providers.softswiss import api, callbacks, minor_units
from wallet.dialects.softswiss_v2 import protocol
from wallet.errors import Refusal
from wallet.protocol.requests import Incoming, Outgoing
from wallet.rules.commands import Answer
from wallet.rules.records import Operation

_BET_LEVELS = {
    **{currency: ["0.10", "0.20", "0.50", "1", "2", "5", "10"] for currency in ("EUR", "GBP", "USD")},
    "JPY": ["1", "4", "10", "50", "100"],
    "mBTC": ["0.04", "0.20", "0.50", "1"],
}
SETTINGS = {LOGIN.key: "croupier", minor_units.DIGITS.key: {"BTC": 8, "mBTC": 5}, api.BET_LEVELS.key: _BET_LEVELS}


@dataclass
class Format:
    provider: str
    secret: str

    grant_path, cancel_path = api.GRANT_PATH, api.CANCEL_PATH
    sends_plays = sends_grant_total = True

    def request(self, croupier_url: str, callback: Callback | Several) -> Outgoing:
        sent = callback.callbacks if isinstance(callback, Several) else [callback]
        first = sent[0]
        if first.is_grant_total:
            total = {"issue_id": first.grant, "status": "played", "total_amount": _count(first)}
            return self._signed(croupier_url, "freespins", total)
        body = {
            "user_id": first.player_id,
            "currency": first.currency,
            "game": first.game,
            "game_id": first.round_id,
            "finished": callback.round_closed or first.operation is Operation.CLOSE,
            "actions": [_action(one) for one in sent if one.operation is not Operation.CLOSE],
        }
        return self._signed(croupier_url, "rollback" if first.operation is Operation.ROLLBACK else "play", body)

    def next_step(self, callback: Callback | Several, status: int | None, body: bytes) -> NextStep:
        if status is None or status >= 500:
            return NextStep.SEND_AGAIN
        return NextStep.GO_ON if status == 200 else NextStep.GIVE_UP

    def balance_request(self, croupier_url: str, asked: BalanceRequest, game: str) -> Outgoing:
        return self._signed(
            croupier_url, "play", {"user_id": asked.player_id, "currency": asked.currency, "game": game}
        )

    def player_in(self, balance_answer: bytes) -> str | None:
        return None

    def verify(self, request: Incoming, key: str) -> None:
        protocol.verify([key], request.headers, request.body)

    def read_grant(self, request: Incoming) -> HeardGrant:
        told = msgspec.json.decode(request.body, type=api.SoftswissIssue)
        if not 1 <= told.bet_level <= len(stakes := _BET_LEVELS.get(told.currency, [])):
            raise ValueError(f"there is no bet_level {told.bet_level} in {told.currency}")
        return HeardGrant(
            id=told.issue_id,
            player=told.user.id,
            currency=told.currency,
            games=told.games,
            count=told.freespins_quantity,
            stake=Decimal(stakes[told.bet_level - 1]),
            starts_at=None,
            expires_at=told.valid_until,
        )

    def read_cancel(self, request: Incoming) -> str:
        """The signature does not cover the path, so a grant's body must not serve as its cancel."""
        if "freespins_quantity" in msgspec.json.decode(request.body, type=dict):
            raise ValueError("a cancel must have no freespins_quantity")
        return msgspec.json.decode(request.body, type=api.SoftswissIssueCancel).issue_id

    def write(self, refusal: Refusal | None) -> tuple[int, object]:
        if refusal is None:
            return 200, {}
        code = protocol.api_code(Answer.of_refusal(refusal))
        return callbacks.HTTP_STATUSES.get(code, 400), {"code": code.value, "message": refusal.message}

    def _signed(self, croupier_url: str, method: str, fields: object) -> Outgoing:
        url = URL(croupier_url + callbacks.path(method).format(provider=self.provider))
        return protocol.signed(self.secret, Outgoing(url, msgspec.json.encode(fields)))


def _action(callback: Callback) -> dict[str, object]:
    action: dict[str, object] = {"action": callback.operation, "action_id": callback.transaction_id}
    if callback.operation is Operation.ROLLBACK:
        return action | {"original_action_id": callback.refers_to_transaction_id}
    return action | {"amount": _count(callback)}


def _count(callback: Callback) -> int:
    return minor_units.to_count(callback.amount, minor_units.required_digits(SETTINGS, callback.currency or ""))
