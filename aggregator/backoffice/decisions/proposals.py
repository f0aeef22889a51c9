"""The way of all that moves money: a preview, a reason, and a second person."""

from collections.abc import Iterable
from typing import Any
from uuid import uuid4

import msgspec
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from aggregator.backoffice import audit
from aggregator.backoffice.decisions import erasures, invoices, plans, remedies, replies, rounds, waiting
from aggregator.backoffice.decisions.waiting import INVOICING, REMEDIES
from aggregator.backoffice.jobs import queue
from aggregator.backoffice.models import Action, Job, Proposal, Right, Staff
from wallet.archive_keys import Archived
from wallet.database import Lock
from wallet.errors import Code, Refusal
from wallet.models import Transaction

State = Proposal.State

_INVOICING_LOCK_ID = 0  # one for all months and parties


def right_for(action: str) -> Right:
    if action == Action.ERASE:
        return Right.ERASE
    return Right.REMEDY if action in REMEDIES else Right.BILL if action in INVOICING else Right.DECIDE


def draft(action: str, **subject: Any) -> Proposal:
    """With its preview, and not saved. Raises Refusal."""
    proposal = Proposal(id=uuid4(), action=action, **subject)
    end_outdated(_rivals(proposal))
    plan = _plan(proposal)
    proposal.title, proposal.operator_id = plan.title, plan.operator_id
    proposal.preview = msgspec.to_builtins(plan.preview)
    if action in REMEDIES:  # One that was asked for, and is refused only later, was in nobody's preview.
        proposal.arguments |= {"ids": proposal.preview["ids"]}
    return proposal


@transaction.atomic
def propose(staff: Staff, proposal: Proposal, reason: str) -> Proposal:
    """Where no second approver is required, this carries it out. Raises Refusal."""
    _require_right(staff, proposal)
    proposal.reason, proposal.proposed_by, proposal.proposed_at = reason, staff, timezone.now()
    Lock.PROPOSALS.take(_lock_ids(proposal))  # so that two at once cannot each find that they have no rival
    if twin := Proposal.objects.filter(id=proposal.id).first():
        return twin
    if _rivals(proposal).exists():
        subject = "one of these operations" if proposal.action in REMEDIES else "this round"
        subject = "the same party and month" if proposal.action in INVOICING else subject
        subject = "this player" if proposal.action == Action.ERASE else subject
        raise Refusal(Code.INVALID_REQUEST, f"another proposal for {subject} is waiting; answer that first")
    proposal.save(force_insert=True)
    _record(staff, proposal, "proposed", reason)
    return proposal if settings.CROUPIER_SECOND_APPROVER else approve(staff, proposal)


@transaction.atomic
def approve(staff: Staff, seen: Proposal) -> Proposal:
    """Returns it as it then stands. Invoices take long to work out and print, so a job issues them."""
    if seen.action not in INVOICING:
        return carry_out(staff, seen)
    _require_right(staff, seen)
    Lock.PROPOSALS.take([_INVOICING_LOCK_ID])
    if not waiting.is_being_issued(seen) and Proposal.objects.filter(id=seen.id, state=State.WAITING).exists():
        if cause := why_not_approver(staff, seen):
            raise Refusal(Code.INVALID_REQUEST, cause)
        options = {"step": "approve", "month": seen.arguments["month"], "proposal": str(seen.id)}
        queue.add(staff, Job.Kind.MONTH_END, seen.title, options)
    return Proposal.objects.get(id=seen.id)


@transaction.atomic
def carry_out(staff: Staff, seen: Proposal) -> Proposal:
    """All or nothing. One that has ended is left as it is."""
    proposal = _locked(staff, seen)
    if proposal.state != State.WAITING:
        return proposal
    if cause := why_not_approver(staff, proposal):
        raise Refusal(Code.INVALID_REQUEST, cause)
    try:
        with transaction.atomic():
            remark = _current_plan(proposal).carry_out(staff)
    except Archived:
        raise  # It still waits.
    except Refusal as refusal:
        return _end(staff, proposal, State.OUTDATED, _nothing_done(proposal, refusal))
    replies.send(staff, proposal.table_round_id, **proposal.arguments.get("reply", {}))
    return _end(staff, proposal, State.DONE, remark or "")


def why_not_approver(staff: Staff, proposal: Proposal) -> str | None:
    proposer = proposal.proposed_by
    if not settings.CROUPIER_SECOND_APPROVER:
        return None
    if proposer == staff:
        return "a second person must approve it"
    if proposer.may_be_acting_as(staff) or staff.may_be_acting_as(proposer):
        cause = f"one of {proposer} and {staff} made or reset the other's account within the last day"
        return f"somebody else must approve it, since {cause}"
    return None


