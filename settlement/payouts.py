"""Brings the ledger into line with a round, a few hundred bets to a commit.

It compares what each bet has been paid with what it is now due, and records the difference. So the first settlement, a
correction, a void and a repeat after a crash are all the same work, and none can be done twice.
"""

from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db import connection
from msgspec.structs import replace

from settlement import stakes
from settlement.models import Payout, PayTable, RoundState, TableRound
from wallet import ledger
from wallet.archive_keys import Archived, Key
from wallet.database import Lock
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.rules.commands import Attempt, Close, Pay, Undo
from wallet.rules.decide import decide
from wallet.rules.erased import STALE
from wallet.rules.records import RoundKey, State

CHUNK_BETS = 250

# Each lookup is a probe of its own index, whatever the statistics say of tables that grew a moment ago.
_READ = """
    WITH page AS (
        SELECT * FROM settlement_bet WHERE round_id = %(round)s AND player_round_id > %(after)s
        ORDER BY player_round_id FETCH FIRST %(limit)s ROWS WITH TIES
    )
    SELECT (SELECT archived_bets FROM settlement_tableround WHERE id = %(round)s), coalesce(json_agg(json_build_object(
        'id', bet.transaction_id, 'player_round_id', bet.player_round_id, 'state', txn.state,
        'key', json_build_array(round.operator_id, round.player, round.provider_id, round.provider_round_id),
        'is_late', coalesce(bet.placed_at > %(late)s, false), 'wagers', bet.wagers, 'pay_table_id', bet.pay_table_id,
        'places', bet.places, 'returns', bet.returns, 'win_id', bet.win_id, 'is_refunded', bet.is_refunded
    ) ORDER BY bet.player_round_id, txn.position), '[]')::text
    FROM page AS bet,
    LATERAL (SELECT * FROM wallet_round WHERE id = bet.player_round_id LIMIT 1) AS round,
    LATERAL (SELECT state, position FROM wallet_transaction WHERE id = bet.transaction_id LIMIT 1) AS txn"""

_WRITE = """
    UPDATE settlement_bet SET returns = new.returns, win_id = new.win_id, is_refunded = new.is_refunded
    FROM json_to_recordset(%s::json) AS new (id uuid, returns jsonb, win_id uuid, is_refunded bool)
    WHERE transaction_id = new.id"""


class Progress(NamedTuple):
    attempts: list[Attempt]  # which the caller must make
    is_finished: bool


class _Bet(msgspec.Struct):
    id: str
    player_round_id: UUID
    key: RoundKey
    state: State
    is_late: bool
    wagers: list[tuple[str, Decimal]]
    pay_table_id: int
    places: int
    returns: list[str] | None
    win_id: str | None
    is_refunded: bool


_Step = tuple[_Bet, Pay | Undo | Close]


def rounds_owed() -> list[UUID]:
    """In SQL, since it is asked four times a second, and the ORM would take most of that time."""
    with connection.cursor() as cursor:
        return [id for (id,) in cursor.execute("SELECT DISTINCT round_id FROM settlement_payout")]


def pay_some(round_id: UUID, concurrency: ledger.Concurrency | None) -> Progress:
    """Does the next chunk of a round's payout, unless another worker is doing one. Raises Archived."""
    with ledger.committing(concurrency) as commit:
        if not Lock.PAYOUT.take([round_id.int % 2**31], wait=False):
            return Progress([], is_finished=False)
        # The round is read after its payout. If it has changed again since, a later payout stands behind this one.
        payout = Payout.objects.filter(round=round_id).order_by("id").last()
        if payout is None:
            return Progress([], is_finished=True)
        round = TableRound.objects.select_related("table").get(id=round_id)
        bets, plan = _next_bets(round, payout), _Plan(round)
        steps = [step for _, own in groupby(bets, attrgetter("player_round_id")) for step in plan.steps(list(own))]
        commands = [command for _, command in steps]
        with commit.batch(commands) as batch:
            for (bet, command), result in zip(steps, decide(batch, commands), strict=True):
                if result.answer is STALE:  # The next sweep reads the bets again.
                    raise Refusal(Code.UNAVAILABLE, "a player has just been erased")
                assert result.transaction_id is not None, result.answer
                if isinstance(command, Pay):
                    bet.win_id = result.transaction_id
        _save(round, plan.changed)
        is_finished = len(bets) < CHUNK_BETS
        if is_finished:
            Payout.objects.filter(round=round_id, id__lte=payout.id).delete()
        else:
            Payout.objects.filter(id=payout.id).update(done_through=bets[-1].player_round_id)
    return Progress(batch.attempts, is_finished)


