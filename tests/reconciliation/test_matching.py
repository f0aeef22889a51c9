from decimal import Decimal
from uuid import uuid4

import pytest

from tests.support import remedies
from tests.support.finance import HEADER
from tests.support.wallet import fail, lose_answer, refuse
from wallet.models import Transaction

DAY = ("--from=2027-03-01", "--to=2027-03-01")


@pytest.fixture(params=["--operator=lucky", "--provider=spinworks"])
def party(request):
    return request.param


@pytest.fixture
def line(party):
    """A statement's line for the transaction that the provider sent under this id."""

    def line(name, **changes):
        txn = Transaction.objects.get(provider_transaction_id=name)
        id = name if "provider" in party else str(txn.id)
        facts = dict(zip(HEADER, (id, txn.operation, txn.amount, txn.currency, txn.round.player), strict=True))
        return list((facts | changes).values())

    return line


def test_every_planted_difference_is_found_with_its_kind_and_adds_up_to_the_net(
    world, seat, wallet, finance, party, line
):
    names = ["fine", "absent", "amount", "currency", "type", "player", "twice"]
    for name in names:
        seat.bet(name, "10")
    wallet.script("win", lose_answer)
    seat.win("pending", "3")
    stranger = world.seat(operator="royal", provider="cardhouse").bet("theirs").id
    assert finance.differences([HEADER, *map(line, names)], party) == []
    statement = [
        HEADER,
        line("fine"),
        line("amount", amount="10.01"),
        line("currency", currency="JPY"),
        line("type", type="win"),
        line("player", player="bob"),
        line("twice"),
        line("twice"),
        line("pending"),
        ["theirs" if "provider" in party else stranger, "bet", "7", "EUR", "ann"],
    ]

    outcome = finance.reconcile(statement, party)

    assert [(d["kind"], d["row"], d["ours"], d["theirs"]) for d in outcome["differences"]] == [
        ("amount_mismatch", 3, "10", "10.01"),
        ("currency_mismatch", 4, "EUR", "JPY"),
        ("type_mismatch", 5, "bet", "win"),
        ("player_mismatch", 6, "ann", "bob"),
        ("duplicate_in_statement", 8, "as row 7", "bet 10 EUR"),
        ("pending_here", 9, "win 3 EUR, pending", "win 3 EUR"),
        ("missing_in_ledger", 10, None, "bet 7 EUR"),
        ("missing_in_statement", None, "bet 10 EUR", None),
    ]
    assert (outcome["matched"], outcome["differences"][-1]["transaction_id"]) == (2, line("absent")[0])
    their_ggr = sum(Decimal(row[2]) * (1 if row[1] == "bet" else -1) for row in statement[1:] if row[3] == "EUR")
    assert outcome["net"] == {"EUR": str(their_ggr - 70), "JPY": "10"}


def test_the_readable_output_starts_with_the_net_and_the_ledger_is_untouched(seat, finance):
    bet, before = seat.bet(), list(Transaction.objects.values())

    status, printed = finance.run_reconcile([HEADER[:3], [bet.id, "bet", "1250.00"]])

    assert (status, printed.split()[:2], printed.splitlines()[1].split()) == (
        1,
        ["Net", "difference,"],
        ["EUR", "+1,240.00"],
    )
    assert printed.index(bet.id) < printed.index("Period: 2027-03-01 to 2027-03-01, UTC")
    assert list(Transaction.objects.values()) == before


def test_what_moved_no_money_may_be_there_or_not(seat, finance, party, line):
    seat.bet("b1")
    seat.win("zero", "0")
    seat.bet("free", "5", kind="free_round")
    seat.rollback("unfree", of="free")
    seat.close("close")
    needed = [HEADER, line("b1")]

    for optional in (
        [],
        [line(name) for name in ("zero", "free", "unfree", "close")],
        [line("free", amount="0"), line("unfree", amount="0.00"), line("close", amount="")],
    ):
        assert finance.differences(needed + optional, party) == []
    assert finance.differences([*needed, line("free", amount="6")], party) == [("amount_mismatch", line("free")[0])]


