"""Makes the database say what a provisioning file says. What the file does not name is left alone."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.db.models import Model
from msgspec.structs import asdict

from aggregator.backoffice.models import Staff
from aggregator.provisioning.file import BadFile, Plan, StaffSpec, StreamKeySpec
from aggregator.provisioning.tables import TableSpec
from aggregator.stream.models import StreamKey, digest_of
from ingest import binding, streams
from ingest.models import Source
from settlement.models import LIVE, PayTable, Pulse, Table
from wallet.models import Game, Operator, Provider

Row = TypeVar("Row", Operator, Provider, Game, Source)

_EMPTY_IF_LEFT_OUT = ("launch_url", "game_url", "public_key", "private_key")


@dataclass
class Tally:
    """What was done. It names the fields that changed, and no value but a switch's: some are secrets."""

    created: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: int = 0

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
def store(plan: Plan) -> Tally:
    """All or nothing."""
    take_turn()
    tally = Tally()
    providers = _upsert(Provider, [asdict(spec) for spec in plan.providers], tally)

    for n, operator in enumerate(plan.operators):
        for code in operator.providers or ():
            if code not in providers and code != LIVE:
                raise BadFile(f"operators[{n}].providers: there is no provider {code}")
    operators = _upsert(Operator, [asdict(spec) for spec in plan.operators], tally)
    for n, operator in enumerate(plan.operators):
        for k, key in enumerate(operator.stream_keys):
            _store_key(key, operators[operator.code], f"operators[{n}].stream_keys[{k}]", tally)
    for n, account in enumerate(plan.staff):
        _store_account(account, operators, f"staff[{n}]", tally)

    owners = dict(Game.objects.values_list("code", "provider__code"))
    games = []
    for place, provider, game in plan.games():
        if owners.get(game.code, provider.code) != provider.code:
            raise BadFile(f"{place}.code: {game.code} is a game of provider {owners[game.code]}")
        games.append(asdict(game) | {"provider_id": providers[provider.code].id})
    _upsert(Game, games, tally)
    for n, table in enumerate(plan.tables):
        if owners.get(table.code, LIVE) != LIVE:
            raise BadFile(f"tables[{n}].code: {table.code} is a game of provider {owners[table.code]}")

    sources = _upsert(Source, [asdict(spec) for spec in plan.sources], tally, lambda: {"pulse": Pulse.objects.create()})
    for spec in plan.sources:
        if not spec.enabled:
            streams.silence(sources[spec.code])
    if plan.tables:
        _store_tables(plan.tables, sources, tally)
    return tally


def take_turn() -> None:
    """Until the commit, nobody else changes the set-up. Bets and launches do not wait for this lock."""
    with connection.cursor() as cursor:
        cursor.execute("LOCK TABLE wallet_provider IN SHARE ROW EXCLUSIVE MODE")


def _store_key(spec: StreamKeySpec, operator: Operator, place: str, tally: Tally) -> None:
    key = operator.stream_keys.filter(name=spec.name).first() or StreamKey(operator=operator, name=spec.name)
    if StreamKey.objects.filter(digest=digest_of(spec.key)).exclude(id=key.id).exists():
        raise BadFile(f"{place}.key: is already in use as another stream key")
    terms = {"channels": spec.channels, "slots": spec.slots, "enabled": spec.enabled}
    tally.assign(f"stream key {operator.code}/{spec.name}", key, digest=digest_of(spec.key), **terms)


def _store_account(spec: StaffSpec, operators: dict[str, Operator], place: str, tally: Tally) -> None:
    if spec.operator is not None and spec.operator not in operators:
        raise BadFile(f"{place}.operator: there is no operator {spec.operator}")
    account = Staff.objects.filter(username__iexact=spec.username).first()
    if account and account.username != spec.username:
        raise BadFile(f"{place}.username: differs only in its capitals from the account {account.username}")
    if account is None:
        if spec.password is None:
            raise BadFile(f"{place}.password: is required for a new account")
        account = Staff(username=spec.username)
        try:
            validate_password(spec.password)
        except ValidationError as error:
            raise BadFile(f"{place}.password: {error.messages[0]}") from None
        account.set_password(spec.password)
    operator_id = operators[spec.operator].id if spec.operator else None
    tally.assign(f"account {spec.username}", account, role=spec.role, operator_id=operator_id, is_active=spec.enabled)


def _store_tables(specs: list[TableSpec], sources: dict[str, Source], tally: Tally) -> None:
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
        tally.note(f"table {table}", str(table) not in known, changes[str(table)] + ["bindings"] * (table in rebound))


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
    model: type[Row], specs: list[dict[str, Any]], tally: Tally, on_creation: Callable[[], dict[str, Any]] = dict
) -> dict[str, Row]:
    """Returns every row of the model, by code."""
    rows = {row.code: row for row in model.objects.all()}
    for spec in specs:
        spec.pop("games", None)
        spec.pop("stream_keys", None)
        spec["name"] = spec["name"] or spec["code"]
        spec |= {key: spec[key] or "" for key in _EMPTY_IF_LEFT_OUT if key in spec}
        row, record = rows.get(spec["code"]), f"{model._meta.verbose_name} {spec['code']}"
        if row is None:
            rows[spec["code"]] = model.objects.create(**spec, **on_creation())
            tally.created.append(record)
        else:
            tally.assign(record, row, **spec)
    return rows
