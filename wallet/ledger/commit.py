"""One commit to the ledger, for any list of commands."""

from collections.abc import Sequence
from contextlib import ExitStack
from datetime import datetime
from typing import Protocol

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


class Slots(Protocol):
    """The caller's room for wallet calls. The rules begin an attempt only where they get a slot."""

    def take(self, operator: OperatorTerms, lane: Lane, now: datetime) -> bool: ...
    def give_back(self, operator: OperatorTerms, lane: Lane) -> None: ...


def apply(commands: Sequence[Command], slots: Slots | None = None) -> list[Result]:
    """Applies the commands in order, in one transaction, waiting for their rounds' locks.

    The caller must make the attempts in the results. Without `slots` there are none: the work is left due, for a sweep.
    """
    return [result for result in _commit(commands, slots, wait=True) if result is not None]


def apply_unless_locked(commands: Sequence[Command], slots: Slots) -> list[Result | None]:
    """As `apply`, but a command whose round another commit holds is left undone, with None for its result."""
    return _commit(commands, slots, wait=False)


def _commit(commands: Sequence[Command], slots: Slots | None, *, wait: bool) -> list[Result | None]:
    try:
        return _try_commit(commands, slots, wait)
    except IntegrityError as error:
        if not isinstance(error.__cause__, UniqueViolation):
            raise
    # A rival in another round has just taken one of these ids. Loading again shows it to the rules.
    return _try_commit(commands, slots, wait)


def _try_commit(commands: Sequence[Command], slots: Slots | None, wait: bool) -> list[Result | None]:
    catalogue = configuration.current()
    with ExitStack() as on_failure:

        def take_slot(operator: OperatorTerms, lane: Lane, now: datetime) -> bool:
            if slots is None or not slots.take(operator, lane, now):
                return False
            on_failure.callback(slots.give_back, operator, lane)
            return True

        with transaction.atomic():
            keys = {command.round_key for command in commands}
            locked = store.lock(keys, wait=wait, timeout_ms=LOCK_WAIT_MS if wait else BRIEF_LOCK_WAIT_MS)
            # A statement that waited for a lock does not see what the holder committed, so the read is a second one.
            loaded = store.load([command for command in commands if command.round_key in locked])
            if not (all(map(catalogue.covers, loaded.sessions)) and all(map(catalogue.covers, loaded.entries))):
                catalogue = configuration.reload()
            now = timezone.now()
            batch = Batch(now=now, catalogue=catalogue, new_id=ids_at(now).__next__, take_slot=take_slot)
            batch.load(loaded.rounds, loaded.entries, loaded.sessions)
            results = [decide(batch, command) if command.round_key in locked else None for command in commands]
            store.save(batch)
        on_failure.pop_all()
    return results
