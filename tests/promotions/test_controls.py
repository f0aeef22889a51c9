"""Blocks, ended sessions, maintenance, limits and held wins."""

import pytest
from django.db import IntegrityError

from aggregator.backoffice.models import AuditEntry
from tests.support import remedies
from tests.support.partners import meanwhile
from tests.support.promotions import later
from tests.support.studio import BANKER_WINS
from tests.support.waiting import eventually
from tests.support.wallet import fail
from wallet import ledger
from wallet.models import Alert, Round, Transaction, UnfinishedUpgrade

LAUNCH = {"game": "gold-reels", "player": "ann", "currency": "EUR"}
BLOCKED, EXPIRED = (403, "PLAYER_DISABLED"), (403, "SESSION_EXPIRED")


@pytest.fixture
def control(operator):
    return lambda path, **fields: operator.post(f"/api/v1/{path}", fields)


def alerts(world):
    world.web.sweep("alerts")
    return sorted(Alert.objects.filter(cleared_at=None).values_list("kind", flat=True))


class TestBlocks:
    def test_it_holds_at_once_on_every_process_and_what_is_owed_goes_on(self, world, control, seat, wallet, other_web):
        elsewhere = seat.via(other_web.url)
        elsewhere.bet("b1"), elsewhere.bet("b2")

        assert control("players/block", player="ann", reason="self-excluded").status == 200

        refused = [elsewhere.bet(), elsewhere.balance(), control("sessions", **LAUNCH)]
        refused.append(control("sessions", **LAUNCH, mode="demo"))
        assert {(*reply.error, "self-excluded" in reply["message"]) for reply in refused} == {(*BLOCKED, False)}
        assert len(wallet.calls) == 2
        assert {reply.status for reply in (seat.win(bet="b1"), seat.rollback(of="b2"), seat.close())} == {200}
        assert world.seat("bob").bet().status == world.seat(operator="royal").bet().status == 200
        control("players/unblock", player="ann")
        assert elsewhere.bet(round_id="r2").status == 200
        assert list(AuditEntry.objects.order_by("id").values_list("action", flat=True)) == ["blocked", "unblocked"]

    def test_a_later_block_replaces_an_earlier_and_ends_by_itself(self, world, control, seat):
        control("players/block", player="ann")
        control("players/block", player="ann", until=later(hours=1))

        assert control("players/block", player="ann", until=later()).error == (400, "INVALID_REQUEST")
        assert seat.bet().error == BLOCKED
        world.advance(hours=1)
        assert (seat.bet().status, seat.balance().status) == (200, 200)

    def test_its_end_may_have_an_offset_that_the_database_would_refuse(self, control):
        reply = control("players/block", player="ann", until="2999-06-01T20:00:00+20:00")

        assert (reply.status, reply.json.get("until")) == (200, "2999-06-01T00:00:00Z")

    def test_it_stops_live_bets(self, control, studio, dealer):
        dealer.open()
        player = studio.player()

        control("players/block", player="ann")

        assert player.bet().error == BLOCKED


class TestEndingSessions:
    def test_one_or_all_of_a_players_end_at_once(self, world, control, other_web):
        first, second, bobs = (world.seat(name).via(other_web.url) for name in ("ann", "ann", "bob"))
        first.bet("b1")

        assert control("sessions/end", session=first.session).json == {"ended": 1}
        assert (first.bet().error, first.balance().error, second.bet().status) == (EXPIRED, EXPIRED, 200)
        assert control("sessions/end", player="ann").json == {"ended": 1}
        assert (second.bet().error, first.win(bet="b1").status, bobs.bet().status) == (EXPIRED, 200, 200)
        assert world.seat().bet().status == 200

    def test_only_an_operators_own_can_be_named(self, world, control):
        assert control("sessions/end", session=world.seat(operator="royal").session).error == (404, "NOT_FOUND")
        assert control("sessions/end").error == control("sessions/end", session="s", player="p").error

    def test_a_bet_that_is_confirmed_late_does_not_revive_one(self, world, control, seat, wallet):
        hold = wallet.hold("bet")
        late = meanwhile(seat.bet)
        hold.wait()

        control("sessions/end", player="ann")
        world.advance(seconds=1)
        hold.release()

        assert (late.result().status, seat.bet().error, seat.balance().error) == (200, EXPIRED, EXPIRED)


