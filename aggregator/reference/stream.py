"""The live stream's chapter."""

from typing import Annotated, NotRequired, TypedDict

from msgspec import Struct

from aggregator.resources import records
from aggregator.stream.models import Channel
from aggregator.stream.rights import INVALID_API_KEY, TIER_RESTRICTED
from wallet.protocol.bodies import about, schema
from wallet.protocol.reference import Chapter, Described, Endpoint


class StreamQuery(Struct):
    api_key: Annotated[str | None, about("A stream key. Or send `Authorization: Bearer KEY`.")] = None
    channels: Annotated[
        str | None, about(f"Any of {', '.join(Channel.values)}, with commas between. By default, all that the key has.")
    ] = None
    table: Annotated[str | None, about("Only these tables, with commas between.")] = None
    game: Annotated[str | None, about("Only tables of these games, with commas between.")] = None
    from_seq: Annotated[str | None, about("The cursor to resume from. On SSE, `Last-Event-ID` overrides it.")] = None


class StreamTransaction(records.Transaction):
    id: str


class StreamRows(TypedDict):
    """The data of a snapshot or an update. It has up to 100 rows, of one channel."""

    tables: NotRequired[list[records.Table]]
    odds: NotRequired[list[records.Odds]]
    rounds: NotRequired[list[records.TableRound]]
    transactions: NotRequired[list[StreamTransaction]]


class StreamRefusal(TypedDict):
    code: Annotated[str, schema(enum=[INVALID_API_KEY, TIER_RESTRICTED])]
    message: str


MESSAGE_TABLE = """\
| Type | Fields | Has a cursor |
|---|---|---|
| `connected` | `tier` (the key's name), `channels`, `filters`, `resume`, `resumed`, and perhaps `fallback_reason` | \
no |
| `snapshot`; on a WebSocket, `initial` | `channel`, and rows. You also get these messages for a table that is added \
later | no |
| `snapshot:complete` | `mode`, if you gave a cursor; and `gap_detected`, if the mode is `resume` | yes |
| `CHANNEL:update` | rows | yes |
| `CHANNEL:removed` | `ids` | yes |
| `heartbeat`, every 30 s, except during a snapshot | `seq` (the messages sent before it), `global_seq`, and on SSE \
`table_updated_ms`: when each table last changed | yes |
| `resync_required` | `reason` (`backpressure` or `gap`), `message` | no |
| `displaced`, on SSE, when a newer connection takes this one's slot | `code`, `reconnect: false` | no |
| `error`, on SSE, when the key stops being valid or loses a channel | `code`, `message` | no |"""

CLIENT_DUTIES = """\
1. Keep the last cursor, and send it when you connect again. Treat it as opaque.
2. On `resumed: false`, drop your state and your cursor.
3. On `resync_required` or `gap_detected: true`, connect again with no cursor, or send `subscribe`.
4. After a new snapshot, read any transactions that you care about from the API. A transaction that finished while you
   were disconnected is not in the snapshot.
5. Reconnect after 60 s with no message, or if the cursor stops advancing during play. Back off from 1 s to 30 s, with
   jitter.
6. Never reconnect after a newer connection has displaced you. Otherwise the two clients will keep displacing each
   other."""

_EVENTS = f"""\
You get `connected`, then a snapshot in chunks, then `snapshot:complete`, and then deltas. A delta has whole rows, so
replace your copy of the row that has the same `id`. The type is in the `event:` line, and the cursor in the `id:` line.

```text
curl -N 'http://127.0.0.1:8000/api/v1/stream?api_key=KEY&channels=rounds'

event: rounds:update
id: 5f0c9a21e7b4.1803902400000.42.c15390004a6b
data: {{"rounds":[{{"id":"bac-1/r7","table":"bac-1","state":"closed","cards":{{"P1":"9S"}},…}}]}}
```

{MESSAGE_TABLE}

A client must:

{CLIENT_DUTIES}
"""

_SOCKET = """\
It has the messages of [the SSE stream](#/Live%20stream/api_v1_stream), as JSON objects. The type is in `type`, the
cursor in `global_seq`, and rows in `data`. A snapshot's type is `initial`. To change channels or filters, send
`{"type": "subscribe", "channels": ["rounds"], "table": "bac-1"}`.

| Close | Meaning | What to do |
|---|---|---|
| 4001 | A newer connection took this one's slot. | Do not reconnect. |
| 4003 | The key is unknown or disabled, or lacks a channel. | Get a key that has the rights. |
| 1007, 1009 | Your message is malformed, or over 16 KiB. | Correct it, and reconnect. |
| 1008 | You read too slowly, or sent over 120 messages in a minute. | Reconnect. |
| 1012, 1013 | Croupier is restarting, or Redis or PostgreSQL is unavailable. | Back off, and reconnect. |
"""

_ANSWERS: dict[int | str, Described] = {
    200: Described(
        "The events. While the stream is unavailable, it ends at once with none: connect again.",
        StreamRows,
        "text/event-stream",
    ),
    401: Described(
        f"`{INVALID_API_KEY}`: the key is unknown or replaced, or it or its operator is disabled. Get a new key.",
        StreamRefusal,
    ),
    403: Described(
        f"`{TIER_RESTRICTED}`: the key lacks a channel, or the operator has lost live tables. Ask for fewer channels.",
        StreamRefusal,
    ),
}


def _call(name: str, summary: str, text: str, answers: dict[int | str, Described]) -> Endpoint:
    return Endpoint("GET", f"/api/v1/{name}", summary, answers, query=StreamQuery, takes_stream_key=True, text=text)


CHAPTER = Chapter(
    "Live stream",
    "An operator follows tables, odds, results and its transactions with a stream key. No error here moves money. "
    "A key that goes into a browser must not have the `transactions` channel, which shows every player's.",
    {},
    [
        _call("stream", "Follow changes, as Server-Sent Events", _EVENTS, _ANSWERS),
        _call("ws", "Follow changes, on a WebSocket", _SOCKET, {101: Described("The WebSocket is open.")}),
    ],
)
