"""What staff weigh before they release a held win."""

from collections.abc import Iterable
from decimal import Decimal
from uuid import UUID

from aggregator.backoffice import work
from aggregator.backoffice.summaries import summarised
from settlement.stakes import in_currency
from wallet.configuration import configuration
from wallet.models import Transaction
from wallet.rules.records import State

_TWICE = "its free rounds may be paid both as one total and by the round, so releasing it may pay them twice"


def what_to_weigh(txns: Iterable[Transaction]) -> dict[UUID, str]:
    """For those that are held now, by their ids. The limit is today's: the one that held a win is not kept."""
    held = [txn for txn in txns if txn.state == State.ATTENTION and work.was_held(txn)]
    if not held:
        return {}
    operators = configuration.reload().operators
    staked = {summary.round.id: summary.staked for summary in summarised({txn.round for txn in held})}

    def words(txn: Transaction) -> str:
        if work.may_pay_twice(txn):
            return _TWICE
        limit = operators[txn.operator_id].hold_wins_over.get(txn.currency)
        today = "there is now no limit" if limit is None else f"the limit is {_money(limit, txn.currency)}"
        return f"its round's stakes are {_money(staked[txn.round_id], txn.currency)}, and {today}"

    return {txn.id: words(txn) for txn in held}


def _money(amount: Decimal, currency: str) -> str:
    return f"{in_currency(amount, currency):,f} {currency}"
