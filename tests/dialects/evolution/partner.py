"""A studio that speaks the Evolution-compatible dialect. It shares no translation with the code under test."""

import json
import re
from dataclasses import dataclass, field
from decimal import Decimal
from uuid import uuid4

from django.db import connection

from tests.support.dialects import ProviderPartner
from tests.support.partners import Reply, Seat, VagueReply, as_json, send
from wallet.errors import Code
from wallet.models import Player, Session, Transaction

CODES = {
    "INSUFFICIENT_FUNDS": ["INSUFFICIENT_FUNDS"],
    "ACCOUNT_LOCKED": ["PLAYER_DISABLED"],
    "BET_DOES_NOT_EXIST": ["BET_NOT_FOUND"],
    "INVALID_SID": ["INVALID_SESSION", "SESSION_EXPIRED"],
    "INVALID_PARAMETER": ["INVALID_REQUEST", "CURRENCY_MISMATCH", "DUPLICATE_TRANSACTION", "PLAYER_NOT_FOUND"],
    "INVALID_TOKEN_ID": ["UNAUTHORIZED"],
    "FINAL_ERROR_ACTION_FAILED": ["DUPLICATE_TRANSACTION", "GAME_DISABLED", "ROUND_CLOSED", "WALLET_REFUSED"],
    "TEMPORARY_ERROR": ["PENDING", "ATTENTION", "UNAVAILABLE", "WALLET_UNAVAILABLE"],
}


def with_exact_numbers(body):
    return re.sub(r'"<(.*?)>"', r"\1", json.dumps(body, default=lambda number: f"<{number:f}>")).encode()


@dataclass
class Table(Seat):
    """A player at a table. It has the protocol's calls, and a native seat's on top of them."""

    game: str = "gold-reels"
    user_id: str = ""
    latest_debits: dict = field(default_factory=dict)  # by round, for a native win that names no bet

    def post(self, method, body, query=None):
        query = f"authToken={self.provider.secret}" if query is None else query
        raw = body if isinstance(body, bytes) else with_exact_numbers(body)
        reply = send("POST", f"{self.provider.url}/evolution/{self.provider.code}/{method}?{query}", raw)
        assert reply.status == 200, reply
        return json.loads(reply.body, parse_float=Decimal)

    def ask(self, method, query=None, **fields):
        body = {"sid": self.session, "userId": self.user_id, "currency": self.currency, "uuid": str(uuid4())} | fields
        said = self.post(method, body, query)
        assert said["uuid"] == body["uuid"]
        return said

    def move(self, method, id, ref, amount, round_id="r1", table=None, **fields):
        game = {"id": round_id, "type": "roulette", "details": {"table": {"id": table or self.game, "vid": None}}}
        transaction = {"id": id, "refId": ref, "amount": Decimal(amount)}
        return self.ask(method, **{"game": game, "transaction": transaction} | fields)

    def debit(self, id="d1", ref="ref1", amount="10", **fields):
        return self.move("debit", id, ref, amount, **fields)

    def credit(self, id="c1", ref="ref1", amount="25", **fields):
        return self.move("credit", id, ref, amount, **fields)

    def cancel(self, id="d1", ref="ref1", amount="10", **fields):
        return self.move("cancel", id, ref, amount, **fields)

    def payout(self, id="p1", amount="25", type="FromGame", **fields):
        return self.ask("promo_payout", promoTransaction={"id": id, "amount": Decimal(amount), "type": type}, **fields)

    def call(self, operation, id=None, *, amount="0", kind="normal", refers_to_transaction_id=None, **fields):
        id, debit, round_id = id or str(uuid4()), refers_to_transaction_id, fields.get("round_id", "r1")
        fields = {{"session": "sid", "game": "table"}.get(name, name): value for name, value in fields.items()}
        recorded = Transaction.objects.filter(provider_transaction_id=id)
        if operation == "bet":
            self.latest_debits[round_id] = id
            return _as_native(self.debit(id, f"ref-{id}", amount, **fields), recorded)
        if operation == "rollback":
            said = self.cancel(debit, f"ref-{debit}", **fields)
            return _as_native(said, Transaction.objects.filter(operation="rollback", provider_reference=debit))
        if kind != "normal":
            return _as_native(self.payout(id, amount), recorded)
        ref = f"ref-{debit or self.latest_debits.get(round_id)}"
        return _as_native(self.credit(id, ref, amount, **fields), recorded)

    def balance(self):
        return _as_native(self.ask("balance"), Transaction.objects.none())


def _as_native(said, recorded):
    """An answer has no id of Croupier's, so that comes from the ledger. A studio takes "already settled" as a yes."""
    fields = {"balance": None if said["balance"] is None else str(said["balance"])}
    if said["status"] in ("OK", "BET_ALREADY_SETTLED"):
        ids = [str(txn.id) for txn in recorded]
        connection.close()  # A test may call from more threads than the pool has connections.
        return Reply(200, as_json(**fields, transaction_id=ids[0] if ids else None), {})
    codes = tuple(CODES[said["status"]])
    return VagueReply(Code(codes[0]).status, as_json(**fields, status=said["status"]), {}, codes)


def _seat(seat, game):
    operator = Session.objects.get(token=seat.session).operator_id
    return Table(**vars(seat), game=game, user_id=Player.objects.get(operator=operator, name=seat.player).id)


_CALL = {"sid": "s", "userId": "p", "currency": "EUR", "uuid": "u"}
_GAME = {"id": "r1", "type": "blackjack", "details": {"table": {"id": "t1", "vid": None}}}

PROVIDER = ProviderPartner(
    _seat,
    [
        as_json(**_CALL, game=_GAME, transaction={"id": "d1", "refId": "ref1", "amount": 12.5}),
        as_json(**_CALL, game=None, promoTransaction={"id": "p1", "amount": 100, "type": "JackpotWin"}),
    ],
    {
        "rollback of a win": "a cancel undoes only a debit",
        "play": "each call has one transaction",
        "free bet": "the protocol has no free rounds",
    },
)
