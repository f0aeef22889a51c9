"""What a session, round and transaction keep of a brand and of units. Each table is locked for an instant, alone."""

from django.db import migrations, models

from wallet.migrations._online import BrieflyLockingSQL

COLUMNS = {
    "session": ["brand", "provider_unit", "wallet_unit"],
    "round": ["brand"],
    "transaction": ["brand", "amount_as_sent"],
}

ROUND_GUARD = """
CREATE OR REPLACE TRIGGER fixed_currency BEFORE UPDATE ON wallet_round FOR EACH ROW
WHEN (NEW.void_count < OLD.last_position
      AND (OLD.session_id, OLD.currency, OLD.brand) IS DISTINCT FROM (NEW.session_id, NEW.currency, NEW.brand))
EXECUTE FUNCTION ledger_refuse('the currency of a round in use never changes')"""


def added(table: str) -> str:
    guard = f"""
        CREATE OR REPLACE TRIGGER fixed_brand BEFORE UPDATE OF {", ".join(COLUMNS[table])} ON wallet_{table}
        EXECUTE FUNCTION ledger_refuse('what was recorded never changes')"""
    columns = ", ".join(f"ADD COLUMN IF NOT EXISTS {column} text" for column in COLUMNS[table])
    return f"ALTER TABLE wallet_{table} {columns}; {ROUND_GUARD if table == 'round' else guard}"


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("wallet", "0004_players")]

    operations = [
        migrations.SeparateDatabaseAndState(
            [BrieflyLockingSQL(added(table))],
            [migrations.AddField(table, column, models.TextField(null=True)) for column in columns],
        )
        for table, columns in COLUMNS.items()
    ]
