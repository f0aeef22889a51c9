"""What leaves the ledger, and what must be true first."""

from itertools import count

import pytest
from django.db import IntegrityError, connection
from django.utils import timezone

from aggregator.archive import choosing, files, index, pacing, parquet, removing, running, writing
from aggregator.archive.models import Copy, File, Part
from aggregator.archive.store import Store, StoreError
from aggregator.reconciliation.models import ends_of_closed
from aggregator.reconciliation.months import DAY
from tests.archive.test_late_calls import play_round
from tests.support import billing
from tests.support.archive import ledger_rows
from tests.support.billing import MARCH
from tests.support.wallet import answer, refuse
from wallet.archive_keys import Key
from wallet.errors import Refusal
from wallet.models import IndexPage, Provider, Round, Transaction, UnfinishedUpgrade


class Killed(BaseException):
    pass


def in_ledger():
    return set(Round.objects.values_list("provider_round_id", flat=True))


def run():
    return running.archive(ends_of_closed(MARCH))


def write_only():
    """Leaves the rounds as a run that was killed before their removal would."""
    for operator_id, end in ends_of_closed(MARCH).items():
        for chosen in choosing.choose(operator_id, end, choosing.Counter()):
            writing.write(operator_id, chosen)


def sql(statement, *parameters):
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)


def test_only_what_is_finished_within_closed_months_leaves(world, seat, wallet, archive):
    for id in ("done", "disputed", "undone later"):
        play_round(seat, id)
    seat.bet(round_id="open")
    for id, behaviour in ("pending", answer(500)), ("attention", refuse()):
        wallet.script("win", behaviour)
        play_round(seat, id)
    sql("INSERT INTO backoffice_dispute SELECT id, now() FROM wallet_round WHERE provider_round_id = 'disputed'")
    billing.close(world)
    seat.rollback(of="undone later-win", round_id="undone later")
    play_round(world.seat(), "april")

    progress = run()

    assert in_ledger() == {"disputed", "undone later", "open", "pending", "attention", "april"}
    assert progress.rounds == 1
    assert progress.staying == {
        choosing.Stays.UNFINISHED: 2,
        choosing.Stays.DISPUTED: 1,
        choosing.Stays.OPEN: 1,
        choosing.Stays.LATER: 1,
    }


def test_nothing_is_archived_while_an_older_release_may_run(world, seat, archive):
    play_round(seat)
    billing.close(world)
    UnfinishedUpgrade.objects.create(from_format=1)

    with pytest.raises(Refusal, match="finish-upgrade"):
        run()


def test_the_database_lets_a_row_go_only_as_a_recorded_file_has_it(world, seat, archive):
    play_round(seat)
    billing.close(world)
    id = Round.objects.get().id

    with pytest.raises(IntegrityError, match="no recorded file"):
        sql("SELECT archive_remove_rounds(%s)", [id])
    write_only()
    for table in ("wallet_attempt", "wallet_transaction", "wallet_round", "wallet_details", "archive_copy"):
        with pytest.raises(IntegrityError):
            sql(f"DELETE FROM {table}")
    seat.rollback(of="r1-win")
    with pytest.raises(IntegrityError, match="no recorded file"):
        sql("SELECT archive_remove_rounds(%s)", [id])


def test_a_round_that_changes_after_it_was_written_stays_and_its_neighbours_go(world, seat, archive, finance):
    for id in ("r1", "r2", "r3"):
        play_round(seat, id)
    billing.close(world)
    write_only()
    seat.rollback(of="r2-win", round_id="r2")

    assert removing.remove(list(Round.objects.values_list("id", flat=True)), timezone.now() + DAY) == 2

    assert in_ledger() == {"r2"}
    assert finance.report()["by_currency"][0]["bet_count"] == 3


@pytest.mark.parametrize(
    ("module", "step"),
    [(Store, "put"), (Store, "get"), (files, "make_current"), (index, "add"), (removing, "remove")],
    ids=lambda each: getattr(each, "__name__", each),
)
def test_a_run_that_is_killed_loses_and_doubles_nothing(world, seat, archive, monkeypatch, module, step):
    for id in ("r1", "r2"):
        play_round(seat, id)
    billing.close(world)
    monkeypatch.setattr(removing, "ROUNDS_PER_COMMIT", 1)
    real = getattr(module, step)

    def then_killed(*arguments):
        real(*arguments)
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(module, step, then_killed) or run()
    run()

    assert in_ledger() == set()
    assert archive.query("SELECT count(*), count(DISTINCT id) FROM {}") == [(4, 4)]
    assert len(archive.stored()) == File.objects.count() == 5


