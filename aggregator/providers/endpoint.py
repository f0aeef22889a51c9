"""A provider's callback, in any dialect: authenticate, read, hand to the dispatcher, render."""

import logging
import time
from dataclasses import dataclass

from django.utils import timezone
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from aggregator.providers import hub88, native
from aggregator.providers.dialect import Callback, ProviderDialect
from wallet.auth.authentication import Incoming
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.protocol.responses import errors_as_refusals, read_body, wrong_method
from wallet.rules.commands import Answer, CallPool, Submit, WalletCall
from wallet.rules.config import ProviderConfig
from wallet.rules.records import Operation, RoundKey, Session

logger = logging.getLogger(__name__)


@dataclass
class CallbackEndpoint:
    """An ASGI endpoint for one call. With no operation, the call is `balance`."""

    dialect: ProviderDialect
    operation: Operation | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._respond(scope, receive)
        await response(scope, receive, send)

    async def _respond(self, scope: Scope, receive: Receive) -> Response:
        if scope["method"] != "POST":
            return wrong_method("POST")
        request = Incoming.from_asgi(scope, b"")
        dispatcher, sessions = scope["state"]["dispatcher"], scope["state"]["sessions"]
        provider = session = callback = call = None
        began = time.monotonic()
        try:
            request.body = await read_body(scope, receive)
            if self.operation is Operation.BET:
                dispatcher.writer.admit_bet()
            async with errors_as_refusals():
                provider = self.dialect.authenticate(request, await configuration.acurrent())
                if self.operation is None:
                    session = _of_provider(
                        await sessions.find(self.dialect.read_session(request), fresh=True), provider
                    )
                    call = await _balance_call(provider, session)
                    answer = await dispatcher.balance(call)
                else:
                    callback = self.dialect.read_callback(request, self.operation)
                    session = _of_provider(await sessions.find(callback.session), provider)
                    answer = await dispatcher.submit(await _submission(self.operation, callback, session))
        except Refusal as refusal:
            answer = Answer.of_refusal(refusal)
        operation, duration_ms = self.operation or "balance", round((time.monotonic() - began) * 1000)
        dispatcher.counters.request(provider.code if provider else "", operation, answer.code, duration_ms)
        if provider and answer.code:
            facts: dict[str, object] = {"provider": provider.code, "operation": operation, "code": answer.code}
            facts["provider_transaction_id"] = callback and callback.transaction_id
            logger.info("Told the provider: %s", answer.message, extra={"facts": facts})
        return (
            self.dialect.render_balance(request, answer, call)
            if call
            else self.dialect.render(request, answer, session)
        )


def _of_provider(session: Session | None, provider: ProviderConfig) -> Session:
    if session is None or session.provider_id != provider.id:
        raise Refusal(Code.INVALID_SESSION, "is not a session of this provider", field="session")
    return session


async def _submission(operation: Operation, callback: Callback, session: Session) -> Submit:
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
        operation=operation,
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


DIALECTS: list[ProviderDialect] = [native, hub88]
routes = [
    Route(path, CallbackEndpoint(dialect, operation))
    for dialect in DIALECTS
    for operation, path in dialect.PATHS.items()
]
