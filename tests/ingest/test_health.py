import pytest

from tests.support.studio import BANKER_WINS
from tests.support.waiting import eventually
from wallet.models import Alert


@pytest.fixture
def seen(studio, dealer):
    """The table's health, and whether it takes a bet."""
    dealer.open(seconds=600)
    ann = studio.player()

    def seen():
        table, is_taken = studio.table(), ann.bet(player="1").status == 200
        assert table["accepting_bets"] is is_taken
        return table["health"], is_taken

    return seen


def open_alerts(world):
    world.web.sweep("alerts")
    return [(alert.kind, alert.party) for alert in Alert.objects.filter(cleared_at=None)]


def test_down_stops_bets_until_a_heartbeat_says_otherwise(studio, dealer, seen):
    dealer.heartbeat("down")
    dealer.send()
    studio.dealer("D001").heartbeat()
    assert seen() == ("down", False)

    dealer.heartbeat("degraded")
    assert seen() == ("degraded", True)


@pytest.mark.parametrize("sign_of_life", ["heartbeat", "send"])
def test_15_s_of_silence_stop_bets_with_no_job_and_any_word_from_the_source_mends_it(world, studio, seen, sign_of_life):
    world.advance(seconds=14.999)
    assert seen() == ("ok", True)
    world.advance(seconds=0.001)
    assert seen() == ("lost", False)
    assert open_alerts(world) == [("source_lost", "one")]

    getattr(studio.dealer("D001"), sign_of_life)()

    assert seen() == ("ok", True)
    assert open_alerts(world) == []


@pytest.mark.parametrize("sign_of_life", ["heartbeat", "event"])
def test_a_dropped_websocket_stops_its_tables_until_they_are_heard_from(studio, dealer, seen, sign_of_life):
    elsewhere = studio.socket().hello("D001")
    studio.socket().hello("B001").connection.close()
    eventually(lambda: studio.table()["health"] == "lost")
    elsewhere.heartbeat(D001="ok")
    again = studio.socket().hello("B001")
    assert seen() == ("lost", False)

    again.heartbeat() if sign_of_life == "heartbeat" else again.events(dealer.event())

    assert seen() == ("ok", True)


def test_disabling_a_source_stops_its_tables_at_once(studio, seen):
    studio.configure("one", enabled=False)

    assert seen() == ("lost", False)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_clock_over_500_ms_off_raises_an_alert(world, dealer, sign):
    dealer.heartbeat(milliseconds=501 * sign)
    assert open_alerts(world) == [("source_clock", "one")]

    dealer.heartbeat(milliseconds=500 * sign)
    assert open_alerts(world) == []


class TestFailover:
    @pytest.fixture
    def backup(self, studio):
        bindings = [{"source": "two", "table": "T9", "priority": 2}, {"source": "one", "table": "B001", "priority": 1}]
        studio.configure("bac-1", bindings=bindings)
        return studio.dealer("T9", "two")

    def test_while_the_best_is_healthy_the_others_events_are_only_stored(self, studio, dealer, backup):
        dealer.open()

        backup.open("b1")
        backup.result(key="b1")
        backup.close()
        backup.result()
        backup.gap()

        assert (studio.round()["state"], studio.round("b1").status) == ("betting", 404)

    @pytest.mark.parametrize("how", ["lost", "down"])
    def test_a_stranded_round_does_not_stop_the_next_source_and_stays_its_own(
        self, world, studio, dealer, backup, wallet, how
    ):
        dealer.open(seconds=600)
        studio.player().bet()
        world.advance(seconds=15) if how == "lost" else dealer.heartbeat("down")

        backup.open("b1")
        backup.result(BANKER_WINS)

        assert (studio.table()["round_key"], studio.table()["accepting_bets"]) == ("b1", True)
        assert studio.round()["state"] == "closed"
        dealer.result()
        studio.pay()
        assert wallet.balance() == 110

    @pytest.mark.parametrize("ending", ["result", "open"])
    def test_fail_back_waits_for_the_end_of_the_round(self, studio, dealer, backup, ending):
        backup.open("b1")
        dealer.open("r1")
        assert (studio.table()["round_key"], studio.round("r1").status) == ("b1", 404)

        backup.result(key="b1") if ending == "result" else backup.open("b2")
        dealer.open("r2")
        backup.open("b3")

        assert studio.table()["round_key"] == "r2"
        assert studio.round("b1")["state"] == {"result": "settled", "open": "closed"}[ending]

    def test_a_round_takes_no_bets_on_the_health_of_another_source(self, world, studio, dealer, backup):
        dealer.open(seconds=600)
        world.advance(seconds=15)

        backup.heartbeat()

        assert studio.player().bet().error == (409, "BETTING_CLOSED")

    def test_a_stand_in_cannot_open_a_round_that_it_has_already_played(self, studio, dealer, backup):
        dealer.heartbeat()
        backup.open()
        backup.result()
        dealer.heartbeat("down")

        backup.open()

        assert studio.player().bet().error == (409, "BETTING_CLOSED")


def test_an_event_that_is_turned_away_does_not_bring_a_dropped_table_back(studio, dealer, seen):
    studio.socket().hello("B001").connection.close()
    eventually(lambda: studio.table()["health"] == "lost")

    assert dealer.post(dealer.event(seq=9, prev=8))["resync"]

    assert seen() == ("lost", False)


def test_a_source_is_not_heard_from_the_moment_it_is_disabled(studio, dealer, seen):
    socket = studio.socket().hello("B001")
    studio.configure("one", enabled=False)

    socket.send("events", events=[dealer.event("round.cancel")])

    assert (socket.close_code(), studio.round()["state"], seen()) == (4003, "betting", ("lost", False))
