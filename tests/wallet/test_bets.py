import gc
from decimal import Decimal

import pytest

from tests.support.partners import meanwhile
from tests.support.wallet import answer, drip, fail, lose_answer, refuse
from wallet.auth import signing
from wallet.models import Attempt, Round, Transaction
from wallet.rules.batch import LoadedRound


def test_a_bet_reaches_the_wallet_signed_and_under_croupiers_own_ids(world, wallet):
    seat = world.seat(token="casino-token")

    reply = seat.bet("b1", "2.50")

    [call] = wallet.calls
    assert reply.json == {"transaction_id": call["transaction_id"], "balance": "97.50", "currency": "EUR"}
    assert call.json == {
        "player": "ann",
        "currency": "EUR",
        "session": seat.session,
        "token": "casino-token",
        "provider": "spinworks",
        "game": "gold-reels",
        "transaction_id": reply.id,
        "round_id": seat.read("b1")["round_id"],
        "provider_transaction_id": "b1",
        "amount": "2.50",
        "kind": "normal",
        "round_closed": False,
    }
    assert call.headers["X-Operator-Id"] == "lucky"
    signing.verify(["lucky-secret"], "POST", "/wallet/bet", call.headers, call.raw)


def test_a_bet_is_committed_before_the_wallet_hears_of_it(seat, wallet):
    hold = wallet.hold("bet")
    bet = meanwhile(seat.bet, "b1")
    hold.wait()

    assert Transaction.objects.get(id=wallet.calls[0]["transaction_id"]).state == "pending"
    hold.release()
    assert Transaction.objects.get(id=bet.result().id).state == "confirmed"


def test_two_bets_in_one_round_are_both_taken(seat, wallet):
    first, second = seat.bet("b1", "10"), seat.bet("b2", "10")

    assert first.id != second.id
    assert (first["balance"], second["balance"]) == ("90", "80")
    assert len({call["round_id"] for call in wallet.calls}) == 1


def test_two_players_with_one_round_id_have_rounds_of_their_own(world, wallet):
    ann, bob = world.seat("ann"), world.seat("bob")

    ann.bet(round_closed=True)

    assert bob.win().error == (404, "BET_NOT_FOUND")
    assert bob.bet().status == 200
    assert len({call["round_id"] for call in wallet.calls}) == 2


def test_one_transaction_id_from_two_providers_is_two_bets(world, wallet):
    replies = [world.seat(provider=provider).bet("b1") for provider in ("spinworks", "cardhouse")]

    assert replies[0].id != replies[1].id
    assert wallet.balance() == 80
    assert len({call["round_id"] for call in wallet.calls}) == 2


def test_the_smallest_stake_passes_through_exactly(world, wallet):
    seat = world.seat(currency="BTC")

    assert seat.bet("b1", "0.00000001")["balance"] == "99.99999999"
    assert wallet.calls[0]["amount"] == seat.read("b1")["amount"] == "0.00000001"


def test_the_largest_amount_and_a_negative_balance_pass_through_exactly(seat, wallet):
    wallet.script("bet", answer(200, b'{"balance": -999999999999999.99999999}'))

    assert seat.bet("b1", "999999999999999.99999999")["balance"] == "-999999999999999.99999999"
    assert wallet.calls[0]["amount"] == seat.read("b1")["amount"] == "999999999999999.99999999"


def test_a_free_round_and_its_rollback_have_an_amount_and_move_nothing(seat, wallet):
    assert seat.bet("b1", "500", kind="free_round")["balance"] == "100"
    assert seat.rollback(of="b1")["balance"] == "100"
    assert [(call["amount"], call["kind"]) for call in wallet.calls] == [("500", "free_round")] * 2


def test_a_bet_may_name_another_game_of_its_provider_only(seat, wallet):
    assert seat.bet(game="silver-reels").status == 200
    assert seat.bet(game="blackjack").error == (400, "INVALID_REQUEST")
    assert [call["game"] for call in wallet.calls] == ["silver-reels"]


