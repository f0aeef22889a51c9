"""What a client is sent: the snapshot, and then the deltas."""

from decimal import Decimal

from django.utils import timezone

from aggregator.stream import snapshot
from tests.support.partners import send
from tests.support.studio import BANKER_WINS, moment
from tests.support.wallet import fail, refuse
from tests.support.world import commit, submission

CHANNELS = ["odds", "tables", "rounds", "transactions"]


def test_a_connection_gets_connected_then_the_snapshot_then_its_end(stream, dealer, transport):
    dealer.open()

    listener = stream.join(transport)

    connected, *chunks, complete = listener.log
    assert (connected.type, connected.cursor) == ("connected", None)
    assert connected.body == {
        **{"tier": "lobby", "channels": CHANNELS, "filters": {}, "resumed": False},
        "resume": {"durable": False, "enabled": True, "scope": "cluster", "resumable_channels": CHANNELS},
    }
    assert {(chunk.type, chunk.cursor) for chunk in chunks} == {("snapshot" if transport == "sse" else "initial", None)}
    assert {(chunk.channel, *chunk.body) for chunk in chunks} == {
        (channel, "channel", channel if transport == "sse" else "data") for channel in CHANNELS
    }
    assert complete.cursor
    assert "mode" not in complete.body
    assert listener.state["tables"]["bac-1"]["accepting_bets"]
    assert stream.differences(listener) == []


def test_server_sent_events_open_with_the_retry_delay(stream):
    assert stream.join().text.startswith("retry: 3000\n\nevent: connected\n")


def test_a_round_is_followed_from_its_opening_to_its_correction(stream, studio, dealer, transport):
    listener = stream.join(transport)
    steps = [dealer.open, studio.player().bet, dealer.close, dealer.card, dealer.result, studio.pay]

    for step in [*steps, lambda: dealer.correct(BANKER_WINS), studio.pay]:
        step()
        news = stream.news(listener)
        assert all(message.cursor and message.type.endswith(":update") for message in news)
        assert stream.differences(listener) == []

    assert [(row["state"], row["cards"]) for row in listener.rows("rounds")[:3]] == [
        *[("betting", {}), ("closed", {}), ("closed", {"P1": "9S"})]
    ]
    assert [row["operation"] for row in listener.state["transactions"].values()][:2] == ["bet", "win"]


def test_the_end_of_betting_and_a_silent_feed_are_told_though_no_event_brings_them(world, stream, dealer):
    dealer.open(seconds=10)
    listener = stream.join()

    world.advance(seconds=10)
    assert listener.until("rounds:update").rows[0]["state"] == "closed"
    assert not any(row["open"] for row in listener.state["odds"].values())

    world.advance(seconds=5)
    assert listener.until("tables:update").rows[0]["health"] == "lost"


def test_every_kind_of_transaction_reads_as_it_does_in_the_api(world, stream, seat, wallet):
    listener = stream.join()
    wallet.script("win", refuse("PLAYER_DISABLED"), fail)

    seat.bet("b1", "1.50")
    seat.win("w1", bet="b1")
    seat.bet("b2", "1000", round_id="r2")
    seat.rollback("u1", of="never-seen", round_id="r3")
    seat.win("w2", kind="promo", round_id="r4")
    world.seat('b\u2028ö"b', "BTC").bet("b3", "0.00000001")
    seat.provider.post(
        "/provider/v1/bet",
        b'{"session":"%s","transaction_id":"b4","round_id":"r5","amount":1e1,"currency":"EUR"}' % seat.session.encode(),
    )
    stream.news(listener)

    assert stream.differences(listener) == []
    assert {row["provider_transaction_id"]: row["state"] for row in listener.state["transactions"].values()} == {
        **{"b1": "confirmed", "w1": "attention", "b2": "refused", "u1": "skipped", "w2": "pending"},
        **{"b3": "confirmed", "b4": "confirmed"},
    }


def test_the_snapshot_has_the_pending_and_refused_transactions_however_many(stream, seat, wallet):
    wallet.script("win", refuse("PLAYER_DISABLED"))
    seat.bet("done")
    seat.win("refused", bet="done")
    commit(*(submission(seat, "bet", f"b{n}", Decimal(1), f"round-{n}") for n in range(250)))

    listener = stream.join(channels="transactions")

    assert [len(message.rows) for message in listener.log if message.is_chunk] == [100, 100, 51]
    assert {row["state"] for row in listener.rows("transactions")} == {"pending", "attention"}


def test_a_snapshot_is_not_undone_by_older_changes_that_are_published_after_it_is_read(
    stream, seat, wallet, monkeypatch
):
    read = snapshot._open_transactions
    stream.join()

    def read_while_the_relay_is_behind(operator_id):
        stream.stop_relays()
        wallet.script("win", refuse("PLAYER_DISABLED"), fail)
        seat.win("refused", kind="promo", round_id="r1")
        seat.win("paid late", kind="promo", round_id="r2")
        stream.world.wallets["royal"].script("win", fail, fail)
        stream.world.seat("bob", operator="royal").win("another operator's", kind="promo")
        file = read(operator_id)
        stream.world.sweep_after(seconds=10)
        stream.start_relay()
        return file

    monkeypatch.setattr(snapshot, "_open_transactions", read_while_the_relay_is_behind)
    listener = stream.join()
    stream.news(listener)

    assert [(row["provider_transaction_id"], row["state"]) for row in listener.rows("transactions")] == [
        ("refused", "attention")
    ]


