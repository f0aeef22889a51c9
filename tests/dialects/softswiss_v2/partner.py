"""Partners who speak the second SoftSwiss-compatible dialect. They share no translation with the code under test."""

import json
from dataclasses import dataclass
from uuid import uuid4

import beexar

from tests.support.dialects import ProviderPartner, WalletPartner
from tests.support.partners import Seat, VagueReply, as_json, send
from wallet.errors import Code
from wallet.models import Player, Session

API_CODES = {
    "100": ("INSUFFICIENT_FUNDS",),
    "101": ("PLAYER_NOT_FOUND", "INVALID_SESSION", "SESSION_EXPIRED"),
    "105": ("PLAYER_LIMIT_REACHED",),
    "106": ("STAKE_OUT_OF_LIMITS",),
    "107": ("GAME_DISABLED", "OPERATOR_DISABLED"),
    "110": ("PLAYER_DISABLED",),
    "153": ("COUNTRY_BLOCKED",),
    "154": ("CURRENCY_MISMATCH",),
    "409": ("DUPLICATE_TRANSACTION",),
    "400": (
        *("INVALID_REQUEST", "TOO_LARGE", "DUPLICATE_TRANSACTION", "ROUND_CLOSED", "BETTING_CLOSED"),
        *("GRANT_UNAVAILABLE", "WALLET_REFUSED", "WALLET_UNAVAILABLE"),
    ),
    "403": ("UNAUTHORIZED",),
    "404": ("NOT_FOUND", "BET_NOT_FOUND"),
    "500": ("PENDING", "ATTENTION", "UNAVAILABLE"),
}
_NATIVE_NAMES = {
    "account_id": "player",
    "session_id": "token",
    "game_id": "game",
    "round_id_provider": "round_id",
    "finished": "round_closed",
    "id_provider": "transaction_id",
    "original_id_provider": "refers_to_transaction_id",
}


def in_native_words(call):
    """A call to a wallet."""
    [transaction] = call.pop("transactions", [{}])
    return {_NATIVE_NAMES.get(name, name): value for name, value in (call | transaction).items()}


def envelope(api_code, **meta):
    return {"code": "invalid_argument", "msg": "no", "meta": {"api_code": api_code, "api_message": "no", **meta}}


def _refusal(code, status, fields):
    return 400, envelope(next(number for number, codes in API_CODES.items() if code in codes), **fields)


@dataclass
class SoftswissV2Seat(Seat):
    """It takes the calls of a native seat, and words its answers as a native seat's are."""

    game: str
    account: str

    def post(self, path, body, secret=None):
        raw = body if isinstance(body, bytes) else json.dumps(body).encode()
        url = f"{self.provider.url}/softswiss-v2/{self.provider.code}/{path}"
        return send("POST", url, raw, {"X-REQUEST-SIGN": beexar.sign(raw, secret or self.provider.secret)})

    def body(self, *transactions, **fields):
        """Each transaction is a type, an id, and an amount or the id of what to undo."""
        body = {"account_id": self.account, "currency": self.currency, "game_id": self.game, "session_id": self.session}
        if transactions:
            is_rollback = transactions[0][0] == "rollback"
            names = ("type", "id_provider", "original_id_provider" if is_rollback else "amount")
            body["transactions"] = [dict(zip(names, one, strict=True)) for one in transactions]
            body["round_id_provider" if is_rollback else "round_id"] = fields.pop("round_id", "r1")
        names = {"session": "session_id", "game": "game_id", "round_closed": "finished"}
        return body | {names.get(name, name): value for name, value in fields.items()}

    def call(self, operation, id=None, *, amount=None, refers_to_transaction_id=None, **fields):
        if operation == "round-close":
            return _as_native(self.post("finish", self.body(**{"round_id": "r1", "game": None, **fields})))
        id = id or str(uuid4())
        if operation == "rollback":
            return _as_native(self.post("rollback", self.body((operation, id, refers_to_transaction_id), **fields)))
        return self.play((operation, id, amount), **fields)

    def play(self, *operations, **fields):
        return _as_native(self.post("betwin", self.body(*operations, **fields)))

    def balance(self):
        return _as_native(self.post("balance", self.body()))


def _as_native(reply):
    said = reply.json
    if reply.status == 200:
        ids = {"transaction_id": said["transactions"][-1]["id"]} if "transactions" in said else {}
        return VagueReply(200, as_json(**said, **ids), {})
    codes = API_CODES[said["meta"]["api_code"]]
    assert (reply.status, said["code"]) == ((500, "internal") if "PENDING" in codes else (400, "invalid_argument"))
    return VagueReply(Code(codes[0]).status, as_json(**said["meta"], message=said["msg"]), {}, codes)


def _seat(seat, game):
    player = Player.objects.get(operator=Session.objects.get(token=seat.session).operator_id, name=seat.player)
    return SoftswissV2Seat(**vars(seat), game=game, account=player.id)


_WHOSE = {"account_id": "p1", "currency": "EUR", "game_id": "reels", "session_id": "s"}
_BET = {"id_provider": "t1", "type": "bet", "amount": "12.5000000000"}
_UNDO = {"id_provider": 2, "type": "rollback", "original_id_provider": "croupier:t1"}

PROVIDER = ProviderPartner(
    _seat,
    [
        as_json(**_WHOSE),
        as_json(**_WHOSE, round_id=7),
        as_json(**_WHOSE, round_id="r1", finished=True, transactions=[_BET, _BET | {"type": "win"}]),
        as_json(**_WHOSE, round_id_provider="r1", finished=False, transactions=[_UNDO]),
    ],
    lacks={
        "promotion's win": "a transaction is a bet or a win, and has no kind",
        "free bet": "a transaction is a bet or a win, and has no kind",
    },
)
WALLET = WalletPartner(
    in_native_words,
    _refusal,
    [
        as_json(balance="-12.50", transactions=[{"id_provider": "t1", "id": ""}]),
        as_json(**envelope("100", balance="1")),
    ],
    lacks=("provider_transaction_id", "a win's bet"),
)
