"""What a table round keeps of its bets once they are archived."""

from django.db import migrations, models

from wallet.migrations._online import BrieflyLocking


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("settlement", "0002_bounded_betting")]

    operations = [
        BrieflyLocking(
            [
                migrations.AddField("tableround", "archived_bets", models.IntegerField(default=0, db_default=0)),
                migrations.AddField("tableround", "last_archived_bet_at", models.DateTimeField(null=True)),
            ]
        )
    ]
