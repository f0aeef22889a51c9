"""For each action that moves money: what it would do as things stand, and the call that does it."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize

from aggregator.backoffice import audit, held_wins, work
from aggregator.backoffice.decisions import waiting
from aggregator.backoffice.models import Action, AuditEntry, Dispute, Proposal, Staff
from aggregator.backoffice.summaries import Stuck, Summary, summarised
from settlement import previews, rulings
from settlement.models import LIVE, RoundState, TableRound
from settlement.stakes import in_currency
from wallet import ledger, upgrades
from wallet.accounting import balance_change
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.models import Round, Transaction
from wallet.rules import amounts
from wallet.rules.commands import Reissue, SettleOutside
from wallet.rules.config import ConfigSnapshot
from wallet.rules.records import Operation, State
from wallet.rules.remedies import ALREADY_ROLLING_BACK, NEEDS_FINISHED_UPGRADE, TARGET_SETTLED_OUTSIDE

# Each holds a lock until the commit, and PostgreSQL has room for a few thousand.
MOST_OPERATIONS = 1000
_UNPAID = "The wallet refused some of these wins. They count as never paid, and any that this cancels leave Attention."
_IN_DOUBT = "Some of these wins may have been paid. Each is rolled back first, so its player may have that much less."
_STUCK = "The wallet refused an earlier rollback for some of these players. Their change waits for it, under Attention."
_UNSENT = "Some of these wins were never sent. They count as never paid, and any that this cancels leave Attention."
_HELD = "Some of these wins are held. They count as never paid, and any that this cancels leave Attention."
_TWICE = "A release may pay the same free rounds twice. Compare the grant's wins with the provider's total first."
_STUCK_UNSENT = "An earlier rollback for some of these players was never sent. Their change waits for it, in Attention."


class Line(msgspec.Struct):
    operator: str
    player: str
    currency: str
    change: Decimal  # to the player's balance
    detail: str
    round_id: UUID
    # In the whole of the player's round. A remedy's line has neither.
    due: Decimal | None = None  # afterwards
    paid: Decimal | None = None  # so far


class Preview(msgspec.Struct):
    """All that a decision rests on. If any of it is different at approval, nothing moves."""

    lines: list[Line]
    warnings: list[str] = []
    version: int | None = None  # of its round
    ids: list[UUID] = []  # of the operations that a remedy covers

    def facts(self) -> object:
        """Without the lines' wording, which another release may have otherwise."""
        return self.version, self.warnings, [(line.round_id, line.change) for line in self.lines]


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


def why_not_reissued(txn: Transaction, config: ConfigSnapshot) -> str | None:
    """For one in attention that can only be settled outside."""
    if txn.code == TARGET_SETTLED_OUTSIDE:
        return "its target was settled outside, so it can only be settled outside too"
    if txn.operation == Operation.WIN:
        operator, unit = config.operators[txn.operator_id], config.unit(txn.round.session.wallet_unit)
        if limits := amounts.why_not_carried(operator, unit, txn.amount):
            return f"{limits}, so a reissue would only be held again; have it paid by hand, and settle it outside"
    return None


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
    summaries = _summaries(Round.objects.filter(id__in=changes))
    touched = [(own, *changes[own.round.id]) for own in summaries]
    touched = [(own, before, after) for own, before, after in touched if not before == after == own.paid]
    lines = [_line(own, after, _told(own, before, after)) for own, before, after in touched]
    warnings = _about_refused(own for own, *_ in touched)
    if result is not None:
        game = round.table.rules
        if problem := game.contradiction(game.read(result, bool(complete)), bool(complete), round.cards.items()):
            fact = problem.removeprefix("cards.").replace(": ", " ", 1)
            warnings.append(f"This result does not agree with the cards that the feed showed: {fact}.")
        if not complete:
            warnings.append("The result is not complete. Wagers that it does not decide are refunded.")
    title = f"{verb} round {round.key} of {round.table}"
    return Plan(title, None, Preview(lines, warnings, round.version), lambda _: call())


