"""The address of a provider's own view of a round."""

from functools import partial
from typing import Any, TypedDict
from uuid import UUID

from starlette.responses import Response

from aggregator.archive import finding
from aggregator.client_api import shares
from aggregator.providers import outbound, replays
from wallet.archive_keys import Key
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
    reader = finding.Reader(f"operator {operator.code}", operator.id, shares.ARCHIVE_WAIT_S)
    whole = finding.in_ledger([Key.OWN_ID.of(round_id or transaction_id)], operator.id)
    look_up = whole(partial(replays.look_up, operator.id, round_id, transaction_id, player))
    async with state["shares"].turn(shares.READS, reader.name):
        provider, found = await finding.retrying_in_thread(look_up, reader)
    return found if isinstance(found, str) else await outbound.ask(state["dispatcher"].http, provider, found, "replay")
