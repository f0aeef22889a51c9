"""The web process. Routes that wait on a wallet are async; everything else falls through to Django."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from operator import attrgetter
from typing import cast

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "aggregator.settings")
django.setup()

from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aggregator import metrics, sweeps
from aggregator.archive import restoring
from aggregator.backoffice import asgi as back_office
from aggregator.client_api import admission
from aggregator.client_api import endpoint as client_api
from aggregator.client_api.shares import Shares
from aggregator.erasure import caches
from aggregator.operators.registry import APIS
from aggregator.providers import endpoint as callbacks
from aggregator.reference import page as reference
from aggregator.server import garbage_collector, health, logs, watchdog
from aggregator.stream import sse
from aggregator.stream import websocket as stream_socket
from aggregator.stream.monitor import ConnectionMonitor
from aggregator.stream.relay import Relay
from ingest import https, websocket
from ingest.access import Admission
from ingest.queues import SourceQueues
from settlement import betting
from wallet import database
from wallet.delivery.dispatcher import WalletDispatcher
from wallet.errors import Code, Refusal
from wallet.ledger.writer import Writer
from wallet.protocol.responses import error_response, read_body
from wallet.sessions import SessionFinder

_django = cast(ASGIApp, ASGIHandler())
# Django would import every view at its first request, on the event loop, while all bets waited.
import_module(settings.ROOT_URLCONF)


async def django_with_bounded_body(scope: Scope, receive: Receive, send: Send) -> None:
    """Django would spool a body of any size to disk before a view could refuse it."""
    if scope["type"] == "websocket":
        await error_response(Code.NOT_FOUND, "there is no WebSocket at this path")(scope, receive, send)
        return
    is_page = back_office.is_page(scope["path"])
    try:
        if is_page and await back_office.admits_upload(scope):
            unread: list[Message] = []
        else:
            max_bytes = back_office.MAX_FORM_BYTES if is_page else admission.max_body_bytes(scope)
            body = await read_body(scope, receive, max_bytes)
            unread = [{"type": "http.request", "body": body}]
    except Refusal as refusal:
        answer = back_office.refused(refusal) if is_page else error_response(refusal.code, refusal.message)
        await answer(scope, receive, send)
        return

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    if is_page:
        await watchdog.watched(_django, watchdog.outage, back_office.refused(database.unavailable()))(
            scope, replay, send
        )
    else:
        await admission.serve(_django, body, scope, replay, send)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[dict[str, object]]:
    garbage_collector.tune()
    dispatcher = WalletDispatcher(restoring.restore)
    standby = [asyncio.create_task(sweeps.stand_by(sweep, dispatcher)) for sweep in sweeps.SWEEPS.values()]
    standby.append(asyncio.create_task(caches.keep_forgetting(sessions := SessionFinder())))
    live_bets = Writer(
        dispatcher.concurrency, dispatcher.begin, dispatcher.restorer, betting.write, attrgetter("player_round")
    )
    relay, monitor = Relay(), ConnectionMonitor()
    await relay.start()
    yield {
        "dispatcher": dispatcher,
        "live_bets": live_bets,
        "sessions": sessions,
        "shares": Shares(),
        "feed_admission": Admission(),
        "source_queues": SourceQueues(),
        "relay": relay,
        "monitor": monitor,
        "trial_commits": health.trial_commits(),
    }
    await monitor.close()
    await relay.stop()
    for task in standby:
        task.cancel()
    await asyncio.wait(standby)
    await live_bets.close()
    await dispatcher.close()
    logs.flush()  # uvicorn ends by the signal that stopped it, so nothing runs at exit.


def for_any_origin(path: str, app: ASGIApp) -> Route:
    """For what a stream key opens. No cookie is involved, so a page gains nothing that its key does not give it."""
    return Route(path, CORSMiddleware(app, allow_origins=["*"], allow_headers=["*"]))


application = Router(
    [
        *(*callbacks.routes, *client_api.routes, *https.routes, *websocket.routes, *health.routes),
        *(route for api in APIS for route in api.routes),
        *(*back_office.routes, *reference.routes, *metrics.routes),
        WebSocketRoute("/api/v1/ws", stream_socket.serve),
        for_any_origin("/api/v1/stream", sse.serve),
        for_any_origin("/api/v1/odds", django_with_bounded_body),
        for_any_origin("/api/v1/tables", django_with_bounded_body),
    ],
    redirect_slashes=False,
    default=django_with_bounded_body,
    lifespan=lifespan,
)
