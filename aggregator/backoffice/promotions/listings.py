"""The lists and pages of campaigns and grants, whether staff or the API made them."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Count, Sum
from django.db.models.expressions import RawSQL
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from aggregator.backoffice import audit, work
from aggregator.backoffice.access import staff_of, visible
from aggregator.backoffice.decisions import waiting
from aggregator.backoffice.jobs import campaign as campaign_job
from aggregator.backoffice.jobs import queue
from aggregator.backoffice.lists.base import Chosen, Listing, Rows, choice, column, operator_filter, provider_codes
from aggregator.backoffice.models import Campaign, Job, Right, Staff
from aggregator.backoffice.pages.base import page, sentence
from aggregator.backoffice.templatetags.backoffice import badge, campaign_of, link, money, page_of, player_of, when
from aggregator.promotions import granting, reading
from wallet.errors import Refusal
from wallet.models import Grant, Transaction
from wallet.rules.grants import OVERDUE_AFTER_ATTEMPTS, Stage
from wallet.rules.records import Operation

SHOWN_WINS = 50

_CANCELLABLE = (Stage.PENDING, Stage.ACTIVE)
# It leaps through the index from each campaign's first grant to the next one's, so their sizes cost nothing.
_FIRST_GRANTS = """
    WITH RECURSIVE firsts AS (
        (SELECT operator_id, campaign, id FROM wallet_grant WHERE campaign IS NOT NULL ORDER BY 1, 2, 3 LIMIT 1)
        UNION ALL SELECT later.* FROM firsts, LATERAL (
            SELECT operator_id, campaign, id FROM wallet_grant
            WHERE campaign IS NOT NULL AND (operator_id, campaign) > (firsts.operator_id, firsts.campaign)
            ORDER BY 1, 2, 3 LIMIT 1
        ) AS later
    ) SELECT id FROM firsts"""


def _gift(grant: Grant) -> str:
    return format_html("{} at {}", f"{grant.count:,}", money(grant.stake, grant.currency))


@admin.register(Campaign)
class Campaigns(Listing):
    slug, title = "campaigns", "Campaigns"
    about = "Free rounds that were granted under one name, here or through the API. Each shows its first grant's terms."
    change_list_template = "backoffice/campaigns.html"
    list_display = [
        column("Began", lambda first: when(first.created_at)),
        column("Campaign", campaign_of),
        column("Operator", lambda first: first.operator.code),
        column("Games", lambda first: ", ".join(first.games)),
        column("Free rounds", _gift),
        column("Expires", lambda first: when(first.expires_at)),
    ]

    def get_queryset(self, request: HttpRequest) -> Rows:
        return super().get_queryset(request).filter(campaign__isnull=False)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"may_grant": staff_of(request).may(Right.GRANT)})

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        return operator_filter(staff) | {"campaign": forms.CharField(required=False, label="Campaign")}

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = rows.filter(id__in=RawSQL(_FIRST_GRANTS, []), campaign__icontains=chosen.get("campaign", ""))
        return rows.prefetch_related(*work.parties("operator")).order_by("-id")

    def pages(self) -> dict[str, Any]:
        return {"change": _show_campaign}


@admin.register(Grant)
class Grants(Listing):
    slug, title = "grants", "Grants"
    reads_standby = True
    about = "One player's free rounds. A grant is pending until its provider has taken it."
    list_display = [
        column("Granted", lambda grant: link(grant, when(grant.created_at))),
        column("Player", lambda grant: format_html("{} <small>{}</small>", player_of(grant), grant.operator.code)),
        column("Campaign", campaign_of),
        column("Free rounds", _gift),
        column("Used", lambda grant: f"{grant.used:,}"),
        column("Won", lambda grant: money(grant.won, grant.currency)),
        column("State", lambda grant: badge(grant.state)),
    ]

    def get_queryset(self, request: HttpRequest) -> Rows:
        return reading.grants() & super().get_queryset(request)

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        typed = {
            name: forms.CharField(required=False, label=f"{name.capitalize()}, in full")
            for name in ("player", "campaign")
        }
        late = {"overdue_at": choice(provider_codes(), "Overdue at", blank="")} if staff.is_platform else {}
        return operator_filter(staff) | typed | {"state": choice(reading.STATES)} | late

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = rows.filter(**{name: chosen[name] for name in ("player", "campaign", "state") if name in chosen})
        if provider := chosen.get("overdue_at"):
            rows = rows.filter(
                provider__code=provider, next_attempt_at__isnull=False, attempts__gte=OVERDUE_AFTER_ATTEMPTS
            )
        return rows.prefetch_related(*work.parties("operator")).order_by("-id")

    def pages(self) -> dict[str, Any]:
        return {"change": _show_grant}


def _show_campaign(request: HttpRequest, grant: Campaign) -> HttpResponse:
    assert grant.campaign is not None
    if request.method == "POST":
        return _cancel_campaign(request, grant, grant.campaign)
    staff = staff_of(request)
    own: Rows = reading.grants().filter(operator=grant.operator_id, campaign=grant.campaign)
    sums = {"grants": Count("id"), "rounds": Sum("count"), "played": Sum("used"), "wins": Sum("won")}
    by_state, by_currency = dict.fromkeys(reading.STATES, 0), dict[str, dict[str, Any]]()
    for row in own.values("currency", "state").annotate(**sums).order_by("currency"):
        by_state[row["state"]] += row["grants"]
        so_far = by_currency.setdefault(row["currency"], dict.fromkeys(sums, 0))
        so_far |= {name: so_far[name] + row[name] for name in sums}
    jobs = list(campaign_job.under_way(grant.operator_id, grant.campaign).defer("outcome"))
    total = sum(by_state.values())
    return page(
        request,
        "campaign_grants",
        f"Campaign {grant.campaign}",
        grant=grant,
        by_state={state: count for state, count in by_state.items() if count},
        by_currency=by_currency,
        total=total,
        answered=total - by_state[Stage.PENDING] - by_state[Stage.CANCELLING],
        jobs=jobs,
        may_cancel=staff.may(Right.GRANT) and bool(jobs or any(by_state[state] for state in _CANCELLABLE)),
    )


def _cancel_campaign(request: HttpRequest, grant: Campaign, name: str) -> HttpResponse:
    staff, operator_id = staff_of(request, Right.GRANT), grant.operator_id
    options = {"step": campaign_job.CANCEL, "operator_id": operator_id, "campaign": name, "grant": str(grant.id)}
    try:
        with transaction.atomic():
            granting_now = campaign_job.under_way(operator_id, name).filter(options__step=campaign_job.GRANT)
            granting_now.update(state=Job.State.FAILED, progress="It was stopped, because the campaign was cancelled.")
            job = queue.add(staff, Job.Kind.CAMPAIGN, f"Cancellation of campaign {name}", options)
            audit.record(staff, "cancelled a campaign", name, operator_id=operator_id)
    except Refusal as refusal:
        messages.error(request, sentence(refusal))
        return redirect(request.path)
    return redirect(page_of(job.id, "backoffice_job"))


def _show_grant(request: HttpRequest, grant: Grant) -> HttpResponse:
    if request.method == "POST":
        return _cancel_grant(request, grant)
    staff = staff_of(request)
    wins = visible(staff, Transaction).filter(
        operator=grant.operator_id, grant_id=grant.grant_id, operation=Operation.WIN
    )
    return page(
        request,
        "grant",
        f"Free rounds of {grant.player}",
        grant=grant,
        txns=waiting.marked(work.with_rounds(wins.order_by("-created_at")[:SHOWN_WINS])),
        may_cancel=staff.may(Right.GRANT) and vars(grant)["state"] in _CANCELLABLE,
    )


def _cancel_grant(request: HttpRequest, grant: Grant) -> HttpResponse:
    staff = staff_of(request, Right.GRANT)
    with transaction.atomic():
        if granting.cancel([grant.id]):
            text = f"{grant.grant_id}, of {grant.player}"
            audit.record(staff, "cancelled a grant", text, operator_id=grant.operator_id)
            messages.success(request, "It takes no more bets. What it has won is still paid.")
        else:
            messages.warning(request, "It had already ended, so nothing was done.")
    return redirect(request.path)
