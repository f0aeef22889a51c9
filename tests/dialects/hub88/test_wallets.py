import json
from decimal import Decimal

import pytest

from tests.support import remedies
from tests.support.hub88 import ERRORS, key_of
from tests.support.partners import send
from tests.support.studio import BANKER_WINS
from tests.support.wallet import answer, fail, lose_answer
from wallet.models import Attempt, Round, Transaction

pytestmark = pytest.mark.parametrize("wallet_dialect", ["hub88"])


def says(status, **fields):
    return answer(200, {"status": status, **fields})


def bodies(calls):
    return [{name: value for name, value in json.loads(call.raw).items() if name != "request_uuid"} for call in calls]


def test_a_round_on_the_wire(world, wallet):
    seat = world.seat(token="t" * 2000)

    replies = [seat.bet("b1", "3.56"), seat.win("w1", "0.00001"), seat.rollback("x1", of="w1", round_closed=True)]
    assert seat.balance()["balance"] == "96.44"

    bet, win, rollback = (reply.id for reply in replies)
    player = {"user": "ann", "token": "t" * 2000, "game_code": "gold-reels", "currency": "EUR"}
    common = player | {"round": seat.read("b1")["round_id"], "round_closed": False}
    paid = {"amount": 1, "is_free": False, "reference_transaction_uuid": bet, "is_supplier_promo": False}
    assert bodies(wallet.calls) == [
        common | {"transaction_uuid": bet, "supplier_transaction_id": "b1", "amount": 356_000, "is_free": False},
        common | {"transaction_uuid": win, "supplier_transaction_id": "w1"} | paid,
        common
        | {"transaction_uuid": rollback, "supplier_transaction_id": "x1"}
        | {"reference_transaction_uuid": win, "round_closed": True},
        player,
    ]
    for call in wallet.calls:
        key_of("croupier").verify(call.headers, call.raw)


def test_without_the_operators_token_the_session_stands_in(seat, wallet):
    seat.balance()

    assert wallet.calls[0]["token"] == seat.session


def test_attempts_differ_only_in_their_request_uuid(world, seat, wallet):
    wallet.script("win", fail, lose_answer)
    seat.win("w1", kind="jackpot")
    world.sweep_after(seconds=5)
    world.sweep_after(seconds=10)

    bet, first, *later = bodies(wallet.calls)
    assert later == [first] * 2
    assert len({call.raw for call in wallet.got("win")}) == 3
    assert (first["reference_transaction_uuid"], wallet.balance()) == (bet["transaction_uuid"], 125)


def test_a_free_round_moves_nothing_but_its_win(seat, wallet):
    assert [seat.bet("b1", "500", kind="free_round")["balance"], seat.rollback(of="b1")["balance"]] == ["100"] * 2
    assert seat.win(kind="free_round")["balance"] == "125"


def test_each_status_has_its_code(seat, wallet):
    definite = {status: code for code, status in ERRORS.items() if code != "UNAUTHORIZED"}
    for status, code in (definite | {"WRONG_TYPES": "INVALID_REQUEST"}).items():
        wallet.script("bet", says(f"RS_ERROR_{status}", balance=-150_000))

        reply = seat.bet()

        assert (reply["code"], reply["balance"]) == (code, "-1.5")
    assert wallet.got("rollback") == []


def test_anything_else_is_an_unknown_outcome(world, seat, wallet):
    unclear = [
        *map(says, ("RS_ERROR_UNKNOWN", "RS_ERROR_INVALID_SIGNATURE", "RS_ERROR_TIMEOUT", "RS_OK", 0, None)),
        *(says("RS_OK", balance=balance) for balance in ("1,5", True, 10**30)),
        answer(400, {"status": "RS_ERROR_NOT_ENOUGH_MONEY"}),
        answer(201, {"status": "RS_OK", "balance": 1}),
    ]
    wallet.script("bet", *unclear)

    assert {seat.bet().error for _ in unclear} == {(424, "WALLET_UNAVAILABLE")}
    world.web.drain()
    assert len(wallet.got("rollback")) == len(unclear)
    assert None not in {call["supplier_transaction_id"] for call in bodies(wallet.calls)}


@pytest.mark.parametrize("amount", ["0.000001", "92233720368547.75808"])
def test_a_stake_that_the_dialect_cannot_hold_is_refused_and_leaves_no_record(seat, wallet, amount):
    reply = seat.bet("t1", amount)

    assert reply.error == (400, "INVALID_REQUEST")
    assert reply["message"].startswith("amount: the wallet of operator lucky takes 5 digits after the point")
    assert (Transaction.objects.count(), Round.objects.count(), wallet.calls) == (0, 0, [])
    assert seat.bet("t1", "0.00001000").status == 200


@pytest.mark.parametrize("amount", ["0.000001", "92233720368547.75808"])
def test_a_win_that_the_dialect_cannot_hold_is_owed_and_waits_for_staff(seat, wallet, amount):
    seat.bet("b1")

    replies = [seat.win("w1", amount, bet="b1") for _ in range(2)]

    assert {(*reply.error, reply["reason"]) for reply in replies} == {(503, "ATTENTION", "AMOUNT_NOT_CARRIED")}
    assert (seat.read("w1")["state"], seat.read("w1")["amount"], wallet.got("win")) == ("attention", amount, [])
    assert seat.win("w2", amount, bet="never-sent").error == (404, "BET_NOT_FOUND")


