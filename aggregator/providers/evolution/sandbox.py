"""The game's own end of the wire, for the sandbox provider. It cancels a debit in doubt, as a studio does."""

from dataclasses import dataclass
from uuid import uuid4

import msgspec
from yarl import URL

from aggregator.providers.evolution import callbacks
from aggregator.providers.evolution.callbacks import Status
from aggregator.providers.interface import BalanceRequest, Callback, HeardGrant, NextStep, Several
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.requests import Incoming, Outgoing
from wallet.rules.records import Kind, Operation

_METHODS = {Operation.BET: "debit", Operation.WIN: "credit", Operation.ROLLBACK: "cancel"}
_NO_GRANTS = "this protocol has no free rounds"


@dataclass
class Format:
    provider: str
    secret: str

    grant_path = cancel_path = ""
    sends_plays = sends_grant_total = False

    def request(self, croupier_url: str, callback: Callback | Several) -> Outgoing:
        assert isinstance(callback, Callback)
        body: dict[str, object] = {"game": {"id": callback.round_id, "details": {"table": {"id": callback.game}}}}
        id, amount = callback.transaction_id, callbacks.number(callback.amount)
        if callback.kind in (Kind.PROMO, Kind.JACKPOT):
            type = callbacks.JACKPOT if callback.kind is Kind.JACKPOT else "FromGame"
            method, body["promoTransaction"] = "promo_payout", {"id": id, "amount": amount, "type": type}
        else:
            debit_id = callback.refers_to_transaction_id or id
            id = debit_id if callback.operation is Operation.ROLLBACK else id
            method, body["transaction"] = _METHODS[callback.operation], {"id": id, "refId": debit_id, "amount": amount}
        return self._call(croupier_url, method, callback, body)

    def next_step(self, callback: Callback | Several, status: int | None, body: bytes) -> NextStep:
        said = wire.Fields.parse(body).values["status"] if status == 200 else Status.TEMPORARY_ERROR
        if said in (Status.OK, Status.BET_ALREADY_SETTLED):
            return NextStep.GO_ON
        if said != Status.TEMPORARY_ERROR:
            return NextStep.GIVE_UP
        is_debit = isinstance(callback, Callback) and callback.operation is Operation.BET
        return NextStep.ROLL_BACK if is_debit else NextStep.SEND_AGAIN

    def balance_request(self, croupier_url: str, asked: BalanceRequest, game: str) -> Outgoing:
        return self._call(croupier_url, "balance", asked, {})

    def player_in(self, balance_answer: bytes) -> str | None:
        return None

    def verify(self, request: Incoming, key: str) -> None:
        raise Refusal(Code.NOT_FOUND, _NO_GRANTS)

    def read_grant(self, request: Incoming) -> HeardGrant:
        raise ValueError(_NO_GRANTS)

    def read_cancel(self, request: Incoming) -> str:
        raise ValueError(_NO_GRANTS)

    def write(self, refusal: Refusal | None) -> tuple[int, object]:
        return Code.NOT_FOUND.status, {"errors": [{"message": _NO_GRANTS}]}

    def _call(
        self, croupier_url: str, method: str, asked: Callback | BalanceRequest, fields: dict[str, object]
    ) -> Outgoing:
        url = URL(croupier_url + callbacks.path(method).format(provider=self.provider))
        common = {"sid": asked.session, "userId": asked.player_id, "currency": asked.currency, "uuid": str(uuid4())}
        return Outgoing(url.with_query(authToken=self.secret), msgspec.json.encode(common | fields))
