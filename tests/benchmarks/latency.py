"""Arrivals that wait for nobody: the time added to a wallet's, trouble next door, and more than can be taken."""

import asyncio
import time
from collections import Counter
from functools import partial

import psycopg

from tests.benchmarks import load
from tests.benchmarks.builds import ON_EVERY_CORE
from tests.benchmarks.figures import Figure, alternating, percentile_ms, ratios, say
from tests.benchmarks.throughput import SLOW_WALLET_MS, best_conventional
from wallet.ledger.store import lock_id
from wallet.rules.records import RoundKey

BUSY_PER_SECOND = 150  # for each operator
LOCKED_PER_SECOND = 10
# Long enough for a hung wallet's first bets to time out, and their rollbacks to hang too.
LEAST_HANG_S = 4


def added(bench):
    conventional, capacity = best_conventional(bench)
    rate, seconds = capacity / 2, 2 * bench.scale.seconds

    def direct():
        load.drive((caller := load.Caller(bench.workshop.wallet_port, bench.secret)).open_loop(bench.bets, rate, 1))
        return percentile_ms(caller.calls, 50)

    def through(build):
        with bench.app(build).awake() as app:
            return _arrivals(bench, app, rate, seconds)

    wallet_ms = direct()
    sides = alternating(bench.scale.passes, partial(through, ON_EVERY_CORE), partial(through, conventional))
    for percent in (50, 99):
        ours, theirs = ([percentile_ms(calls, percent) - wallet_ms for calls in side] for side in sides)
        text = f"Latency added at {rate:.0f} bets a second, p{percent}, against the conventional build's"
        yield Figure(f"added_p{percent}_vs_conventional", text, ratios(ours, theirs), at_most=0.5)
        yield Figure(f"croupier_added_p{percent}_ms", "  Croupier's, in ms", ours)
        yield Figure(f"conventional_added_p{percent}_ms", "  the conventional build's, in ms", theirs)


def isolation(bench):
    rivals, locked = load.bets(bench.seat_players("reels", 1000, "rival")), load.bets(bench.sessions[-1:], "locked")
    key = bench.database.execute(
        "SELECT operator_id, player, provider_id, 'locked' FROM wallet_session WHERE token = %s", bench.sessions[-1:]
    ).fetchone()
    seconds = bench.scale.seconds

    def beside(app, *, hangs):
        lasting_s, rival = max(seconds, LEAST_HANG_S if hangs else 0), bench.caller(app)
        with bench.wallet("rival", hangs=hangs):
            calls = _arrivals(
                bench, app, BUSY_PER_SECOND, lasting_s, rival.open_loop(rivals, BUSY_PER_SECOND, lasting_s)
            )
        assert len(rival.confirmed) == (0 if hangs else len(rival.calls))
        if hangs:
            _let_recover(bench, app, rivals)
        return percentile_ms(calls, 99)

    def with_a_round(app, *, is_locked):
        rival = bench.caller(app)
        trouble = [_keep_locked(bench, lock_id(RoundKey(*key)), seconds)] if is_locked else []
        trouble.append(rival.open_loop(locked, LOCKED_PER_SECOND, seconds))
        caller = bench.caller(app)
        load.drive(caller.open_loop(bench.bets, 2 * BUSY_PER_SECOND, seconds), *trouble)
        for call in caller.calls if is_locked else caller.calls + rival.calls:
            assert call.status == 200, call
        # The locked round's own bets queue for the lock, and may wait too long.
        say(f"  p99 {percentile_ms(caller.calls, 99):5.1f} ms  beside {Counter(call.status for call in rival.calls)}")
        assert not is_locked or max(call.took_ms for call in rival.calls) > 100
        return percentile_ms(caller.calls, 99)

    with bench.app(ON_EVERY_CORE).awake() as app:
        bench.warm_up(app, rivals)
        bench.warm_up(app)
        locked_ms, free_ms = alternating(
            bench.scale.long_passes, *(partial(with_a_round, app, is_locked=it) for it in (True, False))
        )
        with bench.wallet(delay_ms=SLOW_WALLET_MS), bench.wallet("rival", delay_ms=SLOW_WALLET_MS):
            hung_ms, well_ms = alternating(
                bench.scale.long_passes, *(partial(beside, app, hangs=it) for it in (True, False))
            )
    yield Figure(
        "p99_beside_a_hung_wallet",
        "p99 beside a hung wallet, against beside a sound one",
        ratios(hung_ms, well_ms),
        at_most=1.2,
    )
    yield Figure("p99_beside_a_hung_wallet_ms", f"  in ms, of which the wallet's are {SLOW_WALLET_MS}", hung_ms)
    yield Figure(
        "p99_beside_a_locked_round",
        "p99 beside a locked round, against a free one",
        ratios(locked_ms, free_ms),
        at_most=2,
    )
    yield Figure("p99_beside_a_locked_round_ms", "  in ms", locked_ms)


