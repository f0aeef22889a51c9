import pytest

from settlement import rulings
from settlement.models import TableRound
from tests.support.studio import BANKER_WINS, PLAYER_WINS, TIE, UNSOUND
from wallet.errors import Refusal
from wallet.models import Alert

LEVELS = ["trusted", "standard", "restricted"]
WON, LOST, REFUNDED = 110, 90, 100


@pytest.fixture(autouse=True)
def bet_on_player(studio, dealer):
    dealer.open()
    studio.player().bet(player="10")


@pytest.fixture
def standing(studio, wallet):
    def standing():
        studio.pay()
        round = studio.round()
        return " ".join([round["state"], *(mark for mark in ("flagged", "disputed") if round[mark])]), wallet.balance()

    return standing


@pytest.fixture
def settled(dealer, standing):
    dealer.result(PLAYER_WINS)
    assert standing() == ("settled", WON)


@pytest.mark.parametrize("trust", LEVELS)
def test_an_incomplete_result_settles_what_it_decides(studio, dealer, standing, trust):
    studio.configure("one", trust=trust)
    studio.player().bet(player_pair="5")

    assert dealer.result({"winner": "P"}, complete=False)["nacks"] == []
    assert standing() == ("settled", WON)


@pytest.mark.parametrize(
    ("trust", "expected"),
    [("trusted", ("settled flagged", LOST)), ("standard", ("held", 90)), ("restricted", ("held", 90))],
)
def test_a_result_that_fails_its_check(studio, dealer, wallet, standing, trust, expected):
    studio.configure("one", trust=trust)

    dealer.result(UNSOUND)

    assert standing() == expected
    assert len(wallet.got("win")) == (trust == "trusted")


def test_a_held_round_waits_for_a_sound_correction(dealer, standing):
    dealer.card("P1", "AS")
    dealer.result(PLAYER_WINS)
    dealer.correct(UNSOUND)
    assert standing() == ("held", 90)

    dealer.correct(PLAYER_WINS, rev=3)

    assert standing() == ("settled", WON)


@pytest.mark.parametrize("trust", LEVELS)
def test_a_cancel_before_settlement_voids(studio, dealer, standing, trust):
    studio.configure("one", trust=trust)

    dealer.cancel()

    assert standing() == ("voided", REFUNDED)


@pytest.mark.usefixtures("settled")
class TestAfterSettlement:
    @pytest.mark.parametrize("trust", LEVELS)
    @pytest.mark.parametrize("seconds", [1800, 1800.001])
    @pytest.mark.parametrize("event", ["correct", "cancel"])
    def test_only_a_trusted_source_has_more_than_30_minutes(
        self, world, studio, dealer, standing, trust, seconds, event
    ):
        studio.configure("one", trust=trust)
        world.advance(seconds=seconds)

        dealer.correct(BANKER_WINS) if event == "correct" else dealer.cancel()

        if trust != "trusted" and seconds > 1800:
            assert standing() == ("settled disputed", WON)
            assert studio.round()["result"] == PLAYER_WINS
        else:
            assert standing() == (("settled", LOST) if event == "correct" else ("voided", REFUNDED))

    def test_corrections_do_not_extend_the_30_minutes(self, world, dealer, standing):
        world.advance(minutes=29)
        dealer.correct(BANKER_WINS)
        world.advance(minutes=2)

        dealer.correct(TIE, rev=3)

        assert standing() == ("settled disputed", LOST)

    @pytest.mark.parametrize(
        ("trust", "result", "complete", "expected"),
        [
            ("standard", UNSOUND, True, ("settled disputed", WON)),
            ("standard", {"winner": "B"}, False, ("settled disputed", WON)),
            ("trusted", UNSOUND, True, ("settled flagged", LOST)),
            ("trusted", {"winner": "B"}, False, ("settled", LOST)),
        ],
    )
    def test_a_correction_must_be_sound_and_complete(self, studio, dealer, standing, trust, result, complete, expected):
        studio.configure("one", trust=trust)

        dealer.correct(result, complete=complete)

        assert standing() == expected

    def test_a_disputed_round_still_takes_what_is_inside_the_guardrails(self, dealer, standing):
        dealer.correct(UNSOUND)

        dealer.correct(BANKER_WINS, rev=3)
        assert standing() == ("settled disputed", LOST)
        dealer.cancel()
        assert standing() == ("voided disputed", REFUNDED)

    @pytest.mark.parametrize("other", [BANKER_WINS, UNSOUND])
    def test_the_first_result_under_a_rev_stands(self, studio, dealer, standing, other):
        dealer.result(PLAYER_WINS)
        assert studio.round()["notes"] == []

        assert dealer.result(other)["nacks"] == []
        assert standing() == ("settled flagged", WON)
        assert studio.round()["notes"] == ["RESULT_CONFLICT"]


