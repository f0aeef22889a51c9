"""A rolling upgrade. Until it is finished, whatever the last release would mishandle is refused or held back.

The database tells releases apart by each connection's `application_name`, which begins with `croupier/FORMAT`.
"""

from itertools import islice

from django.db import connection

from wallet import ledger
from wallet.errors import Code, Refusal
from wallet.models import Transaction, UnfinishedUpgrade
from wallet.rules.commands import Review
from wallet.rules.records import Operation, State

REVIEWS_PER_COMMIT = 250
MUST_BE_FINISHED = "cannot be used until finish-upgrade has been run, since older processes would ignore it"


def is_finished() -> bool:
    return not UnfinishedUpgrade.objects.exists()


def require_finished() -> None:
    """For a request. It can be sent again afterwards."""
    if not is_finished():
        raise Refusal(Code.UNAVAILABLE, f"this {MUST_BE_FINISHED}")


def old_connections() -> list[str]:
    """The address of each connection whose writes would be refused."""
    with connection.cursor() as cursor:
        cursor.execute("""
            SELECT coalesce(host(client_addr), 'a local socket') FROM pg_stat_activity
            WHERE datname = current_database() AND usename = current_user AND is_old_writer(application_name)""")
        return [address for (address,) in cursor]


def finish() -> None:
    """Shuts out the older processes, and releases what was held back. It is safe to repeat."""
    UnfinishedUpgrade.objects.all().delete()
    # A win that is pending now may be refused by a commit that began before the line above.
    for state in State.PENDING, State.ATTENTION:
        wins = Transaction.objects.filter(state=state, operation=Operation.WIN, attempts__gt=0)
        rest = iter(wins.select_related("round"))
        while some := list(islice(rest, REVIEWS_PER_COMMIT)):
            ledger.remedy_all(Review, some)
