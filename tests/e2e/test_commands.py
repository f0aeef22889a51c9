import json
import os
import re
from decimal import Decimal

import psycopg
import pytest
from cryptography.fernet import Fernet

from aggregator.demo.comparison import Comparison
from aggregator.local import EMBEDDED_SETTINGS_FILE
from aggregator.local.ports import free_port
from aggregator.local.stack import open_stack
from aggregator.providers.registry import DIALECTS
from aggregator.sandbox.provider import Seat
from aggregator.sweeps import SWEEPS
from tests.support.commands import Server, croupier, environment
from tests.support.partners import Partner
from tests.support.world import pretend_workers_are_sweeping

SERVERS = {name: os.environ[name] for name in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "CROUPIER_ENCRYPTION_KEYS")}


def test_the_demo_plays_through_faults_and_ends_with_books_that_agree(tmp_path):
    never_used = SERVERS | {"DATABASE_URL": f"postgresql://u:p@127.0.0.1:{free_port()}/real"}
    result = croupier("demo", "--rounds=40", f"--port={free_port()}", cwd=tmp_path, **never_used)

    assert result.returncode == 0, result.stdout + result.stderr
    assert "The three books agree to the last digit" in result.stdout
    assert re.search(r"Free rounds played: [1-9]", result.stdout)
    assert re.search(r"Summary.*GGR.*disputed_round.*The statement and the ledger agree", result.stdout, re.DOTALL)
    invoice = result.stdout.partition("$ croupier invoice")[2]
    assert re.search(r"Draft.* for Demo Casino Ltd.*demo-studio.*Total.*rates and contracts are made up", invoice, re.S)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_the_demos_books_agree_in_every_other_dialect(tmp_path):
    """They share one data folder, so the database is made only once."""
    for dialect in sorted(DIALECTS.keys() - {"native"}):
        options = "--rounds=12", f"--dialect={dialect}", f"--port={free_port()}", "--data=data"

        result = croupier("demo", *options, cwd=tmp_path)

        assert result.returncode == 0, dialect + result.stdout + result.stderr
        assert ("has given free rounds" in result.stdout) == bool(DIALECTS[dialect].grants)


@pytest.mark.slow
def test_the_demo_makes_up_no_rates_or_contracts_beside_another_operator(tmp_path):
    (file := tmp_path / "real.toml").write_text(
        f'[[operators]]\ncode = "real"\nsecrets = ["{"s" * 32}"]\ncurrencies = ["JPY"]\n'
        f'wallet_url = "http://127.0.0.1:{free_port()}"\n'
    )
    with open_stack(tmp_path / "data", environment()) as stack:
        stack.run("provision", str(file))
        servers = {name: stack.environment[name] for name in SERVERS}

        result = croupier("demo", "--rounds=2", "--use-database-url", f"--port={free_port()}", cwd=tmp_path, **servers)

        assert result.returncode == 0, result.stdout + result.stderr
        assert "adds no rates or contracts" in result.stdout
        with psycopg.connect(servers["DATABASE_URL"]) as database:
            for table in ("billing_rate", "billing_contract", "billing_company"):
                assert database.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,), table


@pytest.mark.parametrize(
    ("provider", "state", "wallet", "agrees"),
    [
        ("-1", "confirmed", "99", True),
        ("-1", "confirmed", "98.99999999", False),
        ("0", "confirmed", "99", False),
        ("-1", "cancelled", "99", False),
        ("0", "pending", "100", False),
    ],
)
def test_the_demos_books_agree_only_when_all_three_do_and_nothing_is_owed(provider, state, wallet, agrees):
    account = {"player": "ann", "currency": "EUR"}
    bet = account | {"transaction_id": "t1", "operation": "bet", "kind": "normal", "state": state, "amount": "1"}
    seats, books = [Seat("s", "ann", "EUR", Decimal(1))], {("ann", "EUR"): Decimal(provider)}

    assert Comparison(seats, books, [bet], [account | {"balance": wallet}], Decimal(100)).agrees is agrees


