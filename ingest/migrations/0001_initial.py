import django.db.models.deletion
from django.db import migrations, models

import wallet.models.fields
from ingest.migrations import _initial_guards


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("settlement", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Source",
            fields=[
                ("id", models.AutoField(primary_key=True, serialize=False)),
                ("code", models.TextField(unique=True)),
                ("name", models.TextField()),
                ("enabled", models.BooleanField(default=True)),
                ("dialect", models.TextField(default="native")),
                ("secrets", wallet.models.fields.EncryptedField()),
                ("allowed_ips", models.JSONField(default=list)),
                ("trust", models.TextField()),
                ("transports", models.JSONField()),
                ("tables", models.JSONField()),
                (
                    "pulse",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="settlement.pulse"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("connection_id", models.UUIDField(null=True)),
                ("received_at", models.DateTimeField()),
                ("body", models.BinaryField()),
                ("verdicts", models.JSONField()),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ingest.source",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Connection",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("address", models.TextField()),
                ("agent", models.TextField(null=True)),
                ("capabilities", models.TextField()),
                ("opened_at", models.DateTimeField()),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="connections", to="ingest.source"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Stream",
            fields=[
                (
                    "feed",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="stream",
                        serialize=False,
                        to="settlement.feed",
                    ),
                ),
                ("name", models.TextField(db_collation="C")),
                ("last_seq", models.BigIntegerField(default=0)),
                ("unknown_events", models.BigIntegerField(default=0)),
                ("unbound_from_id", models.IntegerField(null=True)),
                ("unbound_at_seq", models.BigIntegerField(default=0)),
                (
                    "owner",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ingest.connection"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="streams",
                        to="ingest.source",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream", "seq", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("seq", models.BigIntegerField()),
                ("received_at", models.DateTimeField()),
                ("type", models.TextField()),
                ("content", models.TextField()),
                ("round_key", models.TextField(db_collation="C", null=True)),
                ("position", models.TextField(null=True)),
                ("card", models.TextField(null=True)),
                ("rev", models.BigIntegerField(null=True)),
                ("problem", models.TextField(null=True)),
                (
                    "message",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ingest.message",
                    ),
                ),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="ingest.stream",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["source", "id"], name="message_by_source"),
        ),
        migrations.AddConstraint(
            model_name="stream",
            constraint=models.UniqueConstraint(fields=("source", "name"), name="stream_name"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("round_key__isnull", False)), fields=["stream", "round_key"], name="event_in_round"
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["stream", "received_at"], name="event_by_time"),
        ),
        *_initial_guards.OPERATIONS,
    ]
