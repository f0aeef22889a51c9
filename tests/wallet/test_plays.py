"""Bets and wins in one call."""

import pytest
from django.db import IntegrityError, connection, transaction

from tests.support import remedies
from tests.support.partners import at_once, meanwhile
from tests.support.wallet import fail, lose_answer, refuse, work
from tests.support.world import commit, submission
from wallet.models import Round, Transaction, UnfinishedUpgrade
from wallet.rules.commands import Play, RecordOutcome, Reply
from wallet.rules.records import Verdict

SPIN = ("bet", "b1", "10"), ("win", "w1", "25")
TWO_BETS = ("bet", "b1", "10"), ("bet", "b2", "20"), ("win", "w1", "25", "jackpot")
UNAFFORDABLE = ("bet", "b1", "60"), ("bet", "b2", "60"), ("bet", "b3", "1"), ("win", "w1", "500", "promo")
NO_FUNDS, DUPLICATE = (402, "INSUFFICIENT_FUNDS"), (409, "DUPLICATE_TRANSACTION")


def sent(wallet):
    return [(call.operation, call["provider_transaction_id"]) for call in wallet.calls if call.operation != "balance"]


def states():
    named = Transaction.objects.exclude(provider_transaction_id=None)
    return dict(named.values_list("provider_transaction_id", "state"))


def test_the_wallet_gets_ordinary_calls_with_the_bets_first_and_the_close_on_the_last(seat, wallet):
    reply = seat.play(
        ("win", "w1", "5"), ("bet", "b1", "10"), ("win", "w2", "1"), ("bet", "b2", "20"), round_closed=True
    )

    ids = {call["provider_transaction_id"]: call["transaction_id"] for call in wallet.calls}
    assert sent(wallet) == [("bet", "b1"), ("bet", "b2"), ("win", "w1"), ("win", "w2")]
    assert [call["round_closed"] for call in wallet.calls] == [False, False, False, True]
    assert reply.json == {
        "balance": "76",
        "currency": "EUR",
        "transactions": [{"provider_transaction_id": id, "transaction_id": ids[id]} for id in ("w1", "b1", "w2", "b2")],
    }
    assert seat.bet().error == (409, "ROUND_CLOSED")


def test_all_of_it_is_recorded_before_the_first_bet_is_sent_and_nothing_overtakes_that_bet(seat, wallet):
    held = wallet.hold("bet")
    playing = meanwhile(seat.play, *TWO_BETS)
    held.wait()

    assert states() == dict.fromkeys(["b1", "b2", "w1"], "pending")
    assert sent(wallet) == [("bet", "b1")]
    held.release()
    assert playing.result()["balance"] == "95"


def test_the_wins_go_one_at_a_time(seat, wallet):
    seat.bet("b1")
    wallet.script("win", fail)

    assert seat.play(("win", "w1", "1"), ("win", "w2", "2")).error == (503, "PENDING")
    assert sent(wallet) == [("bet", "b1"), ("win", "w1")]


def test_the_wins_go_one_at_a_time_in_a_round_too_crowded_to_load(world, seat, wallet):
    wallet.script("win", fail)
    seat.play(("bet", "b1", "1"), *(("win", f"w{n}", "1") for n in range(40)))

    seat.bet("b9")
    world.web.drain()
    assert len(wallet.got("win")) == 1
    world.sweep_after(seconds=5)
    world.deliver_all()
    assert wallet.balance() == 129


def test_fifty_operations_are_taken(seat, wallet):
    reply = seat.play(*(("bet" if n % 2 else "win", f"t{n}", "1") for n in range(50)))
    while reply.status == 503:  # on a slow machine
        reply = seat.play(*(("bet" if n % 2 else "win", f"t{n}", "1") for n in range(50)))

    assert (reply["balance"], len(reply["transactions"]), len(wallet.calls)) == ("100", 50, 50)


def test_a_win_cannot_fund_a_bet(seat, wallet):
    assert seat.play(("win", "w1", "500", "promo"), ("bet", "b1", "200")).error == NO_FUNDS
    assert wallet.operations == ["bet"]


def test_the_bets_share_one_deadline(world, seat, wallet):
    held = wallet.hold("bet")
    playing = meanwhile(seat.play, *TWO_BETS)
    held.wait()
    world.advance(seconds=3)
    held.release()

    assert playing.result().error == (424, "WALLET_UNAVAILABLE")
    world.deliver_all()
    assert (wallet.operations, wallet.balance()) == (["bet", "rollback"], 100)


