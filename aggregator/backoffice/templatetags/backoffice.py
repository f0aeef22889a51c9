"""How values are shown, in templates and in lists alike. All of it is escaped."""

import re
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any
from urllib.parse import urlencode

from django import template
from django.db.models import Model
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from aggregator.backoffice.models import Proposal, Staff
from aggregator.backoffice.work import MOST_COUNTED, operation_name, was_held
from aggregator.billing import exchange
from aggregator.reconciliation.report import contents
from settlement.stakes import in_currency
from wallet.models import Alert, Game, Grant, Round, Transaction

register = template.Library()

_TONES = {
    "good": "confirmed settled done ok applied enabled healthy bound active ready paid",
    "warning": "pending waiting held flagged stale degraded unknown running outdated catching_up unbound open "
    "remedy_proposed may_have_been_paid awaits_review win_held cancelling proposed",
    "bad": "attention disputed abnormal failed failing down lost refused blocked",
}
_TONE_OF = {word: tone for tone, words in _TONES.items() for word in words.split()}
_OF_A_HELD_WIN = {"attention": "held", "reissued": "released"}
_SUITS = {"S": ("♠", "spades"), "H": ("♥", "hearts"), "D": ("♦", "diamonds"), "C": ("♣", "clubs")}
_LISTS_OF_ALERTS = {
    "overdue": "pending/",
    "attention": "attention/?operator={party}",
    "failed_adjustment": "transactions/?operator={party}&flag=adjustment",
    "grants_overdue": "grants/?overdue_at={party}",
    "large_win": "transactions/?operator={party}&flag=large",
    "disputed_provider_round": "rounds/?show=disputed",
    **{f"{what}_round": f"table-rounds/?show={what}&table={{party}}" for what in ("held", "abnormal", "disputed")},
}


@register.filter
def when(moment: datetime | str | None) -> str:
    if not moment:
        return ""
    moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    with suppress(OverflowError):  # An operator may write "for ever" as the last moment of the year 9999.
        moment = timezone.localtime(moment)
    return format_html("<time>{}</time>", f"{moment:%Y-%m-%d %H:%M:%S}")


@register.filter
def clock(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%H:%M:%S.%f}"[:-3]


@register.filter
def span(moment: datetime) -> str:
    """Between then and now, whichever is the earlier."""
    first, last = sorted((moment, timezone.now()))
    seconds = int((last - first).total_seconds())
    return f"{seconds} s" if seconds < 60 else timesince(first, last, depth=1)


@register.filter
def figure(amount: Decimal | str, currency: str) -> str:
    return f"{in_currency(Decimal(amount), currency):,f}"


@register.filter
def plain(number: Decimal) -> str:
    return f"{number:,f}"


@register.filter
def money(amount: Decimal | str, currency: str) -> SafeString:
    return format_html('<span class="money">{} <small>{}</small></span>', figure(amount, currency), currency)


@register.filter
def change(amount: Decimal | str, currency: str) -> SafeString:
    number = Decimal(amount)
    tone, sign = ("gain", "+") if number > 0 else ("loss", "\N{MINUS SIGN}") if number < 0 else ("", "")
    return format_html('<span class="change {}">{}{}</span>', tone, sign, money(number.copy_abs(), currency))


@register.filter
def rounded(amount: Decimal, currency: str) -> Decimal:
    return exchange.rounded(amount, currency)


@register.filter
def percent(number: Decimal) -> str:
    return f"{number:z,.2f}%"


@register.filter
def points(number: Decimal | None) -> str:
    """The difference between two percentages."""
    return "" if number is None else f"{number:+z,.2f}"


@register.filter
def count(number: int) -> str:
    return f"{number:,}" + "+" * (number == MOST_COUNTED)


@register.filter
def exactly(number: int) -> str:
    return f"{number:,}"


@register.filter
def badge(word: str) -> SafeString:
    return format_html('<span class="badge {}">{}</span>', _TONE_OF.get(word, ""), word.replace("_", " "))


