"""What waits for approval. An operation has one proposal at most, and so has a party's month."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet

from aggregator.backoffice.jobs import queue
from aggregator.backoffice.models import Action, Job, Proposal
from wallet.models import Transaction
from wallet.rules.records import State

REMEDIES = (Action.REISSUE, Action.SETTLE_OUTSIDE)
INVOICING = (Action.ISSUE, Action.CREDIT)


def remedies_for(ids: Iterable[UUID | str]) -> QuerySet[Proposal]:
    """The oldest first."""
    waiting = Proposal.objects.filter(state=Proposal.State.WAITING, action__in=REMEDIES)
    return (
        waiting.filter(arguments__ids__has_any_keys=list(map(str, ids))).defer("preview").order_by("proposed_at", "id")
    )


def remedy_of_each(txns: Iterable[Transaction]) -> dict[str, Proposal]:
    """By the operation's id. Release 0.1.0 allowed several, and then the oldest counts."""
    refused = [txn.id for txn in txns if txn.state == State.ATTENTION]
    found = remedies_for(refused).reverse() if refused else []
    return {id: proposal for proposal in found for id in proposal.arguments["ids"]}


def marked(txns: Iterable[Transaction]) -> list[Transaction]:
    """Gives each its `proposal`, for the `state` filter."""
    txns = list(txns)
    proposals = remedy_of_each(txns)
    for txn in txns:
        vars(txn)["proposal"] = proposals.get(str(txn.id))
    return txns


def invoicing(month: str, party_keys: list[str] | None = None) -> QuerySet[Proposal]:
    waiting = Proposal.objects.filter(state=Proposal.State.WAITING, action__in=INVOICING, arguments__month=month)
    return waiting if party_keys is None else waiting.filter(arguments__parties__has_any_keys=party_keys)


def approval_jobs(proposal: Proposal) -> QuerySet[Job]:
    """The oldest first."""
    return Job.objects.filter(kind=Job.Kind.MONTH_END, options__proposal=str(proposal.id)).order_by("asked_at")


def is_being_issued(proposal: Proposal) -> bool:
    """It has been approved, and counts as waiting until its job commits."""
    return proposal.action in INVOICING and approval_jobs(proposal).filter(queue.UNFINISHED).exists()