def _summaries(rounds: QuerySet[Round]) -> list[Summary]:
    """Whoever proposed a remedy may have moved its money by hand, which the ledger does not know yet."""
    summaries = sorted(summarised(rounds), key=lambda own: (own.round.operator.code, own.round.player))
    refused = Transaction.objects.filter(work.REFUSED, round__in=[own.round for own in summaries if own.in_attention])
    if waiting.remedy_of_each(refused):
        raise Refusal(
            Code.INVALID_REQUEST, "a proposal for one of its operations in attention is waiting; answer that first"
        )
    return summaries


def _line(own: Summary, due: Decimal, detail: str) -> Line:
    """The balance changes by what will be due, less what has really been paid."""
    round = own.round
    return Line(round.operator.code, round.player, round.currency, due - own.paid, detail, round.id, due, own.paid)


def _told(own: Summary, before: Decimal, after: Decimal) -> str:
    if before == after:
        return "is due the same as before"
    return f"was due {in_currency(before, own.round.currency):,f}" if before else "was due nothing"


def _about_refused(summaries: Iterable[Summary]) -> list[str]:
    def text(stuck: Stuck) -> str:
        if stuck.operation == Operation.ROLLBACK:
            return _STUCK if stuck.was_sent else _STUCK_UNSENT
        if stuck.was_held:
            return _HELD
        return _IN_DOUBT if stuck.is_in_doubt else _UNPAID if stuck.was_sent else _UNSENT

    return sorted({text(each) for own in summaries for each in own.in_attention if each.operation != Operation.CLOSE})


def _refund(round: Round) -> Plan:
    if round.provider.code == LIVE:
        raise Refusal(Code.INVALID_REQUEST, "a live bet is refunded only by voiding its table round")
    if not (work.is_disputed(round) or work.is_stale(round) or work.has_refundable_held_win(round)):
        raise Refusal(Code.INVALID_REQUEST, "the round is neither disputed nor stale")
    txns = ledger.refundable(round, MOST_OPERATIONS)
    [own] = _summaries(Round.objects.filter(id=round.id))
    stakes = sum(txn.operation == Operation.BET for txn in txns)
    detail = (
        f"{len(txns) - stakes} win{pluralize(len(txns) - stakes)} and {stakes} stake{pluralize(stakes)} are rolled back"
    )
    lines, warnings = [_line(own, own.due - sum(map(_credit, txns)), detail)], _about_refused([own])
    if own.settled_outside:
        warnings.append("Some of this round's money was settled outside, and must be undone outside too.")

    def carry_out(staff: Staff) -> None:
        ledger.refund(round, txns)
        Dispute.objects.filter(round=round).delete()
        audit.record(staff, "refunded", f"rollbacks: {len(txns)}", operator_id=round.operator_id, round_id=round.id)

    preview = Preview(lines, warnings, round.last_position)
    return Plan(f"Refund round {round.provider_round_id} of {round.player}", round.operator_id, preview, carry_out)


