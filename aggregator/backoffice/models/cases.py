"""What staff have raised, proposed and done. The triggers in `migrations/_initial_guards.py` keep it."""

from typing import Any

from django.db import models
from django.db.models import Q

from aggregator.backoffice.models.staff import Staff
from settlement.models import TableRound
from wallet.models import Operator, Round

_OPTIONAL: dict[str, Any] = {"on_delete": models.PROTECT, "null": True, "related_name": "+"}


class Dispute(models.Model):
    """An open dispute on a provider's round. A table round has a flag of its own, and the audit log has the history."""

    round = models.OneToOneField(Round, models.PROTECT, primary_key=True, related_name="dispute")
    raised_at = models.DateTimeField()


class Action(models.TextChoices):
    """The things that move money, bill it, or cannot be undone."""

    SETTLE = "settle"
    VOID = "void"
    REFUND = "refund"
    REISSUE = "reissue"
    SETTLE_OUTSIDE = "settle_outside"
    ISSUE = "issue"  # invoices
    CREDIT = "credit"  # an invoice
    ERASE = "erase"  # a player


class Proposal(models.Model):
    """An action as it was previewed."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"
        OUTDATED = "outdated"  # Its facts changed before it was approved.

    id = models.UUIDField(primary_key=True)  # made with the preview, so that a double click is one proposal
    action = models.TextField(choices=Action)
    table_round = models.ForeignKey(TableRound, **_OPTIONAL)
    round = models.ForeignKey(Round, db_constraint=False, **_OPTIONAL)  # It may have been archived.
    arguments = models.JSONField(default=dict)  # a result, the ids of transactions, or a month and its parties
    operator = models.ForeignKey(Operator, **_OPTIONAL)  # null unless it concerns one alone
    title = models.TextField()
    preview = models.JSONField()
    reason = models.TextField()
    proposed_by = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    proposed_at = models.DateTimeField()

    state = models.TextField(choices=State, default=State.WAITING)
    ended_by = models.ForeignKey(Staff, **_OPTIONAL)
    ended_at = models.DateTimeField(null=True)
    outcome = models.TextField(default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=[subject], condition=Q(state="waiting"), name=f"proposal_one_per_{subject}")
            for subject in ("table_round", "round")
        ]

    def __str__(self) -> str:
        return self.title


class AuditEntry(models.Model):
    at = models.DateTimeField(db_index=True)
    staff = models.ForeignKey(Staff, **_OPTIONAL)  # null for a command, an operator's API, or Croupier itself
    action = models.TextField()
    text = models.TextField()
    operator = models.ForeignKey(Operator, **_OPTIONAL)  # whose staff may read it, beside the platform's
    table_round = models.ForeignKey(TableRound, **_OPTIONAL)
    round = models.ForeignKey(Round, db_constraint=False, **_OPTIONAL)  # It may have been archived.
    proposal = models.ForeignKey(Proposal, **_OPTIONAL)

    class Meta:
        verbose_name_plural = "audit entries"