@pytest.mark.parametrize(
    ("command", "settings", "cause"),
    [
        ("serve", {}, "no database: set DATABASE_URL"),
        ("serve", SERVERS | {"SECRET_KEY": ""}, "SECRET_KEY must be set"),
        ("serve", SERVERS | {"CROUPIER_ENCRYPTION_KEYS": ""}, "CROUPIER_ENCRYPTION_KEYS must be set"),
        ("serve", SERVERS | {"CROUPIER_ENCRYPTION_KEYS": "hunter2"}, "key 1 is not a Fernet key"),
        ("worker", SERVERS | {"REDIS_URL": "127.0.0.1:6379"}, "REDIS_URL must begin with redis://"),
        ("worker", SERVERS | {"REDIS_URL": ""}, "no Redis: set REDIS_URL"),
        (
            "migrate",
            SERVERS | {"DATABASE_URL": "postgresql://u:hunter2@127.0.0.1:{closed}/x"},
            "database is unavailable",
        ),
        (
            "up",
            {"CROUPIER_CACHE": "cache", "CROUPIER_CONDA_CHANNEL": "file:///no/such/channel"},
            "could not be downloaded",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_problem_of_set_up_ends_in_one_clear_line(tmp_path, command, settings, cause):
    settings = {name: value.replace("{closed}", str(free_port())) for name, value in settings.items()}
    options = [f"--port={free_port()}"] if command in ("serve", "up") else []

    result = croupier(command, *options, cwd=tmp_path, **settings)

    [line] = [line for line in result.stderr.splitlines() if not line.startswith("Installing")]
    assert (result.returncode, cause in line, "hunter2" in line) == (1, True, False), line


def test_a_command_whose_embedded_database_is_stopped_says_what_starts_it(tmp_path):
    left_by_up = SERVERS | {"DATABASE_URL": f"postgresql://u:p@127.0.0.1:{free_port()}/x"}
    (tmp_path / EMBEDDED_SETTINGS_FILE).write_text(json.dumps(left_by_up))

    result = croupier("migrate", cwd=tmp_path, CROUPIER_DATA=str(tmp_path))

    assert result.stderr.endswith(f"Is `up` running on {tmp_path}?\n")


@pytest.fixture
def parties(world):
    """The test run's own database, on the real clock."""
    world.configure("spinworks", allowed_ips=["192.0.2.7"])
    world.use_real_clock()


@pytest.mark.usefixtures("parties")
def test_a_wrong_encryption_key_stops_serve_at_once(tmp_path):
    wrong = SERVERS | {"CROUPIER_ENCRYPTION_KEYS": Fernet.generate_key().decode()}

    result = croupier("serve", f"--port={free_port()}", cwd=tmp_path, **wrong)

    assert result.stderr == "croupier: CROUPIER_ENCRYPTION_KEYS lacks the key of a stored secret\n"


@pytest.mark.usefixtures("parties")
def test_up_uses_the_servers_that_it_is_given(world, tmp_path):
    with Server("up", "--data=data", cwd=tmp_path, **SERVERS) as up:
        assert len(Partner(up.url, "X-Operator-Id", "lucky", "lucky-secret").get("/api/v1/games")["results"]) == 3
        assert not any(process.name() in ("postgres", "valkey-server") for process in up.family())
    pretend_workers_are_sweeping(SWEEPS)  # Its worker left real heartbeats.


@pytest.mark.usefixtures("parties")
@pytest.mark.parametrize(("proxies", "workers", "status"), [("127.0.0.0/8", 2, 200), ("", 1, 401)])
def test_forwarded_for_counts_only_from_a_trusted_proxy(world, tmp_path, proxies, workers, status):
    with Server("serve", f"--workers={workers}", cwd=tmp_path, CROUPIER_TRUSTED_PROXIES=proxies, **SERVERS) as serve:
        seat = world.seat().via(serve.url)

        def forwarded_for(addresses):
            return seat.provider.post("/provider/v1/balance", {"session": seat.session}, {"X-Forwarded-For": addresses})

        assert forwarded_for("192.0.2.7").status == status
        assert forwarded_for("192.0.2.7, 198.51.100.1").status == 401
