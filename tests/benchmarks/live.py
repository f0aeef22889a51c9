"""Live tables: paying a full round beside the bet rate, and the feed's batches beside single events."""

import json
import sys
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count, islice
from random import Random
from statistics import median
from uuid import uuid4

import psutil
from websockets.sync.client import connect

from aggregator.local.ports import free_port
from settlement.games import GAMES
from settlement.games.cards import DECK
from tests.benchmarks.bench import ON_EVERY_CORE
from tests.benchmarks.load import Run, drive
from wallet import shapes, signing

BETS = 10_000
WAVE = 2500  # An event between two waves of bets keeps the source alive.
BATCH = 500
DEADLINE_S = 120
POLL_S = 0.02
BANKER_WINS = shapes.plain(GAMES["baccarat"].deal(iter(["2H", "9S", "3C", "KD"]).__next__)[1])


@dataclass
class LiveRun(Run):
    """One bet of two wagers from each player."""

    round_key: str = ""
    path = "/api/v1/live/bets"

    def fields(self, id):
        wagers = [{"zone": "banker", "amount": "2"}, {"zone": "tie", "amount": "1"}]
        return {"session": self.sessions.pop(), "round_key": self.round_key, "wagers": wagers}


class Feed:
    def __init__(self, socket):
        self.socket, self.seqs = socket, json.loads(socket.recv())["resume"]
        socket.send(json.dumps({"op": "hello", "v": 1, "source": "feeder", "tables": list(self.seqs)}))

    def send(self, table, *events):
        """Waits for the ack, and returns how long that took."""
        batch = []
        for type, key, data in events:
            self.seqs[table] += 1
            numbers = {"seq": self.seqs[table], "prev": self.seqs[table] - 1, "ts": datetime.now(UTC).isoformat()}
            batch.append(
                {"v": 1, "type": type, "table": table, "game": "baccarat", "roundKey": key, "data": data} | numbers
            )
        began = time.monotonic()
        self.socket.send(json.dumps({"op": "events", "events": batch}))
        if (answer := json.loads(self.socket.recv(DEADLINE_S))) != {"op": "ack", "acks": {table: self.seqs[table]}}:
            sys.exit(f"the feed answered {answer}")
        return time.monotonic() - began


class Tables:
    def __init__(self, bench, build, port, feed, worker):
        self.bench, self.build, self.port, self.feed, self.worker = bench, build, port, feed, worker
        self.sessions = {"full": bench.seat_players("full", BETS), "quiet": bench.seat_players("quiet", 1)}

    def pay_a_full_round(self):
        bench, feed = self.bench, self.feed
        alone = self._fill("quiet")[0]
        feed.send("quiet", _result(alone))
        quiet_alone_s = self._wait_until_paid("quiet", alone)
        (full, betting_s), (quiet, _) = self._fill("full"), self._fill("quiet")
        bench.database.execute("CHECKPOINT")
        calls, before_mb, began = bench.count_wallet_calls(), self._worker_mb(), time.monotonic()
        acks_s, peak_mb, quiet_s = [feed.send("full", _result(full))], before_mb, None
        while (paid := bench.count_wallet_calls() - calls) <= BETS and time.monotonic() < began + DEADLINE_S:
            if quiet_s is None and paid >= BETS // 10:
                feed.send("quiet", _result(quiet))
                quiet_s = self._wait_until_paid("quiet", quiet)
                acks_s.append(feed.send("full", ("round.close", full, {})))
            peak_mb = max(peak_mb, self._worker_mb())
            time.sleep(POLL_S)
        while bench.database.execute(
            "SELECT FROM wallet_transaction WHERE state = 'pending' AND operation <> 'bet' LIMIT 1"
        ).rowcount:
            time.sleep(POLL_S / 2)
        seconds = time.monotonic() - began
        if (self._wins(full), bench.count_wallet_calls() - calls) != (BETS, BETS + 1):
            sys.exit("the full round's wins disagree with its bets, or with the wallet's count of calls")
        return {
            "live_bets_per_second": BETS / betting_s,
            "wins_per_second": BETS / seconds,
            "payout_ms": 1000 * seconds,
            "slowest_ack_ms": 1000 * max(acks_s),
            "other_table_paid_ms": 1000 * quiet_s,
            "other_table_paid_alone_ms": 1000 * quiet_alone_s,
            "worker_before_mb": before_mb,
            "worker_peak_mb": peak_mb,
        }

    def events_per_second(self, size, seconds):
        """Whole rounds as a dealer plays them, each message sent when the last is acked."""
        events, sent, waited_s = _rounds(), 0, 0
        while waited_s < seconds:
            waited_s += self.feed.send("quiet", *islice(events, size))
            sent += size
        return sent / waited_s

    def _fill(self, table):
        key, sessions, seconds = uuid4().hex, self.sessions[table], 0
        self.feed.send(table, _opening(key))
        for start in range(0, len(sessions), WAVE):
            self.feed.send(table, ("table.countdown", key, {}))
            run = LiveRun(sessions[start : start + WAVE], "X-Operator-Id: casino", self.bench.secret, round_key=key)
            seconds += drive(run, self.port, min(self.build.connections, len(sessions)), DEADLINE_S).seconds
            if failures := [answer for answer in run.answers.values() if answer[0] != 200]:
                sys.exit(f"{len(failures)} live bets failed, the first with {failures[0]}")
        return key, seconds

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


