"""One player's round that holds thousands: of pending wins, or of live bets to pay."""

import json
import sys
import time
from functools import partial
from statistics import median

from tests.benchmarks import live, load
from tests.benchmarks.builds import ON_EVERY_CORE
from tests.benchmarks.figures import Figure, alternating, ratios, say
from wallet.rules.records import TransactionRecord

FEW, CALLS = 1000, 50
_COLUMNS = ", ".join(TransactionRecord.__struct_fields__)

# Copies of one transaction, at the end of its round. 0.1.0 had no limit on a player's live bets.
_COPY = f"""
    WITH round AS (
        UPDATE wallet_round SET last_position = last_position + %(count)s
        WHERE id = (SELECT round_id FROM wallet_transaction WHERE id = %(id)s) RETURNING last_position
    ), copy AS (
        INSERT INTO wallet_transaction ({_COLUMNS})
        SELECT {", ".join(f"copy.{name}" for name in TransactionRecord.__struct_fields__)}
        FROM wallet_transaction AS txn, round, generate_series(1, %(count)s) AS n, jsonb_populate_record(
            txn, %(changes)s::jsonb || jsonb_build_object(
                'id', uuidv7(), 'position', last_position - n + 1, 'provider_transaction_id', txn.id || '-' || n
            )
        ) AS copy
        WHERE txn.id = %(id)s RETURNING id
    )
    INSERT INTO settlement_bet (
        transaction_id, round_id, player_round_id, placed_at, wagers, pay_table_id, places, is_refunded
    )
    SELECT copy.id, round_id, player_round_id, placed_at, wagers, pay_table_id, places, false
    FROM copy, settlement_bet WHERE transaction_id = %(id)s"""
_NOT_YET_DUE = '{"state": "pending", "decided_at": null, "next_attempt_at": "2999-01-01T00:00:00Z"}'


def _post(caller, route, fields):
    load.drive(caller.closed_loop(partial(_once, [(route, fields | {"transaction_id": load.new_id()})]), 1, 10))
    return _ids(caller)[-1]


async def _once(calls, caller):
    if not calls:
        raise StopAsyncIteration
    await caller.post(*calls.pop())


def _ids(caller):
    if failures := [call for call in caller.calls if call.status != 200]:
        sys.exit(f"a call failed with {failures[0]}")
    return [json.loads(call.body)["transaction_id"] for call in caller.calls]


def _win_ms(bench, app, pending):
    fields = {"session": bench.sessions[0], "round_id": load.new_id(), "amount": "1", "currency": "EUR"}
    _post(bench.caller(app), "bet", fields)
    first = _post(bench.caller(app), "win", fields)
    bench.database.execute(_COPY, {"id": first, "count": pending, "changes": _NOT_YET_DUE})
    caller, calls = bench.caller(app), [("win", fields | {"transaction_id": load.new_id()}) for _ in range(CALLS)]
    load.drive(caller.closed_loop(partial(_once, calls), 1, 120))
    _ids(caller)
    bench.database.execute("UPDATE wallet_transaction SET next_attempt_at = now() WHERE next_attempt_at > '2998-01-01'")
    bench.wait_until_delivered()
    say(f"  {(win_ms := median(call.took_ms for call in caller.calls)):8.1f} ms for a win beside {pending:,}")
    return win_ms


def _payout_ms_a_bet(bench, app, bets):
    key, [session] = load.new_id(), bench.seat_players("full", 1)
    with live.feed_of(bench, app) as feed:
        feed.send("full", live.opening(key))
        caller = load.Caller(app.port, bench.secret, "X-Operator-Id: casino", "/api/v1/live/")
        first = _post(caller, "bets", {"session": session, "round_key": key, "wagers": live.WAGERS})
        bench.database.execute(_COPY, {"id": first, "count": bets - 1, "changes": "{}"})
        calls, began = bench.wallet_calls(), time.monotonic()
        feed.send("full", live.result(key))
    while bench.wallet_calls() < calls + bets and time.monotonic() < began + 600:
        time.sleep(0.05)
    bench.wait_until_delivered()
    seconds = time.monotonic() - began
    if bench.wallet_calls() != calls + bets:
        sys.exit(f"The wallet had {bench.wallet_calls() - calls} calls for {bets} bets")
    say(f"  {seconds:8.1f} s to pay {bets:,} bets")
    return 1000 * seconds / bets


def measure(bench):
    many, passes = 2 * bench.scale.live_bets, bench.scale.long_passes
    with bench.app(ON_EVERY_CORE).awake() as app:
        crowded, empty = alternating(passes, *(partial(_win_ms, bench, app, count) for count in (many, 0)))
        large, small = alternating(passes, *(partial(_payout_ms_a_bet, bench, app, count) for count in (many, FEW)))
    text = f"A win in a round with {many:,} pending, against one with none"
    yield Figure("crowded_win_vs_plain", text, ratios(crowded, empty), at_most=2)
    yield Figure("crowded_win_ms", "  in ms", crowded)
    text = f"Paying each of one player's {many:,} live bets, against each of {FEW:,}"
    yield Figure("crowded_payout_vs_small", text, ratios(large, small), at_most=2)
    yield Figure("crowded_payout_ms_a_bet", "  in ms", large)
