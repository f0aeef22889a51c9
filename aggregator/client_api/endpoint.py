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
from wallet.rules.config import ConfigSnapshot, OperatorConfig


def _signed_natively(request: Incoming, config: ConfigSnapshot) -> OperatorConfig:
    return authenticate(request, "X-Operator-Id", config.operators_by_code)


def _native_error(refusal: Refusal) -> Response:
    return ErrorResponse(Error(code=refusal.code, message=refusal.message), refusal.retry_after_s)


@dataclass
class OperatorEndpoint:
    name: str  # for the metrics
    # From the operator, the request, the process's state and the path's parts.
    handle: Callable[..., Awaitable[Response]]
    method: str = "POST"
    authenticate: Callable[[Incoming, ConfigSnapshot], OperatorConfig] = _signed_natively  # raises Refusal
    refuse: Callable[[Refusal], Response] = _native_error

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._respond(scope, receive) if scope["method"] == self.method else wrong_method(self.method)
        await response(scope, receive, send)

    async def _respond(self, scope: Scope, receive: Receive) -> Response:
        party, began = "", time.monotonic()
        try:
            request = Incoming.from_asgi(scope, await read_body(scope, receive))
            async with errors_as_refusals():
                operator = self.authenticate(request, await configuration.acurrent())
                party = operator.code
                response = await self.handle(operator, request, scope["state"], **scope["path_params"])
            code = response.code if isinstance(response, ErrorResponse) else None
        except Refusal as refusal:
            response, code = self.refuse(refusal), refusal.code
        scope["state"]["dispatcher"].counters.request(party, self.name, code, round((time.monotonic() - began) * 1000))
        return response


routes = [
    Route("/api/v1/sessions", OperatorEndpoint("launch", launch.respond)),
    Route("/api/v1/live/bets", OperatorEndpoint("live-bet", live_bet.respond)),
    Route("/api/v1/rounds/{id:uuid}/replay", OperatorEndpoint("replay", replay.respond, "GET")),
]
