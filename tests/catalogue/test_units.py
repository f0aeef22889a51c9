"""Partners who count in thousandths or thousands. A factor of a thousand is the mistake to fear."""

from decimal import Decimal

import pytest
from django.db import IntegrityError

from aggregator.provisioning.problems import BadFile
from tests.catalogue.test_markets import launched
from tests.support import remedies
from tests.support.finance import HEADER
from tests.support.wallet import fail, refuse
from wallet.models import Transaction, Unit
from wallet.protocol.validation import InvalidField

MILLI = {"BTC": {"code": "mBTC", "size": "0.001"}}
MICRO = {"BTC": {"code": "uBTC", "size": "0.000001"}}
KILO = {"JPY": {"code": "kJPY", "size": "1000"}}


def figures(call):
    return call["amount"], call["currency"]


def heard(reply):
    return Decimal(reply["balance"]), reply["currency"]


@pytest.fixture
def seat(world):
    """At a provider that counts in mBTC. The wallet has 100 BTC."""
    world.configure("spinworks", units=MILLI | KILO)
    seat = world.seat(currency="BTC")
    seat.currency = "mBTC"
    return seat


@pytest.mark.parametrize("provider_dialect", ["native", "hub88"])
def test_a_provider_sends_and_hears_its_unit_and_the_ledger_keeps_the_currency(seat, wallet):
    replies = [seat.balance(), seat.bet("b1", "1.5"), seat.win("w1", "4", bet="b1"), seat.rollback(of="w1")]

    assert [heard(reply) for reply in replies] == [
        (Decimal(n), "mBTC") for n in (100_000, "99998.5", "100002.5", "99998.5")
    ]
    assert [figures(call) for call in wallet.calls[1:]] == [("0.0015", "BTC"), ("0.004", "BTC"), ("0.004", "BTC")]
    assert figures(seat.read("b1")) == ("0.0015", "BTC")
    assert Decimal(seat.bet(amount="100000")["balance"]) == Decimal("99998.5")


def test_the_launch_gives_the_provider_its_unit(world, operator):
    world.configure("spinworks", units=KILO, launch_url="https://games.example/?c={currency}")

    urls = [
        launched(operator, currency=code, mode=mode)["launch_url"] for code, mode in (("JPY", "demo"), ("EUR", "real"))
    ]

    assert urls == ["https://games.example/?c=kJPY", "https://games.example/?c=EUR"]
    assert launched(operator, currency="kJPY").error == (400, "INVALID_REQUEST")


def test_a_call_is_read_and_answered_in_the_unit_that_it_names(seat, wallet):
    first, again = seat.bet("b1", "2"), seat.bet("b1", "0.002", currency="BTC")

    assert (heard(first), heard(again), first.id) == ((99_998, "mBTC"), (Decimal("99.998"), "BTC"), again.id)
    assert seat.bet("b1", "2", currency="BTC").error == (409, "DUPLICATE_TRANSACTION")
    assert seat.bet(currency="kJPY").error == (400, "CURRENCY_MISMATCH")
    assert seat.bet(currency="mbtc").error == (400, "INVALID_REQUEST")
    assert len(wallet.got("bet")) == 1


@pytest.mark.parametrize("wallet_dialect", ["native", "hub88"])
def test_an_operators_wallet_counts_in_its_own_unit(world, operator, wallet):
    world.configure("lucky", units=KILO)
    seat = world.seat(currency="JPY")

    replies = [seat.balance(), seat.bet("b1", "1500"), seat.rollback(of="b1")]

    assert [heard(reply) for reply in replies] == [(100_000, "JPY"), (98_500, "JPY"), (100_000, "JPY")]
    assert ({call["currency"] for call in wallet.calls}, wallet.got("bet")[0]["amount"]) == ({"kJPY"}, "1.5")
    assert (figures(seat.read("b1")), seat.read("b1")["balance"]) == (("1500", "JPY"), "98500")


def test_a_live_bet_is_in_the_currency_and_reaches_the_wallet_in_its_unit(world, studio, dealer, wallet):
    world.configure("lucky", units=MILLI)
    dealer.open()

    reply = studio.player(currency="BTC").bet(player="0.01")
    dealer.result()
    studio.pay()

    assert (reply["amount"], *heard(reply)) == ("0.01000000", Decimal("0.09"), "BTC")
    assert [figures(call) for call in wallet.calls] == [("10", "mBTC"), ("20", "mBTC")]


def test_a_unit_that_changes_while_money_is_pending_changes_no_call_of_its_round(world, wallet):
    world.configure("lucky", units=MILLI)
    world.configure("spinworks", units=MILLI)
    before = world.seat(currency="BTC")
    before.bet("b1", "2", currency="mBTC")
    wallet.script("win", fail)
    before.win("w1", "5", bet="b1", currency="mBTC")

    world.configure("lucky", units={})
    world.configure("spinworks", units=MICRO)
    world.sweep_after(seconds=10)
    after = world.seat(currency="BTC")

    assert len({call.raw for call in wallet.got("win")}) == 1 < len(wallet.got("win"))
    assert heard(after.win("w2", "7000", bet="b1", currency="uBTC")) == (110_000, "uBTC")
    assert heard(after.rollback(of="w2")) == (103, "mBTC")
    assert {call["currency"] for call in wallet.calls} == {"mBTC"}
    after.bet(amount="1000", currency="uBTC", round_id="r2")
    assert figures(wallet.calls[-1]) == ("0.001", "BTC")


