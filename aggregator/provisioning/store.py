"""Makes the database say what a provisioning file says. What the file does not name is left alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import Model, Q
from msgspec.structs import asdict

from aggregator.provisioning.file import BadFile, OperatorSpec, Plan, ProviderSpec, StreamKeySpec
from aggregator.provisioning.tables import TableSpec
from aggregator.stream.models import StreamKey, digest_of
from ingest import binding, streams
from ingest.models import Source
from settlement.models import LIVE, PayTable, Pulse, Table
from wallet.models import Game, Operator, Provider, Transaction
from wallet.models.ledger import ANY_PENDING
from wallet.protocol.validation import InvalidField
from wallet.rules.records import State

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
    summary = Summary()
    _refuse_dialect_changes(Provider, plan.providers)
    _refuse_dialect_changes(Operator, plan.operators)
    providers = _upsert(Provider, [asdict(spec) for spec in plan.providers], summary)

    for n, operator in enumerate(plan.operators):
        for code in operator.providers or ():
            if code not in providers and code != LIVE:
                raise BadFile(f"operators[{n}].providers: there is no provider {code}")
    operators = _upsert(Operator, [asdict(spec) for spec in plan.operators], summary)
    for n, operator in enumerate(plan.operators):
        for k, key in enumerate(operator.stream_keys):
            _store_key(key, operators[operator.code], f"operators[{n}].stream_keys[{k}]", summary)

    owners = dict(Game.objects.values_list("code", "provider__code"))
    games = []
    for place, provider, game in plan.games():
        if owners.get(game.code, provider.code) != provider.code:
            raise BadFile(f"{place}.code: {game.code} is a game of provider {owners[game.code]}")
        games.append(asdict(game) | {"provider_id": providers[provider.code].id})
    _upsert(Game, games, summary)
    for n, table in enumerate(plan.tables):
        if owners.get(table.code, LIVE) != LIVE:
            raise BadFile(f"tables[{n}].code: {table.code} is a game of provider {owners[table.code]}")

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


def _refuse_dialect_changes(model: type[Operator | Provider], specs: Sequence[OperatorSpec | ProviderSpec]) -> None:
    """A wallet may not know a retry in another format for the repeat that it is. A provider's own would be refused."""
    role, stored = model._meta.model_name, dict(model.objects.values_list("code", "dialect"))
    for n, spec in enumerate(specs):
        if stored.get(spec.code, spec.dialect) == spec.dialect or spec.allow_dialect_change:
            continue
        own = Transaction.objects.filter(**{f"{role}__code": spec.code})
        if count := own.filter(ANY_PENDING | Q(state=State.ATTENTION)).count():
            raise BadFile(
                f"{role}s[{n}].allow_dialect_change: must be set, since {spec.code} has transactions pending or in "
                f"attention ({count:,}), and they would be finished in another dialect than they began in"
            )


def _store_key(spec: StreamKeySpec, operator: Operator, place: str, summary: Summary) -> None:
    key = operator.stream_keys.filter(name=spec.name).first() or StreamKey(operator=operator, name=spec.name)
    if StreamKey.objects.filter(digest=digest_of(spec.key)).exclude(id=key.id).exists():
        raise BadFile(f"{place}.key: is already in use as another stream key")
    terms = {"channels": spec.channels, "slots": spec.slots, "enabled": spec.enabled}
    summary.assign(f"stream key {operator.code}/{spec.name}", key, digest=digest_of(spec.key), **terms)


def _store_tables(specs: list[TableSpec], sources: dict[str, Source], summary: Summary) -> None:
    # With no secret, nobody can call as this provider.
    live, _ = Provider.objects.get_or_create(code=LIVE, defaults={"name": "Live tables", "secrets": []})
    known = {str(table): table for table in Table.objects.select_related("entry", "pay_table")}
    bindings: dict[Table, dict[binding.StreamName, int]] = {}
    changes: dict[str, list[str]] = {}
    for n, spec in enumerate(specs):
        table = known.get(spec.code) or Table(entry=Game(code=spec.code, provider=live), game=spec.game)
        if table.game != spec.game:
            raise BadFile(f"tables[{n}].game: {spec.code} is a table of {table.game}, and that never changes")
        figures = spec.figures()
        if spec.code not in known or table.pay_table.figures != figures:
            try:
                spec.refuse_player_edge(f"tables[{n}]")
            except InvalidField as error:
                raise BadFile(str(error)) from None
            pay_table = PayTable.objects.create(figures=figures)
        else:
            pay_table = table.pay_table
        changes[spec.code] = _assign(table.entry, name=spec.name or spec.code, enabled=spec.enabled)
        table.entry_id = table.entry.id
        terms = {"limits": spec.stored_limits(), "void_after_seconds": spec.void_after_seconds}
        changes[spec.code] += _assign(table, **terms, video_url=spec.video_url, pay_table_id=pay_table.id)
        for b, stream in enumerate(spec.bindings):
            if (source := sources.get(stream.source)) is None:
                raise BadFile(f"tables[{n}].bindings[{b}].source: there is no source {stream.source}")
            if not source.may_publish(stream.table):
                raise BadFile(f"tables[{n}].bindings[{b}].table: {stream.table} is not among the tables of {source}")
        bindings[table] = {(sources[stream.source], stream.table): rank for stream, rank in spec.ranked_bindings()}
    try:
        rebound = binding.bind(bindings)
    except binding.AlreadyBound as error:
        raise BadFile(f"tables[{list(bindings).index(error.table)}].bindings: {error}") from None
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
