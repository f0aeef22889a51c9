"""Live tables: paying a full round beside the bet rate, and the feed's batches beside single events."""

import json
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count, islice
from random import Random
from uuid import uuid4

import msgspec
from websockets.sync.client import connect

from settlement.games import GAMES
from settlement.games.cards import DECK
from tests.benchmarks import load
from tests.benchmarks.builds import ON_EVERY_CORE
from tests.benchmarks.figures import Figure, ratios
from wallet.auth import signing

WAVE = 2500  # An event between two waves of bets keeps the source alive.
BATCH = 500
DEADLINE_S = 120
POLL_S = 0.02
BANKER_WINS = msgspec.to_builtins(GAMES["baccarat"].deal(iter(["2H", "9S", "3C", "KD"]).__next__)[1])
WAGERS = [{"zone": "banker", "amount": "2"}, {"zone": "tie", "amount": "1"}]
_PAYOUT_DETAILS = {
    "wins_per_second": "  wins a second",
    "slowest_ack_ms": "  that table's slowest ack meanwhile, in ms",
    "other_table_paid_ms": "  another table's payout meanwhile, in ms",
    "other_table_paid_alone_ms": "  and with no other payout",
    "payout_growth_mb": "  a worker's growth, in MB",
}


class Feed:
    def __init__(self, socket):
        self.socket, self.seqs = socket, json.loads(socket.recv())["resume"]
        socket.send(json.dumps({"op": "hello", "v": 1, "source": "feeder", "tables": list(self.seqs)}))

    def numbered(self, table, type, key, data):
        self.seqs[table] += 1
        numbers = {"seq": self.seqs[table], "prev": self.seqs[table] - 1, "ts": datetime.now(UTC).isoformat()}
        return {"v": 1, "type": type, "table": table, "game": "baccarat", "roundKey": key, "data": data} | numbers

    def send(self, table, *events):
        """Waits for the ack, and returns how long that took."""
        batch = [self.numbered(table, *event) for event in events]
        began = time.monotonic()
        self.socket.send(json.dumps({"op": "events", "events": batch}))
        if (answer := json.loads(self.socket.recv(DEADLINE_S))) != {"op": "ack", "acks": {table: self.seqs[table]}}:
            sys.exit(f"the feed answered {answer}")
        return time.monotonic() - began


class Tables:
    def __init__(self, bench, app):
        self.bench, self.app, self.worker, self.feed = bench, app, app.processes("worker")[0], None
        self.sessions = {
            "full": bench.seat_players("full", bench.scale.live_bets),
            "quiet": bench.seat_players("quiet", 1),
        }

    def pay_a_full_round(self):
        bench, feed, bets = self.bench, self.feed, len(self.sessions["full"])
        alone = self._fill("quiet")[0]
        feed.send("quiet", result(alone))
        quiet_alone_s = self._wait_until_paid("quiet", alone)
        (full, betting_s), (quiet, _) = self._fill("full"), self._fill("quiet")
        bench.database.execute("CHECKPOINT")
        calls, before_mb, began = bench.wallet_calls(), self._worker_mb(), time.monotonic()
        acks_s, peak_mb, quiet_s = [feed.send("full", result(full))], before_mb, None
        while (paid := bench.wallet_calls() - calls) <= bets and time.monotonic() < began + DEADLINE_S:
            if quiet_s is None and paid >= bets // 10:
                feed.send("quiet", result(quiet))
                quiet_s = self._wait_until_paid("quiet", quiet)
                acks_s.append(feed.send("full", ("round.close", full, {})))
            peak_mb = max(peak_mb, self._worker_mb())
            time.sleep(POLL_S)
        bench.wait_until_delivered()
        seconds = time.monotonic() - began
        if (self._wins(full), bench.wallet_calls() - calls) != (bets, bets + 1):
            sys.exit("the full round's wins disagree with its bets, or with the wallet's count of calls")
        return {
            "live_bets_per_second": bets / betting_s,
            "wins_per_second": bets / seconds,
            "slowest_ack_ms": 1000 * max(acks_s),
            "other_table_paid_ms": 1000 * quiet_s,
            "other_table_paid_alone_ms": 1000 * quiet_alone_s,
            "payout_growth_mb": peak_mb - before_mb,
        }

    def events_per_second(self, size, seconds):
        """Whole rounds as a dealer plays them, each message sent when the last is acked."""
        events, sent, waited_s = dealt_rounds(), 0, 0
        while waited_s < seconds:
            waited_s += self.feed.send("quiet", *islice(events, size))
            sent += size
        return sent / waited_s

    def _fill(self, table):
        self.feed.send(table, opening(key := uuid4().hex))
        caller = partial(load.Caller, self.app.port, self.bench.secret, "X-Operator-Id: casino", "/api/v1/live/")

        def bet(session):
            return "bets", {"session": session, "transaction_id": load.new_id(), "round_key": key, "wagers": WAGERS}

        def keep_alive():
            self.feed.send(table, ("table.countdown", key, {}))

        return key, self._in_waves(self.sessions[table], caller, bet, keep_alive)

    def providers_bets_per_second(self):
        """Sent as a round's live bets are: one from each of as many players, in the same waves."""
        sessions, caller = self.bench.sessions[: self.bench.scale.live_bets], partial(self.bench.caller, self.app)
        return len(sessions) / self._in_waves(sessions, caller, lambda one: ("bet", load.bet_of([one], load.new_id())))

    def _in_waves(self, sessions, new_caller, call_of, before_each=lambda: None):
        """Returns the seconds that the calls took."""

        async def play(caller):
            if not wave:
                raise StopAsyncIteration
            await caller.post(*call_of(wave.pop()))

        seconds = 0
        for start in range(0, len(sessions), WAVE):
            before_each()
            wave, caller = sessions[start : start + WAVE], new_caller()
            load.drive(caller.closed_loop(play, self.app.build.players, DEADLINE_S))
            seconds += caller.seconds
            if failures := [call for call in caller.calls if call.status != 200]:
                sys.exit(f"{len(failures)} bets failed, the first with {failures[0]}")
        return seconds

    def _wait_until_paid(self, table, key):
        began = time.monotonic()
        while not self._wins(key):
            if time.monotonic() > began + DEADLINE_S:
                sys.exit(f"table {table} was never paid")
            time.sleep(POLL_S)
        return time.monotonic() - began

    def _wins(self, key):
        return self.bench.database.execute(
            "SELECT count(*) FROM settlement_bet bet, LATERAL (SELECT FROM wallet_transaction WHERE id = bet.win_id "
            "AND target_id = bet.transaction_id AND state = 'confirmed' AND amount = 3.9 AND round_closed LIMIT 1) win "
            "WHERE bet.round_id = (SELECT id FROM settlement_tableround WHERE key = %s)",
            [key],
            prepare=False,
        ).fetchone()[0]

    def _worker_mb(self):
        return self.worker.memory_info().rss / 2**20


