import pytest

from ingest import binding, messages
from ingest.models import Source
from settlement.models import TableRound
from tests.support.studio import PLAYER_WINS, UNSOUND, moment


@pytest.fixture
def stray(studio):
    return studio.dealer("X001")


def bind(studio, *names):
    studio.configure("bac-2", game="baccarat", bindings=[{"source": "one", "table": name} for name in names])


def states(table="bac-2"):
    return dict(TableRound.objects.filter(table__entry__code=table).values_list("key", "state"))


def test_binding_applies_the_last_24_hours_in_order_and_live_events_follow(world, studio, stray, wallet):
    stray.result(key="too-old")
    world.advance(hours=24, seconds=1)
    stray.result(key="sound")
    stray.card("P1", "AS", "wrong-card")
    stray.result(key="wrong-card")
    stray.open()
    assert not TableRound.objects.exists()

    bind(studio, "X001")

    assert states() == {"sound": "settled", "wrong-card": "held", "r1": "betting"}
    assert studio.player(table="bac-2").bet().status == 200
    stray.result()
    studio.pay()
    assert wallet.balance() == 110


def test_a_history_longer_than_a_batch_is_applied_whole(studio, stray):
    for batch in range(2):
        events = [
            stray.event(type, data, f"r{batch}-{n}")
            for n in range(201)
            for type, data in (
                ("round.open", {"closesAt": moment()}),
                ("round.result", {"rev": 1, "complete": True, "result": PLAYER_WINS}),
            )
        ]
        stray.post(*events)

    bind(studio, "X001")

    assert list(states().values()) == ["settled"] * 402


def test_events_of_another_game_are_acked_while_unbound_and_passed_over_on_binding(studio):
    wheel = studio.dealer("X001", game="roulette")
    opening = wheel.event("round.open", {"closesAt": moment(seconds=9)})
    wheel.post(opening)
    wheel.result({"number": 17})

    bind(studio, "X001")

    assert states() == {}
    assert wheel.post(opening)["acks"] == {"X001": 2}


def test_unbinding_stops_bets_and_binding_again_applies_only_what_was_missed(studio, stray):
    bind(studio, "X001")
    stray.gap()
    stray.open()
    ann = studio.player(table="bac-2")

    bind(studio)
    stray.result(UNSOUND, key="r0")
    assert (ann.bet().error, states()) == ((409, "BETTING_CLOSED"), {"r1": "betting"})

    bind(studio, "X001")
    assert (ann.bet().status, states()) == (200, {"r1": "betting", "r0": "held"})


def test_a_sweep_finishes_a_catch_up_and_until_then_live_events_wait_and_no_bet_is_taken(
    world, studio, stray, monkeypatch
):
    stray.open()
    stray.send()
    with monkeypatch.context() as dying:
        dying.setattr(messages, "MAX_BATCH", 1)
        dying.setattr(binding, "catch_up", lambda: binding._apply_a_batch(Source.objects.get(code="one"), "X001"))
        bind(studio, "X001")
    stray.result(key="r0")
    assert (studio.player(table="bac-2").bet().status, states()) == (409, {"r1": "betting"})

    world.web.sweep("bindings")

    assert (studio.player(table="bac-2").bet().status, states()) == (200, {"r1": "betting", "r0": "settled"})
