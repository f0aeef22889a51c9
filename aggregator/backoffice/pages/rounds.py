"""A round's page, where it is investigated and decided."""

from collections import defaultdict
from copy import deepcopy
from typing import Any
from urllib.parse import urlencode

import msgspec
from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from aggregator.backoffice import held_wins, work
from aggregator.backoffice.access import staff_of
from aggregator.backoffice.decisions import proposals, replies, steps, waiting
from aggregator.backoffice.models import Action, Right
from aggregator.backoffice.pages import hands, story
from aggregator.backoffice.pages.base import ReadField, page, sentence
from aggregator.backoffice.pages.case import Case
from aggregator.backoffice.pages.reasons import ReasonForm
from aggregator.backoffice.pages.replay import has_replay
from aggregator.backoffice.summaries import Summary, summarised
from settlement.games.cards import checked_card
from settlement.games.game import Contradiction
from settlement.models import Bet, RoundState, TableRound
from wallet.archive_keys import Archived
from wallet.configuration import stored_units
from wallet.errors import Refusal
from wallet.models import Player, Round

SHOWN_BETS = 100
SHOWN_HELD_WINS = 10

_STEPS = {
    "note": (steps.annotate, Right.DISPUTE, "It is in the round's story."),
    "dispute": (steps.dispute, Right.DISPUTE, "The dispute is raised. The platform's staff will decide it."),
    "uphold": (steps.uphold, Right.DECIDE, "The round is upheld. No money moves."),
    "close": (steps.close, Right.DECIDE, "The round is closed. No money moves."),
}


class StepForm(ReasonForm):
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, request: HttpRequest, case: Case) -> None:
        version = case.table_round.version if case.table_round else case.round and case.round.last_position
        reader = case.round.operator if case.round else case.staff.operator
        may_reply = case.round is None and case.staff.may(Right.DECIDE)
        super().__init__(request.POST.copy() or None, reader, case.table_round if may_reply else None)
        self.initial["version"] = version
        self.fields["reason"].label = "Note or reason"
        if request.POST.get("step") == "note" and request.POST.get("reply", "").strip() and "reply" in self.fields:
            self.fields["reason"].required = False


def show(request: HttpRequest, case: Case) -> HttpResponse:
    form = StepForm(request, case)
    if request.POST and _take_step(request, case, form):
        return redirect(request.path)
    round, dealt = case.round, case.table_round
    proposals.end_outdated(case.waiting_proposals())
    moments, is_cut_short = story.story(case)
    summary = summarised([round])[0] if round else None
    marks = set(summary.marks if summary else work.marks_of(dealt) if dealt else ())
    if round and work.is_stale(round):
        marks.add("stale")
    held = waiting.marked(case.transactions().filter(work.HELD_WINS).select_related("round")[:SHOWN_HELD_WINS])
    holds = held_wins.what_to_weigh(held)
    return page(
        request,
        "round",
        f"Round of {round.player}" if round else f"Round {dealt and dealt.key} of {dealt and dealt.table}",
        **{"round": round, "dealt": dealt, "summary": summary, "marks": sorted(marks), "form": form},
        **{"moments": moments, "is_cut_short": is_cut_short, "layouts": hands.history(dealt) if dealt else []},
        problems=story.problems(moments) if dealt and work.needs_ruling(dealt) else [],
        **(_partners_terms(round) if round else {}),
        players=_players(case),
        shown_bets=SHOWN_BETS,
        unfinished=work.unfinished(case.transactions(), dealt),
        reply=None
        if case.staff.is_platform
        else case.staff_actions().filter(action__startswith=replies.REPLIED).last(),
        bet_count=work.counted(case.bets()),
        proposals=case.waiting_proposals().defer("preview"),
        held=[(txn, holds[txn.id]) for txn in held],
        may_release=case.staff.may(Right.REMEDY),
        may_dispute=case.staff.may(Right.DISPUTE),
        may=_decisions(case, marks) if case.staff.may(Right.DECIDE) else {},
    )


