"""The client API's calls that wait on a partner. They are async routes, where a DRF view would hold a thread."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from aggregator.client_api import launch, live_bet
from wallet.authentication import Incoming, authenticate
from wallet.configuration import configuration
from wallet.errors import Refusal
from wallet.responses import error_response, only_refusals, read_body, wrong_method
from wallet.rules.catalogue import OperatorTerms


@dataclass
class Door:
    handle: Callable[[OperatorTerms, Incoming, dict[str, Any]], Awaitable[Response]]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._respond(scope, receive) if scope["method"] == "POST" else wrong_method("POST")
        await response(scope, receive, send)

    async def _respond(self, scope: Scope, receive: Receive) -> Response:
        try:
            request = Incoming.from_asgi(scope, await read_body(scope, receive))
            async with only_refusals():
                operator = authenticate(request, "X-Operator-Id", (await configuration.acurrent()).operators_by_code)
                return await self.handle(operator, request, scope["state"])
        except Refusal as refusal:
            return error_response(refusal.code, refusal.message)


routes = [Route("/api/v1/sessions", Door(launch.respond)), Route("/api/v1/live/bets", Door(live_bet.respond))]
