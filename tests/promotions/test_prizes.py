"""Wins outside any round, and the part of a bet that goes to a pool."""

import pytest

from tests.support.wallet import fail


@pytest.fixture
def prize(world, seat):
    player_id = seat.balance()["player_id"]

    def send(operation="prize", **fields):
        usual = {"amount": "50", "currency": "EUR", "kind": "promo"} if operation == "prize" else {}
        return seat.provider.post(
            f"/provider/v1/{operation}", {"player_id": player_id, "transaction_id": "p1"} | usual | fields
        )

    return send


def test_it_is_paid_once_on_the_latest_session_in_a_closed_round_of_its_own(world, prize, operator, wallet):
    latest = world.seat(token="login-2")
    world.seat(currency="JPY"), world.seat(provider="cardhouse")
    world.advance(days=400)

    first = prize(campaign="spring race")
    world.seat()

    assert (first["balance"], prize().json, prize(amount="51").status) == ("150", first.json, 409)
    [call] = wallet.got("win")
    assert (call["session"], call["kind"], call["campaign"]) == (latest.session, "promo", "spring race")
    assert (call["refers_to_transaction_id"], call["round_closed"]) == (None, True)
    assert [round["closed"] for round in operator.get("/api/v1/rounds")["results"]] == [True]


def test_it_needs_a_session_with_that_provider_in_that_currency(world, prize):
    elsewhere = world.seat("bob", provider="cardhouse").balance()["player_id"]

    for fields in {"currency": "JPY"}, {"player_id": elsewhere}, {"player_id": "ann"}:
        assert prize(**fields).error == (404, "PLAYER_NOT_FOUND")
    assert prize(kind="normal").error == (400, "INVALID_REQUEST")
    assert prize(kind="jackpot").status == 200


def test_it_is_owed_like_any_win_and_may_be_in_a_unit(world, prize, wallet):
    world.configure("spinworks", units={"EUR": {"code": "cEUR", "size": "0.01"}})
    wallet.script("win", fail)

    assert prize(currency="cEUR").error == (503, "PENDING")
    world.sweep_after(seconds=5)

    assert (prize(currency="cEUR")["balance"], wallet.balance()) == ("10050", 100.5)


def test_it_is_rolled_back_by_the_players_id_even_before_it_arrives(prize, wallet):
    prize()

    for id in ("p1", "p2"):
        assert prize("rollback", transaction_id=f"undo-{id}", refers_to_transaction_id=id).status == 200

    assert (prize(transaction_id="p2").error, wallet.balance()) == ((409, "DUPLICATE_TRANSACTION"), 100)


def test_its_rollback_goes_to_the_wallet_on_its_own_session_whatever_was_launched_since(world, prize, seat, wallet):
    prize()
    world.seat(currency="JPY", token="login-in-yen")
    undo = {"transaction_id": "undo", "refers_to_transaction_id": "p1"}

    assert prize("rollback", **undo, player_id=world.seat("bob").balance()["player_id"]).status == 400
    assert prize("rollback", **undo).status == 200

    [win], [rollback] = wallet.got("win"), wallet.got("rollback")
    assert (rollback["session"], rollback["token"], rollback["currency"]) == (seat.session, win["token"], "EUR")


def test_a_contribution_reaches_the_wallet_and_the_report_net_of_rollbacks(world, seat, wallet, finance):
    for id, part in ("b1", "0.10"), ("b2", "0.025"), ("b3", None):
        seat.bet(id, jackpot_contribution=part)
    seat.rollback(of="b1")
    wallet.script("bet", fail)
    seat.bet(jackpot_contribution="5")
    world.deliver_all()

    assert seat.bet(jackpot_contribution="10.01")["message"] == "jackpot_contribution: must be at most the amount"
    assert [call.json.get("jackpot_contribution") for call in wallet.calls[:4]] == ["0.10", "0.025", None, None]
    [row] = finance.report()["summary"]
    assert (row["jackpot_contributions"], row["ggr"], seat.read("b2")["jackpot_contribution"]) == (
        "0.025",
        "20.00",
        "0.025",
    )


def test_a_contribution_is_counted_as_its_bet_is(world, wallet):
    world.configure("spinworks", units={"EUR": {"code": "cEUR", "size": "0.01"}})
    world.configure("lucky", units={"EUR": {"code": "mEUR", "size": "0.001"}})

    (seat := world.seat()).bet("b1", "5", currency="cEUR", jackpot_contribution="0.2")

    assert (seat.read("b1")["jackpot_contribution"], wallet.calls[0]["jackpot_contribution"]) == ("0.002", "2")
