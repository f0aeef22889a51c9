"""Which secret or public key each party signs with, and whose signatures are refused.

A request only makes a note in memory. `Counters` saves the notes, along with its counts.
"""

import threading
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.crypto import salted_hmac

from wallet.models import Alert, RefusedSignatures, SigningKeyUse
from wallet.models.parties import Party
from wallet.monitoring.alerts import Cause

ALERT_KIND = "signatures_refused"
REFUSALS_TO_ALERT = 5
QUIET_FOR = timedelta(minutes=5)  # A gap this long ends a run of refusals.
ALERTS_KEPT_FOR = timedelta(days=7)


def fingerprint(key: str) -> str:
    """Tells secrets, or public keys, apart. It is keyed, so that a weak secret cannot be guessed from it."""
    return salted_hmac("secret fingerprint", key, algorithm="sha256").hexdigest()[:8]


class Notes:
    """For any thread. It holds one entry for each configured key and party, whatever is sent."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._used_at: dict[tuple[str, int, str], float] = {}
        self._refused: dict[tuple[str, int], tuple[int, str, float]] = {}

    def accepted(self, role: str, party_id: int, key: str) -> None:
        with self._lock:
            self._used_at[role, party_id, key] = time.time()

    def refused(self, role: str, party_id: int, cause: str) -> None:
        """`cause` goes into an alert, so it must quote nothing from the request."""
        with self._lock:
            count, _, _ = self._refused.get((role, party_id), (0, "", 0))
            self._refused[role, party_id] = count + 1, cause, time.time()

    def take(self) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
        """What was noted since the last call, as rows of SigningKeyUse and of RefusedSignatures."""
        with self._lock:
            used_at, refused, self._used_at, self._refused = self._used_at, self._refused, {}, {}
        uses = [
            {"role": role, "party_id": id, "fingerprint": fingerprint(key), "last_at": datetime.fromtimestamp(at, UTC)}
            for (role, id, key), at in used_at.items()
        ]
        refusals = [
            {"role": role, "party_id": id, "count": count, "cause": cause, "last_at": datetime.fromtimestamp(at, UTC)}
            for (role, id), (count, cause, at) in refused.items()
        ]
        return uses, refusals


notes = Notes()


def last_uses(party: Party) -> dict[str, datetime]:
    """By fingerprint."""
    uses = SigningKeyUse.objects.filter(role=party._meta.model_name, party_id=party.id)
    return dict(uses.values_list("fingerprint", "last_at"))


def alert_causes(*models: type[Party]) -> Iterator[Cause]:
    by_role = {model._meta.model_name: model for model in models}
    for run in RefusedSignatures.objects.filter(count__gte=REFUSALS_TO_ALERT, last_at__gt=timezone.now() - QUIET_FOR):
        for code in by_role[run.role]._default_manager.filter(id=run.party_id).values_list("code", flat=True):
            text = f"Calls in the name of {run.role} {code} are being refused for their signatures: {run.cause}"
            yield Cause(ALERT_KIND, f"{run.role}:{code}", text)


def forget_old_alerts() -> None:
    """A stranger can raise this kind again and again, so it alone is not kept for ever."""
    Alert.objects.filter(kind=ALERT_KIND, cleared_at__lt=timezone.now() - ALERTS_KEPT_FOR).delete()
