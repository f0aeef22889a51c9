"""The probes that a load balancer asks."""

import asyncio

from django.db import connection, transaction
from psycopg.errors import ProtocolViolation
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wallet import database
from wallet.configuration import configuration
from wallet.errors import Code
from wallet.postgresql.pooler import CannotPrepare
from wallet.protocol.responses import error_response, json_response

READY_DEADLINE_S = 2

_TOO_SLOW = "the database did not commit in time: it is cut off, frozen or overloaded, or lacks a synchronous standby"
_UNUSABLE = "the database is unreachable, read-only or not migrated, or its secrets cannot be decrypted"

# Its own, since a commit may wait for a standby for ever.
_thread = database.Threads("readiness", 1)


def trial_commits() -> database.Batched[None, None]:
    """However many probes arrive while a commit hangs, they share the one that follows it."""
    return database.Batched(_try_a_commit, _thread)


async def alive(request: Request) -> Response:
    return json_response({"status": "alive"})


async def ready(request: Request) -> Response:
    """A bet needs a migrated database that commits, and readable secrets. It does not need Redis."""
    try:
        async with asyncio.timeout(READY_DEADLINE_S):
            await request.state.trial_commits(None)
            await configuration.acurrent()
    except Exception as error:
        return error_response(Code.UNAVAILABLE, _cause(error))
    return json_response({"status": "ready"})


@transaction.atomic
def _try_a_commit(_: list[None]) -> dict[None, None]:
    """It changes no row. On a read-only connection it fails as a bet would, and that connection is replaced."""
    with connection.cursor() as cursor:
        cursor.execute("UPDATE wallet_heartbeat SET beat_at = beat_at WHERE false")
    database.await_standbys()
    return {}


def _cause(error: BaseException | None) -> str:
    """Anybody may ask, so the database's own words are not passed on. They may name its hosts and users."""
    while error:
        if isinstance(error, CannotPrepare):
            return str(error)
        if isinstance(error, ProtocolViolation) and "statement pooling" in str(error):
            return "the pooler is in statement mode, which allows no transaction; use transaction mode"
        if isinstance(error, TimeoutError):
            return _TOO_SLOW
        error = error.__cause__ or error.__context__
    return _UNUSABLE


routes = [Route("/healthz", alive), Route("/readyz", ready)]
