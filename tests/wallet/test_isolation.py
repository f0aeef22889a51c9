"""Trouble at one wallet, or in one round, costs nobody else."""

import asyncio
import os
import time
from contextlib import contextmanager

import psycopg
import pytest
from django.db import connection

from tests.support.partners import meanwhile
from tests.support.waiting import eventually
from tests.support.wallet import fail, refuse
from tests.support.world import submission
from wallet.ledger import store, writer
from wallet.models import Transaction


def test_bets_past_an_operators_limit_are_refused_with_no_call_and_no_rollback(world, seat, wallet):
    world.configure("lucky", max_bets_in_flight=2)
    seat.bet("b0")
    holds = [wallet.hold("bet") for _ in range(2)]
    held = [meanwhile(seat.bet, round_id="r2") for _ in holds]
    for hold in holds:
        hold.wait()

    assert seat.bet("b3").error == (424, "WALLET_UNAVAILABLE")
    assert seat.win(bet="b0").status == seat.balance().status == 200
    assert world.seat(operator="royal").bet().status == 200
    for hold in holds:
        hold.release()

    assert [bet.result().status for bet in held] == [200, 200]
    assert (seat.read("b3")["state"], seat.read("b3")["attempts"]) == ("refused", 0)
    assert not Transaction.objects.filter(operation="rollback").exists()
    assert seat.bet().status == 200


def test_owed_money_past_its_limit_waits_its_turn_and_leaves_room_for_bets(world, seat, wallet):
    world.configure("lucky", max_owed_in_flight=1)
    hold = wallet.hold("win")
    first = meanwhile(seat.win, "w1", kind="promo")
    hold.wait()

    assert [seat.win(kind="promo", round_id=f"r{n}").error for n in range(5)] == [(503, "PENDING")] * 5
    assert seat.bet().status == 200
    assert len(wallet.got("win")) == 1
    hold.release()
    first.result()

    eventually(lambda: world.web.sweep() or wallet.balance() == 240)


class TestAFailingWallet:
    @pytest.fixture(autouse=True)
    def nineteen_unknown_outcomes(self, seat, wallet):
        wallet.script("bet", *[fail] * 19)
        for _ in range(19):
            seat.bet()

    def test_gets_one_probe_a_second_until_it_answers(self, world, seat, wallet):
        wallet.script("bet", fail, fail)
        seat.bet()

        for probes in (0, 1):
            assert [seat.bet().status for _ in range(3)] == [424] * 3
            assert len(wallet.got("bet")) == 20 + probes
            assert world.seat(operator="royal").bet().status == 200
            world.advance(seconds=1)

        assert [seat.bet().status for _ in range(3)] == [200] * 3
        world.web.drain()
        assert len(wallet.got("rollback")) == 21

    def test_is_forgiven_by_any_answer(self, seat, wallet):
        wallet.script("bet", refuse(), fail)

        assert [seat.bet().status for _ in range(3)] == [403, 424, 200]


@contextmanager
def locked_round(seat):
    with psycopg.connect(os.environ["DATABASE_URL"]) as rival:
        rival.execute("SELECT pg_advisory_xact_lock(%s)", [store.lock_id(submission(seat, "bet", "any").round_key)])
        yield


def waiting_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM pg_locks WHERE NOT granted")
        return cursor.rowcount


def test_a_locked_round_holds_up_no_other(seat):
    with locked_round(seat):
        blocked = meanwhile(seat.bet)
        eventually(waiting_for_a_lock)

        assert seat.bet(round_id="r2").status == 200
        assert not blocked.done()

    assert blocked.result().status == 200


def test_no_lock_or_transaction_is_open_during_a_wallet_call(seat, wallet):
    hold = wallet.hold("bet")
    meanwhile(seat.bet)
    hold.wait()

    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_locks WHERE locktype = 'advisory' "
            "UNION ALL SELECT FROM pg_stat_activity WHERE state = 'idle in transaction'"
        )
        assert cursor.rowcount == 0


def test_a_crowded_process_turns_bets_away_unrecorded_and_still_takes_what_is_owed(seat, wallet, monkeypatch):
    seat.bet("b1")
    monkeypatch.setattr(writer, "OVERLOADED_AT", 1)
    with locked_round(seat):
        blocked = meanwhile(seat.bet, "b2")
        eventually(waiting_for_a_lock)

        shed = seat.bet("b3", round_id="r2")
        assert (shed.error, shed.headers["Retry-After"]) == ((503, "UNAVAILABLE"), "1")
        assert seat.win(kind="promo", round_id="r3").status == 200

    assert blocked.result().status == 200
    assert not Transaction.objects.filter(provider_transaction_id="b3").exists()
    assert seat.bet("b3", round_id="r2").status == 200


def test_the_writer_begins_no_more_bets_than_a_busy_event_loop_has_taken(world, seat, wallet, monkeypatch):
    monkeypatch.setattr(writer, "MAX_INTENTS", 4)
    bets = [submission(seat, "bet", f"b{n}", amount=1, round_id=f"r{n}") for n in range(20)]

    def count_once_still():
        eventually(Transaction.objects.exists)
        time.sleep(0.3)  # ample for five commits
        count = Transaction.objects.count()
        connection.close()
        return count

    async def write_and_then_block():
        written = [world.web.dispatcher.writer.write(bet) for bet in bets]
        begun = meanwhile(count_once_still).result()
        await asyncio.gather(*written)
        return begun

    assert world.web.run(write_and_then_block()) <= 4
    world.web.drain()
    assert wallet.balance() == 80


def test_with_the_queue_full_a_bet_gets_503_but_an_outcome_is_still_stored(seat, wallet, monkeypatch):
    hold = wallet.hold("bet")
    first = meanwhile(seat.bet)
    hold.wait()
    monkeypatch.setattr(writer, "MAX_QUEUED", 0)

    assert seat.bet().error == (503, "UNAVAILABLE")
    hold.release()

    assert first.result().status == 200
    assert Transaction.objects.count() == 1


def test_the_commands_that_wait_for_one_round_are_committed_together(world, seat, monkeypatch):
    seat.bet("b1")
    sizes, save = [], store.save
    monkeypatch.setattr(store, "save", lambda batch: save(batch) or sizes.append(len(batch.changed_transactions)))
    with locked_round(seat):
        blocked = [meanwhile(seat.win, bet="b1")]
        eventually(waiting_for_a_lock)
        batches = len(sizes)
        for count in range(1, 6):
            blocked.append(meanwhile(seat.win, bet="b1"))
            eventually(lambda count=count: len(sizes) >= batches + count)
        seat.bet(round_id="r2")  # Once this is through, the last of those has been passed on too.

    assert [reply.result().status for reply in blocked] == [200] * 6
    assert max(sizes) >= 5
