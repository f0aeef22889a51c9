"""The game's own end of the wire, for the sandbox provider."""

from dataclasses import dataclass

import msgspec
from yarl import URL

from aggregator.providers.interface import Callback, NextStep
from aggregator.providers.native.callbacks import BODIES, PATHS
from wallet.auth import signing
from wallet.protocol import wire
from wallet.protocol.requests import Outgoing


@dataclass
class Format:
    provider: str
    secret: str

    def request(self, croupier_url: str, callback: Callback) -> Outgoing:
        path, given = PATHS[callback.operation], msgspec.structs.asdict(callback)
        given["amount"] = wire.plain(callback.amount)
        body = msgspec.json.encode({name: given[name] for name in BODIES[callback.operation].__struct_fields__})
        headers = signing.sign(self.secret, "POST", path, body) | {"X-Provider-Id": self.provider}
        return Outgoing(URL(croupier_url + path), body, headers)

    def next_step(self, callback: Callback, status: int | None, body: bytes) -> NextStep:
        if status is None or status >= 500:
            return NextStep.SEND_AGAIN
        # Every 4xx is final, 424 too: Croupier itself undoes whatever the wallet may have taken.
        return NextStep.GO_ON if status == 200 else NextStep.GIVE_UP
