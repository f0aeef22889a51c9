"""One run of the archive. It can be stopped at any point, and the next run goes on from there."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from aggregator.archive import choosing, files, index, removing, writing
from aggregator.archive.pacing import paced
from aggregator.archive.store import StoreError
from wallet import upgrades
from wallet.errors import Code, Refusal

MOST_TRIES = 3
IN_USE = "in use while the archive ran"


@dataclass
class Progress:
    rounds: int = 0  # that have left the ledger
    staying: Counter[str] = field(default_factory=Counter)  # by the reason
    messages: int = 0  # of the feed, that have left the database
    staying_messages: int = 0
    failures: list[str] = field(default_factory=list)


def archive(ends: Mapping[int, datetime], report: Callable[[Progress], object] = id) -> Progress:
    """Moves what each operator, by its id, had finished before its end. Raises Refusal, and StoreError."""
    if not upgrades.is_finished():
        raise Refusal(Code.UNAVAILABLE, f"the archive {upgrades.MUST_BE_FINISHED}")
    files.require_own_store()
    files.delete_leftovers(unverified_too=True)
    progress = Progress()
    for operator_id, end in ends.items():
        for chosen in choosing.choose(operator_id, end, progress.staying):
            if _write(operator_id, chosen, progress):
                _remove(chosen.round_ids, end, progress)
                with paced():
                    index.vacuum_while_small()
            report(progress)
    return progress


def _remove(round_ids: Sequence[UUID], end: datetime, progress: Progress) -> None:
    for first in range(0, len(round_ids), removing.ROUNDS_PER_COMMIT):
        some = round_ids[first : first + removing.ROUNDS_PER_COMMIT]
        with paced():
            removed = removing.remove(some, end)
        progress.rounds += removed
        progress.staying += Counter({IN_USE: len(some) - removed})


def _write(operator_id: int, chosen: choosing.Chosen, progress: Progress) -> bool:
    for tries_left in reversed(range(MOST_TRIES)):
        try:
            with paced():
                writing.write(operator_id, chosen)
        except files.Superseded as superseded:
            if tries_left:
                continue
            if isinstance(superseded, writing.Differs):
                progress.failures.append(f"the files of the rounds from {chosen.round_ids[0]} differ from the ledger")
            else:
                progress.staying[IN_USE] += len(chosen.round_ids)
        except StoreError as error:
            if chosen.part_id is None:
                raise
            progress.failures.append(str(error))  # One damaged part must not stop all later archiving.
            break
        else:
            return True
    return False
