"""What was bet and what was dealt are evidence. `ledger_refuse` comes with the ledger's own guards."""

from django.db import migrations

KEPT = ["table", "paytable", "tableround", "revision", "note", "bet"]

FIXED_COLUMNS = {
    "table": "entry_id, game",
    "paytable": "id, figures",
    "tableround": "id, table_id, key, feed_id, created_at, closes_at",
    "revision": "round_id, rev, result, complete, problem, reason, received_at",
    "note": "id, round_id, code, text, created_at",
    "bet": "transaction_id, round_id, player_round_id, placed_at, wagers, pay_table_id, places",
}

STAYS_REFUNDED = """
CREATE TRIGGER stays_refunded BEFORE UPDATE ON settlement_bet FOR EACH ROW
WHEN (OLD.is_refunded) EXECUTE FUNCTION ledger_refuse('a refunded bet is never paid')"""

OPERATIONS = [
    migrations.RunSQL(STAYS_REFUNDED, "DROP TRIGGER stays_refunded ON settlement_bet"),
    *(
        migrations.RunSQL(
            f"CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON settlement_{table} "
            "EXECUTE FUNCTION ledger_refuse('nothing is ever deleted')",
            f"DROP TRIGGER kept ON settlement_{table}",
        )
        for table in KEPT
    ),
    *(
        migrations.RunSQL(
            f"CREATE TRIGGER fixed_facts BEFORE UPDATE OF {columns} ON settlement_{table} "
            "EXECUTE FUNCTION ledger_refuse('what was recorded never changes')",
            f"DROP TRIGGER fixed_facts ON settlement_{table}",
        )
        for table, columns in FIXED_COLUMNS.items()
    ),
]
