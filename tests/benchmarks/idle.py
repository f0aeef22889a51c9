"""What a worker and beat cost with nothing to do, and how soon they then begin a retry that falls due."""

import time
from dataclasses import replace
from functools import partial

from tests.benchmarks.backlog import pile_up
from tests.benchmarks.builds import cpu_s
from tests.benchmarks.figures import Figure, alternating, ratios


def measure(shared):
    with shared.workshop.bench(shared.scale) as bench:
        builds = [replace(build, workers=1) for build in bench.builds]
        ours, *others = alternating(bench.scale.long_passes, *(partial(_cores, bench, build) for build in builds))
        yield Figure("idle_cores", "CPU of an idle worker and beat, in cores", ours)
        for theirs in others:
            yield Figure("idle_vs_checkout", "  against the other checkout", ratios(ours, theirs), at_most=0.33)
        with bench.app(builds[0]).awake():
            time.sleep(bench.scale.warm_up_s)
            delays_ms = [_retry_delay_ms(bench, number) for number in range(3 * bench.scale.passes)]
    yield Figure(
        "retry_delay_ms", "  the slowest start of a retry that fell due, in ms", [max(delays_ms)], at_most=1000
    )


def _cores(bench, build):
    with bench.app(build).awake() as app:
        time.sleep(2 * bench.scale.warm_up_s)  # for the ticks that were missed while it was paused
        children = [child for name, child in app.children.items() if name.startswith(("worker", "beat"))]
        before, began = cpu_s(children), time.monotonic()
        time.sleep(bench.scale.seconds)
        return (cpu_s(children) - before) / (time.monotonic() - began)


def _retry_delay_ms(bench, number):
    time.sleep(number % 10 / 10)  # so as to meet every phase of the sweep
    calls, began = bench.wallet_calls(), time.monotonic()
    pile_up(bench, 1)
    while bench.wallet_calls() == calls and time.monotonic() < began + 30:
        time.sleep(0.01)
    return 1000 * (time.monotonic() - began)