class TestAFailedCall:
    def test_gets_its_bets_answer_pays_no_win_and_leaves_the_player_where_they_began(self, world, seat, wallet):
        assert seat.play(*UNAFFORDABLE, round_closed=True).error == NO_FUNDS
        world.deliver_all()

        assert sent(wallet) == [("bet", "b1"), ("bet", "b2"), ("rollback", None)]
        assert states() == {"b1": "confirmed", "b2": "refused", "b3": "refused", "w1": "refused"}
        assert wallet.balance() == 100
        assert Round.objects.get().closed_at is None

    def test_fails_in_the_same_way_when_it_or_any_of_it_is_repeated(self, world, seat, wallet):
        first = seat.play(*UNAFFORDABLE)
        world.deliver_all()

        alone = seat.bet("b1", "60"), seat.bet("b3", "1"), seat.win("w1", "500", kind="promo")
        assert [seat.play(*UNAFFORDABLE), *alone] == [first] * 4
        assert len(wallet.calls) == 3

    def test_whose_bet_got_no_answer_has_every_stake_returned(self, world, seat, wallet):
        wallet.script("bet", work, lose_answer)

        assert seat.play(*TWO_BETS).error == (424, "WALLET_UNAVAILABLE")
        world.deliver_all()
        assert (wallet.operations, wallet.balance()) == (["bet", "bet", "rollback", "rollback"], 100)

    def test_calls_no_wallet_if_croupier_itself_refuses_a_bet(self, world, wallet):
        assert world.seat(max_bet="15").play(*TWO_BETS).error == (422, "STAKE_OUT_OF_LIMITS")
        assert (wallet.calls, set(states().values())) == ([], {"refused"})

    def test_leaves_a_bet_that_an_earlier_call_recorded(self, world, seat, wallet):
        first = seat.bet("b1", "60")

        assert seat.play(*UNAFFORDABLE).error == NO_FUNDS
        world.deliver_all()
        assert (seat.bet("b1", "60"), wallet.balance()) == (first, 40)

    @pytest.mark.parametrize("confirmed", [0, 1])
    def test_is_undone_if_its_process_dies(self, world, seat, wallet, confirmed):
        [result] = commit(
            Play(tuple(submission(seat, *call) for call in (("bet", "b1"), ("bet", "b2"), ("win", "w1"))))
        )
        for first in result.attempts[:confirmed]:
            commit(RecordOutcome(first.round_key, first.transaction_id, first, Reply(verdict=Verdict.APPLIED), 1))

        world.sweep_after(seconds=7)
        world.deliver_all()

        assert states()["w1"] == "refused"
        assert wallet.operations == ["rollback"] * (1 + confirmed)
        assert seat.bet("b1").error == (424, "WALLET_UNAVAILABLE")

    @pytest.mark.parametrize("target", ["b1", "b2", "b3"])
    def test_is_one_of_whose_bets_a_rollback_arrives_meanwhile(self, world, seat, wallet, target):
        wallet.script("bet", work)
        held = wallet.hold("bet", work_first=True)
        playing = meanwhile(seat.play, *TWO_BETS, ("bet", "b3", "5"))
        held.wait()

        assert seat.rollback("x1", of=target).status == 200
        held.release()
        assert playing.result().error == seat.bet("b1").error == DUPLICATE
        world.deliver_all()
        assert (wallet.got("win"), len(wallet.got("rollback")), wallet.balance()) == ([], 2, 100)

    def test_lends_no_bet_to_a_win_that_came_meanwhile(self, world, seat, wallet):
        wallet.script("bet", work)
        held = wallet.hold("bet", then=refuse("INSUFFICIENT_FUNDS"))
        playing = meanwhile(seat.play, *TWO_BETS)
        held.wait()
        winning, repeating = meanwhile(seat.win, "w9", bet="b1"), meanwhile(seat.bet, "b1")
        world.recorded("w9")
        held.release()

        assert playing.result().error == repeating.result().error == NO_FUNDS
        assert winning.result().error == (404, "BET_NOT_FOUND")
        world.deliver_all()
        assert wallet.balance() == 100

    def test_costs_no_win_that_came_meanwhile_for_an_earlier_bet(self, world, seat, wallet):
        seat.bet("b0")
        wallet.script("bet", work)
        held = wallet.hold("bet", then=refuse("INSUFFICIENT_FUNDS"))
        playing = meanwhile(seat.play, *TWO_BETS)
        held.wait()

        assert seat.win("w0").status == 200
        held.release()
        assert playing.result().error == NO_FUNDS
        world.deliver_all()
        assert wallet.balance() == 115

    def test_is_one_that_repeats_a_bet_of_which_a_rollback_arrives_meanwhile(self, world, seat, wallet):
        seat.bet("b1")
        held = wallet.hold("bet", work_first=True)
        playing = meanwhile(seat.play, *TWO_BETS)
        held.wait()

        assert seat.rollback(of="b1").status == 200
        held.release()
        assert playing.result().error == DUPLICATE
        world.deliver_all()
        assert (wallet.got("win"), wallet.balance()) == ([], 100)

    def test_is_one_whose_player_is_blocked_between_two_bets(self, world, operator, seat, wallet):
        held = wallet.hold("bet")
        playing = meanwhile(seat.play, *TWO_BETS)
        held.wait()
        operator.post("/api/v1/players/block", {"player": "ann"})
        held.release()

        assert playing.result().error == (403, "PLAYER_DISABLED")
        world.deliver_all()
        assert (wallet.operations, wallet.balance()) == (["bet", "rollback"], 100)

    def test_takes_no_stake_if_it_repeats_a_win_that_was_refused(self, seat, wallet):
        assert seat.win("w1").error == seat.play(*SPIN).error == (404, "BET_NOT_FOUND")
        assert wallet.calls == []

    def test_of_wins_alone_pays_none_if_one_has_no_bet(self, seat, wallet):
        assert seat.play(("win", "w1", "1", "promo"), ("win", "w2", "2")).error == (404, "BET_NOT_FOUND")
        assert wallet.calls == []

    def test_is_explained_to_staff(self, world, office, seat):
        seat.play(*UNAFFORDABLE)
        world.deliver_all()
        clerk, unsent = office.clerk(), world.recorded("b3")

        page = clerk.get(f"transactions/{unsent.id}/")
        assert ("Never sent. It came in one call" in page, "Balance after" in page) == (True, False)
        assert "A later bet of the same call failed" in clerk.get(f"rounds/{unsent.round_id}/")

    def test_gives_back_its_free_rounds(self, world, promotions, seat):
        free = {"operation": "bet", "transaction_id": "b1", "amount": "0.50", "kind": "free_round"}
        operations = [free | {"grant": promotions.grant()}, {"operation": "bet", "transaction_id": "b2", "amount": 500}]

        assert seat.play(operations=operations).error == NO_FUNDS
        assert promotions.read()["used"] == 0


