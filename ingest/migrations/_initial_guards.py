"""The archive only grows. `ledger_refuse` comes with the ledger's own guards."""

from django.db import migrations

OPERATIONS = [
    migrations.RunSQL(
        f"CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ingest_{table} "
        "EXECUTE FUNCTION ledger_refuse('the archive only grows')",
        f"DROP TRIGGER append_only ON ingest_{table}",
    )
    for table in ("message", "event")
]
