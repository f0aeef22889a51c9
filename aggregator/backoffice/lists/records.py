"""Approvals, alerts, the audit log, the feed's messages, and finished reports."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.text import Truncator

from aggregator.backoffice.lists.base import Chosen, Listing, Rows, choice, column, operator_filter
from aggregator.backoffice.models import AuditEntry, Job, Proposal, Right, Staff
from aggregator.backoffice.pages import jobs, proposals
from aggregator.backoffice.pages.base import page
from aggregator.backoffice.templatetags.backoffice import alert_text, anchor, badge, link, page_of, state, when
from ingest.models import Message, Source
from wallet.models import Alert


def _prose(text: str) -> str:
    """Other cells keep to one line."""
    return format_html('<span class="said">{}</span>', text)


def _without_staff(entry: AuditEntry) -> str:
    if entry.proposal_id:
        return "Croupier"
    return "the operator's API" if entry.operator_id else "the command line"


def _subject(entry: AuditEntry) -> str:
    for id, model, text in (
        (entry.proposal_id, "backoffice_proposal", "proposal"),
        (entry.round_id, "wallet_round", "round"),
        (entry.table_round_id, "settlement_tableround", "table round"),
    ):
        if id:
            return anchor(page_of(id, model), text)
    return ""


def _verdicts(message: Message) -> str:
    words = [verdict["verdict"] for verdict in message.verdicts]
    return ", ".join(f"{words.count(word)} {word}" for word in dict.fromkeys(words))


@admin.register(Proposal)
class Proposals(Listing):
    slug, title = "proposals", "Approvals"
    about = "Whatever moves money is proposed by one person and approved by another."
    list_display = [
        column("Proposed", lambda proposal: when(proposal.proposed_at)),
        column("What", lambda proposal: _prose(link(proposal, proposal.title))),
        column("State", state),
        column("By", lambda proposal: proposal.proposer),
        column("Answered by", lambda proposal: proposal.answerer or ""),
        column("Reason", lambda proposal: _prose(Truncator(proposal.reason).chars(80))),
    ]

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        field = choice(Proposal.State.values)
        field.choices = [(value, "approved" if value == Proposal.State.DONE else name) for value, name in field.choices]  # type: ignore[misc, union-attr]
        return {"state": field}

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = rows.filter(**chosen).annotate(proposer=F("proposed_by__username"), answerer=F("ended_by__username"))
        return rows.defer("preview", "arguments").order_by("-proposed_at")

    def pages(self) -> dict[str, Any]:
        return {"change": proposals.show}


@admin.register(Alert)
class Alerts(Listing):
    slug, title = "alerts", "Alerts"
    about = "An alert clears by itself when its cause does."
    list_display = [
        column("Raised", lambda alert: when(alert.raised_at)),
        column("Cleared", lambda alert: when(alert.cleared_at) or badge("open")),
        column("Kind", lambda alert: alert.kind.replace("_", " ")),
        column("What", lambda alert: _prose(alert_text(alert))),
    ]

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        return {"show": choice(["open"])}

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        return (rows.filter(cleared_at=None) if chosen else rows).order_by("-id")


@admin.register(AuditEntry)
class AuditLog(Listing):
    slug, title = "audit", "Audit log"
    reads_standby = True
    list_display = [
        column("Time", lambda entry: when(entry.at)),
        column("Who", lambda entry: entry.username or _without_staff(entry)),
        column("Did", lambda entry: entry.action),
        column("Details", lambda entry: _prose(entry.text)),
        column("See", _subject),
    ]

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        return operator_filter(staff) | {"who": forms.CharField(required=False, label="Username")}

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = (
            rows.filter(staff__in=list(Staff.objects.filter(username__istartswith=chosen["who"])))
            if "who" in chosen
            else rows
        )
        rows = rows.annotate(username=F("staff__username"))
        return rows.order_by("-id")


@admin.register(Message)
class FeedMessages(Listing):
    slug, title, is_platform_only = "archive", "Feed messages", True
    reads_standby = True
    about = "Each message of events that a source has sent, byte for byte, accepted or not, until it is archived."
    list_display = [
        column("Received", lambda message: link(message, when(message.received_at))),
        column("Source", lambda message: message.source.code),
        column("Over", lambda message: "WebSocket" if message.connection_id else "HTTPS"),
        column("Bytes", lambda message: f"{message.size:,}"),
        column("Events", _verdicts),
    ]

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        return {"source": choice(Source.objects.order_by("code").values_list("code", flat=True))}

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = rows.filter(source=Source.objects.get(code=chosen["source"])) if chosen else rows
        rows = rows.defer("body").annotate(size=Length("body"))
        return rows.prefetch_related("source").order_by("-id")

    def pages(self) -> dict[str, Any]:
        return {"change": self._show}

    def _show(self, request: HttpRequest, message: Message) -> HttpResponse:
        body = bytes(message.body).decode(errors="backslashreplace")
        return page(request, "message", f"Message {message.id} of {message.source}", received=message, body=body)


@admin.register(Job)
class Jobs(Listing):
    slug, title, right = "jobs", "Results", Right.REPORT
    about = "Each is kept for seven days."
    list_display = [
        column("Asked", lambda job: when(job.asked_at)),
        column("What", lambda job: _prose(link(job, job.title))),
        column("State", lambda job: badge(job.state)),
        column("By", lambda job: job.username),
    ]

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = rows.defer("outcome").annotate(username=F("asked_by__username"))
        return rows.order_by("-asked_at")

    def pages(self) -> dict[str, Any]:
        return {"change": jobs.show}
