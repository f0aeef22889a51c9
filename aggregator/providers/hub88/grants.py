"""Tells a provider of free bets, and takes them back."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated

from aggregator.providers.hub88 import api
from aggregator.providers.interface import GrantCalls, ProvidersGrant
from wallet.dialects.hub88 import protocol
from wallet.dialects.interface import url_of
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.bodies import UuidText, about
from wallet.protocol.requests import INDEFINITE_STATUSES, Outgoing
from wallet.rules.commands import MAX_DETAIL_LENGTH, Reply
from wallet.rules.config import ProviderConfig
from wallet.rules.records import Verdict

GRANT_PATH, CANCEL_PATH = "freebet/rewards/create", "freebet/rewards/cancel"


class Hub88RewardCancel(api.Hub88Caller):
    reward_uuid: Annotated[UuidText, about("Croupier's id. It is the same on every attempt, and your bets name it.")]


class Hub88Reward(Hub88RewardCancel):
    user: str
    game_code: str
    currency: str
    bet_value: protocol.Units
    bet_count: int
    start_time: datetime
    end_time: datetime


def _check(provider: ProviderConfig, grant: ProvidersGrant) -> None:
    if len(grant.games) > 1:
        raise Refusal(Code.INVALID_REQUEST, "this provider's protocol takes one game in a grant", field="games")
    if protocol.from_units(protocol.to_units(grant.stake)) != grant.stake:
        cause = f"this provider's protocol takes {protocol.PLACES} digits after the point, in {grant.currency}"
        raise Refusal(Code.INVALID_REQUEST, cause, field="stake")


def _grant(provider: ProviderConfig, grant: ProvidersGrant) -> Outgoing:
    _check(provider, grant)  # It may have been made while the provider had another dialect.
    body = Hub88Reward(
        **api.caller(provider, grant.operator),
        reward_uuid=grant.id,
        user=grant.player_id if provider.opaque_players else grant.player,
        game_code=grant.games[0],
        currency=grant.currency,
        bet_value=protocol.to_units(grant.stake),
        bet_count=grant.count,
        start_time=grant.starts_at or grant.created_at,
        end_time=grant.expires_at,
    )
    return api.request(provider, url_of(provider.api_url, GRANT_PATH), body)


def _cancel(provider: ProviderConfig, grant: ProvidersGrant) -> Outgoing:
    body = Hub88RewardCancel(**api.caller(provider, grant.operator), reward_uuid=grant.id)
    return api.request(provider, url_of(provider.api_url, CANCEL_PATH), body)


def _reply(status: int, body: bytes) -> Reply:
    """A supplier says no with a `status`, as on the wallet's side, or with a 4xx and an `error`."""
    said = None
    with suppress(Refusal):
        fields = wire.Fields.parse(body).values
        said = fields.get("error") or fields.get("status")
    said = wire.storable(said, MAX_DETAIL_LENGTH) if isinstance(said, str) else None
    if status == 200 and not (said or "").startswith("RS_ERROR"):
        return Reply(verdict=Verdict.APPLIED, status=status)
    if status == 200:
        is_refusal = protocol.CODES.get(said or "", Code.UNAUTHORIZED) is not Code.UNAUTHORIZED
    else:
        is_refusal = said is not None and 400 <= status < 500 and status not in INDEFINITE_STATUSES
    return Reply(verdict=Verdict.REFUSED if is_refusal else Verdict.UNKNOWN, status=status, code=said, said=said)


CALLS = GrantCalls(grant=_grant, cancel=_cancel, reply=_reply, check=_check)
