"""A campaign is the grants of one operator that have its name. It is granted and cancelled in many short commits."""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from aggregator.promotions import granting
from aggregator.promotions.granting import MOST_AT_ONCE, FreeRounds, Granted
from wallet import names
from wallet.errors import Refusal
from wallet.models import Grant
from wallet.protocol import wire
from wallet.rules.grants import Stage

# It is told how many have been dealt with, at the end of each commit. If it raises, that commit is undone.
Progress = Callable[[int], None]

# The pause after a commit, as a multiple of its time. The database's share of the work has no low priority, and would
# otherwise take a core from bets. Providers are told of grants more slowly than this anyway.
PAUSE_FACTOR = 4


def _grant_id(campaign: str, name_hash: str) -> str:
    """Always the same for the two, so that granting again gives nobody a second grant.

    It does not have the name itself, because ids stay when a player is erased.
    """
    digest = hashlib.sha256(f"{campaign}\n{name_hash}".encode()).hexdigest()[:32]
    return f"{campaign}:{digest}"[-wire.MAX_ID_LENGTH :]


def grant_campaign(
    operator_id: int, terms: FreeRounds, players: Iterable[str], progress: Progress = lambda done: None
) -> Iterator[tuple[str, Granted | Refusal]]:
    """Yields each player's result once it is committed. The `grant_id` and `player` of `terms` are not read."""
    assert terms.campaign is not None
    names.make_key()
    rest, done, pause_s = iter(players), 0, 0.0
    while some := list(islice(rest, MOST_AT_ONCE)):
        time.sleep(pause_s)
        began = time.monotonic()
        hashes = names.hashes(operator_id, some)
        asked = [replace(terms, grant_id=_grant_id(terms.campaign, hashes[player]), player=player) for player in some]
        with transaction.atomic():
            results = granting.grant(operator_id, asked)
            progress(done := done + len(some))
        pause_s = PAUSE_FACTOR * (time.monotonic() - began)
        yield from zip(some, results, strict=True)


def cancel_campaign(operator_id: int, campaign: str, progress: Progress = lambda done: None) -> int:
    """Returns how many grants were cancelled."""
    own = Grant.objects.filter(operator=operator_id, campaign=campaign, stage__in=[Stage.PENDING, Stage.ACTIVE])
    ids = own.filter(expires_at__gt=timezone.now()).order_by("id").values_list("id", flat=True)
    rest, cancelled = ids, 0
    while some := list(rest[:MOST_AT_ONCE]):
        with transaction.atomic():
            progress(cancelled := cancelled + granting.cancel(some))
        rest = ids.filter(id__gt=some[-1])
    return cancelled
