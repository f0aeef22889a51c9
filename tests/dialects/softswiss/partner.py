"""A studio that speaks the classic SoftSwiss-compatible dialect. It shares no translation with the code under test."""

import hashlib
import hmac
import json
from dataclasses import dataclass
from decimal import Decimal
from uuid import uuid4

from tests.support.dialects import ProviderPartner
from tests.support.partners import Reply, Seat, VagueReply, as_json, send
from wallet.errors import Code
from wallet.models import Player, Session

DIGITS = {"EUR": 2, "JPY": 0, "BTC": 8}
CODES = {
    (412, 100): ["INSUFFICIENT_FUNDS"],
    (400, 101): ["PLAYER_NOT_FOUND", "SESSION_EXPIRED"],
    (400, 105): ["PLAYER_LIMIT_REACHED"],
    (400, 106): ["STAKE_OUT_OF_LIMITS"],
    (400, 107): ["GAME_DISABLED", "OPERATOR_DISABLED"],
    (400, 110): ["PLAYER_DISABLED"],
    (400, 154): ["CURRENCY_MISMATCH"],
    (400, 400): ["INVALID_REQUEST", "DUPLICATE_TRANSACTION", "ROUND_CLOSED", "WALLET_REFUSED", "WALLET_UNAVAILABLE"],
    (403, 403): ["UNAUTHORIZED"],
    (400, 404): ["BET_NOT_FOUND"],
    (400, 409): ["DUPLICATE_TRANSACTION"],
    (500, 500): ["PENDING", "ATTENTION", "UNAVAILABLE"],
}


def signature(secret, body):
    return hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()


def post(provider, path, body):
    raw = body if isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"X-REQUEST-SIGN": signature(provider.secret, raw)}
    return send("POST", f"{provider.url}/softswiss/{provider.code}/{path}", raw, headers)


def bet(id, amount, **more):
    return {"action": "bet", "action_id": id, "amount": amount, **more}


def win(id, amount):
    return {"action": "win", "action_id": id, "amount": amount}


def rollback(id, of):
    return {"action": "rollback", "action_id": id, "original_action_id": of}


@dataclass
class Slot(Seat):
    """A player in a game. It has the protocol's calls, and a native seat's on top of them."""

    game: str = "gold-reels"
    user_id: str = ""

    def send(self, path, *actions, **fields):
        body = {"user_id": self.user_id, "currency": self.currency, "game": self.game, "game_id": "r1"}
        return post(self.provider, path, body | ({"actions": actions} if actions else {}) | fields)

    def call(self, operation, id=None, *, amount=None, refers_to_transaction_id=None, **fields):
        if operation == "rollback":
            return self._natively("rollback", rollback(id or str(uuid4()), refers_to_transaction_id), **fields)
        return self.play((operation, id or str(uuid4()), amount), **fields)

    def play(self, *operations, **fields):
        scale = 10 ** DIGITS[fields.get("currency", self.currency)]
        actions = [bet(id, int(Decimal(amount) * scale), action=action) for action, id, amount in operations]
        return self._natively("play", *actions, **fields)

    def close(self, id=None, **fields):
        return self._natively("play", round_closed=True, **fields)

    def balance(self):
        return self._natively("play", round_id=None)

    def _natively(self, path, *actions, round_id="r1", round_closed=False, **fields):
        reply = self.send(path, *actions, game_id=round_id, finished=round_closed, **fields)
        said = reply.json
        balance = (
            None if said.get("balance") is None else f"{Decimal(said['balance']).scaleb(-DIGITS[self.currency]):f}"
        )
        if reply.status != 200:
            codes = tuple(CODES[reply.status, said["code"]])
            return VagueReply(Code(codes[0]).status, as_json(balance=balance, message=said["message"]), {}, codes)
        assert [told["action_id"] for told in said["transactions"]] == [action["action_id"] for action in actions]
        id = said["transactions"][-1]["tx_id"] if actions else None
        return Reply(200, as_json(balance=balance, transaction_id=id), {})


def _seat(seat, game):
    operator = Session.objects.get(token=seat.session).operator_id
    return Slot(**vars(seat), game=game, user_id=Player.objects.get(operator=operator, name=seat.player).id)


_CALL = {"user_id": "p", "currency": "EUR", "game": "reels", "game_id": "r1", "finished": True}

PROVIDER = ProviderPartner(
    _seat,
    [
        as_json(**_CALL, actions=[bet("b1", 250, jackpot_contribution=2.5), win("w1", 0)]),
        as_json(**_CALL, actions=[rollback("x1", "b1")]),
        as_json(issue_id="g1", status="played", total_amount=1250),
    ],
    {
        "promotion's win": "an action has no kind",
        "free bet": "free spins are paid by one total",
        "session": "a call names a player and no session",
    },
)
