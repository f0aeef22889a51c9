"""A provider's callback, in any dialect: authenticate, read, hand to the dispatcher, render."""

import logging
import time
from dataclasses import dataclass

from django.utils import timezone
from starlette import routing
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from aggregator.providers.interface import BalanceRequest, Callback, Exchange, ProviderDialect, Route
from aggregator.providers.registry import DIALECTS, dialect_of
from wallet.configuration import configuration
from wallet.delivery.dispatcher import WalletDispatcher
from wallet.errors import Code, Refusal
from wallet.monitoring.counters import Counters
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import errors_as_refusals, read_body, wrong_method
from wallet.rules.commands import Answer, CallPool, Submit, WalletCall
from wallet.rules.config import ProviderConfig
from wallet.rules.records import Operation, RoundKey, Session
from wallet.sessions import SessionFinder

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
            exchange.request.body = await read_body(scope, receive)
            if self.route.operation is Operation.BET:
                dispatcher.writer.admit_bet()
            async with errors_as_refusals():
                answer = await self._answer(exchange, dispatcher, scope["state"]["sessions"])
        except Refusal as refusal:
            answer = Answer.of_refusal(refusal)
        _count_and_log(exchange, answer, dispatcher.counters, round((time.monotonic() - began) * 1000))
        return self.dialect.render(exchange, answer)

    async def _answer(self, exchange: Exchange, dispatcher: WalletDispatcher, sessions: SessionFinder) -> Answer:
        exchange.provider = provider = self.dialect.authenticate(exchange.request, await configuration.acurrent())
        dialect_of(provider)  # A dialect that we do not know may have rules that we would break.
        exchange.asked = asked = self.route.read(exchange.request)
        if isinstance(asked, BalanceRequest):
            exchange.session = _of_provider(await sessions.find(asked.session, fresh=True), provider)
            exchange.balance_call = await _balance_call(provider, exchange.session)
            return await dispatcher.balance(exchange.balance_call)
        if asked.session is None:
            found = await sessions.of_transaction(provider.id, asked.transaction_id, asked.refers_to_transaction_id)
        else:
            found = await sessions.find(asked.session)
        exchange.session = _of_provider(found, provider)
        return await dispatcher.submit(await _submission(asked, exchange.session))


def _count_and_log(exchange: Exchange, answer: Answer, counters: Counters, duration_ms: int) -> None:
    provider, asked, operation = exchange.provider, exchange.asked, exchange.route.operation or "balance"
    counters.request(provider.code if provider else "", operation, answer.code, duration_ms)
    if provider and answer.code:
        facts: dict[str, object] = {"provider": provider.code, "operation": operation, "code": answer.code}
        facts["provider_transaction_id"] = asked.transaction_id if isinstance(asked, Callback) else None
        logger.info("Told the provider: %s", answer.message, extra={"facts": facts})


def _of_provider(session: Session | None, provider: ProviderConfig) -> Session:
    if session is None or session.provider_id != provider.id:
        raise Refusal(Code.INVALID_SESSION, "is not a session of this provider", field="session")
    return session


async def _submission(callback: Callback, session: Session) -> Submit:
    game_id = session.game_id
    if callback.game is not None:
        game = (await configuration.acurrent()).games_by_code.get(callback.game)
        game = game or (await configuration.afresh()).games_by_code.get(callback.game)
        if game is not None and game.provider_id == session.provider_id:
            game_id = game.id
        elif not callback.is_game_a_hint:
            raise Refusal(Code.INVALID_REQUEST, "is not a game of this provider", field="game")
    return Submit(
        round_key=RoundKey(session.operator_id, session.player, session.provider_id, callback.round_id),
        session=session,
        game_id=game_id,
        operation=callback.operation,
        provider_transaction_id=callback.transaction_id,
        provider_reference=callback.refers_to_transaction_id,
        amount=callback.amount,
        currency=callback.currency or session.currency,
        kind=callback.kind,
        round_closed=callback.round_closed,
    )


async def _balance_call(provider: ProviderConfig, session: Session) -> WalletCall:
    if session.expires_at <= timezone.now():
        raise Refusal(Code.SESSION_EXPIRED, "has expired", field="session")
    config = await configuration.covering(session)
    return WalletCall(
        operator=config.operators[session.operator_id],
        pool=CallPool.BALANCE,
        session=session,
        currency=session.currency,
        provider=provider.code,
        game=config.games[session.game_id].code,
    )


def routes_of(dialect: ProviderDialect) -> list[routing.Route]:
    return [routing.Route(route.path, CallbackEndpoint(dialect, route)) for route in dialect.routes]


routes = [route for dialect in DIALECTS.values() for route in routes_of(dialect)]
