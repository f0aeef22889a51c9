"""The dealer feed's chapter."""

from typing import Annotated, Any

from msgspec import Struct

from ingest import messages
from wallet.errors import Code
from wallet.protocol.bodies import about, schema
from wallet.protocol.reference import Chapter, Described, Endpoint, markdown_table, signed_by


class FeedBatch(Struct):
    """Each event is judged by itself, so a malformed one gets a nack in a 200."""

    events: Annotated[list[Any], schema(maxItems=messages.MAX_BATCH, items={"$ref": "#/components/schemas/FeedEvent"})]


class ResumeQuery(Struct):
    tables: Annotated[str | None, about("With commas between. By default, all that the source has.")] = None


class Nothing(Struct):
    pass


ERRORS = (Code.UNAUTHORIZED, Code.UNAVAILABLE, Code.INVALID_EVENT, Code.SOURCE_DISABLED, Code.TOO_LARGE)
CAUSES = {
    Code.UNAUTHORIZED: "The signature, the nonce or your address is wrong, or you may not use this transport.",
    Code.TOO_LARGE: "The batch is over 500 events or 1 MiB. A body over 1 MiB is not read, and so is not stored.",
}
NACK_TABLE = markdown_table(
    ("Nack", "Meaning", "Money moved?", "What to do"),
    [
        (
            "`INVALID_EVENT`",
            "The event is malformed, or its `game` is not the table's. The message begins with the field's path.",
            "No.",
            "Fix the event, and send it with the same seq.",
        ),
        ("`UNSUPPORTED_VERSION`", "`v` is not 1.", "No.", "Send version 1, with the same seq."),
        (
            "`SEQ_CONFLICT`",
            "That seq is stored with different content.",
            "Not by this event. The stored one stands.",
            "Continue from the resume point, which is the last seq that Croupier has.",
        ),
        (
            "`TABLE_NOT_ALLOWED`",
            "The table is not yours, or is not in your `hello`.",
            "No.",
            "Check its name, or ask whoever runs Croupier to bind it.",
        ),
        ("`STREAM_TAKEN_OVER`", "A newer connection has named the table.", "No.", "Stop feeding it."),
        (
            "`RESULT_INCONSISTENT`",
            "The result contradicts itself, the rules or the round's cards. It is acked too, and has `accepted: true`.",
            "Only if your source is `trusted`. Otherwise the round is held or disputed.",
            "Send a correction.",
        ),
    ],
)
_VERDICTS = Described(f"Acks, and a nack for each event that has a problem:\n\n{NACK_TABLE}", messages.FeedAnswer)
_TRIAL = "It answers as [reporting them](#/Dealer%20feed/ingest_v1_events) would, and applies nothing."


def _call(method: str, name: str, summary: str, answer: Any, **more: Any) -> Endpoint:
    return Endpoint(method, f"/ingest/v1/{name}", summary, {200: answer}, ERRORS, causes=CAUSES, **more)


CHAPTER = Chapter(
    "Dealer feed",
    "A studio's feeder calls these, with a new nonce each time. `certify-source` checks a feeder.",
    signed_by("source"),
    [
        _call("POST", "events", "Report events", _VERDICTS, body=FeedBatch),
        _call("POST", "validate", "Try events out", messages.FeedAnswer, body=FeedBatch, text=_TRIAL),
        _call("GET", "resume", "Ask where to resume", messages.ResumePoints, query=ResumeQuery),
        _call("POST", "heartbeat", "Report each table's health", Nothing, body=messages.Heartbeat),
    ],
)
