"""What an erased player's providers, operator and staff can still do."""

import asyncio

import pytest
from cryptography.fernet import Fernet
from django.conf import settings
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.test import override_settings

from aggregator.archive.restoring import restore
from aggregator.erasure import caches
from tests.support.erasure import ERASE
from tests.support.partners import meanwhile
from tests.support.studio import BANKER_WINS
from tests.support.waiting import eventually
from tests.support.wallet import fail, refuse
from tests.support.world import submission
from wallet import erasure, ledger
from wallet.archive_keys import Key
from wallet.models import Block, Details, Player, Round, Session, Transaction
from wallet.rules.commands import Reissue, SettleOutside

LAUNCH = {"game": "gold-reels", "player": "ann", "currency": "EUR"}


def waits_for_a_lock():
    with connection.cursor() as cursor:
        return cursor.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted").fetchone()


def test_a_repeat_gets_its_answer_and_what_becomes_owed_can_only_be_settled_outside(seat, wallet, erase):
    bet = seat.bet("b1")
    pseudonym = erase()

    assert seat.bet("b1") == bet  # The web process still has the session cached, under the name.
    late = seat.win("w1", bet="b1", details="for ann", round_closed=True)
    assert (late.error, late["reason"]) == ((503, "ATTENTION"), "PLAYER_ERASED")
    assert seat.bet("b2", round_id="r2").error == seat.balance().error == (403, "SESSION_EXPIRED")
    win = Transaction.objects.filter(provider_transaction_id="w1")
    assert not ledger.remedy_all(Reissue, win)
    assert ledger.remedy_all(SettleOutside, win)

    assert seat.win("w1", bet="b1", round_closed=True).status == 200
    assert wallet.operations == ["bet"]
    assert sorted(Round.objects.values_list("provider_round_id", "player")) == [("r1", pseudonym), ("r2", pseudonym)]
    assert not Details.objects.exists()
    assert not Transaction.objects.filter(state__in=["pending", "attention"]).exists()


@pytest.mark.slow
def test_rollbacks_and_closes_never_reach_the_wallet(world, seat, wallet, erase):
    seat.bet("b1")
    seat.bet("b2", round_id="r2")
    erase()

    assert seat.rollback(of="b1")["reason"] == "PLAYER_ERASED"
    assert seat.rollback(of="unknown", round_id="r3").status == seat.close(round_id="r2").status == 200
    seat.win("w2", kind="promo", round_id="r4")
    assert seat.rollback(of="w2", round_id="r4").status == 200
    world.sweep_after(minutes=10)

    assert wallet.operations == ["bet", "bet"]
    assert Transaction.objects.get(provider_transaction_id="w2").resolution == "rolled_back"


@pytest.mark.slow
def test_a_live_round_that_is_voided_afterwards_waits_for_staff(studio, dealer, wallet, erase):
    dealer.open()
    (player := studio.player()).bet("b1", player="10")
    first = player.bet("b1", player="10")
    dealer.result()
    studio.pay()
    erase()

    assert player.bet("b1", player="10") == first
    dealer.correct(BANKER_WINS)
    studio.world.web.sweep("payouts")

    assert wallet.operations == ["bet", "win"]
    assert Transaction.objects.get(state="attention").code == "PLAYER_ERASED"


def test_the_name_may_be_used_again_by_a_new_player(world, operator, seat, wallet, erase):
    seat.bet("b1")
    pseudonym = erase()

    again = world.seat()
    assert again.bet("b2").status == 200
    assert seat.rollback(of="b1")["reason"] == "PLAYER_ERASED"

    assert sorted(Round.objects.values_list("player", flat=True)) == ["ann", pseudonym]
    for path, body in ("sessions", LAUNCH), ("players/erase", {}), ("players/block", {}):
        assert "pseudonym" in operator.post(f"/api/v1/{path}", body | {"player": pseudonym})["message"]


@pytest.mark.slow
def test_a_player_with_anything_under_way_is_not_erased(world, operator, seat, wallet, promotions, office, no_child):
    def obstacle():
        reply = operator.post(ERASE, {"player": "ann"})
        assert reply.error == (409, "PLAYER_ACTIVE")
        return reply["message"]

    seat.bet("b1")
    assert "live session" in obstacle()
    world.advance(hours=5)
    wallet.script("win", fail, refuse())
    seat.win("w1", bet="b1")
    assert "pending" in obstacle()
    world.sweep_after(minutes=1)
    assert "in attention" in obstacle()
    ledger.remedy_all(lambda *named: SettleOutside(*named, wallet_paid=True), [world.recorded("w1")])
    disputed = office.clerk().find("ann", "r1").submit("Raise a dispute", reason="Doubt")
    assert "disputed" in obstacle()
    disputed.submit("Uphold as it stands", reason="None")
    promotions.ask()
    assert "grant" in obstacle()
    world.web.sweep()

    assert operator.post(ERASE, {"player": "ann"}).status == 200


@pytest.mark.slow
def test_a_dispute_of_a_table_round_counts_though_its_bets_are_archived(studio, dealer, operator, archive, no_child):
    dealer.open()
    studio.player().bet(player="10")
    dealer.result()
    studio.pay()
    archive.run()
    dealer.correct(BANKER_WINS | {"winner": "P"})

    assert operator.post(ERASE, {"player": "ann"}).error == (409, "PLAYER_ACTIVE")