def test_what_was_recorded_under_another_dialect_is_never_rounded_or_lost(world, seat, wallet):
    world.configure("lucky", dialect="native", private_key=None)
    wallet.script(None, fail)  # This wallet has no native path.
    seat.win("w1", "0.00000001", kind="promo")
    world.configure("lucky", dialect="hub88", private_key=key_of("croupier").private, allow_dialect_change=True)

    world.sweep_after(seconds=5)

    assert seat.win("w1", "0.00000001", kind="promo").error == (503, "ATTENTION")
    assert wallet.calls == []


def test_a_wallet_that_cannot_be_reached_is_logged_as_that(seat, wallet):
    wallet.stop()

    assert seat.bet("b1").error == (424, "WALLET_UNAVAILABLE")
    assert (
        Attempt.objects.get(transaction__operation="bet").detail == "no connection could be made to its host and port"
    )


class TestTransactionDoesNotExist:
    def test_is_success_for_the_rollback_of_a_cancelled_bet(self, world, seat, wallet):
        wallet.script("bet", fail)
        wallet.script("rollback", says("RS_ERROR_TRANSACTION_DOES_NOT_EXIST"))
        seat.bet("b1")
        world.web.drain()

        assert Transaction.objects.get(operation="rollback").state == "confirmed"
        assert seat.rollback(of="b1").status == 200

    def test_needs_attention_where_the_wallet_had_said_yes(self, seat, wallet):
        for operation in ("win", "rollback"):
            wallet.script(operation, says("RS_ERROR_TRANSACTION_DOES_NOT_EXIST"))
        seat.bet("b1")
        seat.bet("b2")

        assert seat.rollback(of="b1").error == seat.win(bet="b2").error == (503, "ATTENTION")


class TestClose:
    def test_goes_as_a_win_of_zero_on_a_bet_that_stands(self, world, seat, wallet, finance):
        standing = seat.bet("b1")
        for id in ("b2", "b3", "b4"):
            seat.bet(id)
            seat.rollback(of=id)

        reply = seat.close("c1")

        [win] = wallet.got("win")
        assert (win["transaction_id"], win["amount"], win["round_closed"]) == (reply.id, "0", True)
        assert (win["refers_to_transaction_id"], reply["balance"]) == (standing.id, "90")
        assert finance.differences(send("GET", f"{wallet.url}/statement").body) == []

    def test_keeps_its_bet_while_it_is_tried_and_finds_another_when_it_is_reissued(self, world, seat, wallet):
        wallet.script("win", fail, says("RS_ERROR_USER_DISABLED"))
        first, second = seat.bet("b1"), seat.bet("b2")
        seat.close("c1")
        assert seat.rollback(of="b2").error == (503, "PENDING")
        world.sweep_after(seconds=5)
        remedies.reissue(world.recorded("c1").id)
        world.web.sweep()

        assert wallet.operations == ["bet", "bet", "win", "win", "rollback", "win"]
        assert [call["refers_to_transaction_id"] for call in wallet.got("win")] == [second.id, second.id, first.id]

    def test_finds_its_bet_after_waiting_its_turn(self, world, seat, wallet):
        wallet.script("rollback", fail)
        standing = seat.bet("b1")
        seat.bet("b2")
        seat.rollback(of="b2")

        assert seat.close("c1").error == (503, "PENDING")
        world.sweep_after(seconds=5)

        assert wallet.got("win")[0]["refers_to_transaction_id"] == standing.id

    def test_is_not_sent_when_no_bet_stands(self, world, seat, wallet):
        wallet.script("rollback", fail)
        seat.bet("b1")
        seat.rollback(of="b1")
        assert seat.close("c1").status == seat.close("c2").status == 503
        seat.win("w1", kind="promo", round_closed=True)

        world.sweep_after(seconds=5)

        assert (seat.close("c1").status, seat.read("c1")["state"], seat.read("c2")["state"]) == (200, *["skipped"] * 2)
        assert [call["provider_transaction_id"] for call in wallet.got("win")] == ["w1"]
        assert seat.bet().error == (409, "ROUND_CLOSED")

    def test_of_an_idle_round_calls_no_wallet_when_no_bet_stands(self, world, seat, wallet):
        world.configure("spinworks", auto_close_after_seconds=60)
        seat.bet(amount="1000")

        world.sweep_after(seconds=60)

        assert (wallet.operations, Transaction.objects.get(operation="round-close").state) == (["bet"], "skipped")


def test_a_live_table_keeps_stakes_and_returns_to_five_places(studio, dealer, wallet):
    player = studio.player(currency="BTC")
    dealer.open()

    assert player.bet(banker="0.000011").error == (400, "INVALID_REQUEST")
    assert player.bet(banker="0.00011").status == 200
    dealer.close()
    dealer.result(BANKER_WINS)
    studio.pay()

    assert wallet.balance(currency="BTC") == 100 - Decimal("0.00011") + Decimal("0.00021")
