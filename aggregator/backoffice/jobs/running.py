"""One run of one job. A second thread reports its progress and renews its lease."""

import logging
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from django.db import DatabaseError, connection, transaction
from django.db.models.functions import Now

from aggregator.backoffice.jobs import files, queue, report, statement
from aggregator.backoffice.models import Job
from aggregator.reconciliation.statement.sheets import Unreadable
from wallet import database
from wallet.protocol import wire

REPORT_EVERY_S = 0.5

logger = logging.getLogger(__name__)


class Run:
    def __init__(self, id: str, number: int) -> None:
        # Empty once the job has ended, or a later run has taken it over.
        self._own = Job.objects.filter(id=id, runs=number, state=Job.State.RUNNING)
        self._progress: dict[str, object] = {}
        self._is_over = threading.Event()

    def carry_out(self) -> None:
        job = self._own.get()
        threading.Thread(target=self._keep_alive, daemon=True).start()
        try:
            with TemporaryDirectory(prefix="croupier-job-") as name:
                make = report.make if job.kind == Job.Kind.REPORT else statement.match
                self._finish(job, *make(job, Path(name), self._note))
        except Unreadable as error:
            self._fail(statement.explained(job, error))
        except database.OUTAGES:
            raise  # Its lease runs out, and it is started again.
        except Exception:
            logger.exception("Job %s failed", job.id)
            self._fail("Croupier failed to finish it. The worker's log has the cause.")

    def _note(self, stage: str, done: int, total: int | None) -> None:
        text = stage + (f": row {done:,}" if done else "") + (f" of {total:,}" if total else "")
        self._progress = {"progress": text, "percent": min(100, 100 * done // total) if total else None}

    def _keep_alive(self) -> None:
        database.use_own_connection()
        while not self._is_over.wait(REPORT_EVERY_S):
            try:
                self._own.update(lease_until=Now() + queue.LEASE, **self._progress)
            except DatabaseError:
                with suppress(DatabaseError):
                    connection.close()

    @transaction.atomic
    def _finish(self, job: Job, outcome: dict[str, object], made: list[Path]) -> None:
        self._is_over.set()
        outcome = msgspec.json.decode(msgspec.json.encode(outcome | {"files": [path.name for path in made]}))
        if self._own.update(state=Job.State.DONE, progress="", outcome=outcome):
            job.chunks.all().delete()
            for path in made:
                with path.open("rb") as file:
                    files.store(job, path.name, file)

    def _fail(self, cause: str) -> None:
        self._own.update(state=Job.State.FAILED, progress=wire.storable(cause, 2000))
