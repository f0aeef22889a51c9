import time


def eventually(condition, deadline_s=20):
    """Returns the condition's first true value."""
    give_up_at = time.monotonic() + deadline_s
    while not (value := condition()):
        assert time.monotonic() < give_up_at, "the condition never came true"
        time.sleep(0.01)
    return value
