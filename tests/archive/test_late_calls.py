"""Ids never expire: a call that names an archived one is handled as it would have been."""

from decimal import Decimal

import pytest

from aggregator.archive import choosing, extraction, restoring
from aggregator.archive.extraction import extract
from aggregator.archive.restoring import restore
from settlement.models import TableRound
from tests.support.archive import colliding_hashes, ledger_rows
from tests.support.billing import APRIL
from tests.support.partners import at_once
from tests.support.studio import BANKER_WINS
from tests.support.waiting import eventually
from tests.support.wallet import lose_answer, refuse
from wallet.archive_keys import Key
from wallet.models import Player, Round, Transaction

AWKWARD = 'a "quote", a\\.\r\n\\.\n, 数'


def play_round(seat, id="r1"):
    return seat.bet(f"{id}-bet", "12.50", round_id=id), seat.win(f"{id}-win", "3", round_id=id, round_closed=True)


def test_a_repeat_gets_the_stored_answer_and_moves_nothing(seat, wallet, archive):
    first = play_round(seat)
    assert archive.run().rounds == 1
    assert not Transaction.objects.exists()

    assert play_round(seat) == first
    assert len(wallet.operations) == 2


def test_a_replayed_prize_is_not_paid_again_even_in_another_round(seat, wallet, archive):
    seat.win("prize", "500", kind="promo", round_closed=True)
    archive.run()

    assert seat.win("prize", "500", kind="promo", round_id="other").error == (409, "DUPLICATE_TRANSACTION")
    assert len(wallet.got("win")) == 1


def test_a_late_rollback_moves_the_money_and_each_transaction_stays_in_one_file(seat, wallet, archive, finance):
    for id in ("r1", "r2"):
        play_round(seat, id)
    archive.run()
    balance = wallet.balance()

    assert seat.rollback("undo", of="r1-win").status == 200
    assert wallet.balance() == balance - 3
    assert archive.run().staying == {"active in a later month": 1}

    assert archive.run(APRIL).rounds == 1
    ids = archive.query("SELECT provider_transaction_id FROM {} ORDER BY 1")
    assert [id for (id,) in ids] == ["r1-bet", "r1-win", "r2-bet", "r2-win", "undo"]
    assert len(archive.stored()) == 5
    assert finance.report(first="2027-04-01", last="2027-04-30")["by_currency"][0]["win_rollbacks"] == "3.00"
    assert seat.rollback("undo", of="r1-win").status == 200
    assert wallet.balance() == balance - 3


def test_a_bet_that_was_rolled_back_before_it_came_is_still_refused(world, seat, wallet, archive):
    seat.rollback("undo", of="late")
    assert archive.run().rounds == 1

    assert world.seat().bet("late").error == (409, "DUPLICATE_TRANSACTION")
    assert wallet.got("bet") == []


def test_a_new_bet_finds_its_archived_round_closed(world, seat, archive):
    play_round(seat)
    before = seat.bet("before")
    archive.run()

    assert world.seat().bet("after").error == before.error == (409, "ROUND_CLOSED")


@pytest.mark.parametrize("provider_dialect", ["pragmatic", "softswiss"])
def test_a_call_that_names_no_session_is_still_known_for_a_repeat(world, seat, wallet, archive):
    bet, _ = play_round(seat)
    archive.run()
    world.seat()

    assert seat.bet("r1-bet", "12.50").id == bet.id
    assert len(wallet.got("bet")) == 1


def test_a_round_comes_back_exactly_as_it_was(world, seat, wallet, studio, dealer, archive):
    wallet.script("win", lose_answer)
    seat.bet(
        AWKWARD.replace("\r", "").replace("\n", ""), "0.10", details={"said": AWKWARD}, jackpot_contribution="0.010"
    )
    seat.win("w1", "100", round_closed=True)
    world.sweep_after(seconds=5)
    wallet.script("bet", refuse("PLAYER_DISABLED", message=AWKWARD))
    seat.bet("refused", round_id="r2")
    seat.play(("bet", "p1", "1"), ("bet", "p2", "0"), ("win", "p3", "2.5"), round_id="r3", round_closed=True)
    dealer.open()
    studio.player().bet(player="10", tie="1")
    dealer.result()
    studio.pay()
    world.deliver_all()
    before = ledger_rows()
    assert all(before.values())

    assert archive.run().rounds == 4
    assert not any(ledger_rows().values())
    assert restore([Key.PLAYER.of(Player.objects.get().id)]) == {}

    assert ledger_rows() == before


