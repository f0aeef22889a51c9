"""A provider's calls, and Croupier's launch at a provider."""

import json

import beexar
import pytest

from aggregator.providers.interface import Exchange
from aggregator.providers.softswiss_v2 import callbacks
from tests.support.finance import HEADER
from tests.support.game_lists import ListServer
from tests.support.wallet import answer, fail, refuse
from wallet.errors import Code
from wallet.models import Player, Transaction
from wallet.protocol.requests import Incoming
from wallet.rules.commands import Answer

LONG_NAMES = {
    "balance": "v2/provider_a8r.Player/Balance",
    "betwin": "v2/provider_a8r.Round/BetWin",
    "rollback": "v2/provider_a8r.Round/Rollback",
    "finish": "v2/provider_a8r.Round/Finish",
}


@pytest.fixture
def provider_dialect():
    return "softswiss-v2"


def bodies_of(seat, **fields):
    return {
        "balance": seat.body(**fields),
        "betwin": seat.body(("bet", "b1", "10"), ("win", "w1", "2.50"), **fields),
        "rollback": seat.body(("rollback", "x1", "w1"), **fields),
        "finish": seat.body(round_id="r1", game=None, **fields),
    }


def refusal(reply):
    return reply.status, reply["meta"]["api_code"]


def test_each_call_has_two_names_and_needs_no_session(world, seat, wallet):
    bodies = bodies_of(seat, session=None)
    first = {name: seat.post(LONG_NAMES[name], body).json for name, body in bodies.items()}

    def receipt(id):
        return {"id_provider": id, "id": str(world.recorded(id).id), "bonus_amount": "0.00"}

    assert first == {
        "balance": {"balance": "100"},
        "betwin": {"balance": "92.50", "round_id": "r1", "transactions": [receipt("b1"), receipt("w1")]},
        "rollback": {"balance": "90.00", "round_id": "r1", "transactions": [receipt("x1")]},
        "finish": {"balance": "90.00"},
    }
    assert all(seat.post(name, bodies[name]).json == first[name] for name in ("betwin", "rollback", "finish"))
    assert wallet.operations == ["balance", "bet", "win", "rollback", "round-close"]


def test_a_body_is_good_for_one_call_only(seat, wallet):
    for meant_for, body in bodies_of(seat).items():
        for name in set(LONG_NAMES) - {meant_for}:
            assert refusal(seat.post(name, body)) == (400, "400"), (meant_for, name)
    assert (wallet.calls, Transaction.objects.count()) == ([], 0)


def test_bad_input_is_refused_by_the_name_of_its_field(seat, wallet):
    bet = ("bet", "b1", "1")
    amounts = ("0", "0.00", "-1", "1e2", "0.000000001", 1.5, None)
    causes = [
        *((seat.body(("bet", "b1", amount)), "400", "transactions[0].amount") for amount in amounts),
        (seat.body(bet, bet), "400", "id_provider"),
        (seat.body(*[bet] * 51), "400", "transactions"),
        (seat.body(bet) | {"transactions": []}, "400", "transactions"),
        (seat.body(bet, padding="x" * 70_000), "400", "body"),
        (seat.body(bet, account_id="stranger"), "101", "account_id"),
        (seat.body(bet, session="unknown"), "101", "session_id"),
        (seat.body(bet, game="unknown"), "107", "game_id"),
    ]
    for body, api_code, field in causes:
        reply = seat.post("betwin", body)

        assert (*refusal(reply), reply["msg"].partition(":")[0]) == (400, api_code, field)
    assert wallet.calls == []


def test_amounts_may_be_padded_and_balances_are_rounded_down(seat, wallet):
    wallet.script("balance", *(answer(200, {"balance": f"{sign}1.{'0' * 16}9"}) for sign in "+-"))

    assert seat.bet(amount="1.5000000000000000", session="")["balance"] == "98.50000000"
    assert [seat.balance()["balance"] for _ in "+-"] == [f"1.{'0' * 16}", f"-1.{'0' * 15}1"]


def test_a_secret_of_another_dialect_or_provider_signs_nothing(world, seat):
    assert refusal(seat.post("balance", seat.body(), "cardhouse-secret")) == (400, "403")

    world.configure("spinworks", dialect="native", allow_dialect_change=True)

    assert refusal(seat.post("balance", seat.body())) == (400, "403")


