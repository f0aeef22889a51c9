import json
from decimal import Decimal
from urllib.parse import urlencode

import pytest

from aggregator.providers.interface import Callback, Exchange
from aggregator.providers.registry import DIALECTS
from tests.dialects.pragmatic.partner import hash_of, signed
from tests.support import remedies
from tests.support.wallet import fail, refuse
from wallet.errors import Code
from wallet.models import Details, Round, Transaction
from wallet.protocol.requests import Incoming
from wallet.rules.commands import Answer
from wallet.rules.records import Operation

PROMO = {"promoWinAmount": "5", "promoWinReference": "p1", "promoCampaignID": "drops"}


def test_a_round_is_played_with_no_token_after_authenticate(world, wallet):
    seat = world.seat(country="US-NJ")
    money, success = {"currency": "EUR", "bonus": 0}, {"error": 0, "description": "Success"}
    end = {"userId": seat.user_id, "gameId": "gold-reels", "roundId": "r1"}

    said = [
        seat.post("authenticate", {"token": seat.session}),
        seat.post("bet", seat.form("b1", "2.5", jackpotContribution="0.025", roundDetails="spin & win=€")),
        seat.post("result", seat.form("w1", "1.0E1")),
        seat.post("jackpotWin", seat.form("j1", "1000", jackpotId="7")),
        *(seat.post("endRound", end) for _ in range(2)),
        seat.post("balance", {"userId": seat.user_id}),
    ]

    bet, win, jackpot = (str(world.recorded(id).id) for id in ("b1", "w1", "j1"))
    assert said == [
        success | money | {"cash": 100, "userId": seat.user_id, "country": "US"},
        success | money | {"cash": Decimal("97.5"), "transactionId": bet, "usedPromo": 0},
        success | money | {"cash": Decimal("107.5"), "transactionId": win},
        success | money | {"cash": Decimal("1107.5"), "transactionId": jackpot},
        *[success | money | {"cash": Decimal("1107.5")}] * 3,
    ]
    assert wallet.operations == ["balance", "bet", "win", "win", "round-close", "balance"]
    assert (wallet.got("bet")[0]["jackpot_contribution"], wallet.got("win")[1]["kind"]) == ("0.025", "jackpot")
    assert (Details.objects.get().text, Round.objects.get().provider_round_id) == ("spin & win=€", "gold-reels/r1")


def test_a_round_id_counts_within_its_game_and_a_user_id_within_its_currency(world, seat, wallet):
    coins = world.seat(currency="BTC")
    seat.bet("b1"), seat.close()

    assert seat.post("bet", seat.form("b2", "0.001", gameId="silver-reels"))["cash"] == Decimal("89.99")
    assert coins.post("bet", coins.form("b3", "0.00000001", roundId="r2"))["cash"] == Decimal("99.99999999")
    assert seat.post("bet", seat.form("b4", "1"))["error"] == 3
    assert seat.post("bet", seat.form("b5", "1", gameId="none"))["error"] == 8
    assert [call["currency"] for call in wallet.got("bet")] == ["EUR", "EUR", "BTC"]


def test_amounts_are_in_the_unit_that_the_user_id_names(world, wallet):
    world.configure("spinworks", units={"BTC": {"code": "mBTC", "size": "0.001"}})
    seat = world.seat(currency="BTC")
    user_id = seat.post("authenticate", {"token": seat.session})["userId"]

    said = seat.post("bet", seat.form("b1", "2", userId=user_id))

    assert (user_id, said["currency"], said["cash"]) == (f"{seat.player_id}_mBTC", "mBTC", 99_998)
    assert Decimal(wallet.got("bet")[0]["amount"]) == Decimal("0.002")


def test_a_result_and_its_promo_win_are_each_owed_and_paid_once(world, seat, wallet):
    seat.bet("b1")
    wallet.script("win", fail)
    result = seat.form("w1", "25", **PROMO)

    assert seat.post("result", result)["error"] == 100
    world.sweep_after(seconds=5)
    said = seat.post("result", result)

    assert (said["cash"], said["transactionId"]) == (120, str(world.recorded("w1").id))
    assert (wallet.got("win")[-1]["kind"], wallet.got("win")[-1]["campaign"]) == ("promo", "drops")
    assert (seat.post("result", result), wallet.balance()) == (said, 120)


def test_a_prize_is_paid_long_after_the_session_in_a_round_that_it_closes(world, seat, wallet):
    world.advance(days=30)
    prize = {"userId": seat.user_id, "amount": "40", "reference": "p1", "campaignId": "cup"}

    assert [seat.post("promoWin", prize | {"currency": code})["error"] for code in ("JPY", "EUR", "EUR")] == [7, 0, 0]
    assert [(call["kind"], call["campaign"], call["round_closed"]) for call in wallet.calls] == [("promo", "cup", True)]


def test_a_win_that_was_paid_by_hand_is_a_success_with_todays_balance(world, seat, wallet):
    seat.bet("b1")
    wallet.script("win", refuse())
    seat.win("w1")
    remedies.settle_outside(world.recorded("w1").id)
    wallet.script("balance", refuse())

    assert [seat.win("w1")["balance"] for _ in range(2)] == ["0", "90"]


def test_an_adjustment_below_zero_passes_every_control_and_revives_nothing(world, operator, seat, wallet):
    seat.bet("b1"), seat.close()
    world.configure("lucky", max_bet={"EUR": "1"})
    world.configure("spinworks", enabled=False)
    operator.post("/api/v1/players/block", {"player": "ann"})
    world.advance(days=1)

    said = [seat.post("adjustment", seat.form(*call)) for call in (("a1", "7"), ("a2", "-30"), ("a2", "-30"))]

    assert [answer["cash"] for answer in said] == [97, 67, 67]
    assert [call["round_id"] == wallet.calls[0]["round_id"] for call in wallet.calls[2:]] == [True, False]
    operator.post("/api/v1/players/unblock", {"player": "ann"})
    assert seat.balance().error == (403, "SESSION_EXPIRED")


