"""The launch, which Croupier asks of a provider that has an `api_url`. An operator asks Croupier in the same words."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Struct

from aggregator.providers.interface import LOGIN, GameLaunch, ProviderCall
from wallet.dialects.interface import url_of
from wallet.dialects.softswiss_v2 import protocol
from wallet.dialects.softswiss_v2.messages import SessionId
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import CurrencyOrUnit, Id, WebAddress, about
from wallet.protocol.requests import Outgoing
from wallet.rules.config import ProviderConfig

REAL_PATH, DEMO_PATH = "launcher/real", "launcher/demo"


class SoftswissV2Account(Struct, kw_only=True, omit_defaults=True):
    id: Id
    currency: CurrencyOrUnit
    country: str | None = None


class SoftswissV2Urls(Struct, kw_only=True, omit_defaults=True):
    return_url: str | None = None


class _Launch(Struct, kw_only=True, omit_defaults=True):
    casino_id: Id
    game: Id
    locale: str | None = None
    ip: str | None = None
    client_type: Literal["desktop", "mobile"] | None = None
    urls: SoftswissV2Urls | None = None


class SoftswissV2RealLaunch(_Launch, kw_only=True):
    account: SoftswissV2Account
    session_id: Annotated[SessionId, about("It is sent back in each call about the player's money.")] = None


class SoftswissV2DemoLaunch(_Launch, kw_only=True):
    """It must have no `account`."""

    currency: CurrencyOrUnit | None = None
    jurisdiction: Annotated[str | None, about("From an operator, it is taken as the player's country.")] = None


class SoftswissV2Launched(Struct):
    launch_url: WebAddress


def call(provider: ProviderConfig, launch: GameLaunch) -> ProviderCall[str] | None:
    if not provider.api_url:
        return None
    fields: dict[str, Any] = {
        "casino_id": provider.settings.get(LOGIN.key) or launch.operator,
        "game": launch.game,
        "locale": launch.language,
        "ip": launch.ip,
        "client_type": launch.platform or "desktop",
        "urls": SoftswissV2Urls(return_url=launch.return_url),
    }
    body: _Launch
    if launch.session and launch.player_id and launch.currency:
        country = launch.country and launch.country.partition("-")[0].upper()  # It has no place for a region.
        account = SoftswissV2Account(id=launch.player_id, currency=launch.currency, country=country)
        path, body = REAL_PATH, SoftswissV2RealLaunch(**fields, account=account, session_id=launch.session)
    else:
        path, body = DEMO_PATH, SoftswissV2DemoLaunch(**fields, currency=launch.currency)
    request = Outgoing(url_of(provider.api_url, path), msgspec.json.encode(body))
    return ProviderCall(protocol.signed(provider.secrets[0], request), _read_url)


def _read_url(answer: bytes) -> str:
    return bodies.read(wire.Fields.parse(answer), SoftswissV2Launched).launch_url
