"""The remedies that wait for approval. An operation has one at most, and it is shown wherever the operation is."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet

from aggregator.backoffice.models import Action, Proposal
from wallet.models import Transaction
from wallet.rules.records import State

REMEDIES = (Action.REISSUE, Action.SETTLE_OUTSIDE)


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
