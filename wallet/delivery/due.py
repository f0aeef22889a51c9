"""The sweep for work whose time has come: retries, bets whose process died, and idle rounds."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

from wallet import database
from wallet.configuration import configuration
from wallet.delivery.dispatcher import WalletDispatcher
from wallet.models import Transaction
from wallet.rules.commands import CallPool, CloseIdle, Command, RetryNow, RunDue
from wallet.rules.records import Operation, RoundKey, State
from wallet.rules.retries import LONGEST_RETRY_S

PAGE = 256
BACKLOG_PAUSE_S = 0.02
# A sweep stays with a backlog a little longer than the gap between two sweeps, so that the draining never pauses.
BACKLOG_STAY_S = 0.6

# Each operator has its own queue of retries, so one's backlog never stands in front of another's.
_DUE = f"""
    SELECT due.kind, due.id::text, round.operator_id, round.player, round.provider_id, round.provider_round_id FROM (
        SELECT 'retry', retry.* FROM json_each_text(%(room)s::json) AS room (operator_id, calls), LATERAL (
            SELECT id, round_id FROM wallet_transaction
            WHERE operator_id = room.operator_id::int AND state = 'pending' AND operation <> 'bet'
              AND next_attempt_at <= %(now)s
            ORDER BY next_attempt_at LIMIT room.calls::int
        ) AS retry
        UNION ALL (
            SELECT 'abandoned', id, round_id FROM wallet_transaction
            WHERE operation = 'bet' AND state = 'pending' AND lease_until <= %(now)s ORDER BY lease_until LIMIT {PAGE}
        ) UNION ALL (
            SELECT 'idle', id, id FROM wallet_round
            WHERE auto_close_at <= %(now)s AND operator_id = ANY (%(operators)s::int[])
            ORDER BY auto_close_at LIMIT {PAGE}
        )
    ) AS due (kind, id, round_id), LATERAL (SELECT * FROM wallet_round WHERE id = due.round_id LIMIT 1) AS round"""


async def deliver_due(dispatcher: WalletDispatcher) -> None:
    """Begins what is due, up to each operator's concurrency limit. It does not wait for the wallets.

    What it finds is only a list of places to look. The rules judge each again under the round's lock, so two sweeps
    that find the same row make one attempt.
    """
    stay_until = time.monotonic() + BACKLOG_STAY_S
    while True:
        config, now = await configuration.acurrent(), timezone.now()
        operators = (
            operator
            for operator in config.operators.values()
            if not (operator.unusable_because or operator.is_in_maintenance(now))
        )
        room = {operator.id: min(dispatcher.concurrency.free(operator, CallPool.OWED), PAGE) for operator in operators}
        commands, more = await database.in_thread(find_due, room)
        await asyncio.gather(*map(dispatcher.writer.write, commands), return_exceptions=True)
        if not more or time.monotonic() > stay_until:
            return
        if len(commands) < PAGE:
            await asyncio.sleep(BACKLOG_PAUSE_S)


def find_due(room: dict[int, int]) -> tuple[list[Command], bool]:
    """The commands to write, and whether more may be due than they cover."""
    now = timezone.now()
    due: dict[str, list[Command]] = defaultdict(list)
    with connection.cursor() as cursor:
        for kind, id, *key in cursor.execute(_DUE, {"room": json.dumps(room), "operators": list(room), "now": now}):
            due[kind].append(CloseIdle(RoundKey(*key)) if kind == "idle" else RunDue(RoundKey(*key), id))
    retries, abandoned, idle = due["retry"], due["abandoned"], due["idle"]
    hurried = _after_maintenance(now)
    found = Counter(retry.round_key.operator_id for retry in retries)
    more = bool(hurried) or PAGE in (len(abandoned), len(idle)) or any(found[id] == calls for id, calls in room.items())
    return [*abandoned, *retries, *idle, *hurried], more


def _after_maintenance(now: datetime) -> list[Command]:
    """A retry that was scheduled before a maintenance ended does not wait for its time."""
    commands: list[Command] = []
    for operator in configuration.current().operators.values():
        ended_at = operator.maintenance_until
        if ended_at and ended_at <= now < ended_at + 2 * timedelta(seconds=LONGEST_RETRY_S):
            owed = Transaction.objects.filter(operator=operator.id, state=State.PENDING).exclude(
                operation=Operation.BET
            )
            waiting = owed.filter(next_attempt_at__gt=now, last_attempt_at__lte=ended_at).exclude(lease_until__gt=now)
            rows = waiting.values_list("id", *(f"round__{name}" for name in RoundKey._fields))[:PAGE]
            commands += [RetryNow(RoundKey(*key), str(id)) for id, *key in rows]
    return commands
