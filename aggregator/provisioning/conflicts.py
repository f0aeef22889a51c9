"""The checks of a plan against what is stored. They only read, so a form can run them on a plan that has mistakes."""

from collections.abc import Iterator
from functools import cached_property

from django.db.models import Q
from msgspec import Struct

from aggregator.provisioning import contract_checks, dialect_keys
from aggregator.provisioning.catalogue import GameSpec
from aggregator.provisioning.file import OperatorSpec, Plan, ProviderSpec
from aggregator.provisioning.problems import Check, Path, Problem, run_checks
from aggregator.provisioning.tables import BindingSpec, TableSpec
from aggregator.stream.models import StreamKey, digest_of
from ingest.models import Source, Stream
from settlement.models import LIVE, Table
from wallet import upgrades
from wallet.configuration import stored_units
from wallet.dialects import DIALECTS_OF_0_1_0
from wallet.models import Game, Operator, Provider, Session, Transaction
from wallet.models.ledger import ANY_PENDING
from wallet.rules.records import State
from wallet.rules.units import Unit
from wallet.sessions import FIRST_PLACEHOLDERS, PLACEHOLDER

NEED_A_FINISHED_UPGRADE = (
    "jurisdiction",
    "blocked_countries",
    "blocked_games",
    "brands",
    "units",
    "opaque_players",
    "max_bet",
    "hold_wins_over",
)


def conflicts_of(plan: Plan) -> list[Problem]:
    """Call it under `lock_setup`."""
    stored = _Stored(plan)
    checks: list[tuple[type, Check]] = [
        (OperatorSpec, _dialect_change),
        (ProviderSpec, _dialect_change),
        (OperatorSpec, stored.unknown_providers),
        (Plan, _stream_keys_in_use),
        (ProviderSpec, stored.games_of_others),
        (ProviderSpec, _provider_game_codes_in_use),
        (Plan, _unit_conflicts),
        (Plan, _settings_in_use),
        (Plan, _units_as_currencies),
        (Struct, stored.new_rules_during_an_upgrade),
        (TableSpec, stored.code_of_a_game),
        (TableSpec, stored.changed_game),
        (TableSpec, stored.player_edge),
        (BindingSpec, stored.unknown_stream),
        (Plan, _streams_bound_elsewhere),
        (Plan, contract_checks.unknown_names),
        (Plan, contract_checks.rival_contracts),
    ]
    return list(run_checks(plan, checks))


