"""What happened in a round, in time order."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from operator import attrgetter
from uuid import UUID

from django.db.models import F
from django.db.models.functions import Length

from aggregator.backoffice.decisions import waiting
from aggregator.backoffice.pages.case import Case
from aggregator.backoffice.templatetags.backoffice import without_paths
from ingest.models import Event, Message
from settlement.models import Note
from wallet.errors import Refusal
from wallet.models import Attempt, Details, Grant, Transaction
from wallet.rules.records import Operation, State

# Of each kind. The evidence has them all.
MOST_MOMENTS = 200
# A longer message, which is a batch of many events, is shown on its own page.
INLINE_BYTES = 8192

_EVENTS = {
    "round.open": "Betting opened",
    "round.close": "Betting closed",
    "round.card": "Card",
    "round.result": "Result",
    "round.correct": "Correction",
    "round.cancel": "Cancelled by the source",
}
_NOTES = {
    Note.Code.RESULT_INCONSISTENT: "Failed its check",
    Note.Code.RESULT_CONFLICT: "Conflicting results",
    Note.Code.LATE_BETS: "Late bets",
    Note.Code.FEED_GAP: "Gap in the feed",
    Note.Code.DISPUTED: "Disputed",
    Note.Code.CANCELLED: "Voided",
    Note.Code.TIMED_OUT: "Voided for lack of a result",
    Note.Code.DECIDED_BY_STAFF: "Decided by staff",
}


@dataclass
class Moment:
    at: datetime
    kind: str  # feed, note, money or staff
    title: str = ""
    text: str = ""
    event: Event | None = None
    raw: str = ""
    message_id: int | None = None  # to link to
    txn: Transaction | None = None
    attempts: list[Attempt] = field(default_factory=list)
    grant: Grant | None = None
    proposal_id: UUID | None = None


def story(case: Case) -> tuple[list[Moment], bool]:
    """And whether any of it is left out."""
    kinds = [list(moments(case)) for moments in (_feed, _staff, _notes, _money)]
    in_order = sorted((moment for kind in kinds for moment in kind[:MOST_MOMENTS]), key=attrgetter("at"))
    return in_order, any(len(kind) > MOST_MOMENTS for kind in kinds)


def problems(moments: list[Moment]) -> list[Moment]:
    """What has gone wrong since staff last ruled."""
    found: list[Moment] = []
    for moment in moments:
        if moment.kind == "note":
            found = [] if moment.title == _NOTES[Note.Code.DECIDED_BY_STAFF] else [*found, moment]
    return found


def _feed(case: Case) -> Iterator[Moment]:
    if case.table_round is None:
        return
    try:
        with case.snapshot_with_events() as is_archived:
            moments = list(_events(case, has_pages=not is_archived))
    except Refusal:  # The money and the decisions can still be shown.
        cause = "Some are archived, and the archive cannot be read now. Try again later."
        moments = [Moment(case.table_round.created_at, "feed", "The feed's events are left out", cause)]
    yield from moments


def _events(case: Case, *, has_pages: bool) -> Iterator[Moment]:
    events = list(case.events().annotate(source=F("stream__source__code"))[: MOST_MOMENTS + 1])
    # A message may hold the events of other tables, so only the platform's staff read it.
    ids = {event.message_id for event in events if case.staff.is_platform}
    short = Message.objects.alias(size=Length("body")).filter(id__in=ids, size__lte=INLINE_BYTES)
    bodies = dict(short.values_list("id", "body"))
    for event in events:
        title = _EVENTS.get(event.type, event.type) + (f", revision {event.rev}" if event.rev is not None else "")
        if case.table_round and event.stream_id != case.table_round.feed_id:
            title += " (from a standby stream, with no effect)"
        body = bodies.get(event.message_id)
        raw = event.content if body is None else bytes(body).decode(errors="backslashreplace")
        linked = event.message_id if has_pages and case.staff.is_platform else None
        yield Moment(event.received_at, "feed", title, event=event, raw=raw, message_id=linked)


def _notes(case: Case) -> Iterator[Moment]:
    for note in case.notes()[: MOST_MOMENTS + 1]:
        yield Moment(note["created_at"], "note", _NOTES[note["code"]], without_paths(note["said"]))


def _money(case: Case) -> Iterator[Moment]:
    txns = waiting.marked(case.transactions().prefetch_related("round", "target")[: MOST_MOMENTS + 1])
    attempts = defaultdict(list)
    for attempt in Attempt.objects.filter(transaction__in=txns).order_by("number", "verdict"):
        attempts[attempt.transaction_id].append(attempt)
    details = dict(Details.objects.filter(transaction__in=txns).values_list("transaction", "text"))
    named = Grant.objects.filter(
        operator__in={txn.operator_id for txn in txns}, grant_id__in={txn.grant_id for txn in txns if txn.grant_id}
    )
    grants: dict[tuple[int, str | None], Grant] = {(grant.operator_id, grant.grant_id): grant for grant in named}
    failed_ids = {txn.id for txn in txns if txn.state in (State.REFUSED, State.CANCELLED)}
    for txn in txns:
        said, grant = details.get(txn.id, ""), grants.get((txn.operator_id, txn.grant_id))
        remark = _remark(txn, failed_ids)
        yield Moment(txn.created_at, "money", text=remark, raw=said, txn=txn, attempts=attempts[txn.id], grant=grant)


def _remark(txn: Transaction, failed_ids: set[UUID]) -> str:
    if txn.operation == Operation.ZERO_BET:
        return "It moves nothing. This wallet takes no win without a bet, so Croupier sent it one."
    if txn.state == State.CONFIRMED and txn.play_bet_ids and txn.play_bet_ids[-1] in failed_ids:
        return "A later bet of the same call failed, so the game was told no, and this one is rolled back."
    return ""


def _staff(case: Case) -> Iterator[Moment]:
    for action in case.staff_actions().annotate(username=F("staff__username"))[: MOST_MOMENTS + 1]:
        title = f"{action.username or 'Croupier'} {action.action}"
        yield Moment(action.at, "staff", title, action.text, proposal_id=action.proposal_id)
