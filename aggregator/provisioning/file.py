"""Reads a provisioning file. A key that is left out takes its default here, also on a party that exists."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from aggregator.provisioning import values

MAX_FILE_BYTES = 16 * 1024 * 1024
# The provider of every live table.
LIVE = "live"

InFlight = Annotated[int, Meta(ge=1, le=100_000)]


class BadFile(Exception):
    """Says where in the file, and what is wrong there."""


class GameSpec(Struct, kw_only=True, forbid_unknown_fields=True):
    code: values.GameCode
    name: values.Text | None = None
    enabled: bool = True


class PartySpec(Struct, kw_only=True, forbid_unknown_fields=True):
    code: values.PartyCode
    name: values.Text | None = None
    enabled: bool = True
    dialect: values.Dialect = values.Dialect("native")
    secrets: Annotated[list[values.Secret], Meta(min_length=1, max_length=8)]
    allowed_ips: list[values.Network] = []


class OperatorSpec(PartySpec, kw_only=True):
    wallet_url: values.WalletUrl
    currencies: Annotated[list[values.Currency], Meta(min_length=1)]
    time_zone: values.TimeZone = values.TimeZone("UTC")
    providers: list[values.PartyCode] | None = None
    # No longer than 3 s, so that the provider always hears the outcome of its bet.
    bet_deadline_ms: Annotated[int, Meta(ge=1, le=3000)] = 3000
    deadline_ms: Annotated[int, Meta(ge=1, le=60_000)] = 3000
    max_bets_in_flight: InFlight = 1000
    max_owed_in_flight: InFlight = 500


class ProviderSpec(PartySpec, kw_only=True):
    launch_url: values.LaunchUrl | None = None
    auto_close_after_seconds: Annotated[int, Meta(ge=1, le=366 * 86_400)] | None = None
    games: list[GameSpec] = []


class Plan(Struct, forbid_unknown_fields=True):
    operators: list[OperatorSpec] = []
    providers: list[ProviderSpec] = []

    def games(self) -> Iterable[tuple[str, ProviderSpec, GameSpec]]:
        """Each with its place in the file."""
        for p, provider in enumerate(self.providers):
            for g, game in enumerate(provider.games):
                yield f"providers[{p}].games[{g}]", provider, game


def read(path: Path) -> Plan:
    try:
        plan = msgspec.convert(_document(path), Plan, dec_hook=lambda kind, value: kind(value))
    except msgspec.ValidationError as error:
        raise BadFile(_placed(str(error))) from None
    if plan == Plan():
        raise BadFile("names nothing to provision")
    _refuse_repeats((f"operators[{n}]", operator.code) for n, operator in enumerate(plan.operators))
    _refuse_repeats((f"providers[{n}]", provider.code) for n, provider in enumerate(plan.providers))
    _refuse_repeats((place, game.code) for place, _, game in plan.games())
    for n, provider in enumerate(plan.providers):
        if provider.code == LIVE:
            raise BadFile(f"providers[{n}].code: {LIVE} is kept for live tables")
    return plan


def _document(path: Path) -> dict[str, object]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise BadFile("is over the limit of 16 MiB")
        return tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise BadFile(f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadFile(f"line {line} is not UTF-8; save the file as UTF-8") from None
    except ValueError as error:
        raise BadFile(f"is not valid TOML: {error}") from None
    except RecursionError:
        raise BadFile("is nested too deeply") from None


def _placed(message: str) -> str:
    """Rewords msgspec's "Object contains unknown field `x` - at `$.a[0]`" as "a[0].x: is not a known key"."""
    cause, _, at = message.partition(" - at `$.")
    place = at.removesuffix("`")
    if field := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", cause, re.DOTALL):
        place = f"{place}.{field[2]}".removeprefix(".")
        cause = "is not a known key" if field[1] == "contains unknown" else "is required"
    return f"{place}: {cause[0].lower()}{cause[1:]}"


def _refuse_repeats(codes: Iterable[tuple[str, str]]) -> None:
    first_places: dict[str, str] = {}
    for place, code in codes:
        if first_places.setdefault(code, place) != place:
            raise BadFile(f"{place}.code: {code} is also the code of {first_places[code]}")
