"""The kinds of text in a provisioning file. Each function checks one, and no ValueError repeats a secret."""

import os
import re
from collections.abc import Callable, Collection
from functools import partial
from ipaddress import ip_network
from typing import Annotated
from zoneinfo import available_timezones

from yarl import URL

from aggregator.providers.registry import DIALECTS as PROVIDER_DIALECTS
from aggregator.provisioning.roles import Role
from aggregator.stream.models import Channel
from ingest.models import Transport
from settlement.games import GAMES
from settlement.reports import Trust
from wallet.auth import keys
from wallet.dialects import DIALECTS as WALLET_DIALECTS
from wallet.protocol import wire
from wallet.sessions import LAUNCH_PLACEHOLDERS, PLACEHOLDER


def name(value: str) -> str:
    return wire.text(value, 200)


def party_code(value: str) -> str:
    # It travels in a header.
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}", value):
        raise ValueError("must be 1 to 64 ASCII letters, digits, dots, hyphens or underscores")
    return value


def game_code(value: str) -> str:
    return _unpadded(wire.identifier(value))


def username(value: str) -> str:
    # In the audit log, two names must never look alike.
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9@.+_-]{0,149}", value):
        raise ValueError("must be 1 to 150 ASCII letters, digits or any of @ . + _ -")
    return value


def amount(value: object) -> str:
    """A whole number needs no quotes. A fraction does, since TOML would make it a float."""
    return f"{wire.amount(str(value) if type(value) is int else quoted(value)):f}"


def secret(value: str) -> str:
    return _unpadded(wire.text(_or_from_environment(value), 1024))


def public_key(value: str) -> str:
    return keys.checked_public(_or_from_environment(value))


def private_key(value: str) -> str:
    return keys.checked_private(_or_from_environment(value))


def network(value: str) -> str:
    try:
        return str(ip_network(value))
    except ValueError:
        raise ValueError("must be an address, or a network by its first address, such as 192.0.2.0/24") from None


def time_zone(value: str) -> str:
    if value not in available_timezones():
        raise ValueError(f"{value!r} is not a time zone such as Europe/Malta")
    return value


def wallet_url(value: str) -> str:
    url = http_url(value)
    if "?" in value or "#" in value or url.user or url.password:
        raise ValueError("must have no query, fragment or login: /bet is added to its end, and calls are signed")
    return value


def game_url(value: str) -> str:
    if (url := http_url(value)).user or url.password:
        raise ValueError("must have no login: calls to it are signed")
    return value


def api_url(value: str) -> str:
    url = http_url(value)
    if "?" in value or "#" in value or url.user or url.password:
        raise ValueError("must have no query, fragment or login: a path is added to its end, and calls are signed")
    return value


def video_url(value: str) -> str:
    if not re.fullmatch(r"(https?|wss?|rtmps?|rtsps?|srt)://\S+", wire.text(value, 2048)):
        raise ValueError("must be an address such as https://video.example/table-1.m3u8, with no spaces")
    return value


def url_template(value: str, placeholders: Collection[str]) -> str:
    for placeholder in PLACEHOLDER.findall(value):
        if placeholder not in placeholders:
            raise ValueError(f"{{{placeholder}}} is not one of {{{'}, {'.join(placeholders)}}}")
    filled = PLACEHOLDER.sub("x", value)
    if "{" in filled or "}" in filled:
        raise ValueError("has a brace without its pair")
    http_url(filled)
    return value


def _or_from_environment(value: str) -> str:
    if value[:4].lower() != "env:":
        return value
    if not (found := os.environ.get(value[4:], "")):
        raise ValueError(f"the environment variable {value[4:]!r} is not set, or is empty")
    return found


def http_url(value: str) -> URL:
    wire.text(value, 2048)
    try:
        url = URL(value)
        if url.scheme in ("http", "https") and url.host and url.port and not re.search(r"\s", value):
            return url
    except ValueError:
        pass
    raise ValueError("must be an http:// or https:// address, with no spaces and a port below 65536")


def _unpadded(value: str) -> str:
    if value != value.strip():
        raise ValueError("must not begin or end with a space")
    return value


def quoted(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("must be a string, in quotes")
    return value


def text(check: Callable[[str], str]) -> Callable[[object], str]:
    return lambda value: check(quoted(value))


Amount = Annotated[str, amount]
ChannelName = Annotated[str, wire.one_of(Channel.values)]
Currency = Annotated[str, wire.currency]
GameName = Annotated[str, wire.one_of(GAMES)]
RoleName = Annotated[str, wire.one_of(Role.values)]
TransportName = Annotated[str, wire.one_of(Transport.values)]
TrustLevel = Annotated[str, wire.one_of([level.value for level in Trust])]
ProviderDialect = Annotated[str, wire.one_of(PROVIDER_DIALECTS)]
WalletDialect = Annotated[str, wire.one_of(WALLET_DIALECTS)]
TableCode = Annotated[str, text(party_code)]  # It travels in a path, and in lists with commas.
GameCode = Annotated[str, text(game_code)]
GameUrl = Annotated[str, text(game_url)]
LaunchUrl = Annotated[str, text(partial(url_template, placeholders=LAUNCH_PLACEHOLDERS))]
Name = Annotated[str, text(name)]
Network = Annotated[str, text(network)]
PartyCode = Annotated[str, text(party_code)]
PrivateKey = Annotated[str, text(private_key)]
PublicKey = Annotated[str, text(public_key)]
Secret = Annotated[str, text(secret)]
TimeZone = Annotated[str, text(time_zone)]
Username = Annotated[str, text(username)]
VideoUrl = Annotated[str, text(video_url)]
WalletUrl = Annotated[str, text(wallet_url)]
