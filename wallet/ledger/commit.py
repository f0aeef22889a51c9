"""One commit to the ledger, for any list of commands."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime
from typing import Protocol, TypeVar

from django.db import IntegrityError, transaction
from django.utils import timezone
from psycopg.errors import UniqueViolation

from wallet.archive_keys import Archived
from wallet.configuration import configuration
from wallet.ids import ids_at
from wallet.ledger import grant_rows, store
from wallet.ledger.crowded import StoredRest
from wallet.rules.batch import Batch
from wallet.rules.commands import CallPool, Command, Result, Review
from wallet.rules.config import ConfigSnapshot, OperatorConfig
from wallet.rules.decide import decide

LOCK_WAIT_MS = 2000
# A commit that passes over locked rounds can still meet a rival's uncommitted id in a unique index.
BRIEF_LOCK_WAIT_MS = 50

T = TypeVar("T")


class Concurrency(Protocol):
    """The caller's limit on wallet calls in flight. The rules begin an attempt only while under it."""

    def acquire(self, operator: OperatorConfig, pool: CallPool, now: datetime) -> bool: ...
    def release(self, operator: OperatorConfig, pool: CallPool) -> None: ...


class Commit:
    """A database transaction that writes to the ledger. Its owner may take locks before, and write rows beside."""

    def __init__(self, concurrency: Concurrency | None, on_failure: ExitStack) -> None:
        self._concurrency, self._on_failure = concurrency, on_failure

    @contextmanager
    def batch(self, commands: Sequence[Command], *, wait: bool = True) -> Iterator[Batch]:
        """Locks and loads what the commands need, and afterwards stores what the rules changed.

        Without `wait`, a round that another commit holds, or whose call's grant it does, is left out of `Batch.locked`.
        So is one that needs something from the archive. With `wait`, that raises Archived.
        """
        config = configuration.current()
        keys = {command.round_key for command in commands}
        locked = store.lock(keys, wait=wait, timeout_ms=LOCK_WAIT_MS if wait else BRIEF_LOCK_WAIT_MS)
        grants, busy = grant_rows.named_by([command for command in commands if command.round_key in locked], wait=wait)
        if busy and not wait:
            locked -= busy
        # A statement that waited for a lock does not see what the holder committed, so the read is a second one.
        commands = [command for command in commands if command.round_key in locked]
        rows = store.load(commands, config)
        if rows.archived and wait:
            raise Archived([key for _, key in rows.archived])
        batch = _batch_of(rows, config, self._acquire_call)
        batch.locked, batch.grants = locked - {commands[n].round_key for n, _ in rows.archived}, grants
        yield batch
        store.save(batch)
        while reviews := _reviews(batch):
            rows = store.load(reviews, batch.config)
            batch = _batch_of(rows, batch.config, lambda *_: False)  # A sweep sends what this releases.
            decide(batch, reviews)
            store.save(batch)
        # Each round refers back to its batch. That cycle would be left to the garbage collector, which stops all bets.
        batch.rounds.clear()

    def _acquire_call(self, operator: OperatorConfig, pool: CallPool, now: datetime) -> bool:
        if self._concurrency is None or not self._concurrency.acquire(operator, pool, now):
            return False
        self._on_failure.callback(self._concurrency.release, operator, pool)
        return True


def _batch_of(
    rows: store.LoadedRows,
    config: ConfigSnapshot,
    acquire_call: Callable[[OperatorConfig, CallPool, datetime], bool],
) -> Batch:
    if not (all(map(config.covers_session, rows.sessions)) and all(map(config.covers, rows.transactions))):
        config = configuration.reload()
    now = timezone.now()
    batch = Batch(
        now=now,
        config=config,
        new_id=ids_at(now).__next__,
        acquire_call=acquire_call,
        upgrade_is_finished=rows.upgrade_is_finished,
        blocks={(block.operator_id, block.player): block for block in rows.blocks},
    )
    batch.load(rows.rounds, rows.transactions, rows.sessions)
    for loaded in batch.rounds.values():
        if loaded.round.id in rows.crowded_round_ids:
            loaded.is_crowded, loaded.unloaded = True, StoredRest(loaded)
    return batch


def _reviews(batch: Batch) -> list[Review]:
    """A crowded round releases a few at a time, and their outcomes bring the next few. One never sent brings none."""
    rounds = batch.rounds.values()
    return [Review(loaded.key, loaded.dropped_id) for loaded in rounds if loaded.is_crowded and loaded.dropped_id]


@contextmanager
def committing(concurrency: Concurrency | None) -> Iterator[Commit]:
    """If the commit fails, the calls that it acquired are released."""
    with ExitStack() as on_failure:
        with transaction.atomic():
            yield Commit(concurrency, on_failure)
        on_failure.pop_all()


def apply(commands: Sequence[Command], concurrency: Concurrency | None = None) -> list[Result]:
    """Applies the commands in order, in one transaction, waiting for their rounds' locks.

    The caller must make the attempts in the results. Without `concurrency` there are none, and a sweep makes them.
    """
    return [
        result for result in again_if_id_taken(lambda: write(commands, concurrency, wait=True)) if result is not None
    ]


def write(commands: Sequence[Command], concurrency: Concurrency | None, *, wait: bool) -> list[Result | None]:
    """Without `wait`, a command whose round another commit holds is left undone, with None for its result."""
    with committing(concurrency) as commit, commit.batch(commands, wait=wait) as batch:
        results = iter(decide(batch, [command for command in commands if command.round_key in batch.locked]))
        return [next(results) if command.round_key in batch.locked else None for command in commands]


def again_if_id_taken(commit: Callable[[], T]) -> T:
    try:
        return commit()
    except IntegrityError as error:
        if not isinstance(error.__cause__, UniqueViolation):
            raise
    # A rival in another round has just taken one of these ids. Loading again shows it to the rules.
    return commit()
