"""Makes the database say what a provisioning file says. What the file does not name is left alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import Model
from msgspec.structs import asdict

from aggregator.billing.models import Company, Contract
from aggregator.provisioning import dialect_keys
from aggregator.provisioning.catalogue import BrandSpec, given
from aggregator.provisioning.conflicts import conflicts_of
from aggregator.provisioning.file import OperatorSpec, PartySpec, Plan, ProviderSpec, StreamKeySpec
from aggregator.provisioning.problems import refuse_errors
from aggregator.provisioning.tables import TableSpec
from aggregator.stream.models import StreamKey, digest_of
from ingest import binding, streams
from ingest.models import Source
from settlement.models import LIVE, PayTable, Pulse, Table
from wallet.models import Game, Operator, Provider, Unit

Row = TypeVar("Row", Operator, Provider, Source)

_EMPTY_IF_LEFT_OUT = ("launch_url", "game_url", "public_key", "private_key")
_KEPT_IF_LEFT_OUT = (
    *("api_url", "api_lists_games", "api_takes_grants", "replay_url", "opaque_players", "max_bet", "hold_wins_over"),
    *("jurisdiction", "jurisdictions", "blocked_countries", "blocked_games"),
)
_NOT_COLUMNS = ("allow_dialect_change", "games", "stream_keys", "brands", "units")


@dataclass
class Summary:
    """What was done. It names the fields that changed, and no value but a switch's: some are secrets."""

    created: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: int = 0

    @property
    def updates(self) -> list[str]:
        return [f"Updated {update}" for update in self.updated]

    def note(self, record: str, is_new: bool, changes: list[str]) -> None:
        if is_new:
            self.created.append(record)
        elif changes:
            names = (name.removesuffix("_id").removeprefix("stored_") for name in changes)
            self.updated.append(f"{record}: {', '.join(names)}")
        else:
            self.unchanged += 1

    def assign(self, record: str, row: Model, **values: Any) -> None:
        self.note(record, row._state.adding, _assign(row, **values))


@transaction.atomic
def store(plan: Plan) -> Summary:
    """All or nothing. The staff are left to the back office, which owns their accounts."""
    lock_setup()
    refuse_errors(conflicts_of(plan))
    summary = Summary()
    _store_units([*plan.providers, *plan.operators])
    providers = _upsert(Provider, plan.providers, summary)
    operators = _upsert(Operator, plan.operators, summary)
    for operator in plan.operators:
        for key in operator.stream_keys:
            _store_key(key, operators[operator.code], summary)
    _store_games(plan, providers, summary)
    sources = _upsert(Source, plan.sources, summary, lambda: {"pulse": Pulse.objects.create()})
    for spec in plan.sources:
        if not spec.enabled:
            streams.silence(sources[spec.code])
    if plan.tables:
        _store_tables(plan.tables, sources, summary)
    _store_contracts(plan, summary)
    return summary


def lock_setup() -> None:
    """Until the commit, nobody else changes the set-up. Bets and launches do not wait for this lock."""
    with connection.cursor() as cursor:
        cursor.execute("LOCK TABLE wallet_provider IN SHARE ROW EXCLUSIVE MODE")


def _store_units(parties: list[ProviderSpec | OperatorSpec]) -> None:
    units = [(currency, unit) for party in parties for currency, unit in (party.units or {}).items()]
    rows = [Unit(code=unit.code, currency=currency, exponent=unit.exponent) for currency, unit in units]
    Unit.objects.bulk_create(rows, ignore_conflicts=True)  # One that is there is the same, as `conflicts_of` found.


def _store_games(plan: Plan, providers: dict[str, Provider], summary: Summary) -> None:
    known = Game.objects.in_bulk([game.code for _, _, game in plan.games()], field_name="code")
    for _, provider, spec in plan.games():
        game = known.get(spec.code) or Game(code=spec.code, name=spec.code, provider=providers[provider.code])
        summary.assign(f"game {spec.code}", game, **{"enabled": game.disabled_as is None} | given(spec))


def _store_contracts(plan: Plan, summary: Summary) -> None:
    if plan.company:
        summary.assign("the company", Company.objects.first() or Company(), **plan.company.columns())
    known = Contract.objects.in_bulk([spec.code for spec in plan.contracts], field_name="code")
    operators, providers = (dict(model.objects.values_list("code", "id")) for model in (Operator, Provider))
    for spec in plan.contracts:
        party = {"operator_id": operators.get(spec.operator or ""), "provider_id": providers.get(spec.provider or "")}
        summary.assign(
            f"contract {spec.code}", known.get(spec.code) or Contract(code=spec.code), **party, **spec.columns()
        )