@register.filter
def state(row: Transaction | Proposal) -> SafeString:
    """A transaction must come from `waiting.marked` to show its proposal."""
    if isinstance(row, Proposal):  # "Done" would suggest that the money has moved.
        return badge("approved" if row.state == Proposal.State.DONE else row.state)
    remedy = badge("remedy_proposed") if vars(row).get("proposal") else ""
    word = row.resolution or row.state
    return format_html("{} {}", badge(_OF_A_HELD_WIN.get(word, word) if was_held(row) else word), remedy)


@register.filter
def operation(txn: Transaction) -> str:
    return operation_name(txn)


@register.filter
def casino(row: Round | Transaction) -> str:
    return operator_and_brand(row.operator.code, row.brand)


@register.filter
def owed(amount: Decimal, currency: str) -> SafeString:
    if not amount:
        return format_html('<span class="quiet">{}</span>', "nothing")
    return format_html('<b class="owed">{}{}</b>', money(abs(amount), currency), " by the player" * (amount < 0))


@register.filter
def proposal_for(proposal: Proposal, staff: Staff) -> str:
    """An operator's staff cannot open one that concerns other operators too."""
    if staff.operator_id in (None, proposal.operator_id):
        return link(proposal, proposal.title)
    return f"{proposal.action.replace('_', ' ')}, proposed by the platform's staff"


@register.filter
def card(code: str) -> SafeString:
    rank, (symbol, suit) = code[:-1], _SUITS[code[-1]]
    html = '<span class="card {}" role="img" aria-label="{} of {}"><b>{}</b>{}</span>'
    return format_html(html, suit, rank, suit, rank, symbol)


@register.filter
def without_paths(text: str) -> str:
    """A failed check names its place in the event, for the feeder's engineer. Staff need only the fact."""
    return re.sub(r"data\.result\.(\S+): ", r"\1 ", text)


@register.filter
def heading(column: str) -> str:
    return contents.title(column)


@register.filter
def page_of(id: object, model: str) -> str:
    """`model` is as in "wallet_round"."""
    return reverse(f"admin:{model}_change", args=[id])


@register.filter
def link(row: Model, text: Any) -> SafeString:
    model = (row._meta.concrete_model or type(row))._meta
    return anchor(page_of(row.pk, f"{model.app_label}_{model.model_name}"), text)


@register.filter
def campaign_of(grant: Grant) -> str:
    return anchor(page_of(grant.id, "backoffice_campaign"), grant.campaign) if grant.campaign else ""


@register.filter
def player_of(row: Round | Grant) -> SafeString:
    return anchor(player_page(row.operator.code, row.player), row.player)


@register.simple_tag
def player_page(operator: str, name: str) -> str:
    """By name, since a player who has never played has no row."""
    return f"{reverse('admin:player')}?{urlencode({'operator': operator, 'name': name})}"


@register.filter
def alert_text(alert: Alert) -> str:
    has_cases = alert.cleared_at is None or alert.kind in ("failed_adjustment", "large_win")  # Time clears these.
    if has_cases and (path := _LISTS_OF_ALERTS.get(alert.kind)):
        return anchor(reverse("admin:index") + path.format(party=alert.party), alert.text)
    return alert.text


@register.filter
def thumbnail(url: str | None) -> SafeString:
    """Its page must go through `allow_thumbnails`. Behind it is a placeholder, for when there is none or it fails."""
    picture = '<img src="{}" alt="" loading="lazy" referrerpolicy="no-referrer" onerror="this.remove()">'
    icon = '<span class="material-symbols-outlined" aria-hidden="true">stadia_controller</span>'
    return format_html(f'<span class="thumbnail">{icon}{{}}</span>', format_html(picture, url) if url else "")


@register.filter
def game_title(game: Game, name: str = "") -> SafeString:
    html = '<span class="game">{}<span>{} <small>{}</small></span></span>'
    return format_html(html, thumbnail(game.thumbnail_url), name or game.name, game.code)


@register.filter
def game_state(game: Game) -> SafeString:
    is_new = game.disabled_as == Game.DisabledAs.NEW
    return badge("enabled" if game.enabled else "awaits_review" if is_new else game.disabled_as or "disabled")


def operator_and_brand(operator: str, brand: str | None) -> str:
    return f"{operator} / {brand}" if brand else operator


def anchor(address: str, text: object) -> SafeString:
    return format_html('<a class="link" href="{}">{}</a>', address, text)
