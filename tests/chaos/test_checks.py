"""The long runs are commands of their own. These keep them honest between runs."""

from unittest.mock import patch

import pytest

from tests.chaos.planted import BUGS, ROOT
from tests.chaos.simulator import history
from wallet.rules import outcomes


@pytest.mark.slow  # It runs the simulator.
def test_a_seed_plays_the_same_history_again(database):
    played = (history.play(seed, rounds=15, archives=seed == 2) for seed in (2, 2, 4))
    first, again, other = (each.time.story((), most=10**6) for each in played)

    assert first == again != other


@pytest.mark.slow  # It runs the simulator.
def test_a_failure_gives_its_seed_and_the_story_of_its_round(database):
    with patch.object(outcomes, "cancel_bet"), pytest.raises(history.Failure) as failure:
        history.play(3, rounds=15)

    seed, *story, verdict = str(failure.value).splitlines()
    assert seed.startswith("Seed 3, in Weather(")
    assert 0 < len(story) <= 40
    assert verdict.startswith("Violation: nothing waits for ever")


def test_each_planted_bug_still_has_its_place():
    edits = [(bug.name, file, right) for bug in BUGS for file, right, _ in bug.edits]

    assert [name for name, file, right in edits if (ROOT / file).read_text().count(right) != 1] == []
