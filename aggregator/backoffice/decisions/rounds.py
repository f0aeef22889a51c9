"""The plans for a round: settling or voiding a table's, and refunding a provider's."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial

from django.db.models import QuerySet
from django.template.defaultfilters import pluralize

from aggregator.archive import finding
from aggregator.backoffice import audit, work
from aggregator.backoffice.decisions import plans, waiting
from aggregator.backoffice.decisions.plans import IN_DOUBT, Line, Plan, Preview, change_of_balance
from aggregator.backoffice.models import Action, Dispute, Proposal, Staff
from aggregator.backoffice.summaries import Stuck, Summary, summarised
from settlement import previews, rulings
from settlement.models import LIVE, RoundState, TableRound
from settlement.stakes import in_currency
from wallet import ledger
from wallet.archive_keys import Key
from wallet.errors import Code, Refusal
from wallet.models import Round, Transaction
from wallet.rules.records import Operation

_UNPAID = "The wallet refused some of these wins. They count as never paid, and any that this cancels leave Attention."
_STUCK = "The wallet refused an earlier rollback for some of these players. Their change waits for it, under Attention."
_UNSENT = "Some of these wins were never sent. They count as never paid, and any that this cancels leave Attention."
_HELD = "Some of these wins are held. They count as never paid, and any that this cancels leave Attention."
_STUCK_UNSENT = "An earlier rollback for some of these players was never sent. Their change waits for it, in Attention."


def plan(proposal: Proposal) -> Plan:
    """Raises Archived too. Rounds that left the ledger while it was read would be missing from the preview."""
    if proposal.table_round_id:
        with finding.in_ledger([Key.TABLE_ROUND.of(proposal.table_round_id)], None):
            dealt = TableRound.objects.select_related("table__entry").get(id=proposal.table_round_id)
            return _ruling(proposal, dealt)
    with finding.in_ledger([Key.OWN_ID.of(proposal.round_id)], None):
        return _refund(Round.objects.select_related("operator").get(id=str(proposal.round_id)))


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
        return IN_DOUBT if stuck.is_in_doubt else _UNPAID if stuck.was_sent else _UNSENT

    return sorted({text(each) for own in summaries for each in own.in_attention if each.operation != Operation.CLOSE})


def _refund(round: Round) -> Plan:
    if round.provider.code == LIVE:
        raise Refusal(Code.INVALID_REQUEST, "a live bet is refunded only by voiding its table round")
    if not (work.is_disputed(round) or work.is_stale(round) or work.has_refundable_held_win(round)):
        raise Refusal(Code.INVALID_REQUEST, "the round is neither disputed nor stale")
    txns = ledger.refundable(round, plans.MOST_OPERATIONS)
    [own] = _summaries(Round.objects.filter(id=round.id))
    stakes = sum(txn.operation == Operation.BET for txn in txns)
    detail = (
        f"{len(txns) - stakes} win{pluralize(len(txns) - stakes)} and {stakes} stake{pluralize(stakes)} are rolled back"
    )
    lines, warnings = [_line(own, own.due - sum(map(change_of_balance, txns)), detail)], _about_refused([own])
    if own.settled_outside:
        warnings.append("Some of this round's money was settled outside, and must be undone outside too.")

    def carry_out(staff: Staff) -> None:
        ledger.refund(round, txns)
        Dispute.objects.filter(round=round).delete()
        audit.record(staff, "refunded", f"rollbacks: {len(txns)}", operator_id=round.operator_id, round_id=round.id)

    preview = Preview(lines, warnings, round.last_position)
    return Plan(f"Refund round {round.provider_round_id} of {round.player}", round.operator_id, preview, carry_out)
