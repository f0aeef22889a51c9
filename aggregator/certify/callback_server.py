"""Croupier's callback routes for one player, read and answered by the dialect's own code, with faults on request."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from secrets import token_hex
from uuid import uuid4

from aiohttp import web
from msgspec.structs import replace

from aggregator.certify.game_ledger import Entry, GameLedger, Offence
from aggregator.certify.news import News
from aggregator.certify.wallet_client import operator_config
from aggregator.providers.interface import BalanceRequest, Callback, Exchange, OfGrant, ProviderDialect, Route, Several
from wallet.dialects import DIALECTS as WALLET_DIALECTS
from wallet.errors import Code, Refusal
from wallet.protocol.requests import Incoming
from wallet.rules.commands import Answer
from wallet.rules.config import ConfigSnapshot, GameConfig, ProviderConfig
from wallet.rules.records import Operation
from wallet.sessions import GrantHolder, PlayerSession

OPERATOR = "certify"
RETRY_AFTER_S = 1  # Croupier asks for up to a minute, which would only make the run long.
_MOST_SHOWN = 600


@dataclass
class Fault:
    """What the next new call of an operation meets."""

    refusal: Code | None = None
    delays: Sequence[Code | None] = ()  # as an Entry's
    victim: Entry | None = None  # once it has come


@dataclass
class Call:
    heard: str
    answered: str = "nothing; the connection was dropped"
    callback: Callback | None = None
    expected: str | None = None  # in its place, if it breaks a rule

    @property
    def lines(self) -> tuple[str, str]:
        return f"heard:    {self.heard}", f"answered: {self.answered}"


class CallbackTestServer:
    def __init__(self, dialect: ProviderDialect, provider: ProviderConfig, game: str, currency: str) -> None:
        self.dialect, self.provider, self.game = dialect, provider, game
        self.config, self.ledger = _configuration(provider, game), GameLedger(currency)
        # A new player each time, so that nothing which the game kept from an earlier run can matter.
        player, expires_at = f"certify-{token_hex(4)}", datetime.max.replace(tzinfo=UTC)
        self.session = PlayerSession(
            0, token_hex(20), 0, provider.id, 0, player, currency, None, expires_at, player_id=uuid4().hex
        )
        self.calls: list[Call] = []
        self.faults: dict[Operation, Fault] = {}
        self.news = News()

    def application(self) -> web.Application:
        application = web.Application(client_max_size=max(route.max_body_bytes for route in self.dialect.routes))
        for route in self.dialect.routes:
            application.router.add_post(route.path, partial(self._respond, route))
        application.router.add_post("/{path:.*}", self._not_found)
        return application

    async def _not_found(self, request: web.Request) -> web.Response:
        paths = ", ".join(route.path for route in self.dialect.routes)
        self._note(Call(_line_of(request), "404", expected=f"one of the dialect's paths: {paths}"))
        return web.Response(status=404)

    async def _respond(self, route: Route, request: web.Request) -> web.Response:
        body = await request.read()
        call = self._note(Call(f"{_line_of(request)} {body[:_MOST_SHOWN].decode(errors='replace')}"))
        incoming = Incoming(request.method, request.raw_path, request.headers, body, request.remote or "")
        exchange = Exchange(route, incoming)
        try:
            answer = self._answer(exchange, call)
        except Offence as offence:
            answer, call.expected = Answer(code=offence.code, message=f"expected {offence.expected}"), offence.expected
        except Refusal as refusal:
            answer = Answer.of_refusal(refusal)
            if refusal.code is not Code.INVALID_SESSION:  # The game may still owe something from an earlier run.
                call.expected = f"a call that Croupier accepts ({refusal.message})"
        if answer is None:
            if request.transport:
                request.transport.abort()
            return web.Response(status=503)
        if answer.balance is None and exchange.session and self.dialect.needs_balance(exchange, answer):
            answer = replace(answer, balance=self.ledger.balance, currency=self.session.currency)
        rendered = self.dialect.render(exchange, answer)
        call.answered = f"{rendered.status_code} {bytes(rendered.body).decode()}"
        headers = {"Retry-After": str(RETRY_AFTER_S)} if "Retry-After" in rendered.headers else {}
        return web.Response(
            body=rendered.body, status=rendered.status_code, content_type=rendered.media_type, headers=headers
        )

    def _note(self, call: Call) -> Call:
        self.calls.append(call)
        self.news.set()
        return call

    def _answer(self, exchange: Exchange, call: Call) -> Answer | None:
        """None if it is to be lost."""
        exchange.provider = self.dialect.authenticate(exchange.request, self.config)
        asked = exchange.route.read(exchange.request, exchange.provider)
        if isinstance(asked, OfGrant):  # The ledger judges whether there is such a grant.
            asked = asked.read(GrantHolder(self.session.player_id, self.session.currency, [self.game]))
        exchange.asked = asked
        first = asked.callbacks[0] if isinstance(asked, Several) else asked
        if first.session not in (None, self.session.token) or first.player_id not in (None, self.session.player_id):
            raise Refusal(Code.INVALID_SESSION, "is not the one that the certifier printed", field="session")
        exchange.session, exchange.config = self.session, self.config
        if isinstance(first, BalanceRequest):
            return Answer(balance=self.ledger.balance, currency=self.session.currency)
        call.callback = first
        is_repeat = first.bet_key is not None and first.transaction_id in self.ledger.entries
        entries = self._entries(asked.callbacks if isinstance(asked, Several) else [first])
        if delayed := next((entry for entry in entries if entry.delays), None):
            code = delayed.delays.pop(0)
            return Answer(code=code, message="the certifier holds back the outcome") if code else None
        for entry in entries:
            entry.is_answered = True
        answers = [entry.answer for entry in entries]
        answer = next((one for one in answers if one.code), answers[-1])
        if isinstance(asked, Several) and answer.code is None:
            ids = tuple(None if one.is_skipped else one.transaction_id for one in answers)
            return replace(answer, transaction_ids=ids, balance=self.ledger.balance)
        return replace(answer, is_repeat=is_repeat)

    def _entries(self, callbacks: Sequence[Callback]) -> list[Entry]:
        """One for each, in order. If a bet among them fails, so does all that is new."""
        bets = [one for one in callbacks if one.operation is Operation.BET]
        if any(bet.game not in (None, self.game) and not bet.game_may_be_unlisted for bet in bets):
            raise Refusal(Code.INVALID_REQUEST, f"is not {self.game}, which --game names", field="game")
        if len({one.transaction_id for one in callbacks}) < len(callbacks):
            raise Refusal(Code.INVALID_REQUEST, "is in the call twice", field="transaction_id")
        unknown = [one for one in callbacks if not self.ledger.repeated(one)]
        new = [self._record(one, came_with_bet=bool(bets)) for one in unknown]
        for bet in bets:
            if (answer := self.ledger.entries[bet.transaction_id].answer).code:
                self.ledger.fail_together(new, answer)
                break
        return [self.ledger.entries[one.transaction_id] for one in callbacks]

    def _record(self, callback: Callback, *, came_with_bet: bool) -> Entry:
        fault = self.faults.pop(callback.operation, Fault())
        fault.victim = entry = self.ledger.record(callback, fault.refusal, came_with_bet=came_with_bet)
        entry.delays = list(fault.delays)
        return entry


def _line_of(request: web.Request) -> str:
    """Without the query, in which some dialects have their secret."""
    return f"POST {request.rel_url.raw_path}"


def _configuration(provider: ProviderConfig, game: str) -> ConfigSnapshot:
    """The session's parties and game, for the dialect to name in its answers."""
    operator = operator_config(OPERATOR, WALLET_DIALECTS["native"])
    nothing = frozenset[str]()
    only_game = GameConfig(0, game, provider.id, game, True, False, True, None, nothing, nothing, nothing, nothing)
    return ConfigSnapshot().updated([operator], [provider], [only_game], [])
