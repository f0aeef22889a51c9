"""Erasing a player: its record, the one function that changes the ledger for it, and the guards that let it."""

from typing import Any

from django.db import migrations, models
from django.db.models import Q

from wallet.migrations._online import BrieflyLocking, BrieflyLockingSQL, add_index
from wallet.models.fields import EncryptedField

# The player's row comes first. Whoever puts names into rounds for the archive holds a share lock on it.
ERASE = """
CREATE OR REPLACE FUNCTION erase_player(player_id text, name_hash text, moment timestamptz) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    pseudonym text := 'erased-' || player_id;
    known wallet_player;
    transaction_ids uuid[];
    is_unfinished bool;
BEGIN
    SELECT * INTO STRICT known FROM wallet_player WHERE id = player_id AND name <> pseudonym FOR UPDATE;
    UPDATE wallet_player SET name = pseudonym WHERE id = player_id;

    WITH round AS (
        UPDATE wallet_round SET player = pseudonym WHERE operator_id = known.operator_id AND player = known.name
        RETURNING id
    )
    SELECT array_agg(txn.id), bool_or(state IN ('pending', 'attention')) INTO transaction_ids, is_unfinished
    FROM round, LATERAL (SELECT id, state FROM wallet_transaction WHERE round_id = round.id OFFSET 0) AS txn;
    IF is_unfinished THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'a player with unfinished money is not erased';
    END IF;
    DELETE FROM wallet_details WHERE transaction_id = ANY (transaction_ids);
    UPDATE wallet_attempt SET detail = NULL WHERE transaction_id = ANY (transaction_ids) AND detail IS NOT NULL;

    UPDATE wallet_session SET
        player = pseudonym, operator_token = NULL, ip = NULL,
        token = 'erased-' || encode(sha256(convert_to(token, 'UTF8')), 'hex')
    WHERE operator_id = known.operator_id AND player = known.name COLLATE "default";

    UPDATE wallet_grant SET player = pseudonym, reason = CASE WHEN reason IS NOT NULL THEN '[erased]' END
    WHERE operator_id = known.operator_id AND player = known.name;

    UPDATE wallet_block SET reason = NULL, player = CASE
        WHEN lifted_at IS NULL AND (until IS NULL OR until > moment) THEN name_hash ELSE pseudonym
    END
    WHERE operator_id = known.operator_id AND player = known.name COLLATE "default";
END $$"""

_FIXED = "what was recorded never changes"


def fixed_but_by_erasure(table: str, erasable: str, others: str) -> str:
    return f"""
        CREATE OR REPLACE TRIGGER fixed_facts BEFORE UPDATE OF {others} ON {table}
        EXECUTE FUNCTION ledger_refuse('{_FIXED}');
        CREATE OR REPLACE TRIGGER only_erased BEFORE UPDATE OF {erasable} ON {table}
        EXECUTE FUNCTION ledger_refuse_outside('erase_player', '{_FIXED}')"""


GUARDS = [
    """
    CREATE OR REPLACE TRIGGER kept BEFORE UPDATE OF id, operator_id OR DELETE OR TRUNCATE ON wallet_player
    EXECUTE FUNCTION ledger_refuse('a player keeps their id');
    CREATE OR REPLACE TRIGGER only_erased BEFORE UPDATE OF name ON wallet_player
    EXECUTE FUNCTION ledger_refuse_outside('erase_player', 'a player keeps their id and name')""",
    fixed_but_by_erasure(
        "wallet_session", "token, player, operator_token", "id, operator_id, provider_id, game_id, currency, created_at"
    ),
    fixed_but_by_erasure(
        "wallet_round", "player", "id, operator_id, provider_id, provider_round_id, game_id, created_at"
    ),
    fixed_but_by_erasure(
        "wallet_attempt", "detail", "transaction_id, number, verdict, started_at, duration_ms, status"
    ),
    fixed_but_by_erasure(
        "wallet_grant",
        "player",
        "id, operator_id, grant_id, opaque_player_id, provider_id, games, currency, count, stake, starts_at, "
        "expires_at, campaign, brand, country, created_at, provider_game_codes, provider_unit",
    ),
]

KEY_IS_KEPT = """
CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON wallet_namekey
EXECUTE FUNCTION ledger_refuse('the blocks of erased players depend on it')"""

_UNLOCKED: dict[str, Any] = {"db_constraint": False, "on_delete": models.PROTECT}

TABLES = [
    migrations.CreateModel(
        "NameKey",
        [("id", models.SmallIntegerField(primary_key=True, default=1, serialize=False)), ("secret", EncryptedField())],
    ),
    migrations.CreateModel(
        "Erasure",
        [
            ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ("operator", models.ForeignKey("wallet.operator", db_index=False, related_name="+", **_UNLOCKED)),
            ("player", models.OneToOneField("wallet.player", null=True, related_name="erasure", **_UNLOCKED)),
            ("began_at", models.DateTimeField(db_index=True)),
            ("name_hash", models.TextField(null=True)),
            ("identifiers", EncryptedField(default=dict)),
            ("next_attempt_at", models.DateTimeField(null=True)),
            ("obstacle", models.TextField(default="")),
            ("finished_at", models.DateTimeField(null=True)),
        ],
        {
            "indexes": [
                models.Index(fields=["next_attempt_at"], condition=Q(finished_at=None), name="erasure_unfinished")
            ]
        },
    ),
]


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("wallet", "0012_archive_index")]

    operations = [
        *map(BrieflyLockingSQL, [ERASE, *GUARDS]),
        add_index(
            migrations.AddIndex(
                "session",
                models.Index(fields=["created_at"], condition=Q(ip__isnull=False), name="session_with_address"),
            )
        ),
        BrieflyLocking([*TABLES, migrations.RunSQL([KEY_IS_KEPT])]),  # Last, since only this cannot be run twice.
    ]
