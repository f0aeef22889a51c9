"""An invoice's arithmetic and an operator's calendar, with no database."""

from datetime import UTC, date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aggregator.billing import arithmetic
from aggregator.billing.arithmetic import Loss, Revenue
from aggregator.billing.document import InvoiceDocument
from aggregator.billing.exchange import Converter, MissingRates, rounded
from aggregator.billing.terms import Business, Share, Terms, Tier
from aggregator.reconciliation import months
from aggregator.reconciliation.months import Calendar, Cut, LastClosing

DAYS = [date(2027, 3, number) for number in (1, 2, 20)]
CURRENCIES = ["EUR", "JPY", "KWD", "BTC"]
# From 26 hours apart, to half an hour of summer time, to summer time that begins at midnight.
ZONES = ["UTC", "Europe/Malta", "Pacific/Kiritimati", "Etc/GMT+12", "Australia/Lord_Howe", "America/Santiago"]


def decimals(most, places):
    return st.integers(0, most * 10**places).map(lambda units: Decimal(f"{units}E-{places}"))


signed = st.one_of(
    st.just(Decimal(0)), decimals(10**22, 8), decimals(1000, 2), decimals(1000, 3).map(Decimal.copy_negate)
)
rates = st.fixed_dictionaries({(c, day): decimals(10**5, 6).filter(bool) for c in CURRENCIES[1:] for day in DAYS})
revenue = st.lists(
    st.builds(
        Revenue,
        *map(st.sampled_from, (["one", "two"], ["reels", "cards"], ["slots", "live"], DAYS, CURRENCIES)),
        *[signed] * 6,
    ),
    max_size=8,
)
tiers = st.builds(
    lambda bounds, percents: tuple(map(Tier, percents, [*sorted(bounds), None])),
    st.sets(decimals(2000, 2).filter(bool), max_size=2),
    st.lists(decimals(100, 2), min_size=3, max_size=3),
)
terms = st.builds(
    Terms,
    currency=st.sampled_from(CURRENCIES),
    shares=st.tuples(st.builds(Share, tiers), st.builds(Share, tiers, category=st.just("live"))),
    minimum=st.none() | decimals(500, 0),
    carry_losses=st.booleans(),
    deduct_free_rounds=st.booleans(),
    tax_percent=st.none() | decimals(30, 1),
)


def flat(percent="10", **selectors):
    return Share((Tier(Decimal(percent)),), **selectors)


def ggr(amount, currency="EUR", day=DAYS[0], game="reels", party="one", category="slots"):
    return Revenue(party, game, category, day, currency, Decimal(amount), *[Decimal(0)] * 5)


def lines_of(terms, revenue, rates=None, role="operator", **more):
    return arithmetic.lines(role, terms, revenue, Converter(terms.currency, rates or {}), lambda row: row.day, **more)


def invoice_of(terms, revenue, rates):
    lines = tuple(lines_of(terms, revenue, rates, adjustments=[("goodwill", Decimal(-3))]))
    heading = {
        "month": "2027-03",
        "company": None,
        "party": Business("One"),
        "contract": "one",
        "rates": (),
        "periods": (),
    }
    return InvoiceDocument(
        currency=terms.currency, terms=terms, lines=lines, **heading, **arithmetic.totals(lines, terms)
    )


@given(terms, revenue, rates)
def test_lines_and_tax_add_up_to_the_total_in_the_currencys_digits(terms, revenue, rates):
    invoice = invoice_of(terms, revenue, rates)

    amounts = [line.amount for line in invoice.lines]
    assert sum(map(Fraction, [*amounts, invoice.tax])) == Fraction(invoice.total)
    assert {figure.as_tuple().exponent for figure in [*amounts, invoice.total]} == {
        -{"JPY": 0, "EUR": 2, "KWD": 3, "BTC": 8}[terms.currency]
    }
    fees = [line.amount for line in invoice.lines if line.kind in ("share", "minimum")]
    assert min(fees, default=0) >= 0
    assert sum(map(Fraction, fees)) >= (terms.minimum or 0)


@given(terms, revenue, rates)
def test_a_credit_note_cancels_each_line_exactly(terms, revenue, rates):
    invoice = invoice_of(terms, revenue, rates)

    note = arithmetic.cancelling(invoice)

    assert (note.total, note.tax) == (invoice.total.copy_negate(), invoice.tax.copy_negate())
    assert [line.amount for line in note.lines] == [line.amount.copy_negate() for line in invoice.lines]
    assert arithmetic.totals(note.lines, terms)["total"] == note.total


@given(terms, revenue, rates, st.randoms(use_true_random=False))
def test_both_sides_have_the_same_bases_and_pools_in_any_order(terms, revenue, rates, random):
    def figures(lines):
        return [(line.kind, line.share, line.base) for line in lines if line.counterparty]

    between_them = [row for row in revenue if row.counterparty == "one"]
    as_the_provider_sees_it = [row._replace(counterparty="casino") for row in between_them]
    random.shuffle(as_the_provider_sees_it)

    ours = [line for line in lines_of(terms, revenue, rates) if line.provider == "one"]

    assert figures(ours) == figures(lines_of(terms, as_the_provider_sees_it, rates, "provider"))


