"""What staff can do to the ledger."""

from collections.abc import Callable, Sequence

from django.db.models import Exists, OuterRef, Q
from msgspec.structs import replace

from wallet.errors import Code, Refusal
from wallet.ledger.commit import apply, committing
from wallet.models import Round, Transaction
from wallet.rules.commands import Close, Reissue, RetryNow, Review, SettleOutside, Undo
from wallet.rules.controls import GRANT_ALREADY_PAID
from wallet.rules.decide import decide
from wallet.rules.records import Operation, RoundKey, State


def remedy_all(
    command: Callable[[RoundKey, str], Reissue | SettleOutside | RetryNow | Review], transactions: Sequence[Transaction]
) -> list[Transaction]:
    """In one commit. It passes over those to which the remedy does not apply, and returns the rest."""
    results = apply([command(_key(txn.round), str(txn.id)) for txn in transactions])
    return [txn for txn, result in zip(transactions, results, strict=True) if result.transaction_id]


def refundable(round: Round, most: int) -> list[Transaction]:
    """What a refund rolls back: the wins on its bets, and then the stakes. A win with no bet, as a promo, stays."""
    if round.transactions.filter(operation=Operation.BET, state=State.PENDING).exists():
        raise Refusal(Code.INVALID_REQUEST, "a bet is still at the wallet; try again in a few seconds")
    stakes = Q(operation=Operation.BET, state=State.CONFIRMED)
    wins = Q(operation=Operation.WIN, target__operation=Operation.BET, reissue_of=None) & ~Q(state=State.REFUSED)
    # It has no bet, but staff have no other way to decline a second payment of the same free rounds.
    wins |= Q(operation=Operation.WIN, state=State.ATTENTION, code=GRANT_ALREADY_PAID, attempts=0)
    is_undone = Exists(Transaction.objects.filter(root=OuterRef("id"), operation=Operation.ROLLBACK, resolves_as=None))
    transactions = list(
        round.transactions.filter(stakes | wins, ~is_undone).order_by("-operation", "position")[: most + 1]
    )
    if not transactions:
        raise Refusal(Code.INVALID_REQUEST, "the round has no stake that still stands")
    if len(transactions) > most:
        raise Refusal(Code.INVALID_REQUEST, f"the round has over {most:,} bets and wins, too many to refund")
    return transactions


def refund(seen: Round, transactions: Sequence[Transaction]) -> None:
    """Rolls back what `refundable` found, and closes the round, unless it has changed since it was read."""
    key = _key(seen)
    commands = [Undo(key, str(txn.id)) for txn in transactions]
    with committing(None) as commit, commit.batch(commands) as batch:
        round = batch.rounds[key].round if key in batch.rounds else None  # Its player may have been erased.
        if round is None or round.last_position != seen.last_position:
            raise Refusal(Code.INVALID_REQUEST, "the round has changed since it was read; look at it again")
        commands[-1] = replace(commands[-1], round_closed=round.closed_at is None)
        decide(batch, commands)


def close(round: Round) -> None:
    """Tells the wallet that the round is over. No money moves."""
    apply([Close(_key(round), str(round.transactions.earliest("position").id))])


def _key(round: Round) -> RoundKey:
    return RoundKey(round.operator_id, round.player, round.provider_id, round.provider_round_id)
