"""The plans for issuing invoices, and for a credit note. Only the platform's staff see them, or their audit entries.

The arguments are a `month`, the keys of its `parties`, and for a credit note the `number` of its invoice.
"""

from datetime import date

import msgspec

from aggregator.backoffice import audit
from aggregator.backoffice.billing import overview, overview_jobs
from aggregator.backoffice.billing.overview import Entry
from aggregator.backoffice.decisions.plans import Plan, Preview
from aggregator.backoffice.models import Action, Proposal, Staff
from aggregator.billing import issuing
from aggregator.billing.models import Invoice, Party
from aggregator.reconciliation import months
from wallet import upgrades
from wallet.errors import Code, Refusal
from wallet.models import Operator, Provider


def plan(proposal: Proposal) -> Plan:
    upgrades.require_finished()
    return _issue(proposal) if proposal.action == Action.ISSUE else _credit(proposal)


def party_of(key: str) -> Party:
    """A key is as in "operator:lucky"."""
    role, _, code = key.partition(":")
    parties = Operator.objects.all() if role == "operator" else Provider.objects.all()
    party = parties.only("code", "name").filter(code=code).first()
    if party is None or role not in ("operator", "provider"):
        raise Refusal(Code.INVALID_REQUEST, f"there is no {role} {code}")
    return party


def _issue(proposal: Proposal) -> Plan:
    month = months.month(proposal.arguments["month"])
    if not overview.is_closed(month):
        raise Refusal(Code.INVALID_REQUEST, f"nothing can be issued for {month:%Y-%m}, since it is not closed")
    entries = _entries(proposal, month)
    for entry in entries:
        if entry.obstacle:
            raise Refusal(Code.INVALID_REQUEST, f"the draft for {entry.code} cannot be issued: {entry.obstacle}")

    def carry_out(staff: Staff) -> str:
        issued = [issuing.issue(party_of(entry.key), month, entry.fingerprint) for entry in entries]
        for invoice in issued:
            _record(staff, proposal, invoice)
        first, last = issued[0].number, issued[-1].number
        return f"Issued as invoice {first}." if first == last else f"Issued as invoices {first} to {last}."

    what = f"the invoice of {entries[0].code}" if len(entries) == 1 else f"{len(entries):,} invoices"
    return Plan(f"Issue {what} for {month:%Y-%m}", None, Preview([], invoices=entries), carry_out)


def _entries(proposal: Proposal, month: date) -> list[Entry]:
    """This runs in web processes, and every minute. So it does not draft a large month."""
    keys = proposal.arguments["parties"]
    if overview_jobs.is_small(month):
        return [overview.drafted(party_of(key), month)[0] for key in keys]
    if current := overview_jobs.stored(month):
        entries = {entry.key: entry for entry in current.entries}
        if lacking := [key.replace(":", " ") for key in keys if key not in entries]:
            raise Refusal(Code.INVALID_REQUEST, f"{lacking[0]} has no draft for {month:%Y-%m}")
        return [entries[key] for key in keys]
    if proposal.preview is None:
        raise Refusal(Code.INVALID_REQUEST, "the drafts may have changed; look at them again under Month end")
    return msgspec.convert(proposal.preview, Preview).invoices  # Issuing checks each fingerprint.


def _credit(proposal: Proposal) -> Plan:
    number = proposal.arguments["number"]
    note, invoice = issuing.creditable(number), Invoice.objects.for_reading().get(number=number)
    entry = Entry(
        role=note.role, code=note.party_code, currency=note.currency, total=note.total, fingerprint=note.fingerprint()
    )
    paid_on = invoice.document.paid_on
    warnings = [f"Invoice {number} was paid on {paid_on}. Croupier refunds nothing."] if paid_on else []

    def carry_out(staff: Staff) -> str:
        issued = issuing.credit(number, proposal.reason)
        _record(staff, proposal, issued)
        return f"Issued as {issued}."

    title = f"Credit invoice {number} of {note.party_code} for {note.month}"
    return Plan(title, None, Preview([], warnings, invoices=[entry]), carry_out)


def _record(staff: Staff, proposal: Proposal, invoice: Invoice) -> None:
    text = f"{invoice} of {invoice.role} {invoice.party} for {invoice.month_id:%Y-%m}"
    audit.record(staff, "issued", f"{text}: {invoice.total:,f} {invoice.currency}", proposal=proposal)
