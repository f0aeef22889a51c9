import datetime

import django.db.models.deletion
import django.db.models.expressions
import django.db.models.lookups
from django.db import migrations, models

import wallet.models.fields
from wallet.migrations import _initial_guards


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("topic", models.TextField()),
                ("body", models.TextField()),
                ("created_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("sweep", models.TextField(primary_key=True, serialize=False)),
                ("beat_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Nonce",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "party", "value", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("party", models.TextField()),
                ("value", models.TextField()),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Operator",
            fields=[
                ("id", models.AutoField(primary_key=True, serialize=False)),
                ("code", models.TextField(unique=True)),
                ("name", models.TextField()),
                ("enabled", models.BooleanField(default=True)),
                ("dialect", models.TextField(default="native")),
                ("secrets", wallet.models.fields.EncryptedField()),
                ("allowed_ips", models.JSONField(default=list)),
                ("wallet_url", models.TextField()),
                ("private_key", wallet.models.fields.EncryptedField(default="")),
                ("currencies", models.JSONField()),
                ("time_zone", models.TextField(default="UTC")),
                ("providers", models.JSONField(null=True)),
                ("bet_deadline_ms", models.PositiveIntegerField()),
                ("deadline_ms", models.PositiveIntegerField()),
                ("max_bets_in_flight", models.PositiveIntegerField()),
                ("max_owed_in_flight", models.PositiveIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Provider",
            fields=[
                ("id", models.AutoField(primary_key=True, serialize=False)),
                ("code", models.TextField(unique=True)),
                ("name", models.TextField()),
                ("enabled", models.BooleanField(default=True)),
                ("dialect", models.TextField(default="native")),
                ("secrets", wallet.models.fields.EncryptedField()),
                ("allowed_ips", models.JSONField(default=list)),
                ("public_key", models.TextField(default="")),
                ("private_key", wallet.models.fields.EncryptedField(default="")),
                ("launch_url", models.TextField(blank=True)),
                ("game_url", models.TextField(default="")),
                ("auto_close_after_seconds", models.PositiveIntegerField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RecentCalls",
            fields=[
                ("operator_id", models.IntegerField(primary_key=True, serialize=False)),
                ("outcomes", models.TextField()),
                ("last_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Total",
            fields=[
                ("key", models.TextField(primary_key=True, serialize=False)),
                ("value", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Alert",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.TextField()),
                ("party", models.TextField()),
                ("text", models.TextField()),
                ("transaction_id", models.UUIDField(null=True)),
                ("round_key", models.TextField(null=True)),
                ("raised_at", models.DateTimeField()),
                ("cleared_at", models.DateTimeField(null=True)),
                ("post_attempts", models.PositiveIntegerField(default=0)),
                ("next_post_at", models.DateTimeField(null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("next_post_at__isnull", False)), fields=["next_post_at"], name="alert_due"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("cleared_at", None)), fields=("kind", "party"), name="alert_one_open"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.AutoField(primary_key=True, serialize=False)),
                ("code", models.TextField(unique=True)),
                ("name", models.TextField()),
                ("enabled", models.BooleanField(default=True)),
                (
                    "provider",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="games", to="wallet.provider"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Session",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.TextField(db_collation="C")),
                ("player", models.TextField()),
                ("currency", models.TextField()),
                ("operator_token", models.TextField(null=True)),
                ("language", models.TextField(null=True)),
                ("country", models.TextField(null=True)),
                ("platform", models.TextField(null=True)),
                ("ip", models.TextField(null=True)),
                ("created_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="wallet.game"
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
                (
                    "provider",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.provider",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("player", models.TextField(db_collation="C")),
                ("provider_round_id", models.TextField(db_collation="C")),
                ("currency", models.TextField()),
                ("created_at", models.DateTimeField()),
                ("last_position", models.IntegerField()),
                ("void_count", models.IntegerField()),
                ("closed_at", models.DateTimeField(null=True)),
                ("closed_by_id", models.UUIDField(null=True)),
                ("auto_close_at", models.DateTimeField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.game",
                    ),
                ),
                (
                    "operator",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.operator",
                    ),
                ),
                (
                    "provider",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.provider",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.session",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Transaction",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("position", models.IntegerField()),
                (
                    "operation",
                    models.TextField(
                        choices=[
                            ("bet", "bet"),
                            ("win", "win"),
                            ("rollback", "rollback"),
                            ("round-close", "round-close"),
                            ("tombstone", "tombstone"),
                        ]
                    ),
                ),
                (
                    "kind",
                    models.TextField(
                        choices=[
                            ("normal", "normal"),
                            ("free_round", "free_round"),
                            ("jackpot", "jackpot"),
                            ("promo", "promo"),
                        ]
                    ),
                ),
                ("amount", wallet.models.fields.AmountField()),
                ("currency", models.TextField()),
                ("round_closed", models.BooleanField()),
                ("created_at", models.DateTimeField()),
                ("provider_transaction_id", models.TextField(db_collation="C", null=True)),
                ("provider_reference", models.TextField(null=True)),
                ("caller_operator_id", models.IntegerField(null=True)),
                ("terms", models.TextField(null=True)),
                (
                    "state",
                    models.TextField(
                        choices=[
                            ("pending", "pending"),
                            ("confirmed", "confirmed"),
                            ("refused", "refused"),
                            ("cancelled", "cancelled"),
                            ("skipped", "skipped"),
                            ("attention", "attention"),
                            ("resolved", "resolved"),
                        ]
                    ),
                ),
                ("code", models.TextField(null=True)),
                ("message", models.TextField(null=True)),
                ("balance", wallet.models.fields.AmountField(null=True)),
                ("awaits_balance", models.BooleanField()),
                ("decided_at", models.DateTimeField(null=True)),
                (
                    "resolution",
                    models.TextField(
                        choices=[
                            ("reissued", "reissued"),
                            ("rolled_back", "rolled_back"),
                            ("settled_outside", "settled_outside"),
                        ],
                        null=True,
                    ),
                ),
                ("resolved_at", models.DateTimeField(null=True)),
                ("attempts", models.IntegerField()),
                ("scheduled_attempts", models.IntegerField()),
                ("last_attempt_at", models.DateTimeField(null=True)),
                ("lease_until", models.DateTimeField(null=True)),
                ("next_attempt_at", models.DateTimeField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.game",
                    ),
                ),
                (
                    "operator",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.operator",
                    ),
                ),
                (
                    "provider",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.provider",
                    ),
                ),
                (
                    "reissue_of",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reissues",
                        to="wallet.transaction",
                    ),
                ),
                (
                    "root",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.transaction",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transactions",
                        to="wallet.round",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.session",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.transaction",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "transaction",
                        "number",
                        "verdict",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.IntegerField()),
                (
                    "verdict",
                    models.TextField(
                        choices=[
                            ("applied", "applied"),
                            ("refused", "refused"),
                            ("unknown", "unknown"),
                            ("lost", "lost"),
                        ]
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("duration_ms", models.IntegerField(null=True)),
                ("status", models.SmallIntegerField(null=True)),
                ("detail", models.TextField(null=True)),
                (
                    "transaction",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempt_log",
                        to="wallet.transaction",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="session",
            constraint=models.UniqueConstraint(fields=("token",), name="session_token"),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(fields=["operator", "id"], name="round_by_operator"),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(fields=["player", "id"], name="round_by_player"),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("auto_close_at__isnull", False)), fields=["auto_close_at"], name="round_idle"
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(
                    ("closed_at", None),
                    django.db.models.lookups.GreaterThan(
                        django.db.models.expressions.CombinedExpression(
                            models.F("closed_at"), "-", models.F("created_at")
                        ),
                        datetime.timedelta(seconds=600),
                    ),
                    _connector="OR",
                ),
                fields=["closed_at", "id"],
                name="round_open",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("provider_round_id", "player", "operator", "provider"), name="round_key"
            ),
        ),
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(fields=["round", "state", "operation", "position"], name="transaction_in_round"),
        ),
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(fields=["operator", "id"], name="transaction_by_operator"),
        ),
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(condition=models.Q(("root__isnull", False)), fields=["root"], name="transaction_family"),
        ),
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(
                condition=models.Q(("state", "pending"), models.Q(("operation", "bet"), _negated=True)),
                fields=["operator", "next_attempt_at"],
                name="transaction_owed",
            ),
        ),
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(
                condition=models.Q(("operation", "bet"), ("state", "pending")),
                fields=["lease_until"],
                name="transaction_bet_lease",
            ),
        ),
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(
                condition=models.Q(("state", "attention")), fields=["operator", "id"], name="transaction_attention"
            ),
        ),
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(
                condition=models.Q(
                    django.db.models.lookups.GreaterThan(
                        django.db.models.expressions.CombinedExpression(
                            models.F("decided_at"), "-", models.F("created_at")
                        ),
                        datetime.timedelta(seconds=600),
                    ),
                    ("balance__lt", 0),
                    ("code", "BET_NOT_FOUND"),
                    _connector="OR",
                ),
                fields=["decided_at"],
                name="transaction_notable",
            ),
        ),
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(
                condition=models.Q(("resolved_at__isnull", False)), fields=["resolved_at"], name="transaction_resolved"
            ),
        ),
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(
                condition=models.Q(("state__in", ["confirmed", "pending"]), _negated=True),
                fields=["state", "id"],
                name="transaction_rare_state",
            ),
        ),
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(
                condition=models.Q(("operation__in", ["bet", "win"]), _negated=True),
                fields=["operation", "id"],
                name="transaction_rare_operation",
            ),
        ),
        migrations.AddConstraint(
            model_name="transaction",
            constraint=models.UniqueConstraint(
                condition=models.Q(("provider_transaction_id__isnull", False)),
                fields=("provider_transaction_id", "provider", "caller_operator_id", "reissue_of"),
                name="transaction_one_per_provider_id",
                nulls_distinct=False,
            ),
        ),
        migrations.AddConstraint(
            model_name="transaction",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("operation", "rollback"),
                    ("reissue_of", None),
                    ("root__isnull", False),
                    models.Q(("state", "skipped"), _negated=True),
                ),
                fields=("root",),
                name="transaction_one_rollback",
            ),
        ),
        migrations.AddConstraint(
            model_name="transaction",
            constraint=models.UniqueConstraint(
                condition=models.Q(("reissue_of__isnull", False)),
                fields=("reissue_of",),
                name="transaction_one_reissue",
            ),
        ),
        migrations.AddConstraint(
            model_name="transaction",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("amount__gte", 0),
                    django.db.models.lookups.LessThanOrEqual(
                        models.Func("amount", function="scale", output_field=models.IntegerField()), 8
                    ),
                    ("amount__gt", -1000000000000000),
                    ("amount__lt", 1000000000000000),
                ),
                name="transaction_amount",
            ),
        ),
        migrations.AddConstraint(
            model_name="transaction",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    django.db.models.lookups.LessThanOrEqual(
                        models.Func("balance", function="scale", output_field=models.IntegerField()), 30
                    ),
                    ("balance__gt", -1000000000000000000000000000000),
                    ("balance__lt", 1000000000000000000000000000000),
                ),
                name="transaction_balance",
            ),
        ),
        migrations.AddConstraint(
            model_name="transaction",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("operation", "bet"), ("state__in", ["pending", "confirmed", "refused", "cancelled"])),
                    models.Q(("operation", "win"), ("state", "refused")),
                    models.Q(("operation__in", ["rollback", "round-close"]), ("state", "skipped")),
                    models.Q(("operation", "tombstone"), ("state", "refused")),
                    models.Q(
                        ("operation__in", ["win", "rollback", "round-close"]),
                        ("state__in", ["pending", "confirmed", "attention", "resolved"]),
                    ),
                    _connector="OR",
                ),
                name="transaction_state",
            ),
        ),
        migrations.AddConstraint(
            model_name="transaction",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("resolution__isnull", False), ("state", "resolved")),
                    models.Q(models.Q(("state", "resolved"), _negated=True), ("resolution", None)),
                    _connector="OR",
                ),
                name="transaction_resolution",
            ),
        ),
        migrations.AddConstraint(
            model_name="transaction",
            constraint=models.CheckConstraint(
                condition=models.Q(("attempts__gt", 1), ("operation", "bet"), _negated=True),
                name="transaction_bet_sent_once",
            ),
        ),
        migrations.RunSQL(
            # A row lives for a moment, so compressing it would be wasted.
            "ALTER TABLE wallet_change SET UNLOGGED, ALTER body SET STORAGE EXTERNAL",
            migrations.RunSQL.noop,
        ),
        *_initial_guards.OPERATIONS,
    ]