def overload(bench):
    rows, others = [], 0
    with bench.app(ON_EVERY_CORE).awake() as app:
        for _ in range(bench.scale.long_passes):
            capacity, caller = bench.saturate(app).per_second, bench.caller(app)
            with bench.checked(caller, may_refuse=True):
                load.drive(caller.open_loop(bench.bets, 2 * capacity, max(2, bench.scale.seconds)))
            taken = [call for call in caller.calls if call.status == 200]
            shed = [call for call in caller.calls if b'"UNAVAILABLE"' in call.body]
            others += len(caller.calls) - len(taken) - len(shed)
            say(f"  {len(taken) / caller.seconds:8,.0f} a second  of {len(caller.calls):,} offered, {len(shed):,} shed")
            rows.append(
                (
                    len(taken) / caller.seconds / capacity,
                    percentile_ms(taken, 99),
                    *(percentile_ms(shed, p) for p in (50, 99)),
                )
            )
    kept, taken_ms, shed_ms, slowest_shed_ms = map(list, zip(*rows, strict=True))
    yield Figure("overloaded_vs_capacity", "Bets when twice as many are offered, against capacity", kept, at_least=0.85)
    yield Figure("overloaded_p99_ms", "  p99 of those confirmed, in ms", taken_ms)
    yield Figure("shed_p50_ms", "  p50 of the 503s, in ms", shed_ms)
    yield Figure("shed_p99_ms", "  p99 of the 503s, in ms", slowest_shed_ms)
    yield Figure("overloaded_other_answers", "  bets that were cancelled, or had any other answer", [others], at_most=0)


def _arrivals(bench, app, per_second, seconds, *meanwhile):
    load.drive(bench.caller(app).open_loop(bench.bets, per_second, bench.scale.warm_up_s))
    with bench.checked(caller := bench.caller(app)):
        load.drive(caller.open_loop(bench.bets, per_second, seconds), *meanwhile)
    say(f"  p50 {percentile_ms(caller.calls, 50):5.1f} ms, p99 {percentile_ms(caller.calls, 99):5.1f} ms  {app.build}")
    return caller.calls


async def _keep_locked(bench, id, seconds):
    """For a second at a time. Those who wait go in between."""
    async with await psycopg.AsyncConnection.connect(bench.stack.environment["DATABASE_URL"]) as rival:
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            await rival.execute("SELECT pg_advisory_xact_lock(%s)", [id])
            await asyncio.sleep(1)
            await rival.commit()
            await asyncio.sleep(0.1)


def _let_recover(bench, app, play):
    """Until every process takes its bets again, and its rollbacks are delivered."""
    bench.database.execute(
        "UPDATE wallet_transaction SET next_attempt_at = now() WHERE state = 'pending' AND operation <> 'bet'"
    )
    bench.wait_until_delivered()
    clean_runs = 0
    while clean_runs < 5:  # One run's connections may all go to the same process.
        load.drive((caller := bench.caller(app)).closed_loop(play, 128, 0.2))
        clean_runs = clean_runs + 1 if len(caller.confirmed) == len(caller.calls) else 0
