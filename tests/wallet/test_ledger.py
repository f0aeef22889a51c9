"""The ledger's commit, and what PostgreSQL refuses whoever asks."""

import threading
from contextlib import closing, suppress
from decimal import Decimal
from uuid import uuid4

import pytest
from django.db import IntegrityError, connection

from tests.support.partners import meanwhile
from tests.support.wallet import fail, refuse
from tests.support.world import commit, submission
from wallet.configuration import configuration
from wallet.ledger import store
from wallet.models import Transaction


@pytest.fixture
def history(world, seat, wallet):
    seat.bet("bet")
    seat.bet("undone")
    seat.rollback("rollback", of="undone")
    seat.rollback("skipped", of="undone")
    seat.bet("refused", "1000")
    wallet.script("win", fail, refuse())
    seat.win("pending")
    seat.win("attention")
    seat.bet("closed", round_id="r2", round_closed=True)
    commit(submission(seat, "bet", "in-flight"))


def execute(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


@pytest.mark.usefixtures("history")
def test_nothing_can_be_deleted():
    for table in ("transaction", "round", "attempt", "session", "operator", "provider", "game"):
        for statement in (f"DELETE FROM wallet_{table}", f"TRUNCATE wallet_{table} CASCADE"):
            with pytest.raises(IntegrityError, match="nothing is ever deleted"):
                execute(statement)


@pytest.mark.usefixtures("history")
@pytest.mark.parametrize(
    ("id", "change", "cause"),
    [
        ("pending", "amount = 1", "never changes"),
        ("pending", "currency = 'JPY'", "never changes"),
        ("pending", "operator_id = operator_id + 1", "never changes"),
        ("pending", "provider_transaction_id = 'other'", "never changes"),
        ("pending", "target_id = id", "a target is set once"),
        ("pending", "state = 'cancelled'", "transaction_state"),
        ("pending", "balance = 'NaN'", "transaction_balance"),
        ("in-flight", "state = 'cancelled'", "needs its rollback"),
        ("in-flight", "state = 'attention'", "transaction_state"),
        ("in-flight", "attempts = 2", "transaction_bet_sent_once"),
        ("bet", "state = 'pending'", "an outcome never changes"),
        ("bet", "balance = 0", "an outcome never changes"),
        ("refused", "state = 'confirmed'", "an outcome never changes"),
        ("skipped", "balance = 5", "an outcome never changes"),
        ("attention", "state = 'confirmed'", "an outcome never changes"),
        ("attention", "state = 'resolved'", "transaction_resolution"),
    ],
)
def test_a_transaction_cannot_be_edited(id, change, cause):
    with pytest.raises(IntegrityError, match=cause):
        execute(f"UPDATE wallet_transaction SET {change} WHERE provider_transaction_id = '{id}'")


@pytest.mark.usefixtures("history")
def test_nor_can_what_a_transaction_rests_on():
    for change in (
        "attempt SET status = 200",
        "round SET player = 'bob'",
        "round SET closed_at = NULL",
        "session SET operator_token = 'other'",
        "operator SET code = code || '2'",
        "provider SET code = code || '2'",
        "game SET code = code || '2'",
    ):
        with pytest.raises(IntegrityError, match=r"never changes|stays closed"):
            execute(f"UPDATE wallet_{change}")


@pytest.mark.usefixtures("history")
@pytest.mark.parametrize(
    ("id", "changes", "cause"),
    [
        ("bet", {"provider_transaction_id": "bet"}, "transaction_one_per_provider_id"),
        ("rollback", {}, "transaction_undone_once"),
        ("rollback", {"root": None, "amount": 11}, "the round and amount of its original"),
        *(("bet", {"amount": Decimal(bad)}, "transaction_amount") for bad in ("-1", "NaN", "Infinity", "1e15", "1e-9")),
    ],
)
def test_an_unsound_transaction_cannot_be_inserted(id, changes, cause):
    row = Transaction.objects.get(provider_transaction_id=id)
    for name, value in ({"id": uuid4(), "provider_transaction_id": "new"} | changes).items():
        setattr(row, name, value)

    with pytest.raises(IntegrityError, match=cause):
        row.save(force_insert=True)


def test_operations_in_one_commit_see_the_earlier_ones(seat):
    results = commit(
        submission(seat, "rollback", "x1", 0, refers_to="b1"),
        submission(seat, "bet", "b1"),
        submission(seat, "bet", "b2"),
        submission(seat, "bet", "b2"),
        submission(seat, "bet", "b2", round_id="r2"),
    )

    duplicate = "DUPLICATE_TRANSACTION"
    assert [result.answer.code for result in results] == ["PENDING", duplicate, "PENDING", "PENDING", duplicate]
    assert [len(result.attempts) for result in results] == [1, 0, 1, 0, 0]


@pytest.mark.parametrize(("with_lock", "attempts"), [(True, 1), (False, 2)], ids=["locked", "control: no lock"])
def test_the_rounds_lock_is_what_keeps_two_repeats_to_one_attempt(
    world, seat, wallet, monkeypatch, with_lock, attempts
):
    wallet.script("win", fail)
    seat.bet("b1")
    seat.win("w1")
    world.advance(seconds=5)
    repeat, load, both_loaded = submission(seat, "win", "w1", 25), store.load, threading.Barrier(2)

    def load_and_wait_for_the_rival(*wanted):
        loaded = load(*wanted)
        with suppress(threading.BrokenBarrierError):
            both_loaded.wait(0.3 if with_lock else 10)
        return loaded

    def race():
        with closing(connection):
            return commit(repeat)[0]

    monkeypatch.setattr(store, "load", load_and_wait_for_the_rival)
    if not with_lock:
        monkeypatch.setattr(store, "lock", lambda keys, **_: set(keys))

    assert sum(len(future.result().attempts) for future in [meanwhile(race), meanwhile(race)]) == attempts


def test_a_long_round_costs_no_more_to_load_than_a_short_one(seat):
    for number in range(30):
        seat.bet(f"b{number}", "1")
        seat.win(amount="1")

    connection.ensure_connection()
    assert len(store.load([submission(seat, "bet", "next")], configuration.current()).transactions) == 0
    assert len(store.load([submission(seat, "win", "next")], configuration.current()).transactions) == 1