def test_a_providers_statement_matches_by_its_own_references(seat, finance):
    seat.bet("b1"), seat.win("w1"), seat.bet("b2"), seat.rollback(of="b2")
    statement = "reference,type,amount\nb1,bet,10\nw1,win,25\nb2,bet,10\nb2,refund,10"

    outcome = finance.reconcile(statement, "--provider=spinworks")

    assert (outcome["matched"], outcome["differences"]) == (4, [])


class TestTheHash:
    def test_it_covers_unknown_parameters_and_may_count_empty_ones_or_not(self, world, seat):
        world.configure("spinworks", secrets=["the-next-secret-of-spinworks", "spinworks-secret"])
        form = {"token": seat.session, "Zone": "a b+é", "empty": ""}

        def error(counted, **sent):
            hash = hash_of(counted, "spinworks-secret").upper()
            return seat.post("authenticate", urlencode(form | sent | {"hash": hash}).encode())["error"]

        assert [error(form), error({"token": seat.session, "Zone": "a b+é"})] == [0, 0]
        assert [error({"token": seat.session}), error(form, Zone="c"), error(form, more="1")] == [5, 5, 5]

    def test_a_provider_of_another_dialect_cannot_be_called_with_it(self, world, seat):
        world.configure("spinworks", dialect="native", allow_dialect_change=True, login=None, free_round_wins=None)

        assert seat.post("authenticate", {"token": seat.session})["error"] == 5

    def test_a_body_that_was_recorded_moves_nothing_more_at_any_other_method(self, seat, wallet):
        sent = [
            ("bet", seat.form("b1", "10", jackpotId="7", jackpotContribution="0.1")),
            ("bet", seat.form("b2", "10")),
            ("result", seat.form("w1", "25")),
            ("result", seat.form("w2", "1", **PROMO)),
            ("jackpotWin", seat.form("j1", "50", jackpotId="7")),
            ("promoWin", seat.form("p2", "3", campaignId="cup", currency="EUR")),
            ("adjustment", seat.form("a1", "-2")),
        ]
        assert [seat.post(method, form)["error"] for method, form in sent] == [0] * len(sent)
        recorded = Transaction.objects.count()

        for own, form in sent:
            for method in "bet", "result", "jackpotWin", "promoWin", "bonusWin", "adjustment", "refund", "endRound":
                if (own, method) != ("bet", "refund"):  # A refund may repeat all that its bet said.
                    seat.post(method, form)

        assert (Transaction.objects.count(), wallet.balance()) == (recorded, 162)

    def test_it_cannot_be_reused_for_the_same_text_cut_into_other_parameters(self, seat, wallet):
        seat.bet("b1")
        body = signed(seat.form("w1", "25", roundDetails="spin"))
        assert seat.post("result", body)["error"] == 0

        merged = body.replace(b"&roundDetails=spin", b"").replace(b"=w1", b"=w1%26roundDetails%3Dspin")
        said = [seat.post("result", altered) for altered in (merged, b"reference=w2&" + body)]

        assert [answer["description"] for answer in said] == [
            "reference: must not hold another parameter",
            "body: has a parameter twice",
        ]
        assert wallet.balance() == 115


def test_a_bad_parameter_is_named_and_nothing_is_recorded(world, seat):
    bad = [
        *(("amount", amount, 7) for amount in ("-1", "NaN", "1,5", "1e999", "0.000000001", "")),
        *(("reference", "a\0b", 7), ("roundId", None, 7), ("jackpotContribution", "11", 7), ("secureLogin", "us", 7)),
        *(("userId", user, 2) for user in ("ann", "nobody_EUR", f"{seat.player_id}_JPY")),
        ("token", "unknown", 4),
    ]
    for name, value, error in bad:
        said = seat.post("bet", seat.form("b1", "10") | {name: value})
        assert (said["error"], said["description"].partition(":")[0]) == (error, name)
    assert seat.post("bet", seat.form("b1", "10", token=world.seat("bob").session))["error"] == 2
    assert not Transaction.objects.exists()


def test_long_or_unstorable_details_never_cost_a_win(seat):
    seat.bet("b1")

    assert seat.post("result", seat.form("w1", "25", roundDetails="\0" + "é" * 50_000))["cash"] == 115


@pytest.mark.parametrize("route", DIALECTS["pragmatic"].routes, ids=lambda route: route.path.rpartition("/")[2])
def test_no_answer_gives_up_what_is_owed_or_plays_a_bet_in_doubt(route):
    asked = route.operation and Callback(operation=route.operation, session=None, transaction_id="t", round_id="r")
    exchange = Exchange(route, Incoming("POST", route.path, {}, b"", ""), asked=asked)
    errors = {
        code: json.loads(DIALECTS["pragmatic"].render(exchange, Answer(code=code)).body)["error"] for code in Code
    }

    in_doubt = {errors[code] for code in Code if code.status >= 500 or code is Code.WALLET_UNAVAILABLE}
    assert in_doubt == {130 if route.operation is Operation.CLOSE else 100}
    assert 0 not in errors.values()
    final = {code for code in Code if errors[code] == 120}
    assert final <= {Code.DUPLICATE_TRANSACTION, Code.BET_NOT_FOUND, Code.NOT_FOUND, Code.WALLET_REFUSED}