class TestTimeout:
    @pytest.mark.parametrize("event", ["close", "gap", "held"])
    def test_it_counts_from_when_betting_ended(self, world, dealer, standing, event):
        world.advance(seconds=4)
        dealer.result(UNSOUND) if event == "held" else getattr(dealer, event)()

        world.advance(seconds=599.999)
        assert standing()[1] == 90
        world.advance(seconds=0.001)
        assert standing() == ("voided", REFUNDED)

    def test_with_no_event_betting_ended_at_closes_at(self, world, standing):
        world.advance(seconds=609)
        assert standing() == ("closed", 90)
        world.advance(seconds=1)
        assert standing() == ("voided", REFUNDED)

    def test_it_is_set_for_each_table(self, world, studio, dealer):
        studio.configure("bac-1", void_after_seconds=5)
        dealer.open("r2", seconds=1)
        studio.dealer("D001").open("r2", seconds=1)

        world.advance(seconds=6)
        studio.pay()

        assert (studio.round("r2")["state"], studio.round("r2", "dt-1")["state"]) == ("voided", "closed")

    @pytest.mark.parametrize("trust", LEVELS)
    def test_a_result_after_it_moves_nothing_and_is_disputed(self, world, studio, dealer, standing, trust):
        studio.configure("one", trust=trust)
        world.advance(hours=1)
        studio.pay()

        dealer.result()

        assert standing() == ("voided disputed", REFUNDED)


def test_a_round_waits_for_its_result_after_the_next_has_opened(dealer, standing):
    dealer.open("r2")
    dealer.result()

    assert standing() == ("settled", WON)


class TestARoundWithNoBets:
    def test_takes_a_late_result_and_any_correction(self, world, studio, dealer):
        dealer.open("r2")
        world.advance(hours=1)
        studio.pay()

        dealer.result(key="r2")
        world.advance(hours=1)
        dealer.correct(TIE, key="r2")

        round = studio.round("r2")
        assert (round["state"], round["disputed"], round["result"]) == ("settled", False, TIE)

    def test_is_recorded_by_a_result_or_a_cancel(self, studio, dealer):
        dealer.result(key="r2")
        dealer.cancel("r3")

        assert [studio.round(key)["state"] for key in ("r1", "r2", "r3")] == ["betting", "settled", "voided"]


class TestStaff:
    def test_may_settle_an_abnormal_round_on_the_result_that_it_recorded(self, studio, dealer, standing):
        dealer.gap()
        dealer.result()
        assert standing() == ("abnormal", 90)

        rulings.settle(TableRound.objects.get(), studio.round()["result"], "the video agrees")

        assert standing() == ("settled", WON)

    @pytest.mark.parametrize(
        ("ruling", "arguments", "expected"),
        [
            (rulings.uphold, [], ("settled", WON)),
            (rulings.settle, [BANKER_WINS], ("settled", LOST)),
            (rulings.void, [], ("voided", REFUNDED)),
        ],
    )
    @pytest.mark.usefixtures("settled")
    def test_end_a_dispute_and_its_alert(self, world, dealer, standing, ruling, arguments, expected):
        dealer.correct(UNSOUND)
        world.web.sweep("alerts")
        assert [(alert.kind, alert.round_key) for alert in Alert.objects.all()] == [("disputed_round", "r1")]

        ruling(TableRound.objects.get(), *arguments, "the video shows it")

        assert standing() == expected
        world.web.sweep("alerts")
        assert Alert.objects.get().cleared_at is not None

    @pytest.mark.usefixtures("settled")
    def test_cannot_act_on_a_round_that_the_feed_has_changed_since(self, dealer, standing):
        seen = TableRound.objects.get()
        dealer.correct(BANKER_WINS)

        with pytest.raises(Refusal, match="has changed"):
            rulings.void(seen, "stale")
        assert standing() == ("settled", LOST)

    def test_cannot_settle_on_an_unsound_result_or_after_a_refund(self, dealer):
        with pytest.raises(Refusal, match=r"^result\.winner: "):
            rulings.settle(TableRound.objects.get(), UNSOUND, "typed in")
        dealer.cancel()
        with pytest.raises(Refusal, match="was voided"):
            rulings.settle(TableRound.objects.get(), PLAYER_WINS, "too late")


def test_a_tables_held_rounds_are_one_alert(world, dealer):
    dealer.result(UNSOUND)
    dealer.result(UNSOUND, key="r2")

    world.web.sweep("alerts")

    assert [(alert.kind, alert.party) for alert in Alert.objects.all()] == [("held_round", "bac-1")]


def test_a_gap_takes_a_held_round_out_of_the_sources_hands(dealer, standing):
    dealer.result(UNSOUND)
    dealer.gap()

    dealer.correct(PLAYER_WINS)

    assert standing() == ("abnormal", 90)


def test_an_abnormal_round_with_bets_alerts_staff_who_cannot_just_uphold_it(world, studio, dealer):
    empty = studio.dealer("D001")
    empty.open()
    empty.gap()
    dealer.gap()

    world.web.sweep("alerts")

    assert [(alert.kind, alert.party) for alert in Alert.objects.all()] == [("abnormal_round", "bac-1")]
    with pytest.raises(Refusal, match="settle it or void it"):
        rulings.uphold(TableRound.objects.get(table__game="baccarat"), "looks fine")