class _Stored:
    """The set-up, read once for the whole plan."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    @cached_property
    def _providers(self) -> set[str]:
        return {LIVE, *Provider.objects.values_list("code", flat=True), *(spec.code for spec in self._plan.providers)}

    @cached_property
    def _owners_of_games(self) -> dict[str, str]:
        return dict(Game.objects.values_list("code", "provider__code"))

    @cached_property
    def _tables(self) -> dict[str, Table]:
        return {str(table): table for table in Table.objects.select_related("entry", "pay_table")}

    @cached_property
    def _sources(self) -> dict[str, Source]:
        planned = (Source(code=spec.code, tables=spec.tables) for spec in self._plan.sources)
        return {source.code: source for source in (*Source.objects.only("code", "tables"), *planned)}

    @cached_property
    def _is_upgrading(self) -> bool:
        return not upgrades.is_finished()

    def new_rules_during_an_upgrade(self, record: Struct) -> Iterator[Problem]:
        for key in _unknown_to_the_last_release(record) if self._is_upgrading else ():
            yield Problem((key,), upgrades.MUST_BE_FINISHED)

    def unknown_providers(self, operator: OperatorSpec) -> Iterator[Problem]:
        for code in operator.providers or ():
            if code not in self._providers:
                yield Problem(("providers",), f"there is no provider {code}")

    def games_of_others(self, provider: ProviderSpec) -> Iterator[Problem]:
        for n, game in enumerate(provider.games):
            if (owner := self._owners_of_games.get(game.code, provider.code)) != provider.code:
                yield Problem(("games", n, "code"), f"{game.code} is a game of provider {owner}")

    def code_of_a_game(self, table: TableSpec) -> Iterator[Problem]:
        if (owner := self._owners_of_games.get(table.code, LIVE)) != LIVE:
            yield Problem(("code",), f"{table.code} is a game of provider {owner}")

    def changed_game(self, table: TableSpec) -> Iterator[Problem]:
        if (stored := self._tables.get(table.code)) and stored.game != table.game:
            yield Problem(("game",), f"{table.code} is a table of {stored.game}, and that never changes")

    def player_edge(self, table: TableSpec) -> Iterator[Problem]:
        stored = self._tables.get(table.code)
        if table.allow_player_edge or any(table.wrong_pays()):
            return
        if (stored is None or stored.pay_table.figures != table.figures()) and (zones := table.zones_players_win_on()):
            since = f"these pays give players the edge on {', '.join(zones)}"
            yield Problem(("allow_player_edge",), f"must be set, since {since}", in_a_form=f"{since}; tick to confirm")

    def unknown_stream(self, binding: BindingSpec) -> Iterator[Problem]:
        if (source := self._sources.get(binding.source)) is None:
            yield Problem(("source",), f"there is no source {binding.source}")
        elif not source.may_publish(binding.table):
            yield Problem(("table",), f"{binding.table} is not among the tables of {source}")


def _unknown_to_the_last_release(record: Struct) -> Iterator[str]:
    """The keys that its processes would ignore, and so skip a block or send an amount in the wrong unit."""
    if isinstance(record, OperatorSpec | ProviderSpec | GameSpec | TableSpec):
        yield from (key for key in NEED_A_FINISHED_UPGRADE if getattr(record, key, None))
    if isinstance(record, OperatorSpec | ProviderSpec):
        keys = dialect_keys.OF_OPERATORS if isinstance(record, OperatorSpec) else dialect_keys.OF_PROVIDERS
        yield from dialect_keys.settings_of(keys, record, {}) if record.dialect in DIALECTS_OF_0_1_0 else ["dialect"]
    if isinstance(record, GameSpec):
        yield from (key for key in ("platforms", "currencies") if getattr(record, key))
        yield from ["demo"] * (record.demo is False)
        yield from ["provider_game_code"] * (record.provider_game_code not in (None, record.code))
    if isinstance(record, ProviderSpec) and set(PLACEHOLDER.findall(record.launch_url or "")) - {*FIRST_PLACEHOLDERS}:
        yield "launch_url"


def _settings_in_use(plan: Plan) -> Iterator[Problem]:
    sections = ("operators", Operator, dialect_keys.OF_OPERATORS), ("providers", Provider, dialect_keys.OF_PROVIDERS)
    for section, model, keys in sections:
        specs = getattr(plan, section)
        for key in (key for key, setting in dialect_keys.settings_in(keys).items() if setting.is_unique):
            if not (given := [(n, spec) for n, spec in enumerate(specs) if getattr(spec, key, None) is not None]):
                continue
            others = model.objects.exclude(code__in=[spec.code for spec in specs]).values_list("code", "settings")
            holders = {(settings or {}).get(key): code for code, settings in others}
            for n, spec in given:
                if (holder := holders.setdefault(getattr(spec, key), spec.code)) != spec.code:
                    yield Problem((section, n, key), f"is also the {key} of {holder}")


def _provider_game_codes_in_use(provider: ProviderSpec) -> Iterator[Problem]:
    if not provider.games:
        return
    holders = dict(Game.objects.filter(provider__code=provider.code).values_list("provider_game_code", "code"))
    stored = {code: own_id for own_id, code in holders.items()}
    for n, game in enumerate(provider.games):
        own_id = game.provider_game_code or stored.get(game.code, game.code)
        # One that `repeated_codes` reports holds its own id here, and is not reported again.
        if (holder := holders.setdefault(own_id, game.code)) != game.code:
            key = "provider_game_code" if game.provider_game_code else "code"
            yield Problem(("games", n, key), f"{own_id} is the provider's id of the game {holder}")


def _unit_conflicts(plan: Plan) -> Iterator[Problem]:
    """A code that could mean two sizes would move a thousand times too much. Statements ignore its letter case."""
    known = {unit.code.upper(): unit for unit in stored_units()}
    for at, unit in _units(plan):
        if unit.code.upper() not in known and _is_or_was_a_currency(unit, plan):
            yield Problem((*at, "code"), f"{unit.code.upper()} is in use as a currency")
        elif (first := known.setdefault(unit.code.upper(), unit)) != unit:
            yield Problem(at, f"{first.code} is {first.size:f} {first.currency}, and a unit never changes")


def _units_as_currencies(plan: Plan) -> Iterator[Problem]:
    stored = {unit.code.upper(): unit for unit in stored_units()}
    for n, operator in enumerate(plan.operators):
        for unit in filter(None, map(stored.get, operator.currencies)):
            yield Problem(
                ("operators", n, "currencies"), f"{unit.code} is a unit of {unit.currency}; list that instead"
            )


def _units(plan: Plan) -> Iterator[tuple[Path, Unit]]:
    for section in ("providers", "operators"):
        for n, party in enumerate(getattr(plan, section)):
            for currency, unit in (party.units or {}).items():
                yield (section, n, "units", currency), Unit(unit.code, currency, unit.exponent)


def _is_or_was_a_currency(unit: Unit, plan: Plan) -> bool:
    code = unit.code.upper()
    if code == unit.currency or any(code in operator.currencies for operator in plan.operators):
        return True
    if Operator.objects.filter(currencies__contains=[code]).exclude(code__in=[spec.code for spec in plan.operators]):
        return True
    # A session in a currency that has been disabled since may still be owed a win. No index helps, and this is rare.
    return code == unit.code and Session.objects.filter(currency=code).exists()


def _dialect_change(party: OperatorSpec | ProviderSpec) -> Iterator[Problem]:
    """A wallet may not know a retry in another format for the repeat that it is. A provider's own would be refused."""
    model: type[Operator | Provider] = Operator if isinstance(party, OperatorSpec) else Provider
    if party.allow_dialect_change or not model.objects.filter(code=party.code).exclude(dialect=party.dialect).exists():
        return
    own = Transaction.objects.filter(**{f"{model._meta.model_name}__code": party.code})
    if count := own.filter(ANY_PENDING | Q(state=State.ATTENTION)).count():
        since = (
            f"{party.code} has transactions pending or in attention ({count:,}), "
            "and they would be finished in another dialect than they began in"
        )
        yield Problem(("allow_dialect_change",), f"must be set, since {since}", in_a_form=f"tick to confirm: {since}")


