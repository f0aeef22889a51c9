"""What must hold of every dialect that a wallet may speak. tests/certify also runs `certify-wallet` in each."""

import json
from decimal import Decimal

import jsonschema
import pytest

from aggregator.reference.document import openapi
from tests.support import remedies
from tests.support.dialects import partner
from tests.support.partners import send
from tests.support.wallet import answer, drip, fail, lose_answer, refuse
from wallet.dialects import DIALECTS

pytestmark = pytest.mark.parametrize("wallet_dialect", DIALECTS)


def test_a_round_moves_its_money_under_croupiers_ids(world, wallet, finance, wallet_dialect):
    seat = world.seat(token="casino-token")
    bet, win = seat.bet("b1", "2.51"), seat.win("w1", "0.07", bet="b1")
    undone = seat.rollback("x1", of="w1", round_closed=True)

    assert [Decimal(reply["balance"]) for reply in (bet, win, undone)] == [
        Decimal(n) for n in ("97.49", "97.56", "97.49")
    ]
    assert [(call["transaction_id"], call["round_closed"]) for call in wallet.calls] == [
        (bet.id, False),
        (win.id, False),
        (undone.id, True),
    ]
    assert wallet.calls[2]["refers_to_transaction_id"] == win.id
    lacks = partner(wallet_dialect).WALLET.lacks
    if "provider_transaction_id" not in lacks:
        assert [call["provider_transaction_id"] for call in wallet.calls] == ["b1", "w1", "x1"]
    if "a win's bet" not in lacks:
        assert wallet.calls[1]["refers_to_transaction_id"] == bet.id
    assert {(call["player"], call["token"], call["currency"]) for call in wallet.calls} == {
        ("ann", "casino-token", "EUR")
    }
    assert len({call["round_id"] for call in wallet.calls}) == 1
    assert Decimal(seat.balance()["balance"]) == wallet.balance()
    assert finance.differences(send("GET", f"{wallet.url}/statement").body) == []


def test_a_win_of_zero_a_win_with_no_bet_and_a_close_are_confirmed(seat):
    seat.bet("b1")

    assert [seat.win(amount="0")["balance"], seat.win(kind="promo")["balance"]] == ["90", "115"]
    assert seat.close()["balance"] == "115"


def test_a_free_round_and_its_rollback_move_nothing(seat):
    assert [seat.bet("b1", "500", kind="free_round")["balance"], seat.rollback(of="b1")["balance"]] == ["100"] * 2


def test_a_win_can_be_undone_below_zero(seat):
    seat.win("w1", "50", kind="promo")
    seat.bet(amount="150")

    assert seat.rollback(of="w1")["balance"] == "-50"


def test_a_refused_bet_has_its_code_and_needs_no_rollback(seat, wallet):
    poor = seat.bet(amount="100.01")
    wallet.script("bet", refuse("PLAYER_LIMIT_REACHED"))

    assert (*poor.error, poor["balance"]) == (402, "INSUFFICIENT_FUNDS", "100")
    assert seat.bet().error == (403, "PLAYER_LIMIT_REACHED")
    assert wallet.operations == ["bet", "bet"]


def test_anything_but_a_clear_yes_or_no_cancels_the_bet(world, seat, wallet):
    unclear = [
        *(lose_answer, fail, refuse("UNAUTHORIZED", 401)),
        *(answer(200, b"OK"), answer(200, {}), answer(403, b"<html>Forbidden</html>"), answer(307)),
    ]
    wallet.script("bet", *unclear)

    assert {seat.bet().error for _ in unclear} == {(424, "WALLET_UNAVAILABLE")}
    world.web.drain()
    assert (len(wallet.got("rollback")), wallet.balance()) == (len(unclear), 100)


@pytest.mark.parametrize("is_late", [True, False], ids=["arrives after its rollback", "never finishes its answer"])
def test_a_bet_that_misses_the_deadline_takes_nothing(world, seat, wallet, is_late):
    world.configure("lucky", bet_deadline_ms=200)
    hold = wallet.hold("bet") if is_late else wallet.script("bet", drip)

    assert seat.bet().error == (424, "WALLET_UNAVAILABLE")
    world.web.drain()
    if hold:
        hold.release()

    assert wallet.balance() == 100


def test_owed_money_is_tried_again_as_the_same_call_and_paid_once(world, seat, wallet):
    seat.bet("b1")
    wallet.script("win", fail, lose_answer)

    assert seat.win("w1").error == (503, "PENDING")
    world.sweep_after(seconds=5)
    world.sweep_after(seconds=10)

    first, *later = (call.json for call in wallet.got("win"))
    assert later == [first] * 2
    assert (seat.win("w1")["balance"], wallet.balance()) == ("115", 115)


@pytest.mark.parametrize("operation", ["win", "rollback"])
def test_refused_money_stays_owed_until_it_is_reissued(world, seat, wallet, operation):
    def owed():
        return seat.win("t1") if operation == "win" else seat.rollback("t1", of="b1")

    seat.bet("b1")
    wallet.script(operation, refuse("PLAYER_DISABLED"))

    assert (*owed().error, owed()["reason"]) == (503, "ATTENTION", "PLAYER_DISABLED")
    reissue = remedies.reissue(world.recorded("t1").id)
    world.web.sweep()

    assert (owed().id, wallet.balance()) == (str(reissue.id), 115 if operation == "win" else 100)


def test_a_rollback_of_nothing_asks_only_for_the_balance(seat, wallet):
    wallet.script("balance", fail)

    assert seat.rollback("x1", of="never-sent").error == (503, "PENDING")
    assert seat.rollback("x1", of="never-sent")["balance"] == "100"
    assert wallet.operations == ["balance"] * 2


def test_its_calls_are_as_the_reference_describes_them(seat, wallet, wallet_dialect):
    document = openapi(DIALECTS[wallet_dialect].chapters)
    described = {path.partition("}")[2]: methods["post"] for path, methods in document["webhooks"].items()}

    assert {
        reply.status for reply in (seat.balance(), seat.bet(), seat.win("w1"), seat.rollback(of="w1"), seat.close())
    } == {200}

    for call in wallet.calls:
        schema = described[call.path.removeprefix("/wallet")]["requestBody"]["content"]["application/json"]["schema"]
        whole = schema | {"unevaluatedProperties": False, "components": document["components"]}
        jsonschema.validate(json.loads(call.raw), whole)
    assert len(wallet.calls) == 5
