"""The probes that a load balancer asks."""

import asyncio

from django.db import connection
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wallet import database
from wallet.configuration import configuration
from wallet.errors import Code
from wallet.protocol.responses import error_response, json_response

READY_DEADLINE_S = 2


async def alive(request: Request) -> Response:
    return json_response({"status": "alive"})


async def ready(request: Request) -> Response:
    """A bet needs a writable, migrated database and readable secrets. It does not need Redis."""
    try:
        async with asyncio.timeout(READY_DEADLINE_S):
            await configuration.acurrent()
            is_ready = await database.in_thread(_is_writable)
    except Exception:
        is_ready = False
    if not is_ready:
        message = "the database is unreachable, read-only or not migrated, or its secrets cannot be decrypted"
        return error_response(Code.UNAVAILABLE, message)
    return json_response({"status": "ready"})


def _is_writable() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SHOW transaction_read_only")
        return bool(cursor.fetchone() == ("off",))


routes = [Route("/healthz", alive), Route("/readyz", ready)]
