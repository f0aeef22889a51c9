"""A provider's callback, in any dialect: authenticate, read, hand to the dispatcher, render."""

import logging
import time
from dataclasses import dataclass

from starlette import routing
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from aggregator.providers.handling import Handling
from aggregator.providers.interface import Callback, Exchange, ProviderDialect, Route, Several
from aggregator.providers.registry import DIALECTS, dialect_of
from wallet.configuration import configuration
from wallet.delivery.dispatcher import WalletDispatcher
from wallet.errors import Refusal
from wallet.monitoring.counters import Counters
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import errors_as_refusals, read_body, wrong_method
from wallet.rules.commands import Answer
from wallet.rules.records import Operation

logger = logging.getLogger(__name__)


@dataclass
class CallbackEndpoint:
    """An ASGI endpoint for one route of one dialect."""

    dialect: ProviderDialect
    route: Route

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._respond(scope, receive) if scope["method"] == "POST" else wrong_method("POST")
        await response(scope, receive, send)

    async def _respond(self, scope: Scope, receive: Receive) -> Response:
        exchange, began = Exchange(self.route, Incoming.from_asgi(scope, b"")), time.monotonic()
        dispatcher: WalletDispatcher = scope["state"]["dispatcher"]
        try:
            exchange.request.body = await read_body(scope, receive, self.route.max_body_bytes)
            if self.route.operation is Operation.BET:
                dispatcher.writer.admit_bet()
            async with errors_as_refusals():
                exchange.provider = provider = self.dialect.authenticate(
                    exchange.request, await configuration.acurrent()
                )
                dialect_of(provider)  # A dialect that we do not know may have rules that we would break.
                exchange.asked = asked = self.route.read(exchange.request, provider)
                handling = Handling(exchange, self.dialect, provider, dispatcher, scope["state"]["sessions"])
                answer = await handling.answer(asked)
        except Refusal as refusal:
            answer = Answer.of_refusal(refusal)
        _count_and_log(exchange, answer, dispatcher.counters, round((time.monotonic() - began) * 1000))
        return self.dialect.render(exchange, answer)


def _count_and_log(exchange: Exchange, answer: Answer, counters: Counters, duration_ms: int) -> None:
    provider, asked, operation = exchange.provider, exchange.asked, exchange.route.operation or "balance"
    counters.request(provider.code if provider else "", operation, answer.code, duration_ms)
    if provider and answer.code:
        first = asked.callbacks[0] if isinstance(asked, Several) else asked
        facts: dict[str, object] = {"provider": provider.code, "operation": operation, "code": answer.code}
        facts["provider_transaction_id"] = first.transaction_id if isinstance(first, Callback) else None
        logger.info("Told the provider: %s", answer.message, extra={"facts": facts})


def routes_of(dialect: ProviderDialect) -> list[routing.Route]:
    return [routing.Route(route.path, CallbackEndpoint(dialect, route)) for route in dialect.routes]


routes = [route for dialect in DIALECTS.values() for route in routes_of(dialect)]