def test_the_snapshot_has_each_tables_last_hundred_rounds(world, stream, dealer):
    early = stream.join()
    dealer.post(*(dealer.event("round.open", {"closesAt": moment(seconds=10)}, f"r{n}") for n in range(105)))
    last_hundred = {f"bac-1/r{n}" for n in range(5, 105)}

    assert set(stream.join().state["rounds"]) == last_hundred
    dealer.cancel("r0")
    stream.news(early)
    assert (len(early.state["rounds"]), early.state["rounds"]["bac-1/r0"]["state"]) == (105, "voided")
    assert set(stream.join().state["rounds"]) == last_hundred
    stream.redis.flushall()
    assert set(stream.join(url=stream.webs[1].url).state["rounds"]) == last_hundred


def test_a_new_table_comes_as_a_snapshot_chunk_first_and_a_disabled_one_is_removed(stream, studio, transport):
    listener = stream.join(transport)

    studio.configure("bac-2", game="baccarat")
    chunk, update = (message for message in stream.news(listener) if message.channel == "odds")
    assert (chunk.is_chunk, chunk.cursor, update.type, update.rows) == (True, None, "odds:update", chunk.rows)

    studio.configure("bac-2", enabled=False)
    removed = {message.type: message["ids"] for message in stream.news(listener)}
    assert removed == {"tables:removed": ["bac-2"], "odds:removed": [row["id"] for row in chunk.rows]}
    assert stream.differences(listener) == []


def test_a_changed_pay_table_changes_only_its_own_odds(stream, studio):
    listener = stream.join()

    studio.configure("bac-1", pays={"tie": "9"})

    assert [row["id"] for row in listener.until("odds:update").rows] == ["bac-1/tie"]


def test_channels_and_filters_narrow_the_snapshot_and_the_deltas(stream, studio, seat, transport):
    listener = stream.join(
        transport, channel="rounds, tables,weather", table="bac-1,dt-1", game="dragon_tiger,niu_niu", colour="red"
    )
    for name in ("B001", "D001", "N001"):
        studio.dealer(name).open()
    seat.bet()
    stream.news(listener)

    assert listener.log[0]["channels"] == ["tables", "rounds"]
    assert listener.log[0]["filters"] == {"table": ["bac-1", "dt-1"], "game": ["dragon_tiger", "niu_niu"]}
    assert {name: list(rows) for name, rows in listener.state.items()} == {"tables": ["dt-1"], "rounds": ["dt-1/r1"]}


def test_no_operator_gets_anothers_transactions_in_a_snapshot_a_delta_or_a_replay(world, stream, transport):
    def play(id):
        for code, wallet in world.wallets.items():
            wallet.script("win", fail)
            world.seat(f"player-of-{code}", operator=code).win(f"{id}-{code}", kind="promo", round_id=id)

    play("snapshot")
    listener = stream.join(transport)
    play("delta")
    stream.news(listener)
    listener.close()
    play("replay")
    resumed = stream.reopen(listener, transport)
    assert resumed.until("snapshot:complete")["mode"] == "resume"
    stolen = stream.join(transport, api_key="royal-key", cursor=listener.cursor)

    seen = {row["provider_transaction_id"] for one in (listener, resumed) for row in one.rows("transactions")}
    assert seen == {"snapshot-lucky", "delta-lucky", "replay-lucky"}
    assert {row["player"] for row in stolen.rows("transactions")} == {"player-of-royal"}


def test_an_operator_with_no_live_tables_sees_none(world, stream, dealer):
    world.configure("lucky", providers=["spinworks"])
    listener = stream.join()
    dealer.open()
    world.advance(seconds=30)

    assert listener.until("heartbeat")["table_updated_ms"] == {}
    stream.news(listener)
    assert not any(listener.state.values())


def test_a_heartbeat_comes_every_thirty_seconds_with_a_cursor_to_resume_from(world, stream, studio, transport):
    listener = stream.join(transport, table="bac-1", channels="rounds")
    joined_at = listener.cursor
    world.advance(seconds=29)
    studio.dealer("D001").open()
    assert stream.news(listener) == []

    world.advance(seconds=1)
    heartbeat = listener.next()

    assert (heartbeat.type, heartbeat["seq"]) == ("heartbeat", len(listener.log) - 1)
    assert heartbeat["global_seq"] == heartbeat.cursor != joined_at
    if transport == "sse":
        assert heartbeat["table_updated_ms"] == {"bac-1": int(timezone.now().timestamp() - 1) * 1000}
    assert stream.reopen(listener, transport, table="bac-1", channels="rounds").next()["resumed"]


def test_a_page_on_another_origin_may_use_the_stream_and_the_two_reads(world, stream):
    origin = {"Origin": "https://casino.example"}
    asking = {"Access-Control-Request-Method": "GET", "Access-Control-Request-Headers": "authorization,last-event-id"}

    for path in ("stream", "odds", "tables"):
        url = f"{world.web.url}/api/v1/{path}"
        assert send("OPTIONS", url, headers=origin | asking).status == 200
        assert send("GET", f"{url}?api_key=wrong", headers=origin).headers["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Origin" not in send("GET", f"{world.web.url}/api/v1/games", headers=origin).headers