def _store_key(spec: StreamKeySpec, operator: Operator, summary: Summary) -> None:
    key = operator.stream_keys.filter(name=spec.name).first() or StreamKey(operator=operator, name=spec.name)
    terms = {"channels": spec.channels, "slots": spec.slots, "enabled": spec.enabled}
    summary.assign(f"stream key {operator.code}/{spec.name}", key, digest=digest_of(spec.key), **terms)


def _store_tables(specs: list[TableSpec], sources: dict[str, Source], summary: Summary) -> None:
    # With no secret, nobody can call as this provider.
    live, _ = Provider.objects.get_or_create(code=LIVE, defaults={"name": "Live tables", "secrets": []})
    known = {str(table): table for table in Table.objects.select_related("entry", "pay_table")}
    bindings: dict[Table, dict[binding.StreamName, int]] = {}
    changes: dict[str, list[str]] = {}
    for spec in specs:
        table = known.get(spec.code) or Table(entry=Game(code=spec.code, provider=live), game=spec.game)
        figures = spec.figures()
        if spec.code not in known or table.pay_table.figures != figures:
            pay_table = PayTable.objects.create(figures=figures)
        else:
            pay_table = table.pay_table
        entry = given(spec, "enabled", "thumbnail_url", "blocked_countries", "jurisdictions")
        changes[spec.code] = _assign(table.entry, name=spec.name or spec.code, category=Game.Category.LIVE, **entry)
        table.entry_id = table.entry.id
        limits = {currency: limit.stored() for currency, limit in spec.limits.items()}
        terms = {"limits": limits, "void_after_seconds": spec.void_after_seconds}
        changes[spec.code] += _assign(table, **terms, video_url=spec.video_url, pay_table_id=pay_table.id)
        bindings[table] = {(sources[stream.source], stream.table): rank for stream, rank in spec.ranked_bindings()}
    rebound = binding.bind(bindings)
    for table in bindings:
        summary.note(f"table {table}", str(table) not in known, changes[str(table)] + ["bindings"] * (table in rebound))


def _assign(row: Model, **values: Any) -> list[str]:
    """Saves the row if these change it, and says which did."""
    changes = {name: value for name, value in values.items() if getattr(row, name) != value}
    for name, value in changes.items():
        setattr(row, name, value)
    if row._state.adding:
        row.save(force_insert=True)
    elif changes:
        row.save(update_fields=list(changes))
    return [f"{name} = {str(new).lower()}" if isinstance(new, bool) else name for name, new in changes.items()]


def _upsert(
    model: type[Row], specs: Sequence[PartySpec], summary: Summary, on_creation: Callable[[], dict[str, Any]] = dict
) -> dict[str, Row]:
    """Returns every row of the model, by code."""
    rows = {row.code: row for row in model.objects.all()}
    for spec in specs:
        row = rows[spec.code] = rows.get(spec.code) or model(**on_creation())
        summary.assign(f"{model._meta.verbose_name} {spec.code}", row, **_columns(spec, row))
    return rows


def _columns(spec: PartySpec, row: Model) -> dict[str, Any]:
    columns = {key: value for key, value in asdict(spec).items() if key not in (*_NOT_COLUMNS, *_KEPT_IF_LEFT_OUT)}
    if isinstance(spec, OperatorSpec | ProviderSpec):
        keys = dialect_keys.OF_OPERATORS if isinstance(spec, OperatorSpec) else dialect_keys.OF_PROVIDERS
        columns = {key: value for key, value in columns.items() if key not in dialect_keys.settings_in(keys)}
        stored = getattr(row, "settings", None) or {}
        if (settings := dialect_keys.settings_of(keys, spec, stored)) or stored:
            columns["settings"] = settings
    columns |= given(spec, *_KEPT_IF_LEFT_OUT) | {"name": spec.name or spec.code}
    columns |= {key: columns[key] or "" for key in (*_EMPTY_IF_LEFT_OUT, "api_url", "replay_url") if key in columns}
    if isinstance(spec, OperatorSpec | ProviderSpec) and spec.units is not None:
        columns["units"] = {currency: unit.code for currency, unit in spec.units.items()}
    if isinstance(spec, OperatorSpec) and isinstance(row, Operator):
        columns["brands"] = _brands(row.brands, spec.brands)
    return columns


def _brands(stored: list[dict[str, Any]], specs: list[BrandSpec]) -> list[dict[str, Any]]:
    """A brand is disabled, never removed: sessions name it for ever."""
    brands = {brand["code"]: brand for brand in stored}
    for spec in specs:
        new = {"name": spec.code, "enabled": True, "jurisdiction": None, "blocked_countries": [], "blocked_games": []}
        brands[spec.code] = brands.get(spec.code, new) | given(spec)
    return list(brands.values())
