"""The slim index of the archive, and what else lets a round leave the ledger."""

from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models

from wallet.migrations._online import BrieflyLocking
from wallet.models.fields import AmountField

# Each archived part adds to thousands of pages. With room left, a new version of one stays in its block.
INDEX = """
ALTER TABLE wallet_indexpage SET (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.02);

CREATE FUNCTION archive_hash(key text) RETURNS bigint LANGUAGE sql STABLE
AS $$ SELECT ('x' || encode(substr(sha256(convert_to(key, 'UTF8')), 1, 8), 'hex'))::bit(64)::bigint $$;

CREATE FUNCTION archived_parts(keys text[]) RETURNS TABLE (key text, part_id int) LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET jit = off AS $$
BEGIN
    RETURN QUERY
    SELECT wanted.key, page.part_ids[place]
    FROM (SELECT asked, archive_hash(asked) FROM unnest(keys) AS asked OFFSET 0) AS wanted (key, hash), LATERAL (
        SELECT * FROM wallet_indexpage WHERE first_hash <= wanted.hash ORDER BY first_hash DESC LIMIT 1
    ) AS page, unnest(array_positions(page.hashes, wanted.hash)) AS place
    WHERE NOT EXISTS (
        SELECT FROM wallet_indexcollision AS known
        WHERE known.key = wanted.key COLLATE "C" AND known.part_id = page.part_ids[place] OFFSET 0
    );
END $$"""

GUARDS = """
-- It goes by the stack of calls, which no setting of a session changes. Several functions are given as 'one|other'.
CREATE FUNCTION ledger_refuse_outside() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    callers text;
BEGIN
    GET DIAGNOSTICS callers = PG_CONTEXT;
    IF callers !~ ('(' || TG_ARGV[0] || ')[(]') THEN
        RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ': ' || TG_ARGV[1];
    END IF;
    RETURN NEW;
END $$;

CREATE FUNCTION ledger_check_target() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    IF (SELECT round_id FROM wallet_transaction WHERE id = NEW.target_id) IS DISTINCT FROM NEW.round_id THEN
        RAISE foreign_key_violation USING MESSAGE = 'wallet_transaction: a target is a transaction of the same round';
    END IF;
    RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER target_in_round AFTER INSERT ON wallet_transaction INITIALLY DEFERRED FOR EACH ROW
WHEN (NEW.target_id IS NOT NULL) EXECUTE FUNCTION ledger_check_target();

CREATE CONSTRAINT TRIGGER later_target_in_round AFTER UPDATE ON wallet_transaction INITIALLY DEFERRED FOR EACH ROW
WHEN (OLD.target_id IS NULL AND NEW.target_id IS NOT NULL) EXECUTE FUNCTION ledger_check_target();

-- A report of an archived period hides wallet_transaction behind a view that has the archive's rows too. Not so here.
CREATE VIEW wallet_unarchivedwin AS
SELECT id, root_id, reissue_of_id, operator_id, grant_id, state, attempts, code, amount
FROM wallet_transaction WHERE operation = 'win'
"""


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("wallet", "0011_game_endings")]

    operations = [
        BrieflyLocking(
            [
                migrations.CreateModel(
                    "IndexPage",
                    [
                        ("first_hash", models.BigIntegerField(primary_key=True, serialize=False)),
                        ("hashes", ArrayField(models.BigIntegerField())),
                        ("part_ids", ArrayField(models.IntegerField())),
                    ],
                ),
                migrations.CreateModel(
                    "IndexCollision",
                    [
                        ("pk", models.CompositePrimaryKey("key", "part_id", primary_key=True, serialize=False)),
                        ("key", models.TextField(db_collation="C")),
                        ("part_id", models.IntegerField()),
                    ],
                ),
                migrations.RunSQL([INDEX]),
                migrations.AddField("grant", "won_in_archive", AmountField(null=True)),
                migrations.AlterField(
                    "transaction",
                    "target",
                    models.ForeignKey(
                        "wallet.transaction",
                        models.PROTECT,
                        null=True,
                        db_constraint=False,
                        db_index=False,
                        related_name="+",
                    ),
                ),
                migrations.RunSQL([GUARDS]),
            ]
        )
    ]
