"""The scenarios' client. It calls the wallet through Croupier's own dialects, and knows what the balance should be."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any
from uuid import uuid4

import msgspec
from msgspec.structs import replace

from aggregator.certify.scorecard import Failure
from settlement import stakes
from wallet.auth.credential import Credential
from wallet.delivery.http import HttpClient, NoAnswer
from wallet.dialects import DIALECTS
from wallet.dialects.interface import Forgery, WalletDialect
from wallet.errors import Code
from wallet.rules.commands import CallPool, Instruction, Reply, WalletCall
from wallet.rules.config import OperatorConfig
from wallet.rules.records import Kind, Operation, Session, Verdict

# For the calls that only prepare and tidy up, which must get through to a wallet that fails for being slow.
PATIENT_MS = 10_000


def operator_config(
    code: str, dialect: WalletDialect, signer: str = "", wallet_url: str = "", deadline_ms: int = 0
) -> OperatorConfig:
    """An operator that is in no database. `signer` is the secret or the private key."""
    has_secret = dialect.credential is Credential.SECRET
    return OperatorConfig(
        id=0,
        code=code,
        enabled=True,
        dialect=dialect.name,
        secrets=(signer,) if has_secret else (),
        private_key="" if has_secret else signer,
        allowed_networks=(),
        wallet_url=wallet_url,
        wallet=dialect.traits,
        currencies=frozenset(),
        providers=None,
        bet_deadline_ms=deadline_ms,
        deadline_ms=deadline_ms,
        max_bets_in_flight=0,
        max_owed_in_flight=0,
    )


@dataclass(frozen=True)
class Exchange:
    sent: str
    heard: str
    reply: Reply
    duration_ms: int

    @property
    def is_yes(self) -> bool:
        return self.reply.verdict is Verdict.APPLIED

    def failure(self, expected: str, *later: "Exchange") -> Failure:
        lines = [line for one in (self, *later) for line in (f"sent:     {one.sent}", f"got:      {one.heard}")]
        return Failure(*lines, f"expected: {expected}")


@dataclass(kw_only=True)
class WalletTestClient:
    http: HttpClient
    operator: OperatorConfig
    session: Session
    provider: str
    game: str
    brand: str
    grant_id: str
    campaign: str
    expired_session: Session

    def __post_init__(self) -> None:
        self.dialect = DIALECTS[self.operator.dialect]
        self._describe_code = self.dialect.certification.describe_code
        self._describe_balance = self.dialect.certification.describe_balance
        self.remembers_only_what_moved = self.dialect.certification.remembers_only_what_moved
        self.places = min(stakes.usual_places(self.session.currency), self.operator.wallet.places)
        self.unit = Decimal(1).scaleb(-self.places)
        self.stake = 100 * self.unit
        self.balance = Decimal(0)  # what it should be
        self.unanswered: list[Instruction] = []
        self.silences = self.slowest_ms = 0

    # What can be asked.

    def bet(self, amount: Decimal | None = None, **changes: Any) -> Instruction:
        """In a new round. An amount that was worked out from a balance may have more digits than can be sent."""
        amount = self.stake if amount is None else amount
        if -int(amount.as_tuple().exponent) > self.places:
            amount = Decimal(f"{stakes.times(amount, Decimal(1), self.operator.wallet.places).normalize():f}")
        fresh = Instruction(
            operation=Operation.BET,
            transaction_id=str(uuid4()),
            round_id=str(uuid4()),
            provider_transaction_id=f"certify-{uuid4().hex}",
            refers_to_transaction_id=None,
            amount=amount,
            kind=Kind.NORMAL,
            round_closed=False,
        )
        return replace(fresh, **changes)

    def win(self, bet: Instruction, amount: Decimal | None = None, **changes: Any) -> Instruction:
        return self._after(bet, Operation.WIN, 3 * self.stake if amount is None else amount, **changes)

    def promo(self, amount: Decimal) -> Instruction:
        return self.bet(amount, operation=Operation.WIN, kind=Kind.PROMO)

    def rollback(self, target: Instruction, *, in_doubt: bool = False, **changes: Any) -> Instruction:
        """`in_doubt` is for a bet to which Croupier heard no answer, and which it therefore undoes itself."""
        own = {"provider_transaction_id": None, "target_in_doubt": True} if in_doubt else {}
        return self._after(target, Operation.ROLLBACK, target.amount, undoes=target.operation, **own, **changes)

    def close(self, bet: Instruction, **changes: Any) -> Instruction:
        return self._after(bet, Operation.CLOSE, Decimal(0), **changes)

    # What should come of it. Each raises Failure.

    async def applies(self, asked: Instruction, change: Decimal | None = None, **how: Any) -> Exchange:
        """By default, a bet takes its amount and a win gives its own."""
        if change is None:
            change = -asked.amount if asked.operation is Operation.BET else asked.amount
        self.balance += change
        exchange = await self.send(asked, **how)
        if not exchange.is_yes or exchange.reply.balance not in (self.balance, None):
            raise exchange.failure(f"yes, with a balance of {self._describe_balance(self.balance)}")
        await self.stands(exchange)
        return exchange

    async def placed(self, amount: Decimal | None = None, **changes: Any) -> Instruction:
        await self.applies(bet := self.bet(amount, **changes))
        return bet

    async def refuses(self, asked: Instruction, code: Code | None = None) -> Exchange:
        exchange = await self.send(asked)
        if exchange.reply.verdict is not Verdict.REFUSED or code not in (exchange.reply.code, None):
            raise exchange.failure(f"a refusal with {self._describe_code(code)}" if code else "a refusal")
        await self.stands(exchange)
        return exchange

    async def replays(self, asked: Instruction, first: Exchange) -> None:
        again, told = await self.send(asked), first.reply
        if (again.reply.verdict, again.reply.code, again.reply.balance) != (told.verdict, told.code, told.balance):
            said = f"a refusal with {self._describe_code(told.code)}" if told.code else "yes"
            balance = "no balance" if told.balance is None else f"a balance of {self._describe_balance(told.balance)}"
            raise again.failure(f"the first answer again: {said}, and {balance}")
        await self.stands(again)

    async def stands(self, *after: Exchange, copies: int = 1) -> None:
        """The wallet's own balance call must agree."""
        read = await self.send(None)
        if not read.is_yes or read.reply.balance != self.balance:
            context = f", after {copies} such calls at once" if copies > 1 else ""
            raise after[0].failure(f"a balance of {self._describe_balance(self.balance)}{context}", *after[1:], read)

    async def at_once(self, calls: Iterable[Instruction]) -> list[Exchange]:
        return await asyncio.gather(*map(self.send, calls))

    async def send(
        self,
        asked: Instruction | None,
        *,
        extra: dict[str, object] | None = None,
        forgery: Forgery | None = None,
        is_branded: bool = False,
        is_expired: bool = False,
        is_patient: bool = False,
    ) -> Exchange:
        """With nothing asked, it reads the balance."""
        operator, dialect = self.operator, self.dialect
        session = self.expired_session if is_expired else self.session
        whose: dict[str, Any] = {"currency": session.currency, "provider": self.provider, "game": self.game}
        whose["brand"] = self.brand if is_branded else None
        call = WalletCall(operator=operator, pool=CallPool.BET, session=session, instruction=asked, **whose)
        request = dialect.request(call)
        if extra:
            request = replace(request, body=request.body[:-1] + b"," + msgspec.json.encode(extra)[1:])
        request = dialect.sign(operator, request)
        if forgery:
            request = forgery(operator, request)
        elif asked:
            self.unanswered.append(asked)  # beforehand, in case the run is interrupted
        began = time.monotonic()
        try:
            status, answer = await self.http.send(request, PATIENT_MS if is_patient else call.deadline_ms)
            reply, heard = dialect.reply(call, status, answer), f"{status} {answer.decode(errors='replace')}"
            if reply.verdict is Verdict.UNKNOWN and reply.detail and reply.detail not in heard:
                heard = f"({reply.detail}) {heard}"
        except NoAnswer as silence:
            self.silences += silence.status is None
            reply, heard = Reply(verdict=Verdict.UNKNOWN), str(silence.__cause__ or "") or silence.detail
        duration_ms = round((time.monotonic() - began) * 1000)
        self.slowest_ms = max(self.slowest_ms, duration_ms)
        if asked and reply.verdict is not Verdict.UNKNOWN and not forgery:
            self.unanswered.remove(asked)
        return Exchange(f"POST {request.url.raw_path} {request.body.decode()}", heard, reply, duration_ms)

    def _after(self, target: Instruction, operation: Operation, amount: Decimal, **changes: Any) -> Instruction:
        family = {"round_id": target.round_id, "refers_to_transaction_id": target.transaction_id, "kind": target.kind}
        return self.bet(amount, operation=operation, **family | changes)

    def is_bad_signature(self, exchange: Exchange) -> bool:
        return self.dialect.certification.is_bad_signature(exchange.reply)
