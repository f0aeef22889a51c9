"""A win that may have been paid, and its rollback, count in no total. A statement has both or neither."""

from decimal import Decimal

import pytest
from django.utils import timezone

from tests.support import remedies
from tests.wallet.test_wins_in_doubt import put_in_doubt
from wallet.models import Transaction


@pytest.fixture(params=["rolled_back", "reissued", "settled_outside"])
def ending(request, world, seat, wallet):
    win = put_in_doubt(world, seat, wallet)
    {
        "rolled_back": lambda _: seat.rollback("x1", of="w1"),
        "reissued": remedies.reissue,
        "settled_outside": remedies.settle_outside,
    }[request.param](win.id)
    world.deliver_all()
    return request.param


def test_the_report_counts_the_win_only_if_it_stands(finance, ending):
    report = finance.report()

    [row] = report["summary"]
    assert (Decimal(row["ggr"]), Decimal(row["win_rollbacks"])) == (10 if ending == "rolled_back" else -15, 0)
    assert "win_in_doubt" not in [item["kind"] for item in report["exceptions"]]


def test_a_statement_may_have_both_or_neither_and_not_the_rollback_alone(finance, ending):
    rows = Transaction.objects.order_by("created_at", "position")
    doubted = {rows.filter(operation="win").first().id: "win", rows.get(operation="rollback").id: "rollback"}

    def differences(*listed):
        kept = (row for row in rows if doubted.get(row.id) in (None, *listed))
        lines = "".join(f"{row.id},{row.operation},{row.amount}\n" for row in kept)
        return finance.differences(f"id,type,amount\n{lines}", "--operator=lucky")

    assert not differences()
    assert not differences("win", "rollback")
    assert differences("rollback")
    assert bool(differences("win")) == (ending != "settled_outside")  # There it may be the payment by hand.


@pytest.mark.parametrize("party", ["--operator=lucky", "--provider=spinworks"])
def test_a_partys_own_detail_reads_back(finance, ending, party):
    assert not finance.differences(finance.export("detail.csv", party, "--detail=transactions"), party)


@pytest.mark.parametrize("resolution", ["rolled_back", "reissued"])
def test_one_that_the_first_release_resolved_with_no_rollback_is_an_exception(world, seat, wallet, finance, resolution):
    win = put_in_doubt(world, seat, wallet)
    Transaction.objects.filter(id=win.id).update(state="resolved", resolution=resolution, resolved_at=timezone.now())

    listed = [(item["kind"], item["transaction_id"]) for item in finance.report()["exceptions"]]

    assert ("win_in_doubt", str(win.id)) in listed
