"""Reads a provisioning file. A key that is left out takes its default here, also on a party that exists."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import tomli
from msgspec import Meta, Struct, field

from aggregator.provisioning import dialect_keys, values
from aggregator.provisioning.tables import TableSpec
from aggregator.stream.models import MOST_SLOTS, Channel
from ingest.models import Transport
from settlement.models import LIVE
from settlement.reports import Trust
from wallet.protocol import validation

MAX_FILE_BYTES = 16 * 1024 * 1024
MOST_SECRETS = 8

InFlight = Annotated[int, Meta(ge=1, le=100_000)]


class BadFile(Exception):
    """Says where in the file, and what is wrong there."""


class GameSpec(Struct, kw_only=True, forbid_unknown_fields=True):
    code: values.GameCode
    name: values.Name | None = None
    enabled: bool = True


class PartySpec(Struct, kw_only=True, forbid_unknown_fields=True):
    code: values.PartyCode
    name: values.Name | None = None
    enabled: bool = True
    secrets: Annotated[list[values.Secret], Meta(min_length=1, max_length=MOST_SECRETS)]
    allowed_ips: list[values.Network] = []


class StreamKeySpec(Struct, kw_only=True, forbid_unknown_fields=True):
    name: values.GameCode
    key: values.Secret
    channels: Annotated[list[values.ChannelName], Meta(min_length=1)] = field(
        default_factory=lambda: list(Channel.values)
    )
    slots: Annotated[int, Meta(ge=1, le=MOST_SLOTS)] = 1
    enabled: bool = True


class OperatorSpec(PartySpec, kw_only=True):
    dialect: values.WalletDialect = "native"
    allow_dialect_change: bool = False
    wallet_url: values.WalletUrl
    private_key: values.PrivateKey | None = None
    currencies: Annotated[list[values.Currency], Meta(min_length=1)]
    time_zone: values.TimeZone = "UTC"
    providers: list[values.PartyCode] | None = None
    # No longer than 3 s, so that the provider always hears the outcome of its bet.
    bet_deadline_ms: Annotated[int, Meta(ge=1, le=3000)] = 3000
    deadline_ms: Annotated[int, Meta(ge=1, le=60_000)] = 3000
    max_bets_in_flight: InFlight = 1000
    max_owed_in_flight: InFlight = 500
    stream_keys: list[StreamKeySpec] = []

    def check(self, at: str) -> None:
        dialect_keys.check(self, dialect_keys.OF_OPERATORS, at)
        _refuse_repeats(((f"{at}.stream_keys[{n}]", key.name) for n, key in enumerate(self.stream_keys)), "name")


class ProviderSpec(PartySpec, kw_only=True):
    dialect: values.ProviderDialect = "native"
    allow_dialect_change: bool = False
    secrets: Annotated[list[values.Secret], Meta(max_length=MOST_SECRETS)] = []
    public_key: values.PublicKey | None = None
    private_key: values.PrivateKey | None = None
    launch_url: values.LaunchUrl | None = None
    game_url: values.GameUrl | None = None
    auto_close_after_seconds: Annotated[int, Meta(ge=1, le=366 * 86_400)] | None = None
    games: list[GameSpec] = []

    def check(self, at: str) -> None:
        if self.code == LIVE:
            raise BadFile(f"{at}.code: {LIVE} is kept for live tables")
        dialect_keys.check(self, dialect_keys.OF_PROVIDERS, at)
        if self.game_url and not self.private_key:
            raise BadFile(f"{at}.private_key: is required, to sign the calls to game_url")


class SourceSpec(PartySpec, kw_only=True):
    trust: values.TrustLevel = Trust.STANDARD.value
    transports: Annotated[list[values.TransportName], Meta(min_length=1)] = field(
        default_factory=lambda: list(Transport.values)
    )
    tables: list[values.GameCode] = []


class StaffSpec(Struct, kw_only=True, forbid_unknown_fields=True):
    username: values.Username
    password: values.Secret | None = None  # set only when the account is made
    role: values.RoleName
    operator: values.PartyCode | None = None
    enabled: bool = True


class Plan(Struct, forbid_unknown_fields=True):
    operators: list[OperatorSpec] = []
    providers: list[ProviderSpec] = []
    sources: list[SourceSpec] = []
    tables: list[TableSpec] = []
    staff: list[StaffSpec] = []

    def games(self) -> Iterable[tuple[str, ProviderSpec, GameSpec]]:
        """Each with its place in the file."""
        for p, provider in enumerate(self.providers):
            for g, game in enumerate(provider.games):
                yield f"providers[{p}].games[{g}]", provider, game


def read(path: Path) -> Plan:
    return checked(_document(path))


def checked(document: object) -> Plan:
    try:
        return _checked(validation.convert(document, Plan))
    except validation.InvalidField as error:
        raise BadFile(str(error)) from None


def _checked(plan: Plan) -> Plan:
    if plan == Plan():
        raise BadFile("names nothing to provision")
    _refuse_repeats((f"operators[{n}]", operator.code) for n, operator in enumerate(plan.operators))
    _refuse_repeats((f"providers[{n}]", provider.code) for n, provider in enumerate(plan.providers))
    _refuse_repeats((f"sources[{n}]", source.code) for n, source in enumerate(plan.sources))
    _refuse_repeats(((f"staff[{n}]", account.username) for n, account in enumerate(plan.staff)), "username")
    for n, operator in enumerate(plan.operators):
        operator.check(f"operators[{n}]")
    for n, provider in enumerate(plan.providers):
        provider.check(f"providers[{n}]")
    tables = [(f"tables[{n}]", table.code) for n, table in enumerate(plan.tables)]
    _refuse_repeats([*((place, game.code) for place, _, game in plan.games()), *tables])
    for n, table in enumerate(plan.tables):
        table.check(f"tables[{n}]")
    return plan


def _document(path: Path) -> dict[str, object]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise BadFile("is over the limit of 16 MiB")
        return tomli.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise BadFile(f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadFile(f"line {line} is not UTF-8; save the file as UTF-8") from None
    except ValueError as error:
        raise BadFile(f"is not valid TOML: {error}") from None
    except RecursionError:
        raise BadFile("is nested too deeply") from None


def _refuse_repeats(codes: Iterable[tuple[str, str]], key: str = "code") -> None:
    first_places: dict[str, str] = {}
    for place, code in codes:
        if first_places.setdefault(code, place) != place:
            raise BadFile(f"{place}.{key}: {code} is also the {key} of {first_places[code]}")
