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
from wallet import controls, database
from wallet.configuration import configuration
from wallet.delivery.dispatcher import WalletDispatcher
from wallet.errors import Code, Refusal
from wallet.monitoring.counters import Counters
from wallet.protocol import wire
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import errors_as_refusals, read_body, wrong_method
from wallet.rules.commands import Answer, CallPool, Submit, WalletCall
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.records import Kind, Operation, RoundKey, Session
from wallet.sessions import PlayerSession, SessionFinder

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
            found = await sessions.find(asked.session, fresh=True)
        elif asked.player_id is not None:
            found = await _session_for_prize(asked, asked.player_id, provider, sessions)
        elif asked.session is None:
            found = await sessions.of_transaction(provider.id, asked.transaction_id, asked.refers_to_transaction_id)
        else:
            found = await sessions.find(asked.session)
        if found is None or found.provider_id != provider.id:
            raise Refusal(Code.INVALID_SESSION, "is not a session of this provider", field="session")
        exchange.session = session = found
        exchange.config = config = await configuration.covering(session)
        if isinstance(asked, BalanceRequest):
            await database.in_thread(controls.require_unblocked, session.operator_id, session.player)
            answer = await dispatcher.balance(_balance_call(session, config))
            return answer.counted_in(config.unit(session.provider_unit))
        if not _knows_all_in(asked, session, config):
            config = await configuration.afresh()
        call = _submission(asked, session, config)
        answer = await dispatcher.submit(call)
        return answer.to(call, config)


def _count_and_log(exchange: Exchange, answer: Answer, counters: Counters, duration_ms: int) -> None:
    provider, asked, operation = exchange.provider, exchange.asked, exchange.route.operation or "balance"
    counters.request(provider.code if provider else "", operation, answer.code, duration_ms)
    if provider and answer.code:
        facts: dict[str, object] = {"provider": provider.code, "operation": operation, "code": answer.code}
        facts["provider_transaction_id"] = asked.transaction_id if isinstance(asked, Callback) else None
        logger.info("Told the provider: %s", answer.message, extra={"facts": facts})


async def _session_for_prize(
    callback: Callback, player_id: str, provider: ProviderConfig, sessions: SessionFinder
) -> PlayerSession:
    # A rollback names no currency, so the player's latest session might give the wallet the token of another account.
    own = await sessions.of_transaction(provider.id, callback.refers_to_transaction_id)
    if own and own.player_id == player_id:
        return own
    currency = callback.currency
    if currency and (unit := (await configuration.acurrent()).units.get(currency)):
        currency = unit.currency
    session = await sessions.latest(provider.id, player_id, currency)
    if session is None:
        cause = f"has never launched a game of this provider{f' in {currency}' if currency else ''}"
        raise Refusal(Code.PLAYER_NOT_FOUND, cause, field="player_id")
    return session


def _knows_all_in(callback: Callback, session: Session, config: ConfigSnapshot) -> bool:
    """A game or unit that was added a moment ago must not cost a player a win."""
    knows_game = callback.game is None or (session.provider_id, callback.game) in config.games_by_provider_code
    return knows_game and (callback.currency in (None, session.currency) or callback.currency in config.units)


def _game_id(callback: Callback, session: Session, config: ConfigSnapshot) -> int:
    if callback.game is None:
        return session.game_id
    if game := config.games_by_provider_code.get((session.provider_id, callback.game)):
        return game.id
    # A session that was launched before its game got a `provider_game_code` was given the `code`.
    # A win is owed whatever its game is called, and that id may have been replaced since its bet.
    if callback.operation is Operation.WIN or callback.game == config.games[session.game_id].code:
        return session.game_id
    raise Refusal(Code.INVALID_REQUEST, "is not a game of this provider", field="game")


def _submission(callback: Callback, session: Session, config: ConfigSnapshot) -> Submit:
    if (named := callback.currency) and named not in config.units and not wire.CURRENCY.fullmatch(named):
        raise Refusal(Code.INVALID_REQUEST, f"{wire.NOT_A_CURRENCY}, or the code of a unit", field="currency")
    takes_grant = callback.kind is Kind.FREE_ROUND and config.providers[session.provider_id].takes_grants
    return Submit(
        round_key=RoundKey(session.operator_id, session.player, session.provider_id, callback.round_id),
        session=session,
        game_id=_game_id(callback, session, config),
        operation=callback.operation,
        provider_transaction_id=callback.transaction_id,
        provider_reference=callback.refers_to_transaction_id,
        amount=callback.amount,
        currency=callback.currency,
        kind=callback.kind,
        round_closed=callback.round_closed,
        grant=callback.grant if takes_grant else None,
        campaign=callback.campaign,
        jackpot_contribution=callback.jackpot_contribution,
        details=callback.details,
    )


def _balance_call(session: Session, config: ConfigSnapshot) -> WalletCall:
    if session.expires_at <= timezone.now():
        raise Refusal(Code.SESSION_EXPIRED, "has expired", field="session")
    return WalletCall(
        operator=config.operators[session.operator_id],
        pool=CallPool.BALANCE,
        session=session,
        currency=session.wallet_unit or session.currency,
        unit=config.unit(session.wallet_unit),
        brand=session.brand,
        provider=config.providers[session.provider_id].code,
        game=config.games[session.game_id].code,
    )


def routes_of(dialect: ProviderDialect) -> list[routing.Route]:
    return [routing.Route(route.path, CallbackEndpoint(dialect, route)) for route in dialect.routes]


routes = [route for dialect in DIALECTS.values() for route in routes_of(dialect)]
