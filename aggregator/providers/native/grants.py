"""Tells a provider of free rounds, and takes them back."""

from datetime import datetime
from typing import Annotated, TypedDict

import msgspec

from aggregator.providers.interface import GrantCalls, ProvidersGrant
from wallet.auth import signing
from wallet.dialects.interface import url_of
from wallet.dialects.native.calls import refusal
from wallet.protocol import wire
from wallet.protocol.bodies import AmountText, UuidText, about
from wallet.protocol.requests import Outgoing
from wallet.rules.commands import Reply
from wallet.rules.config import ProviderConfig
from wallet.rules.records import Verdict

GRANT_PATH, CANCEL_PATH = "free-rounds/grant", "free-rounds/cancel"


class CancelOfGrant(TypedDict):
    grant: Annotated[UuidText, about("Croupier's id. It is the same on every attempt, and your bets name it.")]


class GrantToProvider(CancelOfGrant):
    player_id: str
    operator: str
    currency: Annotated[str, about("Your unit's code, if you have one.")]
    games: Annotated[list[str], about("Your own ids.")]
    count: int
    stake: AmountText
    starts_at: datetime | None
    expires_at: datetime


def _grant(provider: ProviderConfig, grant: ProvidersGrant) -> Outgoing:
    body = GrantToProvider(
        grant=grant.id,
        player_id=grant.player_id,
        operator=grant.operator,
        currency=grant.currency,
        games=grant.games,
        count=grant.count,
        stake=wire.plain(grant.stake),
        starts_at=grant.starts_at,
        expires_at=grant.expires_at,
    )
    return _signed(provider, GRANT_PATH, body)


def _cancel(provider: ProviderConfig, grant: ProvidersGrant) -> Outgoing:
    return _signed(provider, CANCEL_PATH, CancelOfGrant(grant=grant.id))


def _signed(provider: ProviderConfig, path: str, fields: object) -> Outgoing:
    url, body = url_of(provider.api_url, path), msgspec.json.encode(fields)
    headers = signing.sign(provider.secrets[0], "POST", url.raw_path_qs, body)
    return Outgoing(url, body, headers | {"X-Provider-Id": provider.code})


def _reply(status: int, body: bytes) -> Reply:
    return Reply(verdict=Verdict.APPLIED, status=status) if status == 200 else refusal(status, body)


CALLS = GrantCalls(grant=_grant, cancel=_cancel, reply=_reply)