def test_copies_that_arrive_together_bring_the_round_back_once(seat, wallet, archive, other_web):
    play_round(seat)
    archive.run()
    seats = iter([seat, seat.via(other_web.url)] * 3)

    replies = at_once(lambda: next(seats).rollback("undo", of="r1-win"), 6)

    assert {reply.status for reply in replies} <= {200, 503}
    assert seat.rollback("undo", of="r1-win").status == 200
    assert len(wallet.got("rollback")) == 1


def test_a_call_is_never_taken_for_new_while_the_archive_is_away(world, seat, wallet, archive):
    first = play_round(seat)
    archive.run()

    with archive.away():
        assert seat.win("r1-win", "3", round_closed=True).error == (503, "UNAVAILABLE")
        assert seat.rollback(of="r1-bet").error == (503, "UNAVAILABLE")
        assert world.seat().bet("new", round_id="r2").status == 200

    assert play_round(seat) == first
    assert len(wallet.operations) == 3


def test_a_damaged_file_is_not_believed(seat, archive):
    play_round(seat)
    archive.run()
    [file] = archive.files()
    file.write_bytes(archive.files("attempts")[0].read_bytes())

    assert seat.bet("r1-bet", "12.50").error == (503, "UNAVAILABLE")
    assert not Round.objects.exists()


def test_a_collision_in_the_index_refuses_no_bet_and_needs_the_archive_only_once(world, seat, wallet, archive):
    with colliding_hashes():
        play_round(seat)
        archive.run()
        seat = world.seat()

        new = seat.bet("new", round_id="r2")

        assert new.status == 200
        assert Round.objects.count() == 1
        with archive.away():
            assert seat.bet("new", round_id="r2") == new


def test_a_correction_of_an_archived_table_round_waits_for_staff_and_a_trusted_one_is_paid(
    world, wallet, studio, dealer, archive
):
    dealer.open()
    studio.player().bet(player="10")
    dealer.result()
    studio.pay()
    archive.run()
    balance = wallet.balance()

    with archive.away():
        dealer.correct(BANKER_WINS)
        assert TableRound.objects.get().disputed
        studio.configure("one", trust="trusted")
        dealer.correct(BANKER_WINS, rev=3)
        world.web.sweep("payouts")
        world.web.drain()
        assert wallet.balance() == balance

    eventually(lambda: world.web.sweep("payouts") or world.web.sweep() or wallet.balance() == balance - 20)


def test_a_grant_keeps_its_winnings_as_its_rounds_leave_and_return(world, promotions, archive):
    grant = promotions.grant()
    seat = world.seat()
    seat.bet("free", "0.50", kind="free_round", grant=grant)
    seat.win("won", "7.50", "free", kind="free_round", round_closed=True)

    assert archive.run().rounds == 1
    assert Decimal(promotions.read()["won"]) == Decimal("7.50")
    seat.bet("free", "0.50", kind="free_round", grant=grant)
    assert Decimal(promotions.read()["won"]) == Decimal("7.50")
    seat.rollback(of="won")
    assert Decimal(promotions.read()["won"]) == 0


def test_files_are_read_in_a_child_that_is_given_up_on_if_it_hangs(seat, archive, monkeypatch):
    play_round(seat)
    archive.run()
    key = Key.PLAYER.of(Player.objects.get().id)
    monkeypatch.setattr(extraction, "extract", extract)

    with monkeypatch.context() as patch:
        patch.setattr(extraction, "DEADLINE_S", 0)
        assert restore([key]).keys() == {key}

    assert restore([key]) == {}
    assert Transaction.objects.count() == 2


@pytest.mark.slow
def test_many_parts_are_read_a_few_to_a_child_and_a_store_that_is_away_costs_one(seat, archive, monkeypatch):
    monkeypatch.setattr(choosing, "MOST_TRANSACTIONS", 2)
    monkeypatch.setattr(restoring, "PARTS_PER_CHILD", 2)
    for id in "r1", "r2", "r3":
        play_round(seat, id)
    archive.run()
    key, sizes = Key.PLAYER.of(Player.objects.get().id), []

    def counting(url, parts):
        sizes.append(len(parts))
        return extraction.extract_here(url, parts)

    monkeypatch.setattr(extraction, "extract", counting)
    with archive.away():
        assert (restore([key]).keys(), sizes) == ({key}, [2])

    assert (restore([key]), sizes, Round.objects.count()) == ({}, [2, 2, 1], 3)
