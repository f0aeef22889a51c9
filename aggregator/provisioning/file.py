"""Reads a provisioning file. A key that is left out takes its default here, also on a party that exists.

The catalogue's keys are the exception: see `catalogue`.
"""

import pathlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import tomli
from msgspec import Meta, Struct, field

from aggregator.providers.registry import DIALECTS
from aggregator.provisioning import catalogue, dialect_keys, values
from aggregator.provisioning.catalogue import BrandSpec, GameSpec
from aggregator.provisioning.contracts import CompanySpec, ContractSpec, ShareSpec
from aggregator.provisioning.problems import BadFile, Check, Path, Problem, place, refuse_errors, run_checks
from aggregator.provisioning.reading import read_partly
from aggregator.provisioning.tables import LimitSpec, TableSpec
from aggregator.stream.models import MOST_SLOTS, Channel
from ingest.models import Transport
from settlement.models import LIVE
from settlement.reports import Trust

MAX_FILE_BYTES = 16 * 1024 * 1024
MOST_SECRETS = 8
MOST_BRANDS = 1000

InFlight = Annotated[int, Meta(ge=1, le=100_000)]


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


if TYPE_CHECKING:
    _OperatorBase = PartySpec
    _ProviderBase = PartySpec
else:
    _OperatorBase = dialect_keys.with_settings("_OperatorBase", PartySpec, dialect_keys.OF_OPERATORS)
    _ProviderBase = dialect_keys.with_settings("_ProviderBase", PartySpec, dialect_keys.OF_PROVIDERS)


class OperatorSpec(_OperatorBase, kw_only=True):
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
    jurisdiction: catalogue.Jurisdiction | None = None
    blocked_countries: catalogue.Countries | None = None
    blocked_games: catalogue.GameCodes | None = None
    brands: Annotated[list[BrandSpec], Meta(max_length=MOST_BRANDS)] = []
    units: catalogue.Units | None = None
    max_bet: catalogue.Amounts | None = None
    hold_wins_over: catalogue.Amounts | None = None

    def repeated_brands(self) -> Iterator[Problem]:
        return _repeats((("brands", n), brand) for n, brand in enumerate(self.brands))

    def repeated_stream_keys(self) -> Iterator[Problem]:
        return _repeats(((("stream_keys", n), key) for n, key in enumerate(self.stream_keys)), "name")


class ProviderSpec(_ProviderBase, kw_only=True):
    dialect: values.ProviderDialect = "native"
    allow_dialect_change: bool = False
    secrets: Annotated[list[values.Secret], Meta(max_length=MOST_SECRETS)] = []
    public_key: values.PublicKey | None = None
    private_key: values.PrivateKey | None = None
    launch_url: values.LaunchUrl | None = None
    game_url: values.GameUrl | None = None
    auto_close_after_seconds: Annotated[int, Meta(ge=1, le=366 * 86_400)] | None = None
    api_url: catalogue.ApiUrl | None = None
    api_lists_games: bool | None = None
    api_takes_grants: bool | None = None
    replay_url: catalogue.ReplayUrl | None = None
    opaque_players: bool | None = None
    blocked_countries: catalogue.Countries | None = None
    jurisdictions: catalogue.Jurisdictions | None = None
    units: catalogue.Units | None = None
    games: list[GameSpec] = []

    def __post_init__(self) -> None:
        if self.auto_close_after_seconds is None and self.dialect in DIALECTS:
            self.auto_close_after_seconds = DIALECTS[self.dialect].auto_close_after_seconds

    def reserved_code(self) -> Iterator[Problem]:
        if self.code == LIVE:
            yield Problem(("code",), f"{LIVE} is kept for live tables")

    def unsigned_calls(self) -> Iterator[Problem]:
        if dialect_keys.OF_PROVIDERS[self.dialect].takes("private_key") and not self.private_key:
            for key in [key for key in ("game_url", "api_url") if getattr(self, key)][:1]:
                yield Problem(("private_key",), f"is required, to sign the calls to {key}")

    def unguarded_calls(self) -> Iterator[Problem]:
        if not DIALECTS[self.dialect].signs_body and not self.allowed_ips:
            yield Problem(("allowed_ips",), f"is required, since the {self.dialect} dialect does not sign its calls")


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
    company: CompanySpec | None = None
    contracts: list[ContractSpec] = []

    def games(self) -> Iterable[tuple[Path, ProviderSpec, GameSpec]]:
        """Each with its place in the file."""
        for p, provider in enumerate(self.providers):
            for g, game in enumerate(provider.games):
                yield ("providers", p, "games", g), provider, game

    def repeated_codes(self) -> Iterator[Problem]:
        def placed(section: str) -> list[tuple[Path, Struct]]:
            return [((section, n), record) for n, record in enumerate(getattr(self, section))]

        for section in ("operators", "providers", "sources", "contracts"):
            yield from _repeats(placed(section))
        yield from _repeats(placed("staff"), "username")
        yield from _repeats([*((at, game) for at, _, game in self.games()), *placed("tables")])


# What a key's type cannot say. `conflicts` and `slips` have the checks that need the database.
_CHECKS: list[tuple[type, Check]] = [
    (Plan, Plan.repeated_codes),
    (OperatorSpec, partial(dialect_keys.check, dialect_keys.OF_OPERATORS)),
    (OperatorSpec, OperatorSpec.repeated_stream_keys),
    (OperatorSpec, OperatorSpec.repeated_brands),
    (ProviderSpec, ProviderSpec.reserved_code),
    (ProviderSpec, partial(dialect_keys.check, dialect_keys.OF_PROVIDERS)),
    (ProviderSpec, ProviderSpec.unsigned_calls),
    (ProviderSpec, ProviderSpec.unguarded_calls),
    (TableSpec, TableSpec.wrong_pays),
    (TableSpec, TableSpec.repeated_bindings),
    (LimitSpec, LimitSpec.wrong_range),
    (ContractSpec, ContractSpec.unclear_party),
    (ContractSpec, ContractSpec.ends_before_it_begins),
    (ContractSpec, ContractSpec.minimum_too_fine),
    (ContractSpec, ContractSpec.overlapping_shares),
    (ShareSpec, ShareSpec.unclear_rate),
    (ShareSpec, ShareSpec.games_with_a_category),
]


def read(path: pathlib.Path) -> Plan:
    return checked(_document(path))


def checked(document: dict[str, Any]) -> Plan:
    plan, problems = examined(document)
    refuse_errors(problems)
    if plan == Plan():
        raise _bad_file("names nothing to provision")
    return plan


def examined(document: dict[str, Any]) -> tuple[Plan, list[Problem]]:
    """If there are problems, the plan is fit only for more checks."""
    problems: list[Problem] = []
    plan = read_partly(document, Plan, problems)
    return plan, [*problems, *run_checks(plan, _CHECKS)]


def _document(path: pathlib.Path) -> dict[str, object]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise _bad_file("is over the limit of 16 MiB")
        return tomli.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise _bad_file(f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise _bad_file(f"line {line} is not UTF-8; save the file as UTF-8") from None
    except ValueError as error:
        raise _bad_file(f"is not valid TOML: {error}") from None
    except RecursionError:
        raise _bad_file("is nested too deeply") from None


def _bad_file(cause: str) -> BadFile:
    return BadFile(Problem((), cause))


def _repeats(records: Iterable[tuple[Path, Struct]], key: str = "code") -> Iterator[Problem]:
    first_paths: dict[str, Path] = {}
    for path, record in records:
        if first_paths.setdefault(code := getattr(record, key), path) != path:
            yield Problem((*path, key), f"{code} is also the {key} of {place(first_paths[code])}")
