"""The one function through which rows leave the ledger, and what keeps the archive's own records."""

from django.db import migrations

from wallet.migrations._online import BrieflyLockingSQL

# `aggregator.archive.staging` works out the same checksum of what it reads back from the files.
REMOVE = """
CREATE OR REPLACE FUNCTION archive_remove_rounds(ids uuid[]) RETURNS void LANGUAGE plpgsql
SET enable_seqscan = off SET jit = off AS $$
DECLARE
    refused uuid;
BEGIN
    WITH copy AS (
        DELETE FROM archive_copy WHERE round_id = ANY (ids) AND (
            SELECT count(*) FROM archive_file WHERE part_id = archive_copy.part_id AND state = 'current'
        ) >= 5
        RETURNING round_id, checksum
    ), round AS (
        DELETE FROM wallet_round AS own WHERE id = ANY (ids) RETURNING id, own::text AS text
    ), txn AS (
        DELETE FROM wallet_transaction AS own WHERE round_id = ANY (ids) RETURNING id, round_id, state, own::text AS text
    ), attempt AS (
        DELETE FROM wallet_attempt AS own WHERE transaction_id = ANY (ARRAY(SELECT id FROM txn))
        RETURNING transaction_id, own::text AS text
    ), details AS (
        DELETE FROM wallet_details AS own WHERE transaction_id = ANY (ARRAY(SELECT id FROM txn))
        RETURNING transaction_id, own::text AS text
    ), bet AS (
        DELETE FROM settlement_bet AS own WHERE transaction_id = ANY (ARRAY(SELECT id FROM txn))
        RETURNING transaction_id, own::text AS text
    ), of_transaction AS (
        SELECT id, (array_agg(round_id) FILTER (WHERE round_id IS NOT NULL))[1] AS round_id,
               sum(hashtextextended(text, 0)) AS checksum, bool_or(state IN ('pending', 'attention')) AS is_unfinished
        FROM (
            SELECT * FROM txn UNION ALL
            SELECT transaction_id, NULL, NULL, text FROM (TABLE attempt UNION ALL TABLE details UNION ALL TABLE bet) AS beside
        ) AS removed GROUP BY id
    )
    SELECT round_id INTO refused FROM (
        SELECT round_id, checksum, NULL::numeric AS recorded, is_unfinished FROM of_transaction
        UNION ALL SELECT id, hashtextextended(text, 0), NULL, false FROM round
        UNION ALL SELECT round_id, 0, checksum, false FROM copy
    ) AS whole
    GROUP BY round_id HAVING sum(checksum) IS DISTINCT FROM max(recorded) OR bool_or(is_unfinished) LIMIT 1;
    IF refused IS NOT NULL THEN
        RAISE integrity_constraint_violation
        USING MESSAGE = format('round %s is unfinished, or no recorded file has it as it is now', refused);
    END IF;
END $$"""

RECORDS = """
CREATE OR REPLACE TRIGGER kept BEFORE DELETE OR TRUNCATE ON archive_part
EXECUTE FUNCTION ledger_refuse('nothing is ever deleted');

CREATE OR REPLACE TRIGGER kept BEFORE DELETE ON archive_file FOR EACH ROW WHEN (OLD.state <> 'discarded')
EXECUTE FUNCTION ledger_refuse('only a discarded file is forgotten');

CREATE OR REPLACE TRIGGER fixed_facts BEFORE UPDATE OF path, "table", sha256, size_bytes OR TRUNCATE ON archive_file
EXECUTE FUNCTION ledger_refuse('what was recorded never changes');

CREATE OR REPLACE TRIGGER stays_discarded BEFORE UPDATE ON archive_file FOR EACH ROW WHEN (OLD.state = 'discarded')
EXECUTE FUNCTION ledger_refuse('a discarded file may be gone');

CREATE OR REPLACE TRIGGER kept BEFORE DELETE OR TRUNCATE ON archive_copy
EXECUTE FUNCTION ledger_refuse_outside('archive_remove_rounds', 'it goes only with its round')"""


def only_by_archiving(table: str) -> str:
    functions = "archive_remove_rounds|erase_player" if table == "wallet_details" else "archive_remove_rounds"
    return f"""
        CREATE OR REPLACE TRIGGER kept BEFORE DELETE OR TRUNCATE ON {table}
        EXECUTE FUNCTION ledger_refuse_outside('{functions}', 'nothing is ever deleted')"""


DETAILS_STAY_FIXED = """
CREATE OR REPLACE TRIGGER fixed_facts BEFORE UPDATE ON wallet_details
EXECUTE FUNCTION ledger_refuse('what was recorded never changes')"""

TABLES = ("wallet_round", "wallet_transaction", "wallet_attempt", "wallet_details", "settlement_bet")


class Migration(migrations.Migration):
    atomic = False

    dependencies = [
        ("archive", "0001_initial"),
        ("backoffice", "0005_archived_rounds"),
        ("settlement", "0003_archived_bets"),
    ]

    operations = [
        *map(BrieflyLockingSQL, [REMOVE, RECORDS, DETAILS_STAY_FIXED]),
        *(BrieflyLockingSQL(only_by_archiving(table)) for table in TABLES),
    ]
