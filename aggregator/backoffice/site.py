from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, include, path, re_path, reverse
from unfold.sites import UnfoldAdminSite

from aggregator.backoffice import archived, menu
from aggregator.backoffice.billing import draft, month_end
from aggregator.backoffice.business import page as business
from aggregator.backoffice.games import why_not
from aggregator.backoffice.login import Login
from aggregator.backoffice.once import View, once
from aggregator.backoffice.pages import (
    game_lists,
    home,
    jobs,
    maintenance,
    password,
    players,
    proposals,
    rates,
    reports,
    search,
    second_factor,
)
from aggregator.backoffice.promotions import new_campaign


class Site(UnfoldAdminSite):  # type: ignore[misc]
    def admin_view(self, view: View, cacheable: bool = False) -> Any:
        return super().admin_view(once(archived.restoring(view)), cacheable)

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Only these. The admin's autocomplete, history and shortcuts would each be a way round the scoping."""
        pages: list[tuple[str, str, Any]] = [
            ("", "index", home.home),
            ("search/", "search", search.search),
            ("why-not-offered/", "why_not_offered", why_not.explain),
            ("propose/", "propose", proposals.propose),
            ("business/", "business", business.show),
            ("report/", "report", reports.ask_for_report),
            ("statement/", "statement", reports.upload_statement),
            ("month-end/", "month_end", month_end.show),
            ("month-end/draft/", "draft", draft.show),
            ("rates/", "rates", rates.show),
            ("import-games/", "import_games", game_lists.import_games),
            ("new-campaign/", "campaign", new_campaign.new_campaign),
            ("players/", "player", players.show),
            ("players/grant/", "grant_to_player", players.grant),
            ("maintenance/", "maintenance", maintenance.show),
            ("files/<uuid:id>/<str:name>", "file", jobs.job_file),
            ("second-factor/", "second_factor", second_factor.enrol),
            ("password/", "password_change", password.change),
            ("password/done/", "password_change_done", self.password_change_done),
            ("logout/", "logout", self.logout),
            ("jsi18n/", "jsi18n", self.i18n_javascript),
        ]
        return [
            path("login/", self.login, name="login"),
            *(path(route, self.admin_view(view), name=name) for route, name, view in pages),
            *(path(f"{listing.slug}/", include(listing.urls)) for listing in self._registry.values()),
            re_path(r"(?P<url>.*)$", self.admin_view(self.catch_all_view)),
        ]

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponseBase:
        if request.method == "GET" and self.has_permission(request):
            return redirect("admin:index")
        return Login.as_view(extra_context=self.each_context(request) | {"title": "Log in"})(request)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return []

    def get_sidebar_list(self, request: HttpRequest) -> list[dict[str, Any]]:
        return menu.groups(request, {listing.slug: listing for listing in self._registry.values()})

    def _get_account_links(self, request: HttpRequest) -> list[dict[str, str]]:
        links = {"password_change": "Change password", "second_factor": "Second factor"}
        return [{"title": title, "link": reverse(f"admin:{name}")} for name, title in links.items()]
