"""What a provider says of the play. It is only ever shown as text, and nothing in it may cost a player a win."""

import json
import re
from collections.abc import Iterator

from wallet.errors import Code, Refusal
from wallet.protocol import wire

MAX_BYTES = 4096
# A win or rollback may be this large, so that it is not refused for its details.
MAX_OWED_BYTES = 1024 * 1024

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def fields_with(name: str, body: bytes) -> tuple[wire.Fields, str | None]:
    """A callback's fields, and the text of the one that has its details."""
    given = wire.Fields.parse(body, name)
    return given, kept(given.values.get(name), body)


def kept(value: object, body: bytes) -> str | None:
    """As much of a callback's details as is stored. Only they excuse a large body."""
    if value is None and len(body) > wire.MAX_BODY_BYTES:
        raise Refusal(Code.TOO_LARGE, f"over the limit of {wire.MAX_BODY_BYTES} bytes", field="body")
    return None if value is None else _cut(value)


def _cut(value: object) -> str:
    text = ""
    for piece in [value] if isinstance(value, str) else _as_json(value, wire.MAX_NESTING):
        if len(text := text + piece[:MAX_BYTES]) >= MAX_BYTES:
            break
    return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text).encode()[:MAX_BYTES].decode(errors="ignore")


def _as_json(value: object, depth_left: int) -> Iterator[str]:
    """A piece at a time, so that a long one is not written whole. A number keeps its digits."""
    if isinstance(value, wire.Number):
        yield value.digits
    elif not isinstance(value, dict | list):
        yield json.dumps(value, ensure_ascii=False)
    elif not depth_left:
        yield "\N{HORIZONTAL ELLIPSIS}"
    else:
        yield "{" if isinstance(value, dict) else "["
        for n, key in enumerate(value):
            yield ", " * bool(n) + (f"{json.dumps(key, ensure_ascii=False)}: " if isinstance(value, dict) else "")
            yield from _as_json(value[key] if isinstance(value, dict) else key, depth_left - 1)
        yield "}" if isinstance(value, dict) else "]"
