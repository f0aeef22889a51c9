"""One run of the archive. It can be stopped at any point, and the next run goes on from there."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from aggregator.archive import choosing, files, index, removing, writing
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
    files.open_store()
    files.delete_leftovers(unverified_too=True)
    progress = Progress()
    for operator_id, end in ends.items():
        for chosen in choosing.choose(operator_id, end, progress.staying):
            ids = chosen.round_ids
            if _write(operator_id, chosen, progress):
                step = removing.ROUNDS_PER_COMMIT
                removed = sum(removing.remove(ids[first : first + step], end) for first in range(0, len(ids), step))
                progress.rounds += removed
                progress.staying += Counter({IN_USE: len(ids) - removed})
                index.vacuum_while_small()
            report(progress)
    return progress


def _write(operator_id: int, chosen: choosing.Chosen, progress: Progress) -> bool:
    for tries_left in reversed(range(MOST_TRIES)):
        try:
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
