import pytest
from aiohttp import web
from django.db import connection
from django.test import override_settings

from tests.support import remedies
from tests.support.partners import at_once
from tests.support.wallet import HttpServer, fail, refuse
from wallet.errors import Refusal
from wallet.models import Alert, Transaction


@pytest.fixture
def refused_win(world, seat, wallet):
    wallet.script("win", refuse("PLAYER_DISABLED"))
    seat.bet("b1")
    seat.win("w1")
    return world.recorded("w1")


def test_a_refused_win_stays_owed_and_is_not_tried_again(world, seat, wallet, refused_win):
    world.sweep_after(days=1)

    reply = seat.win("w1")

    assert (*reply.error, reply["reason"]) == (503, "ATTENTION", "PLAYER_DISABLED")
    assert "Retry-After" in reply.headers
    assert seat.read("w1")["state"] == "attention"
    assert len(wallet.got("win")) == 1


def test_a_refused_rollback_or_close_needs_attention_too(seat, wallet):
    wallet.script("rollback", refuse())
    wallet.script("round-close", refuse())
    seat.bet("b1")

    assert seat.rollback(of="b1").error == seat.rollback(of="b1").error == seat.close().error == (503, "ATTENTION")
    assert wallet.operations == ["bet", "rollback", "round-close"]


class TestReissue:
    def test_pays_under_a_new_id_and_the_provider_hears_its_answer(self, world, seat, wallet, refused_win):
        reissue = remedies.reissue(refused_win.id)
        world.web.sweep()

        first, second = wallet.got("win")
        assert second.json == first.json | {"transaction_id": str(reissue.id)}
        assert seat.win("w1").json == {"transaction_id": str(reissue.id), "balance": "115", "currency": "EUR"}
        assert seat.read("w1")["reissue_of"] == str(refused_win.id)
        assert Transaction.objects.get(id=refused_win.id).resolution == "reissued"

    def test_is_what_a_rollback_then_undoes(self, world, seat, wallet, refused_win):
        wallet.script("win", fail)
        reissue = remedies.reissue(refused_win.id)
        world.web.sweep()

        assert seat.rollback("x1", of="w1").error == (503, "PENDING")
        world.sweep_after(seconds=5)

        assert wallet.got("rollback")[0]["refers_to_transaction_id"] == str(reissue.id)
        assert wallet.balance() == 90

    def test_can_itself_be_refused_and_reissued(self, world, seat, wallet, refused_win):
        wallet.script("win", refuse("PLAYER_LIMIT_REACHED"))
        second = remedies.reissue(refused_win.id)
        world.web.sweep()
        assert seat.win("w1")["reason"] == "PLAYER_LIMIT_REACHED"

        third = remedies.reissue(second.id)
        world.web.sweep()

        assert seat.win("w1").id == str(third.id)
        assert wallet.balance() == 115

    def test_of_a_rollback_answers_every_rollback_of_that_target(self, world, seat, wallet):
        wallet.script("rollback", refuse())
        seat.bet("b1")
        seat.rollback("x1", of="b1")

        reissue = remedies.reissue(world.recorded("x1").id)
        world.web.sweep()

        assert seat.rollback("x1", of="b1").id == seat.rollback("x2", of="b1").id == str(reissue.id)
        assert wallet.balance() == 100

    def test_by_several_staff_at_once_happens_once(self, world, wallet, refused_win):
        def click():
            try:
                return remedies.reissue(refused_win.id)
            except Refusal:
                return None
            finally:
                connection.close()

        assert len([reissue for reissue in at_once(click, 6) if reissue]) == 1
        world.web.sweep()
        assert wallet.balance() == 115


class TestSettledOutside:
    def test_the_provider_hears_success_with_no_balance(self, world, seat, wallet, refused_win):
        remedies.settle_outside(refused_win.id)
        world.web.sweep()

        assert seat.win("w1").json == {"transaction_id": str(refused_win.id), "balance": None, "currency": "EUR"}
        assert len(wallet.got("win")) == 1

    def test_a_later_rollback_must_be_settled_outside_too(self, world, seat, wallet, refused_win):
        remedies.settle_outside(refused_win.id)

        assert seat.rollback("x1", of="w1").error == (503, "ATTENTION")
        with pytest.raises(Refusal, match="can only be settled outside"):
            remedies.reissue(world.recorded("x1").id)
        remedies.settle_outside(world.recorded("x1").id)

        assert seat.rollback("x1", of="w1")["balance"] is None
        assert wallet.got("rollback") == []


@pytest.mark.parametrize("remedy", [remedies.reissue, remedies.settle_outside])
def test_a_remedy_applies_only_to_attention(world, refused_win, remedy):
    remedies.settle_outside(refused_win.id)

    for id, cause in ((refused_win.id, "is resolved"), (world.recorded("b1").id, "is confirmed")):
        with pytest.raises(Refusal, match=cause):
            remedy(id)
    assert sorted(Transaction.objects.values_list("state", flat=True)) == ["confirmed", "resolved"]


class TestAlert:
    def test_one_stands_for_all_of_an_operators_refusals_until_they_are_dealt_with(
        self, world, seat, wallet, refused_win, caplog
    ):
        wallet.script("win", refuse())
        seat.win("w2")
        world.web.sweep("alerts")
        remedies.settle_outside(refused_win.id)
        world.web.sweep("alerts")

        alert = Alert.objects.get(cleared_at=None)
        assert (alert.kind, alert.party) == ("attention", "lucky")
        assert alert.transaction_id == world.recorded("w2").id
        assert caplog.text.count("Alert: Operator lucky") == 1

        remedies.settle_outside(world.recorded("w2").id)
        world.web.sweep("alerts")
        assert Alert.objects.get().cleared_at is not None

    def test_is_posted_until_the_webhook_takes_it(self, world, refused_win, caplog):
        posts = []

        async def webhook(request):
            posts.append(await request.json())
            return web.Response(status=500 if len(posts) == 1 else 204)

        application = web.Application()
        application.router.add_post("/hook-secret", webhook)
        server = HttpServer(application)
        with override_settings(CROUPIER_ALERT_URL=f"{server.url}/hook-secret"):
            for _ in range(4):
                world.web.sweep("alerts")
                world.advance(minutes=10)
        server.stop()

        assert posts == [{"kind": "attention", "text": posts[0]["text"], "transaction_id": str(refused_win.id)}] * 2
        assert "PLAYER_DISABLED" in posts[0]["text"]
        assert "hook-secret" not in caplog.text
