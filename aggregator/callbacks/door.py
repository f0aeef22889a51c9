"""A provider's callback, in any dialect: authenticate, read, hand to the courier, render."""

from dataclasses import dataclass

from django.utils import timezone
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from aggregator.callbacks import native
from aggregator.callbacks.dialect import ProviderDialect
from wallet.authentication import Incoming
from wallet.configuration import configuration
from wallet.delivery.courier import Courier
from wallet.errors import Code, Refusal
from wallet.responses import only_refusals, read_body, wrong_method
from wallet.rules.catalogue import ProviderTerms
from wallet.rules.commands import Answer, Lane, Submit, WalletCall
from wallet.rules.records import Operation, RoundKey, Session
from wallet.sessions import SessionFinder


@dataclass
class Door:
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
        courier, sessions = scope["state"]["courier"], scope["state"]["sessions"]
        try:
            request.body = await read_body(scope, receive)
            async with only_refusals():
                provider = self.dialect.authenticate(request, await configuration.acurrent())
                if self.operation is None:
                    return await self._balance(request, provider, courier, sessions)
                return await self._operate(request, self.operation, provider, courier, sessions)
        except Refusal as refusal:
            return self.dialect.render(request, Answer(code=refusal.code, message=refusal.message))

    async def _operate(
        self,
        request: Incoming,
        operation: Operation,
        provider: ProviderTerms,
        courier: Courier,
        sessions: SessionFinder,
    ) -> Response:
        callback = self.dialect.read_callback(request, operation)
        session = _of_provider(await sessions.find(callback.session), provider)
        game_id = session.game_id
        if callback.game is not None:
            game = (await configuration.acurrent()).games_by_code.get(callback.game)
            game = game or (await configuration.afresh()).games_by_code.get(callback.game)
            if game is None or game.provider_id != provider.id:
                raise Refusal(Code.INVALID_REQUEST, "game: is not a game of this provider")
            game_id = game.id
        call = Submit(
            round_key=RoundKey(session.operator_id, session.player, provider.id, callback.round_id),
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
        return self.dialect.render(request, await courier.submit(call))

    async def _balance(
        self, request: Incoming, provider: ProviderTerms, courier: Courier, sessions: SessionFinder
    ) -> Response:
        session = _of_provider(await sessions.find(self.dialect.read_session(request), fresh=True), provider)
        if session.expires_at <= timezone.now():
            raise Refusal(Code.SESSION_EXPIRED, "session: has expired")
        catalogue = await configuration.covering(session)
        call = WalletCall(
            operator=catalogue.operators[session.operator_id],
            lane=Lane.BALANCE,
            session=session,
            currency=session.currency,
            provider=provider.code,
            game=catalogue.games[session.game_id].code,
        )
        return self.dialect.render_balance(request, await courier.balance(call), call)


def _of_provider(session: Session | None, provider: ProviderTerms) -> Session:
    if session is None or session.provider_id != provider.id:
        raise Refusal(Code.INVALID_SESSION, "session: is not a session of this provider")
    return session


routes = [
    *(
        Route(f"/provider/v1/{operation}", Door(native, operation))
        for operation in (Operation.BET, Operation.WIN, Operation.ROLLBACK, Operation.CLOSE)
    ),
    Route("/provider/v1/balance", Door(native, None)),
]
