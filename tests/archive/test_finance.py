"""Reports, matches and invoices are the same whether their rounds are in the ledger, archived, or brought back."""

import os
import random
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from aggregator.archive import files, restoring
from aggregator.billing import checking
from aggregator.sandbox.accounts import Line
from settlement import rulings
from settlement.models import TableRound
from tests.archive.test_late_calls import play_round
from tests.reconciliation.test_histories import providers_books
from tests.support import billing
from tests.support.billing import APRIL, MARCH
from tests.support.finance import HEADER
from tests.support.history import CALLS, FATES, History, RealLedger
from tests.support.studio import BANKER_WINS
from tests.support.world import session_of
from wallet.archive_keys import Key
from wallet.models import Provider, Round, Transaction

pytestmark = pytest.mark.slow

PROVIDER = "--provider=spinworks"


def play_at_random(world, chance):
    """Around five midnights, of which the last ends March. Most rounds are closed, and the others stay."""
    histories = []
    for day in (1, 10, 20, 30, 31):
        billing.go_to(world, max(datetime(2027, 3, day, 23, 59, tzinfo=UTC), datetime.now(UTC)))
        seat = world.seat(operator=chance.choice(["lucky", "lucky", "royal"]), currency=chance.choice(["EUR", "BTC"]))
        kinds = {"w2": chance.choice(["normal", "jackpot", "promo"])}
        histories.append(history := History(RealLedger(world), session_of(seat), set(), kinds))
        history.send(["b1", "b2"])
        for _ in range(20):
            step = chance.choice(["send", "send", "deliver", "deliver", "deliver", "wait", "reissue", "settle_outside"])
            arguments = {
                "send": [chance.sample([id for id in CALLS if id != "c1"], 2)],
                "deliver": [chance.randrange(4), chance.choice(FATES)],
            }
            getattr(history, step)(*arguments.get(step, ()))
        history.heal()
        if chance.random() < 0.9:
            history.send(["c1"])
            history.heal()
    return histories


def spoiled(rows, chance):
    """With a line left out, one repeated and one for another amount, so that there are differences to compare."""
    rows = [list(row) for row in chance.sample(rows, len(rows) - 1)]
    return [*rows, rows[0], [*rows[1][:2], "77", *rows[1][3:]]]


@pytest.mark.parametrize("seed", range(2))
def test_reports_and_matches_of_random_histories_do_not_change(world, archive, finance, monkeypatch, seed):
    monkeypatch.setattr("aggregator.archive.choosing.MOST_TRANSACTIONS", 1)  # a part for each round
    chance = random.Random(seed)
    histories = play_at_random(world, chance)
    billing.close(world)
    world.advance(days=3)

    wallets = [line for history in histories for line in history.accounts.statement()]
    books = [row for history in histories for row in providers_books(history, history.account["currency"])]
    rounds = [[each.prefix, each.account["currency"], -each.net_by_the_providers_books()] for each in histories]
    own_ids = [[str(id), currency, 1] for id, currency in Round.objects.values_list("id", "currency").order_by("id")]
    by_round, day = ["round", "currency", "ggr"], ("--from=2027-03-10", "--to=2027-03-10")
    totals = [["day", "currency", "ggr"], ["2027-03-01", "EUR", 3], ["2027-03-21", "BTC", 0]]
    statements = [
        ([Line._fields, *wallets], []),
        ([Line._fields, wallets[0], wallets[-1]], []),
        ([HEADER, *spoiled(books, chance)], [PROVIDER]),
        ([HEADER, books[0], books[-1]], [PROVIDER]),
        ([by_round, *spoiled(rounds, chance)], [PROVIDER, "--by=round"]),
        ([by_round, rounds[0], rounds[3]], ["--by=round"]),
        ([by_round, *own_ids[::2]], ["--by=round"]),
        (totals, ["--by=total"]),
        (totals, [PROVIDER, "--by=total"]),
    ]

    def everything():
        spans = [("2027-03-01", "2027-04-02"), ("2027-03-11", None), ("2027-03-31", None)]
        options = [("--detail=transactions",), (PROVIDER, "--group-by=game"), ("--operator=lucky",)]
        reports = [finance.report(*own, first=first, last=last) for own in options for first, last in spans]
        return reports + [finance.reconcile(rows, *own, *days) for rows, own in statements for days in ((), day)]

    before, ids = everything(), list(Round.objects.values_list("id", flat=True))
    assert archive.run().rounds >= 2
    assert everything() == before
    restoring.require([Key.OWN_ID.of(id) for id in chance.sample(ids, 3)])
    assert everything() == before


