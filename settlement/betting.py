"""A live bet's first commit: check it against its table, and record it in the ledger with its wagers."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from uuid import UUID

from msgspec import Struct, json
from msgspec.structs import replace

from settlement import stakes
from settlement.models import Bet, Table, TableRound
from settlement.store import public_id
from wallet import ledger
from wallet.database import Lock, prepared
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.rules.batch import Batch
from wallet.rules.commands import Answer, Result, Submit
from wallet.rules.decide import decide
from wallet.rules.records import Kind, Operation, RoundKey, Session, State

# An event holds its table for a few milliseconds. A batch waits that out, and leaves a table that is held for longer.
LOCK_PAUSES_S = (0.002, 0.004, 0.008, 0.016)

# By one player in one round. Checking a bet against the table's limits reads all of that player's earlier ones.
MOST_BETS = 1000

Wagers = dict[str, Decimal]  # stakes, by zone


class Slip(Struct, frozen=True, kw_only=True):
    """A bet as an operator places it."""

    session: Session
    transaction_id: str
    table_code: str
    round_key: str
    wagers: Wagers

    @property
    def player_round(self) -> RoundKey:
        session = self.session
        round_id = public_id(self.table_code, self.round_key)
        return RoundKey(session.operator_id, session.player, session.provider_id, round_id)


class _NewBet(Struct, kw_only=True, gc=False):
    """A row of `Bet`, which is saved without the cost of a model."""

    transaction_id: str
    round_id: UUID
    player_round_id: str
    placed_at: datetime
    wagers: list[tuple[str, str]]
    pay_table_id: int
    places: int
    is_refunded: bool = False


_SAVE = """
    INSERT INTO settlement_bet SELECT * FROM json_populate_recordset(NULL::settlement_bet, %(bets)s::json)"""


def write(slips: Sequence[Slip], concurrency: ledger.Concurrency, *, wait: bool) -> list[Result | None]:
    """One commit, for a `Writer`. Without `wait`, a slip whose table or player's round is locked gets None."""
    with ledger.committing(concurrency) as commit:
        free = _lock_tables({slip.session.game_id for slip in slips}, wait)
        calls = {n: _call(slip) for n, slip in enumerate(slips) if slip.session.game_id in free}
        with commit.batch(list(calls.values()), wait=wait) as batch:
            calls = {n: call for n, call in calls.items() if call.round_key in batch.locked}
            placer = _BetPlacer(batch, [slips[n] for n in calls])
            results = [placer.place(slip, calls[n]) if n in calls else None for n, slip in enumerate(slips)]
        if placer.bets:
            prepared(_SAVE, bets=json.encode(placer.bets).decode())
    return results


def _lock_tables(ids: set[int], wait: bool) -> set[int]:
    held = Lock.TABLE.take(ids, shared=True, wait=wait)
    for pause_s in LOCK_PAUSES_S:
        if held != ids:
            time.sleep(pause_s)
            held |= Lock.TABLE.take(ids - held, shared=True, wait=False)
    return held


def _call(slip: Slip) -> Submit:
    """Its amount waits for the pay table."""
    return Submit(
        round_key=slip.player_round,
        session=slip.session,
        game_id=slip.session.game_id,
        operation=Operation.BET,
        provider_transaction_id=slip.transaction_id,
        caller_operator_id=slip.session.operator_id,
        terms=" ".join(f"{zone}={stake.normalize():f}" for zone, stake in sorted(slip.wagers.items())),
        provider_reference=None,
        amount=Decimal(0),
        currency=slip.session.currency,
        kind=Kind.NORMAL,
        round_closed=False,
    )


