from datetime import timedelta
from decimal import Decimal

from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from aggregator.sandbox.accounts import Line
from tests.support.examples import examples
from tests.support.finance import HEADER
from tests.support.history import CALLS, History, RealLedger, deliver, send
from tests.support.world import session_of

CURRENCIES = ["EUR", "BTC"]
FINAL = ("totals", "balances", "digest")

other = st.sampled_from([("wait",), ("reissue",), ("settle_outside",), ("midnight",)])
steps = st.lists(
    st.tuples(st.sampled_from(CURRENCIES), st.one_of(send, deliver, deliver, other)), min_size=20, max_size=40
)
kinds = st.fixed_dictionaries(
    {
        "b2": st.sampled_from(["normal", "free_round"]),
        "w2": st.sampled_from(["normal", "jackpot", "promo", "free_round"]),
    }
)


def balances(report, end):
    rows = {row["currency"]: (row[f"open_stakes_{end}"], row[f"undelivered_{end}"]) for row in report["balances"]}
    return {currency: figures for currency, figures in rows.items() if any(map(Decimal, figures))}


@settings(max_examples=examples(25), suppress_health_check=list(HealthCheck))
@given(steps=steps, kinds=kinds, closers=st.sets(st.sampled_from(list(CALLS)), max_size=2))
def test_whatever_happens_the_books_close(world, finance, steps, kinds, closers):
    histories = {
        currency: History(RealLedger(world), session_of(world.seat(currency=currency)), closers, kinds)
        for currency in CURRENCIES
    }
    first, as_first_read = timezone.now().date(), {}

    def midnight():
        today, now = timezone.now().date(), timezone.now()
        world.advance(seconds=86_400 - now.hour * 3600 - now.minute * 60 - now.second)
        as_first_read[today] = finance.report(first=today)

    for history in histories.values():
        history.send(["b1", "b2"])
    for currency, (name, *arguments) in steps:
        midnight() if name == "midnight" else getattr(histories[currency], name)(*arguments)
    for history in histories.values():
        history.heal()
    last = timezone.now().date()
    midnight()

    ggr = {row["currency"]: Decimal(row["ggr"]) for row in finance.report(first=first, last=last)["summary"]}
    for currency, history in histories.items():
        players_loss = 100 - history.accounts.balance(**history.account) - history.paid_by_hand
        assert ggr.get(currency, 0) == players_loss
    for day, report in as_first_read.items():
        again = finance.report(first=day)
        assert [again[part] for part in FINAL] == [report[part] for part in FINAL]
        if next_day := as_first_read.get(day + timedelta(days=1)):
            assert balances(report, "end") == balances(next_day, "start")
    assert all(undelivered.strip("0.") == "" for _, undelivered in balances(as_first_read[last], "end").values())

    days = (f"--from={first}", f"--to={last}")
    wallets = [line for history in histories.values() for line in history.accounts.statement()]
    assert finance.differences([Line._fields, *wallets], *days) == []
    providers = [row for currency, history in histories.items() for row in providers_books(history, currency)]
    assert finance.differences([HEADER, *providers], "--provider=spinworks", *days) == []
    rounds = [["round", "currency", "ggr"]]
    rounds += [
        [history.prefix, currency, -history.net_by_the_providers_books()] for currency, history in histories.items()
    ]
    for by in "round", "total":
        assert finance.differences(rounds, "--provider=spinworks", f"--by={by}", *days) == []


def providers_books(history, currency):
    """What it was told was done, with each thing rolled back once."""
    agreed = {id: CALLS[id] for id, answer in history.told.items() if answer.code is None}
    undoings = {target: id for id, (operation, _, target) in agreed.items() if operation == "rollback"}
    for id, (operation, amount, target) in agreed.items():
        if operation != "rollback" or (target in agreed and undoings[target] == id):
            yield history.prefix + id, operation, amount or (target and CALLS[target][1]) or 0, currency, "ann"
