"""The game's own end of the wire, for the sandbox provider. Each `result` pays its free round."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal

import msgspec
from msgspec import Struct
from yarl import URL

from aggregator.providers.interface import BalanceRequest, Callback, HeardGrant, NextStep, Several
from aggregator.providers.pragmatic import forms, grants
from aggregator.providers.pragmatic.answers import Error
from aggregator.providers.pragmatic.callbacks import PATHS
from aggregator.providers.pragmatic.ids import User
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.requests import Incoming, Outgoing
from wallet.rules.records import Operation

# After any other error on a bet, a studio refunds it.
_NEED_NO_REFUND = (Error.FUNDS, Error.BET_NOT_ALLOWED, Error.LIMIT, Error.FINAL)


class _Stake(Struct, rename="camel"):
    total_bet: Decimal


class _Game(Struct, rename="camel"):
    game_id: str
    bet_values: tuple[_Stake]


class _Games(Struct, rename="camel"):
    game_list: list[_Game]


@dataclass
class Format:
    provider: str
    secret: str

    grant_path, cancel_path = grants.GRANT_PATH, grants.CANCEL_PATH
    sends_plays = sends_grant_total = False

    def request(self, croupier_url: str, callback: Callback | Several) -> Outgoing:
        """A call cannot close its round as well, so `round_closed` is not sent."""
        assert isinstance(callback, Callback)
        user = {"userId": User(callback.player_id or "", callback.currency or "").id}
        if callback.operation is Operation.ROLLBACK:
            return self._signed(croupier_url, "refund", {**user, "reference": callback.refers_to_transaction_id})
        round = user | {"token": callback.session, "gameId": callback.game, "roundId": callback.round_id}
        if callback.operation is Operation.CLOSE:
            return self._signed(croupier_url, "endRound", round)
        payment = {"reference": callback.transaction_id, "amount": f"{callback.amount:f}", "bonusCode": callback.grant}
        method = "bet" if callback.operation is Operation.BET else "result"
        return self._signed(croupier_url, method, {**round, **payment, "timestamp": time.time_ns() // 1_000_000})

    def next_step(self, callback: Callback | Several, status: int | None, body: bytes) -> NextStep:
        error = json.loads(body)["error"] if status == 200 else Error.TRY_AGAIN
        if error == Error.NONE:
            return NextStep.GO_ON
        if isinstance(callback, Callback) and callback.operation is Operation.BET:
            return NextStep.GIVE_UP if error in _NEED_NO_REFUND else NextStep.ROLL_BACK
        return NextStep.SEND_AGAIN if error in (Error.TRY_AGAIN, Error.TRY_END_ROUND_AGAIN) else NextStep.GIVE_UP

    def balance_request(self, croupier_url: str, asked: BalanceRequest, game: str) -> Outgoing:
        return self._signed(croupier_url, "authenticate", {"token": asked.session, "gameId": game})

    def player_in(self, balance_answer: bytes) -> str | None:
        return wire.Fields.parse(balance_answer).optional("userId", wire.identifier)

    def verify(self, request: Incoming, key: str) -> None:
        forms.verify([key], _form(request))

    def read_grant(self, request: Incoming) -> HeardGrant:
        terms = msgspec.convert(_form(request), grants.PragmaticBonus, strict=False)
        if not (games := msgspec.json.decode(request.body, type=_Games).game_list):
            raise ValueError("gameList is empty")
        return HeardGrant(
            id=terms.bonus_code,
            player=terms.player_id,
            currency=terms.currency,
            games=[game.game_id for game in games],
            count=terms.rounds,
            stake=games[0].bet_values[0].total_bet,
            starts_at=datetime.fromtimestamp(terms.start_date, UTC),
            expires_at=datetime.fromtimestamp(terms.expiration_date, UTC),
        )

    def read_cancel(self, request: Incoming) -> str:
        """The hash does not cover the path, so a grant's parameters must not serve as its cancel."""
        if "rounds" in (form := _form(request)):
            raise ValueError("a cancel must have no rounds")
        return msgspec.convert(form, grants.PragmaticBonusCancel)["bonusCode"]

    def write(self, refusal: Refusal | None) -> tuple[int, object]:
        if refusal is None:
            return 200, {"error": "0", "description": "OK"}
        return 200, {"error": "1" if refusal.code is Code.UNAUTHORIZED else "2", "description": refusal.message}

    def _signed(self, croupier_url: str, method: str, parameters: Mapping[str, object]) -> Outgoing:
        url = URL(croupier_url + PATHS[method].format(provider=self.provider))
        return Outgoing(url, forms.signed(self.secret, parameters).encode(), forms.HEADERS)


def _form(request: Incoming) -> forms.Form:
    return forms.parse(request.target.partition("?")[2].encode(errors="surrogateescape") or request.body)
