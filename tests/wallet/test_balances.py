"""A wallet's balance, however its program prints it."""

from codecs import BOM_UTF8

import pytest

from tests.support.wallet import answer


@pytest.mark.parametrize(
    ("printed", "told"),
    [
        ('"0E-8"', "0.00000000"),
        ('"-0E-8"', "0.00000000"),
        ('"5.3E-7"', "0.00000053"),
        ('"1.0E+3"', "1000"),
        ("1e2", "100"),
        ("5.551115123125783e-17", "0.000000000000000055511151231257"),
        ("-4.9e-324", "0." + "0" * 30),
        ('"+.5"', "0.5"),
        ('"12."', "12"),
    ],
)
def test_it_confirms_the_bet_and_is_passed_on_with_no_exponent(seat, wallet, printed, told):
    wallet.script("bet", answer(200, f'{{"balance": {printed}}}'.encode()))

    assert seat.bet("b1")["balance"] == seat.bet("b1")["balance"] == told


def test_a_byte_order_mark_is_ignored_before_a_yes_or_a_no(seat, wallet):
    refusal = BOM_UTF8 + b'{"code": "INSUFFICIENT_FUNDS"}'
    wallet.script("bet", answer(200, BOM_UTF8 + b'{"balance": "90"}'), answer(402, refusal))

    assert [seat.bet().status, seat.bet().status] == [200, 402]


@pytest.mark.parametrize("wallet_dialect", ["hub88"])
@pytest.mark.parametrize("units", ["9e6", '"9000000"', "9000000.4"])
def test_so_it_is_in_a_dialect_that_counts_in_whole_units(seat, wallet, units):
    wallet.script("bet", answer(200, BOM_UTF8 + f'{{"status": "RS_OK", "balance": {units}}}'.encode()))

    assert seat.bet()["balance"] == "90"
