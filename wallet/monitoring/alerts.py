"""Alerts: stored, logged, and posted to CROUPIER_ALERT_URL when they open and when they clear.

An alert mirrors a condition in the database. A sweep raises it while the condition holds and clears it afterwards, so
none is lost with a process, and the commit that causes one pays nothing for it.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

import aiohttp
import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from wallet import database
from wallet.models import Alert
from wallet.rules.retries import retry_delay

POST_DEADLINE = timedelta(seconds=3)
POSTS_PER_SWEEP = 20

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Cause:
    """One for each kind of alert and party. Where many share it, the text is about the first."""

    kind: str
    party: str
    text: str
    transaction_id: UUID | None = None
    round_key: str | None = None


async def review(*finders: Callable[[], Iterable[Cause]]) -> None:
    """Between them, the finders must know every cause: an alert that none of them yields is cleared."""
    await database.in_thread(_mirror, finders)
    if settings.CROUPIER_ALERT_URL and (alerts := await database.in_thread(_claim_unposted)):
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=POST_DEADLINE.total_seconds())) as http:
            await asyncio.gather(*(_post(http, alert) for alert in alerts))


def is_raised(kind: str, party: str) -> bool:
    return Alert.objects.filter(kind=kind, party=party, cleared_at=None).exists()


def _mirror(finders: Iterable[Callable[[], Iterable[Cause]]]) -> None:
    # Read first, so that an alert which another sweep raises meanwhile is not cleared for lack of a cause.
    raised = {(alert.kind, alert.party): alert for alert in Alert.objects.filter(cleared_at=None)}
    holding = {(cause.kind, cause.party): cause for find in finders for cause in find()}
    now = timezone.now()
    post_at = now if settings.CROUPIER_ALERT_URL else None
    for key in raised.keys() - holding.keys():
        if Alert.objects.filter(id=raised[key].id, cleared_at=None).update(cleared_at=now, clearing_post_at=post_at):
            logger.info("Alert cleared", extra={"facts": {"alert": key[0], "party": key[1]}})
    for key in raised.keys() & holding.keys():
        if raised[key].text != holding[key].text:  # The one that it named has been dealt with, and others remain.
            Alert.objects.filter(id=raised[key].id).update(**asdict(holding[key]))
    for kind, party in holding.keys() - raised.keys():
        # A clearing that is still being retried would arrive after this opening, and seem to be about it.
        Alert.objects.filter(kind=kind, party=party, clearing_post_at__isnull=False).update(clearing_post_at=None)
        details = asdict(holding[kind, party]) | {"raised_at": now, "next_post_at": post_at}
        alert, is_new = Alert.objects.get_or_create(kind=kind, party=party, cleared_at=None, defaults=details)
        if is_new:
            facts = {
                "alert": kind,
                "party": party,
                "transaction_id": alert.transaction_id and str(alert.transaction_id),
            }
            logger.error("Alert: %s", alert.text, extra={"facts": facts})


def _claim_unposted() -> list[Alert]:
    now = timezone.now()
    is_due = Q(next_post_at__lte=now) | Q(next_post_at=None, clearing_post_at__lte=now)
    with transaction.atomic():
        due = Alert.objects.filter(is_due).order_by("next_post_at", "clearing_post_at")
        alerts = list(due.select_for_update(skip_locked=True)[:POSTS_PER_SWEEP])
        for alert in alerts:
            alert.post_attempts += 1
            setattr(alert, _due_column(alert), now + retry_delay(alert.post_attempts))
        Alert.objects.bulk_update(alerts, ["post_attempts", "next_post_at", "clearing_post_at"])
    return alerts


def _due_column(alert: Alert) -> str:
    """An alert's clearing waits until its opening has been posted."""
    return "next_post_at" if alert.next_post_at else "clearing_post_at"


def _opening(alert: Alert) -> dict[str, Any]:
    body = {"kind": alert.kind, "text": alert.text}
    if alert.transaction_id is not None:
        body["transaction_id"] = str(alert.transaction_id)
    if alert.round_key is not None:
        body["round_key"] = alert.round_key
    return body


def _clearing(alert: Alert) -> dict[str, Any]:
    """The alert is nested, so that a receiver which knows only openings finds no kind or id that it would act on."""
    details = msgspec.to_builtins({"party": alert.party, "raised_at": alert.raised_at, "cleared_at": alert.cleared_at})
    return {"kind": "cleared", "text": f"Cleared: {alert.text}", "alert": _opening(alert) | details}


async def _post(http: aiohttp.ClientSession, alert: Alert) -> None:
    body = _opening(alert) if alert.next_post_at else _clearing(alert)
    try:
        async with http.post(settings.CROUPIER_ALERT_URL, json=body, allow_redirects=False) as response:
            failure = None if response.status < 300 else f"HTTP {response.status}"
    except (aiohttp.ClientError, TimeoutError) as error:
        failure = type(error).__name__  # not its text: a webhook's URL is a secret
    if failure:
        logger.warning("Alert %d could not be posted and will be tried again: %s", alert.id, failure)
    else:
        await database.in_thread(Alert.objects.filter(id=alert.id).update, **{_due_column(alert): None})
