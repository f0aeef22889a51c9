from aggregator.backoffice.models.cases import Action, AuditEntry, Dispute, Proposal
from aggregator.backoffice.models.hourly_ggr import HourOfPlay, Tally
from aggregator.backoffice.models.jobs import Chunk, Job
from aggregator.backoffice.models.queues import PendingOperation, RefusedOperation
from aggregator.backoffice.models.staff import Right, Staff

__all__ = [
    "Action",
    "AuditEntry",
    "Chunk",
    "Dispute",
    "HourOfPlay",
    "Job",
    "PendingOperation",
    "Proposal",
    "RefusedOperation",
    "Right",
    "Staff",
    "Tally",
]
