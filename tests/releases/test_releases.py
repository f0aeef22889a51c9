"""Each release's programs keep working, and what it stored still opens. A folder here is never edited."""

import json
import os
from pathlib import Path
from types import SimpleNamespace
from uuid import uuid4

import psycopg
import pytest

from tests.releases.public import promises
from tests.support.commands import Server, croupier, postgresql_program
from tests.support.office import Clerk
from tests.support.partners import Partner, Seat
from tests.support.waiting import eventually
from tests.support.wallet import ScriptedWallet

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/database.sql"))
assert RELEASES
pytestmark = [pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)]

# As text, or an amount would be read as a float.
_AS_TEXTS = "SELECT (SELECT json_object_agg(key, value) FROM json_each_text(row_to_json(t))) FROM {table} t"


@pytest.fixture
def new_database():
    server, names = os.environ["DATABASE_URL"], []

    def make(dump):
        names.append(f"release_{uuid4().hex}")
        postgresql_program("createdb", f"--maintenance-db={server}", names[-1])
        url = f"{server.rpartition('/')[0]}/{names[-1]}"
        postgresql_program("psql", url, "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=on", f"--file={dump}")
        return url

    yield make
    for name in names:
        postgresql_program("dropdb", f"--maintenance-db={server}", "--force", name)


@pytest.fixture
def upgraded(release, new_database, tmp_path):
    said, url = json.loads((release / "answers.json").read_text()), new_database(release / "database.sql")
    settings = {"DATABASE_URL": url, "SECRET_KEY": "any", "CROUPIER_ENCRYPTION_KEYS": said["encryption_key"]}
    before = rows_of(url)
    migrated = croupier("migrate", cwd=tmp_path, **settings)
    assert migrated.returncode == 0, migrated.stderr
    return SimpleNamespace(url=url, settings=settings, said=said, rows_before=before)


def rows_of(url):
    with psycopg.connect(url) as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        return {table: [row for (row,) in connection.execute(_AS_TEXTS.format(table=table))] for (table,) in tables}


def schema_of(url):
    return postgresql_program("pg_dump", "--schema-only", "--no-owner", "--restrict-key=fixed", url)


def includes(now, then):
    """A later version may add fields."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and includes(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(includes, now, then))
    return now == then


def test_all_that_was_public_still_is(release):
    assert set((release / "public.txt").read_text().splitlines()) - set(promises()) == set()


def test_its_database_migrates_to_the_schema_of_a_new_one_with_every_row_whole(upgraded, new_database, tmp_path):
    # Through a dump too, since PostgreSQL rewords a constraint that it reads back.
    (tmp_path / "new.sql").write_bytes(schema_of(os.environ["DATABASE_URL"]))
    (tmp_path / "old.sql").write_bytes(schema_of(upgraded.url))
    new, old = (schema_of(new_database(tmp_path / name)).decode() for name in ("new.sql", "old.sql"))
    assert old == new

    after = rows_of(upgraded.url)
    for table, rows in upgraded.rows_before.items():
        assert all(any(includes(kept, row) for kept in after[table]) for row in rows), table


def test_its_database_gives_the_same_answers_and_pays_what_it_owed(upgraded, tmp_path):
    said = upgraded.said
    with psycopg.connect(upgraded.url, autocommit=True) as connection, ScriptedWallet("lucky-secret") as wallet:
        connection.execute("UPDATE wallet_operator SET wallet_url = %s", [f"{wallet.url}/wallet"])
        connection.execute("UPDATE wallet_heartbeat SET beat_at = now() + '1 day'")  # No sweep changes anything yet.
        with Server("serve", cwd=tmp_path, CROUPIER_STREAM="false", **upgraded.settings) as serve:
            operator = Partner(serve.url, "X-Operator-Id", "lucky", "lucky-secret")
            provider = Partner(serve.url, "X-Provider-Id", "spinworks", "spinworks-secret")
            seat = Seat(provider, said["session"], "Zoë", "EUR")

            for path, answer in said["reads"].items():
                assert includes(operator.get(path).json, answer), path
            for id, reply in (
                ("confirmed", seat.bet("confirmed", "12.50")),
                ("cancelled", seat.bet("cancelled", round_id="r4")),
            ):
                assert includes([reply.status, reply.json], said["repeats"][id])
            with (clerk := Clerk(serve.url)).http:
                clerk.log_in("platform-support")
                assert "Disputed: rev 2 failed its check" in clerk.find("disputed")
            assert wallet.calls == []

            connection.execute("DELETE FROM wallet_heartbeat")
            [paid] = eventually(lambda: wallet.got("win"))
            assert (paid["transaction_id"], paid["amount"]) == (said["owed"], "30")