def _stream_keys_in_use(plan: Plan) -> Iterator[Problem]:
    """In the order in which they are stored, since one key may take the value that an earlier one gave up."""
    stored = StreamKey.objects.values_list("operator__code", "name", "digest")
    digests = {(operator, name): digest for operator, name, digest in stored}
    in_use = set(digests.values())
    for n, operator in enumerate(plan.operators):
        for k, key in enumerate(operator.stream_keys):
            in_use -= {digests.get((operator.code, key.name))}
            if digest_of(key.key) in in_use:
                yield Problem(("operators", n, "stream_keys", k, "key"), "is already in use as another stream key")
            in_use.add(digest_of(key.key))


def _streams_bound_elsewhere(plan: Plan) -> Iterator[Problem]:
    """A table gives up a stream by leaving it out of its bindings."""
    wanted = {table.code: [(binding.source, binding.table) for binding in table.bindings] for table in plan.tables}
    bound = Stream.objects.exclude(feed__table=None).values_list("source__code", "name", "feed__table__entry__code")
    holders = {
        (source, name): code for source, name, code in bound if code not in wanted or (source, name) in wanted[code]
    }
    for n, table in enumerate(plan.tables):
        for b, (source, name) in enumerate(wanted[table.code]):
            if (holder := holders.setdefault((source, name), table.code)) != table.code:
                yield Problem(("tables", n, "bindings", b), f"{name} of {source} is bound to table {holder}")
