"""Croupier's calls to a wallet. Most go to one that is built on a vendor's SDK."""

from decimal import Decimal

import pytest

from tests.certify.test_wallet import Certifier
from tests.dialects.softswiss_v2.partner import envelope
from tests.dialects.softswiss_v2.sdk_wallet import Books, BooksOfTheSdksExample, SdkWallet
from tests.support.partners import send
from tests.support.wallet import answer


@pytest.fixture
def wallet_dialect():
    return "softswiss-v2"


@pytest.fixture
def sdk(world):
    with SdkWallet("lucky-secret") as wallet:
        world.configure("lucky", wallet_url=f"{wallet.url}/wallet")
        yield wallet


def test_the_sdk_takes_a_round_down_to_the_smallest_amount(sdk, seat):
    bet, win = seat.bet("b1", "2.5"), seat.win("w1", "0.00000001", bet="b1")
    assert (bet["balance"], win["balance"], seat.balance()["balance"]) == ("97.5", "97.50000001", "97.50000001")
    assert sdk.books.moves == {bet.id: Decimal("-2.5"), win.id: Decimal("1e-8")}

    assert [Decimal(seat.rollback(of=id)["balance"]) for id in ("w1", "b1")] == [Decimal("97.5"), 100]
    poor = seat.bet(amount="101")
    assert (poor.error, Decimal(poor["balance"])) == ((402, "INSUFFICIENT_FUNDS"), 100)


def test_what_moves_nothing_goes_as_a_balance_or_as_a_finish_if_it_closes_the_round(world, sdk, seat):
    replies = [
        *(seat.bet("zero", "0"), seat.bet("free", "500", kind="free_round"), seat.win("lost", "0", bet="zero")),
        *(seat.rollback(of="lost"), seat.rollback(of="free", round_closed=True)),
        *(seat.bet("b2", "0", round_id="r2"), seat.win(amount="0", round_id="r2", round_closed=True)),
        seat.close(round_id="r3"),
    ]

    assert {reply["balance"] for reply in replies} == {"100"}
    assert sdk.heard == ["balance"] * 4 + ["finish", "balance", "finish", "finish"]
    assert sdk.books.finished[:2] == [str(world.recorded(id).round_id) for id in ("free", "b2")]


def test_a_free_rounds_win_and_its_rollback_do_move_money(sdk, seat):
    seat.bet("b1", kind="free_round")

    assert [seat.win("w1", kind="free_round")["balance"], seat.rollback(of="w1")["balance"]] == ["125", "100"]
    assert sdk.heard == ["balance", "betwin", "rollback"]


def test_lost_answers_cost_nothing_and_pay_once(world, sdk, seat):
    seat.bet("b1")
    sdk.answers_to_lose = 1
    assert seat.win("w1", bet="b1").error == (503, "PENDING")
    sdk.answers_to_lose = 3
    assert [seat.bet(round_id="r2", kind=kind).status for kind in ("normal", "free_round")] == [424, 424]

    world.sweep_after(seconds=5)
    world.deliver_all()

    assert (seat.win("w1", bet="b1").status, sdk.books.funds) == (200, 115)


def test_a_refused_signature_is_no_answer_so_the_win_is_paid_once_the_secrets_agree(world, sdk, seat):
    seat.bet("b1")
    sdk.trust("another-secret")
    assert (seat.win("w1").error, seat.bet(round_id="r2").error) == ((503, "PENDING"), (424, "WALLET_UNAVAILABLE"))

    world.web.drain()
    sdk.trust("lucky-secret")
    world.advance(seconds=5)
    world.deliver_all()

    assert (seat.win("w1")["balance"], len(sdk.books.dead)) == ("115", 1)


def test_a_confirmed_bet_that_the_wallet_cannot_find_is_not_called_refunded(sdk, seat):
    seat.bet("b1")
    sdk.books.moves.clear()

    reply = seat.rollback(of="b1")

    assert (reply.error, reply["reason"]) == ((503, "ATTENTION"), "BET_NOT_FOUND")


def test_only_a_receipt_or_a_final_api_code_is_a_definite_answer(world, seat, wallet):
    others = [{"id_provider": "another", "id": "1"}]
    unclear = [
        *(answer(200, {"balance": "90"}), answer(200, {"balance": "90", "transactions": others})),
        *(answer(400, envelope(code)) for code in ("500", "504", "", None, ["100"])),
        *(answer(status, envelope("100")) for status in (200, 404, 500)),
        answer(400, {"code": "invalid_argument", "meta": "100"}),
    ]
    wallet.script("bet", *unclear, answer(400, envelope("155")), answer(400, envelope(106, balance="none")))

    assert {seat.bet().error for _ in unclear} == {(424, "WALLET_UNAVAILABLE")}
    own, too_large = seat.bet(), seat.bet()
    world.web.drain()

    assert (own.error, own["reason"], too_large.error) == ((422, "WALLET_REFUSED"), "155", (422, "STAKE_OUT_OF_LIMITS"))
    assert len(wallet.got("rollback")) == len(unclear)


def test_a_statement_need_not_have_what_moved_nothing(seat, wallet, finance):
    seat.bet("b1"), seat.win(amount="0"), seat.bet("b2", "0"), seat.rollback(of="b2")
    seat.bet("b3", kind="free_round"), seat.rollback(of="b3"), seat.close()

    assert finance.differences(send("GET", f"{wallet.url}/statement").body) == []


@pytest.mark.parametrize(
    ("books", "failures"),
    [
        (Books, set()),
        (
            BooksOfTheSdksExample,
            {"bet-undone-twice", "win-undone-twice", "concurrent-rollbacks", "win-undone-below-zero"},
        ),
    ],
)
def test_certify_wallet_fails_a_wallet_on_the_sdk_only_where_money_is_at_risk(tmp_path, books, failures):
    certifier = Certifier("softswiss-v2", tmp_path)
    with SdkWallet("secret", books) as certifier.wallet:
        results = certifier.run()

    assert {name for name, explanation in results.items() if explanation} == failures
    assert certifier.wallet.books.funds == 100
