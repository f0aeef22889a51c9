"""What Croupier's calls to a provider have in common: the address, the login and the answer's `error`."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Struct
from yarl import URL

from aggregator.providers.interface import LOGIN
from aggregator.providers.pragmatic import forms
from wallet.dialects.interface import url_of
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import about
from wallet.protocol.requests import Outgoing
from wallet.rules.commands import MAX_DETAIL_LENGTH
from wallet.rules.config import ProviderConfig

BASE = "IntegrationService/v3/http/"


def _number(value: object) -> int:
    return wire.whole_number(0, 999_999)(wire.Number(value) if isinstance(value, str) else value)


class PragmaticOutcome(Struct, kw_only=True):
    error: Annotated[int | str, _number, about("0 is success.")]
    description: Any = None

    @property
    def in_words(self) -> str:
        said = f": {self.description}" if isinstance(self.description, str) else ""
        return wire.storable(f"error {self.error}{said}", MAX_DETAIL_LENGTH)


def post(provider: ProviderConfig, path: str, parameters: Mapping[str, object]) -> Outgoing:
    return Outgoing(url_of(provider.api_url, path), _signed(provider, parameters).encode(), forms.HEADERS)


def post_json(provider: ProviderConfig, path: str, parameters: Mapping[str, object], body: bytes) -> Outgoing:
    """The parameters go in the query, and the hash does not cover the body."""
    return Outgoing(URL(f"{url_of(provider.api_url, path)}?{_signed(provider, parameters)}", encoded=True), body)


def successful(fields: wire.Fields) -> wire.Fields:
    """Raises Refusal unless its `error` is 0. That has the number alone, since a description may quote a token."""
    if error := bodies.read(fields, PragmaticOutcome).error:
        raise Refusal(Code.UNAVAILABLE, f"error {error}")
    return fields


def _signed(provider: ProviderConfig, parameters: Mapping[str, object]) -> str:
    return forms.signed(provider.secrets[0], {"secureLogin": provider.settings.get(LOGIN.key), **parameters})
