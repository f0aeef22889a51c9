"""Values that work, and are probably not what was meant. A stored code or currency is not questioned again."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from difflib import get_close_matches
from functools import cache, partial
from typing import Any

from babel.numbers import list_currencies

from aggregator.provisioning import contract_checks
from aggregator.provisioning.catalogue import BrandSpec, GameSpec
from aggregator.provisioning.contracts import ContractSpec
from aggregator.provisioning.file import OperatorSpec, Plan, ProviderSpec, SourceSpec, StreamKeySpec
from aggregator.provisioning.problems import Check, Path, Problem, Severity, run_checks
from aggregator.provisioning.tables import TableSpec
from ingest.models import Source
from settlement import stakes
from settlement.models import Table
from settlement.stakes import COMMON_CRYPTOCURRENCIES
from wallet.models import Game, Operator, Provider

SHORTEST_STREAM_KEY = 16


def slips_of(plan: Plan) -> list[Problem]:
    """Call it before the plan is stored."""
    in_use = {code for codes in Operator.objects.values_list("currencies", flat=True) for code in codes}
    currencies = list_currencies() | COMMON_CRYPTOCURRENCIES | in_use
    operators, providers, sources, games = (
        Codes(model.objects.values_list("code", flat=True)) for model in (Operator, Provider, Source, Game)
    )

    @cache
    def game_codes() -> set[str]:  # Only a check may read the plan, since some of its keys may be unset.
        return games.stored | {table.code for table in plan.tables} | {game.code for _, _, game in plan.games()}

    checks: list[tuple[type, Check]] = [
        (OperatorSpec, lambda operator: operators.lookalikes(operator.code)),
        (ProviderSpec, lambda provider: providers.lookalikes(provider.code)),
        (SourceSpec, lambda source: sources.lookalikes(source.code)),
        (GameSpec, lambda game: games.lookalikes(game.code)),
        (TableSpec, lambda table: games.lookalikes(table.code)),
        (OperatorSpec, partial(_currencies_of_operator, currencies)),
        (TableSpec, partial(_currencies_of_table, currencies)),
        (OperatorSpec, partial(_unknown_blocked_games, game_codes)),
        (BrandSpec, partial(_unknown_blocked_games, game_codes)),
        (OperatorSpec, _settings_for_other_currencies),
        (TableSpec, _limits_that_no_stake_fits),
        (StreamKeySpec, _short_stream_key),
        (OperatorSpec, contract_checks.changed_time_zone),
        (ContractSpec, contract_checks.changes_invoiced_months),
        (ContractSpec, partial(contract_checks.months_left_uncovered, plan)),
        (ContractSpec, lambda contract: _unknown_currency(("currency",), contract.currency, currencies)),
    ]
    return list(run_checks(plan, checks))


class Codes:
    """Those of one kind of record."""

    def __init__(self, stored: Iterable[str]) -> None:
        self.stored = set(stored)
        self._by_folded = {code.casefold(): code for code in self.stored}

    def lookalikes(self, code: str, key: str = "code") -> Iterator[Problem]:
        """It remembers the code, so that two new ones are compared too."""
        if code not in self.stored and (other := self._by_folded.setdefault(code.casefold(), code)) != code:
            yield Problem((key,), f"differs only in its capitals from {other}", Severity.SLIP)


def _unknown_blocked_games(games: Callable[[], set[str]], owner: OperatorSpec | BrandSpec) -> Iterator[Problem]:
    """A mistyped code would block nothing."""
    for code in owner.blocked_games or ():
        if code not in games():
            yield Problem(("blocked_games",), f"there is no game {code} yet", Severity.DOUBT)


def _settings_for_other_currencies(operator: OperatorSpec) -> Iterator[Problem]:
    """A limit in a mistyped currency would limit nothing."""
    settings: dict[Path, Any] = {(key,): getattr(operator, key) for key in ("units", "max_bet", "hold_wins_over")}
    settings |= {("brands", n, "max_bet"): brand.max_bet for n, brand in enumerate(operator.brands)}
    for at, by_currency in settings.items():
        for currency in sorted((by_currency or {}).keys() - set(operator.currencies)):
            yield Problem((*at, currency), f"{currency} is not among this operator's currencies", Severity.DOUBT)


def _currencies_of_operator(known: set[str], operator: OperatorSpec) -> Iterator[Problem]:
    for code in operator.currencies:
        yield from _unknown_currency(("currencies",), code, known)


def _currencies_of_table(known: set[str], table: TableSpec) -> Iterator[Problem]:
    for code in table.limits:
        if code not in known and code not in _stored_limits(table):
            yield from _unknown_currency(("limits", code), code, known)


def _unknown_currency(path: Path, code: str, known: set[str]) -> Iterator[Problem]:
    if code not in known:
        hint = "".join(f"; the nearest is {near}" for near in get_close_matches(code, known, n=1, cutoff=0.8))
        yield Problem(path, f"{code} is not a currency that Croupier knows{hint}", Severity.DOUBT)


def _limits_that_no_stake_fits(table: TableSpec) -> Iterator[Problem]:
    for currency, limit in table.limits.items():
        places = stakes.usual_places(currency) if limit.places is None else limit.places
        largest = stakes.times(Decimal(limit.max), Decimal(1), places)
        is_unusable = not largest or largest < Decimal(limit.min) <= Decimal(limit.max)
        if is_unusable and limit.stored() != _stored_limits(table).get(currency):
            cause = f"no stake fits these limits, since stakes in {currency} go in steps of {Decimal(10) ** -places:f}"
            yield Problem(("limits", currency, "max"), cause, Severity.SLIP)


def _stored_limits(table: TableSpec) -> dict[str, object]:
    return Table.objects.filter(entry__code=table.code).values_list("limits", flat=True).first() or {}


def _short_stream_key(key: StreamKeySpec) -> Iterator[Problem]:
    if len(key.key) < SHORTEST_STREAM_KEY:
        yield Problem(("key",), f"is easy to guess; use {SHORTEST_STREAM_KEY} random characters or more", Severity.SLIP)
