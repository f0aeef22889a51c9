"""A row for each player. A trigger adds it with the first session, so the last release's launches add it too."""

from typing import Any

from django.db import migrations, models

from wallet.migrations._online import BrieflyLockingSQL

SESSIONS_PER_COMMIT = 10_000

TABLE = """
CREATE TABLE IF NOT EXISTS wallet_player (
    id text PRIMARY KEY DEFAULT replace(gen_random_uuid()::text, '-', ''),
    operator_id integer NOT NULL,
    name text COLLATE "C" NOT NULL,
    CONSTRAINT player_key UNIQUE (operator_id, name)
);
CREATE INDEX IF NOT EXISTS player_by_name ON wallet_player (name);

CREATE OR REPLACE TRIGGER kept BEFORE UPDATE OR DELETE OR TRUNCATE ON wallet_player
EXECUTE FUNCTION ledger_refuse('a player keeps their id');

CREATE OR REPLACE FUNCTION add_player() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO wallet_player (operator_id, name) VALUES (NEW.operator_id, NEW.player) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER add_player AFTER INSERT ON wallet_session FOR EACH ROW EXECUTE FUNCTION add_player();
"""

BACKFILL = """
INSERT INTO wallet_player (operator_id, name)
SELECT DISTINCT operator_id, player FROM wallet_session WHERE id >= %s AND id < %s ON CONFLICT DO NOTHING"""


def add_earlier_players(apps: Any, editor: Any) -> None:
    with editor.connection.cursor() as cursor:
        [last_id] = cursor.execute("SELECT coalesce(max(id), 0) FROM wallet_session").fetchone()
        for first_id in range(0, last_id + 1, SESSIONS_PER_COMMIT):
            cursor.execute(BACKFILL, [first_id, first_id + SESSIONS_PER_COMMIT])


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("wallet", "0003_monitoring")]

    operations = [
        migrations.SeparateDatabaseAndState(
            [BrieflyLockingSQL(TABLE)],
            [
                migrations.CreateModel(
                    "Player",
                    [
                        ("id", models.TextField(primary_key=True, serialize=False)),
                        (
                            "operator",
                            models.ForeignKey(
                                "wallet.operator", models.PROTECT, db_constraint=False, db_index=False, related_name="+"
                            ),
                        ),
                        ("name", models.TextField(db_collation="C")),
                    ],
                    {
                        "constraints": [models.UniqueConstraint(fields=["operator", "name"], name="player_key")],
                        "indexes": [models.Index(fields=["name"], name="player_by_name")],
                    },
                )
            ],
        ),
        migrations.RunPython(add_earlier_players),
    ]
