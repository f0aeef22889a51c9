"""From what a provider asked, in no dialect, to its answer: find the session, and put the call to the ledger."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

from django.utils import timezone
from msgspec.structs import replace

from aggregator.providers import derived_ids
from aggregator.providers.interface import (
    PLAY,
    Asked,
    BalanceRequest,
    Callback,
    Exchange,
    OfGrant,
    ProviderDialect,
    Several,
)
from wallet import controls, database
from wallet.archive_keys import Archived
from wallet.configuration import configuration
from wallet.delivery.dispatcher import CALLER_WAIT_S, WalletDispatcher
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.rules import erased, markets
from wallet.rules.commands import Answer, CallPool, GrantTotal, Play, Submit, WalletCall
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.records import Kind, Operation, RoundKey, Session
from wallet.sessions import Clues, Inferred, PlayerSession, SessionFinder, holder_of_grant


class Handling:
    """Of one call. It notes in the exchange what it learns, for the dialect to render."""

    def __init__(
        self,
        exchange: Exchange,
        dialect: ProviderDialect,
        provider: ProviderConfig,
        dispatcher: WalletDispatcher,
        sessions: SessionFinder,
    ) -> None:
        self._exchange, self._dialect, self._provider = exchange, dialect, provider
        self._dispatcher, self._sessions = dispatcher, sessions
        self._began = time.monotonic()
        self._distrusts_cache = False

    async def answer(self, asked: Asked) -> Answer:
        """Raises Refusal."""
        if isinstance(asked, OfGrant):
            holder = await database.in_thread(holder_of_grant, self._provider.id, asked.grant)
            if holder is None:
                raise Refusal(Code.NOT_FOUND, "is not a grant that Croupier gave this provider", field="grant")
            self._exchange.asked = asked = asked.read(holder)
        if isinstance(asked, BalanceRequest):
            return await self._balance(asked)
        callbacks = asked.callbacks if isinstance(asked, Several) else [asked]
        if self._exchange.route.operation == PLAY and any(one.operation is Operation.BET for one in callbacks):
            self._dispatcher.writer.admit_bet()
        if not isinstance(asked, Several):
            answer = await self._submit(asked)
        elif callbacks[0].operation is Operation.ROLLBACK:
            answer = await self._roll_back(asked)
        else:
            calls, config = await self._submissions(callbacks)
            answer = (await self._dispatcher.play(Play(tuple(calls), asked.round_closed))).to(calls[0], config)
        if answer == erased.STALE and not self._distrusts_cache:
            self._distrusts_cache = True
            return await self.answer(asked)
        if (answer.balance is None or answer.restored_balance is not None) and self._dialect.needs_balance(
            self._exchange, answer
        ):
            if answer.restored_balance is not None:  # Its game shows the figure to the player.
                return replace(answer, balance=answer.restored_balance)
            return await self._with_todays_balance(answer, callbacks[0].currency)
        return answer

    async def _balance(self, asked: BalanceRequest) -> Answer:
        token, clues = asked.session, Clues(self._provider.id, asked.player_id, currency=asked.currency)
        if token is None and (inferred := await self._infer(clues, is_needed=True)):
            token = inferred.token
        session, config = await self._find(token, asked.player_id, fresh=True)
        await database.in_thread(controls.require_unblocked, session.operator_id, session.player)
        if session.expires_at <= timezone.now():
            raise Refusal(Code.SESSION_EXPIRED, "has expired", field="session")
        if asked.currency and _currency_of(asked.currency, config) != session.currency:
            raise Refusal(Code.CURRENCY_MISMATCH, f"the session is in {session.currency}", field="currency")
        return await self._ask_wallet(session, config, asked.currency)

    async def _submit(self, callback: Callback, *, may_look_again: bool = True) -> Answer:
        [call], config = await self._submissions([callback])
        answer = await self._dispatcher.submit(call)
        if may_look_again and callback.round_id is None and answer.field == "refers_to_transaction_id":
            return await self._submit(callback, may_look_again=False)  # Its target came while we looked for the round.
        return answer.to(call, config)

    async def _roll_back(self, asked: Several) -> Answer:
        """Each stands alone, and all are recorded whatever becomes of the others."""
        *earlier, last = asked.callbacks
        told = await asyncio.gather(*map(self._submit, [*earlier, replace(last, round_closed=asked.round_closed)]))
        if failures := [answer for answer in told if answer.code]:
            return max(failures, key=lambda answer: answer.code.status if answer.code else 0)  # "Send it again" wins.
        ids = tuple(None if answer.is_skipped else answer.transaction_id for answer in told)
        # The wallet may have taken them in any order, so no one balance is known to include them all.
        return replace(told[-1], transaction_ids=ids, balance=None if earlier else told[-1].balance)

    async def _submissions(self, callbacks: Sequence[Callback]) -> tuple[list[Submit], ConfigSnapshot]:
        """Of one round."""
        first = callbacks[0]
        token, round_id = first.session, first.round_id
        if token is None or round_id is None:
            names = (name for one in callbacks for name in (one.transaction_id, one.refers_to_transaction_id) if name)
            clues = Clues(self._provider.id, first.player_id, tuple(names), round_id, first.currency)
            if inferred := await self._infer(clues, is_needed=token is None):
                token, round_id = token or inferred.token, round_id or inferred.round_id
        session, config = await self._find(token, first.player_id, fresh=self._distrusts_cache)
        if not all(_knows_all_in(one, session, config) for one in callbacks):
            config = await configuration.afresh()
        round_id = round_id or derived_ids.round_of(first.refers_to_transaction_id or first.transaction_id)
        key = RoundKey(session.operator_id, session.player, session.provider_id, round_id)
        return [self._submission(one, key, session, config) for one in callbacks], config

    async def _infer(self, clues: Clues, *, is_needed: bool) -> Inferred | None:
        currency = clues.currency and _currency_of(clues.currency, await configuration.acurrent())
        clues = replace(clues, currency=currency)
        if isinstance(inferred := await self._sessions.infer(clues), Archived):
            with suppress(TimeoutError):
                async with asyncio.timeout(CALLER_WAIT_S - (time.monotonic() - self._began)):
                    await self._dispatcher.restorer.bring_back(inferred, self._provider.id)
                    inferred = await self._sessions.infer(clues)
        if isinstance(inferred, Archived):
            raise Archived(inferred.keys)
        if inferred is None and is_needed and clues.player_id:
            cause = f"has never launched a game of this provider{f' in {currency}' if currency else ''}"
            raise Refusal(Code.PLAYER_NOT_FOUND, cause, field="player_id")
        return inferred

    async def _find(
        self, token: str | None, player_id: str | None, *, fresh: bool = False
    ) -> tuple[PlayerSession, ConfigSnapshot]:
        """The session, and settings that cover it."""
        session = await self._sessions.find(token, fresh=fresh) if token else None
        if session is None or session.provider_id != self._provider.id:
            raise Refusal(Code.INVALID_SESSION, "is not a session of this provider", field="session")
        if player_id not in (None, session.player_id):
            raise Refusal(Code.PLAYER_NOT_FOUND, "is not the player of the session", field="player_id")
        self._exchange.session = session
        self._exchange.config = config = await configuration.covering(session)
        return session, config

    def _submission(self, callback: Callback, key: RoundKey, session: Session, config: ConfigSnapshot) -> Submit:
        if (named := callback.currency) and named not in config.units and not wire.CURRENCY.fullmatch(named):
            raise Refusal(Code.INVALID_REQUEST, f"{wire.NOT_A_CURRENCY}, or the code of a unit", field="currency")
        provider, total = config.providers[session.provider_id], None
        if callback.is_grant_total:
            is_expected = self._dialect.grants and self._dialect.grants.expects_total(provider)
            total = GrantTotal.PAYS if is_expected else GrantTotal.RESTATES
        # A win keeps its grant even if the provider no longer takes any, or the grant could be paid twice.
        has_grant = callback.kind is Kind.FREE_ROUND and (provider.takes_grants or callback.operation is Operation.WIN)
        game_id = _game_id(callback, session, config)
        return Submit(
            round_key=key,
            session=session,
            game_id=session.game_id if game_id is None else game_id,
            game_is_unknown=game_id is None,
            operation=callback.operation,
            provider_transaction_id=callback.transaction_id,
            provider_reference=callback.refers_to_transaction_id,
            amount=callback.amount,
            currency=callback.currency,
            kind=callback.kind,
            round_closed=callback.round_closed,
            grant=callback.grant if has_grant else None,
            campaign=callback.campaign,
            jackpot_contribution=callback.jackpot_contribution,
            details=callback.details,
            bet_key=callback.bet_key,
            grant_total=total,
            is_adjustment=callback.is_adjustment,
            undoes_only_bets=callback.undoes_only_bets,
            omits_stake=callback.omits_stake,
        )

    async def _with_todays_balance(self, answer: Answer, currency: str | None) -> Answer:
        """If the wallet gives one in the time that the caller has left."""
        session, config = self._exchange.session, self._exchange.config
        assert session is not None
        assert config is not None
        with suppress(TimeoutError):
            async with asyncio.timeout(CALLER_WAIT_S - (time.monotonic() - self._began)):
                told = await self._ask_wallet(session, config, currency)
                if told.code is None:
                    return replace(answer, balance=told.balance, currency=told.currency)
        return answer

    async def _ask_wallet(self, session: Session, config: ConfigSnapshot, currency: str | None) -> Answer:
        call = WalletCall(
            operator=config.operators[session.operator_id],
            pool=CallPool.BALANCE,
            session=session,
            currency=session.wallet_unit or session.currency,
            unit=config.unit(session.wallet_unit),
            brand=session.brand,
            provider=config.providers[session.provider_id].code,
            game=config.games[session.game_id].code,
        )
        unit = config.units.get(currency) if currency else config.unit(session.provider_unit)
        return (await self._dispatcher.balance(call)).counted_in(unit)


def _currency_of(code: str, config: ConfigSnapshot) -> str:
    return unit.currency if (unit := config.units.get(code)) else code


def _knows_all_in(callback: Callback, session: Session, config: ConfigSnapshot) -> bool:
    """A game or unit that was added a moment ago must not cost a player a win."""
    knows_game = callback.game is None or (session.provider_id, callback.game) in config.games_by_provider_code
    knows_currency = callback.currency in (None, session.currency) or callback.currency in config.units
    return (knows_game or callback.game_may_be_unlisted) and knows_currency


def _game_id(callback: Callback, session: Session, config: ConfigSnapshot) -> int | None:
    if callback.game is None:
        return session.game_id
    if game := config.games_by_provider_code.get((session.provider_id, callback.game)):
        return game.id
    # A session that was launched before its game got a `provider_game_code` was given the `code`.
    # What is owed is owed whatever its game is called, and that id may have been replaced since its bet.
    is_owed = callback.operation is not Operation.BET or callback.is_adjustment
    if is_owed or callback.game == config.games[session.game_id].code:
        return session.game_id
    if callback.game_may_be_unlisted and not markets.has_territorial_rule(config, session):
        return session.game_id
    return None
