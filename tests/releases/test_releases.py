"""Each release's programs keep working, and what it stored still opens. A folder here is never edited."""

import json
import os
import shutil
from pathlib import Path
from types import SimpleNamespace
from uuid import uuid4

import psycopg
import pytest

from tests.releases.public import promises
from tests.shipping.traffic import until_decided
from tests.support.commands import Server, croupier, postgresql_program
from tests.support.office import Clerk
from tests.support.partners import Partner, Seat
from tests.support.waiting import eventually
from tests.support.wallet import ScriptedWallet

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/database.sql"))
assert RELEASES
WITH_AN_ARCHIVE = [release for release in RELEASES if (release / "archive").is_dir()]

# As text, or an amount would be read as a float.
_AS_TEXTS = "SELECT (SELECT json_object_agg(key, value) FROM json_each_text(row_to_json(t))) FROM {table} t"
WIN_OF_THE_FIRST_RELEASE = (
    '{"player":"Zoë","currency":"EUR","session":"%s","token":null,"provider":"spinworks","game":"gold-reels",'
    '"transaction_id":"%s","round_id":"%s","provider_transaction_id":"owed","amount":"30","kind":"normal",'
    '"round_closed":false,"refers_to_transaction_id":"%s"}'
)
NEW_SETTINGS = """
[[operators]]
code = "lucky"
secrets = ["lucky-secret"]
wallet_url = "%s/wallet"
currencies = ["EUR"]
brands = [{ code = "red" }]
units = { EUR = { code = "cEUR", size = "0.01" } }

[[providers]]
code = "spinworks"
secrets = ["spinworks-secret"]
games = [{ code = "gold-reels", provider_game_code = "1000", blocked_countries = ["US"] }]
"""


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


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
    if (release / "archive").is_dir():
        settings["CROUPIER_ARCHIVE_URL"] = str(shutil.copytree(release / "archive", tmp_path / "archive"))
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
                answer.pop("version", None)  # of the Croupier that made the report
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


def test_a_win_that_was_paid_and_never_answered_is_retried_as_it_was_whatever_has_been_set_since(upgraded, tmp_path):
    said, file = upgraded.said, tmp_path / "parties.toml"
    with psycopg.connect(upgraded.url, autocommit=True) as connection, ScriptedWallet("lucky-secret") as wallet:
        owed = connection.execute("SELECT round_id, target_id FROM wallet_transaction WHERE id = %s", [said["owed"]])
        round_id, bet_id = owed.fetchone()
        first_attempt = WIN_OF_THE_FIRST_RELEASE % (said["session"], said["owed"], round_id, bet_id)
        as_croupier = Partner(wallet.url, "X-Operator-Id", "lucky", "lucky-secret")
        assert as_croupier.post("/wallet/win", first_attempt.encode()).status == 200
        file.write_text(NEW_SETTINGS % wallet.url)
        for command in ["finish-upgrade"], ["provision", str(file)]:
            assert (ran := croupier(*command, cwd=tmp_path, **upgraded.settings)).returncode == 0, ran.stderr

        with Server("serve", cwd=tmp_path, CROUPIER_STREAM="false", **upgraded.settings) as serve:
            provider = Partner(serve.url, "X-Provider-Id", "spinworks", "spinworks-secret")
            eventually(lambda: provider.get("/provider/v1/transactions/owed")["state"] == "confirmed")

        assert [call.raw.decode() for call in wallet.got("win")] == [first_attempt] * 2
        assert wallet.balance("Zoë") == 130
        [counts] = connection.execute(
            "SELECT count(DISTINCT (operator_id, player)), (SELECT count(*) FROM wallet_player) FROM wallet_session"
        )
        assert counts[0] == counts[1] > 0


@pytest.mark.parametrize("release", WITH_AN_ARCHIVE, ids=lambda path: path.name)
def test_its_archive_is_whole_and_a_late_repeat_gets_its_first_answer(upgraded, tmp_path):
    verified, archived = croupier("archive", "--verify", cwd=tmp_path, **upgraded.settings), upgraded.said["archived"]
    assert verified.returncode == 0, verified.stdout + verified.stderr
    with psycopg.connect(upgraded.url, autocommit=True) as connection:
        connection.execute("UPDATE wallet_heartbeat SET beat_at = now() + '1 day'")  # No sweep calls a wallet.

    with Server("serve", cwd=tmp_path, CROUPIER_STREAM="false", **upgraded.settings) as serve:
        provider = Partner(serve.url, "X-Provider-Id", "spinworks", "spinworks-secret")
        repeat = until_decided(Seat(provider, archived["session"], "ann", "EUR").bet, "archived", "20", round_id="old")

    assert (repeat.status, includes(repeat.json, archived["bet"])) == (200, True)