class TestTooFine:
    def test_a_bet_is_refused_and_leaves_no_record(self, world, seat):
        yen = world.seat(currency="JPY")

        for reply in seat.bet(amount="0.000001"), yen.bet(amount="1" + "0" * 12, currency="kJPY"):
            assert (*reply.error, reply["message"][:7]) == (400, "INVALID_REQUEST", "amount:")
        assert not Transaction.objects.exists()
        assert seat.bet(amount="0.00001000").status == 200

    def test_a_win_is_rounded_up_and_held_until_staff_reissue_it(self, world, seat, wallet):
        seat.bet("b1", "1")

        held = seat.win("w1", "0.000011", bet="b1")

        assert (*held.error, held["reason"], wallet.got("win")) == (503, "ATTENTION", "AMOUNT_NOT_CARRIED", [])
        win = seat.read("w1")
        assert (win["state"], win["amount"], win["amount_as_sent"]) == ("attention", "0.00000002", "0.000011 mBTC")
        assert seat.win("w1", "0.000012", bet="b1").error == (409, "DUPLICATE_TRANSACTION")
        remedies.reissue(win["transaction_id"])
        world.deliver_all()
        assert heard(seat.win("w1", "0.0000110", bet="b1")) == (Decimal("99999.00002"), "mBTC")

    def test_a_held_win_that_is_rolled_back_moves_nothing(self, seat, wallet):
        seat.bet("b1", "1")
        seat.win("w1", "0.000011", bet="b1")

        assert (seat.rollback(of="w1").status, seat.rollback(of="b1").status) == (200, 200)

        assert (seat.read("w1")["resolution"], wallet.got("win")) == ("rolled_back", [])
        assert wallet.balance(currency="BTC") == 100

    @pytest.mark.parametrize("wallet_dialect", ["hub88"])
    def test_the_wallets_unit_decides_what_its_dialect_can_carry(self, world, wallet):
        world.configure("lucky", units=MILLI | KILO)
        coin, yen = world.seat(currency="BTC"), world.seat(currency="JPY")

        assert coin.bet(amount="0.00000001").status == 200
        assert yen.bet(amount="0.001", round_id="r2").error == (400, "INVALID_REQUEST")
        assert yen.win(amount="0.001", kind="promo", round_id="r2")["reason"] == "AMOUNT_NOT_CARRIED"


def test_a_balance_too_large_to_keep_does_not_stop_its_outcome(world, wallet):
    world.configure("lucky", units=KILO)
    wallet.script("bet", refuse("INSUFFICIENT_FUNDS", 402, balance="9" * 29))

    assert world.seat(currency="JPY").bet().json.keys() == {"code", "message"}
    assert Transaction.objects.get().state == "refused"


@pytest.mark.parametrize(
    ("header", "amount", "currency"),
    [("amount", "1.5", "mBTC"), ("amount", "1.5", "MBTC"), ("Amount (mBTC)", "1.5", ""), ("amount", "1.5 mBTC", "")],
)
def test_a_statement_may_use_the_units_code(seat, finance, header, amount, currency):
    seat.bet("b1", "1.5")
    columns = [header if name == "amount" else name for name in HEADER]

    assert finance.differences([columns, ["b1", "bet", amount, currency, "ann"]], "--provider=spinworks") == []
    wrong = [HEADER, ["b1", "bet", "1.5", "BTC", "ann"]]
    assert finance.differences(wrong, "--provider=spinworks") == [("amount_mismatch", "b1")]


class TestProvisioning:
    @pytest.mark.parametrize(
        ("units", "cause"),
        [
            ({"BTC": {"code": "xBTC", "size": "0.002"}}, "must be a power of ten"),
            ({"BTC": {"code": "xBTC", "size": 0.001}}, "must be a string"),
            ({"BTC": {"code": "xBTC", "size": "1"}}, "other than 1"),
            ({"BTC": {"code": "mBTC", "size": "0.01"}}, "mBTC is 0.001 BTC, and a unit never changes"),
            ({"BTC": {"code": "MBTC", "size": "1000000"}}, "mBTC is 0.001 BTC"),
            ({"EUR": {"code": "mBTC", "size": "0.001"}}, "mBTC is 0.001 BTC"),
            ({"BTC": {"code": "eur", "size": "0.001"}}, "EUR is in use as a currency"),
        ],
    )
    def test_a_code_can_never_mean_two_things(self, world, units, cause):
        world.configure("spinworks", units=MILLI)
        world.configure("spinworks", units={})

        with pytest.raises((BadFile, InvalidField), match=cause):
            world.configure("royal", units=units)

    def test_a_units_code_cannot_become_a_currency_nor_its_size_change(self, world):
        world.configure("spinworks", units=MILLI)

        with pytest.raises(BadFile, match="mBTC is a unit of BTC"):
            world.configure("lucky", currencies=["MBTC"])
        with pytest.raises(IntegrityError, match="keeps its size"):
            Unit.objects.update(exponent=-2)
