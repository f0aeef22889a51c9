"""Takes rounds out of the ledger, once their files are recorded."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db import IntegrityError, OperationalError, connection, transaction
from psycopg.errors import DeadlockDetected, LockNotAvailable

from aggregator.archive import choosing, summaries
from aggregator.archive.staging import array
from wallet.ledger import store
from wallet.rules.records import RoundKey

# Each takes two locks, and PostgreSQL has room for only a few thousand.
ROUNDS_PER_COMMIT = 250
LOCK_WAIT_MS = 200

_KEYS = f"SELECT id, {', '.join(RoundKey._fields)} FROM wallet_round WHERE id = ANY (%s::uuid[])"


def remove(round_ids: Sequence[UUID], before: datetime) -> int:
    """Returns how many went. One that is in use, or has changed since it was chosen, stays for the next run."""
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            keys = {RoundKey(*key): id for id, *key in cursor.execute(_KEYS, [array(round_ids)])}
            locked = store.lock(keys, wait=False, timeout_ms=LOCK_WAIT_MS)
            ready = choosing.still_over([keys[key] for key in locked], before)
            summaries.before_removal(ready)
            cursor.execute("SELECT archive_remove_rounds(%s)", [array(ready)])
    except (IntegrityError, OperationalError) as error:
        if isinstance(error, OperationalError) and not isinstance(error.__cause__, LockNotAvailable | DeadlockDetected):
            raise
        half = len(round_ids) // 2
        return half and remove(round_ids[:half], before) + remove(round_ids[half:], before)
    return len(ready)
