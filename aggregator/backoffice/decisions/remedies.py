"""The plans for operations in attention: reissuing them, and settling them outside."""

from functools import partial

from aggregator.backoffice import audit, held_wins, work
from aggregator.backoffice.decisions import waiting
from aggregator.backoffice.decisions.plans import IN_DOUBT, Line, Plan, Preview, change_of_balance
from aggregator.backoffice.models import Action, AuditEntry, Proposal, Staff
from wallet import ledger, upgrades
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.models import Transaction
from wallet.rules import amounts, erased
from wallet.rules.commands import Reissue, SettleOutside
from wallet.rules.config import ConfigSnapshot
from wallet.rules.records import Operation
from wallet.rules.remedies import ALREADY_ROLLING_BACK, NEEDS_FINISHED_UPGRADE, TARGET_SETTLED_OUTSIDE

_TWICE = "A release may pay the same free rounds twice. Compare the grant's wins with the provider's total first."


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
    if txn.code == erased.PLAYER_ERASED and not txn.attempts:
        return erased.NOT_REISSUED
    if txn.code == TARGET_SETTLED_OUTSIDE:
        return "its target was settled outside, so it can only be settled outside too"
    if txn.operation == Operation.WIN:
        operator, unit = config.operators[txn.operator_id], config.unit(txn.round.session.wallet_unit)
        if limits := amounts.why_not_carried(operator, unit, txn.amount):
            return f"{limits}, so a reissue would only be held again; have it paid by hand, and settle it outside"
    return None


def plan(proposal: Proposal) -> Plan:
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
        warnings = ["This records that the operator has moved the money by hand.", IN_DOUBT]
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
        lines.append(Line(round.operator.code, round.player, txn.currency, change_of_balance(txn), detail, round.id))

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


def _named(txn: Transaction) -> str:
    return f"{txn.operation} {txn.provider_transaction_id or txn.id}"
