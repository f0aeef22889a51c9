"""The game's own end of the wire, for the sandbox provider."""

from dataclasses import dataclass

import msgspec
from yarl import URL

from aggregator.providers.interface import Callback, HeardGrant, NextStep
from aggregator.providers.native import grants
from aggregator.providers.native.callbacks import BODIES, PATHS
from wallet.auth import signing
from wallet.errors import Refusal
from wallet.protocol import wire
from wallet.protocol.requests import Incoming, Outgoing


@dataclass
class Format:
    provider: str
    secret: str

    grant_path, cancel_path = grants.GRANT_PATH, grants.CANCEL_PATH

    def request(self, croupier_url: str, callback: Callback) -> Outgoing:
        given = msgspec.structs.asdict(callback) | {"amount": wire.plain(callback.amount)}
        fields = {name: given[name] for name in BODIES[callback.operation].__struct_fields__}
        return self._signed(croupier_url, PATHS[callback.operation], fields)

    def next_step(self, callback: Callback, status: int | None, body: bytes) -> NextStep:
        if status is None or status >= 500:
            return NextStep.SEND_AGAIN
        # Every 4xx is final, 424 too: Croupier itself undoes whatever the wallet may have taken.
        return NextStep.GO_ON if status == 200 else NextStep.GIVE_UP

    def balance_request(self, croupier_url: str, session: str, game: str) -> Outgoing:
        return self._signed(croupier_url, PATHS[None], {"session": session})

    def player_in(self, balance_answer: bytes) -> str | None:
        return wire.Fields.parse(balance_answer).optional("player_id", wire.identifier)

    def verify(self, request: Incoming, key: str) -> None:
        signing.verify([key], request.method, request.target, request.headers, request.body)

    def read_grant(self, body: bytes) -> HeardGrant:
        told = msgspec.json.decode(body, type=grants.GrantToProvider)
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

    def read_cancel(self, body: bytes) -> str:
        return msgspec.json.decode(body, type=grants.CancelOfGrant)["grant"]

    def write(self, refusal: Refusal | None) -> tuple[int, object]:
        return (refusal.code.status, {"code": refusal.code, "message": refusal.message}) if refusal else (200, {})

    def _signed(self, croupier_url: str, path: str, fields: object) -> Outgoing:
        body = msgspec.json.encode(fields)
        headers = signing.sign(self.secret, "POST", path, body) | {"X-Provider-Id": self.provider}
        return Outgoing(URL(croupier_url + path), body, headers)
