from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("wallet", "0002_ledger_guards")]

    operations = [
        migrations.RunSQL(
            # A row lives for a moment, so compressing it would be wasted.
            "ALTER TABLE wallet_change SET UNLOGGED, ALTER body SET STORAGE EXTERNAL",
            reverse_sql="ALTER TABLE wallet_change SET LOGGED, ALTER body SET STORAGE EXTENDED",
        )
    ]
