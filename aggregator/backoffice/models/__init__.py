from aggregator.backoffice.models.campaigns import Campaign
from aggregator.backoffice.models.cases import Action, AuditEntry, Dispute, Proposal
from aggregator.backoffice.models.jobs import Chunk, Job
from aggregator.backoffice.models.next_keys import NextKey
from aggregator.backoffice.models.queues import PendingOperation, RefusedOperation
from aggregator.backoffice.models.staff import Handover, Right, Staff
from aggregator.backoffice.models.submissions import Submission

__all__ = [
    "Action",
    "AuditEntry",
    "Campaign",
    "Chunk",
    "Dispute",
    "Handover",
    "Job",
    "NextKey",
    "PendingOperation",
    "Proposal",
    "RefusedOperation",
    "Right",
    "Staff",
    "Submission",
]