class TestACancelledBet:
    @pytest.fixture
    def pair(self, world, seat, wallet):
        wallet.script("bet", lose_answer)
        seat.bet("b1")
        world.web.drain()
        return [[str(txn.id), txn.operation, "10"] for txn in Transaction.objects.order_by("position")]

    def test_may_be_absent_or_present_with_its_rollback(self, finance, pair):
        assert finance.differences([HEADER[:3]], *DAY) == finance.differences([HEADER[:3], *pair]) == []
        assert finance.differences([HEADER[:3], [*pair[1][:2], "0"]]) == []

    def test_alone_lacks_its_rollback_and_the_other_way_round(self, finance, pair):
        for alone, lacking, net in (*pair, "10.00"), (*reversed(pair), "-10.00"):
            assert finance.differences([HEADER[:3], alone]) == [("missing_in_statement", lacking[0])]
            assert finance.reconcile([HEADER[:3], alone])["net"] == {"EUR": net}

    def test_is_still_compared_when_its_rollback_is_there(self, finance, pair):
        assert finance.differences([HEADER[:3], [pair[0][0], "win", "10"], pair[1]]) == [("type_mismatch", pair[0][0])]

    def test_must_be_given_back_in_full(self, finance, pair):
        outcome = finance.reconcile([HEADER[:3], pair[0], [*pair[1][:2], "9"]])

        assert ([d["kind"] for d in outcome["differences"]], outcome["net"]) == (["amount_mismatch"], {"EUR": "1.00"})

    def test_may_have_the_providers_own_rollback_but_only_one(self, seat, finance, pair):
        seat.rollback("x1", of="b1")
        seat.rollback("x2", of="b1")
        seat.rollback("x3", of="never-sent")
        rows = [
            HEADER[:3],
            ["b1", "bet", "10"],
            ["x1", "refund", "10"],
            ["never-sent", "bet", "4"],
            ["x3", "refund", "4"],
        ]

        assert finance.differences(rows, "--provider=spinworks") == []
        assert finance.differences([*rows, ["x2", "refund", "10"]], "--provider=spinworks") == [
            ("duplicate_in_statement", "x2")
        ]


def test_a_refused_win_counts_under_its_reissue(world, seat, wallet, finance):
    bet = seat.bet()
    wallet.script("win", refuse())
    seat.win("w1")
    refused = world.recorded("w1").id
    reissue = remedies.reissue(refused).id
    world.web.sweep()
    rows = [HEADER[:3], [bet.id, "bet", "10"], [reissue, "win", "25"]]

    assert finance.differences(rows) == []
    assert finance.differences([*rows, [refused, "win", "25"]]) == [("missing_in_ledger", str(refused))]


def test_a_reissued_rollback_may_have_moved_the_money_under_either_id_but_not_both(world, seat, wallet, finance):
    bet = seat.bet("b1")
    wallet.script("rollback", lose_answer, refuse())
    seat.rollback("x1", of="b1")
    world.sweep_after(seconds=5)
    first = world.recorded("x1").id
    reissue = remedies.reissue(first).id
    rows = [HEADER[:3], [bet.id, "bet", "10"], [first, "rollback", "10"]]
    assert finance.differences(rows) == [("missing_in_ledger", str(first))]

    world.deliver_all()

    assert finance.differences(rows) == []
    assert finance.differences([*rows, [reissue, "rollback", "0"]]) == []
    assert finance.differences([*rows[:2], [reissue, "rollback", "10"]]) == []
    assert finance.differences([*rows, [reissue, "rollback", "10"]]) == [("missing_in_ledger", str(first))]
    assert finance.differences([*rows[:2], [first, "rollback", "9"]]) == [("amount_mismatch", str(first))]


def test_a_debit_or_a_credit_may_be_a_rollback_that_goes_that_way(seat, finance):
    ids = [seat.bet("b1").id, seat.win("w1").id, seat.rollback(of="w1").id, seat.rollback(of="b1").id]

    def statement(*types):
        return [HEADER[:3], *zip(ids, types, ("-10", "+25", "-25", "+10"), strict=True)]

    assert finance.differences(statement("debit", "credit", "debit", "credit")) == []
    assert finance.differences(statement("debit", "credit", "credit", "refund")) == [("type_mismatch", ids[2])]