@given(st.lists(st.integers(-500, 500), min_size=1, max_size=12))
def test_with_losses_carried_a_years_fees_are_on_its_highest_running_total(monthly):
    terms, losses, fees = Terms("EUR", (flat(),), carry_losses=True), [], 0
    for amount in monthly:
        [line] = lines_of(terms, [ggr(amount)], losses=losses)
        losses, fees = [Loss(flat(), "one", line.carried_forward)], fees + line.amount

    assert fees * 10 == max(sum(monthly[:count]) for count in range(len(monthly) + 1))


@given(signed, st.sampled_from(CURRENCIES))
def test_rounding_is_half_up(amount, currency):
    with localcontext(prec=60):
        assert rounded(amount, currency) == amount.quantize(rounded(0, currency), ROUND_HALF_UP)


@pytest.mark.parametrize(
    ("exact", "written"), [("0.005", "0.01"), ("-0.005", "-0.01"), ("-0.004", "0.00"), ("2.345", "2.35")]
)
def test_a_half_goes_away_from_zero_and_zero_has_no_sign(exact, written):
    assert str(rounded(Decimal(exact), "EUR")) == written


def test_a_base_is_rounded_once_and_not_each_day():
    rates = {("JPY", day): Decimal(300) for day in DAYS}

    [line] = lines_of(Terms("EUR", (flat(),)), [ggr(1, "JPY", day) for day in DAYS], rates)

    assert line.base == Decimal("0.01")


@pytest.mark.parametrize(
    ("base", "fee"), [("-5", "0"), ("100000", "11000"), ("100000.05", "11000.00"), ("250000", "24500")]
)
def test_tiers_are_marginal(base, fee):
    tiers = (Tier(Decimal(11), Decimal(100_000)), Tier(Decimal(9)))

    assert arithmetic.fee(tiers, Decimal(base), "EUR") == Decimal(fee)


def test_a_game_falls_under_the_most_specific_share():
    shares = [
        flat(games=("reels",), party="one"),
        flat(games=("reels",)),
        flat(party="one", category="slots"),
        flat(party="one"),
        flat(category="slots"),
        flat(),
    ]
    others = [flat(games=("cards",)), flat(party="two"), flat(category="live"), flat(party="one", category="live")]
    for number, expected in enumerate(shares):
        terms = Terms("EUR", (*others, *reversed(shares[number:])))

        [line] = lines_of(terms, [ggr(10)])

        assert terms.shares[line.share] == expected


def test_a_loss_is_used_up_under_a_contract_that_carries_no_new_ones():
    terms, losses = Terms("EUR", (flat(),)), [Loss(flat("12"), "one", Decimal(-30))]

    left = [lines_of(terms, [ggr(amount)], losses=losses)[0].carried_forward for amount in (-5, 20, 50)]

    assert left == [-30, -10, 0]


def test_a_rate_serves_for_seven_days_and_every_missing_one_is_named():
    terms, rates = Terms("USD", (flat(),)), {("JPY", DAYS[0]): Decimal(150), ("USD", DAYS[0]): Decimal("1.5")}

    [line] = lines_of(terms, [ggr(1000, "JPY", date(2027, 3, 8))], rates)
    with pytest.raises(MissingRates) as missing:
        lines_of(
            terms,
            [ggr(1, "JPY", date(2027, 3, 9)), ggr(1, "BTC"), ggr(1, "USD", DAYS[2]), ggr(1, "EUR", DAYS[2])],
            rates,
        )

    assert line.base == 10
    assert str(missing.value) == (
        "there is no exchange rate for BTC on 2027-03-01; JPY on 2027-03-09; USD on 2027-03-09, 2027-03-20"
    )


@given(
    st.lists(st.sampled_from(ZONES), min_size=13, max_size=13),
    st.integers(0, 12),
    st.lists(st.tuples(st.integers(1, 12), st.integers(-30 * 60, 30 * 60)), max_size=10),
)
def test_the_months_of_a_year_add_up_to_the_year_through_any_changes_of_time_zone(zones, closed_count, near_month_ends):
    closed, last_closing, month = {}, None, date(2027, 1, 1)
    for zone in zones[:closed_count]:
        calendar, after = Calendar(ZoneInfo(zone), dict(closed), last_closing), months.following(month)
        closed[month] = Cut(calendar.zone, [calendar.start_of(day) for day in months.days(month, after)])
        last_closing, month = LastClosing(month, closed[month].midnights[-1] + months.DAY), after

    calendar = Calendar(ZoneInfo(zones[-1]), closed, last_closing)

    midnights = list(map(calendar.start_of, months.days(date(2026, 12, 25), date(2028, 1, 5))))
    assert midnights == sorted(midnights)
    assert all(one.midnights[-1] == after.midnights[0] for one, after in pairwise(closed.values()))
    assert all(calendar.start_of(months.following(month)) == cut.midnights[-1] for month, cut in closed.items())
    for number, minutes in near_month_ends:
        moment = datetime(2027, number, 1, tzinfo=UTC) + timedelta(minutes=minutes)
        day = calendar.day_of(moment)
        assert calendar.start_of(day) <= moment < calendar.start_of(day + months.DAY)
