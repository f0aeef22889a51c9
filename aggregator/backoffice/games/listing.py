"""Providers' games."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.db.models.functions import Collate
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from aggregator.backoffice import work
from aggregator.backoffice.games import changes, finding, many
from aggregator.backoffice.games.form import GameForm
from aggregator.backoffice.lists.base import Chosen, Rows, column
from aggregator.backoffice.middleware import allow_thumbnails
from aggregator.backoffice.models import Staff
from aggregator.backoffice.setup.base import Button, Editor
from aggregator.backoffice.setup.forms import Saved
from aggregator.backoffice.templatetags.backoffice import game_state, game_title, link
from settlement.models import LIVE
from wallet.errors import Code, Refusal
from wallet.models import Game, Provider
from wallet.protocol import wire

SHOWN_PLACES = 3
MAX_ID_DIGITS = 10


def _places(codes: list[str]) -> str:
    if (more := len(codes) - SHOWN_PLACES) <= 0:
        return ", ".join(codes)
    html = '<span title="{}">{} <span class="quiet">+{}</span></span>'
    return format_html(html, ", ".join(codes), ", ".join(codes[:SHOWN_PLACES]), more)


def _maker(game: Game) -> str:
    return format_html("{} <small>{}</small>", game.provider.code, game.studio or "")


def _review(verdict: Callable[[changes.Games], changes.Effect], action: str, game: Game, _: HttpRequest) -> Saved:
    if not verdict(Game.objects.filter(id=game.id)).carry_out():
        raise Refusal(Code.INVALID_REQUEST, "it no longer awaits review")
    return Saved(game, action)


def _ask_about_ticked(change: str, _: Any, request: HttpRequest, games: Rows) -> HttpResponse:
    query = request.GET.copy()
    query["change"], query["ids"] = change, many.ALL
    if request.POST.get("select_across") != "1":
        query["ids"] = ",".join(request.POST.getlist("_selected_action"))
    return redirect(f"{reverse('admin:change_games')}?{query.urlencode()}")


@admin.register(Game)
class Games(Editor):
    slug, title, noun, editor = "games", "Games", "game", GameForm
    change_list_template = "backoffice/games.html"
    paginator = Paginator  # type: ignore[assignment]  # Before changing them all, staff must know how many there are.
    buttons = {
        "approve": Button(partial(_review, changes.approve, "approved")),
        "dismiss": Button(partial(_review, changes.dismiss, "dismissed")),
    }
    list_display = [
        column("Game", lambda game: game_title(game, link(game, game.name))),
        column("Provider", _maker),
        column("Category", lambda game: game.category),
        column("RTP", lambda game: f"{wire.plain(game.rtp)}%" if game.rtp else ""),
        column("Blocked in", lambda game: _places(sorted({*game.blocked_countries, *game.provider.blocked_countries}))),
        column("Certified for", lambda game: _places(game.jurisdictions or game.provider.jurisdictions)),
        column("State", game_state),
    ]

    def get_queryset(self, request: HttpRequest) -> Rows:
        return super().get_queryset(request).exclude(provider__code=LIVE)

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        return finding.filters(staff)

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        providers = Prefetch("provider", Provider.objects.only("code", "blocked_countries", "jurisdictions"))
        return finding.matching(rows, chosen).prefetch_related(providers).order_by(Collate("code", "C"))

    def panel(self, row: Game, staff: Staff) -> dict[str, Any]:
        return {"panel": "backoffice/parts/game.html", "game": row}

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {name: (partial(_ask_about_ticked, name), name, each.label) for name, each in changes.CHANGES.items()}

    def get_urls(self) -> list[URLPattern]:
        return [path("many/", self.admin_site.admin_view(self._change_many), name="change_games"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not all(id.isdecimal() and len(id) <= MAX_ID_DIGITS for id in request.POST.getlist("_selected_action")):
            raise BadRequest
        new_games = Game.objects.filter(work.NEW_GAMES).count()
        return allow_thumbnails(super().changelist_view(request, {"new_games": new_games}))

    def edit(self, request: HttpRequest, row: Any = None) -> HttpResponse:
        return allow_thumbnails(super().edit(request, row))

    def _change_many(self, request: HttpRequest) -> HttpResponse:
        return allow_thumbnails(many.change_many(request, self.get_queryset(request)))