class TestThePeriod:
    @pytest.fixture
    def ids(self, world):
        """Bets at noon on 1 March, a second into 2 March, and at noon on 2 and 3 March."""
        ids = []
        for hours, seconds in (0, 0), (12, 1), (12, -1), (24, 0):
            world.advance(hours=hours, seconds=seconds)
            ids.append(world.seat().bet(amount="1").id)
        return ids

    def test_is_the_whole_days_that_the_matched_lines_span(self, finance, ids):
        outcome = finance.reconcile([HEADER[:3], [ids[0], "bet", "1"], [ids[1], "bet", "1"], [uuid4(), "bet", "1"]])

        assert (outcome["from"], outcome["to"]) == ("2027-03-01", "2027-03-02")
        assert [d["transaction_id"] for d in outcome["differences"] if d["kind"] == "missing_in_statement"] == [ids[2]]

    @pytest.mark.parametrize("days", [DAY, ()])
    def test_a_line_booked_just_across_its_edge_is_matched_by_its_id(self, finance, ids, days):
        rows = [[ids[0], "bet", "1", "2027-03-01 12:00:00"], [ids[1], "bet", "1", "01/03/2027 23:59:59"]]

        outcome = finance.reconcile([[*HEADER[:3], "time"], *rows], *days)

        assert (outcome["to"], outcome["matched"], outcome["differences"]) == ("2027-03-01", 2, [])

    def test_is_cut_in_the_operators_time_zone(self, world, finance, ids):
        world.configure("lucky", time_zone="America/New_York")

        assert finance.differences([HEADER[:3], [ids[0], "bet", "1"]]) == [("missing_in_statement", ids[1])]

    def test_a_time_far_from_ours_is_noted(self, finance, ids):
        outcome = finance.reconcile([[*HEADER[:3], "time"], [ids[0], "bet", "1", "2026-03-01T12:00:00Z"]])

        assert outcome["notes"] == ["Lines whose time is over two days from the ledger's: 1, from row 2."]


def test_money_moved_by_hand_is_expected_only_from_the_provider(world, seat, wallet, finance):
    wallet.script("win", refuse(), fail)
    seat.win("w1", kind="promo")
    remedies.settle_outside(world.recorded("w1").id)

    assert finance.differences([HEADER], *DAY) == []
    assert finance.differences([HEADER], "--provider=spinworks", *DAY) == [("missing_in_statement", "w1")]


def test_a_cancelled_bet_whose_rollback_comes_the_next_day_escapes_neither(world, seat, wallet, finance):
    wallet.script("bet", lose_answer)
    wallet.script("rollback", fail)
    seat.bet()
    world.sweep_after(days=1)
    bet, rollback = (str(txn.id) for txn in Transaction.objects.order_by("position"))

    assert finance.differences([HEADER[:3], [bet, "bet", "10"]]) == [("missing_in_statement", rollback)]
    assert finance.differences([HEADER[:3], [rollback, "refund", "10"]]) == []
    assert finance.differences([HEADER[:3], [rollback, "refund", "99"]]) == [("amount_mismatch", rollback)]


def test_a_win_paid_under_both_its_ids_shows_though_one_was_rolled_back(world, seat, wallet, finance):
    wallet.script("win", refuse())
    seat.win("w1", kind="promo")
    refused = world.recorded("w1").id
    reissue = remedies.reissue(refused).id
    world.web.sweep()
    rows = [[refused, "win", "25"], [reissue, "win", "25"], [seat.rollback(of="w1").id, "Win rollback", "25"]]

    assert finance.differences([HEADER[:3], *rows]) == [("missing_in_ledger", str(refused))]


def test_a_providers_rollbacks_that_moved_nothing_here_must_move_nothing_there(seat, wallet, finance):
    seat.bet("b1")
    wallet.script("win", fail)
    seat.win("w1", kind="promo", round_id="r2")
    for id, target, round in ("x1", "b1", "r1"), ("x2", "b1", "r1"), ("x3", "never-sent", "r1"), ("x4", "w1", "r2"):
        seat.rollback(id, of=target, round_id=round)
    statement = "id,type,amount\nb1,bet,10\nx1,refund,10\nx2,refund,0\nx3,refund,500\nw1,win,25\nx4,refund,25"

    assert finance.differences(statement, "--provider=spinworks") == [
        ("missing_in_ledger", "x3"),
        ("pending_here", "w1"),
        ("pending_here", "x4"),
    ]
    assert finance.reconcile(statement, "--provider=spinworks")["net"] == {"EUR": "-500.00"}


def test_a_win_that_we_confirmed_late_does_not_widen_the_period(world, seat, wallet, finance):
    wallet.script("win", lose_answer)
    seat.win("w1", kind="promo")
    world.sweep_after(days=1)
    world.seat().bet()

    assert finance.differences("id,type,amount,time\nw1,win,25,2027-03-01 12:00", "--provider=spinworks") == []
