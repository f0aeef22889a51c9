"""Format 2: rollbacks of wins in doubt, and the guards of a rolling upgrade."""

from django.db import migrations, models
from django.db.models import Q

from wallet.migrations._online import BrieflyLockingSQL, add_index, refuse_old_writers

# A database with no operator has had no process worth waiting for.
UPGRADE = """
CREATE TABLE IF NOT EXISTS wallet_unfinishedupgrade (from_format smallint PRIMARY KEY CHECK (from_format >= 0));
INSERT INTO wallet_unfinishedupgrade SELECT 1 FROM wallet_operator LIMIT 1 ON CONFLICT DO NOTHING;

-- 0.1.0 calls itself `croupier`, unless DATABASE_URL gives it another name. PostgreSQL's own tools are let through.
CREATE OR REPLACE FUNCTION is_old_writer(application_name text) RETURNS boolean LANGUAGE sql IMMUTABLE
RETURN application_name NOT LIKE 'croupier/%' AND application_name NOT IN ('', 'psql', 'pg_restore', 'pgbench');

CREATE OR REPLACE FUNCTION refuse_after_upgrade() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM wallet_unfinishedupgrade) THEN
        RAISE object_not_in_prerequisite_state
        USING MESSAGE = 'this database has been upgraded, and takes no writes from an older version of Croupier',
              HINT = 'Another program may write once its application_name begins with croupier/2.';
    END IF;
    RETURN NULL;
END $$;
"""

COLUMN = """
ALTER TABLE wallet_transaction ADD COLUMN IF NOT EXISTS resolves_as text;

CREATE OR REPLACE TRIGGER fixed_remedy BEFORE UPDATE OF resolves_as ON wallet_transaction
EXECUTE FUNCTION ledger_refuse('what was recorded never changes');

CREATE OR REPLACE TRIGGER doubt_kept BEFORE UPDATE ON wallet_transaction FOR EACH ROW
WHEN (NEW.state = 'resolved' AND OLD.state <> 'resolved' AND NEW.operation = 'win'
      AND (NEW.attempts > 1 OR NEW.code = 'DUPLICATE_TRANSACTION')
      AND is_old_writer(current_setting('application_name')))
EXECUTE FUNCTION ledger_refuse('this win may have been paid, and an older version of Croupier cannot resolve it');
"""

RESOLUTIONS = [(name, name) for name in ("reissued", "rolled_back", "settled_outside")]


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("wallet", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            [BrieflyLockingSQL(UPGRADE), BrieflyLockingSQL(COLUMN)],
            [
                migrations.CreateModel(
                    "UnfinishedUpgrade",
                    [("from_format", models.PositiveSmallIntegerField(primary_key=True, serialize=False))],
                ),
                migrations.AddField("transaction", "resolves_as", models.TextField(choices=RESOLUTIONS, null=True)),
            ],
        ),
        *(
            refuse_old_writers(f"wallet_{table}")
            for table in ("transaction", "session", "operator", "provider", "game", "alert")
        ),
        add_index(
            migrations.AddIndex(
                "transaction",
                models.Index(
                    fields=["round", "operation", "round_closed", "position"],
                    condition=Q(state="pending", next_attempt_at=None) & ~Q(operation="bet"),
                    name="transaction_waiting",
                ),
            )
        ),
        add_index(
            migrations.AddConstraint(
                "transaction",
                models.UniqueConstraint(
                    fields=["target"],
                    condition=Q(resolves_as__isnull=False, reissue_of=None),
                    name="transaction_one_remedy_rollback",
                ),
            )
        ),
        add_index(
            migrations.AddConstraint(
                "transaction",
                models.UniqueConstraint(
                    fields=["root"],
                    condition=Q(operation="rollback", reissue_of=None, resolves_as=None, root__isnull=False)
                    & ~Q(state="skipped"),
                    name="transaction_undone_once",
                ),
            )
        ),
        migrations.SeparateDatabaseAndState(
            [migrations.RunSQL("DROP INDEX CONCURRENTLY IF EXISTS transaction_one_rollback")],
            [migrations.RemoveConstraint("transaction", "transaction_one_rollback")],
        ),
    ]
