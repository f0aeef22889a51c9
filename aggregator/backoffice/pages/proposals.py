"""The preview of whatever moves money, and the page on which a second person answers it."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import Any
from uuid import UUID

import msgspec
from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from aggregator.archive import finding
from aggregator.backoffice import archived, work
from aggregator.backoffice.access import one_of, staff_of, visible
from aggregator.backoffice.decisions import erasures, plans, proposals, waiting
from aggregator.backoffice.models import Action, Proposal, Staff
from aggregator.backoffice.pages import hands
from aggregator.backoffice.pages.base import ReadField, page, sentence
from aggregator.backoffice.pages.reasons import ReasonForm
from aggregator.backoffice.templatetags.backoffice import page_of, player_page
from aggregator.backoffice.templatetags.billing import month_end_page
from aggregator.billing.models import Invoice
from aggregator.reconciliation import months
from settlement.games.cards import checked_card
from settlement.games.game import Contradiction
from settlement.models import TableRound
from wallet.archive_keys import Archived
from wallet.errors import Refusal
from wallet.models import Erasure, Player, Round, Transaction
from wallet.rules.records import Operation

SHOWN_LINES = 200

_ATTENTION = "admin:backoffice_refusedoperation_changelist"


def _cards(text: str) -> dict[str, str]:
    return {position: checked_card(card) for position, _, card in (part.partition(":") for part in text.split(","))}


class Asked(forms.Form):
    """Links and buttons fill it in. It is sent again with the reason, and the preview is then made anew."""

    action = forms.ChoiceField(choices=Action.choices)
    table_round = forms.UUIDField(required=False)
    rev = forms.IntegerField(required=False)
    cards = ReadField(_cards, required=False)
    round = forms.UUIDField(required=False)
    ids = ReadField(lambda text: sorted({UUID(id) for id in text.split(",")}), required=False)
    wallet_paid = forms.BooleanField(required=False)
    month = ReadField(months.month, required=False)
    parties = ReadField(lambda text: sorted(set(text.split(","))), required=False)  # each as in "operator:lucky"
    invoice = forms.IntegerField(required=False)
    player_id = forms.CharField(required=False)
    id = forms.UUIDField(required=False)  # of the proposal to be
    seen = forms.CharField(required=False)  # the digest of its preview


def propose(request: HttpRequest) -> HttpResponse:
    return preview(request, request.POST or request.GET, request.POST or None)


def preview(request: HttpRequest, values: Mapping[str, Any], typed: QueryDict | None = None) -> HttpResponse:
    if not (checked := Asked(values)).is_valid():
        raise BadRequest
    asked = checked.cleaned_data
    staff = staff_of(request, proposals.right_for(asked["action"]))
    subject, back = _subject(staff, asked)
    try:
        if asked["action"] == Action.ERASE:
            player = Player.objects.get(id=asked["player_id"])
            erasures.restore_disputed(player.operator_id, player.name)
        draft = proposals.draft(asked["action"], **subject)
    except Archived:
        raise
    except Refusal as refusal:
        if twin := visible(staff, Proposal).filter(id=asked["id"]).first():
            return _go_to(twin)  # The first of two clicks has made it.
        if typed:
            (refused := forms.Form(typed)).add_error(None, sentence(refusal))
            return page(request, "not_proposed", "Nothing was proposed", form=refused, typed=typed, back=back)
        messages.error(request, sentence(refusal))
        return redirect(back)
    draft.id = asked["id"] or draft.id
    form = ReasonForm(typed, draft.operator, draft.table_round)
    if draft.action == Action.CREDIT:
        form.fields["reason"].help_text = "It is printed on the credit note, so the other party will read it."
    if typed and asked["seen"] != _digest(draft):
        form.add_error(None, "The facts have changed since your preview. Here it is again; nothing has moved.")
    elif form.is_valid():
        draft.arguments |= {"reply": form.typed_reply()} if form.typed_reply() else {}
        try:
            return _go_to(proposals.propose(staff, draft, form.cleaned_data["reason"]))
        except Archived:
            raise
        except Refusal as refusal:
            form.add_error(None, sentence(refusal))
    hidden = {name: values[name] for name in Asked.base_fields if name in values}
    hidden |= {"id": draft.id, "seen": _digest(draft)}
    needs_approval = settings.CROUPIER_SECOND_APPROVER
    context = {"form": form, "hidden": hidden, "back": back, "needs_approval": needs_approval}
    return page(request, "preview", draft.title, **_shown(draft), **context)


def show(request: HttpRequest, proposal: Proposal) -> HttpResponse:
    staff, form = staff_of(request), ReasonForm(request.POST if "reject" in request.POST else None, proposal.operator)
    try:
        if "approve" in request.POST:
            return _go_to(proposals.approve(staff, proposal))
        if form.is_valid():
            return _go_to(proposals.reject(staff, proposal, form.cleaned_data["reason"]))
    except Archived:
        raise
    except Refusal as refusal:
        messages.error(request, f"It cannot be approved. {sentence(refusal)}")
    proposals.end_outdated(Proposal.objects.filter(id=proposal.id))
    proposal.refresh_from_db()
    is_waiting = proposal.state == Proposal.State.WAITING
    is_being_issued = is_waiting and waiting.is_being_issued(proposal)
    may_answer = is_waiting and not is_being_issued and staff.may(proposals.right_for(proposal.action))
    is_own, bar = proposal.proposed_by_id == staff.id, may_answer and proposals.why_not_approver(staff, proposal)
    form.fields["reason"].label = f"Reason to {'withdraw' if is_own else 'reject'} it"
    context = {"form": form, "may_answer": may_answer, "is_own": is_own, "why_not_approver": bar and sentence(bar)}
    if proposal.action in waiting.INVOICING:
        context |= {"is_being_issued": is_being_issued, "job": is_waiting and waiting.approval_jobs(proposal).last()}
    elif proposal.state == Proposal.State.DONE:
        context |= _aftermath(proposal)
    return page(request, "proposal", proposal.title, **_shown(proposal), **context)


def _aftermath(proposal: Proposal) -> dict[str, Any]:
    """An approval only records operations. The wallet may yet refuse them."""
    seen = msgspec.convert(proposal.preview, plans.Preview)
    round_ids = {line.round_id for line in seen.lines}
    txns = Transaction.objects.filter(round__in=round_ids)
    if seen.ids:
        chosen = Transaction.objects.filter(id__in=seen.ids)
        txns = txns.filter(root__in=[txn.root_id or txn.id for txn in chosen]).exclude(id__in=seen.ids)
    txns = txns.filter(created_at__gte=proposal.proposed_at).exclude(operation=Operation.BET)
    # Those that are not through come first.
    shown = txns.alias(is_open=Q(state__in=work.OPEN_STATES)).order_by("-is_open", "created_at", "id")[:SHOWN_LINES]
    return {
        "txns": waiting.marked(work.with_rounds(shown)),
        "unfinished": work.unfinished(txns, proposal.table_round),
        "archived_rounds": len(round_ids) - Round.objects.filter(id__in=round_ids).count(),
    }


def _subject(staff: Staff, asked: dict[str, Any]) -> tuple[dict[str, Any], str]:
    """What the action is about, and the page to go back to."""
    if asked["action"] in waiting.INVOICING:
        return _invoicing_subject(staff, asked)
    if asked["action"] == Action.ERASE:
        player = one_of(visible(staff, Player), asked["player_id"])
        return {"arguments": {"player_id": player.id}}, player_page(player.operator.code, player.name)
    if asked["action"] == Action.REFUND:
        with finding.in_ledger(archived.own_id_keys(asked["round"]), staff.operator_id):
            round = one_of(visible(staff, Round), asked["round"])
        return {"round": round}, page_of(round.id, "wallet_round")
    if asked["action"] in (Action.SETTLE, Action.VOID):
        dealt = one_of(visible(staff, TableRound), asked["table_round"])
        arguments = _result(dealt, asked) if asked["action"] == Action.SETTLE else {}
        return {"table_round": dealt, "arguments": arguments}, page_of(dealt.id, "settlement_tableround")
    ids = asked["ids"] or []
    if not 0 < len(ids) <= plans.MOST_OPERATIONS:
        raise BadRequest
    if visible(staff, Transaction).filter(id__in=ids).count() != len(ids):
        raise Http404
    back = page_of(ids[0], "wallet_transaction") if len(ids) == 1 else reverse(_ATTENTION)
    return {"arguments": {"ids": list(map(str, ids)), "wallet_paid": asked["wallet_paid"]}}, back


def _invoicing_subject(staff: Staff, asked: dict[str, Any]) -> tuple[dict[str, Any], str]:
    if asked["action"] == Action.CREDIT:
        invoice = one_of(visible(staff, Invoice).defer("pdf"), asked["invoice"])
        parties = [f"{invoice.role}:{invoice.party.code}"]
        arguments = {"month": f"{invoice.month_id:%Y-%m}", "parties": parties, "number": invoice.number}
        return {"arguments": arguments}, page_of(invoice.number, "billing_invoice")
    if not (asked["month"] and asked["parties"]):
        raise BadRequest
    arguments = {"month": f"{asked['month']:%Y-%m}", "parties": asked["parties"]}
    return {"arguments": arguments}, month_end_page(asked["month"])


def _result(round: TableRound, asked: dict[str, Any]) -> dict[str, Any]:
    if asked["cards"]:
        try:
            return {"result": msgspec.to_builtins(round.table.rules.result_of(asked["cards"])), "complete": True}
        except Contradiction:
            raise BadRequest from None
    revision = round.revisions.filter(rev=asked["rev"]).values("result", "complete").first()
    if revision is None:
        raise Http404
    return dict(revision)


def _shown(proposal: Proposal) -> dict[str, Any]:
    seen = msgspec.convert(proposal.preview, plans.Preview)
    totals: dict[tuple[str, str], list[Decimal]] = defaultdict(lambda: [Decimal(0)] * 3)
    for line in seen.lines:
        sums = totals[line.operator, line.currency]
        sums[line.change < 0] += line.change
        sums[2] += line.change
    layout = None
    if proposal.table_round and (result := proposal.arguments.get("result")) is not None:
        game = proposal.table_round.table.rules
        layout = hands.lay_out(game, "The result to settle on", result, complete=proposal.arguments["complete"])
    player_id = proposal.arguments.get("player_id")
    return {
        "player": player_id and Player.objects.get(id=player_id),
        "erasure": player_id and Erasure.objects.filter(player=player_id).defer("identifiers").first(),
        "proposal": proposal,
        "warnings": seen.warnings,
        "totals": [(*owner, *sums) for owner, sums in sorted(totals.items())],
        "lines": seen.lines[:SHOWN_LINES],
        "more_lines": max(0, len(seen.lines) - SHOWN_LINES),
        "layout": layout,
        "invoices": seen.invoices,
    }


def _digest(proposal: Proposal) -> str:
    return hashlib.sha256(msgspec.json.encode(proposal.preview)).hexdigest()


def _go_to(proposal: Proposal) -> HttpResponse:
    return redirect(page_of(proposal.id, "backoffice_proposal"))
