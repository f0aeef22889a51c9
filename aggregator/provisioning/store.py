"""Makes the database say what a provisioning file says. What the file does not name is left alone."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import Model
from msgspec.structs import asdict

from aggregator.provisioning.conflicts import conflicts_of
from aggregator.provisioning.file import Plan, StreamKeySpec
from aggregator.provisioning.problems import refuse_errors
from aggregator.provisioning.tables import TableSpec
from aggregator.stream.models import StreamKey, digest_of
from ingest import binding, streams
from ingest.models import Source
from settlement.models import LIVE, PayTable, Pulse, Table
from wallet.models import Game, Operator, Provider

Row = TypeVar("Row", Operator, Provider, Game, Source)

_EMPTY_IF_LEFT_OUT = ("launch_url", "game_url", "public_key", "private_key")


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
            self.updated.append(f"{record}: {', '.join(name.removesuffix('_id') for name in changes)}")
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
    providers = _upsert(Provider, [asdict(spec) for spec in plan.providers], summary)
    operators = _upsert(Operator, [asdict(spec) for spec in plan.operators], summary)
    for operator in plan.operators:
        for key in operator.stream_keys:
            _store_key(key, operators[operator.code], summary)
    games = [asdict(game) | {"provider_id": providers[provider.code].id} for _, provider, game in plan.games()]
    _upsert(Game, games, summary)
    sources = _upsert(
        Source, [asdict(spec) for spec in plan.sources], summary, lambda: {"pulse": Pulse.objects.create()}
    )
    for spec in plan.sources:
        if not spec.enabled:
            streams.silence(sources[spec.code])
    if plan.tables:
        _store_tables(plan.tables, sources, summary)
    return summary


def lock_setup() -> None:
    """Until the commit, nobody else changes the set-up. Bets and launches do not wait for this lock."""
    with connection.cursor() as cursor:
        cursor.execute("LOCK TABLE wallet_provider IN SHARE ROW EXCLUSIVE MODE")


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
        changes[spec.code] = _assign(table.entry, name=spec.name or spec.code, enabled=spec.enabled)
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
    model: type[Row], specs: list[dict[str, Any]], summary: Summary, on_creation: Callable[[], dict[str, Any]] = dict
) -> dict[str, Row]:
    """Returns every row of the model, by code."""
    rows = {row.code: row for row in model.objects.all()}
    for spec in specs:
        spec.pop("allow_dialect_change", None)
        spec.pop("games", None)
        spec.pop("stream_keys", None)
        spec["name"] = spec["name"] or spec["code"]
        spec |= {key: spec[key] or "" for key in _EMPTY_IF_LEFT_OUT if key in spec}
        row, record = rows.get(spec["code"]), f"{model._meta.verbose_name} {spec['code']}"
        if row is None:
            rows[spec["code"]] = model.objects.create(**spec, **on_creation())
            summary.created.append(record)
        else:
            summary.assign(record, row, **spec)
    return rows