def type_cards(request: HttpRequest, round: TableRound) -> HttpResponse:
    """Staff give only the cards. The game's own rules work out the rest, so that it cannot contradict them."""
    staff_of(request, Right.DECIDE)
    game = round.table.rules
    known = round.cards or game.cards(game.read(round.result or {}, complete=False))
    form = forms.Form(request.POST or None, initial=dict(known))
    for position in game.positions:
        widget = forms.TextInput({"size": 3, "autocapitalize": "characters", "autocomplete": "off"})
        form.fields[position] = ReadField(
            lambda text: checked_card(text.upper()), required=False, label=position, widget=widget
        )
    if form.is_bound:
        form.full_clean()
        cards = {position: card for position, card in form.cleaned_data.items() if card}
        for position, earlier in game.repeated(cards).items():
            form.add_error(position, f"{cards[position]} is also at {earlier}, and the game has one deck.")
        if form.is_valid() and _accepts_cards(form, round, cards):
            asked = {"action": Action.SETTLE, "table_round": round.id, "cards": ",".join(map(":".join, cards.items()))}
            return redirect(f"{reverse('admin:propose')}?{urlencode(asked)}")
    rows = {name: [form[at] for at in game.positions if at.startswith(start)] for start, name in game.hands.items()}
    return page(request, "cards", f"Type the cards of round {round.key}", form=form, rows=rows, dealt=round)


def _accepts_cards(form: forms.Form, round: TableRound, cards: dict[str, str]) -> bool:
    """It tries the preview here, where a refusal leaves the cards in their fields."""
    try:
        result = msgspec.to_builtins(round.table.rules.result_of(cards))
        proposals.draft(Action.SETTLE, table_round=round, arguments={"result": result, "complete": True})
    except Contradiction as contradiction:
        position, _, cause = str(contradiction).partition(": ")
        form.add_error(position, sentence(cause))
    except Archived:
        raise
    except Refusal as refusal:
        form.add_error(None, sentence(refusal))
    return form.is_valid()


def _partners_terms(round: Round) -> dict[str, Any]:
    """What the provider and the wallet see in place of the ledger's player, round and currency."""
    codes = {"provider": round.session.provider_unit, "wallet": round.session.wallet_unit}
    player_id = (
        Player.objects.filter(operator=round.operator_id, name=round.player).values_list("id", flat=True).first()
    )
    return {
        "player_id": player_id,
        "has_replay": bool(player_id) and has_replay(round),
        "units": {party: unit for party, code in codes.items() for unit in stored_units() if unit.code == code},
    }


def _players(case: Case) -> list[tuple[Summary, list[tuple[Bet, Any]]]]:
    """Each with their bets, and each bet with what its wagers return by the result."""
    bets: dict[Round, list[tuple[Bet, Any]]] = defaultdict(list)
    for bet in case.bets().prefetch_related("transaction__round")[:SHOWN_BETS]:
        returns = bet.returns or [None] * len(bet.wagers)
        bets[bet.transaction.round].append((bet, zip(bet.wagers, returns, strict=True)))
    return [(summary, bets[summary.round]) for summary in summarised(bets)]


def _decisions(case: Case, marks: set[str]) -> dict[str, Any]:
    """A table round is everybody's, so it is decided on its own page and not on one player's."""
    if (dealt := case.table_round) is None:
        may_refund = marks & {"disputed", "stale"} or (case.round and work.has_refundable_held_win(case.round))
        return {"uphold": "disputed" in marks, "close": "stale" in marks, "refund": bool(may_refund)}
    if not work.needs_ruling(dealt):
        return {}
    if case.round:
        return {"go_to_table": True}
    return {"uphold": dealt.is_decided, "settle": dealt.state != RoundState.VOIDED}


def _take_step(request: HttpRequest, case: Case, form: StepForm) -> bool:
    if request.POST.get("step") not in _STEPS:
        raise BadRequest
    step, right, done = _STEPS[request.POST["step"]]
    staff = staff_of(request, right)
    if not form.is_valid():
        return False
    seen = deepcopy(case.subject)  # as it was when the page was drawn
    if seen.table_round:
        seen.table_round.version = form.cleaned_data["version"]
    elif seen.round:
        seen.round.last_position = form.cleaned_data["version"]
    try:
        with transaction.atomic():
            if reason := form.cleaned_data["reason"]:
                step(staff, seen, reason)
            replies.send(staff, seen.about.get("table_round_id"), **form.typed_reply())
    except Archived:
        raise
    except Refusal as refusal:
        form.add_error(None, sentence(refusal))
        form.data["version"] = form.initial["version"]  # type: ignore[index]  # The page now shows the round anew.
        return False
    messages.success(request, done)
    return True
