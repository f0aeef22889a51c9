"""Each race runs twice. With its guard it must end well, and with that lock or check taken out it must not."""

from collections import Counter
from contextlib import suppress

import pytest
from django.db import IntegrityError

from aggregator.archive import choosing, extraction, files, index, summaries, writing
from aggregator.archive.models import File
from aggregator.archive.restoring import restore
from aggregator.archive.store import Store, StoreError
from aggregator.billing import checking
from aggregator.reconciliation.models import ends_of_closed
from tests.archive.test_late_calls import play_round
from tests.archive.test_moving import run
from tests.support import billing
from tests.support.archive import colliding_hashes
from tests.support.billing import APRIL, MARCH
from tests.support.races import overtake, take_out
from tests.support.studio import BANKER_WINS
from wallet.archive_keys import Key
from wallet.database import Lock
from wallet.ledger import store as ledger_store
from wallet.models import IndexPage, Player, Provider, Transaction

pytestmark = [
    pytest.mark.slow,  # Each writes Parquet files several times.
    pytest.mark.parametrize("guarded", [True, False], ids=["with its guard", "control, without it"]),
]


@pytest.fixture
def once_after(monkeypatch):
    """For a race at a point where no transaction is open, so that the rival can run in the same thread."""

    def once_after(owner, name, rival):
        original = getattr(owner, name)

        def then_the_rival(*arguments, **options):
            monkeypatch.setattr(owner, name, original)
            value = original(*arguments, **options)
            rival()
            return value

        monkeypatch.setattr(owner, name, then_the_rival)

    return once_after


@pytest.fixture
def parts_lock(monkeypatch, guarded):
    if not guarded:
        monkeypatch.setattr(files, "lock_unchanged", lambda part: None)


def key_of(id):
    return Key.TRANSACTION.of(Provider.objects.get(code="spinworks").id, 0, id)


def restore_all():
    return restore([Key.PLAYER.of(id) for id in Player.objects.values_list("id", flat=True)])


def in_ledger():
    return set(Transaction.objects.values_list("provider_transaction_id", flat=True))


def chosen_in(month=MARCH):
    return [(id, own) for id, end in ends_of_closed(month).items() for own in choosing.choose(id, end, Counter())]


def test_a_call_that_has_read_its_round_against_the_removal(world, seat, archive, monkeypatch, guarded):
    play_round(seat)
    billing.close(world)
    world.web.drain()
    if not guarded:
        take_out(monkeypatch, "player's round")

    prize, _ = overtake(monkeypatch, lambda: seat.win("prize", kind="promo"), run, after=(ledger_store, "load"))

    assert prize.status == 200
    assert (in_ledger() == {"r1-bet", "r1-win", "prize"}) is guarded


def test_a_late_rollback_against_the_writing_of_its_round(world, seat, archive, once_after, monkeypatch, guarded):
    play_round(seat)
    billing.close(world)
    once_after(choosing, "_over", lambda: seat.rollback(of="r1-win"))
    if not guarded:
        monkeypatch.setattr(choosing, "still_over", lambda ids, before: ids)

    run()

    billing.close(world, APRIL)
    assert (list(checking.differences(APRIL)) == []) is guarded


def test_a_correction_against_the_removal_of_its_bets(wallet, studio, dealer, world, archive, monkeypatch, guarded):
    studio.configure("one", trust="trusted")
    dealer.open()
    studio.player().bet(player="10")
    dealer.result()
    studio.pay()
    billing.close(world)
    if not guarded:
        monkeypatch.setattr(summaries, "_TABLE_ROUNDS", "SELECT 1")

    progress, _ = overtake(monkeypatch, run, lambda: dealer.correct(BANKER_WINS), after=(choosing, "still_over"))
    for _ in range(2):  # The first sweep only has the bets brought back.
        world.web.sweep("payouts")
        world.web.drain()
    world.deliver_all()

    assert progress.rounds == 1
    assert (wallet.balance() == 90) is guarded


def test_two_restorations_of_one_round(seat, archive, monkeypatch, parts_lock, guarded):
    play_round(seat)
    archive.run()
    failures = None

    with suppress(IntegrityError):
        failures = overtake(monkeypatch, restore_all, restore_all, after=(summaries, "after_restoration"))

    assert (failures == ({}, {})) is guarded
    assert Transaction.objects.count() == 2


def test_a_restoration_against_the_rewriting_of_its_part(seat, archive, once_after, parts_lock, guarded):
    play_round(seat)
    archive.run()
    once_after(extraction, "extract", lambda: seat.rollback("undo", of="r1-win") and archive.run(APRIL))

    assert restore_all() == {}

    assert ("undo" in in_ledger()) is guarded


def test_a_collision_against_the_arrival_of_its_key(seat, wallet, archive, once_after, parts_lock, guarded):
    with colliding_hashes():
        play_round(seat)
        archive.run()
        once_after(extraction, "extract", lambda: seat.win("prize", "500", kind="promo") and archive.run(APRIL))

        restore([key_of("prize")])
        seat.win("prize", "500", kind="promo", round_id="other")

    assert (len(wallet.got("win")) == 2) is guarded


def test_two_runs_that_write_one_round(world, seat, archive, once_after, monkeypatch, guarded):
    play_round(seat)
    billing.close(world)
    [chosen] = chosen_in()
    once_after(files, "upload", lambda: writing.write(*chosen))
    if not guarded:
        monkeypatch.setattr(writing, "_ADD_COPIES", f"{writing._ADD_COPIES} ON CONFLICT DO NOTHING")

    run()

    assert (archive.query("SELECT count(*) FROM {}") == [(2,)]) is guarded


def test_two_runs_that_rewrite_one_part(world, seat, archive, once_after, parts_lock, guarded):
    for id in ("r1", "r2"):
        play_round(seat, id)
    archive.run()
    seat.rollback("undo r1", of="r1-win")
    billing.close(world, APRIL)
    [chosen] = chosen_in(APRIL)

    def the_other_run():
        seat.rollback("undo r2", of="r2-win", round_id="r2")
        archive.run(billing.MAY)

    once_after(writing, "_export", the_other_run)
    with suppress(files.Superseded):
        writing.write(*chosen)

    assert (archive.query("SELECT count(*) FROM {}") == [(6,)]) is guarded


def test_a_run_that_clears_up_against_one_that_is_uploading(world, seat, archive, once_after, monkeypatch, guarded):
    play_round(seat)
    billing.close(world)
    once_after(Store, "put", run)
    if not guarded:
        monkeypatch.setattr(files, "abandon", lambda uploaded: None)

    with suppress(StoreError):
        run()

    assert in_ledger() == set()
    assert (len(archive.stored()) == File.objects.count()) is guarded


def test_two_runs_that_add_to_one_page_of_the_index(world, seat, archive, monkeypatch, guarded):
    play_round(seat)
    play_round(world.seat(operator="royal"), "r2")
    billing.close(world)
    first, second = chosen_in()
    IndexPage.objects.bulk_create(IndexPage(-(2**63) + n, [], []) for n in range(2))
    monkeypatch.setattr(index, "_ADD", index._ADD.replace(f"count > {index.MOST_HASHES}", "true"))  # Each is split.
    if not guarded:
        take_out(monkeypatch, Lock.ARCHIVE_INDEX)

    overtake(monkeypatch, lambda: writing.write(*first), lambda: writing.write(*second), after=(index, "add"))

    assert (len(index.parts_with([key_of("r1-win"), key_of("r2-win")])) == 2) is guarded
