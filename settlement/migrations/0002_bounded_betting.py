"""Format 2: a round that 0.1.0 opened with a far-off close is voided in good time."""

from django.db import migrations

from wallet.migrations._online import refuse_old_writers

BOUND = """
UPDATE settlement_tableround AS round
SET void_at = now() + interval '1 hour' + make_interval(secs => settlement_table.void_after_seconds)
FROM settlement_table
WHERE settlement_table.entry_id = round.table_id AND round.state = 'betting'
  AND round.void_at > now() + interval '1 hour' + make_interval(secs => settlement_table.void_after_seconds)"""


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("settlement", "0001_initial"), ("wallet", "0002_wins_in_doubt")]

    operations = [migrations.RunSQL(BOUND), refuse_old_writers("settlement_tableround")]
