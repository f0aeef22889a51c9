from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.history import CALLS, History, deliver, send

steps = st.lists(st.one_of(send, deliver, deliver, st.just(("wait",)), st.just(("reissue",))), min_size=8, max_size=30)


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(steps=steps, closers=st.sets(st.sampled_from(list(CALLS)), max_size=2))
def test_whatever_happens_the_wallet_ends_where_the_provider_was_told_it_would(world, steps, closers):
    history = History(world, world.seat(), closers)

    for name, *arguments in steps:
        getattr(history, name)(*arguments)
    history.heal()

    assert history.accounts.balance("ann", "EUR") - 100 == history.net_by_the_providers_books()
    assert max(history.bets_sent.values(), default=0) <= 1
