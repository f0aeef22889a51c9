"""The one function through which the feed's messages and events leave the database."""

from django.db import migrations

from wallet.migrations._online import BrieflyLockingSQL

# `aggregator.archive.feed.staging` works out the same checksum of what it reads back from the files.
REMOVE = """
CREATE OR REPLACE FUNCTION archive_remove_feed(part int, ids bigint[]) RETURNS void LANGUAGE plpgsql
SET enable_seqscan = off SET jit = off AS $$
DECLARE
    removed numeric;
BEGIN
    WITH message AS (
        DELETE FROM ingest_message AS own WHERE id = ANY (ids) RETURNING hashtextextended(own::text, 0) AS checksum
    ), event AS (
        DELETE FROM ingest_event AS own WHERE message_id = ANY (ids)
        RETURNING stream_id, seq, type, round_key, position, card, rev, archive_hash(content) AS hash,
                  hashtextextended(own::text, 0) AS checksum
    ), hashes AS (
        INSERT INTO ingest_archivedevents (stream_id, page, part_id, offsets, hashes)
        SELECT stream_id, seq / 128, part, array_agg(seq % 128), array_agg(hash) FROM event GROUP BY 1, 2
    ), rounds AS (
        INSERT INTO ingest_archivedround (stream_id, round_key, part_id, is_past_betting, revs, cards)
        SELECT stream_id, round_key, part, bool_or(type <> 'round.open'), array_remove(array_agg(DISTINCT rev), NULL),
               CASE WHEN count(rev) > 0 OR count(card) = 0 THEN '[]'
               ELSE jsonb_agg(DISTINCT jsonb_build_array(position, card)) FILTER (WHERE card IS NOT NULL) END
        FROM event WHERE round_key IS NOT NULL GROUP BY 1, 2
    )
    SELECT sum(checksum) INTO removed FROM (SELECT checksum FROM message UNION ALL SELECT checksum FROM event) AS whole;
    IF NOT EXISTS (
        SELECT FROM archive_feedpart AS own WHERE id = part AND checksum = removed AND (
            SELECT count(*) FROM archive_file WHERE id IN (messages_file_id, events_file_id) AND state = 'current'
        ) = 2
    ) THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'no recorded file has just these messages';
    END IF;
END $$"""


def only_by_archiving(table: str) -> str:
    return f"""
        CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE ON {table}
        EXECUTE FUNCTION ledger_refuse('what was recorded never changes');
        CREATE OR REPLACE TRIGGER kept BEFORE DELETE OR TRUNCATE ON {table}
        EXECUTE FUNCTION ledger_refuse_outside('archive_remove_feed', 'nothing is ever deleted')"""


def append_only(table: str) -> str:
    return f"""
        CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table}
        EXECUTE FUNCTION ledger_refuse('what was recorded never changes')"""


RECORDS = ("archive_feedpart", "ingest_archivedevents", "ingest_archivedround")


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("archive", "0003_feed_and_schedule")]

    operations = [
        BrieflyLockingSQL(REMOVE),
        *(BrieflyLockingSQL(only_by_archiving(table)) for table in ("ingest_message", "ingest_event")),
        *(BrieflyLockingSQL(append_only(table)) for table in RECORDS),
    ]
