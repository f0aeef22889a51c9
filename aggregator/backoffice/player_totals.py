"""What one player has staked and won, by currency, as a report counts it."""

from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from django.db import connection

from wallet.accounting import UNDOES, ggr_of, is_booked, movement

MOST_TRANSACTIONS = 20_000

# The range is for the reason in `work.newest_of_players`. Every round has a transaction, so the limits can be the same.
_SUMS = f"""
    SELECT currency, operation, kind, state, resolution, {UNDOES}, count(*), sum(amount) FROM (
        SELECT own.* FROM (
            SELECT id FROM wallet_round WHERE player BETWEEN %(player)s AND %(player)s AND operator_id = %(operator)s
            ORDER BY player DESC, id DESC LIMIT %(most)s
        ) AS round, LATERAL (SELECT * FROM wallet_transaction WHERE round_id = round.id OFFSET 0) AS own
        LIMIT %(most)s
    ) AS txn GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY 1"""


class Totals(NamedTuple):
    by_currency: dict[str, dict[str, Decimal]]  # by `Movement`, and "ggr"
    is_cut_short: bool  # to the latest rounds


def of_player(operator_id: int, player: str) -> Totals:
    sums: dict[str, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    counted = 0
    with connection.cursor() as cursor:
        cursor.execute(_SUMS, {"operator": operator_id, "player": player, "most": MOST_TRANSACTIONS})
        for currency, operation, kind, state, resolution, undoes, count, amount in cursor:
            counted += count
            if is_booked(state, resolution) and (moved := movement(operation, kind, state, undoes)):
                sums[currency][moved] += amount
                sums[currency]["ggr"] += ggr_of(moved, amount)
    return Totals(dict(sums), counted == MOST_TRANSACTIONS)
