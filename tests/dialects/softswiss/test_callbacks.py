import json
from dataclasses import replace
from decimal import Decimal

import pytest

from aggregator.providers.interface import Exchange
from aggregator.providers.registry import DIALECTS
from aggregator.provisioning import file
from tests.dialects.softswiss.partner import bet, post, rollback, win
from tests.support.wallet import answer, refuse
from wallet.errors import Code
from wallet.models import Round, Transaction
from wallet.rules.commands import Answer

LAUNCH = {"game": "gold-reels", "player": "ann"}


@pytest.fixture
def provider_dialect():
    return "softswiss"


def errors(*replies):
    return [reply.error for reply in replies]


def test_a_play_answers_each_action_in_order_and_closes_its_round(seat, wallet):
    actions = win("w1", 700), bet("croupier:b1", 250, jackpot_contribution=2.5)

    reply = seat.send("play", *actions, finished=True)

    sent_bet, sent_win = wallet.calls
    assert reply.json == {
        "balance": 10450,
        "game_id": "r1",
        "transactions": [
            {"action_id": "w1", "tx_id": sent_win["transaction_id"]},
            {"action_id": "croupier:b1", "tx_id": sent_bet["transaction_id"]},
        ],
    }
    assert (sent_bet["amount"], sent_bet["jackpot_contribution"], sent_win["round_closed"]) == ("2.50", "0.025", True)


def test_with_no_actions_it_is_a_balance_rounded_down_or_a_close(world, seat, wallet):
    wallet.script("balance", answer(200, {"balance": "12345678901234567890123456789.019"}))
    assert seat.send("play", game_id=None)["balance"] == 1234567890123456789012345678901
    for player in (seat, bob := world.seat("bob")):
        player.send("play", bet(f"bet-{player.player}", 100))

    closes = [player.send("play", finished=True).json for player in (seat, seat, bob)]

    assert closes == [{"balance": 9900, "game_id": "r1", "transactions": []}] * 3
    assert [call["player"] for call in wallet.got("round-close")] == ["ann", "bob"]


def test_rollbacks_go_together_and_an_unknown_action_is_kept_out(seat, wallet):
    seat.send("play", bet("b1", 1000), win("w1", 300))

    reply = seat.send("rollback", rollback("x1", "w1"), rollback("x2", "b1"), rollback("x3", "b9"), finished=True)

    assert (reply["balance"], [bool(told["tx_id"]) for told in reply["transactions"]]) == (10000, [True, True, False])
    assert seat.send("play", bet("b9", 100)).error == (400, 409)
    assert Round.objects.get().closed_at is not None


def test_a_call_uses_its_rounds_session_or_the_players_latest_in_its_currency(world, wallet):
    first = world.seat(token="first")
    first.send("play", bet("b1", 100))
    world.seat(token="second")
    world.seat(currency="JPY", token="yen")

    first.send("play", win("w1", 100))
    first.send("play", bet("b2", 100), game_id="r2")
    first.send("rollback", rollback("x1", "b2"), game_id=None)

    assert [call["token"] for call in wallet.calls] == ["first", "first", "second", "second"]
    assert first.send("play", bet("b3", 1), game_id="r3", currency="BTC").error == (400, 101)
    stranger = world.seat("bob", provider="cardhouse").user_id
    assert first.send("play", bet("b4", 1), user_id=stranger).error == (400, 101)


class TestMinorUnits:
    @pytest.mark.parametrize(
        ("currency", "digits", "amount", "balance"),
        [("JPY", {}, "25", 75), ("JPY", {"JPY": 2}, "0.25", 9975), ("BTC", {"BTC": 8}, "0.00000025", 9999999975)],
    )
    def test_are_those_of_iso_4217_unless_they_are_set(self, world, wallet, currency, digits, amount, balance):
        world.configure("spinworks", minor_unit_digits=digits)

        assert world.seat(currency=currency).send("play", bet("b1", 25))["balance"] == balance
        assert wallet.calls[0]["amount"] == amount

    def test_of_a_unit_are_its_own_and_never_its_currencys(self, world, operator, wallet):
        world.configure("spinworks", units={"BTC": {"code": "mBTC", "size": "0.001"}}, minor_unit_digits={"BTC": 8})
        assert operator.post("/api/v1/sessions", LAUNCH | {"currency": "BTC"}).error == (400, "CURRENCY_MISMATCH")

        world.configure("spinworks", minor_unit_digits={"BTC": 8, "mBTC": 2})
        reply = world.seat(currency="BTC").send("play", bet("b1", 25), currency="mBTC")

        assert (wallet.calls[0]["amount"], reply["balance"]) == ("0.00025", 9999975)

    def test_that_are_unknown_take_no_bet_and_give_up_nothing_that_is_owed(self, world, wallet):
        seat = world.seat(currency="BTC")
        seat.send("play", bet("b1", 25), bet("b2", 25))
        world.configure("spinworks", minor_unit_digits={})

        replies = seat.send("play"), seat.send("play", bet("b3", 1)), seat.send("play", win("w1", 1))

        assert errors(*replies) == [(400, 154), (400, 154), (500, 500)]
        assert seat.send("rollback", rollback("x1", "b1"))["balance"] is None
        assert wallet.operations == ["bet", "bet", "rollback"]

    def test_and_bet_levels_are_checked_when_they_are_provisioned(self):
        provider = {"code": "studio", "dialect": "softswiss", "secrets": ["s"]}
        provider |= {"minor_unit_digits": {"ETH": 9, "BTC": 8}, "bet_levels": {"EUR": [1, "0.5"], "USD": [0.5]}}

        _, problems = file.examined({"providers": [provider]})

        assert {problem.path[2:4] for problem in problems} == {("minor_unit_digits", "ETH"), ("bet_levels", "USD")}


