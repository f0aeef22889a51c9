"""The feed over HTTPS."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from urllib.parse import parse_qs

from django.utils import timezone
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from ingest import messages, pipeline, streams
from ingest.models import Source, Transport
from ingest.queues import SourceQueues
from wallet.errors import Code, Refusal
from wallet.protocol import validation
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import error_response, errors_as_refusals, json_response, read_body, wrong_method

# A larger body has a commit of its own. It is parsed only when its turn comes, and not on the event loop.
MOST_SHARING_BYTES = 16 * 1024


@dataclass
class FeedEndpoint:
    method: str
    handle: Callable[[SourceQueues, Source, Incoming, datetime], Awaitable[object]]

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
                source = await scope["state"]["feed_admission"].admit(request, Transport.HTTPS)
                return json_response(await self.handle(scope["state"]["source_queues"], source, request, received_at))
        except Refusal as refusal:
            return error_response(refusal.code, refusal.message)


async def _events(queues: SourceQueues, source: Source, request: Incoming, received_at: datetime) -> object:
    if len(request.body) <= MOST_SHARING_BYTES:
        return (await queues.receive(source, pipeline.Batch.read(None, request.body))).answer
    [outcome] = await queues.run(source, lambda: pipeline.receive(source, [pipeline.Batch.read(None, request.body)]))
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome.answer


async def _validate(queues: SourceQueues, source: Source, request: Incoming, received_at: datetime) -> object:
    return (await queues.run(source, partial(pipeline.dry_run, source, request.body))).answer


async def _resume(queues: SourceQueues, source: Source, request: Incoming, received_at: datetime) -> object:
    source.require_enabled()
    lists = parse_qs(request.target.partition("?")[2]).get("tables", [])
    try:
        names = validation.convert(
            [name for names in lists for name in names.split(",") if name], list[messages.Id], "tables"
        )
    except validation.InvalidField as error:
        raise Refusal(Code.INVALID_EVENT, str(error)) from None
    return messages.ResumePoints(resume=await queues.run(source, partial(streams.resume_points, source, names or None)))


async def _heartbeat(queues: SourceQueues, source: Source, request: Incoming, received_at: datetime) -> object:
    source.require_enabled()
    try:
        heartbeat = messages.read_heartbeat(messages.parse(request.body))
    except ValueError as error:
        raise Refusal(Code.INVALID_EVENT, str(error)) from None
    await queues.run(source, partial(streams.beat, source, None, heartbeat, received_at))
    return {}


routes = [
    Route("/ingest/v1/events", FeedEndpoint("POST", _events)),
    Route("/ingest/v1/validate", FeedEndpoint("POST", _validate)),
    Route("/ingest/v1/resume", FeedEndpoint("GET", _resume)),
    Route("/ingest/v1/heartbeat", FeedEndpoint("POST", _heartbeat)),
]