class TestRefusedByCroupier:
    def test_an_unknown_session_or_another_providers_leaves_no_record(self, world, seat):
        others = world.seat(provider="cardhouse").session

        assert seat.bet(session="nobody").error == seat.bet(session=others).error == (403, "INVALID_SESSION")
        assert not Transaction.objects.exists()
        assert not Round.objects.exists()

    def test_a_session_expires_after_four_idle_hours(self, world, seat, wallet):
        world.advance(hours=4)

        assert seat.bet().error == (403, "SESSION_EXPIRED")
        assert wallet.calls == []

    def test_only_a_confirmed_bet_extends_the_session(self, world, seat):
        world.advance(hours=3)
        assert seat.bet("b1").status == 200
        world.advance(hours=3)
        assert seat.bet(amount="1000").error == (402, "INSUFFICIENT_FUNDS")
        assert seat.win(bet="b1").status == 200
        world.advance(hours=1)
        assert seat.bet().error == (403, "SESSION_EXPIRED")

    def test_another_currency_than_the_sessions(self, seat, wallet):
        assert seat.bet(currency="JPY").error == (400, "CURRENCY_MISMATCH")
        assert wallet.calls == []

    def test_another_currency_than_the_rounds(self, world, seat):
        seat.bet()

        assert world.seat(currency="JPY").bet().error == (400, "CURRENCY_MISMATCH")

    @pytest.mark.parametrize(
        ("party", "change", "code"),
        [
            ("lucky", {"enabled": False}, "OPERATOR_DISABLED"),
            ("lucky", {"providers": ["cardhouse"]}, "GAME_DISABLED"),
            ("spinworks", {"enabled": False}, "GAME_DISABLED"),
            ("spinworks", {"games": [{"code": "gold-reels", "enabled": False}]}, "GAME_DISABLED"),
        ],
    )
    def test_whatever_is_disabled_takes_no_bet_but_is_still_paid(self, world, seat, wallet, party, change, code):
        seat.bet("b1")
        seat.bet("b2")
        world.configure(party, **change)

        assert seat.bet().error == (403, code)
        assert [seat.win(bet="b1").status, seat.rollback(of="b2").status, seat.close().status] == [200] * 3
        assert wallet.balance() == 115

    def test_a_closed_round(self, seat, wallet):
        seat.bet(round_closed=True)

        assert seat.bet().error == (409, "ROUND_CLOSED")
        assert seat.bet(round_id="r2").status == 200
        assert [call["round_closed"] for call in wallet.calls] == [True, False]


class TestRefusedByTheWallet:
    def test_the_provider_hears_the_code_and_the_balance(self, seat, wallet):
        reply = seat.bet("b1", "100.01")

        assert (*reply.error, reply["balance"]) == (402, "INSUFFICIENT_FUNDS", "100")
        assert (seat.read("b1")["state"], seat.read("b1")["code"]) == ("refused", "INSUFFICIENT_FUNDS")
        assert wallet.operations == ["bet"]

    @pytest.mark.parametrize("code", ["SELF_EXCLUDED", "PENDING", ""])
    def test_a_code_of_the_wallets_own_becomes_wallet_refused(self, seat, wallet, code):
        wallet.script("bet", refuse(code, 400))

        reply = seat.bet()

        assert (*reply.error, reply["reason"]) == (422, "WALLET_REFUSED", code)
        assert "balance" not in reply.json

    def test_a_known_code_travels_under_its_own_status(self, seat, wallet):
        wallet.script("bet", refuse("PLAYER_LIMIT_REACHED", 400))

        assert seat.bet().error == (403, "PLAYER_LIMIT_REACHED")

    def test_a_code_that_postgresql_cannot_store_is_still_a_refusal(self, seat, wallet):
        wallet.script("bet", refuse("NO\0\ud800", message="\0", balance="NaN"))

        assert seat.bet().error == (422, "WALLET_REFUSED")

    @pytest.mark.parametrize("behaviour", [refuse(), fail])
    def test_a_refused_or_cancelled_bet_closes_nothing(self, world, seat, wallet, behaviour):
        wallet.script("bet", behaviour)
        seat.bet(round_closed=True)
        world.web.drain()

        assert seat.bet().status == 200
        assert wallet.got("round-close") == []
        assert not any(call["round_closed"] for call in wallet.got("rollback"))