def test_once_the_bets_are_confirmed_the_wins_are_owed(world, seat, wallet):
    wallet.script("win", fail, refuse())

    assert seat.play(*SPIN).error == (503, "PENDING")
    world.sweep_after(seconds=5)
    assert seat.play(*SPIN).error == (503, "ATTENTION")
    remedies.reissue(world.recorded("w1").id)
    world.deliver_all()
    assert (seat.play(*SPIN)["balance"], len(wallet.got("bet"))) == ("115", 1)


def test_a_refused_win_does_not_hide_one_that_is_still_owed(seat, wallet):
    wallet.script("win", fail)
    seat.win("w1", "1")
    seat.win("w2", "2", kind="promo")

    assert seat.play(("win", "w1", "1"), ("win", "w2", "2", "promo")).error == (503, "PENDING")


def test_a_repeat_is_not_refused_because_its_game_has_been_given_another_id(world, seat, wallet):
    world.configure("spinworks", games=[{"code": "gold-reels", "provider_game_code": "old"}])
    wallet.script("win", fail)
    seat.play(*SPIN, game="old")
    world.configure("spinworks", games=[{"code": "gold-reels", "provider_game_code": "new"}])

    assert seat.play(*SPIN, game="old").error == (503, "PENDING")
    assert seat.bet(game="old").error == (400, "INVALID_REQUEST")


def test_copies_at_once_move_money_once(seat, wallet):
    assert len({reply.body for reply in at_once(lambda: seat.play(*TWO_BETS), 8)}) == 1
    assert (len(wallet.calls), wallet.balance()) == (3, 95)