class TestMaintenance:
    def test_nothing_reaches_the_wallet_and_nobody_is_woken(self, world, control, seat, wallet):
        seat.bet("b1")

        assert control("maintenance", until=later(minutes=8)).status == 200

        launch = control("sessions", **LAUNCH)
        assert (*launch.error, launch.headers["Retry-After"]) == (503, "UNAVAILABLE", "480")
        assert (seat.bet("b2").error, seat.balance().status) == ((424, "WALLET_UNAVAILABLE"), 503)
        assert seat.win("w1", bet="b1").error == (503, "PENDING")
        world.sweep_after(minutes=7)
        assert seat.win("w1", bet="b1").error == (503, "PENDING")
        assert (len(wallet.calls), seat.read("b2")["state"], alerts(world)) == (1, "refused", [])
        assert world.seat(operator="royal").bet().status == 200
        world.sweep_after(minutes=1)
        assert (wallet.balance(), seat.bet().status) == (115, 200)

    def test_when_it_is_ended_what_is_owed_goes_at_once_whatever_its_schedule(self, world, control, seat, wallet):
        wallet.script("win", *[fail] * 6)
        seat.win(kind="promo")
        for _ in range(5):
            world.sweep_after(seconds=100)
        assert "overdue" in alerts(world)
        control("maintenance", until=later(hours=24))
        assert alerts(world) == []
        world.advance(seconds=1)

        control("maintenance", until=None)
        world.web.sweep()

        assert wallet.balance() == 125

    def test_its_end_must_be_given_and_near(self, control):
        for fields in {}, {"until": later(hours=24, seconds=1)}, {"until": later()}, {"until": "soon"}:
            assert control("maintenance", **fields)["message"].startswith("until:")


class TestLargestBet:
    @pytest.mark.parametrize(("own", "brands", "launchs"), [("5", "6", "7"), ("7", "5", "6"), ("6", "7", "5")])
    def test_the_lowest_applies(self, world, wallet, own, brands, launchs):
        world.configure("lucky", max_bet={"EUR": own}, brands=[{"code": "red", "max_bet": {"EUR": brands}}])
        seat = world.seat(brand="red", max_bet=launchs)

        over = seat.bet(amount="5.01")

        assert (*over.error, over["message"]) == (422, "STAKE_OUT_OF_LIMITS", "amount: is over the largest bet, 5 EUR")
        assert (len(wallet.calls), seat.bet(amount="5").status) == (0, 200)
        assert world.seat(currency="JPY").bet(amount="50", round_id="r2").status == 200

    def test_it_applies_to_the_whole_of_a_live_bet(self, world, studio, dealer):
        world.configure("lucky", max_bet={"EUR": "10"})
        dealer.open()

        assert [studio.player().bet(player="6", tie=tie).status for tie in ("5", "4")] == [422, 200]