def _opening(key):
    return "round.open", key, {"closesAt": (datetime.now(UTC) + timedelta(minutes=5)).isoformat()}


def _result(key, result=BANKER_WINS):
    return "round.result", key, {"rev": 1, "complete": True, "result": result}


def _rounds():
    random, run = Random(1), uuid4().hex
    for number in count():
        key, (cards, result) = f"{run}-{number}", GAMES["baccarat"].deal(lambda: random.choice(DECK))
        yield from (_opening(key), ("round.close", key, {}))
        yield from (("round.card", key, {"position": position, "card": card}) for position, card in cards.items())
        yield _result(key, shapes.plain(result))


def measure(bench, passes, seconds, build=ON_EVERY_CORE):
    print(f"{passes} passes of bets, a payout of {BETS:,} bets, and the feed", file=sys.stderr)
    port, path, rows = free_port(), "/ingest/v1/ws", []
    with bench.running(build, port) as app:
        headers = {"X-Source-Id": "feeder"} | signing.sign(bench.secret, "GET", path, b"")
        with connect(f"ws://127.0.0.1:{port}{path}", additional_headers=headers, proxy=None) as socket:
            tables = Tables(bench, build, port, Feed(socket), psutil.Process(app[0].process.pid))
            for _ in range(passes):
                row = {"bets_per_second": bench.measure_running(build, port, app, seconds / 2).bets_per_second}
                row |= tables.pay_a_full_round()
                row["single_events_per_second"] = tables.events_per_second(1, seconds / 4)
                row["batched_events_per_second"] = tables.events_per_second(BATCH, seconds / 4)
                print("  " + ", ".join(f"{name} {value:,.0f}" for name, value in row.items()), file=sys.stderr)
                rows.append(row)
    payouts = [round(row["wins_per_second"] / row["bets_per_second"], 2) for row in rows]
    batches = [round(row["batched_events_per_second"] / row["single_events_per_second"], 1) for row in rows]
    medians = {name: round(median(row[name] for row in rows)) for name in rows[0]}
    return {
        "payout_vs_bets": median(payouts),
        "feed_batched_vs_single": median(batches),
        "live": medians | {"payout_ratios": payouts, "feed_ratios": batches},
    }


def show(report):
    live = report["live"]
    print(
        f"\nA round of {BETS:,} bets is paid at {live['wins_per_second']:,} wins a second, "
        f"{report['payout_vs_bets']} of the bet rate "
        f"(passes: {min(live['payout_ratios'])} to {max(live['payout_ratios'])}).\n"
        f"Meanwhile its table's slowest ack took {live['slowest_ack_ms']} ms, and another table was paid in "
        f"{live['other_table_paid_ms']} ms ({live['other_table_paid_alone_ms']} ms alone).\n"
        f"The worker went from {live['worker_before_mb']} MB to a peak of {live['worker_peak_mb']} MB.\n"
        f"Events in batches of {BATCH} go in at {live['batched_events_per_second']:,} a second, "
        f"{report['feed_batched_vs_single']} times as fast as singly "
        f"(passes: {min(live['feed_ratios'])} to {max(live['feed_ratios'])})."
    )