def test_a_store_that_gives_back_something_else_keeps_the_rows_in_the_ledger(world, seat, archive, monkeypatch):
    play_round(seat)
    billing.close(world)
    before, put = ledger_rows(), Store.put
    monkeypatch.setattr(Store, "put", lambda store, path, content: put(store, path, content[:-1]))

    with pytest.raises(StoreError, match="damaged"):
        run()

    assert ledger_rows() == before
    assert not Part.objects.exists()


def test_a_file_that_is_sound_but_differs_from_the_ledger_is_not_recorded(world, seat, archive, monkeypatch):
    play_round(seat)
    billing.close(world)
    save = parquet.save
    monkeypatch.setattr(parquet, "save", lambda db, rows, to: save(db, rows.replace("balance::TEXT", "'0'"), to))

    [failure] = run().failures

    assert "differ from the ledger" in failure
    assert in_ledger() == {"r1"}
    assert archive.stored() == []


def test_a_round_that_was_brought_back_leaves_again_only_if_its_file_is_still_sound(seat, archive):
    play_round(seat)
    archive.run()
    play_round(seat)
    [file] = archive.files()
    content = file.read_bytes()

    file.write_bytes(content[:-1])
    assert "damaged" in run().failures[0]
    assert in_ledger() == {"r1"}

    file.write_bytes(content)
    assert run().rounds == 1
    assert (archive.files(), Copy.objects.count()) == ([file], 0)


def test_the_index_finds_every_id_as_its_pages_split(seat, wallet, archive, monkeypatch):
    wallet.fund(1000)
    monkeypatch.setattr(choosing, "MOST_TRANSACTIONS", 40)
    for n in range(40):
        play_round(seat, f"r{n}")
    archive.run()
    provider = Provider.objects.get(code="spinworks").id
    keys = [Key.TRANSACTION.of(provider, 0, f"r{n}-{what}") for n in range(50) for what in ("bet", "win")]

    found = index.parts_with(keys)

    assert IndexPage.objects.count() > 2
    assert [len(own) for own in found.values()] == [40, 40]
    assert {key for own in found.values() for key in own} == set(keys[:80])


def test_the_files_have_exact_amounts_and_no_name_or_token(world, archive):
    seat = world.seat("a-very-private-name", ip="203.0.113.7")
    seat.bet("b1", "12.50", details={"said": "free text"})
    seat.win("w1", "0.00000001", round_closed=True)
    archive.run()

    rows = archive.query("SELECT amount::TEXT, amount_scale, typeof(balance), operator FROM {} ORDER BY position")

    assert rows == [("12.50000000", 2, "VARCHAR", "lucky"), ("0.00000001", 8, "VARCHAR", "lucky")]
    for table in ("rounds", "transactions", "attempts", "texts"):
        text = str(archive.query("SELECT own::TEXT FROM {} AS own", table))
        assert not any(private in text for private in (seat.player, seat.session, "203.0.113.7"))
        assert ("free text" in text) == (table == "texts")


def test_a_report_is_what_it_was_whether_its_rounds_are_archived_or_back(world, seat, studio, dealer, archive, finance):
    play_round(seat)
    seat.bet("overnight", round_id="r2")
    seat.rollback(of="r1-win")
    seat.win("no bet", round_id="r3")
    dealer.open()
    studio.player().bet(player="10")
    dealer.result()
    studio.pay()
    world.advance(days=1)
    seat.win(round_id="r2", round_closed=True)
    play_round(world.seat(operator="royal", provider="cardhouse"), "r4")
    billing.close(world)

    def reports():
        options = [("--detail=transactions",), ("--provider=spinworks", "--group-by=game"), ("--operator=royal",)]
        return [finance.report(*own, first=f"2027-03-0{day}") for own in options for day in (1, 2)]

    before = reports()
    run()
    assert not Transaction.objects.exists()
    assert reports() == before
    play_round(seat)
    assert reports() == before
    with archive.away(), pytest.raises(Exception, match="some of this is archived"):
        finance.report()


@pytest.mark.parametrize(("bets", "step_s", "pause_s"), [(0, 1, 0), (4, 1, 0.012), (4, 0.003, 0.006)])
def test_a_run_pauses_for_the_play_during_a_step_but_at_most_twice_as_long(
    world, seat, monkeypatch, bets, step_s, pause_s
):
    pauses = []
    monkeypatch.setattr(pacing, "monotonic", count(0, step_s).__next__)
    monkeypatch.setattr(pacing, "sleep", pauses.append)
    seat.bet()

    with pacing.paced():
        world.advance(seconds=1)
        for _ in range(bets):
            seat.bet()

    assert pauses == [pytest.approx(pause_s)]
