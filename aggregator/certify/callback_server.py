"""Croupier's callback routes for one player, read and answered by the dialect's own code, with faults on request."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from secrets import token_hex
from uuid import uuid4

from aiohttp import web

from aggregator.certify.game_ledger import Entry, GameLedger, Offence
from aggregator.certify.news import News
from aggregator.certify.wallet_client import operator_config
from aggregator.providers.interface import BalanceRequest, Callback, Exchange, ProviderDialect, Route, Several
from wallet.dialects import DIALECTS as WALLET_DIALECTS
from wallet.errors import Code, Refusal
from wallet.protocol.requests import Incoming
from wallet.rules.commands import Answer
from wallet.rules.config import ConfigSnapshot, GameConfig, ProviderConfig
from wallet.rules.records import Operation
from wallet.sessions import PlayerSession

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
        self._note(Call(f"POST {request.raw_path}", "404", expected=f"one of the dialect's paths: {paths}"))
        return web.Response(status=404)

    async def _respond(self, route: Route, request: web.Request) -> web.Response:
        body = await request.read()
        call = self._note(Call(f"POST {request.raw_path} {body[:_MOST_SHOWN].decode(errors='replace')}"))
        exchange = Exchange(route, Incoming(request.method, request.raw_path, request.headers, body, ""))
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
        exchange.asked = asked = exchange.route.read(exchange.request, exchange.provider)
        if isinstance(asked, Several):
            raise Refusal(Code.INVALID_REQUEST, "the certifier takes one operation in a call", field="operations")
        player_id = asked.player_id if isinstance(asked, Callback) else None
        if asked.session not in (None, self.session.token) or player_id not in (None, self.session.player_id):
            raise Refusal(Code.INVALID_SESSION, "is not the one that the certifier printed", field="session")
        exchange.session, exchange.config = self.session, self.config
        if isinstance(asked, BalanceRequest):
            return Answer(balance=self.ledger.balance, currency=self.session.currency)
        call.callback = asked
        if asked.game not in (None, self.game) and asked.operation is Operation.BET:
            raise Refusal(Code.INVALID_REQUEST, f"is not {self.game}, which --game names", field="game")
        entry = self.ledger.repeated(asked) or self._record(asked)
        if entry.delays:
            code = entry.delays.pop(0)
            return Answer(code=code, message="the certifier holds back the outcome") if code else None
        entry.is_answered = True
        return entry.answer

    def _record(self, callback: Callback) -> Entry:
        fault = self.faults.pop(callback.operation, Fault())
        fault.victim = entry = self.ledger.record(callback, fault.refusal)
        entry.delays = list(fault.delays)
        return entry


def _configuration(provider: ProviderConfig, game: str) -> ConfigSnapshot:
    """The session's parties and game, for the dialect to name in its answers."""
    operator = operator_config(OPERATOR, WALLET_DIALECTS["native"])
    nothing = frozenset[str]()
    only_game = GameConfig(0, game, provider.id, game, True, False, True, None, nothing, nothing, nothing, nothing)
    return ConfigSnapshot().updated([operator], [provider], [only_game], [])
