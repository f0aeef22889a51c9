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
            await database.in_thread(_try_a_write)
    except Exception:
        message = "the database is unreachable, read-only or not migrated, or its secrets cannot be decrypted"
        return error_response(Code.UNAVAILABLE, message)
    return json_response({"status": "ready"})


def _try_a_write() -> None:
    """It changes no row. On a read-only connection it fails as a bet would, and that connection is replaced."""
    with connection.cursor() as cursor:
        cursor.execute("UPDATE wallet_heartbeat SET beat_at = beat_at WHERE false")


routes = [Route("/healthz", alive), Route("/readyz", ready)]
