"""The game's own end of the wire, for the sandbox provider."""

from dataclasses import dataclass

import msgspec
from yarl import URL

from aggregator.providers.interface import BalanceRequest, Callback, HeardGrant, NextStep, Several
from aggregator.providers.native import grants
from aggregator.providers.native.callbacks import BODIES, PATHS, PLAY_PATH, Play, PlayOperation
from wallet.auth import signing
from wallet.errors import Refusal
from wallet.protocol import wire
from wallet.protocol.requests import Incoming, Outgoing


@dataclass
class Format:
    provider: str
    secret: str

    grant_path, cancel_path = grants.GRANT_PATH, grants.CANCEL_PATH
    sends_plays, sends_grant_total = True, False

    def request(self, croupier_url: str, callback: Callback | Several) -> Outgoing:
        if isinstance(callback, Callback):
            return self._signed(croupier_url, PATHS[callback.operation], _fields(callback, BODIES[callback.operation]))
        operations = [_fields(one, PlayOperation) for one in callback.callbacks]
        play = _fields(callback.callbacks[0], Play) | {"operations": operations, "round_closed": callback.round_closed}
        return self._signed(croupier_url, PLAY_PATH, play)

    def next_step(self, callback: Callback | Several, status: int | None, body: bytes) -> NextStep:
        if status is None or status >= 500:
            return NextStep.SEND_AGAIN
        # Every 4xx is final, 424 too: Croupier itself undoes whatever the wallet may have taken.
        return NextStep.GO_ON if status == 200 else NextStep.GIVE_UP

    def balance_request(self, croupier_url: str, asked: BalanceRequest, game: str) -> Outgoing:
        return self._signed(croupier_url, PATHS[None], {"session": asked.session})

    def player_in(self, balance_answer: bytes) -> str | None:
        return wire.Fields.parse(balance_answer).optional("player_id", wire.identifier)

    def verify(self, request: Incoming, key: str) -> None:
        signing.verify([key], request.method, request.target, request.headers, request.body)

    def read_grant(self, request: Incoming) -> HeardGrant:
        told = msgspec.json.decode(request.body, type=grants.GrantToProvider)
        return HeardGrant(
            id=told["grant"],
            player=told["player_id"],
            currency=told["currency"],
            games=told["games"],
            count=told["count"],
            stake=wire.amount(told["stake"]),
            starts_at=told["starts_at"],
            expires_at=told["expires_at"],
        )

    def read_cancel(self, request: Incoming) -> str:
        return msgspec.json.decode(request.body, type=grants.CancelOfGrant)["grant"]

    def write(self, refusal: Refusal | None) -> tuple[int, object]:
        return (refusal.code.status, {"code": refusal.code, "message": refusal.message}) if refusal else (200, {})

    def _signed(self, croupier_url: str, path: str, fields: object) -> Outgoing:
        body = msgspec.json.encode(fields)
        headers = signing.sign(self.secret, "POST", path, body) | {"X-Provider-Id": self.provider}
        return Outgoing(URL(croupier_url + path), body, headers)


def _fields(callback: Callback, shape: type[msgspec.Struct]) -> dict[str, object]:
    given = msgspec.structs.asdict(callback) | {"amount": wire.plain(callback.amount)}
    return {name: given.get(name) for name in shape.__struct_fields__}
