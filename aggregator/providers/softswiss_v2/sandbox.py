"""The game's own end of the wire, for the sandbox provider."""

from dataclasses import dataclass

import msgspec
from yarl import URL

from aggregator.providers.interface import BalanceRequest, Callback, HeardGrant, NextStep, Several
from aggregator.providers.softswiss_v2 import callbacks
from wallet.dialects.softswiss_v2 import messages, protocol
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.requests import Incoming, Outgoing
from wallet.rules.commands import Answer
from wallet.rules.records import Operation

_NO_GRANTS = "this dialect has no free rounds"


@dataclass
class Format:
    provider: str
    secret: str

    grant_path = cancel_path = ""
    sends_plays, sends_grant_total = True, False

    def request(self, croupier_url: str, callback: Callback | Several) -> Outgoing:
        several = callback if isinstance(callback, Several) else Several([callback], callback.round_closed)
        first = several.callbacks[0]
        fields: dict[str, object] = {"game_id": first.game, "finished": several.round_closed}
        if first.operation is Operation.ROLLBACK:
            undone = [_entry(one, original_id_provider=one.refers_to_transaction_id) for one in several.callbacks]
            fields |= {"round_id_provider": first.round_id, "transactions": undone}
            return self._signed(croupier_url, messages.SoftswissV2Rollback, first, fields)
        # The protocol has no zero, so a round that is lost is only finished.
        if moved := [_entry(one, amount=wire.plain(one.amount)) for one in several.callbacks if one.amount]:
            fields |= {"round_id": first.round_id, "transactions": moved}
            return self._signed(croupier_url, messages.SoftswissV2BetWin, first, fields)
        if several.round_closed or first.operation is Operation.CLOSE:
            return self._signed(croupier_url, messages.SoftswissV2Finish, first, {"round_id": first.round_id})
        return self._signed(croupier_url, messages.SoftswissV2Balance, first, {"game_id": first.game})

    def next_step(self, callback: Callback | Several, status: int | None, body: bytes) -> NextStep:
        if status is None or status >= 500:
            return NextStep.SEND_AGAIN
        return NextStep.GO_ON if status == 200 else NextStep.GIVE_UP

    def balance_request(self, croupier_url: str, asked: BalanceRequest, game: str) -> Outgoing:
        return self._signed(croupier_url, messages.SoftswissV2Balance, asked, {"game_id": game})

    def player_in(self, balance_answer: bytes) -> str | None:
        return None

    def verify(self, request: Incoming, key: str) -> None:
        protocol.verify([key], request.headers, request.body)

    def read_grant(self, request: Incoming) -> HeardGrant:
        raise ValueError(_NO_GRANTS)

    def read_cancel(self, request: Incoming) -> str:
        raise ValueError(_NO_GRANTS)

    def write(self, refusal: Refusal | None) -> tuple[int, object]:
        return messages.error(Answer.of_refusal(refusal or Refusal(Code.NOT_FOUND, _NO_GRANTS)))

    def _signed(
        self, croupier_url: str, shape: type[messages.Call], asked: Callback | BalanceRequest, fields: dict[str, object]
    ) -> Outgoing:
        url = URL(croupier_url + callbacks.paths(shape)[0].format(provider=self.provider))
        whose = {"account_id": asked.player_id, "currency": asked.currency, "session_id": asked.session}
        return protocol.signed(self.secret, Outgoing(url, msgspec.json.encode(whose | fields)))


def _entry(callback: Callback, **fields: str | None) -> dict[str, str | None]:
    return {"id_provider": callback.transaction_id, "type": callback.operation, **fields}
