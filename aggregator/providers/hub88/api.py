"""What Croupier's calls to a supplier share: whom they say they are from, and their signature."""

import re
from functools import partial
from typing import Annotated, NotRequired, TypedDict

import msgspec
from yarl import URL

from aggregator.providers.interface import LOGIN
from wallet.delivery import signing
from wallet.dialects.hub88 import protocol
from wallet.protocol.bodies import about
from wallet.protocol.requests import Outgoing
from wallet.rules.config import ProviderConfig

Login = Annotated[int | str, about("Croupier's `login`, as an integer if it is one.")]


class Hub88Caller(TypedDict):
    operator_id: Annotated[int | str, about("Croupier's `login`, or with none the operator's code.")]
    sub_partner_id: NotRequired[Annotated[str, about("The operator's code, if Croupier has a `login`.")]]


def login(provider: ProviderConfig) -> Login | None:
    """Most suppliers number their clients, and expect a JSON integer."""
    name: str | None = provider.settings.get(LOGIN.key)
    return int(name) if name and re.fullmatch("0|[1-9][0-9]{0,14}", name) else name


def caller(provider: ProviderConfig, operator: str) -> Hub88Caller:
    if (own := login(provider)) is None:
        return Hub88Caller(operator_id=operator)
    return Hub88Caller(operator_id=own, sub_partner_id=operator)


def request(provider: ProviderConfig, url: URL, body: object) -> Outgoing:
    return signing.when_sent(Outgoing(url, msgspec.json.encode(body)), partial(protocol.signed, provider.private_key))
