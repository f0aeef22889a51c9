from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.examples import examples
from tests.support.history import CALLS, History, RealLedger, RulesAlone, deliver, send
from tests.support.world import session_of
from wallet.configuration import configuration

steps = st.lists(st.one_of(send, deliver, deliver, st.just(("wait",)), st.just(("reissue",))), min_size=8, max_size=30)


closers = st.sets(st.sampled_from(list(CALLS)), max_size=2)


def test_whatever_happens_the_rules_leave_the_wallet_where_the_provider_was_told(seat):
    config, session = configuration.current(), session_of(seat)

    @settings(max_examples=examples(1000), suppress_health_check=list(HealthCheck))
    @given(steps, closers)
    def play(steps, closers):
        play_and_check(History(RulesAlone(config, session), session, closers), steps)

    play()


@settings(max_examples=examples(150), suppress_health_check=list(HealthCheck))
@given(steps=steps, closers=closers)
def test_the_ledger_does_the_same_though_it_loads_only_part_of_a_round(world, steps, closers):
    play_and_check(History(RealLedger(world), session_of(world.seat()), closers), steps)


def play_and_check(history, steps):
    for name, *arguments in steps:
        getattr(history, name)(*arguments)
    history.heal()

    assert history.accounts.balance("ann", "EUR") - 100 == history.net_by_the_providers_books()
    assert max(history.bets_sent.values(), default=0) <= 1
