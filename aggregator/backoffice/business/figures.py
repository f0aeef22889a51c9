"""Adds up the daily totals in one currency. The database does it, since there may be a million of them."""

from datetime import datetime
from decimal import Context, Decimal, localcontext
from typing import Any, NamedTuple

from django.db.models import Q

from aggregator.backoffice import totals
from aggregator.backoffice.business.form import NO_BRAND, Selection
from aggregator.backoffice.models import Staff
from aggregator.billing.arithmetic import PRECISION
from aggregator.billing.daily import Totals
from aggregator.billing.exchange import EURO, Converter, MissingRates
from aggregator.billing.models import rates_for
from aggregator.reconciliation import months
from wallet.models import Game, Provider

# Below this, one win of 1,000 times the average stake moves an RTP by more than a point.
FEW_ROUNDS = 100_000

_FACTORS = Context(prec=24)  # A factor is a fraction, and SQL needs digits.

# For each grouping: the columns that tell its rows apart, and then a row's name, code and owner, and where those are.
_GROUPINGS = {
    "day": ("day", "day::text, day::text, ''", ""),
    "operator": ("operator_id", "own.name, own.code, ''", "JOIN wallet_operator AS own ON own.id = operator_id"),
    "brand": ("operator_id, brand", "brand, brand, own.code", "JOIN wallet_operator AS own ON own.id = operator_id"),
    "provider": ("provider_id", "own.name, own.code, ''", "JOIN wallet_provider AS own ON own.id = provider_id"),
    "game": (
        "game_id",
        "game.name, game.code, own.code",
        "JOIN wallet_game AS game ON game.id = game_id JOIN wallet_provider AS own ON own.id = game.provider_id",
    ),
}
_SUMS = """
    SELECT {names}, has_rates, rounds, turnover, wins, unstaked_wins, jackpot_wins, unstated_turnover, stated_wins
    FROM (
        SELECT {key}, every(factor IS NOT NULL) AS has_rates, sum(rounds)::bigint AS rounds,
               sum(stakes * factor) AS turnover, sum(wins * factor) AS wins,
               coalesce(sum((promo_wins + free_round_wins) * factor)
                        FILTER (WHERE promo_wins <> 0 OR free_round_wins <> 0), 0) AS unstaked_wins,
               coalesce(sum(jackpot_wins * factor) FILTER (WHERE jackpot_wins <> 0), 0) AS jackpot_wins,
               coalesce(sum(stakes * factor) FILTER (WHERE rtp IS NULL), 0) AS unstated_turnover,
               coalesce(sum(stakes * rtp * factor), 0) * 0.01 AS stated_wins
        FROM total JOIN (SELECT id AS game_id, rtp FROM wallet_game) AS game USING (game_id)
        LEFT JOIN unnest(%(currencies)s::text[], %(days)s::date[], %(factors)s::numeric[])
               AS rate (currency, day, factor) USING (currency, day)
        WHERE {filters} GROUP BY {key}
    ) AS sums {joins}"""
# It stops at the first row in a second currency.
_TWO_CURRENCIES = """
    SELECT currency, (SELECT currency FROM total WHERE {filters} AND currency <> one.currency LIMIT 1)
    FROM (SELECT currency FROM total WHERE {filters} LIMIT 1) AS one"""


