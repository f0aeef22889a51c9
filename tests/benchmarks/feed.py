"""A studio with many tables. Each sends one event to a message, and its next as soon as that is acked."""

import json
import sys
import time
from functools import partial

from tests.benchmarks import load
from tests.benchmarks.figures import Figure, alternating, ratios, say
from tests.benchmarks.live import DEADLINE_S, dealt_rounds, feed_of

TABLES = [f"table-{n}" for n in range(200)]


def measure(shared):
    with shared.workshop.bench(shared.scale) as bench:
        _provision(bench)
        for key, transport, play in ("ws", "one WebSocket", _over_a_websocket), ("https", "HTTPS", _over_https):
            sides = (partial(_rate, bench, build, play) for build in bench.builds)
            ours, *others = alternating(bench.scale.long_passes, *sides)
            yield Figure(
                f"feed_{key}_per_second", f"Single events a second from {len(TABLES)} tables, {transport}", ours
            )
            for theirs in others:
                yield Figure(
                    f"feed_{key}_vs_checkout", "  against the other checkout", ratios(ours, theirs), at_least=8
                )
                yield Figure(f"checkout_feed_{key}_per_second", "  which takes", theirs)


def _provision(bench):
    (file := bench.stack.data / "tables.toml").write_text(
        "".join(
            f'[[tables]]\ncode = "{table}"\ngame = "baccarat"\nlimits = {{ EUR = {{ min = 1, max = 100 }} }}\n'
            f'bindings = [{{ source = "feeder", table = "{table}" }}]\n'
            for table in TABLES
        )
    )
    bench.stack.run("provision", str(file))


def _rate(bench, build, play):
    with bench.app(build).awake() as app:
        with feed_of(bench, app) as feed:
            dealers = {table: dealt_rounds() for table in TABLES}
            before, began = _stored(bench), time.monotonic()
            acked = play(bench, app, feed, lambda table: feed.numbered(table, *next(dealers[table])))
            rate = acked / (time.monotonic() - began)
        time.sleep(1)  # If it were paused while it released the streams, it would keep the source's lock.
    if _stored(bench) - before != acked:
        sys.exit(f"{acked} events were acked, and {_stored(bench) - before} were stored")
    say(f"  {rate:8,.0f} a second  {build}")
    return rate


def _stored(bench):
    return bench.ask("SELECT count(*) FROM ingest_event")


def _over_a_websocket(bench, app, feed, next_event):
    def send(table):
        feed.socket.send(json.dumps({"op": "events", "events": [next_event(table)]}))

    until, sent, acked = time.monotonic() + bench.scale.seconds, len(TABLES), 0
    for table in TABLES:
        send(table)
    while acked < sent:
        answer = json.loads(feed.socket.recv(DEADLINE_S))
        [(table, seq)] = answer.get("acks", {None: None}).items()
        if table is None or seq != feed.seqs[table]:
            sys.exit(f"the feed answered {answer}")
        acked += 1
        if time.monotonic() < until:
            send(table)
            sent += 1
    return acked


def _over_https(bench, app, feed, next_event):
    """A request that gets 503 is sent again, as a feeder would."""
    caller, free = load.Caller(app.port, bench.secret, "X-Source-Id: feeder", "/ingest/v1/"), list(TABLES)
    acked = []

    async def play(caller):
        event = next_event(table := free.pop())
        while (call := await caller.post("events", {"transaction_id": table, "events": [event]})).status == 503:
            pass
        if json.loads(call.body).get("acks") != {table: event["seq"]}:
            sys.exit(f"the feed answered {call}")
        acked.append(table)
        free.append(table)

    load.drive(caller.closed_loop(play, len(TABLES), bench.scale.seconds))
    return len(acked)
