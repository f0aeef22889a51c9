"""One commit to the ledger, for any list of commands."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime
from typing import Protocol, TypeVar

from django.db import IntegrityError, transaction
from django.utils import timezone
from psycopg.errors import UniqueViolation

from wallet.configuration import configuration
from wallet.ids import ids_at
from wallet.ledger import store
from wallet.rules.book import Batch
from wallet.rules.catalogue import OperatorTerms
from wallet.rules.commands import Command, Lane, Result
from wallet.rules.decide import decide

LOCK_WAIT_MS = 2000
# A commit that passes over locked rounds can still meet a rival's uncommitted id in a unique index.
BRIEF_LOCK_WAIT_MS = 50

T = TypeVar("T")


class Slots(Protocol):
    """The caller's room for wallet calls. The rules begin an attempt only where they get a slot."""

    def take(self, operator: OperatorTerms, lane: Lane, now: datetime) -> bool: ...
    def give_back(self, operator: OperatorTerms, lane: Lane) -> None: ...


class Commit:
    """A database transaction that writes to the ledger. Its owner may take locks before, and write rows beside."""

    def __init__(self, slots: Slots | None, on_failure: ExitStack) -> None:
        self._slots, self._on_failure = slots, on_failure

    @contextmanager
    def batch(self, commands: Sequence[Command], *, wait: bool = True) -> Iterator[Batch]:
        """Locks and loads what the commands need, and afterwards stores what the rules changed.

        Without `wait`, a round that another commit holds is left out of `Batch.locked`.
        """
        catalogue = configuration.current()
        keys = {command.round_key for command in commands}
        locked = store.lock(keys, wait=wait, timeout_ms=LOCK_WAIT_MS if wait else BRIEF_LOCK_WAIT_MS)
        # A statement that waited for a lock does not see what the holder committed, so the read is a second one.
        loaded = store.load([command for command in commands if command.round_key in locked], catalogue)
        if not (all(map(catalogue.covers, loaded.sessions)) and all(map(catalogue.covers, loaded.entries))):
            catalogue = configuration.reload()
        now = timezone.now()
        batch = Batch(
            now=now, catalogue=catalogue, new_id=ids_at(now).__next__, take_slot=self._take_slot, locked=locked
        )
        batch.load(loaded.rounds, loaded.entries, loaded.sessions)
        yield batch
        store.save(batch)

    def _take_slot(self, operator: OperatorTerms, lane: Lane, now: datetime) -> bool:
        if self._slots is None or not self._slots.take(operator, lane, now):
            return False
        self._on_failure.callback(self._slots.give_back, operator, lane)
        return True


@contextmanager
def committing(slots: Slots | None) -> Iterator[Commit]:
    """If the commit fails, the slots that it took are given back."""
    with ExitStack() as on_failure:
        with transaction.atomic():
            yield Commit(slots, on_failure)
        on_failure.pop_all()


def apply(commands: Sequence[Command], slots: Slots | None = None) -> list[Result]:
    """Applies the commands in order, in one transaction, waiting for their rounds' locks.

    The caller must make the attempts in the results. Without `slots` there are none: the work is left due, for a sweep.
    """
    return [result for result in again_if_id_taken(lambda: write(commands, slots, wait=True)) if result is not None]


def write(commands: Sequence[Command], slots: Slots | None, *, wait: bool) -> list[Result | None]:
    """Without `wait`, a command whose round another commit holds is left undone, with None for its result."""
    with committing(slots) as commit, commit.batch(commands, wait=wait) as batch:
        return [decide(batch, command) if command.round_key in batch.locked else None for command in commands]


def again_if_id_taken(commit: Callable[[], T]) -> T:
    try:
        return commit()
    except IntegrityError as error:
        if not isinstance(error.__cause__, UniqueViolation):
            raise
    # A rival in another round has just taken one of these ids. Loading again shows it to the rules.
    return commit()
