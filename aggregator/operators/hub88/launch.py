"""The address of a game, and of a round's replay."""

from typing import Annotated, Any, Literal
from uuid import UUID

from starlette.responses import Response

from aggregator.client_api import launch, replay
from aggregator.client_api.launch import IpAddress, Launch, ReturnUrl, Tag
from aggregator.operators.hub88 import access
from wallet.dialects.hub88 import protocol
from wallet.errors import Code, Refusal
from wallet.protocol.bodies import CurrencyOrUnit, Id, Token, about, schema
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import json_response
from wallet.rules.config import OperatorConfig

PATH, REPLAY_PATH = f"{access.BASE}/game/url", f"{access.BASE}/{protocol.REPLAY_PATH}"


class Hub88OperatorLaunch(access.Hub88OperatorCall, kw_only=True):
    game_code: Id
    currency: Annotated[CurrencyOrUnit, about("`XXX` for a demo. It may be the unit in which your wallet counts.")]
    user: Annotated[Id | None, about("Required, but for a demo.")] = None
    token: Annotated[Token | None, about("Sent back in every call to the wallet.")] = None
    sub_partner_id: Annotated[
        Any, about("The brand. Ignored if the operator has no brands."), schema(type=["string", "null"])
    ] = None
    platform: Literal["GPL_DESKTOP", "GPL_MOBILE"] | None = None
    lang: Tag | None = None
    country: Annotated[Tag | None, about("Required if any country is blocked. `XX` counts as none.")] = None
    ip: IpAddress | None = None
    lobby_url: ReturnUrl | None = None


class Hub88OperatorReplay(access.Hub88OperatorCall, kw_only=True):
    """It needs `round` or `transaction_uuid`, as the wallet was sent them. All that is given must be of one round."""

    user: Id | None = None
    round: Id | None = None
    transaction_uuid: Id | None = None


async def respond(operator: OperatorConfig, request: Incoming, state: dict[str, Any]) -> Response:
    async def read() -> Launch:
        return _translated(operator, access.read(request, Hub88OperatorLaunch))

    if (url := (await launch.start(operator, read, state))["launch_url"]) is None:
        raise Refusal(Code.GAME_DISABLED, "has no address at which a player can open it", field="game")
    return json_response({"url": url})


async def respond_with_replay(operator: OperatorConfig, request: Incoming, state: dict[str, Any]) -> Response:
    asked = access.read(request, Hub88OperatorReplay)
    if asked.round is None and asked.transaction_uuid is None:
        raise Refusal(Code.INVALID_REQUEST, "is required, unless transaction_uuid is given", field="round")
    round_id, transaction_id = _own_id(asked.round, "round"), _own_id(asked.transaction_uuid, "transaction_uuid")
    return json_response({"url": await replay.url_of(operator, state, round_id, transaction_id, asked.user)})


def _translated(operator: OperatorConfig, asked: Hub88OperatorLaunch) -> Launch:
    is_demo = asked.currency == protocol.DEMO_CURRENCY
    if asked.user is None and not is_demo:
        raise Refusal(Code.INVALID_REQUEST, f"is required, unless currency is {protocol.DEMO_CURRENCY}", field="user")
    currencies = {unit: currency for currency, unit in operator.units.items()}
    return Launch(
        game=asked.game_code,
        mode="demo" if is_demo else "real",
        player=asked.user,
        currency=None if is_demo else currencies.get(asked.currency, asked.currency),
        token=asked.token,
        brand=asked.sub_partner_id,
        language=asked.lang,
        country=None if asked.country == protocol.UNKNOWN_COUNTRY else asked.country,
        platform=protocol.PLATFORMS.get(asked.platform or ""),
        ip=asked.ip,
        return_url=asked.lobby_url,
    )


def _own_id(given: str | None, field: str) -> UUID | None:
    try:
        return None if given is None else UUID(given)
    except ValueError:
        raise Refusal(Code.NOT_FOUND, "is not an id that Croupier has given", field=field) from None