class TestUnknownOutcome:
    def test_a_bet_whose_answer_is_lost_is_cancelled_and_the_stake_comes_back(self, world, seat, wallet):
        wallet.script("bet", lose_answer)

        assert seat.bet("b1").error == (424, "WALLET_UNAVAILABLE")
        world.web.drain()

        bet, rollback = wallet.calls
        assert rollback.operation == "rollback"
        assert rollback["refers_to_transaction_id"] == bet["transaction_id"] != rollback["transaction_id"]
        assert (rollback["amount"], rollback["provider_transaction_id"]) == ("10", None)
        assert seat.read("b1")["state"] == "cancelled"
        assert wallet.balance() == 100

    def test_a_dripping_answer_does_not_stretch_the_deadline(self, world, seat, wallet):
        world.configure("lucky", bet_deadline_ms=200)
        wallet.script("bet", drip)

        assert seat.bet("b1").error == (424, "WALLET_UNAVAILABLE")
        world.web.drain()

        assert wallet.balance() == 100
        assert Attempt.objects.get(transaction__operation="bet").detail == "no whole answer within 200 ms"

    def test_a_bet_that_reaches_the_wallet_after_its_rollback_takes_nothing(self, world, seat, wallet):
        world.configure("lucky", bet_deadline_ms=200)
        hold = wallet.hold("bet")

        assert seat.bet().error == (424, "WALLET_UNAVAILABLE")
        world.web.drain()
        hold.release()

        assert wallet.balance() == 100

    def test_a_cancelled_bet_is_never_sent_again(self, world, seat, wallet):
        wallet.script("bet", fail)
        first = seat.bet("b1")

        world.sweep_after(hours=1)

        assert seat.bet("b1") == first
        assert wallet.operations == ["bet", "rollback"]

    def test_with_the_wallet_unreachable_the_rollback_stays_owed(self, world, seat, wallet):
        wallet.stop()

        assert seat.bet().error == (424, "WALLET_UNAVAILABLE")
        world.web.drain()

        rollback = Transaction.objects.get(operation="rollback")
        assert (rollback.state, rollback.attempts, rollback.amount) == ("pending", 1, Decimal(10))

    @pytest.mark.parametrize(
        "behaviour",
        [
            pytest.param(answer(503, {"code": "INSUFFICIENT_FUNDS"}), id="5xx with a code"),
            pytest.param(refuse("UNAUTHORIZED", 401), id="401"),
            pytest.param(refuse("TIMEOUT", 408), id="408"),
            pytest.param(refuse("SLOW_DOWN", 429), id="429"),
            pytest.param(answer(307, headers={"Location": "/wallet/bet"}), id="redirect"),
            pytest.param(answer(403, b"<html>Forbidden</html>"), id="a proxy's page"),
            pytest.param(answer(402, {"code": 402}), id="a code that is no string"),
            pytest.param(answer(402, b'["INSUFFICIENT_FUNDS"]'), id="a refusal that is no object"),
            pytest.param(answer(201, {"balance": "90"}), id="201"),
            pytest.param(answer(200, b"OK"), id="200 that is no JSON"),
            pytest.param(answer(200, {"code": "INSUFFICIENT_FUNDS"}), id="200 with no balance"),
            pytest.param(answer(200, b'{"balance": NaN}'), id="200 with NaN"),
            pytest.param(answer(200, {"balance": "1" * 31}), id="200 with 31 digits"),
            pytest.param(answer(200, {"balance": "90", "padding": "x" * 65_536}), id="over 64 KiB"),
        ],
    )
    def test_anything_but_a_clear_yes_or_no_cancels_the_bet(self, world, seat, wallet, behaviour):
        wallet.script("bet", behaviour)

        assert seat.bet().error == (424, "WALLET_UNAVAILABLE")
        world.web.drain()

        assert wallet.operations == ["bet", "rollback"]


def test_a_commit_leaves_no_round_for_the_garbage_collector(seat):
    gc.disable()
    try:
        seat.bet(round_id="left-behind")
        kept = [each.key.provider_round_id for each in gc.get_objects() if type(each) is LoadedRound]
    finally:
        gc.enable()

    assert "left-behind" not in kept
