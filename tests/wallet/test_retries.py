from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from tests.support.partners import at_once, meanwhile
from tests.support.waiting import eventually
from tests.support.wallet import drip, fail, lose_answer, refuse
from wallet.models import Attempt


@pytest.fixture
def seat(seat):
    seat.bet("b1")
    return seat


def due_in_s(seat, id):
    return (datetime.fromisoformat(seat.read(id)["next_attempt_at"]) - timezone.now()) / timedelta(seconds=1)


@pytest.mark.parametrize(
    ("operation", "send"),
    [
        ("win", lambda seat: seat.win("t1")),
        ("rollback", lambda seat: seat.rollback("t1", of="b1")),
        ("round-close", lambda seat: seat.close("t1")),
    ],
)
def test_owed_money_is_tried_again_on_schedule_with_the_same_body(world, seat, wallet, operation, send):
    delays_s = [5, 10, 20, 40, 80, 160, 320, 600, 600, 600]
    wallet.script(operation, *[fail] * len(delays_s))

    assert send(seat).error == (503, "PENDING")
    for attempts, delay_s in enumerate(delays_s, start=1):
        world.sweep_after(seconds=delay_s, milliseconds=-1)
        assert len(wallet.got(operation)) == attempts
        world.sweep_after(milliseconds=1)
        assert len(wallet.got(operation)) == attempts + 1

    assert send(seat).status == 200
    assert len({call.raw for call in wallet.got(operation)}) == 1
    log = Attempt.objects.filter(transaction__provider_transaction_id="t1").order_by("number")
    assert [(row.verdict, row.status) for row in log] == [("unknown", 500)] * 10 + [("applied", 200)]
    assert (seat.read("t1")["attempts"], seat.read("t1")["next_attempt_at"]) == (11, None)


def test_there_is_no_last_attempt(world, seat, wallet):
    wallet.script("win", *[fail] * 100)
    seat.win("w1")

    for _ in range(99):
        world.sweep_after(seconds=600)

    assert (seat.read("w1")["state"], seat.read("w1")["attempts"], due_in_s(seat, "w1")) == ("pending", 100, 600)


def test_a_win_whose_answer_is_lost_is_paid_once(world, seat, wallet):
    wallet.script("win", lose_answer, lose_answer)
    seat.win("w1")

    world.sweep_after(seconds=5)
    world.sweep_after(seconds=10)

    assert seat.win("w1")["balance"] == "115"
    assert wallet.balance() == 115


def test_an_attempt_has_its_operators_deadline(world, seat, wallet):
    world.configure("lucky", deadline_ms=150)
    wallet.script("win", drip)

    assert seat.win("w1").error == (503, "PENDING")
    assert Attempt.objects.get(verdict="unknown").detail == "no whole answer within 150 ms"


def test_the_delay_counts_from_the_failure_and_not_from_the_start(world, seat, wallet):
    hold = wallet.hold("win", then=fail)
    win = meanwhile(seat.win, "w1")
    hold.wait()
    world.advance(seconds=2)
    hold.release()
    win.result()

    assert due_in_s(seat, "w1") == 5


def test_sweeps_at_once_in_two_processes_make_one_attempt(world, seat, wallet, other_web):
    wallet.script("win", *[fail] * 10)
    seat.win("w1")
    world.advance(seconds=5)
    processes = [world.web, other_web] * 4

    at_once(lambda: processes.pop().sweep(), 8)

    assert len(wallet.got("win")) == 2


class TestAProvidersRepeat:
    @pytest.fixture(autouse=True)
    def two_failures(self, world, seat, wallet):
        wallet.script("win", fail, fail)
        seat.win("w1")
        world.sweep_after(seconds=5)

    def test_makes_no_attempt_within_five_seconds_of_the_last(self, world, seat, wallet):
        world.advance(seconds=5)

        assert seat.win("w1").error == (503, "PENDING")
        assert len(wallet.got("win")) == 2

    def test_makes_one_extra_attempt_later_however_many_arrive(self, world, seat, wallet, other_web):
        wallet.script("win", *[fail] * 20)
        world.advance(seconds=6)
        seats = [seat, seat.via(other_web.url)] * 10

        replies = at_once(lambda: seats.pop().win("w1"), 20)

        assert {reply.error for reply in replies} == {(503, "PENDING")}
        assert len(wallet.got("win")) == 3

    def test_does_not_move_the_schedule(self, world, seat, wallet):
        wallet.script("win", fail, fail)
        world.advance(seconds=6)
        seat.win("w1")

        assert due_in_s(seat, "w1") == 4
        world.sweep_after(seconds=4)
        assert (len(wallet.got("win")), due_in_s(seat, "w1")) == (4, 20)

    def test_gets_the_answer_of_its_extra_attempt(self, world, seat):
        world.advance(seconds=6)

        assert seat.win("w1")["balance"] == "115"

    def test_never_jumps_the_order_of_the_round(self, world, seat, wallet):
        seat.rollback("x1", of="b1")
        world.advance(seconds=6)

        assert seat.rollback("x1", of="b1").error == (503, "PENDING")
        assert wallet.got("rollback") == []


def test_a_refusal_of_an_attempt_whose_twin_is_at_the_wallet_is_not_believed(world, seat, wallet):
    wallet.script("win", fail, fail)
    seat.win("w1")
    world.sweep_after(seconds=5)
    world.advance(seconds=9)
    extra = wallet.hold("win", work_first=True)
    wallet.script("win", refuse("DUPLICATE_TRANSACTION", 409))
    repeat = meanwhile(seat.win, "w1")
    extra.wait()

    world.advance(seconds=1)
    scheduled = meanwhile(world.web.sweep)
    eventually(Attempt.objects.filter(verdict="refused").exists)
    extra.release()
    scheduled.result()

    assert repeat.result()["balance"] == "115"
    assert seat.read("w1")["state"] == "confirmed"
