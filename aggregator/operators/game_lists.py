"""An operator's games as one JSON answer, for a protocol that has no pages. It is written a part at a time."""

from collections.abc import AsyncIterator, Callable
from typing import Any

import msgspec
from django.db.models import Q
from starlette.responses import Response, StreamingResponse

from aggregator.client_api import games
from aggregator.client_api.shares import READS
from settlement.models import LIVE
from wallet import database
from wallet.protocol.responses import errors_as_refusals
from wallet.rules.config import OperatorConfig

GAMES_IN_A_PART = 500

_encode = msgspec.json.Encoder(decimal_format="number").encode


async def respond(
    operator: OperatorConfig,
    state: dict[str, Any],
    translate: Callable[[dict[str, Any]], object],
    around: tuple[bytes, bytes] = (b"[", b"]"),
    wanted: Q | None = None,
) -> Response:
    """`translate` takes a `records.Game`. Raises Refusal if not even the first part can be read."""
    # One of Croupier's own tables has no address to send a player to.
    condition = ~Q(provider__code=LIVE) & (wanted or Q())

    def read_part(after_code: str) -> tuple[bytes, str | None]:
        """Items of the array, and the code of the last if more may follow."""
        found = games.offered_after(operator, condition, after_code, GAMES_IN_A_PART)
        return _encode(list(map(translate, found)))[1:-1], found[-1]["code"] if len(found) == GAMES_IN_A_PART else None

    async def part_after(code: str) -> tuple[bytes, str | None]:
        """Each has a turn of its own, so that a slow reader holds no turn and no connection."""
        async with errors_as_refusals(), state["shares"].turn(READS, f"operator {operator.code}"):
            return await database.in_thread(read_part, code)

    async def whole(part: bytes, last_code: str | None) -> AsyncIterator[bytes]:
        """A failure must drop the connection. A client may take a body that only ends early for an empty list."""
        yield around[0] + part
        while last_code is not None:
            part, last_code = await part_after(last_code)
            yield part and b"," + part
        yield around[1]

    return StreamingResponse(whole(*await part_after("")), media_type="application/json")