def _next_bets(round: TableRound, payout: Payout) -> list[_Bet]:
    """All the bets of the next players, since a player's last operation must be known to be the last."""
    after, late = payout.done_through or UUID(int=0), round.refund_bets_after
    with connection.cursor() as cursor:
        cursor.execute(_READ, {"round": round.id, "after": after, "limit": CHUNK_BETS, "late": late})
        archived_bets, page = cursor.fetchone()
    if archived_bets:
        raise Archived([Key.TABLE_ROUND.of(round.id)])
    return msgspec.json.decode(page, type=list[_Bet])


def _save(round: TableRound, bets: list[_Bet]) -> None:
    rows = [{name: getattr(bet, name) for name in ("id", "returns", "win_id", "is_refunded")} for bet in bets]
    with connection.cursor() as cursor:
        cursor.execute(_WRITE, [msgspec.json.encode(rows).decode()])
        if cursor.rowcount < len(rows):  # A bet that needed no operation was not locked, and has just been archived.
            raise Archived([Key.TABLE_ROUND.of(round.id)])


class _Plan:
    def __init__(self, round: TableRound) -> None:
        self.changed: list[_Bet] = []
        self._round = round
        self._factors = cache(self._work_out_factors)

    def steps(self, bets: list[_Bet]) -> list[_Step]:
        """For one player."""
        standing = [bet for bet in bets if bet.state is State.CONFIRMED and not bet.is_refunded]
        refunds = [bet for bet in standing if bet.is_late or self._round.state == RoundState.VOIDED]
        steps: list[_Step] = [(bet, Undo(bet.key, bet.win_id)) for bet in refunds if bet.win_id]
        for bet in refunds:
            steps.append((bet, Undo(bet.key, bet.id)))
            bet.returns, bet.win_id, bet.is_refunded = None, None, True
            self.changed.append(bet)
        waiting = [bet for bet in bets if bet.state in (State.CONFIRMED, State.PENDING) and not bet.is_refunded]
        if self._round.state == RoundState.SETTLED:
            # A wrong win is taken back before any new one is paid.
            steps += sorted((step for bet in waiting for step in self._pay(bet)), key=lambda s: isinstance(s[1], Pay))
        elif waiting:
            return steps
        if steps:
            steps[-1] = (steps[-1][0], replace(steps[-1][1], round_closed=True))
        elif not standing and (undone := next((bet for bet in bets if bet.state is not State.REFUSED), None)):
            steps.append((undone, Close(undone.key, undone.id)))  # The wallet may have opened a round for it.
        return steps

    def _pay(self, bet: _Bet) -> Iterator[_Step]:
        due = stakes.returns(bet.wagers, self._factors(bet.pay_table_id), bet.places)
        paid = None if bet.returns is None else [Decimal(amount) for amount in bet.returns]
        if paid == due:
            return
        bet.returns = [str(wire.plain(amount)) for amount in due]
        self.changed.append(bet)
        if paid is None or sum(paid) != sum(due):
            if bet.win_id is not None:
                yield bet, Undo(bet.key, bet.win_id)
            yield bet, Pay(bet.key, bet.id, sum(due, Decimal(0)))

    def _work_out_factors(self, pay_table_id: int) -> dict[str, Decimal]:
        round, game = self._round, self._round.table.rules
        pays = PayTable.objects.get(id=pay_table_id).pays
        return game.returns(game.read(round.result, round.complete), round.complete, pays)
