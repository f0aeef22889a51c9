"""Grants, blocks, a play's details, and the parties' new settings."""

import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models

import wallet.models.fields
from wallet.migrations._online import BrieflyLocking

GUARDS = """
CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON wallet_grant EXECUTE FUNCTION ledger_refuse('nothing is ever deleted');
CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON wallet_block EXECUTE FUNCTION ledger_refuse('nothing is ever deleted');

CREATE TRIGGER kept BEFORE UPDATE OR DELETE OR TRUNCATE ON wallet_details
EXECUTE FUNCTION ledger_refuse('what was recorded never changes');

CREATE TRIGGER fixed_facts BEFORE UPDATE OF
    id, operator_id, grant_id, player, opaque_player_id, provider_id, games, currency, count, stake, starts_at,
    expires_at, campaign, brand, country, created_at, provider_game_codes, provider_unit
ON wallet_grant EXECUTE FUNCTION ledger_refuse('what was recorded never changes');

CREATE TRIGGER stays_ended BEFORE UPDATE ON wallet_grant FOR EACH ROW
WHEN (OLD.stage NOT IN ('pending', 'active') AND (NEW.stage IN ('pending', 'active') OR NEW.used > OLD.used))
EXECUTE FUNCTION ledger_refuse('a grant that was cancelled or failed takes no more rounds');
"""

OPERATIONS = [
    migrations.CreateModel(
        name="Details",
        fields=[
            (
                "transaction",
                models.OneToOneField(
                    on_delete=django.db.models.deletion.PROTECT,
                    primary_key=True,
                    related_name="details",
                    serialize=False,
                    to="wallet.transaction",
                ),
            ),
            ("text", models.TextField()),
        ],
    ),
    migrations.AddField(
        model_name="operator",
        name="hold_wins_over",
        field=models.JSONField(db_default={}, default=dict),
    ),
    migrations.AddField(
        model_name="operator",
        name="maintenance_until",
        field=models.DateTimeField(null=True),
    ),
    migrations.AddField(
        model_name="operator",
        name="max_bet",
        field=models.JSONField(db_default={}, default=dict),
    ),
    migrations.AddField(
        model_name="provider",
        name="replay_url",
        field=models.TextField(db_default="", default=""),
    ),
    migrations.AddField(
        model_name="provider",
        name="api_lists_games",
        field=models.BooleanField(db_default=True, default=True),
    ),
    migrations.AddField(
        model_name="provider",
        name="api_takes_grants",
        field=models.BooleanField(db_default=True, default=True),
    ),
    migrations.CreateModel(
        name="Block",
        fields=[
            ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ("player", models.TextField()),
            ("reason", models.TextField(null=True)),
            ("until", models.DateTimeField(null=True)),
            ("created_at", models.DateTimeField()),
            ("lifted_at", models.DateTimeField(null=True)),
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
        ],
        options={
            "indexes": [models.Index(fields=["operator", "player", "id"], name="block_by_player")],
            "constraints": [
                models.UniqueConstraint(
                    condition=models.Q(("lifted_at", None)), fields=("operator", "player"), name="block_in_force"
                )
            ],
        },
    ),
    migrations.CreateModel(
        name="Grant",
        fields=[
            ("id", models.UUIDField(primary_key=True, serialize=False)),
            ("grant_id", models.TextField(db_collation="C")),
            ("player", models.TextField(db_collation="C")),
            ("games", django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None)),
            ("currency", models.TextField()),
            ("count", models.IntegerField()),
            ("stake", wallet.models.fields.AmountField()),
            ("starts_at", models.DateTimeField(null=True)),
            ("expires_at", models.DateTimeField()),
            ("campaign", models.TextField(null=True)),
            ("brand", models.TextField(null=True)),
            ("country", models.TextField(null=True)),
            ("created_at", models.DateTimeField()),
            (
                "provider_game_codes",
                django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None),
            ),
            ("provider_unit", models.TextField(null=True)),
            ("used", models.IntegerField(default=0)),
            ("stage", models.TextField()),
            ("reason", models.TextField(null=True)),
            ("owed_call", models.TextField(null=True)),
            ("attempts", models.IntegerField(default=0)),
            ("next_attempt_at", models.DateTimeField(null=True)),
            (
                "opaque_player",
                models.ForeignKey(
                    db_constraint=False,
                    db_index=False,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="+",
                    to="wallet.player",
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
        ],
        options={
            "indexes": [
                models.Index(fields=["operator", "id"], name="grant_by_operator"),
                models.Index(fields=["player", "id"], name="grant_by_player"),
                models.Index(
                    condition=models.Q(("campaign__isnull", False)),
                    fields=["operator", "campaign", "id"],
                    name="grant_in_campaign",
                ),
                models.Index(
                    condition=models.Q(("next_attempt_at__isnull", False)),
                    fields=["provider", "operator", "next_attempt_at"],
                    name="grant_owed",
                ),
                models.Index(
                    condition=models.Q(("attempts__gte", 7), ("next_attempt_at__isnull", False)),
                    fields=["provider"],
                    name="grant_overdue",
                ),
            ],
            "constraints": [
                models.UniqueConstraint(fields=("operator", "grant_id"), name="grant_key"),
                models.CheckConstraint(
                    condition=models.Q(("used__gte", 0), ("used__lte", models.F("count"))), name="grant_within_count"
                ),
            ],
        },
    ),
    migrations.RunSQL([GUARDS]),
]


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("wallet", "0007_controls")]

    operations = [BrieflyLocking(OPERATIONS)]
