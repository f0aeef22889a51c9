"""Whole HTTP requests, in and out. A dialect sees all of one, since some sign in the body or the query."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from yarl import URL

# These say "not now" or "not you". They do not say that a request was judged.
INDEFINITE_STATUSES = (401, 408, 429)


@dataclass(slots=True)
class Incoming:
    """A request as it was sent."""

    method: str
    target: str
    headers: Mapping[str, str]  # by lower-case name
    body: bytes
    address: str

    @classmethod
    def from_asgi(cls, scope: Mapping[str, Any], body: bytes) -> "Incoming":
        target = scope["raw_path"] + b"?" + scope["query_string"] if scope["query_string"] else scope["raw_path"]
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        address = scope["client"][0] if scope.get("client") else ""
        return cls(scope.get("method", "GET"), target.decode(errors="surrogateescape"), headers, body, address)


class Outgoing(Struct, frozen=True):
    """Its body is sent as JSON, unless `headers` give another Content-Type."""

    url: URL
    body: bytes
    headers: Mapping[str, str] = {}
    method: str = "POST"
