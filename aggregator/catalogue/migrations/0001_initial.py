from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True
    dependencies = [("wallet", "0001_initial")]
    operations = [
        migrations.CreateModel(
            name="GameSync",
            fields=[
                (
                    "provider",
                    models.OneToOneField(
                        "wallet.provider",
                        models.DO_NOTHING,
                        primary_key=True,
                        db_constraint=False,
                        related_name="game_sync",
                        serialize=False,
                    ),
                ),
                ("due_at", models.DateTimeField()),
                ("unfinished_runs", models.IntegerField(default=0)),
                ("failure", models.TextField(default="")),
            ],
        ),
    ]
