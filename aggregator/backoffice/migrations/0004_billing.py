from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("backoffice", "0003_campaigns")]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.TextField(
                choices=[
                    ("report", "Report"),
                    ("statement", "Statement"),
                    ("import_games", "Import Games"),
                    ("campaign", "Campaign"),
                    ("month_end", "Month End"),
                    ("rates", "Rates"),
                ]
            ),
        ),
        migrations.AlterField(
            model_name="proposal",
            name="action",
            field=models.TextField(
                choices=[
                    ("settle", "Settle"),
                    ("void", "Void"),
                    ("refund", "Refund"),
                    ("reissue", "Reissue"),
                    ("settle_outside", "Settle Outside"),
                    ("issue", "Issue"),
                    ("credit", "Credit"),
                ]
            ),
        ),
        # Release 0.1.0 uses these two tables during an upgrade. They can be dropped by the first release that cannot
        # run beside it.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("HourOfPlay"), migrations.DeleteModel("Tally")]
        ),
    ]