class Figures(NamedTuple):
    """The amounts are not rounded. An RTP is a percentage, or None where there is no turnover to divide by."""

    rounds: int
    turnover: Decimal
    wins: Decimal
    unstaked_wins: Decimal  # of promotions and free rounds
    jackpot_wins: Decimal
    unstated_turnover: Decimal  # on games that state no RTP
    stated_wins: Decimal  # what the other games would have paid at theirs

    @property
    def ggr(self) -> Decimal:
        with localcontext(prec=PRECISION):
            return self.turnover - self.wins

    @property
    def actual_rtp(self) -> Decimal | None:
        return _percent(self.wins - self.unstaked_wins, self.turnover)

    @property
    def rtp_without_jackpots(self) -> Decimal | None:
        return _percent(self.wins - self.unstaked_wins - self.jackpot_wins, self.turnover)

    @property
    def stated_rtp(self) -> Decimal | None:
        return _percent(self.stated_wins, self.turnover - self.unstated_turnover)

    @property
    def stated_share(self) -> Decimal | None:
        """The percentage of the turnover that `stated_rtp` speaks for."""
        return _percent(self.turnover - self.unstated_turnover, self.turnover)

    @property
    def difference(self) -> Decimal | None:
        """In points. None unless both RTPs are of the same play."""
        actual, stated = self.actual_rtp, self.stated_rtp
        return None if actual is None or stated is None or self.unstated_turnover else actual - stated

    @property
    def has_few_rounds(self) -> bool:
        return self.rounds < FEW_ROUNDS


NOTHING = Figures(0, *[Decimal(0)] * 6)


class Row(NamedTuple):
    name: str
    code: str
    owner: str  # a brand's operator, or a game's provider
    figures: Figures


class Breakdown(NamedTuple):
    rows: list[Row]
    total: Figures
    complete_to: datetime | None


def breakdown(staff: Staff, selection: Selection, by: str, currency: str) -> Breakdown:
    """Each day is converted at its own rate. Raises MissingRates."""
    rates = rates_for(selection.first, selection.last)
    converter = Converter(currency, rates)
    factors = {
        (played, day): converter.factor(played, day)
        for played in ([selection.currency] if selection.currency else {currency, EURO, *(key[0] for key in rates)})
        for day in months.days(selection.first, selection.last)
        if converter.can_convert(played, day)
    }
    key, names, joins = _GROUPINGS[by]
    found = _query(
        staff,
        selection,
        _SUMS.format(key=key, names=names, joins=joins, filters="{filters}"),
        currencies=[played for played, _ in factors],
        days=[day for _, day in factors],
        factors=[_FACTORS.divide(each.numerator, each.denominator) for each in factors.values()],
    )
    if not all(has_rates for _, _, _, has_rates, *_ in found.rows):
        for played, day in _query(staff, selection, "SELECT DISTINCT currency, day FROM total WHERE {filters}").rows:
            converter.factor(played, day)
        raise MissingRates(converter.missing)
    rows = [Row(name, code, owner, Figures(*sums)) for name, code, owner, _, *sums in found.rows]
    with localcontext(prec=PRECISION):
        total = Figures._make(map(sum, zip(NOTHING, *(row.figures for row in rows), strict=True)))
    return Breakdown(rows, total, found.complete_to)


def usual_currency(staff: Staff, selection: Selection) -> str:
    """The one that was played, so that no rate is needed. Of several, the euro."""
    if selection.currency:
        return selection.currency
    return next((one for one, other in _query(staff, selection, _TWO_CURRENCIES).rows if other is None), EURO)


def _query(staff: Staff, selection: Selection, select: str, **parameters: Any) -> Totals:
    filters = []
    if selection.brand:
        filters.append("brand = %(brand)s")
        parameters["brand"] = "" if selection.brand == NO_BRAND else selection.brand
    if selection.currency:
        filters.append("currency = %(played)s")
        parameters["played"] = selection.currency
    if selection.provider:
        filters.append("provider_id = %(provider_id)s")
        parameters["provider_id"] = (
            Provider.objects.filter(code=selection.provider).values_list("id", flat=True).first()
        )
    if text := selection.game:
        games = Game.objects.values_list("id", flat=True)
        filters.append("game_id = ANY (%(game_ids)s::int[])")
        parameters["game_ids"] = list(
            games.filter(code=text) or games.filter(Q(code__icontains=text) | Q(name__icontains=text))
        )
    select = select.format(filters=" AND ".join(filters) or "true")
    return totals.query(staff, select, parameters, selection.first, selection.last, selection.operator)


def _percent(part: Decimal, whole: Decimal) -> Decimal | None:
    return part * 100 / whole if whole > 0 else None