def test_a_call_may_repeat_some_operations_and_add_others(seat, wallet):
    first = seat.play(*SPIN)

    more = seat.play(*SPIN, ("bet", "b2", "1"))

    assert (more["transactions"][:2], more["balance"]) == (first["transactions"], "114")
    assert len(wallet.calls) == 3


def test_a_call_that_adds_to_a_bet_at_the_wallet_waits_for_its_outcome(seat, wallet):
    held = wallet.hold("bet", then=refuse("INSUFFICIENT_FUNDS"))
    betting = meanwhile(seat.bet, "b1")
    held.wait()
    playing = meanwhile(seat.play, *TWO_BETS)
    held.release()

    assert playing.result().error == betting.result().error == NO_FUNDS
    assert wallet.operations == ["bet"]


def test_a_call_that_adds_a_win_to_a_bet_that_was_rolled_back_pays_nothing(seat, wallet):
    seat.bet("b1")
    seat.rollback(of="b1")

    assert seat.play(SPIN[0], ("win", "w1", "25", "promo")).error == DUPLICATE
    assert wallet.balance() == 100


def test_each_operation_can_be_rolled_back_singly(seat, wallet):
    first = seat.play(*TWO_BETS)

    assert [seat.rollback(of=id)["balance"] for id in ("b1", "w1", "b2")] == ["105", "80", "100"]
    assert seat.play(*TWO_BETS) == first


def test_a_conflict_or_an_id_used_twice_records_nothing(seat):
    seat.bet("b0")
    seat.rollback(of="late")
    before = Transaction.objects.count()

    assert seat.play(*SPIN, ("bet", "b0", "11")).error == seat.play(*SPIN, ("bet", "late", "1")).error == DUPLICATE
    assert seat.play(*SPIN, SPIN[0]).error == (400, "INVALID_REQUEST")
    assert Transaction.objects.count() == before


@pytest.mark.parametrize(
    ("operations", "field"),
    [
        ([], "operations"),
        ([("bet", f"b{n}", "1") for n in range(51)], "operations"),
        ([SPIN[0], ("rollback", "x1", "1")], "operations[1].operation"),
        ([("bet", "b1", "-1")], "operations[0].amount"),
        ([("bet", "b1", "1", "jackpot")], "operations[0].kind"),
    ],
)
def test_a_bad_call_names_its_field(seat, operations, field):
    reply = seat.play(*operations)

    assert (reply.error, reply["message"].partition(":")[0]) == ((400, "INVALID_REQUEST"), field)


def test_it_waits_for_an_upgrade_to_be_finished(seat):
    UnfinishedUpgrade.objects.create(from_format=1)

    assert seat.play(*SPIN).error == (503, "UNAVAILABLE")
    assert not Transaction.objects.exists()


@pytest.mark.parametrize(
    ("change", "id", "complaint"),
    [
        ("attempts = 1", "b2", "sent before its earlier bets are confirmed"),
        ("attempts = 1", "w1", "sent before its earlier bets are confirmed"),
        ("state = 'refused'", "b1", "the others are refused or rolled back"),
        ("play_bet_ids = NULL", "w1", "never changes"),
    ],
)
def test_the_database_refuses_to_break_it_up(seat, change, id, complaint):
    commit(Play(tuple(submission(seat, *call) for call in (("bet", "b1"), ("bet", "b2"), ("win", "w1")))))

    with pytest.raises(IntegrityError, match=complaint), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"UPDATE wallet_transaction SET {change} WHERE provider_transaction_id = %s", [id])


@pytest.mark.parametrize(
    ("lines", "differences"),
    [
        ([], []),
        ([["b1", "bet", "60"], ["x1", "rollback", "60"]], []),
        ([["b1", "bet", "60"]], ["missing_in_statement"]),
        ([["x1", "rollback", "60"]], ["missing_in_statement"]),
    ],
)
def test_its_providers_statement_has_both_an_undone_bet_and_its_rollback_or_neither(
    world, seat, finance, lines, differences
):
    seat.play(*UNAFFORDABLE)
    seat.rollback("x1", of="b1")
    seat.bet("b9")
    world.deliver_all()
    statement = [["transaction_id", "type", "amount"], ["b9", "bet", "10"], *lines]

    assert [kind for kind, _ in finance.differences(statement, "--provider=spinworks")] == differences
