"""The rest of an erasure, after the ledger's commit. Each step can be done again, so a crash needs no other care.

It reads files and the archive, so it runs in a child process.
"""

import logging
import traceback
from collections.abc import Callable
from functools import partial

import msgspec
from django.db import OperationalError
from django.utils import timezone

from aggregator.erasure import archived, records, results, stream
from aggregator.erasure.mentions import Mentions
from wallet import names
from wallet.erasure import Identifiers
from wallet.errors import Refusal
from wallet.models import Erasure

logger = logging.getLogger(__name__)


def finish(id: int) -> None:
    """If it cannot, the erasure's `obstacle` says why. One obstacle does not keep the other steps from being done."""
    own = Erasure.objects.filter(id=id, finished_at=None)
    if (erasure := own.first()) is None:
        return
    identifiers, rounds = msgspec.convert(erasure.identifiers, Identifiers), records.Rounds()
    steps: list[Callable[[], None]] = [partial(results.erase, erasure, Mentions(identifiers))]
    if erasure.player_id:
        # The ledger is read first. A round that leaves it afterwards is in the archive by then.
        rounds.add_from_ledger(erasure.operator_id, names.pseudonym(erasure.player_id))
        steps += [
            partial(stream.erase, erasure.operator_id, identifiers.name),
            partial(archived.erase, erasure.player_id, rounds),
        ]
    steps.append(partial(records.erase, erasure, identifiers, rounds))
    obstacles = []
    for step in steps:
        try:
            step()
        except Refusal as refusal:
            logger.warning("Erasure %d is not finished: %s", id, refusal.__cause__ or refusal)
            obstacles.append(refusal.message)
        except OperationalError as error:
            logger.warning("Erasure %d is not finished: %s", id, str(error).partition("\n")[0])
            obstacles.append("the database was busy")
        except Exception as error:  # Other erasures wait behind this one. The error's own words may have the name.
            where = traceback.extract_tb(error.__traceback__)[-1]
            logger.error("Erasure %d failed with %s at %s:%s", id, type(error).__name__, where.filename, where.lineno)
            obstacles.append("a step failed, as the log says")
    if obstacles:
        own.update(obstacle=", and ".join(obstacles))
    else:
        own.update(finished_at=timezone.now(), name_hash=None, identifiers={}, next_attempt_at=None, obstacle="")
