"""What the ledger keeps for calls of several operations, and for the studios' own protocols."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models
from django.db.models import Q

from wallet.migrations._online import BrieflyLockingSQL, add_index
from wallet.models.fields import AmountField, EncryptedField

TRANSACTION = """
ALTER TABLE wallet_transaction
ADD COLUMN IF NOT EXISTS play_bet_ids uuid[], ADD COLUMN IF NOT EXISTS bet_key text COLLATE "C";

CREATE OR REPLACE TRIGGER fixed_play BEFORE UPDATE OF play_bet_ids, bet_key ON wallet_transaction
EXECUTE FUNCTION ledger_refuse('what was recorded never changes');

CREATE OR REPLACE TRIGGER held_unsent BEFORE INSERT OR UPDATE ON wallet_transaction FOR EACH ROW
WHEN (NEW.flags IS NOT NULL AND NEW.attempts > 0 AND NEW.flags && '{held,grant_paid}')
EXECUTE FUNCTION ledger_refuse('a held win is never sent');

CREATE OR REPLACE FUNCTION ledger_check_play() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    bets uuid[] := NEW.play_bet_ids;
    -- The bet before it, or for a win the last.
    earlier uuid := bets[coalesce(array_position(bets, NEW.id) - 1, cardinality(bets))];
BEGIN
    IF NEW.attempts > 0 AND (SELECT state FROM wallet_transaction WHERE id = earlier) <> 'confirmed' THEN
        RAISE integrity_constraint_violation
        USING MESSAGE = 'wallet_transaction: nothing in a play is sent before its earlier bets are confirmed';
    END IF;
    IF NEW.operation = 'bet' AND NEW.state IN ('refused', 'cancelled') THEN
        PERFORM FROM wallet_transaction AS bet WHERE id = ANY (bets) AND play_bet_ids = bets AND (
            state = 'pending' OR state = 'confirmed' AND NOT EXISTS (
                SELECT FROM wallet_transaction WHERE root_id = bet.id AND operation = 'rollback' AND state <> 'skipped'
            )
        );
        IF FOUND THEN
            RAISE integrity_constraint_violation
            USING MESSAGE = 'wallet_transaction: when a bet of a play fails, the others are refused or rolled back';
        END IF;
    END IF;
    RETURN NULL;
END $$;

DROP TRIGGER IF EXISTS whole_play ON wallet_transaction;
CREATE CONSTRAINT TRIGGER whole_play AFTER INSERT OR UPDATE ON wallet_transaction INITIALLY DEFERRED FOR EACH ROW
WHEN (NEW.play_bet_ids IS NOT NULL AND (
    NEW.state = 'pending' AND NEW.attempts = 1 AND NEW.id <> NEW.play_bet_ids[1]
    OR NEW.operation = 'bet' AND NEW.state IN ('refused', 'cancelled')
))
EXECUTE FUNCTION ledger_check_play()"""

GRANT = """
ALTER TABLE wallet_grant
ADD COLUMN IF NOT EXISTS expects_total boolean NOT NULL DEFAULT false, ADD COLUMN IF NOT EXISTS paid_by text,
ADD COLUMN IF NOT EXISTS stated_total numeric, ADD COLUMN IF NOT EXISTS stated_at timestamptz;

CREATE OR REPLACE TRIGGER paid_one_way BEFORE UPDATE ON wallet_grant FOR EACH ROW
WHEN (OLD.expects_total <> NEW.expects_total OR OLD.paid_by IS NOT NULL AND OLD.paid_by IS DISTINCT FROM NEW.paid_by)
EXECUTE FUNCTION ledger_refuse('how a grant is paid never changes')"""


def added(table: str, sql: str, **fields: "models.Field[Any, Any]") -> migrations.SeparateDatabaseAndState:
    state = [migrations.AddField(table, name, field) for name, field in fields.items()]
    return migrations.SeparateDatabaseAndState([BrieflyLockingSQL(sql)], state)


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("wallet", "0008_grants")]

    operations = [
        added(
            "transaction",
            TRANSACTION,
            play_bet_ids=ArrayField(models.UUIDField(), null=True),
            bet_key=models.TextField(null=True, db_collation="C"),
        ),
        added(
            "grant",
            GRANT,
            expects_total=models.BooleanField(default=False, db_default=False),
            paid_by=models.TextField(null=True),
            stated_total=AmountField(null=True),
            stated_at=models.DateTimeField(null=True),
        ),
        *(
            added(
                party,
                f"ALTER TABLE wallet_{party} ADD COLUMN IF NOT EXISTS settings text",
                settings=EncryptedField(null=True, default=dict),
            )
            for party in ("operator", "provider")
        ),
        add_index(
            migrations.AddIndex(
                "transaction",
                models.Index(
                    fields=["round", "bet_key"], condition=Q(bet_key__isnull=False), name="transaction_by_bet_key"
                ),
            )
        ),
        add_index(
            migrations.AddIndex(
                "grant", models.Index(fields=["stated_at"], condition=Q(stated_at__isnull=False), name="grant_stated")
            )
        ),
    ]