@pytest.mark.slow
def test_a_correction_that_is_yet_to_be_paid_counts_though_its_bets_are_archived(
    studio, dealer, operator, archive, no_child
):
    dealer.open()
    studio.player().bet(banker="10")
    dealer.result()
    studio.pay()
    archive.run()
    studio.configure("one", trust="trusted")
    dealer.correct(BANKER_WINS)

    with archive.away():
        assert operator.post(ERASE, {"player": "ann"}).error == (503, "UNAVAILABLE")
    assert Player.objects.get().name == "ann"
    assert operator.post(ERASE, {"player": "ann"}).error == (409, "PLAYER_ACTIVE")


@pytest.mark.slow
def test_a_block_outlives_the_name_and_a_change_of_keys(world, operator, promotions, erase):
    operator.post("/api/v1/players/block", {"player": "ann", "reason": "ann asked"})
    erase()
    assert not Block.objects.filter(player__contains="ann").exists()
    assert Block.objects.get().reason is None

    new_key = Fernet.generate_key().decode()
    with override_settings(CROUPIER_ENCRYPTION_KEYS=[new_key, *settings.CROUPIER_ENCRYPTION_KEYS]):
        call_command("reencrypt")
    with override_settings(CROUPIER_ENCRYPTION_KEYS=[new_key], SECRET_KEY="another"):
        assert operator.post("/api/v1/sessions", LAUNCH).error == promotions.ask().error == (403, "PLAYER_DISABLED")
        assert world.operators["royal"].post("/api/v1/sessions", LAUNCH).status == 201
        operator.post("/api/v1/players/unblock", {"player": "ann"})
        assert operator.post("/api/v1/sessions", LAUNCH).status == 201


@pytest.mark.slow
def test_calls_and_launches_that_come_during_an_erasure_do_not_write_the_name(world, operator, seat, wallet):
    seat.bet("b1")
    world.advance(hours=5)

    with transaction.atomic():
        begun = erasure.begin(Player.objects.get().operator_id, "ann")
        assert operator.post("/api/v1/sessions", LAUNCH).error == (503, "UNAVAILABLE")
        prize = meanwhile(seat.win, "w1", kind="promo", round_id="r2")
        eventually(waits_for_a_lock)

    assert prize.result()["reason"] == "PLAYER_ERASED"
    assert set(Round.objects.values_list("player", flat=True)) == {f"erased-{begun.player_id}"}
    assert wallet.operations == ["bet"]


@pytest.mark.slow
def test_an_erasure_waits_for_a_call_that_is_being_recorded(world, operator, seat, no_child):
    seat.bet("b1")
    world.advance(hours=5)

    with transaction.atomic():
        ledger.apply([submission(seat, "win", "w1", refers_to="b1")])
        erasing = meanwhile(operator.post, ERASE, {"player": "ann"})
        eventually(waits_for_a_lock)

    assert erasing.result().error == (409, "PLAYER_ACTIVE")


@pytest.mark.slow
def test_a_round_that_is_restored_before_its_file_is_rewritten_brings_no_text_back(seat, archive):
    seat.bet("b1", details="for ann", round_closed=True)
    archive.run()
    player = Player.objects.get()
    with transaction.atomic():
        erasure.begin(player.operator_id, "ann")

    assert not restore([Key.PLAYER.of(player.id)])

    assert (Round.objects.get().player, Details.objects.count()) == (f"erased-{player.id}", 0)
    assert archive.run().rounds == 1


@pytest.mark.slow
def test_a_process_forgets_the_sessions_of_an_erased_player(world, seat, erase, monkeypatch):
    monkeypatch.setattr(caches, "EVERY_S", 0.01)
    finder, bob = caches.SessionFinder(), world.seat("bob")
    for session in seat.session, bob.session:
        world.web.run(finder.find(session))
    erase()

    async def forget():
        task = asyncio.create_task(caches.keep_forgetting(finder))
        while (await finder.find(seat.session)).player == "ann":  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        task.cancel()

    world.web.run(forget())
    assert bob.session in finder._cached


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE wallet_player SET name = 'x'",
        "UPDATE wallet_round SET player = 'x'",
        "UPDATE wallet_session SET token = 'x'",
        "UPDATE wallet_attempt SET detail = NULL",
        "UPDATE wallet_grant SET player = 'x'",
        "DELETE FROM wallet_details",
        "DELETE FROM wallet_namekey",
        "UPDATE backoffice_auditentry SET text = ''",
        "UPDATE backoffice_proposal SET reason = ''",
        "UPDATE settlement_note SET text = ''",
        "SELECT erase_from_records(1, '{}', '[]', '{}')",
    ],
)
def test_only_an_erasure_changes_what_it_may_change(statement):
    with pytest.raises(IntegrityError), connection.cursor() as cursor:
        cursor.execute(statement)


def test_old_addresses_are_cleared(world):
    world.seat("ann", ip="192.0.2.1")
    world.advance(days=2)
    world.seat("bob", ip="192.0.2.2")
    world.advance(days=29)
    world.web.sweep("tidying")
    assert not Session.objects.filter(ip=None).exists()

    with override_settings(CROUPIER_KEEP_ADDRESSES_DAYS=30):
        world.web.sweep("tidying")

    assert dict(Session.objects.values_list("player", "ip")) == {"ann": None, "bob": "192.0.2.2"}
