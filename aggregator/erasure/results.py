"""The stored results of the back office's jobs: reports, statements and campaigns' lists.

One that has the player in it is removed whole. An edited report would no longer be the one that was made.
"""

from io import BytesIO
from tempfile import TemporaryFile

import msgspec
from django.db import transaction
from django.db.models import Q

from aggregator.backoffice.jobs import files, queue
from aggregator.backoffice.models import Job
from aggregator.erasure.mentions import Mentions
from aggregator.erasure.records import STRAGGLERS_WITHIN
from wallet.errors import Code, Refusal
from wallet.models import Erasure

WHY_REMOVED = "Its files and result were removed, because they may have named a player who has since been erased."


def erase(erasure: Erasure, mentions: Mentions) -> None:
    """Raises Refusal while a job that may have read the name is under way."""
    theirs = Q(options__operator=erasure.operator.code)
    if erasure.player_id:  # Any other word that an operator sends must not cost the platform its reports.
        theirs |= Q(options__operator=None)
    jobs = Job.objects.filter(theirs, kind__in=[Job.Kind.REPORT, Job.Kind.STATEMENT, Job.Kind.CAMPAIGN])
    # The name could be read until the ledger's commit, which is some time after `began_at`.
    is_under_way = jobs.filter(queue.UNFINISHED, asked_at__lte=erasure.began_at + STRAGGLERS_WITHIN).exists()
    for id in list(jobs.exclude(queue.UNFINISHED).values_list("id", flat=True)):
        if (job := Job.objects.filter(id=id).first()) and job.progress != WHY_REMOVED and _may_name(job, mentions):
            _remove(job, mentions)
    if is_under_way:
        raise Refusal(Code.UNAVAILABLE, "a report, statement or campaign that may name the player is under way")


def _may_name(job: Job, mentions: Mentions) -> bool:
    shown = [job.title, job.progress, job.options.get("name"), job.outcome]
    if mentions.may_be_in(BytesIO(msgspec.json.encode(shown).replace(rb"\n", b"\n"))):
        return True
    for name in set(job.chunks.values_list("name", flat=True)):
        with TemporaryFile() as file:
            files.fetch(job, name, file)
            if mentions.may_be_in(file):
                return True
    return False


@transaction.atomic
def _remove(job: Job, mentions: Mentions) -> None:
    job.chunks.all().delete()
    options = job.options | ({"name": "the file that was removed"} if "name" in job.options else {})
    title = mentions.removed_from(job.title)
    Job.objects.filter(id=job.id).update(
        state=Job.State.FAILED, progress=WHY_REMOVED, outcome=None, options=options, title=title
    )
