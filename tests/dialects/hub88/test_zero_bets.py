"""A win with no bet, toward a wallet that knows no such thing."""

import json

import pytest

from tests.support import remedies
from tests.support.partners import send
from tests.support.wallet import fail, lose_answer, refuse
from wallet import ledger, upgrades
from wallet.errors import Refusal
from wallet.models import Round, Transaction, UnfinishedUpgrade

pytestmark = pytest.mark.parametrize("wallet_dialect", ["hub88"])


def said(calls, *names):
    return [tuple(json.loads(call.raw).get(name) for name in names) for call in calls]


def zero_bet_states():
    return list(Transaction.objects.filter(operation="zero-bet").order_by("state").values_list("state", flat=True))


@pytest.mark.parametrize(("kind", "is_free"), [("promo", True), ("free_round", True), ("jackpot", False)])
def test_the_win_follows_a_bet_of_zero_and_refers_to_it(seat, wallet, kind, is_free):
    reply = seat.win("w1", kind=kind, round_closed=True)

    bet, win = wallet.calls
    assert (reply["balance"], wallet.operations) == ("125", ["bet", "win"])
    assert said(wallet.calls, "amount", "is_free", "is_supplier_promo", "round_closed") == [
        (0, is_free, True, False),
        (2_500_000, is_free, True, True),
    ]
    assert (win["refers_to_transaction_id"], win["round_id"]) == (bet["transaction_id"], bet["round_id"])


def test_a_promotions_win_that_has_a_bet_is_free_and_needs_no_other(seat, wallet):
    bet = seat.bet("b1")
    seat.win(kind="promo", bet="b1")

    assert said(wallet.calls[1:], "is_free", "reference_transaction_uuid") == [(True, bet.id)]


def test_the_bet_is_retried_under_one_id_and_never_cancelled(world, seat, wallet):
    wallet.script("bet", fail, lose_answer, fail)

    assert seat.win("w1", kind="promo").error == (503, "PENDING")
    world.sweep_after(seconds=5)
    world.sweep_after(seconds=10)
    world.advance(seconds=6)
    assert seat.win("w1", kind="promo")["balance"] == "125"  # The repeat earns the bet an extra attempt.
    assert seat.rollback(of="w1")["balance"] == "100"

    assert wallet.operations == [*["bet"] * 4, "win", "rollback"]
    assert [call.json for call in wallet.got("bet")] == [wallet.calls[0].json] * 4


def test_the_win_goes_without_a_bet_that_is_refused(seat, wallet):
    wallet.script("bet", refuse("SESSION_EXPIRED"))

    assert seat.win("w1", kind="promo")["balance"] == "125"

    assert said(wallet.got("win"), "reference_transaction_uuid", "is_supplier_promo") == [(None, True)]
    assert zero_bet_states() == ["refused"]


def test_a_reissue_keeps_a_bet_that_was_taken_and_replaces_one_that_was_refused(world, seat, wallet):
    wallet.script("bet", refuse())
    wallet.script("win", refuse(), refuse())
    assert seat.win("w1", kind="promo").error == (503, "ATTENTION")

    again = remedies.reissue(world.recorded("w1").id)
    world.deliver_all()
    remedies.reissue(again.id)
    world.deliver_all()

    taken = wallet.got("bet")[1]["transaction_id"]
    assert [win["refers_to_transaction_id"] for win in wallet.got("win")] == [None, taken, taken]
    assert (zero_bet_states(), wallet.balance()) == (["confirmed", "refused"], 125)


def test_a_win_that_is_not_sent_opens_no_round(seat, wallet):
    assert seat.win(amount="0.000001", kind="promo").error == (503, "ATTENTION")
    assert seat.win(kind="promo", currency="JPY").error == (400, "CURRENCY_MISMATCH")

    assert (wallet.calls, zero_bet_states()) == ([], [])


def test_the_bet_carries_no_other_win_and_is_no_stake_to_refund(seat):
    seat.win("w1", kind="promo")

    assert seat.win("w2").error == (404, "BET_NOT_FOUND")
    with pytest.raises(Refusal, match="no stake that still stands"):
        ledger.refundable(Round.objects.get(), 10)


def test_the_round_that_it_opened_can_be_closed(world, seat, wallet):
    seat.win("w1", kind="promo")
    wallet.script("win", refuse())
    assert seat.close("c1").error == (503, "ATTENTION")
    seat.win("w2", kind="promo")

    remedies.reissue(world.recorded("c1").id)
    world.deliver_all()

    first, second = (bet["transaction_id"] for bet in wallet.got("bet"))
    closes = [win for win in wallet.got("win") if win["round_closed"]]
    assert [close["refers_to_transaction_id"] for close in closes] == [first, second]


def test_a_win_from_before_the_upgrade_was_finished_keeps_its_old_body(world, seat, wallet):
    UnfinishedUpgrade.objects.create(from_format=1)
    wallet.script("win", fail)
    seat.win("tried", kind="promo")
    seat.win("waiting", kind="promo", round_closed=True)

    upgrades.finish()
    world.sweep_after(seconds=5)
    world.deliver_all()

    assert said(wallet.calls, "supplier_transaction_id", "is_free", "reference_transaction_uuid") == [
        (name, False, None) for name in ("tried", "tried", "waiting")
    ]


def test_the_operator_can_read_it_and_its_statement_matches(world, seat, wallet, finance):
    for kind in ("promo", "free_round"):
        seat.win(kind, kind=kind)

    listed = world.operators["lucky"].get("/api/v1/transactions?operation=zero-bet")["results"]

    assert {(row["transaction_id"], row["amount"], row["state"]) for row in listed} == {
        (bet["transaction_id"], "0", "confirmed") for bet in wallet.got("bet")
    }
    statement = send("GET", f"{wallet.url}/statement").body
    assert listed[0]["transaction_id"].encode() in statement
    assert finance.differences(statement) == []