def _remedy(proposal: Proposal) -> Plan:
    is_reissue = proposal.action == Action.REISSUE
    refused = Transaction.objects.filter(work.REFUSED, id__in=proposal.arguments["ids"])
    txns = list(work.with_doubts(refused).select_related("round__operator", "round__session", "target").order_by("id"))
    if not txns:
        raise Refusal(Code.INVALID_REQUEST, "nothing that was chosen is still in attention")
    if not (txns := [txn for txn in txns if not vars(txn)["has_rollback"]]):
        raise Refusal(Code.INVALID_REQUEST, ALREADY_ROLLING_BACK)
    taken = {id for id, other in waiting.remedy_of_each(txns).items() if other.id != proposal.id}
    free = [txn for txn in txns if str(txn.id) not in taken]
    if not free:
        raise Refusal(Code.INVALID_REQUEST, "a proposal for it is waiting already; answer that first")
    txns, left_out = free, len(txns) - len(free)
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
        txns, warnings = _to_reissue(txns)
    if left_out:
        warnings.append(f"Left out, since a proposal for them is waiting already: {left_out:,}.")
    lines, held = [], held_wins.what_to_weigh(txns)
    for txn in txns:
        round, doubt = txn.round, "; may have been paid already" * bool(warnings_about(txn))
        fate = f"refused with {txn.code}" if txn.attempts else f"never sent ({txn.code})"
        if txn.id in held:
            fate = f"held: {held[txn.id]}"
        rounding = f"; rounded up from {txn.amount_as_sent}" if txn.amount_as_sent else ""
        detail = f"{work.operation_name(txn)} {txn.id}, {fate}{rounding}{doubt}"
        lines.append(Line(round.operator.code, round.player, txn.currency, _credit(txn), detail, round.id))

    def carry_out(staff: Staff) -> str | None:
        done = ledger.remedy_all(Reissue if is_reissue else partial(SettleOutside, wallet_paid=wallet_paid), txns)
        if not done:
            raise Refusal(Code.INVALID_REQUEST, "nothing that was chosen is still in attention")
        # A reason that covers several operators is not for each of them to read.
        reason = f": {proposal.reason}" if proposal.operator_id else ""
        action = "reissued" if is_reissue else "settled outside"
        AuditEntry.objects.bulk_create(
            audit.entry(
                staff,
                "released" if is_reissue and txn.id in held else action,
                _named(txn) + reason,
                operator_id=txn.operator_id,
                round_id=txn.round_id,
            )
            for txn in done
        )
        left = len(proposal.arguments["ids"]) - len(done)
        return f"{left} of those chosen no longer applied, and were left alone." if left else None

    what = (
        f"a {work.operation_name(txns[0])} of {txns[0].round.player}"
        if len(lines) == 1
        else f"{len(lines):,} operations"
    )
    owners = {txn.operator_id for txn in txns}
    title = (
        f"{'Release' if len(held) == len(txns) else 'Reissue'} {what}"
        if is_reissue
        else f"Mark {what} as {'paid by the wallet' if wallet_paid else 'settled outside'}"
    )
    preview = Preview(lines, warnings, ids=[txn.id for txn in txns])
    return Plan(title, owners.pop() if len(owners) == 1 else None, preview, carry_out)


def _to_reissue(txns: list[Transaction]) -> tuple[list[Transaction], list[str]]:
    """Those that can be, and the warnings about them. Raises Refusal if there are none."""
    config = configuration.reload()
    causes = {txn.id: cause for txn in txns if (cause := why_not_reissued(txn, config))}
    if not (able := [txn for txn in txns if txn.id not in causes]):
        raise Refusal(Code.INVALID_REQUEST, causes[txns[0].id])
    warnings = sorted({warning for txn in able for warning in warnings_about(txn)})
    if any(map(work.may_pay_twice, able)):
        warnings.append(_TWICE)
    if any(txn.amount_as_sent for txn in able):
        warnings.append("Where a win was finer than the ledger, a reissue pays the amount that it was rounded up to.")
    if causes:
        warnings.append(f"Left out, since they can only be settled outside: {len(causes):,}.")
    return able, warnings


def _credit(txn: Transaction) -> Decimal:
    if txn.operation == Operation.ROLLBACK and txn.target and txn.target.state == State.ATTENTION:
        return Decimal(0)  # It undoes a win in doubt, which the ledger never counted.
    undoes = txn.target.operation if txn.operation == Operation.ROLLBACK and txn.target else None
    return balance_change(txn.operation, txn.kind, undoes, Decimal(txn.amount))


def _named(txn: Transaction) -> str:
    return f"{txn.operation} {txn.provider_transaction_id or txn.id}"
