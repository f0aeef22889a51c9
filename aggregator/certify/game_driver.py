"""The scenarios' hold on a studio's game: it has rounds played, sends grants, and waits for what should follow."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import partial
from uuid import uuid4

from yarl import URL

from aggregator.certify.callback_server import OPERATOR, Call, CallbackTestServer, Fault
from aggregator.certify.game_ledger import Entry
from aggregator.certify.scorecard import Failure
from aggregator.providers import outbound
from aggregator.providers.interface import GameLaunch, ProvidersGrant
from wallet.delivery.http import HttpClient, NoAnswer
from wallet.protocol.requests import Outgoing
from wallet.rules.grants import CALL_DEADLINE_MS
from wallet.rules.records import Operation, Verdict
from wallet.sessions import filled_url

PLAY_PLACEHOLDERS = ("session", "player_id", "game", "currency", "ending")
_LONGEST_ROUND_MS = 3_600_000
_CALLS_SHOWN = 4


@dataclass(kw_only=True)
class GameDriver:
    """Its coroutines raise Failure, unless they say otherwise."""

    server: CallbackTestServer
    http: HttpClient
    tell: Callable[[str], None]
    play_url: str | None  # a template. Without one, a person plays.
    stake: Decimal  # of a free round
    wait_s: float
    quiet_s: float

    def __post_init__(self) -> None:
        self.provider, self.game = self.server.provider, self.server.game
        self._first_call = self._first_entry = 0  # of this scenario
        self._playing: asyncio.Task[None] | None = None
        self._play_problem: str | None = None

    async def launch(self) -> str | None:
        """The game's URL, if its dialect has a call that asks for one. Raises Refusal."""
        session = self.server.session
        unknown = dict.fromkeys(("brand", "language", "country", "platform", "ip", "return_url"))
        who = {"session": session.token, "player": session.player, "player_id": session.player_id}
        launch = GameLaunch(operator=OPERATOR, game=self.game, currency=session.currency, **who, **unknown)
        call = self.server.dialect.launch(self.provider, launch)
        return await outbound.ask(self.http, self.provider, call, "launch URL") if call else None

    def entries(self, operation: Operation) -> list[Entry]:
        """Those of this scenario."""
        recent = list(self.server.ledger.entries.values())[self._first_entry :]
        return [entry for entry in recent if entry.callback.operation is operation]

    async def provoke(self, operation: Operation, fault: Fault, ending: str = "win") -> Entry:
        self.server.faults[operation] = fault
        await self.play_until(f"a {operation}", lambda: fault.victim, ending)
        assert fault.victim is not None
        return fault.victim

    async def play_until(self, what: str, is_seen: Callable[[], object], ending: str = "win") -> None:
        if self.play_url is None:
            how = "Have a round cancelled after its bet" if ending == "rollback" else "Play, one round at a time"
            self.tell(f"{how}, until the game sends {what}.")
            await self.expect(what, is_seen)
            return
        give_up_at = time.monotonic() + self.wait_s
        while not is_seen():
            if time.monotonic() > give_up_at:
                raise self._failure(f"{what}, within {self.wait_s:g} s of play")
            rounds = self._rounds_begun()
            self._playing = asyncio.create_task(self._open(self.play_url, ending))
            await self.expect("a bet", partial(self._has_more_rounds, rounds))
            await self.let_round_end(unless=is_seen)

    async def expect(self, what: str, is_seen: Callable[[], object]) -> None:
        was_seen = await self.server.news.until(lambda: is_seen() or self._offence() or self._play_problem, self.wait_s)
        self.require_no_offence()
        if not was_seen:
            raise self._failure(f"{what}, within {self.wait_s:g} s")

    async def let_round_end(self, unless: Callable[[], object] = lambda: False) -> None:
        """Nothing says that a game has no more to send, so it waits for a silence. It never raises."""
        server, give_up_at = self.server, time.monotonic() + self.wait_s
        await server.news.until(lambda: unless() or not self._playing, self.wait_s)
        while not unless() and time.monotonic() < give_up_at:
            if not await server.news.until(partial(self._has_more_calls, len(server.calls)), self.quiet_s):
                return

    def require_no_offence(self) -> None:
        if call := self._offence():
            round_id = call.callback and call.callback.round_id
            before = self.server.calls[: self.server.calls.index(call)]
            related = [one for one in before if one.callback and one.callback.round_id == round_id]
            raise _failure([*related, call], call.expected)
        if self._play_problem:
            raise Failure(f"--play-url could not be opened: {self._play_problem}")

    def begin_scenario(self) -> None:
        """Whatever the last one left unfinished is let through."""
        self.stop_playing()
        self.server.faults.clear()
        for entry in self.server.ledger.entries.values():
            entry.delays.clear()
        self._first_call, self._first_entry = len(self.server.calls), len(self.server.ledger.entries)
        self._play_problem = None

    def stop_playing(self) -> None:
        if playing := self._playing:
            self._playing = None
            playing.cancel()

    def new_grant(self, count: int) -> ProvidersGrant:
        session, now = self.server.session, datetime.now(UTC)
        grant = ProvidersGrant(
            id=str(uuid4()),
            operator=OPERATOR,
            player=session.player,
            player_id=session.player_id,
            currency=session.currency,
            games=[self.game],
            count=count,
            stake=self.stake,
            created_at=now,
            starts_at=None,
            expires_at=now + timedelta(days=1),
        )
        self.server.ledger.grants[grant.id] = grant
        return grant

    async def grant(self, grant: ProvidersGrant, *verdicts: Verdict) -> None:
        assert self.server.dialect.grants is not None
        await self.call(self.server.dialect.grants.grant(self.provider, grant), verdicts or (Verdict.APPLIED,))

    async def cancel(self, grant: ProvidersGrant) -> None:
        """Croupier is content with a refusal too."""
        assert self.server.dialect.grants is not None
        try:
            await self.call(self.server.dialect.grants.cancel(self.provider, grant), (Verdict.APPLIED, Verdict.REFUSED))
        finally:
            self.server.ledger.cancelled.add(grant.id)

    async def call(self, request: Outgoing, verdicts: tuple[Verdict, ...]) -> None:
        """The answer must be read as one of `verdicts`."""
        assert self.server.dialect.grants is not None
        try:
            status, answer = await self.http.send(request, CALL_DEADLINE_MS)
            if self.server.dialect.grants.reply(status, answer).verdict in verdicts:
                return
            got = f"{status} {answer.decode(errors='replace')}"
        except NoAnswer as silence:
            got = silence.detail
        expected = " or ".join({Verdict.APPLIED: "yes", Verdict.REFUSED: "a refusal"}.get(v, "401") for v in verdicts)
        sent = f"POST {request.url.raw_path} {request.body.decode()}"
        raise Failure(f"sent:     {sent}", f"got:      {got}", f"expected: {expected}")

    async def _open(self, template: str, ending: str) -> None:
        session = self.server.session
        values = {"session": session.token, "player_id": session.player_id, "currency": session.currency}
        url = URL(filled_url(template, **values, game=self.game, ending=ending) or "")
        try:
            status, _ = await self.http.send(Outgoing(url, b"", method="GET"), _LONGEST_ROUND_MS)
            self._play_problem = None if 200 <= status < 300 else f"HTTP {status}"
        except NoAnswer as silence:
            self._play_problem = None if silence.status == 200 else silence.detail  # A long page does no harm.
        self._playing = None
        self.server.news.set()

    def _rounds_begun(self) -> int:
        """In some dialects, free rounds make no call but their total."""
        totals = sum(win.callback.is_grant_total for win in self.entries(Operation.WIN))
        return len(self.entries(Operation.BET)) + totals

    def _has_more_rounds(self, count: int) -> bool:
        return self._rounds_begun() > count

    def _has_more_calls(self, count: int) -> bool:
        return len(self.server.calls) > count

    def _offence(self) -> Call | None:
        return next((call for call in self.server.calls[self._first_call :] if call.expected), None)

    def _failure(self, expected: str) -> Failure:
        return _failure(self.server.calls[self._first_call :], expected)


def _failure(calls: list[Call], expected: str | None) -> Failure:
    lines = [line for call in calls[-_CALLS_SHOWN:] for line in call.lines]
    return Failure(*lines or ["heard:    nothing"], f"expected: {expected}")
