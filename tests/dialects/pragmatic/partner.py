"""A studio that speaks the Pragmatic-compatible dialect. It shares no translation with the code under test."""

import hashlib
import json
from dataclasses import dataclass
from decimal import Decimal
from urllib.parse import urlencode
from uuid import uuid4

from tests.support.dialects import ProviderPartner
from tests.support.partners import Reply, Seat, send
from wallet.errors import Code
from wallet.models import Player, Session

ERRORS = {
    None: 0,
    "INSUFFICIENT_FUNDS": 1,
    "PLAYER_NOT_FOUND": 2,
    **dict.fromkeys(("ROUND_CLOSED", "OPERATOR_DISABLED", "GRANT_UNAVAILABLE", "WALLET_REFUSED"), 3),
    **dict.fromkeys(("INVALID_SESSION", "SESSION_EXPIRED"), 4),
    "UNAUTHORIZED": 5,
    "PLAYER_DISABLED": 6,
    **dict.fromkeys(("INVALID_REQUEST", "CURRENCY_MISMATCH"), 7),
    "GAME_DISABLED": 8,
    **dict.fromkeys(("PLAYER_LIMIT_REACHED", "STAKE_OUT_OF_LIMITS"), 50),
    **dict.fromkeys(("WALLET_UNAVAILABLE", "PENDING", "ATTENTION", "UNAVAILABLE"), 100),
    **dict.fromkeys(("DUPLICATE_TRANSACTION", "BET_NOT_FOUND"), 120),
}
_NAMES = {"session": "token", "round_id": "roundId", "game": "gameId", "grant": "bonusCode"}


def hash_of(form, secret):
    text = "&".join(f"{name}={value}" for name, value in sorted(form.items())) + secret
    return hashlib.md5(text.encode()).hexdigest()


def signed(form, secret="spinworks-secret"):
    form = {name: value for name, value in form.items() if value is not None}
    return urlencode(form | {"hash": hash_of(form, secret)}).encode()


@dataclass
class PragmaticSeat(Seat):
    """It takes the calls of a native seat, and words its answers as a native seat's are."""

    game: str
    player_id: str

    @property
    def user_id(self):
        return f"{self.player_id}_{self.currency}"

    def post(self, method, form):
        """The answer, with its numbers exact. `form` is signed, unless it is bytes."""
        body = form if isinstance(form, bytes) else signed(form, self.provider.secret)
        url = f"{self.provider.url}/pragmatic/{self.provider.code}/{method}.html"
        reply = send("POST", url, body, {"Content-Type": "application/x-www-form-urlencoded"})
        assert reply.status == 200, reply
        return json.loads(reply.body, parse_float=Decimal)

    def form(self, reference, amount, **more):
        """Of a payment in a round."""
        round = {"userId": self.user_id, "gameId": self.game, "roundId": "r1", "timestamp": 1803902400000}
        return round | {"providerId": "studio", "reference": reference, "amount": amount} | more

    def call(self, operation, id=None, *, kind="normal", amount=None, refers_to_transaction_id=None, **fields):
        currency, id = fields.pop("currency", self.currency), id or str(uuid4())
        more = {"token": self.session, "userId": f"{self.player_id}_{currency}"}
        more |= {"bonusCode": "the-studios-own"} if kind == "free_round" else {}
        form = self.form(id, amount, **more | {_NAMES.get(name, name): value for name, value in fields.items()})
        if operation == "rollback":
            method, form = "refund", {"userId": form["userId"], "reference": refers_to_transaction_id}
        elif operation == "round-close":
            method, form = "endRound", form | {"reference": None}
        elif kind == "promo":
            method, form = "promoWin", form | {"campaignId": "spring", "currency": currency}
        elif kind == "jackpot":
            method, form = "jackpotWin", form | {"jackpotId": "grand"}
        else:
            method = "bet" if operation == "bet" else "result"
        return _as_native(method, self.post(method, form))

    def balance(self):
        return _as_native("balance", self.post("balance", {"userId": self.user_id, "token": self.session}))


def _as_native(method, said):
    code = said.get("croupierCode")
    assert said["error"] == (130 if (method, ERRORS[code]) == ("endRound", 100) else ERRORS[code]), said
    fields = {"code": code, "message": said["description"]} if code else {"transaction_id": said.get("transactionId")}
    fields |= {"balance": str(said["cash"]), "currency": said["currency"]} if "cash" in said else {}
    return Reply(Code(code).status if code else 200, json.dumps(fields).encode(), {})


def _seat(seat, game):
    """A studio is told the player's id at the launch."""
    operator = Session.objects.get(token=seat.session).operator_id
    return PragmaticSeat(**vars(seat), game=game, player_id=Player.objects.get(operator=operator, name=seat.player).id)


_USER = {"userId": "p1_EUR", "token": "s"}
_PAYMENT = _USER | {"gameId": "reels", "roundId": "1", "reference": "t1", "amount": "3.56", "timestamp": "1"}

PROVIDER = ProviderPartner(
    _seat,
    [
        signed(_USER | {"gameId": "reels", "roundId": "1"}),
        signed(_PAYMENT | {"roundDetails": "spin", "bonusCode": "g1", "jackpotContribution": "0.01"}),
        signed(_PAYMENT | {"promoWinAmount": "5", "promoWinReference": "t2", "promoCampaignID": "7"}),
        signed(_PAYMENT | {"jackpotId": "9"}),
        signed(_PAYMENT | {"campaignId": "7", "currency": "EUR"}),
        signed(_PAYMENT | {"amount": "-1.5", "validBetAmount": "2"}),
    ],
    lacks={
        "rollback of a win": "a refund names a bet, and a win is corrected by an adjustment",
        "play": "a bet and its result are two calls",
    },
)
