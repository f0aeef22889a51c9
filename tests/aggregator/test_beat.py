from collections import Counter
from datetime import UTC, datetime

import time_machine

from aggregator import sweeps
from aggregator.celery import Scheduler, app
from wallet.models import Heartbeat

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

    assert (prompts["payouts"], prompts["timeouts"], prompts["alerts"]) == (10, 10, 2)
    assert turns < 3 * prompts.total()


def test_one_prompt_begins_every_look_until_the_next_and_a_failure_stops_none(world, monkeypatch, caplog):
    monkeypatch.setattr(sweeps, "SHORTEST_PROMPT_PERIOD_S", 0.04)
    looks = []

    async def look(_):
        looks.append(len(looks))
        if looks == [0, 1]:
            raise ValueError("a fault")

    world.web.run(sweeps.run_in_worker(sweeps.Sweep("frequent", 0.01, look), world.web.dispatcher))
    world.web.drain()

    assert (looks, caplog.messages) == ([0, 1, 2, 3], ["The frequent sweep failed"])
    assert Heartbeat.objects.filter(sweep="frequent").delete()[0] == 1