@transaction.atomic
def reject(staff: Staff, seen: Proposal, reason: str) -> Proposal:
    """One that is being issued is left as it is."""
    if seen.action in INVOICING:
        _require_right(staff, seen)
        Lock.PROPOSALS.take([_INVOICING_LOCK_ID])
        if waiting.is_being_issued(seen):
            return seen
    proposal = _locked(staff, seen)
    if proposal.state != State.WAITING:
        return proposal
    return _end(staff, proposal, State.WITHDRAWN if proposal.proposed_by_id == staff.id else State.REJECTED, reason)


def overrule(staff: Staff, about: Q) -> None:
    """For a round that is being decided otherwise. Left waiting, the proposal could be approved in a later dispute."""
    for proposal in Proposal.objects.select_for_update(no_key=True).filter(about, state=State.WAITING):
        _end(staff, proposal, State.OUTDATED, "Nothing moved: the round was decided otherwise.")


def end_outdated(proposals: QuerySet[Proposal] | None = None) -> None:
    """Ends those that can no longer be approved, so that they mislead nobody and block no other."""
    for seen in (Proposal.objects.all() if proposals is None else proposals).filter(state=State.WAITING):
        if waiting.is_being_issued(seen):
            continue  # Its job has the row locked, and checks the same.
        try:
            _current_plan(seen)
        except Archived:
            continue  # Its approval brings the rounds back.
        except Refusal as refusal:
            with transaction.atomic():
                for proposal in Proposal.objects.select_for_update(no_key=True).filter(id=seen.id, state=State.WAITING):
                    _end(None, proposal, State.OUTDATED, _nothing_done(proposal, refusal))


def _lock_ids(proposal: Proposal) -> Iterable[int]:
    if proposal.action in INVOICING:
        return [_INVOICING_LOCK_ID]
    if proposal.action == Action.ERASE:
        return [proposal.operator_id or 0]
    if round_id := proposal.table_round_id or proposal.round_id:
        return [round_id.int % 2**31]
    return Transaction.objects.filter(id__in=proposal.arguments["ids"]).values_list("operator_id", flat=True)


def _rivals(proposal: Proposal) -> QuerySet[Proposal]:
    if proposal.action in INVOICING:
        return waiting.invoicing(proposal.arguments["month"], proposal.arguments["parties"])
    if proposal.action in REMEDIES:
        return waiting.remedies_for(proposal.arguments["ids"])
    if proposal.action == Action.ERASE:
        return Proposal.objects.filter(state=State.WAITING, arguments__player_id=proposal.arguments["player_id"])
    return Proposal.objects.filter(state=State.WAITING, round=proposal.round, table_round=proposal.table_round)


def _plan(proposal: Proposal) -> plans.Plan:
    if proposal.action in INVOICING:
        return invoices.plan(proposal)
    if proposal.action == Action.ERASE:
        return erasures.plan(proposal)
    return remedies.plan(proposal) if proposal.action in REMEDIES else rounds.plan(proposal)


def _current_plan(proposal: Proposal) -> plans.Plan:
    """Raises Refusal if the facts are no longer those of its preview. The core checks them again under its lock."""
    if not proposal.proposed_by.is_active:
        raise Refusal(Code.INVALID_REQUEST, "the account that proposed it has been disabled")
    plan = _plan(proposal)
    # Operations are refused one by one, so one that has been dealt with meanwhile does not outdate the rest.
    if (
        proposal.action not in REMEDIES
        and plan.preview.facts() != msgspec.convert(proposal.preview, plans.Preview).facts()
    ):
        subject = {Action.ISSUE: "a draft", Action.CREDIT: "the credit note"}.get(Action(proposal.action), "the round")
        raise Refusal(Code.INVALID_REQUEST, f"{subject} has changed since the preview")
    return plan


def _nothing_done(proposal: Proposal, refusal: Refusal) -> str:
    deed = (
        "was issued" if proposal.action in INVOICING else "was erased" if proposal.action == Action.ERASE else "moved"
    )
    return f"Nothing {deed}: {refusal.message}."


def _locked(staff: Staff, proposal: Proposal) -> Proposal:
    _require_right(staff, proposal)
    return Proposal.objects.select_for_update(no_key=True).get(id=proposal.id)


def _require_right(staff: Staff, proposal: Proposal) -> None:
    if not staff.may(right_for(proposal.action)) or staff.operator_id not in (None, proposal.operator_id):
        raise PermissionDenied


def _end(staff: Staff | None, proposal: Proposal, state: State, outcome: str) -> Proposal:
    proposal.state, proposal.ended_by, proposal.ended_at, proposal.outcome = state, staff, timezone.now(), outcome
    proposal.save(update_fields=["state", "ended_by", "ended_at", "outcome"])
    verbs = {State.DONE: "approved", State.OUTDATED: "found outdated", State.WITHDRAWN: "withdrew"}
    _record(staff, proposal, verbs.get(state, state.value), outcome)
    return proposal


def _record(staff: Staff | None, proposal: Proposal, action: str, remark: str) -> None:
    about = {name: getattr(proposal, name) for name in ("operator_id", "round_id", "table_round_id")}
    audit.record(staff, action, f"{proposal.title}. {remark}".strip(), proposal=proposal, **about)
