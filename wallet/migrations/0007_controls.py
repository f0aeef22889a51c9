"""What the ledger keeps for grants, limits and holds. Each large table is locked for an instant, alone."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models
from django.db.models import Q

from wallet.migrations._online import BrieflyLockingSQL, add_index
from wallet.models.fields import AmountField

COLUMNS: dict[str, dict[str, tuple[str, Any]]] = {
    "session": {
        "max_bet": ("numeric", AmountField(null=True)),
        "ended_at": ("timestamptz", models.DateTimeField(null=True)),
    },
    "round": {"staked": ("numeric", AmountField(null=True)), "won": ("numeric", AmountField(null=True))},
    "transaction": {
        "grant_id": ('text COLLATE "C"', models.TextField(null=True, db_collation="C")),
        "campaign": ("text", models.TextField(null=True)),
        "jackpot_contribution": ("numeric", AmountField(null=True)),
        "flags": ("text[]", ArrayField(models.TextField(), null=True)),
    },
}

GUARDS = {
    "session": """
        CREATE OR REPLACE TRIGGER fixed_limit BEFORE UPDATE OF max_bet ON wallet_session
        EXECUTE FUNCTION ledger_refuse('what was recorded never changes');

        CREATE OR REPLACE TRIGGER stays_ended BEFORE UPDATE ON wallet_session FOR EACH ROW
        WHEN (OLD.ended_at IS NOT NULL AND (NEW.ended_at IS NULL OR NEW.expires_at > OLD.expires_at))
        EXECUTE FUNCTION ledger_refuse('a session that was ended stays ended')""",
    "round": "",
    "transaction": f"""
        CREATE OR REPLACE TRIGGER fixed_grant BEFORE UPDATE OF {", ".join(COLUMNS["transaction"])} ON wallet_transaction
        EXECUTE FUNCTION ledger_refuse('what was recorded never changes');

        CREATE OR REPLACE TRIGGER held_unsent BEFORE INSERT OR UPDATE ON wallet_transaction FOR EACH ROW
        WHEN (NEW.flags IS NOT NULL AND NEW.attempts > 0 AND 'held' = ANY (NEW.flags))
        EXECUTE FUNCTION ledger_refuse('a held win is never sent')""",
}


def added(table: str) -> migrations.SeparateDatabaseAndState:
    columns = ", ".join(f"ADD COLUMN IF NOT EXISTS {name} {type}" for name, (type, _) in COLUMNS[table].items())
    return migrations.SeparateDatabaseAndState(
        [BrieflyLockingSQL(f"ALTER TABLE wallet_{table} {columns}; {GUARDS[table]}")],
        [migrations.AddField(table, name, field) for name, (_, field) in COLUMNS[table].items()],
    )


INDEXES = [
    ("session", models.Index(fields=["operator", "player", "id"], name="session_by_player")),
    ("transaction", models.Index(fields=["id"], condition=Q(flags__isnull=False), name="transaction_flagged")),
    (
        "transaction",
        models.Index(
            fields=["operator", "grant_id"],
            condition=Q(grant_id__isnull=False, operation="win"),
            name="transaction_won_on_grant",
        ),
    ),
]


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("wallet", "0006_catalogue")]

    operations = [*map(added, COLUMNS), *(add_index(migrations.AddIndex(*index)) for index in INDEXES)]
