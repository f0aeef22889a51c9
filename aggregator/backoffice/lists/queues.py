"""What is held, refused or could not be sent, and what a wallet has not answered yet. The oldest come first."""

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.text import capfirst

from aggregator.backoffice import held_wins, work
from aggregator.backoffice.access import staff_of
from aggregator.backoffice.decisions import plans, remedies, waiting
from aggregator.backoffice.lists.base import Chosen, Listing, Rows, column, party_filters
from aggregator.backoffice.models import Action, PendingOperation, RefusedOperation, Right, Staff
from aggregator.backoffice.pages import proposals, transactions
from aggregator.backoffice.templatetags.backoffice import badge, casino, link, money, span
from wallet.models import Transaction

_COLUMNS = [
    column("Waiting for", lambda txn: span(txn.created_at)),
    column("Operation", lambda txn: link(txn, work.operation_name(txn))),
    column("Amount", lambda txn: money(txn.amount, txn.currency)),
    column("Player", lambda txn: link(txn.round, txn.round.player)),
    column("Operator", casino),
    column("Game", lambda txn: txn.game.code),
]


def _cause(txn: Transaction) -> str:
    marks = {
        "held": work.was_held(txn),
        "never_sent": not txn.attempts and not work.was_held(txn),
        "may_have_been_paid": remedies.warnings_about(txn),
        "remedy_proposed": vars(txn)["proposal"],
    }
    cause = format_html_join(" ", "{}", [[txn.code], *([badge(word)] for word, holds in marks.items() if holds)])
    return format_html("{} <small>{}</small>", cause, capfirst(hold)) if (hold := vars(txn)["hold"]) else cause


def _next_attempt(txn: Transaction) -> str:
    now = timezone.now()
    if txn.lease_until and txn.lease_until > now:
        return "at the wallet"
    if txn.next_attempt_at is None:
        return "after another in its round"
    return f"in {span(txn.next_attempt_at)}" if txn.next_attempt_at > now else "due now"


class _Queue(Listing):
    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        return party_filters(staff)

    def has_remedy_permission(self, request: HttpRequest) -> bool:
        return staff_of(request).may(Right.REMEDY)


@admin.register(RefusedOperation)
class Attention(_Queue):
    slug, title = "attention", "Attention"
    about = (
        "This money is still owed: it is held, the wallet said no, or it could not be sent. "
        "Tick some to reissue them, which releases a held win, or to settle them outside."
    )
    when_empty = "No wallet has refused anything that is owed. No win is held."
    list_display = [*_COLUMNS, column("Code", _cause)]
    actions = ["reissue", "settle_outside"]

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        return super().filters(staff) | {"code": forms.CharField(required=False, label="Code")}

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = rows.filter(code__istartswith=chosen["code"]) if "code" in chosen else rows
        return work.with_rounds(work.with_doubts(rows.filter(work.REFUSED)).order_by("created_at", "id"))

    def prepare(self, page: Rows) -> None:
        holds = held_wins.what_to_weigh(page)
        for txn in waiting.marked(page):
            vars(txn)["hold"] = holds.get(txn.id)

    @admin.action(description="Reissue", permissions=["remedy"])
    def reissue(self, request: HttpRequest, rows: Rows) -> HttpResponse | None:
        return self._preview(request, rows, Action.REISSUE)

    @admin.action(description="Mark as settled outside", permissions=["remedy"])
    def settle_outside(self, request: HttpRequest, rows: Rows) -> HttpResponse | None:
        return self._preview(request, rows, Action.SETTLE_OUTSIDE)

    def _preview(self, request: HttpRequest, rows: Rows, action: Action) -> HttpResponse | None:
        ids = list(rows.prefetch_related(None).values_list("id", flat=True)[: plans.MOST_OPERATIONS + 1])
        if not ids:
            messages.error(request, "Nothing that was chosen is still in attention.")
            return None
        if len(ids) > plans.MOST_OPERATIONS:
            messages.warning(
                request, f"These are the oldest {plans.MOST_OPERATIONS:,}. When they are done, choose the rest."
            )
        asked = {"action": action, "ids": ",".join(map(str, ids[: plans.MOST_OPERATIONS]))}
        return proposals.preview(request, asked)


@admin.register(PendingOperation)
class Pending(_Queue):
    slug, title = "pending", "Pending"
    about = "Croupier retries these by itself, for ever. When a wallet is back, tick some to try them now."
    when_empty = "Every win and rollback has been answered."
    list_display = [*_COLUMNS, column("Attempts", lambda txn: txn.attempts), column("Next attempt", _next_attempt)]
    actions = ["try_now"]

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        return work.with_rounds(rows.filter(work.PENDING).order_by("created_at", "id"))

    @admin.action(description="Try now", permissions=["remedy"])
    def try_now(self, request: HttpRequest, rows: Rows) -> HttpResponse:
        not_yet_due = rows.filter(next_attempt_at__gt=timezone.now()).prefetch_related(None).prefetch_related("round")
        txns = list(not_yet_due[: work.MOST_COUNTED])
        return transactions.try_now(request, txns, "Choose the rest again." * (len(txns) == work.MOST_COUNTED))
