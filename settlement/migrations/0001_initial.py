import django.db.models.deletion
from django.db import migrations, models

from settlement.migrations import _initial_guards


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("wallet", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PayTable",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("figures", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("alive_until", models.DateTimeField(null=True)),
                ("clock_offset_ms", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="wallet.game",
                    ),
                ),
                ("game", models.TextField()),
                ("limits", models.JSONField()),
                ("void_after_seconds", models.PositiveIntegerField()),
                ("video_url", models.TextField(null=True)),
                (
                    "pay_table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="settlement.paytable"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Feed",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("priority", models.IntegerField(default=0)),
                (
                    "reported",
                    models.TextField(
                        choices=[("ok", "Ok"), ("degraded", "Degraded"), ("down", "Down"), ("lost", "Lost")],
                        default="ok",
                    ),
                ),
                ("is_cut_off", models.BooleanField(default=False)),
                ("caught_up_to", models.BigIntegerField(null=True)),
                (
                    "pulse",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="settlement.pulse"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="feeds",
                        to="settlement.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TableRound",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("key", models.TextField(db_collation="C")),
                ("created_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField(null=True)),
                ("version", models.IntegerField(default=0)),
                ("is_current", models.BooleanField(default=False)),
                (
                    "state",
                    models.TextField(
                        choices=[
                            ("betting", "Betting"),
                            ("closed", "Closed"),
                            ("held", "Held"),
                            ("abnormal", "Abnormal"),
                            ("settled", "Settled"),
                            ("voided", "Voided"),
                        ]
                    ),
                ),
                ("flagged", models.BooleanField(default=False)),
                ("disputed", models.BooleanField(default=False)),
                ("cards", models.JSONField(default=dict)),
                ("rev", models.BigIntegerField(null=True)),
                ("result", models.JSONField(null=True)),
                ("complete", models.BooleanField(default=False)),
                ("refund_bets_after", models.DateTimeField(null=True)),
                ("void_at", models.DateTimeField(null=True)),
                ("first_settled_at", models.DateTimeField(null=True)),
                (
                    "feed",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="settlement.feed",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="settlement.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "round", "rev", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("rev", models.BigIntegerField()),
                ("result", models.JSONField()),
                ("complete", models.BooleanField()),
                ("problem", models.TextField(null=True)),
                ("reason", models.TextField(null=True)),
                ("received_at", models.DateTimeField()),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="settlement.tableround",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Payout",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField()),
                ("done_through", models.UUIDField(null=True)),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="settlement.tableround"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "code",
                    models.TextField(
                        choices=[
                            ("RESULT_INCONSISTENT", "Result Inconsistent"),
                            ("RESULT_CONFLICT", "Result Conflict"),
                            ("LATE_BETS", "Late Bets"),
                            ("FEED_GAP", "Feed Gap"),
                            ("DISPUTED", "Disputed"),
                            ("CANCELLED", "Cancelled"),
                            ("TIMED_OUT", "Timed Out"),
                            ("DECIDED_BY_STAFF", "Decided By Staff"),
                        ]
                    ),
                ),
                ("text", models.TextField()),
                ("created_at", models.DateTimeField(db_index=True)),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="notes", to="settlement.tableround"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bet",
            fields=[
                (
                    "transaction",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="wallet.transaction",
                    ),
                ),
                ("player_round_id", models.UUIDField()),
                ("placed_at", models.DateTimeField()),
                ("wagers", models.JSONField()),
                ("places", models.SmallIntegerField()),
                ("returns", models.JSONField(null=True)),
                ("win_id", models.UUIDField(null=True)),
                ("is_refunded", models.BooleanField(default=False)),
                (
                    "pay_table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="settlement.paytable",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bets",
                        to="settlement.tableround",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="tableround",
            index=models.Index(condition=models.Q(("is_current", True)), fields=["table"], name="table_round_current"),
        ),
        migrations.AddIndex(
            model_name="tableround",
            index=models.Index(
                condition=models.Q(("void_at__isnull", False)), fields=["void_at"], name="table_round_unfinished"
            ),
        ),
        migrations.AddIndex(
            model_name="tableround",
            index=models.Index(
                condition=models.Q(("disputed", True)), fields=["table", "id"], name="table_round_disputed"
            ),
        ),
        migrations.AddIndex(
            model_name="tableround",
            index=models.Index(
                condition=models.Q(("flagged", True)), fields=["table", "id"], name="table_round_flagged"
            ),
        ),
        migrations.AddIndex(
            model_name="tableround",
            index=models.Index(fields=["table", "id"], name="table_round_by_table"),
        ),
        migrations.AddConstraint(
            model_name="tableround",
            constraint=models.UniqueConstraint(fields=("key", "table"), name="table_round_key"),
        ),
        migrations.AddConstraint(
            model_name="tableround",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("state__in", ["settled", "voided"]), ("void_at", None)),
                    models.Q(("state__in", ["betting", "closed", "held", "abnormal"]), ("void_at__isnull", False)),
                    _connector="OR",
                ),
                name="table_round_ends",
            ),
        ),
        migrations.AddConstraint(
            model_name="tableround",
            constraint=models.CheckConstraint(
                condition=models.Q(("result", None), ("state", "settled"), _negated=True), name="table_round_result"
            ),
        ),
        migrations.AddIndex(
            model_name="bet",
            index=models.Index(fields=["round", "player_round_id"], name="bet_by_player"),
        ),
        *_initial_guards.OPERATIONS,
    ]
