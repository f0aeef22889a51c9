"""The archive, in a process of the run's own. No month ends in a run, so it moves what was over a few seconds ago.

With `check`, it prints what is wrong with the archive, and brings every round back for the audit.
"""

import random
import sys
import time
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from zoneinfo import ZoneInfo

import django
from django.conf import settings
from django.db import Error, connection
from django.db.models import Min
from django.utils import timezone

django.setup()

from aggregator.archive import extraction, parquet, restoring, running
from aggregator.archive.feed import moving as feed
from aggregator.archive.models import File
from aggregator.archive.store import StoreError
from aggregator.reconciliation.report.contents import report
from aggregator.reconciliation.scope import Parties, Period
from ingest.models import Event, Stream
from wallet import database
from wallet.archive_keys import Key
from wallet.errors import Refusal
from wallet.models import Operator, Player, Session

AGE = timedelta(seconds=3)
PAUSES_S = (4, 20)


def keep_archiving():
    feed.LEAST_AGE = AGE
    while True:
        time.sleep(random.uniform(*PAUSES_S))
        with suppress(Error, StoreError, Refusal):
            end = timezone.now() - AGE
            progress = running.archive(dict.fromkeys(Operator.objects.values_list("id", flat=True), end))
            feed.archive(end, progress)
            for failure in progress.failures:
                if "differ from the" in failure:  # No fault of the store explains that.
                    sys.exit(failure)
        connection.close()


def check():
    if doubled := sum(count > 1 for count in _filed("transactions", "id").values()):
        print(f"{doubled} transactions are in more than one current file")
    events = _filed("feed_events", "stream_id, seq") + Counter(Event.objects.values_list("stream", "seq"))
    acked = Stream.objects.values_list("pk", "last_seq")
    if events != Counter((id, seq + 1) for id, last_seq in acked for seq in range(last_seq)):
        print("an event is lost, or is kept twice")
    from_archive = _figures()
    extraction.extract = extraction.extract_here  # The child's deadline is for a few parts, and this reads all.
    restoring.require([Key.PLAYER.of(id) for id in Player.objects.values_list("id", flat=True)])
    if from_archive != _figures():
        print("the report changed when the archived rounds came back")


def _filed(table, columns):
    current = File.objects.filter(table=table, state=File.State.CURRENT)
    paths = [f"{settings.CROUPIER_ARCHIVE_URL}/{file.path}" for file in current]
    with parquet.engine() as db:
        return Counter(db.execute(f"SELECT {columns} FROM read_parquet(?)", [paths]).fetchall() if paths else [])


def _figures():
    began_at = Session.objects.aggregate(at=Min("created_at"))["at"]
    with report(Parties(), Period(began_at.date(), timezone.now().date(), ZoneInfo("UTC"))) as made:
        return made.heading["digest"], made.sections["totals"].rows


database.use_own_connection()
check() if sys.argv[1:] == ["check"] else keep_archiving()
