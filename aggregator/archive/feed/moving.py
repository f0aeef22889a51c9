"""Writes messages and their events to files, reads them back, compares them, records that, and removes the rows."""

from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from aggregator.archive import files, parquet
from aggregator.archive.feed import choosing, schema, staging
from aggregator.archive.models import FeedPart, File
from aggregator.archive.pacing import paced
from aggregator.archive.running import Progress
from aggregator.archive.staging import array
from aggregator.archive.writing import Differs
from ingest.binding import CATCH_UP
from ingest.models import Source

# A stream that is bound has its last day applied. The margin is for clocks that differ.
LEAST_AGE = CATCH_UP + timedelta(hours=1)


def archive(before: datetime, progress: Progress, report: Callable[[Progress], object] = id) -> None:
    """Follows `running.archive`, and moves what the sources had sent by then. Raises StoreError."""

    def count_staying(count: int) -> None:
        progress.staying_messages += count

    before = min(before, timezone.now() - LEAST_AGE)
    for source_id in list(Source.objects.order_by("id").values_list("id", flat=True)):
        for chosen in choosing.choose(source_id, before, count_staying):
            try:
                with paced():
                    progress.messages += _move(source_id, chosen)
            except Differs:
                first = chosen.message_ids[0]
                progress.failures.append(f"the files of the feed's messages from {first} differ from the database")
            except files.Superseded:  # by a dispute, or by another run. What is left of them goes next time.
                count_staying(len(chosen.message_ids))
            report(progress)


def _move(source_id: int, chosen: choosing.Chosen) -> int:
    with TemporaryDirectory(prefix="croupier-") as name:
        new, read_back = Path(name), Path(name, "read-back")
        with transaction.atomic():
            staging.copy_from_database(chosen.message_ids)
            staging.write_csv(new)
            if (in_database := staging.contents()).messages < len(chosen.message_ids):
                raise files.Superseded
        schema.from_csv(new)
        uploaded = files.upload([parquet.parquet_of(new, table) for table in schema.TABLES], chosen.month, read_back)
        try:
            schema.to_csv(read_back)
            with transaction.atomic():
                staging.copy_from_csv(read_back)
                if (filed := staging.contents()) != in_database:
                    raise Differs
                _record_and_remove(source_id, chosen, uploaded, filed)
        except (files.Superseded, IntegrityError) as error:  # The second: another run has taken some of them.
            files.abandon(uploaded)
            raise error if isinstance(error, files.Superseded) else files.Superseded() from error
    return filed.messages


def _record_and_remove(source_id: int, chosen: choosing.Chosen, uploaded: list[File], filed: staging.Contents) -> None:
    """In one commit, so no row is ever in both places. It takes no lock that the feed waits for."""
    if choosing.needed(chosen.message_ids):
        raise files.Superseded
    files.make_current(uploaded, None)
    messages, events = uploaded
    part = FeedPart.objects.create(
        source_id=source_id, month=chosen.month, messages_file=messages, events_file=events, **filed._asdict()
    )
    with connection.cursor() as cursor:
        cursor.execute("SELECT archive_remove_feed(%s, %s)", [part.id, array(chosen.message_ids)])
