"""For a read that names rounds by their keys: brings back those that are archived, and then reads the ledger as ever.

The read goes inside `in_ledger`, which raises Archived if it may have missed a round. `retrying` then restores them.
With an `operator_id`, only that operator's parts are looked at.
"""

import asyncio
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import NamedTuple, TypeVar
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection
from django.db.models import Count
from django.http import Http404

from aggregator.archive import index, restoring
from aggregator.archive.models import Part
from aggregator.archive.staging import array
from settlement.models import LIVE
from wallet import database
from wallet.archive_keys import Archived, Key
from wallet.configuration import configuration
from wallet.errors import Refusal
from wallet.models import Player

T = TypeVar("T")

MOST_TRIES = 8  # A try may be spent waiting for another of the same reader's restorations.
MOST_REMEMBERED = 4096
MOST_PARTS = 5  # of one operator, for a round id. The players of one shared round are in one or two.

# The ledger itself shows that these keys lack nothing. Any other may name more rounds than it has.
_IS_WHOLE = {
    Key.OWN_ID: """
        SELECT FROM (
            SELECT operator_id FROM wallet_round WHERE id = %(id)s
            UNION ALL SELECT operator_id FROM wallet_transaction WHERE id = %(id)s OFFSET 0
        ) AS found WHERE operator_id = coalesce(%(operator)s, operator_id)""",
    Key.TABLE_ROUND: "SELECT FROM settlement_tableround WHERE id = %(id)s AND archived_bets = 0",
}
_HAS_LEFT = """
    SELECT FROM unnest(%s::uuid[]) AS wanted (id)
    WHERE NOT EXISTS (SELECT FROM wallet_round WHERE id = wanted.id OFFSET 0) LIMIT 1"""


class Reader(NamedTuple):
    """Each has one restoration under way at most, so its flood of old reads delays only its own."""

    name: str
    operator_id: int | None
    wait_s: float


# Not those of late calls, which move money.
_threads = ThreadPoolExecutor(4, "archive-reads", database.use_own_connection)
_lock = threading.Lock()
_under_way: dict[str, Future[dict[str, Refusal]]] = {}
# Which rounds a version of a part has for a key. While they are all in the ledger, its files need not be read again.
_round_ids: OrderedDict[tuple[UUID, int, str], str] = OrderedDict()


def transaction_keys(name: str, operator_id: int | None) -> list[str]:
    """For an id that any provider may have chosen, or an operator for a live bet."""
    config = configuration.current()
    live = config.providers_by_code.get(LIVE)
    callers = [operator_id] if operator_id else config.operators
    of_live_bets = [Key.TRANSACTION.of(live.id, id, name) for id in callers] if live else []
    return [*(Key.TRANSACTION.of(id, 0, name) for id in config.providers), *of_live_bets]


def round_keys(name: str) -> list[str]:
    """For an id that any provider may have chosen."""
    return [Key.ANY_PLAYERS_ROUND.of(id, name) for id in configuration.current().providers]


def players_round_keys(name: str, operator_id: int, player: str) -> list[str]:
    """The same, among one player's rounds."""
    ids = Player.objects.filter(operator=operator_id, name=player).values_list("id", flat=True)
    return [Key.ROUND.of(provider_id, id, name) for id in ids for provider_id in configuration.current().providers]


def are_too_common(keys: Collection[str], operator_id: int | None) -> bool:
    """A provider may number each player's rounds from 1. A read of such an id must not bring back years of them."""
    parts = Part.objects.filter(id__in=index.parts_with(keys, operator_id))
    return parts.values("operator").annotate(count=Count("id")).filter(count__gt=MOST_PARTS).exists()


@contextmanager
def in_ledger(keys: Collection[str], operator_id: int | None, *, only_reads: bool = True) -> Iterator[None]:
    """Raises Archived before the work, or after it, since a round may leave the ledger at any moment.

    Work that has changed something must not be tried again, so it is checked afterwards only if it failed.
    """
    require_in_ledger(keys, operator_id)
    try:
        yield
    except (Refusal, Http404, ObjectDoesNotExist):
        require_in_ledger(keys, operator_id)
        raise
    if only_reads:
        require_in_ledger(keys, operator_id)


def require_in_ledger(keys: Collection[str], operator_id: int | None) -> None:
    """Raises Archived if a round with one of these keys may be only in the archive."""
    if not (doubtful := [key for key in keys if not _is_whole(key, operator_id)]):
        return
    wanted, lacking = index.parts_with(doubtful, operator_id), set()
    with connection.cursor() as cursor:
        for part in Part.objects.filter(id__in=wanted):
            for key in wanted[part.id]:
                ids = _round_ids.get((part.first_id, part.version, key))
                if ids is None or cursor.execute(_HAS_LEFT, [ids]).rowcount:
                    lacking.add(key)
    if lacking:
        raise Archived(lacking)


def retrying(read: Callable[[], T], reader: Reader) -> T:
    """Call it in no transaction. Raises Refusal. A restoration that outlasts the wait goes on, for the next request."""
    give_up_at = time.monotonic() + reader.wait_s
    for _ in range(MOST_TRIES):
        try:
            return read()
        except Archived as archived:
            connection.close()
            try:
                failures = _bring_back(archived, reader).result(give_up_at - time.monotonic())
            except TimeoutError:
                raise archived from None
            _raise_own(failures, archived)
    return read()


async def retrying_in_thread(read: Callable[[], T], reader: Reader) -> T:
    """The same, from an event loop. No thread is held during the wait."""
    with suppress(TimeoutError):
        async with asyncio.timeout(reader.wait_s):
            for _ in range(MOST_TRIES):
                try:
                    return await database.in_thread(read)
                except Archived as archived:
                    _raise_own(await asyncio.shield(asyncio.wrap_future(_bring_back(archived, reader))), archived)
    return await database.in_thread(read)


def _is_whole(key: str, operator_id: int | None) -> bool:
    kind, _, id = key.partition("/")
    if (statement := _IS_WHOLE.get(Key(kind))) is None:
        return False
    with connection.cursor() as cursor:
        return bool(cursor.execute(statement, {"id": id, "operator": operator_id}).rowcount)


def _bring_back(archived: Archived, reader: Reader) -> Future[dict[str, Refusal]]:
    """Or gives the reader's restoration that is under way, which may be of other keys."""
    with _lock:
        if reader.name not in _under_way or _under_way[reader.name].done():
            _under_way[reader.name] = _threads.submit(_restore, archived.keys, reader.operator_id)
        return _under_way[reader.name]


def _restore(keys: Collection[str], operator_id: int | None) -> dict[str, Refusal]:
    try:
        return restoring.restore(keys, operator_id, _remember)
    finally:
        connection.close()


def _remember(part: Part, keys: Collection[str], round_ids: Collection[UUID]) -> None:
    ids = array(round_ids)
    with _lock:
        for key in keys:
            _round_ids[part.first_id, part.version, key] = ids
        while len(_round_ids) > MOST_REMEMBERED:
            _round_ids.popitem(last=False)


def _raise_own(failures: dict[str, Refusal], archived: Archived) -> None:
    for key in failures.keys() & archived.keys:
        raise Refusal(failures[key].code, failures[key].message)
