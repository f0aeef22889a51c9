"""What must hold of every dialect that a provider may speak. The money rules have their tests in tests/wallet."""

import asyncio
from decimal import Decimal
from random import Random

import aiohttp
import pytest

from aggregator.providers.interface import Callback, NextStep
from aggregator.providers.registry import DIALECTS
from aggregator.sandbox import provider as sandbox
from aggregator.sandbox.client import Client
from tests.support import remedies
from tests.support.dialects import has_key_pair, partner
from tests.support.hub88 import key_of
from tests.support.partners import at_once, send
from tests.support.wallet import fail, lose_answer, refuse, work
from wallet.models import Player, Transaction
from wallet.rules.records import Operation

pytestmark = pytest.mark.parametrize("provider_dialect", DIALECTS)


def game_end(provider_dialect, signer="spinworks"):
    dialect = DIALECTS[provider_dialect]
    return dialect.sandbox("spinworks", key_of(signer).private if has_key_pair(dialect) else f"{signer}-secret")


def player_id():
    return Player.objects.get(name="ann").id


@pytest.fixture
def needs(provider_dialect):
    def skip_if_lacking(feature):
        if reason := partner(provider_dialect).PROVIDER.lacks.get(feature):
            pytest.skip(reason)

    return skip_if_lacking


def test_a_round_reaches_the_wallet_with_its_amounts_and_references(seat, wallet):
    assert Decimal(seat.balance()["balance"]) == 100
    bet, win = seat.bet("b1", "2.51"), seat.win("w1", "0.07", bet="b1")
    other, undone = seat.bet("b2", "1.01"), seat.rollback("x1", of="b2")

    replies = bet, win, other, undone
    assert [Decimal(reply["balance"]) for reply in replies] == [
        Decimal(n) for n in ("97.49", "97.56", "96.55", "97.56")
    ]
    assert [(call["transaction_id"], call["amount"]) for call in wallet.calls[1:]] == [
        (reply.id, amount) for reply, amount in zip(replies, ("2.51", "0.07", "1.01", "1.01"), strict=True)
    ]
    assert [call["provider_transaction_id"] for call in wallet.calls[1:4]] == ["b1", "w1", "b2"]
    assert [wallet.got(name)[0]["refers_to_transaction_id"] for name in ("win", "rollback")] == [bet.id, other.id]


def test_a_win_is_rolled_back_and_the_round_closed_with_it(needs, seat, wallet):
    needs("rollback of a win")
    seat.bet("b1")
    win = seat.win("w1", bet="b1")

    assert Decimal(seat.rollback("x1", of="w1", round_closed=True)["balance"]) == 90
    [undone] = wallet.got("rollback")
    assert (undone["provider_transaction_id"], undone["refers_to_transaction_id"]) == ("x1", win.id)
    assert undone["round_closed"]
    assert seat.bet().error == (409, "ROUND_CLOSED")


def test_a_bet_and_its_win_in_one_call_stand_or_fall_together(needs, world, seat, wallet):
    needs("play")
    assert Decimal(seat.play(("bet", "b1", "10"), ("win", "w1", "25"))["balance"]) == 115

    failed = seat.play(("bet", "b2", "60"), ("bet", "b3", "60"), ("win", "w2", "500"), round_id="r2")
    world.deliver_all()

    assert failed.error == (402, "INSUFFICIENT_FUNDS")
    assert (wallet.balance(), len(wallet.got("win"))) == (115, 1)


def test_repeats_get_the_first_answer_and_move_nothing(seat, wallet):
    def play():
        return [seat.bet("b1"), seat.win("w1", bet="b1"), seat.rollback("x1", of="b0"), seat.bet("b2", "500")]

    seat.bet("b0")
    first = play()
    seat.bet(round_id="r2")

    assert play() == first
    assert [reply.status for reply in first[:3]] == [200, 200, 200]
    assert first[3].error == (402, "INSUFFICIENT_FUNDS")
    assert [name for name in wallet.operations if name != "balance"] == ["bet", "bet", "win", "rollback", "bet", "bet"]


def test_copies_at_once_move_money_once(seat, wallet):
    assert len({reply.id for reply in at_once(lambda: seat.bet("b1"), 10)}) == 1
    assert wallet.balance() == 90


def test_an_id_reused_for_something_else_is_a_duplicate(world, seat, wallet):
    seat.bet("b1")
    reuses = [seat.bet("b1", "11"), seat.bet("b1", round_id="r2"), seat.win("b1", "10"), world.seat("bob").bet("b1")]

    assert [reply.error for reply in reuses] == [(409, "DUPLICATE_TRANSACTION")] * 4
    assert [name for name in wallet.operations if name != "balance"] == ["bet"]


def test_a_refused_bet_has_its_cause_and_the_balance(seat):
    reply = seat.bet(amount="100.01")

    assert (reply.error, Decimal(reply["balance"])) == ((402, "INSUFFICIENT_FUNDS"), 100)


