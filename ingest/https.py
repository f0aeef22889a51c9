"""The feed over HTTPS."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from urllib.parse import parse_qs

from django.utils import timezone
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from ingest import access, messages, pipeline, streams
from ingest.models import Source, Transport
from wallet.errors import Code, Refusal
from wallet.protocol import validation
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import error_response, errors_as_refusals, json_response, read_body, wrong_method


@dataclass
class FeedEndpoint:
    method: str
    handle: Callable[[Source, Incoming, datetime], object]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._respond(scope, receive)
        await response(scope, receive, send)

    async def _respond(self, scope: Scope, receive: Receive) -> Response:
        if scope["method"] != self.method:
            return wrong_method(self.method, Code.INVALID_EVENT)
        try:
            request = Incoming.from_asgi(scope, await read_body(scope, receive, messages.MAX_BYTES))
            received_at = timezone.now()
            async with errors_as_refusals():
                source = await access.admit(request, Transport.HTTPS)
                work = partial(self.handle, source, request, received_at)
                return json_response(await scope["state"]["source_locks"].run(source, work))
        except Refusal as refusal:
            return error_response(refusal.code, refusal.message)


def _events(source: Source, request: Incoming, received_at: datetime) -> object:
    return pipeline.receive(source, None, request.body).answer


def _validate(source: Source, request: Incoming, received_at: datetime) -> object:
    return pipeline.dry_run(source, request.body).answer


def _resume(source: Source, request: Incoming, received_at: datetime) -> object:
    source.require_enabled()
    lists = parse_qs(request.target.partition("?")[2]).get("tables", [])
    try:
        names = validation.convert(
            [name for names in lists for name in names.split(",") if name], list[messages.Id], "tables"
        )
    except validation.InvalidField as error:
        raise Refusal(Code.INVALID_EVENT, str(error)) from None
    return messages.ResumePoints(resume=streams.resume_points(source, names or None))


def _heartbeat(source: Source, request: Incoming, received_at: datetime) -> object:
    source.require_enabled()
    try:
        heartbeat = messages.read_heartbeat(messages.parse(request.body))
    except ValueError as error:
        raise Refusal(Code.INVALID_EVENT, str(error)) from None
    streams.beat(source, None, heartbeat, received_at)
    return {}


routes = [
    Route("/ingest/v1/events", FeedEndpoint("POST", _events)),
    Route("/ingest/v1/validate", FeedEndpoint("POST", _validate)),
    Route("/ingest/v1/resume", FeedEndpoint("GET", _resume)),
    Route("/ingest/v1/heartbeat", FeedEndpoint("POST", _heartbeat)),
]
