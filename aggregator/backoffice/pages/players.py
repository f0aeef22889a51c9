"""A player's page. It is found by operator and name, so that one who has never played can be blocked or granted."""

from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from aggregator.archive.reading import complete_from
from aggregator.backoffice import audit, player_totals, work
from aggregator.backoffice.access import staff_of, visible
from aggregator.backoffice.models import Right, Staff
from aggregator.backoffice.pages.base import MomentField, ReadField, add_refusal, page, pairs, sentence
from aggregator.backoffice.promotions.terms import TermsForm
from aggregator.backoffice.summaries import summarised
from aggregator.backoffice.templatetags.backoffice import player_page
from aggregator.promotions import granting, reading
from wallet import controls
from wallet.archive_keys import Key
from wallet.errors import Refusal
from wallet.models import Block, Erasure, Operator, Player, Round, Session
from wallet.protocol import wire

SHOWN_ROWS = 20
MAX_REASON_LENGTH = 500


class WhoForm(forms.Form):
    name = ReadField(wire.identifier, strip=False, label="Player", help_text="The operator's name for them, in full.")

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.GET or None)
        self.operators = visible(staff_of(request), Operator).only("code", "name")
        codes = list(self.operators.order_by("code").values_list("code", flat=True))
        self.fields["operator"] = forms.ChoiceField(choices=[("", "Choose")] * (len(codes) != 1) + pairs(codes))
        self.order_fields(["operator"])

    def player(self) -> tuple[Operator, str]:
        """A pasted name often brings a space along, and a name may have one of its own."""
        if not self.is_valid():
            raise Http404
        operator, name = self.operators.get(code=self.cleaned_data["operator"]), self.cleaned_data["name"]
        is_exact = (
            Player.objects.filter(operator=operator, name=name).exists()
            or Block.objects.filter(operator=operator, player=name).exists()
        )
        return operator, name if is_exact else name.strip() or name


class BlockForm(forms.Form):
    reason = ReadField(
        lambda text: wire.text(text, MAX_REASON_LENGTH), required=False, help_text="Providers are never told it."
    )
    until = MomentField("If empty: until it is lifted.", required=False)


def show(request: HttpRequest) -> HttpResponse:
    staff, who = staff_of(request), WhoForm(request)
    if not who.is_valid() and request.method != "POST":
        if request.GET.get("operator") and "operator" in who.errors:
            raise Http404
        return page(request, "find_player", "Find a player", form=who)
    operator, name = who.player()
    form = BlockForm(request.POST if request.POST.get("step") == "block" else None)
    if request.method == "POST" and _take_step(request, operator, name, form):
        return redirect(player_page(operator.code, name))
    now = timezone.now()
    block = controls.blocks_of(operator.id, [name]).get(name)
    player_id = Player.objects.filter(operator=operator, name=name).values_list("id", flat=True).first()
    erasure = Erasure.objects.filter(player=player_id).defer("identifiers").first() if player_id else None
    blocks = Block.objects.filter(operator=operator, player__in=controls.stored_names(operator.id, [name]))
    sessions = Session.objects.defer("token", "operator_token").prefetch_related("game")
    return page(
        request,
        "player",
        f"Player {name}",
        operator=operator,
        name=name,
        form=form,
        now=now,
        player_id=player_id,
        erasure=erasure,
        block_in_force=block if block and block.applies_at(now) else None,
        totals=player_totals.of_player(operator.id, name),
        most_transactions=player_totals.MOST_TRANSACTIONS,
        summaries=summarised(work.newest_of_players(Round.objects.filter(operator=operator), [name])[:SHOWN_ROWS]),
        complete_from=player_id and complete_from(operator.id, [Key.PLAYER.of(player_id)]),
        sessions=_latest(sessions, operator, name),
        grants=_latest(reading.grants(), operator, name),
        blocks=blocks.order_by("-id")[:SHOWN_ROWS],
        may_block=staff.may(Right.BLOCK) and not erasure,
        may_grant=staff.may(Right.GRANT) and not erasure,
        may_erase=staff.may(Right.ERASE) and player_id and not erasure,
    )


def grant(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request, Right.GRANT)
    (operator, name), form = WhoForm(request).player(), TermsForm(request.POST or None)
    if form.is_valid() and (asked := form.terms(operator.id, f"staff-{uuid4()}", name)):
        with transaction.atomic():
            [result] = granting.grant(operator.id, [asked])
            if not isinstance(result, Refusal):
                gift = f"{asked.count:,} free rounds of {asked.stake:f} {asked.currency}"
                audit.record(staff, "granted", f"{gift} to {name}, as {asked.grant_id}", operator_id=operator.id)
                messages.success(request, f"Granted: {gift}.")
                return redirect(player_page(operator.code, name))
        add_refusal(form, result)
    return page(request, "grant_to_player", f"Free rounds for {name}", form=form, operator=operator, name=name)


def _latest(rows: Any, operator: Operator, name: str) -> list[Any]:
    """With a range, for the reason in `work.newest_of_players`."""
    return list(rows.filter(operator=operator, player__range=(name, name)).order_by("-player", "-id")[:SHOWN_ROWS])


def _take_step(request: HttpRequest, operator: Operator, name: str, form: BlockForm) -> bool:
    staff = staff_of(request, Right.BLOCK)
    if form.is_bound and not form.is_valid():
        return False
    try:
        messages.success(request, _carry_out(staff, request.POST.get("step"), operator.id, name, form))
    except Refusal as refusal:
        if form.is_bound:
            add_refusal(form, refusal)
            return False
        messages.error(request, sentence(refusal))
    return True


@transaction.atomic
def _carry_out(staff: Staff, step: str | None, operator_id: int, name: str, form: BlockForm) -> str:
    """Returns what to tell the member of staff."""
    if step == "block":
        until = form.cleaned_data["until"]
        controls.block(operator_id, name, form.cleaned_data["reason"], until)
        text = f"Player {name}, until {until:%Y-%m-%d %H:%M %Z}" if until else f"Player {name}"
        audit.record(staff, "blocked", text, operator_id=operator_id)
        return "The player can no longer launch a game or bet. What they are owed is still paid."
    if step == "unblock":
        controls.unblock(operator_id, name)
        audit.record(staff, "unblocked", f"Player {name}", operator_id=operator_id)
        return "The block is lifted."
    if step == "end_sessions":
        count = controls.end_sessions(Session.objects.filter(operator=operator_id, player=name))
        audit.record(staff, "ended sessions", f"{count:,} of player {name}", operator_id=operator_id)
        return f"Sessions ended: {count:,}."
    raise BadRequest
