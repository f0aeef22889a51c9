"""One run of one job. A second thread reports its progress."""

import logging
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from django.db import DatabaseError, connection, transaction

from aggregator.archive import reading
from aggregator.backoffice.jobs import campaign, files, game_list, month_end, queue, rates, report, statement
from aggregator.backoffice.models import Job
from aggregator.backoffice.pages.base import sentence
from aggregator.reconciliation.statement.sheets import Unreadable
from wallet import database
from wallet.errors import Refusal
from wallet.protocol import wire

REPORT_EVERY_S = 0.5

_WORK = {
    Job.Kind.REPORT: report.make,
    Job.Kind.STATEMENT: statement.match,
    Job.Kind.IMPORT_GAMES: game_list.run,
    Job.Kind.CAMPAIGN: campaign.run,
    Job.Kind.MONTH_END: month_end.run,
    Job.Kind.RATES: rates.run,
}
_EXPLAINED = {
    Job.Kind.REPORT: report.explained,
    Job.Kind.STATEMENT: statement.explained,
    Job.Kind.IMPORT_GAMES: game_list.explained,
    Job.Kind.CAMPAIGN: campaign.explained,
    Job.Kind.RATES: rates.explained,
}

logger = logging.getLogger(__name__)


class Run:
    def __init__(self, id: str, number: int) -> None:
        self._own = queue.this_run(id, number)
        self._progress: dict[str, object] = {"progress": "Started"}
        self._is_over = threading.Event()

    def carry_out(self) -> None:
        if (job := self._own.first()) is None:
            return
        threading.Thread(target=self._report_progress, daemon=True).start()
        try:
            with TemporaryDirectory(prefix="croupier-job-") as name:
                self._finish(job, *_WORK[Job.Kind(job.kind)](job, Path(name), self._note))
        except Unreadable as error:
            self._fail(_EXPLAINED[Job.Kind(job.kind)](job, error))
        except reading.Unreadable as error:
            logger.error("Job %s failed: %s", job.id, error)
            self._fail(sentence(error if job.asked_by.is_platform else error.FOR_PARTNERS))
        except Refusal as refusal:
            self._fail(sentence(refusal))
        except queue.Stopped:
            return
        except database.OUTAGES:
            raise  # Its lease runs out, and it is started again.
        except Exception:
            logger.exception("Job %s failed", job.id)
            self._fail("Croupier failed to finish it. The worker's log has the cause.")

    def _note(self, text: str, percent: int | None) -> None:
        self._progress = {"progress": text, "percent": percent}

    def _report_progress(self) -> None:
        database.use_own_connection()
        while not self._is_over.wait(REPORT_EVERY_S):
            try:
                self._own.update(**self._progress)
            except DatabaseError:
                with suppress(DatabaseError):
                    connection.close()

    @transaction.atomic
    def _finish(self, job: Job, outcome: dict[str, object], made: list[Path]) -> None:
        self._is_over.set()
        outcome = msgspec.json.decode(msgspec.json.encode(outcome | {"files": [path.name for path in made]}))
        if self._own.update(state=Job.State.DONE, progress="", outcome=outcome):
            # A preview keeps its file, for the job that applies it.
            if not (outcome.get("digest") or outcome.get("keeps_upload")):
                job.chunks.all().delete()
            for path in made:
                with path.open("rb") as file:
                    files.store(job, path.name, file)

    def _fail(self, cause: str) -> None:
        lines = (wire.storable(line, 2000) for line in cause.split("\n"))
        self._own.update(state=Job.State.FAILED, progress="\n".join(lines))