def opening(key):
    return "round.open", key, {"closesAt": (datetime.now(UTC) + timedelta(minutes=5)).isoformat()}


def result(key, dealt=BANKER_WINS):
    return "round.result", key, {"rev": 1, "complete": True, "result": dealt}


def dealt_rounds():
    random, run = Random(1), uuid4().hex
    for number in count():
        key, (cards, dealt) = f"{run}-{number}", GAMES["baccarat"].deal(lambda: random.choice(DECK))
        yield from (opening(key), ("round.close", key, {}))
        yield from (("round.card", key, {"position": position, "card": card}) for position, card in cards.items())
        yield result(key, msgspec.to_builtins(dealt))


@contextmanager
def feed_of(bench, app, path="/ingest/v1/ws"):
    headers = {"X-Source-Id": "feeder"} | signing.sign(bench.secret, "GET", path, b"")
    with connect(f"ws://127.0.0.1:{app.port}{path}", additional_headers=headers, proxy=None) as socket:
        yield Feed(socket)


def measure(bench):
    rows, scale = [], bench.scale
    with bench.app(ON_EVERY_CORE).awake() as app:
        tables = Tables(bench, app)
        for _ in range(scale.long_passes):
            row = {"bets_per_second": bench.saturate(app).per_second}
            row["bets_in_waves_per_second"] = tables.providers_bets_per_second()
            with feed_of(bench, app) as tables.feed:
                row |= tables.pay_a_full_round()
                row["single_events_per_second"] = tables.events_per_second(1, scale.seconds / 4)
                row["batched_events_per_second"] = tables.events_per_second(BATCH, scale.seconds / 4)
            rows.append(row)
    passes = {name: [row[name] for row in rows] for name in rows[0]}
    paid = ratios(passes["wins_per_second"], passes["bets_per_second"])
    batched = ratios(passes["batched_events_per_second"], passes["single_events_per_second"])
    yield Figure(
        "payout_vs_bets", f"Paying a round of {scale.live_bets:,} bets, against the bet rate", paid, at_least=0.7
    )
    yield from (Figure(name, text, passes[name]) for name, text in _PAYOUT_DETAILS.items())
    live = ratios(passes["live_bets_per_second"], passes["bets_in_waves_per_second"])
    yield Figure("live_vs_providers_bets", "Live bets of two wagers, against providers' bets", live, at_least=0.8)
    steady = ratios(passes["live_bets_per_second"], passes["bets_per_second"])
    yield Figure("live_vs_steady_bets", "  against a steady flow of those, from 1,000 players", steady)
    yield Figure("live_bets_per_second", "  a second", passes["live_bets_per_second"])
    yield Figure("feed_batched_vs_single", f"Events in batches of {BATCH}, against singly", batched, at_least=10)
    yield Figure("batched_events_per_second", "  events a second, in batches", passes["batched_events_per_second"])
    yield Figure("single_events_per_second", "  singly", passes["single_events_per_second"])
