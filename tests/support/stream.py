"""The stream on two web processes, with a key for each operator."""

import redis
from django.conf import settings

from settlement.models import TableRound
from tests.support.listener import TRANSPORTS
from tests.support.waiting import eventually


class Stream:
    def __init__(self, world, other_web):
        self.world, self.webs, self._listeners = world, [world.web, other_web], []
        self.redis = redis.Redis.from_url(settings.REDIS_URL)
        self.redis.flushall()
        self.key("lucky")
        self.key("royal")
        self.start_relay()

    def key(self, operator="lucky", **terms):
        key = {"name": "lobby", "key": f"{operator}-key", "slots": 100} | terms
        self.world.configure(operator, stream_keys=[key])

    def start_relay(self, web=None):
        web = web or self.world.web
        web.run(web.relay.start())

    def stop_relays(self):
        for web in self.webs:
            web.run(web.relay.stop())

    def open(self, transport="sse", *, url=None, cursor=None, headers=None, receive_buffer_bytes=None, **query):
        query = {name: value for name, value in ({"api_key": "lucky-key"} | query).items() if value is not None}
        options = {"cursor": cursor, "headers": headers, "receive_buffer_bytes": receive_buffer_bytes}
        self._listeners.append(TRANSPORTS[transport](url or self.world.web.url, query, **options))
        return self._listeners[-1]

    def join(self, transport="sse", **options):
        """Returns once it has its snapshot or its replay."""
        listener = self.open(transport, **options)
        listener.until("snapshot:complete")
        return listener

    def reopen(self, old, transport="sse", **options):
        old.close()
        listener = self.open(transport, cursor=old.cursor, **options)
        listener.state, listener.cursor, listener.must_reload = old.state, old.cursor, old.must_reload
        return listener

    def settle(self):
        """Returns once all that is committed has been written to the clients' sockets."""
        for web in self.webs:
            if hub := web.monitor._hub:
                web.run(hub.catch_up())

    def news(self, listener):
        self.settle()
        return listener.available()

    def differences(self, listener, operator="lucky"):
        """Between a client's state and the REST reads. It need not hold transactions that ended before it came."""
        api, state = self.world.operators[operator], listener.state
        read = {
            name: {row["id"]: row for row in api.get(f"/api/v1/{name}?limit=1000")["results"]}
            for name in ("tables", "odds")
        }
        read["transactions"] = {
            row["transaction_id"]: row | {"id": row["transaction_id"]}
            for row in api.get("/api/v1/transactions?limit=1000")["results"]
            if row["state"] in ("pending", "attention") or row["transaction_id"] in state["transactions"]
        }
        rounds = TableRound.objects.filter(table__entry__enabled=True).values_list("table__entry__code", "key")
        read["rounds"] = {
            id: {name: value for name, value in api.get(f"/api/v1/live/rounds/{id}").json.items() if name != "bets"}
            for id in {*map("/".join, rounds), *state["rounds"]}
        }
        return [
            (channel, state[channel].get(id), rows.get(id))
            for channel, rows in read.items()
            for id in rows.keys() | state[channel].keys()
            if state[channel].get(id) != rows.get(id)
        ]

    def close(self):
        for listener in self._listeners:
            listener.close()
        self.stop_relays()
        for web in self.webs:
            eventually(lambda web=web: not web.monitor._clients)
            web.run(web.monitor.close())
        self.redis.close()
