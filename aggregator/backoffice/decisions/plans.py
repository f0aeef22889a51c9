"""For each action that moves money: what it would do as things stand, and the call that does it."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial
from typing import NamedTuple
from uuid import UUID

import msgspec

from aggregator.backoffice import audit, work
from aggregator.backoffice.models import Action, AuditEntry, Dispute, Proposal, Staff
from settlement import previews, rulings
from settlement.models import LIVE, RoundState, TableRound
from wallet import ledger, upgrades
from wallet.accounting import balance_change
from wallet.errors import Code, Refusal
from wallet.models import Round, Transaction
from wallet.rules.commands import Reissue, SettleOutside
from wallet.rules.records import Operation, State
from wallet.rules.remedies import ALREADY_ROLLING_BACK, NEEDS_FINISHED_UPGRADE, TARGET_SETTLED_OUTSIDE

# Each holds a lock until the commit, and PostgreSQL has room for a few thousand.
MOST_OPERATIONS = 1000
_UNPAID = "The wallet refused some of these wins. They count as never paid, and leave Attention."
_IN_DOUBT = "Some of these wins may have been paid. Each is rolled back first, so its player may have that much less."


class Line(msgspec.Struct):
    operator: str
    player: str
    currency: str
    change: Decimal  # to the player's balance
    detail: str
    round_id: UUID


class Preview(msgspec.Struct):
    """All that a decision rests on. If any of it is different at approval, nothing moves."""

    lines: list[Line]
    warnings: list[str] = []
    version: int | None = None  # of its round
    ids: list[UUID] = []  # of the operations that a remedy covers


class Plan(NamedTuple):
    title: str
    operator_id: int | None
    preview: Preview
    carry_out: Callable[[Staff], str | None]  # It may say what it left undone.


def plan(proposal: Proposal) -> Plan:
    """Raises Refusal if the action does not apply."""
    if proposal.table_round_id:
        return _ruling(proposal, TableRound.objects.select_related("table__entry").get(id=proposal.table_round_id))
    if proposal.round_id:
        return _refund(Round.objects.select_related("operator").get(id=proposal.round_id))
    return _remedy(proposal)


def warnings_about(txn: Transaction) -> list[str]:
    """What to know before sending a refused operation again. It must come from `work.with_doubts`."""
    advice = "A remedy rolls it back first." if txn.is_in_doubt else "Ask the operator first."
    if vars(txn)["has_rollback"]:
        return ["It may have been paid already, and is being rolled back. It leaves Attention when that is done."]
    if vars(txn)["was_duplicate"]:
        return [f"The wallet answered DUPLICATE_TRANSACTION, so it may have been paid already. {advice}"]
    if vars(txn)["was_unanswered"]:
        return [f"An earlier attempt got no answer, so it may have been paid already. {advice}"]
    return []


def _ruling(proposal: Proposal, round: TableRound) -> Plan:
    if not work.needs_ruling(round):
        raise Refusal(Code.INVALID_REQUEST, "the round is not disputed, held, abnormal or flagged")
    result, complete, reason = proposal.arguments.get("result"), proposal.arguments.get("complete"), proposal.reason
    call: Callable[[], None]
    if proposal.action == Action.VOID:
        verb, changes, call = "Void", previews.of_void(round), partial(rulings.void, round, reason)
    else:
        verb = "Resettle" if round.state == RoundState.SETTLED else "Settle"
        changes = previews.of_settlement(round, result, bool(complete))
        call = partial(rulings.settle, round, result, reason, complete=bool(complete))
    lines = [
        Line(c.operator, c.player, c.currency, c.after - (0 if c.is_unpaid else c.before), _told(c), c.round_id)
        for c in sorted(changes, key=lambda change: (change.operator, change.player))
        if c.after != c.before
    ]
    warnings = _about_refused(c.is_in_doubt for c in changes if c.is_unpaid and c.after != c.before)
    if result is not None:
        game = round.table.rules
        if problem := game.contradiction(game.read(result, bool(complete)), bool(complete), round.cards.items()):
            fact = problem.removeprefix("cards.").replace(": ", " ", 1)
            warnings.append(f"This result does not agree with the cards that the feed showed: {fact}.")
        if not complete:
            warnings.append("The result is not complete. Wagers that it does not decide are refunded.")
    title = f"{verb} round {round.key} of {round.table}"
    return Plan(title, None, Preview(lines, warnings, round.version), lambda _: call())


def _about_refused(doubts: Iterable[bool]) -> list[str]:
    return sorted({_IN_DOUBT if is_in_doubt else _UNPAID for is_in_doubt in doubts})


def _fate_of_refused(is_in_doubt: bool) -> str:
    return "may have been paid, and is rolled back" if is_in_doubt else "was not paid, and is cancelled"


def _told(change: previews.Change) -> str:
    if change.is_unpaid:
        return f"gets back {change.after:f}; the win of {change.before:f} {_fate_of_refused(change.is_in_doubt)}"
    return f"gets back {change.after:f}" + (f", not {change.before:f}" if change.before else "")


def _refund(round: Round) -> Plan:
    if round.provider.code == LIVE:
        raise Refusal(Code.INVALID_REQUEST, "a live bet is refunded only by voiding its table round")
    if not (work.is_disputed(round) or work.is_stale(round)):
        raise Refusal(Code.INVALID_REQUEST, "the round is neither disputed nor stale")
    txns = ledger.refundable(round, MOST_OPERATIONS)
    owner = (round.operator.code, round.player)
    unpaid = round.transactions.refused_wins()
    lines = [
        Line(*owner, txn.currency, Decimal(0), f"{_named(txn)} {_fate_of_refused(unpaid[txn.id])}", round.id)
        if txn.id in unpaid
        else Line(*owner, txn.currency, -_credit(txn), f"{_named(txn)} is rolled back", round.id)
        for txn in txns
    ]
    warnings = _about_refused(unpaid[txn.id] for txn in txns if txn.id in unpaid)
    if any(txn.state != State.CONFIRMED and txn.id not in unpaid for txn in txns):
        warnings.append("Some of these wins were not paid by the wallet as first sent. See the round's story.")

    def carry_out(staff: Staff) -> None:
        ledger.refund(round, txns)
        Dispute.objects.filter(round=round).delete()
        audit.record(staff, "refunded", f"rollbacks: {len(txns)}", operator_id=round.operator_id, round_id=round.id)

    preview = Preview(lines, warnings, round.last_position)
    return Plan(f"Refund round {round.provider_round_id} of {round.player}", round.operator_id, preview, carry_out)


def _remedy(proposal: Proposal) -> Plan:
    is_reissue = proposal.action == Action.REISSUE
    refused = Transaction.objects.filter(work.REFUSED, id__in=proposal.arguments["ids"])
    txns = list(work.with_doubts(refused).select_related("round__operator", "target").order_by("id"))
    if not txns:
        raise Refusal(Code.INVALID_REQUEST, "nothing that was chosen is still in attention")
    if not (txns := [txn for txn in txns if not vars(txn)["has_rollback"]]):
        raise Refusal(Code.INVALID_REQUEST, ALREADY_ROLLING_BACK)
    wallet_paid = not is_reissue and bool(proposal.arguments.get("wallet_paid"))
    rolls_back = not wallet_paid and any(txn.is_in_doubt for txn in txns)
    if rolls_back and not upgrades.is_finished():
        raise Refusal(Code.INVALID_REQUEST, NEEDS_FINISHED_UPGRADE)
    warnings = ["No wallet is called. This records that the operator has already moved the money by hand."]
    if wallet_paid:
        warnings = ["No wallet is called. This records that the operator found the money paid by its wallet."]
    elif rolls_back:
        warnings = ["This records that the operator has moved the money by hand.", _IN_DOUBT]
    if is_reissue:
        txns = [txn for txn in txns if txn.code != TARGET_SETTLED_OUTSIDE]
        if not txns:
            raise Refusal(Code.INVALID_REQUEST, "its target was settled outside, so it can only be settled outside too")
        warnings = sorted({warning for txn in txns for warning in warnings_about(txn)})
    lines = []
    for txn in txns:
        round, doubt = txn.round, "; may have been paid already" * bool(warnings_about(txn))
        detail = f"{txn.operation} {txn.id}, refused with {txn.code}{doubt}"
        lines.append(Line(round.operator.code, round.player, txn.currency, _credit(txn), detail, round.id))

    def carry_out(staff: Staff) -> str | None:
        done = ledger.remedy_all(Reissue if is_reissue else partial(SettleOutside, wallet_paid=wallet_paid), txns)
        if not done:
            raise Refusal(Code.INVALID_REQUEST, "nothing that was chosen is still in attention")
        # A reason that covers several operators is not for each of them to read.
        reason = f": {proposal.reason}" if proposal.operator_id else ""
        action = "reissued" if is_reissue else "settled outside"
        AuditEntry.objects.bulk_create(
            audit.entry(staff, action, _named(e) + reason, operator_id=e.operator_id, round_id=e.round_id) for e in done
        )
        left = len(proposal.arguments["ids"]) - len(done)
        return f"{left} of those chosen no longer applied, and were left alone." if left else None

    what = f"a {txns[0].operation} of {txns[0].round.player}" if len(lines) == 1 else f"{len(lines):,} operations"
    owners = {txn.operator_id for txn in txns}
    title = (
        f"Reissue {what}"
        if is_reissue
        else f"Mark {what} as {'paid by the wallet' if wallet_paid else 'settled outside'}"
    )
    preview = Preview(lines, warnings, ids=[txn.id for txn in txns])
    return Plan(title, owners.pop() if len(owners) == 1 else None, preview, carry_out)


def _credit(txn: Transaction) -> Decimal:
    if txn.operation == Operation.ROLLBACK and txn.target and txn.target.state == State.ATTENTION:
        return Decimal(0)  # It undoes a win in doubt, which the ledger never counted.
    undoes = txn.target.operation if txn.operation == Operation.ROLLBACK and txn.target else None
    return balance_change(txn.operation, txn.kind, undoes, Decimal(txn.amount))


def _named(txn: Transaction) -> str:
    return f"{txn.operation} {txn.provider_transaction_id or txn.id}"
