"""All that Month end shows of a month's drafts. It takes a draft of every party, so it may be slow."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal

from django.utils import timezone
from msgspec import Struct

import aggregator
from aggregator.billing import closing, drafts, issuing, margin
from aggregator.billing.arithmetic import NoShare
from aggregator.billing.closing import Unfinished
from aggregator.billing.document import InvoiceDocument
from aggregator.billing.exchange import MissingRates
from aggregator.billing.models import Adjustment, Company, Contract, Invoice, Party, Rate
from aggregator.reconciliation import months, scope
from aggregator.reconciliation.models import ClosedMonth, calendars
from wallet.errors import Refusal
from wallet.models import Operator, Provider


class Entry(Struct, kw_only=True):
    """One party's draft, in short. If there can be no draft, it has no total."""

    role: str
    code: str
    currency: str = ""
    total: Decimal | None = None
    notes: tuple[str, ...] = ()
    fingerprint: str = ""
    obstacle: str | None = None  # why it cannot be issued
    missing_rates: dict[str, list[date]] = {}  # by currency
    has_no_share: bool = False

    @property
    def key(self) -> str:
        return f"{self.role}:{self.code}"


class Overview(Struct, kw_only=True):
    made_at: datetime
    inputs: str  # as `inputs_digest` gave it
    entries: list[Entry]  # of the parties that have no standing invoice
    without_contract: list[tuple[str, str]]  # the role and code of each that has revenue
    unfinished: list[tuple[str, Unfinished]]  # with its operator's code, while the month is open
    margin: margin.Margin | None
    why_no_margin: str = ""

    def missing_rates(self) -> dict[str, list[date]]:
        days: dict[str, set[date]] = defaultdict(set)
        for entry in self.entries:
            for currency, own in entry.missing_rates.items():
                days[currency].update(own)
        return {currency: sorted(days[currency]) for currency in sorted(days)}


def work_out(month: date, progress: Callable[[str, int], object] = lambda *_: None) -> Overview:
    """From one look at the database. `progress` is told of each party, and the percentage that is done."""
    if not is_closed(month):
        closing.restore_disputed()
    with scope.snapshot():
        standing = Invoice.objects.standing().for_reading().filter(month=month)
        documents, entries = [invoice.document for invoice in standing], []
        issued, parties = {(each.role, each.party_code) for each in documents}, drafts.billed_parties(month)
        for number, party in enumerate(parties):
            if role_and_code(party) not in issued:
                progress(f"Working out the draft for {party}", 100 * number // len(parties))
                entry, draft = drafted(party, month)
                entries.append(entry)
                documents += [draft] if draft else []
        billed = set(map(role_and_code, parties))
        overview = Overview(
            made_at=timezone.now(),
            inputs=inputs_digest(month),
            entries=entries,
            without_contract=[each for each in map(role_and_code, margin.with_revenue(month)) if each not in billed],
            unfinished=[] if is_closed(month) else _unfinished(month),
            margin=None,
        )
        if len(documents) < len(parties):
            overview.why_no_margin = "the margin is shown once every draft can be worked out"
        elif documents:
            [(currency, _)] = Counter(sorted(each.currency for each in documents)).most_common(1)
            try:
                overview.margin = margin.of_documents(documents, month, currency)
            except MissingRates as refusal:
                overview.why_no_margin = f"the margin cannot be shown in {currency}, since {refusal.message}"
        return overview


def drafted(party: Party, month: date) -> tuple[Entry, InvoiceDocument | None]:
    role, code = role_and_code(party)
    entry = Entry(role=role, code=code)
    try:
        draft = _draft_noting_obstacle(party, month, entry)
    except Refusal as refusal:
        entry.obstacle, entry.has_no_share = refusal.message, isinstance(refusal, NoShare)
        entry.missing_rates = dict(refusal.days) if isinstance(refusal, MissingRates) else {}
        return entry, None
    entry.currency, entry.total, entry.notes = draft.currency, draft.total, draft.notes
    entry.fingerprint = draft.fingerprint()
    return entry, draft


def inputs_digest(month: date) -> str:
    """Of what the drafts rest on besides the ledger. It is quick, and tells whether an overview is out of date.

    Nothing is issued on its word: `issuing.issue` works each draft out again.
    """
    inputs = (
        aggregator.__version__,
        Company.business(),
        list(Contract.objects.filter(first_month__lte=month).order_by("id").values_list()),
        list(Adjustment.objects.filter(month=month).order_by("id").values_list("id")),
        list(Operator.objects.order_by("id").values_list("name", "time_zone")),
        list(Provider.objects.order_by("id").values_list("name")),
        # These are only ever added.
        [rows.count() for rows in (Rate.objects.filter(day__lte=months.last_day(month)), Invoice.objects.all())],
        is_closed(month),
        ClosedMonth.objects.filter(month__lt=month).count(),
    )
    return hashlib.sha256(ascii(inputs).encode()).hexdigest()


def is_closed(month: date) -> bool:
    return ClosedMonth.objects.filter(month=month).exists()


def role_and_code(party: Party) -> tuple[str, str]:
    return "operator" if isinstance(party, Operator) else "provider", party.code


def _draft_noting_obstacle(party: Party, month: date, entry: Entry) -> InvoiceDocument:
    try:
        return issuing.issuable(party, month)
    except (MissingRates, NoShare):
        raise
    except Refusal as refusal:
        entry.obstacle = refusal.message
        return drafts.draft(party, month)


def _unfinished(month: date) -> list[tuple[str, Unfinished]]:
    operators = list(Operator.objects.only("code", "time_zone").order_by("code"))
    own = calendars({operator.id: operator.time_zone for operator in operators})
    return [
        (operator.code, each)
        for operator in operators
        for each in closing.unfinished(operator, scope.Period.of(own[operator.id], month, months.last_day(month)))
    ]