def test_a_refusal_has_the_protocols_code_and_the_balance_where_a_game_shows_it(world, seat, wallet):
    wallet.script("bet", refuse("INSUFFICIENT_FUNDS", 402), refuse("PLAYER_LIMIT_REACHED"), refuse("PLAYER_DISABLED"))
    replies = [seat.send("play", bet(f"b{n}", 100)) for n in range(3)]
    replies.append(world.seat(max_bet="0.50").send("play", bet("b3", 100), game_id="r2"))
    replies.append(seat.send("play", bet("b4", 1), game="unknown"))

    assert [(*reply.error, reply.json.get("balance")) for reply in replies] == [
        (412, 100, 10000),
        (400, 105, 10000),
        (400, 110, None),
        (400, 106, 10000),
        (400, 107, None),
    ]


def test_a_wrong_call_or_one_for_another_path_records_nothing(world, seat):
    wrong = [
        *(seat.send("play", bet("b1", amount)) for amount in (-1, 1.5, "100", None, 10**17, 10**30)),
        *(seat.send("play", bet("b1", 1, jackpot_contribution=part)) for part in (-1, 2, "much")),
        seat.send("play", bet("b1", 1), game_id=None),
        seat.send("play", bet("b1", 1), game=None),
        seat.send("play", bet("b1", 1), bet("b1", 1)),
        seat.send("play", *(bet(f"b{n}", 1) for n in range(51))),
        seat.send("play", rollback("x1", "b1")),
        seat.send("rollback", bet("b1", 1)),
        seat.send("rollback", finished=True),
        seat.send("freespins", win("w1", 1)),
        post(seat.provider, "play", b"[]"),
    ]
    assert errors(*wrong) == [(400, 400)] * len(wrong)

    assert post(replace(seat.provider, secret="other"), "play", {}).error == (403, 403)
    world.configure("cardhouse", dialect="native", login=None, minor_unit_digits=None, bet_levels=None)
    assert post(world.providers["cardhouse"], "play", {}).error == (403, 403)
    assert not Transaction.objects.exists()


@pytest.mark.parametrize("code", Code)
def test_no_refusal_reads_as_a_success_and_nothing_unfinished_as_final(code):
    play, undo, freespins = DIALECTS["softswiss"].routes
    is_unfinished = code.status >= 500

    for route in (play, undo, *[freespins] * is_unfinished):
        response = DIALECTS["softswiss"].render(Exchange(route, None), Answer(code=code, message="why"))

        assert response.status_code >= 400
        assert (response.status_code == 500) == (json.loads(response.body)["code"] == 500) == is_unfinished


def test_the_studios_statement_matches_by_the_ids_that_it_knows(seat, finance):
    seat.send("play", bet("b1", 1000), bet("b2", 50), win("w1", 300))
    seat.send("rollback", rollback("x1", "b2"))
    seat.send("play", finished=True)
    lines = [("b1", "bet", "10"), ("b2", "bet", "0.50"), ("w1", "win", "3"), ("x1", "rollback", "0.50")]
    statement = [["transaction_id", "type", "amount", "currency"], *([*line, "EUR"] for line in lines)]

    assert finance.differences(statement, "--provider=spinworks") == []


def test_rollbacks_that_name_no_round_each_find_their_own(seat, wallet):
    seat.bet("b1", round_id="r1"), seat.bet("b2", round_id="r2")

    said = seat.send("rollback", rollback("x1", "b1"), rollback("x2", "b2"), game_id=None)

    assert (said.status, wallet.balance()) == (200, 100)


def test_a_failed_call_gives_the_balance_with_its_earlier_stakes_back(seat):
    failed = seat.play(("bet", "b1", "60"), ("bet", "b2", "60"))

    assert (failed.error, Decimal(failed["balance"])) == ((402, "INSUFFICIENT_FUNDS"), 100)
