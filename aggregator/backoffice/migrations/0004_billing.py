from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("backoffice", "0003_campaigns")]

    operations = [
        # Release 0.1.0 uses these two tables during an upgrade. They can be dropped by the first release that cannot
        # run beside it.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("HourOfPlay"), migrations.DeleteModel("Tally")]
        ),
    ]