def test_a_bet_in_doubt_is_never_played_and_its_stake_comes_back_once(world, seat, wallet):
    wallet.script("bet", lose_answer)

    assert seat.bet("b1").error == seat.bet("b1").error == (424, "WALLET_UNAVAILABLE")
    assert seat.rollback(of="b1").status == 200
    assert ([name for name in wallet.operations if name != "balance"], wallet.balance()) == (["bet", "rollback"], 100)


def test_owed_money_is_never_given_up(world, seat, wallet):
    seat.bet("b1")
    wallet.script("win", fail, refuse())

    assert seat.win("w1", bet="b1").error == (503, "PENDING")
    world.sweep_after(seconds=5)
    assert seat.win("w1", bet="b1").error == (503, "ATTENTION")
    remedies.reissue(world.recorded("w1").id)
    world.deliver_all()
    assert Decimal(seat.win("w1", bet="b1")["balance"]) == 115


def test_a_rollback_before_its_bet_succeeds_and_the_late_bet_takes_nothing(seat, wallet):
    assert Decimal(seat.rollback(of="b1")["balance"]) == 100
    assert seat.bet("b1").error == (409, "DUPLICATE_TRANSACTION")
    assert set(wallet.operations) == {"balance"}


def test_nothing_is_undone_twice(seat, wallet):
    seat.bet("b1")

    assert seat.rollback("x1", of="b1").id == seat.rollback("x2", of="b1").id
    assert (wallet.balance(), len(wallet.got("rollback"))) == (100, 1)


def test_a_win_with_no_bet_is_not_paid(seat, wallet):
    assert seat.win(bet="never-sent").error == (404, "BET_NOT_FOUND")
    assert wallet.got("win") == []


def test_a_promotions_win_needs_no_bet(needs, seat, wallet):
    needs("promotion's win")
    assert Decimal(seat.win(kind="promo")["balance"]) == 125
    assert [call["kind"] for call in wallet.got("win")] == ["promo"]


def test_a_free_round_takes_no_stake(needs, seat):
    needs("free bet")
    assert Decimal(seat.bet("b1", "500", kind="free_round")["balance"]) == 100
    assert Decimal(seat.win(bet="b1", kind="free_round")["balance"]) == 125


def test_an_expired_session_takes_no_bet_and_is_still_paid(world, seat):
    seat.bet("b1")
    world.advance(hours=4)

    assert seat.bet().error == seat.balance().error == (403, "SESSION_EXPIRED")
    assert Decimal(seat.win(bet="b1")["balance"]) == 115


def test_a_disabled_game_takes_no_bet_and_is_still_paid(world, seat):
    seat.bet("b1")
    world.configure("spinworks", enabled=False)

    assert seat.bet().error == (403, "GAME_DISABLED")
    assert Decimal(seat.win(bet="b1")["balance"]) == 115


def test_another_providers_session_or_another_currency_moves_nothing(needs, world, seat, wallet):
    needs("session")
    assert seat.bet(session=world.seat(provider="cardhouse").session).error == (403, "INVALID_SESSION")
    assert seat.bet(currency="JPY").error == (400, "CURRENCY_MISMATCH")
    assert set(wallet.operations) <= {"balance"}


@pytest.mark.parametrize(
    ("signer", "allowed_ips", "is_taken"),
    [("spinworks", ["127.0.0.1"], True), ("cardhouse", ["127.0.0.1"], False), ("spinworks", ["192.0.2.0/24"], False)],
)
def test_a_bet_needs_the_providers_signature_and_an_allowed_address(
    world, seat, provider_dialect, signer, allowed_ips, is_taken
):
    world.configure("spinworks", allowed_ips=allowed_ips)
    money = {"amount": Decimal(1), "currency": "EUR", "game": "gold-reels", "player_id": player_id()}
    bet = Callback(operation=Operation.BET, session=seat.session, transaction_id="b1", round_id="r1", **money)
    game = game_end(provider_dialect, signer)

    request = game.request(world.web.url, bet)
    reply = send("POST", str(request.url), request.body, request.headers)

    assert (game.next_step(bet, reply.status, reply.body) is NextStep.GO_ON) == is_taken == Transaction.objects.exists()


def test_no_route_answers_rubbish_with_a_server_error(world, provider_dialect):
    for route in DIALECTS[provider_dialect].routes:
        for body in (b"", b"{", b"\xff", b"[]", b" " * 70_000):
            assert send("POST", world.web.url + route.path.format(provider="spinworks"), body).status < 500


def test_the_sandbox_providers_books_agree_after_refusals_and_lost_answers(world, seat, wallet, provider_dialect):
    wallet.script("bet", work, lose_answer, refuse(), refuse("INSUFFICIENT_FUNDS"))
    played_by = sandbox.Seat(seat.session, "ann", "EUR", Decimal("0.05"), player_id=player_id())

    async def play():
        async with aiohttp.ClientSession() as http:
            client = Client(http, world.web.url, {}, "")
            provider = sandbox.SandboxProvider(client, game_end(provider_dialect), "gold-reels", Random(3))
            for _ in range(12):
                await provider.play_round(played_by)
            return provider.books["ann", "EUR"]

    net = asyncio.run(play())
    world.web.drain()

    assert net == wallet.balance() - 100 != 0
    assert len(wallet.got("bet")) == 12