def test_every_format_lists_late_rulings_and_disputes_of_archived_table_rounds(world, studio, dealer, archive, finance):
    for key in "r1", "r2":
        dealer.open(key)
        studio.player().bet(key=key, player="10")
        dealer.result(key=key)
    studio.pay()
    archive.run()
    for key in "r1", "r2":
        dealer.correct(BANKER_WINS, key)
    rulings.uphold(TableRound.objects.get(key="r2"), "The first result stands.")

    def formats():
        days = {"first": "2027-04-01", "last": "2027-04-30"}
        book = load_workbook(finance.export("r.xlsx", **days))
        texts = [finance.export(name, "--section=exceptions", **days).read_text() for name in ("r.csv", "r.txt")]
        return finance.report(**days), texts, [list(sheet.values) for sheet in book]

    archived = formats()
    assert [(item["kind"], item["player"]) for item in archived[0]["exceptions"]] == [
        ("disputed_round", "ann"),
        ("manual_action", "ann"),
    ]
    assert not Transaction.objects.exists()
    restoring.require([Key.TABLE_ROUND.of(round.id) for round in TableRound.objects.all()])
    assert formats() == archived


def test_a_statement_may_name_an_archived_round_by_the_end_of_its_id(world, seat, archive, finance):
    play_round(seat, "vs20/77")
    archive.run()
    Provider.objects.filter(code="spinworks").update(dialect="pragmatic")

    assert finance.reconcile([["round", "ggr"], ["77", "9.50"]], PROVIDER, "--by=round")["matched"] == 1


def test_a_statement_of_live_bets_finds_them_by_their_operators_ids(studio, dealer, archive, finance):
    dealer.open()
    studio.player().bet("live-bet", banker="10")
    dealer.result()
    studio.pay()
    archive.run()

    assert finance.differences([HEADER, ["live-bet", "bet", "10", "EUR", "ann"]], "--provider=live") == []


def test_ids_that_a_spreadsheet_has_altered_are_still_known_for_what_they_were(seat, archive, finance):
    seat.bet("0042", round_id="007", round_closed=True)
    archive.run()

    for rows, by in (
        ([HEADER, ["42", "bet", "10", "EUR", "ann"]], "transaction"),
        ([["round", "ggr"], [7, 10]], "round"),
    ):
        with pytest.raises(CommandError, match="dropped the leading zeros"):
            finance.reconcile(rows, PROVIDER, f"--by={by}")


def test_only_what_needs_the_archive_fails_while_it_is_away(world, seat, operator, archive, finance):
    play_round(seat)
    archive.run()
    world.seat().bet("april", round_id="r2")
    old, new = ([HEADER, [id, "bet", "10", "EUR", "ann"]] for id in ("r1-bet", "april"))

    with archive.away():
        assert finance.differences(new, PROVIDER) == []
        for command, status in (
            (lambda: finance.reconcile(old, PROVIDER), 2),
            (finance.report, os.EX_UNAVAILABLE),
            (lambda: call_command("check_totals"), os.EX_UNAVAILABLE),
        ):
            with pytest.raises(CommandError, match="some of this is archived, and there is no folder") as failure:
                command()
            assert failure.value.returncode == status
        reply = operator.get("/api/v1/reports/reconciliation?from=2027-03-01&to=2027-03-01")
        assert reply.error == (503, "UNAVAILABLE")
        assert reply["message"] == "some of this is archived, and the archive cannot be read; ask again later"
    assert operator.get("/api/v1/reports/reconciliation?from=2027-03-01&to=2027-03-01")["summary"][0]["bets"] == "12.50"


def test_a_match_holds_no_snapshot_while_it_fetches_a_file(seat, archive, finance, monkeypatch):
    play_round(seat)
    archive.run()
    download, in_transaction = files.download, []
    monkeypatch.setattr(
        files, "download", lambda *job: in_transaction.append(files.connection.in_atomic_block) or download(*job)
    )

    finance.reconcile([HEADER, ["r1-bet", "bet", "12.50", "EUR", "ann"]], PROVIDER)

    assert in_transaction == [False]


def test_an_invoice_its_workbook_and_the_check_of_totals_do_not_change(world, seat, archive, tmp_path, capsys):
    play_round(seat)
    play_round(world.seat(operator="royal"), "r2")
    billing.sign("lucky")
    billing.close(world)

    def billed():
        call_command("invoice", "--operator=lucky", "--month=2027-03", f"--output={tmp_path / 'i.xlsx'}")
        capsys.readouterr()
        call_command("check_totals")
        sheets = [list(sheet.values) for sheet in load_workbook(tmp_path / "i.xlsx")]
        return billing.draft(), sheets, list(checking.months_to_check()), capsys.readouterr().out

    before = billed()
    assert {MARCH, APRIL} <= set(before[2])
    assert archive.run().rounds == 2
    assert billed() == before
