"""The bet of zero that some wallets need before a win with no bet."""

from django.db import migrations, models
from django.db.models import Q

from wallet.migrations._online import BrieflyLockingSQL

OPERATIONS = ["bet", "win", "rollback", "round-close", "zero-bet", "tombstone"]

STATES = models.CheckConstraint(
    condition=Q(operation="bet", state__in=["pending", "confirmed", "refused", "cancelled"])
    | Q(operation="win", state="refused")
    | Q(operation__in=["rollback", "round-close"], state="skipped")
    | Q(operation="tombstone", state="refused")
    | Q(operation__in=["win", "rollback", "round-close"], state__in=["pending", "confirmed", "attention", "resolved"])
    | Q(operation="zero-bet", state__in=["pending", "confirmed", "refused"], amount=0),
    name="transaction_state",
)

TRANSACTION = """
ALTER TABLE wallet_transaction ADD COLUMN IF NOT EXISTS is_paired boolean,
DROP CONSTRAINT transaction_state, ADD CONSTRAINT transaction_state CHECK (
    operation = 'bet' AND state IN ('pending', 'confirmed', 'refused', 'cancelled')
    OR operation = 'win' AND state = 'refused'
    OR operation IN ('rollback', 'round-close') AND state = 'skipped'
    OR operation = 'tombstone' AND state = 'refused'
    OR operation IN ('win', 'rollback', 'round-close') AND state IN ('pending', 'confirmed', 'attention', 'resolved')
    OR amount = 0 AND operation = 'zero-bet' AND state IN ('pending', 'confirmed', 'refused')
) NOT VALID;

CREATE OR REPLACE TRIGGER fixed_pairing BEFORE UPDATE OF is_paired ON wallet_transaction
EXECUTE FUNCTION ledger_refuse('what was recorded never changes')"""


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("wallet", "0009_plays")]

    operations = [
        migrations.SeparateDatabaseAndState(
            [
                BrieflyLockingSQL(TRANSACTION),
                # It reads the whole table, and writes go on meanwhile.
                migrations.RunSQL("ALTER TABLE wallet_transaction VALIDATE CONSTRAINT transaction_state"),
            ],
            [
                migrations.AddField("transaction", "is_paired", models.BooleanField(null=True)),
                migrations.AlterField(
                    "transaction", "operation", models.TextField(choices=[(name, name) for name in OPERATIONS])
                ),
                migrations.RemoveConstraint("transaction", STATES.name),
                migrations.AddConstraint("transaction", STATES),
            ],
        ),
    ]
