"""The address of a provider's own view of a round."""

from typing import Any, TypedDict
from uuid import UUID

from starlette.responses import Response

from aggregator.client_api.shares import READS
from aggregator.providers import outbound, replays
from wallet import database
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import json_response
from wallet.rules.config import OperatorConfig


class Replay(TypedDict):
    url: str


async def respond(operator: OperatorConfig, request: Incoming, state: dict[str, Any], id: UUID) -> Response:
    return json_response(Replay(url=await url_of(operator, state, id)))


async def url_of(
    operator: OperatorConfig,
    state: dict[str, Any],
    round_id: UUID | None,
    transaction_id: UUID | None = None,
    player: str | None = None,
) -> str:
    """For a call in any dialect. Raises Refusal."""
    async with state["shares"].turn(READS, f"operator {operator.code}"):
        provider, found = await database.in_thread(replays.look_up, operator.id, round_id, transaction_id, player)
    return found if isinstance(found, str) else await outbound.ask(state["dispatcher"].http, provider, found, "replay")
