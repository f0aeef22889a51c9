"""What comes before Django: the pages' assets, and how much a browser may send."""

from html import escape

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from aggregator.billing.rates import reading as rate_files
from aggregator.promotions import player_lists
from aggregator.providers import game_lists
from wallet import database
from wallet.errors import Code, Refusal

MAX_FORM_BYTES = 1024 * 1024
MAX_UPLOAD_MIB = 256
# For each page that takes a file: its limit in MiB, and what to do with a larger one.
_UPLOADS = {
    "/admin/statement/": (MAX_UPLOAD_MIB, "split it, or match it with `croupier reconcile`"),
    "/admin/import-games/": (game_lists.MAX_MIB, "split it"),
    "/admin/rates/": (rate_files.MAX_MIB, "split it"),
    "/admin/new-campaign/": (player_lists.MAX_MIB, "split it, and grant each part under the same name"),
}

# The theme's files stand in for some of the admin's, so it comes first.
_WITH_ASSETS = ("aggregator.backoffice", "unfold", "django.contrib.admin")
routes = [Mount("/static", StaticFiles(packages=[(package, "static") for package in _WITH_ASSETS]))]


def is_page(path: str) -> bool:
    return path == "/admin" or path.startswith("/admin/")


async def admits_upload(scope: Scope) -> bool:
    """Whether Django may spool this body to disk. Only somebody who has logged in may use that much room."""
    if scope["method"] != "POST" or scope["path"] not in _UPLOADS:
        return False
    request = HTTPConnection(scope)
    size_bytes = int(request.headers.get("content-length", 0))  # The server reads no more than this.
    if size_bytes <= MAX_FORM_BYTES:
        return False
    session = SessionStore(request.cookies.get(settings.SESSION_COOKIE_NAME))
    if not await database.in_thread(session.get, SESSION_KEY):
        raise Refusal(Code.UNAUTHORIZED, "your session has ended; log in, and send the file again")
    limit_mib, advice = _UPLOADS[scope["path"]]
    if size_bytes > limit_mib * 1024 * 1024:
        raise Refusal(Code.TOO_LARGE, f"the file is over the limit of {limit_mib} MiB; {advice}")
    return True


def refused(refusal: Refusal) -> HTMLResponse:
    return HTMLResponse(
        f"<!DOCTYPE html><title>Refused</title>Refused: {escape(refusal.message)}.", refusal.code.status
    )
