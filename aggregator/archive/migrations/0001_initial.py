"""The archive's records."""

from django.db import migrations, models

from wallet.migrations._online import BrieflyLocking
from wallet.models.fields import AmountField

STATES = [("unverified", "Unverified"), ("current", "Current"), ("discarded", "Discarded")]

PART = migrations.CreateModel(
    "Part",
    [
        ("id", models.AutoField(primary_key=True, serialize=False)),
        (
            "operator",
            models.ForeignKey("wallet.operator", models.PROTECT, db_constraint=False, db_index=False, related_name="+"),
        ),
        ("month", models.DateField()),
        ("version", models.IntegerField(default=1)),
        ("first_id", models.UUIDField()),
        ("last_id", models.UUIDField()),
        ("first_at", models.DateTimeField()),
        ("last_at", models.DateTimeField()),
        ("rounds", models.IntegerField()),
        ("transactions", models.IntegerField()),
    ],
    {
        "indexes": [
            models.Index(fields=["operator", "last_at"], name="part_by_time"),
            models.Index(fields=["last_id", "first_id"], name="part_by_ids"),
        ]
    },
)
FILE = migrations.CreateModel(
    "File",
    [
        ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
        ("path", models.TextField(unique=True)),
        ("table", models.TextField()),
        ("sha256", models.TextField()),
        ("size_bytes", models.BigIntegerField()),
        ("state", models.TextField(choices=STATES, default="unverified")),
        ("part", models.ForeignKey("archive.part", models.PROTECT, null=True, db_index=False, related_name="files")),
    ],
    {
        "constraints": [
            models.UniqueConstraint(
                fields=["part", "table"], condition=models.Q(state="current"), name="file_one_current"
            )
        ],
        "indexes": [models.Index(fields=["state"], condition=~models.Q(state="current"), name="file_leftover")],
    },
)
COPY = migrations.CreateModel(
    "Copy",
    [
        (
            "round",
            models.OneToOneField("wallet.round", models.PROTECT, primary_key=True, serialize=False, related_name="+"),
        ),
        ("part", models.ForeignKey("archive.part", models.PROTECT, related_name="+")),
        ("checksum", AmountField(null=True)),
    ],
)


class Migration(migrations.Migration):
    atomic = False
    initial = True

    dependencies = [("wallet", "0012_archive_index")]

    operations = [BrieflyLocking([PART, FILE, COPY])]
