from collections import Counter
from datetime import UTC, datetime

import time_machine

from aggregator.celery import Scheduler, app

ONE_TURN_S = 0.0001


def test_beat_prompts_each_sweep_on_time_and_sleeps_in_between(monkeypatch):
    prompts, turns, elapsed_s = Counter(), 0, 0
    monkeypatch.setattr(Scheduler, "producer", None)
    monkeypatch.setattr(Scheduler, "apply_async", lambda _, entry, **__: prompts.update([entry.name]))

    with time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False) as clock:
        scheduler = Scheduler(app)
        while elapsed_s < 10.1:
            clock.shift(slept_s := max(scheduler.tick(), 0) + ONE_TURN_S)
            turns, elapsed_s = turns + 1, elapsed_s + slept_s

    assert (prompts["payouts"], prompts["deliveries"], prompts["timeouts"]) == (40, 20, 10)
    assert turns < 3 * prompts.total()