def test_rollbacks_in_one_call_say_which_undid_nothing_and_only_a_dead_id_is_409(seat):
    seat.bet("b1")

    undone = seat.post("rollback", seat.body(("rollback", "x1", "b1"), ("rollback", "x2", "late")))

    assert (undone["balance"], [bool(one["id"]) for one in undone["transactions"]]) == ("100", [True, False])
    assert refusal(seat.post("betwin", seat.body(("bet", "late", "1")))) == (400, "409")
    assert refusal(seat.post("betwin", seat.body(("bet", "b1", "1")))) == (400, "400")


def test_a_limit_comes_with_the_balance_even_if_the_wallet_gave_none(seat, wallet):
    wallet.script("bet", refuse("PLAYER_LIMIT_REACHED"))

    reply = seat.post("betwin", seat.body(("bet", "b1", "1")))

    assert (*refusal(reply), reply["meta"]["balance"]) == (400, "105", "100")


def test_a_win_that_is_owed_makes_the_whole_call_one_to_send_again(world, seat, wallet):
    wallet.script("win", fail)
    body = seat.body(("bet", "b1", "10"), ("win", "w1", "25"), round_closed=True)

    assert refusal(seat.post("betwin", body)) == (500, "500")
    world.sweep_after(seconds=5)

    assert (seat.post("betwin", body)["balance"], len(wallet.got("bet"))) == ("115", 1)
    assert seat.close()["balance"] == "115"


def test_no_code_is_a_success_and_only_what_is_unsettled_is_sent_again():
    exchange = Exchange(callbacks.ROUTES[0], Incoming("POST", "", {}, b"", ""))
    for code in Code:
        response = callbacks.render(exchange, Answer(code=code, message="no"))
        error = beexar.ApiError.from_envelope(response.status_code, json.loads(response.body))

        assert response.status_code in (400, 500)
        assert error.is_retryable() == (code in (Code.PENDING, Code.ATTENTION, Code.UNAVAILABLE))


def test_players_at_one_table_finish_apart_and_no_id_can_collide_with_a_finish(world, seat, wallet):
    bob, lookalike = world.seat("bob"), f"croupier:round-close:{seat.account}:r1"

    assert seat.bet(lookalike)["transactions"][0]["id_provider"] == lookalike
    assert [bob.bet().status, seat.close().status, bob.close().status, seat.rollback(of=lookalike).status] == [200] * 4
    assert ([call["player"] for call in wallet.got("round-close")], wallet.balance()) == (["ann", "bob"], 100)


def test_a_statement_matches_by_the_ids_that_the_provider_knows(seat, finance):
    seat.play(("bet", "b1", "10"), ("win", "w1", "25")), seat.rollback("x1", of="w1"), seat.close()
    lines = [("b1", "bet", "10"), ("w1", "win", "25"), ("x1", "rollback", "25")]

    rows = [HEADER[:-1], *([*line, "EUR"] for line in lines)]

    assert finance.differences(rows, "--provider=spinworks") == []


def test_a_launch_asks_the_provider_with_a_signed_call(world, operator):
    player = {"game": "gold-reels", "player": "ann", "currency": "EUR", "country": "US-NJ", "language": "en"}
    with ListServer() as api:
        api.answer = {"launch_url": "https://games.example/1"}
        world.configure("spinworks", api_url=f"{api.url}/api", login="croupier")
        real = operator.post("/api/v1/sessions", player | {"platform": "mobile", "return_url": "https://lucky.example"})
        demo = operator.post("/api/v1/sessions", {"game": "gold-reels", "mode": "demo"})
        api.answer = {"launch_url": "javascript:alert(1)"}
        assert operator.post("/api/v1/sessions", player).error == (503, "UNAVAILABLE")

    assert real["launch_url"] == demo["launch_url"] == "https://games.example/1"
    assert all(beexar.verify(body, headers["X-REQUEST-SIGN"], "spinworks-secret") for *_, headers, body in api.calls)
    common = {"casino_id": "croupier", "game": "gold-reels"}
    account = {"id": Player.objects.get().id, "currency": "EUR", "country": "US"}
    of_player = {"account": account, "session_id": real["session"], "locale": "en", "client_type": "mobile"}
    assert [(path, json.loads(body)) for _, path, _, body in api.calls[:2]] == [
        ("/api/launcher/real", common | of_player | {"urls": {"return_url": "https://lucky.example"}}),
        ("/api/launcher/demo", common | {"client_type": "desktop", "urls": {}}),
    ]
