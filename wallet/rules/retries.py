"""The schedule on which owed work is tried again, whoever it is owed to."""

from datetime import timedelta

FIRST_RETRY_S = 5
LONGEST_RETRY_S = 600
# How long past its deadline an attempt's process has to commit the outcome before it is taken for dead.
LEASE_MARGIN = timedelta(seconds=3)


def retry_delay(failed_attempts: int) -> timedelta:
    doublings = min(failed_attempts - 1, LONGEST_RETRY_S.bit_length())
    return timedelta(seconds=min(FIRST_RETRY_S << doublings, LONGEST_RETRY_S))
