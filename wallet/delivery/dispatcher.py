"""Takes an operation from intent to outcome: commit, call the wallet, commit."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from django.utils import timezone
from msgspec.structs import replace

from wallet.auth.credential import Credential
from wallet.delivery import signing
from wallet.delivery.concurrency import ConcurrencyLimit
from wallet.delivery.http import HttpClient, NoAnswer
from wallet.dialects import DIALECTS
from wallet.errors import Code, Refusal
from wallet.ledger.restorer import Restore, Restorer
from wallet.ledger.writer import Writer
from wallet.monitoring.counters import Counters
from wallet.protocol.requests import Outgoing
from wallet.rules import answers, controls, erased
from wallet.rules.commands import (
    Answer,
    Attempt,
    CallPool,
    Play,
    ReadAnswer,
    RecordOutcome,
    Reply,
    Result,
    Submit,
    WalletCall,
)
from wallet.rules.records import RoundKey, Verdict

# A caller hears something within 4 s.
CALLER_WAIT_S = 3.9
FIRST_POLL_S = 0.01
LONGEST_POLL_S = 0.2

_UNREACHABLE = Answer(code=Code.UNAVAILABLE, message="the ledger or its archive is away or busy; send the call again")

logger = logging.getLogger(__name__)


class WalletDispatcher:
    """One for each process. No lock or transaction is open while it waits for a wallet."""

    def __init__(self, restore: Restore) -> None:
        self.concurrency = ConcurrencyLimit()
        self.restorer = Restorer(restore)
        self.writer = Writer(self.concurrency, self.begin, self.restorer)
        self.http = HttpClient()
        self.counters = Counters()
        self._deliveries: set[asyncio.Task[Result | None]] = set()
        self._latest_delivery: dict[str, asyncio.Task[Result | None]] = {}

    async def submit(self, call: Submit) -> Answer:
        return await self.follow(call.round_key, self.writer.write(call))

    async def follow(self, round_key: RoundKey, recording: Awaitable[Result]) -> Answer:
        """Waits for a call to be recorded, and then for its answer. Giving up the wait never stops the delivery."""
        result, is_repeat, poll_s = None, False, FIRST_POLL_S
        with suppress(TimeoutError, Refusal):
            async with asyncio.timeout(CALLER_WAIT_S):
                result = await recording
                is_repeat = result.is_repeat
                while (watch_id := result.watch_id) is not None:
                    if delivery := self._latest_delivery.get(watch_id):
                        result = await asyncio.shield(delivery) or Result(answers.PENDING, [])
                    else:  # It is another process's attempt, or it waits its turn.
                        await asyncio.sleep(poll_s)
                        poll_s = min(2 * poll_s, LONGEST_POLL_S)
                        result = await self.writer.write(ReadAnswer(round_key, watch_id))
        if result is None:
            return _UNREACHABLE
        return replace(result.answer, is_repeat=True) if is_repeat else result.answer

    async def play(self, play: Play) -> Answer:
        """Its answer is usually put together from its operations' outcomes. Otherwise it is read as a repeat is."""
        answer, poll_s = _UNREACHABLE, FIRST_POLL_S
        with suppress(TimeoutError, Refusal):
            async with asyncio.timeout(CALLER_WAIT_S):
                while True:
                    result = await self.writer.write(play)
                    answer, parts, has_waited = result.answer, list(result.parts), False
                    if result.watch_id is None or answer.code not in (Code.PENDING, Code.UNAVAILABLE):
                        break
                    for n, part in sorted(enumerate(parts), key=lambda numbered: numbered[1].position):
                        if delivery := self._latest_delivery.get(part.transaction_id):
                            outcome, has_waited = await asyncio.shield(delivery), True
                            parts[n] = replace(part, answer=outcome.answer if outcome else answers.PENDING)
                    if not has_waited:  # It is another process's attempt, or it waits its turn.
                        await asyncio.sleep(poll_s)
                        poll_s = min(2 * poll_s, LONGEST_POLL_S)
                    elif (answer := answers.of_play(parts)).code is not Code.PENDING:
                        break
        return answer

    async def balance(self, call: WalletCall) -> Answer:
        if call.session.is_erased:
            return Answer(code=Code.SESSION_EXPIRED, message=erased.NO_WALLET)
        if cause := call.operator.unusable_because or controls.maintenance_notice(call.operator, timezone.now()):
            return Answer(code=Code.UNAVAILABLE, message=cause)
        if not self.concurrency.acquire(call.operator, call.pool, timezone.now()):
            return Answer(code=Code.UNAVAILABLE, message="the operator's wallet has too many calls in flight")
        try:
            reply, duration_ms = await self._call(call)
        finally:
            self.concurrency.release(call.operator, call.pool)
        if reply.verdict is Verdict.APPLIED:
            return Answer(balance=call.ledger_balance(reply), currency=call.session.currency)
        if reply.verdict is Verdict.REFUSED:
            refusal = answers.refusal(reply.code, f"the wallet refused to give a balance with {reply.code}")
            return replace(refusal, balance=call.ledger_balance(reply), currency=call.session.currency)
        _log(call, reply, duration_ms)
        return Answer(code=Code.UNAVAILABLE, message="the operator's wallet gave no definite answer, or none in time")

    @property
    def in_flight(self) -> int:
        return len(self._deliveries)

    async def drain(self) -> None:
        """Waits until every call in flight, and each that those set free, has its outcome."""
        while self._deliveries:
            await asyncio.wait(self._deliveries)

    async def close(self) -> None:
        """A command that is still queued may yet be granted an attempt, and each attempt queues its outcome."""
        while self._deliveries or self.writer.unfinished:  # noqa: ASYNC110
            await asyncio.sleep(FIRST_POLL_S)
        await self.writer.close()
        await self.counters.close()
        await self.http.close()

    def begin(self, attempt: Attempt) -> None:
        """Makes an attempt that a commit acquired from this dispatcher's concurrency limit."""
        delivery = asyncio.create_task(self._deliver(attempt))
        self._deliveries.add(delivery)
        self._latest_delivery[attempt.transaction_id] = delivery

    def run_beside(self, work: Coroutine[Any, Any, None]) -> None:
        """For other owed calls, so that stopping waits for their outcomes too."""
        task = asyncio.create_task(work)
        self._deliveries.add(task)
        task.add_done_callback(self._deliveries.discard)

    async def _deliver(self, attempt: Attempt) -> Result | None:
        call = attempt.call
        try:
            reply, duration_ms = await self._call(call)
            if call.pool is CallPool.BET:
                self.concurrency.count_bet(call.operator, timezone.now(), answered=reply.verdict is not Verdict.UNKNOWN)
            _log(call, reply, duration_ms, attempt)
            outcome = RecordOutcome(attempt.round_key, attempt.transaction_id, attempt, reply, duration_ms)
            return await self.writer.write(outcome)
        except Refusal:
            # As if this process had died: the lease runs out, and a sweep cancels the bet or tries the rest again.
            logger.error(
                "An outcome could not be recorded", extra={"facts": {"transaction_id": attempt.transaction_id}}
            )
            return None
        finally:
            self.concurrency.release(call.operator, call.pool)
            self._forget(attempt)

    async def _call(self, call: WalletCall) -> tuple[Reply, int]:
        began = time.monotonic()
        reply = await self._post(call)
        duration_ms = round((time.monotonic() - began) * 1000)
        self.counters.wallet_call(call, reply.verdict, duration_ms)
        return reply, duration_ms

    async def _post(self, call: WalletCall) -> Reply:
        operator, dialect = call.operator, DIALECTS[call.operator.dialect]
        try:
            if dialect.credential is Credential.KEY_PAIR:
                request: Outgoing = signing.when_sent(dialect.request(call), partial(dialect.sign, operator))
            else:  # A secret signs in less time than it takes to wake a thread.
                request = dialect.sign(operator, dialect.request(call))
            status, answer = await self.http.send(request, call.deadline_ms)
        except Refusal as unsendable:
            return Reply(verdict=Verdict.REFUSED, code=unsendable.code, detail=unsendable.message)
        except NoAnswer as silence:
            return Reply(verdict=Verdict.UNKNOWN, status=silence.status, detail=silence.detail)
        return dialect.reply(call, status, answer)

    def _forget(self, attempt: Attempt) -> None:
        delivery = asyncio.current_task()
        self._deliveries.discard(delivery)
        if self._latest_delivery.get(attempt.transaction_id) is delivery:
            del self._latest_delivery[attempt.transaction_id]


def _log(call: WalletCall, reply: Reply, duration_ms: int, attempt: Attempt | None = None) -> None:
    asked, is_unknown = call.instruction, reply.verdict is Verdict.UNKNOWN
    facts = {
        "transaction_id": attempt and attempt.transaction_id,
        "provider_transaction_id": asked and asked.provider_transaction_id,
        "round_id": asked and asked.round_id,
        "operation": asked.operation if asked else "balance",
        "operator": call.operator.code,
        "provider": call.provider,
        "attempt": attempt and attempt.number,
        "verdict": reply.verdict,
        "duration_ms": duration_ms,
    }
    if reply.verdict is not Verdict.APPLIED:
        facts["cause"] = reply.code or reply.detail or f"HTTP {reply.status}"
    logger.log(logging.WARNING if is_unknown else logging.INFO, "Called the wallet", extra={"facts": facts})
