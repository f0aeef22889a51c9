import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("wallet", "0011_game_endings"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClosedMonth",
            fields=[
                ("month", models.DateField(primary_key=True, serialize=False)),
                ("began_at", models.DateTimeField()),
                ("closed_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="OperatorMonth",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "operator", "month", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("time_zone", models.TextField()),
                ("midnights", django.contrib.postgres.fields.ArrayField(base_field=models.DateTimeField(), size=None)),
                ("digest", models.TextField()),
                ("unfinished", models.JSONField()),
                (
                    "month",
                    models.ForeignKey(
                        db_column="month",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="operators",
                        to="reconciliation.closedmonth",
                    ),
                ),
                (
                    "operator",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.operator",
                    ),
                ),
            ],
        ),
    ]