class TestHeldWins:
    @pytest.fixture(autouse=True)
    def limit(self, world):
        world.configure("lucky", hold_wins_over={"EUR": "100"})

    def test_the_win_that_takes_its_round_past_the_limit_is_never_sent(self, world, seat, wallet):
        seat.bet("b1")
        wallet.script("win", fail)
        for id, amount, bet in ("pending", "60", "b1"), ("refused", "500", "none"), ("undone", "30", "b1"):
            seat.win(id, amount, bet)
        seat.rollback(of="undone")

        assert seat.win("up to it", "40", "b1").status == 200
        held = seat.win("past it", "0.01", "b1")

        assert (*held.error, held["reason"], alerts(world)) == (503, "ATTENTION", "WIN_HELD", ["attention"])
        assert (seat.win(amount="0", bet="b1").status, seat.win(amount="99", kind="promo", round_id="r2").status) == (
            200,
            200,
        )
        world.configure("lucky", hold_wins_over={})
        seat.rollback(of="up to it")
        world.sweep_after(hours=1)
        assert seat.win("past it", "0.01", "b1").json == held.json
        assert "past it" not in [call["provider_transaction_id"] for call in wallet.calls]

    def test_it_is_decided_when_it_is_recorded_even_if_it_must_wait_for_its_bet(self, world, seat, wallet):
        hold = wallet.hold("bet")
        bet = meanwhile(seat.bet, "b1")
        hold.wait()
        win = meanwhile(seat.win, "w1", "101", "b1")
        world.recorded("w1")

        world.configure("lucky", hold_wins_over={})
        hold.release()

        assert (bet.result().status, win.result()["reason"]) == (200, "WIN_HELD")

    def test_a_released_win_is_paid_once_and_not_held_again(self, world, seat, wallet):
        seat.bet("b1")
        seat.win("w1", "101", "b1", round_closed=True)

        remedies.reissue(world.recorded("w1").id)
        world.deliver_all()

        assert (seat.win("w1", "101", "b1")["balance"], len(wallet.got("win"))) == ("191", 1)

    def test_a_rollback_or_a_refund_ends_it_with_no_call_for_the_win(self, world, seat, wallet):
        for round_id in ("r1", "r2"):
            seat.bet(f"b-{round_id}", round_id=round_id)
            seat.win(f"w-{round_id}", "101", round_id=round_id)

        assert seat.rollback(of="w-r1").status == 200
        ledger.refund(round := Round.objects.get(provider_round_id="r2"), ledger.refundable(round, 10))
        world.deliver_all()

        assert {seat.read(id)["resolution"] for id in ("w-r1", "w-r2")} == {"rolled_back"}
        assert (wallet.got("win"), wallet.balance()) == ([], 90)

    def test_a_live_win_is_held_and_a_correction_replaces_it(self, world, studio, dealer, wallet):
        world.configure("lucky", hold_wins_over={"EUR": "50"})
        dealer.open()
        studio.player().bet(player="30", banker="20")
        dealer.result()
        studio.pay()
        assert Transaction.objects.filter(code="WIN_HELD", state="attention").exists()

        dealer.correct(BANKER_WINS)
        studio.pay()
        world.deliver_all()

        assert ([call["amount"] for call in wallet.got("win")], wallet.balance()) == (["39.00"], 89)

    def test_the_wins_of_a_round_that_the_last_release_began_count(self, world, seat):
        UnfinishedUpgrade.objects.create(from_format=1)
        seat.bet("b1"), seat.win("w1", "60", "b1"), seat.win("w2", "30", "b1"), seat.rollback(of="w2")
        assert Round.objects.get().won is None
        UnfinishedUpgrade.objects.all().delete()

        assert [seat.win(amount=amount, bet="b1").status for amount in ("40", "1")] == [200, 503]

    def test_the_database_refuses_to_send_one(self, seat, wallet):
        hold = wallet.hold("bet")
        meanwhile(seat.bet, "b1")
        hold.wait()
        meanwhile(seat.win, "w1", "101", "b1")
        waiting = eventually(Transaction.objects.filter(operation="win").first)

        with pytest.raises(IntegrityError, match="a held win is never sent"):
            Transaction.objects.filter(id=waiting.id).update(attempts=1)
        hold.release()


class TestLargeWins:
    @pytest.mark.parametrize(("multiplier", "most"), [("", "200000"), ("5000", "1000")])
    def test_one_that_its_game_cannot_pay_is_paid_and_raises_an_alert(self, world, seat, multiplier, most):
        world.configure("spinworks", games=[{"code": "gold-reels", "max_multiplier": multiplier}])
        seat.bet(amount="0.10"), seat.bet("b2", "0.10"), seat.bet("undone", "5"), seat.rollback(of="undone")
        seat.win(amount=most), seat.win(amount="900000000", kind="jackpot"), seat.win(amount="900000000", bet="none")
        assert alerts(world) == []

        assert seat.win(amount=f"{most}.01").status == 200

        assert alerts(world) == ["large_win"]
        world.advance(hours=1, seconds=1)
        assert alerts(world) == []


def test_none_of_it_can_be_used_while_the_last_release_may_be_running(world, control, promotions):
    player_id = (seat := world.seat()).balance()["player_id"]
    prize = {"player_id": player_id, "transaction_id": "p1", "amount": "1", "currency": "EUR", "kind": "promo"}
    UnfinishedUpgrade.objects.create(from_format=1)

    replies = [
        *(control(path, player="ann") for path in ("players/block", "sessions/end")),
        *(control("maintenance", until=later(hours=1)), control("sessions", **LAUNCH, max_bet="1"), promotions.ask()),
        seat.provider.post("/provider/v1/prize", prize | {"campaign": "spring"}),
    ]

    assert {(*reply.error, "upgrade" in reply["message"]) for reply in replies} == {(503, "UNAVAILABLE", True)}
