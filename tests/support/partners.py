"""Providers and operators, calling over real sockets."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from uuid import uuid4

import urllib3

from wallet.auth import signing
from wallet.errors import Code

_background = ThreadPoolExecutor(64)


def meanwhile(call, *args, **kwargs):
    return _background.submit(call, *args, **kwargs)


def at_once(call, copies):
    return [future.result() for future in [meanwhile(call) for _ in range(copies)]]


@dataclass
class Reply:
    status: int
    body: bytes
    headers: dict = field(compare=False, repr=False)

    @property
    def json(self):
        return json.loads(self.body)

    def __getitem__(self, name):
        return self.json[name]

    @property
    def error(self):
        return self.status, self.json.get("code")

    @property
    def id(self):
        assert self.status == 200, self
        return self["transaction_id"]


@dataclass
class VagueReply(Reply):
    """In the native words, from a protocol that has one answer for several of Croupier's codes."""

    codes: tuple = ()

    @property
    def error(self):
        return _AnyOf([(Code(code).status, code) for code in self.codes]) if self.codes else super().error


class _AnyOf(list):
    def __eq__(self, other):
        return super().__eq__(other) if isinstance(other, list) else other in self


def as_json(**fields):
    return json.dumps(fields).encode()


def send(method, url, body=b"", headers=None):
    given = {name: value for name, value in (headers or {}).items() if value is not None}
    # A new connection each time. Redirects are followed, and nothing is tried again.
    retries = urllib3.Retry(connect=False, read=False, other=False, respect_retry_after_header=False)
    with urllib3.PoolManager(retries=retries, timeout=20) as http:
        response = http.request(method, url, body=body or None, headers=given)
    return Reply(response.status, response.data, response.headers)


@dataclass
class Partner:
    url: str
    header: str
    code: str
    secret: str

    def signed(self, method, path, body=b""):
        return {self.header: self.code, **signing.sign(self.secret, method, path, body)}

    def get(self, path):
        path = path.removeprefix(self.url)
        return send("GET", self.url + path, headers=self.signed("GET", path))

    def post(self, path, body, headers=None):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        return send("POST", self.url + path, body, self.signed("POST", path, body) | (headers or {}))


@dataclass
class Seat:
    """A player's session, as its provider uses it. Ids default to fresh ones, and the round to "r1"."""

    provider: Partner
    session: str
    player: str
    currency: str

    def via(self, url):
        return replace(self, provider=replace(self.provider, url=url))

    def call(self, operation, id=None, **fields):
        body = {"session": self.session, "transaction_id": id or str(uuid4()), "round_id": "r1", **fields}
        return self.provider.post(f"/provider/v1/{operation}", body)

    def bet(self, id=None, amount="10", **fields):
        return self.call("bet", id, **{"amount": amount, "currency": self.currency, **fields})

    def win(self, id=None, amount="25", bet=None, **fields):
        return self.call(
            "win", id, **{"amount": amount, "currency": self.currency, **fields}, refers_to_transaction_id=bet
        )

    def rollback(self, id=None, *, of, **fields):
        return self.call("rollback", id, refers_to_transaction_id=of, **fields)

    def play(self, *operations, **fields):
        """Each is an operation, an id and an amount, and perhaps a kind."""
        listed = [dict(zip(("operation", "transaction_id", "amount", "kind"), one, strict=False)) for one in operations]
        body = {"session": self.session, "round_id": "r1", "currency": self.currency, "operations": listed, **fields}
        return self.provider.post("/provider/v1/play", body)

    def close(self, id=None, **fields):
        return self.call("round-close", id, **fields)

    def balance(self):
        return self.provider.post("/provider/v1/balance", {"session": self.session})

    def read(self, id):
        return self.provider.get(f"/provider/v1/transactions/{id}")


def launch(operator, provider, game, player="ann", currency="EUR", **fields):
    launched = operator.post("/api/v1/sessions", {"game": game, "player": player, "currency": currency, **fields})
    assert launched.status == 201, launched
    return Seat(provider, launched["session"], player, currency)
