"""While the last release may still be running, and after `finish-upgrade`."""

import os
from io import StringIO

import psycopg
import pytest
from django.core.management import CommandError, call_command

from aggregator.provisioning.problems import BadFile
from tests.support import remedies
from tests.wallet.test_wins_in_doubt import fate, put_in_doubt
from wallet import upgrades
from wallet.errors import Refusal
from wallet.models import UnfinishedUpgrade

RESOLVE = "UPDATE wallet_transaction SET state = 'resolved', resolution = 'rolled_back' WHERE state = 'attention'"


@pytest.fixture
def old_process(world):
    UnfinishedUpgrade.objects.create(from_format=1)
    with psycopg.connect(os.environ["DATABASE_URL"], application_name="croupier", autocommit=True) as connection:
        yield connection


def finish(*options):
    call_command("finish_upgrade", *options, stdout=StringIO())


def test_a_win_in_doubt_is_held_until_the_upgrade_is_finished(world, seat, wallet, old_process):
    win = put_in_doubt(world, seat, wallet)
    with pytest.raises(Refusal, match="finish-upgrade"):
        remedies.reissue(win.id)
    assert seat.rollback("x1", of="w1").error == (503, "PENDING")
    with pytest.raises(psycopg.IntegrityError, match="may have been paid"):
        old_process.execute(RESOLVE)
    world.sweep_after(seconds=60)
    assert wallet.got("rollback") == []

    finish("--force")
    world.deliver_all()

    assert (fate(win), wallet.balance()) == ("rolled_back", 90)


@pytest.mark.parametrize("table", ["wallet_transaction", "wallet_session", "wallet_operator", "settlement_tableround"])
def test_the_database_then_refuses_the_last_releases_writes(old_process, table):
    write = f"INSERT INTO {table} SELECT * FROM {table} WHERE false"
    old_process.execute(write)

    finish("--force")

    with pytest.raises(psycopg.OperationalError, match="takes no writes from an older version"):
        old_process.execute(write)


def test_it_is_not_finished_by_mistake_while_the_last_release_is_connected(old_process):
    with pytest.raises(CommandError, match="still connected"):
        finish()

    assert not upgrades.is_finished()


def test_the_back_office_says_so_until_then(office, old_process):
    clerk = office.clerk()
    assert "An upgrade is not finished" in clerk.get("")

    finish("--force")

    assert "An upgrade is not finished" not in clerk.get("")


@pytest.mark.parametrize(
    ("party", "change"),
    [
        ("lucky", {"brands": [{"code": "red"}]}),
        ("lucky", {"jurisdiction": "MT"}),
        ("lucky", {"units": {"BTC": {"code": "mBTC", "size": "0.001"}}}),
        ("spinworks", {"launch_url": "https://games.example/{player_id}"}),
        ("spinworks", {"games": [{"code": "gold-reels", "blocked_countries": ["US"]}]}),
        ("spinworks", {"games": [{"code": "gold-reels", "provider_game_code": "1000"}]}),
    ],
)
def test_a_setting_that_the_last_release_would_ignore_waits_until_then(world, old_process, party, change):
    world.configure("cardhouse", games=[{"code": "blackjack", "rtp": "99.5"}])
    with pytest.raises(BadFile, match="until finish-upgrade"):
        world.configure(party, **change)

    finish("--force")

    world.configure(party, **change)


def test_what_the_last_release_adds_meanwhile_is_complete(world, operator, old_process):
    old_process.execute(
        "INSERT INTO wallet_game (code, name, provider_id, enabled) "
        "SELECT 'added', 'Added', id, true FROM wallet_provider WHERE code = 'spinworks'"
    )

    assert operator.get("/api/v1/games/added")["category"] == "other"
    assert world.seat().bet(game="added").status == 200
