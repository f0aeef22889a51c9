"""Errors as pages. They read nothing from the database, which may be the trouble."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from aggregator.backoffice.asgi import is_page

Handler = Callable[[HttpRequest, Exception], HttpResponse]

_TEXTS = {400: "The request is malformed.", 404: "There is no such page or record, or it is not yours to see."}


def error_page(status: int, text: str) -> HttpResponse:
    context = {"title": HTTPStatus(status).phrase, "text": text}
    return HttpResponse(render_to_string("backoffice/error.html", context), status=status)


def or_else(status: int, for_the_api: Handler) -> Handler:
    def handle(request: HttpRequest, exception: Exception) -> HttpResponse:
        if not is_page(request.path):
            return for_the_api(request, exception)
        if isinstance(exception, DisallowedHost):
            return error_page(status, "This host name is not in Croupier's ALLOWED_HOSTS setting.")
        if isinstance(exception, RequestDataTooBig):
            return error_page(status, "The form has too much text in it. Go back, and upload a long list as a file.")
        return error_page(status, _TEXTS[status])

    return handle


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(403, "Your role does not allow this.")


def failed(request: HttpRequest) -> HttpResponse:
    return error_page(500, "Croupier failed to handle the request. Its log has the cause.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page(403, f"The form has expired, or came from another site. Go back and reload it. ({reason})")


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    return error_page(429, f"Too many wrong passwords or codes. Try again in {minutes} minutes.")
