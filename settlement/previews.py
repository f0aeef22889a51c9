"""What a ruling would do to each player. Nothing here writes. Each raises Refusal where it does not apply."""

from collections.abc import Callable
from decimal import Decimal
from functools import cache
from operator import add
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from settlement import rulings, stakes
from settlement.models import Bet, PayTable, RoundState, TableRound
from wallet.archive_keys import Archived, Key
from wallet.errors import Code, Refusal
from wallet.rules.records import State


class Change(NamedTuple):
    """All that one player's bets return, as the round stands and after the ruling."""

    before: Decimal
    after: Decimal


_Returned = Callable[[dict[str, Any]], Decimal]


def of_void(round: TableRound) -> dict[UUID, Change]:
    """By the id of each player's round."""
    if round.state == RoundState.VOIDED:
        raise Refusal(Code.INVALID_REQUEST, "the round is already void")
    return _changes(round, _stake)


def of_settlement(round: TableRound, result: object, complete: bool) -> dict[UUID, Change]:
    rulings.check_settlement(round, result, complete)
    return _changes(round, _returned_on(round, result, complete))


def _changes(round: TableRound, after: _Returned) -> dict[UUID, Change]:
    if round.state_at(timezone.now()) is RoundState.BETTING:
        raise Refusal(Code.INVALID_REQUEST, "the round is still taking bets")
    is_settled = round.state == RoundState.SETTLED
    before = _returned_on(round, round.result, round.complete) if is_settled else lambda _: Decimal(0)
    terms = (
        "transaction__state",
        "transaction__amount",
        "wagers",
        "pay_table_id",
        "places",
        "placed_at",
        "is_refunded",
    )
    changes: dict[UUID, Change] = {}
    for bet in Bet.objects.accepted().filter(round=round).values("player_round_id", *terms):
        if bet["transaction__state"] == State.PENDING:
            raise Refusal(Code.INVALID_REQUEST, "a bet is still at the wallet; try again in a few seconds")
        is_late = round.refund_bets_after is not None and bet["placed_at"] > round.refund_bets_after
        # A late bet is refunded whatever is ruled.
        own = (_stake(bet),) * 2 if is_late or bet["is_refunded"] else (before(bet), after(bet))
        changes[bet["player_round_id"]] = Change(*map(add, changes.get(bet["player_round_id"], (0, 0)), own))
    # Read after the bets, so that none that left the ledger meanwhile is missed.
    if round.archived_bets or TableRound.objects.filter(id=round.id, archived_bets__gt=0).exists():
        raise Archived([Key.TABLE_ROUND.of(round.id)])
    return changes


def _stake(bet: dict[str, Any]) -> Decimal:
    return Decimal(bet["transaction__amount"])


def _returned_on(round: TableRound, result: object, complete: bool) -> _Returned:
    game = round.table.rules

    @cache
    def factors(pay_table_id: int) -> dict[str, Decimal]:
        return game.returns(game.read(result, complete), complete, PayTable.objects.get(id=pay_table_id).pays)

    def returned(bet: dict[str, Any]) -> Decimal:
        wagers = [(zone, Decimal(stake)) for zone, stake in bet["wagers"]]
        return sum(stakes.returns(wagers, factors(bet["pay_table_id"]), bet["places"]), Decimal(0))

    return returned