class _BetPlacer:
    """Takes the slips of one batch, whose tables and players' rounds are locked."""

    def __init__(self, batch: Batch, slips: list[Slip]) -> None:
        self.bets: list[_NewBet] = []
        self._batch = batch
        self._tables = Table.objects.select_related("pay_table").in_bulk({slip.session.game_id for slip in slips})
        rounds = TableRound.objects.filter(table__in=self._tables, key__in={slip.round_key for slip in slips})
        self._rounds = {(round.table_id, round.key): round for round in rounds.select_related("feed__pulse")}
        # By player's round and zone. A bet at the wallet counts against the maximum, and not yet toward the minimum.
        self._accepted: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
        self._confirmed: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
        self._counts: Counter[str] = Counter()  # of accepted bets, by player's round
        earlier = Bet.objects.accepted().filter(
            round__in=self._rounds.values(), player_round_id__in=[loaded.round.id for loaded in batch.rounds.values()]
        )
        for id, wagers, state in earlier.values_list("player_round_id", "wagers", "transaction__state"):
            self._counts[str(id)] += 1
            for zone, stake in wagers:
                self._accepted[str(id), zone] += Decimal(stake)
                if state == State.CONFIRMED:
                    self._confirmed[str(id), zone] += Decimal(stake)

    def place(self, slip: Slip, call: Submit) -> Result:
        batch, table = self._batch, self._tables[call.game_id]
        if batch.find(call.round_key.provider_id, slip.transaction_id, call.caller_operator_id):
            return decide(batch, [call])[0]  # A repeat hears its first answer, whatever the table has become.
        currency = slip.session.currency
        limits = table.limits.get(currency, {})
        places = min(limits.get("places", stakes.usual_places(currency)), self._wallet_places(slip))
        try:
            amount = _debit(slip, table, places)
        except Refusal as refusal:
            return Result(Answer.of_refusal(refusal), [])
        round = self._rounds.get((table.pk, slip.round_key))
        if cause := round.why_closed(batch.now) if round else "the table has no such round":
            objection: Refusal | None = Refusal(Code.BETTING_CLOSED, cause, field="round_key")
        else:
            objection = self._outside_limits(slip, limits)
        [result] = decide(batch, [replace(call, amount=amount, objection=objection)])
        if (
            round
            and result.transaction_id
            and (txn := batch.changed_transactions[result.transaction_id]).state is State.PENDING
        ):
            self._counts[txn.round_id] += 1
            for zone, stake in slip.wagers.items():
                self._accepted[txn.round_id, zone] += stake
            self.bets.append(
                _NewBet(
                    transaction_id=txn.id,
                    round_id=round.id,
                    player_round_id=txn.round_id,
                    placed_at=batch.now,
                    wagers=[(zone, wire.plain(stake)) for zone, stake in slip.wagers.items()],
                    pay_table_id=table.pay_table_id,
                    places=places,
                )
            )
        return result

    def _wallet_places(self, slip: Slip) -> int:
        """The most digits after the point, in the currency, that the player's wallet can be sent."""
        config, loaded = self._batch.config, self._batch.rounds.get(slip.player_round)
        unit = config.unit((loaded.session if loaded and loaded.is_in_use else slip.session).wallet_unit)
        return max(0, config.operators[slip.session.operator_id].wallet.places - (unit.exponent if unit else 0))

    def _outside_limits(self, slip: Slip, limits: dict[str, str]) -> Refusal | None:
        currency, loaded = slip.session.currency, self._batch.rounds.get(slip.player_round)
        if not limits:
            return Refusal(Code.STAKE_OUT_OF_LIMITS, f"the table takes no bets in {currency}")
        if loaded and self._counts[loaded.round.id] >= MOST_BETS:
            return Refusal(Code.STAKE_OUT_OF_LIMITS, f"a player may place at most {MOST_BETS:,} bets in one round")
        for n, (zone, stake) in enumerate(slip.wagers.items()):
            own = (loaded.round.id if loaded else "", zone)
            least, most = stake + self._confirmed[own], stake + self._accepted[own]
            if least < Decimal(limits["min"]) or most > Decimal(limits["max"]):
                total = most if most > Decimal(limits["max"]) else least
                cause = f"a total of {total:f} on {zone} is not from {limits['min']} to {limits['max']} {currency}"
                return Refusal(Code.STAKE_OUT_OF_LIMITS, cause, field=f"wagers[{n}].amount")
        return None


def _debit(slip: Slip, table: Table, places: int) -> Decimal:
    total = Decimal(0)
    for n, (zone, stake) in enumerate(slip.wagers.items()):
        if zone not in table.rules.zones:
            raise Refusal(
                Code.INVALID_REQUEST, f"must be one of {', '.join(table.rules.zones)}", field=f"wagers[{n}].zone"
            )
        if not stakes.fits(stake, places):
            cause = f"{slip.session.currency} has {places} digits after the point"
            raise Refusal(Code.INVALID_REQUEST, f"is too fine; {cause}", field=f"wagers[{n}].amount")
        total += stakes.times(stake, table.rules.debit(zone, table.pay_table.pays), places)
    if total.adjusted() >= wire.MAX_WHOLE_DIGITS:
        raise Refusal(Code.INVALID_REQUEST, f"come to more than {wire.MAX_WHOLE_DIGITS} digits", field="wagers")
    return total
