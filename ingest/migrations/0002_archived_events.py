"""What a stream keeps of its events once they are archived."""

from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models

from wallet.migrations._online import BrieflyLocking


def of_a_stream(name: str, key: str, fields: list[tuple[str, models.Field]]) -> migrations.CreateModel:
    stream = models.ForeignKey("ingest.stream", models.PROTECT, db_constraint=False, db_index=False, related_name="+")
    primary = models.CompositePrimaryKey(
        "stream", key, "part_id", blank=True, editable=False, primary_key=True, serialize=False
    )
    return migrations.CreateModel(
        name, [("pk", primary), ("stream", stream), ("part_id", models.IntegerField()), *fields]
    )


EVENTS = of_a_stream(
    "ArchivedEvents",
    "page",
    [
        ("page", models.BigIntegerField()),
        ("offsets", ArrayField(models.SmallIntegerField())),
        ("hashes", ArrayField(models.BigIntegerField())),
    ],
)
ROUND = of_a_stream(
    "ArchivedRound",
    "round_key",
    [
        ("round_key", models.TextField(db_collation="C")),
        ("is_past_betting", models.BooleanField()),
        ("revs", ArrayField(models.BigIntegerField())),
        ("cards", models.JSONField()),
    ],
)


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("ingest", "0001_initial")]

    operations = [BrieflyLocking([EVENTS, ROUND])]
