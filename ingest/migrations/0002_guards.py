"""The archive only grows. `ledger_refuse` comes with the ledger's own guards."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ingest", "0001_initial"), ("wallet", "0002_ledger_guards")]

    operations = [
        migrations.RunSQL(
            f"CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ingest_{table} "
            "EXECUTE FUNCTION ledger_refuse('the archive only grows')",
            f"DROP TRIGGER append_only ON ingest_{table}",
        )
        for table in ("message", "event")
    ]
