"""What a ruling would do to each bet of a round. Nothing here writes. Each raises Refusal where it does not apply."""

from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from settlement import rulings, stakes
from settlement.models import Bet, PayTable, RoundState, TableRound
from wallet.errors import Code, Refusal
from wallet.models import Transaction
from wallet.rules.records import State


class Change(NamedTuple):
    """All that one bet returns, as the round stands and after the ruling."""

    operator: str
    player: str
    currency: str
    round_id: UUID  # in the ledger
    before: Decimal
    after: Decimal
    is_unpaid: bool  # The wallet refused `before`, so the ledger does not count it.
    is_in_doubt: bool  # It may have paid it all the same.


_Returned = Callable[[dict[str, Any]], Decimal]


def of_void(round: TableRound) -> list[Change]:
    if round.state == RoundState.VOIDED:
        raise Refusal(Code.INVALID_REQUEST, "the round is already void")
    return _changes(round, lambda bet: Decimal(bet["transaction__amount"]))


def of_settlement(round: TableRound, result: object, complete: bool) -> list[Change]:
    rulings.check_settlement(round, result, complete)
    return _changes(round, _returned_on(round, result, complete))


def _changes(round: TableRound, after: _Returned) -> list[Change]:
    if round.state_at(timezone.now()) is RoundState.BETTING:
        raise Refusal(Code.INVALID_REQUEST, "the round is still taking bets")
    # By the round's own result, not by what has been paid so far: a payout under way must not change a preview.
    is_settled = round.state == RoundState.SETTLED
    before = _returned_on(round, round.result, round.complete) if is_settled else lambda _: Decimal(0)
    bets = Bet.objects.accepted().filter(round=round, is_refunded=False)
    if round.refund_bets_after is not None:
        bets = bets.filter(placed_at__lte=round.refund_bets_after)  # The rest are refunded whatever is ruled.
    owner = ("transaction__operator__code", "transaction__round__player", "transaction__currency", "player_round_id")
    terms = ("transaction__state", "transaction__amount", "wagers", "pay_table_id", "places", "win_id")
    changes, unpaid = [], Transaction.objects.filter(game=round.table_id).refused_wins()
    for bet in bets.order_by("player_round_id", "transaction_id").values(*owner, *terms):
        if bet["transaction__state"] == State.PENDING:
            raise Refusal(Code.INVALID_REQUEST, "a bet is still at the wallet; try again in a few seconds")
        operator, player, currency, round_id = (bet[name] for name in owner)
        refusal = (bet["win_id"] in unpaid, unpaid.get(bet["win_id"], False))
        changes.append(Change(operator, player, currency, round_id, before(bet), after(bet), *refusal))
    return changes


def _returned_on(round: TableRound, result: object, complete: bool) -> _Returned:
    game = round.table.rules

    @cache
    def factors(pay_table_id: int) -> dict[str, Decimal]:
        return game.returns(game.read(result, complete), complete, PayTable.objects.get(id=pay_table_id).pays)

    def returned(bet: dict[str, Any]) -> Decimal:
        wagers = [(zone, Decimal(stake)) for zone, stake in bet["wagers"]]
        return sum(stakes.returns(wagers, factors(bet["pay_table_id"]), bet["places"]), Decimal(0))

    return returned
