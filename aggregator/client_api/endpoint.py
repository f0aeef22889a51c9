"""The client API's calls that wait on a partner. They are async routes, where a DRF view would hold a thread."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from aggregator.client_api import launch, live_bet, replay
from wallet.auth.authentication import authenticate
from wallet.configuration import configuration
from wallet.errors import Refusal
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import Error, ErrorResponse, errors_as_refusals, read_body, wrong_method


@dataclass
class OperatorEndpoint:
    name: str
    handle: Callable[
        ..., Awaitable[Response]
    ]  # from the operator, the request, the process's state and the path's parts
    method: str = "POST"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._respond(scope, receive) if scope["method"] == self.method else wrong_method(self.method)
        await response(scope, receive, send)

    async def _respond(self, scope: Scope, receive: Receive) -> Response:
        party, code, began = "", None, time.monotonic()
        try:
            request = Incoming.from_asgi(scope, await read_body(scope, receive))
            async with errors_as_refusals():
                operator = authenticate(request, "X-Operator-Id", (await configuration.acurrent()).operators_by_code)
                party = operator.code
                response = await self.handle(operator, request, scope["state"], **scope["path_params"])
        except Refusal as refusal:
            response = ErrorResponse(Error(code=refusal.code, message=refusal.message), refusal.retry_after_s)
        if isinstance(response, ErrorResponse):
            code = response.code
        scope["state"]["dispatcher"].counters.request(party, self.name, code, round((time.monotonic() - began) * 1000))
        return response


routes = [
    Route("/api/v1/sessions", OperatorEndpoint("launch", launch.respond)),
    Route("/api/v1/live/bets", OperatorEndpoint("live-bet", live_bet.respond)),
    Route("/api/v1/rounds/{id:uuid}/replay", OperatorEndpoint("replay", replay.respond, "GET")),
]
