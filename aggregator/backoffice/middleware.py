"""What holds for every page of the back office."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from aggregator.archive.reading import Unreadable
from aggregator.backoffice.asgi import is_page
from aggregator.backoffice.models import Staff
from aggregator.backoffice.pages.errors import error_page
from wallet import database

# The theme needs inline scripts and eval. Nothing may come from another site, or go to one, but for thumbnails.
CONTENT_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval'; img-src 'self' data:{}; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

Handler = Callable[[HttpRequest], HttpResponse]


class Outer:
    """It goes first, so that it meets an outage before the session does, and sees every cookie."""

    def __init__(self, inner: Handler) -> None:
        self._inner = inner

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not is_page(request.path):
            return self._inner(request)
        if any("\0" in text for text in (request.path, *request.GET, *request.GET.values())):
            return error_page(400, "The address has a NUL character in it.")
        try:
            database.renew_pool_if_dead()
        except database.OUTAGES:
            return _unavailable()
        response = self._inner(request)
        response.setdefault("Content-Security-Policy", CONTENT_POLICY.format(""))
        if not request.is_secure():  # Over plain HTTP, as in the demo, a secure cookie would never come back.
            for cookie in response.cookies.values():
                cookie["secure"] = ""
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Unreadable) and is_page(request.path):
            return error_page(503, "Some of this is archived, and the archive cannot be read now. Try again later.")
        is_outage = isinstance(error, database.OUTAGES) or database.is_read_only(error)
        return _unavailable() if is_page(request.path) and is_outage else None


class Inner:
    """It goes last, where the account is known."""

    def __init__(self, view: Handler) -> None:
        self._view = view

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (is_page(request.path) and isinstance(staff := request.user, Staff)):
            return self._view(request)
        enrol = reverse("admin:second_factor")
        must_enrol = settings.CROUPIER_REQUIRE_TOTP and not staff.totp_secret
        if must_enrol and request.path not in (enrol, reverse("admin:logout")):
            return redirect(enrol)
        with timezone.override(staff.operator.time_zone if staff.operator else "UTC"):
            return self._view(request)


def allow_thumbnails(response: HttpResponse) -> HttpResponse:
    """Only on the pages that show them may the browser fetch pictures from other sites."""
    response["Content-Security-Policy"] = CONTENT_POLICY.format(" https: http:")
    return response


def _unavailable() -> HttpResponse:
    return error_page(503, "The database cannot be reached or is busy. Go back and try again.")
