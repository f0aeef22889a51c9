"""The records of the feed's files, and of a worker's runs."""

from django.db import migrations, models

from wallet.migrations._online import BrieflyLocking
from wallet.models.fields import AmountField

FEED_PART = migrations.CreateModel(
    "FeedPart",
    [
        ("id", models.AutoField(primary_key=True, serialize=False)),
        (
            "source",
            models.ForeignKey("ingest.source", models.PROTECT, db_constraint=False, db_index=False, related_name="+"),
        ),
        ("month", models.DateField()),
        ("messages_file", models.OneToOneField("archive.file", models.PROTECT, related_name="+")),
        ("events_file", models.OneToOneField("archive.file", models.PROTECT, related_name="+")),
        ("messages", models.IntegerField()),
        ("events", models.IntegerField()),
        ("checksum", AmountField()),
    ],
)
RUN = migrations.CreateModel(
    "ArchiveRun",
    [
        ("id", models.IntegerField(default=1, primary_key=True, serialize=False)),
        ("due_at", models.DateTimeField()),
        ("unfinished_runs", models.IntegerField(default=0)),
        ("failure", models.TextField(default="")),
        ("through", models.DateField(null=True)),
        ("succeeded_at", models.DateTimeField(null=True)),
    ],
    {"abstract": False},
)


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("archive", "0002_guards"), ("ingest", "0003_event_by_message")]

    operations = [BrieflyLocking([FEED_PART, RUN])]
