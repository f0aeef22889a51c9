"""The kinds of text in a provisioning file. Making one checks it, and no message repeats a secret."""

import os
import re
from ipaddress import ip_network
from zoneinfo import available_timezones

from yarl import URL

from aggregator.provisioning.roles import Role
from aggregator.stream.models import Channel
from ingest.models import Transport
from settlement.games import GAMES
from settlement.reports import Trust
from wallet.auth import keys
from wallet.dialects import DIALECTS
from wallet.protocol import wire
from wallet.protocol.shapes import Text
from wallet.sessions import LAUNCH_PLACEHOLDERS, PLACEHOLDER


class PartyCode(Text):
    @staticmethod
    def check(value: str) -> str:
        # It travels in a header.
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}", value):
            raise ValueError("must be 1 to 64 ASCII letters, digits, dots, hyphens or underscores")
        return value


class GameCode(Text):
    @staticmethod
    def check(value: str) -> str:
        return _unpadded(wire.identifier(value))


class TableCode(PartyCode):
    """It travels in a path, and in lists with commas."""


class GameName(Text):
    @staticmethod
    def check(value: str) -> str:
        return wire.one_of(GAMES)(value)


class TrustLevel(Text):
    @staticmethod
    def check(value: str) -> str:
        return str(wire.one_of(tuple(Trust))(value))


class TransportName(Text):
    @staticmethod
    def check(value: str) -> str:
        return wire.one_of(Transport.values)(value)


class ChannelName(Text):
    @staticmethod
    def check(value: str) -> str:
        return wire.one_of(Channel.values)(value)


class RoleName(Text):
    @staticmethod
    def check(value: str) -> str:
        return wire.one_of(Role.values)(value)


class Username(Text):
    @staticmethod
    def check(value: str) -> str:
        # In the audit log, two names must never look alike.
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9@.+_-]{0,149}", value):
            raise ValueError("must be 1 to 150 ASCII letters, digits or any of @ . + _ -")
        return value


class Currency(Text):
    @staticmethod
    def check(value: str) -> str:
        return wire.currency(value)


class Amount(Text):
    """A whole number needs no quotes. A fraction does, since TOML would make it a float."""

    def __new__(cls, value: object) -> "Amount":
        return super().__new__(cls, str(value) if type(value) is int else value)

    @staticmethod
    def check(value: str) -> str:
        return f"{wire.amount(value):f}"


class Secret(Text):
    @staticmethod
    def check(value: str) -> str:
        return _unpadded(wire.text(_or_from_environment(value), 1024))


class PublicKey(Text):
    @staticmethod
    def check(value: str) -> str:
        return keys.checked_public(_or_from_environment(value))


class PrivateKey(Text):
    @staticmethod
    def check(value: str) -> str:
        return keys.checked_private(_or_from_environment(value))


class Network(Text):
    @staticmethod
    def check(value: str) -> str:
        try:
            return str(ip_network(value))
        except ValueError as error:
            raise ValueError(f"must be an address, or a network such as 192.0.2.0/24 ({error})") from None


class TimeZone(Text):
    @staticmethod
    def check(value: str) -> str:
        if value not in available_timezones():
            raise ValueError(f"{value!r} is not a time zone such as Europe/Malta")
        return value


class Dialect(Text):
    @staticmethod
    def check(value: str) -> str:
        return wire.one_of(DIALECTS)(value)


class WalletUrl(Text):
    @staticmethod
    def check(value: str) -> str:
        url = _http_url(value)
        if "?" in value or "#" in value or url.user or url.password:
            raise ValueError("must have no query, fragment or login: /bet is added to its end, and calls are signed")
        return value


class GameUrl(Text):
    @staticmethod
    def check(value: str) -> str:
        if (url := _http_url(value)).user or url.password:
            raise ValueError("must have no login: calls to it are signed")
        return value


class VideoUrl(Text):
    @staticmethod
    def check(value: str) -> str:
        if not re.fullmatch(r"(https?|wss?|rtmps?|rtsps?|srt)://\S+", wire.text(value, 2048)):
            raise ValueError("must be an address such as https://video.example/table-1.m3u8, with no spaces")
        return value


class LaunchUrl(Text):
    @staticmethod
    def check(value: str) -> str:
        for name in PLACEHOLDER.findall(value):
            if name not in LAUNCH_PLACEHOLDERS:
                raise ValueError(f"{{{name}}} is not one of {{{'}, {'.join(LAUNCH_PLACEHOLDERS)}}}")
        filled = PLACEHOLDER.sub("x", value)
        if "{" in filled or "}" in filled:
            raise ValueError("has a brace without its pair")
        _http_url(filled)
        return value


def _or_from_environment(value: str) -> str:
    if value[:4].lower() != "env:":
        return value
    if not (found := os.environ.get(value[4:], "")):
        raise ValueError(f"the environment variable {value[4:]!r} is not set, or is empty")
    return found


def _http_url(value: str) -> URL:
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
