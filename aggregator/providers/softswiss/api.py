"""Croupier's calls to a provider that has an `api_url`: launches and free spins."""

from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from aggregator.providers.interface import LOGIN, GameLaunch, GrantCalls, ProviderCall, ProvidersGrant
from aggregator.providers.softswiss import minor_units
from wallet.dialects.interface import url_of
from wallet.dialects.settings import Setting
from wallet.dialects.softswiss_v2 import protocol
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import CurrencyOrUnit, WebAddress, about
from wallet.protocol.requests import INDEFINITE_STATUSES, Outgoing
from wallet.rules.commands import MAX_DETAIL_LENGTH, Reply
from wallet.rules.config import ProviderConfig
from wallet.rules.records import Verdict

LAUNCH_PATH, DEMO_PATH, GRANT_PATH, CANCEL_PATH = "sessions", "demo", "freespins/issue", "freespins/cancel"


def _stake(value: object) -> str:
    """A whole number needs no quotes. A fraction does, since TOML would make it a float."""
    return wire.plain(wire.amount(str(value) if type(value) is int else value))


BET_LEVELS = Setting(
    "bet_levels",
    dict[CurrencyOrUnit, Annotated[list[Annotated[str, _stake]], Meta(min_length=1)]],
    "The stake of each bet level",
    help="For free rounds: a list for each currency or unit that the provider uses, beginning with level 1.",
)


class SoftswissUser(Struct, omit_defaults=True):
    id: Annotated[str, about("The `player_id`.")]
    country: str | None = None


class SoftswissUrls(Struct, omit_defaults=True):
    return_url: str | None = None


class SoftswissLaunch(Struct, kw_only=True, omit_defaults=True):
    casino_id: Annotated[str, about("The provider's `login`.")]
    game: str
    currency: str | None = None
    locale: str
    ip: str | None = None
    client_type: Literal["desktop", "mobile"]
    urls: SoftswissUrls
    user: Annotated[SoftswissUser | None, about("A demo has none.")] = None


class SoftswissLaunchOptions(Struct):
    game_url: WebAddress


class SoftswissLaunched(Struct):
    launch_options: SoftswissLaunchOptions


class SoftswissIssueCancel(Struct):
    casino_id: str
    issue_id: Annotated[str, about("Croupier's id. It is the same on every attempt.")]


class SoftswissIssue(SoftswissIssueCancel):
    currency: str
    games: list[str]
    freespins_quantity: int
    bet_level: Annotated[int, about("The stake's place in `bet_levels`, counted from 1.")]
    valid_until: datetime
    user: SoftswissUser


def launch(provider: ProviderConfig, asked: GameLaunch) -> ProviderCall[str] | None:
    if asked.session and asked.currency:  # Otherwise the player would open a game that takes no bet.
        minor_units.required_digits(provider.settings, asked.currency)
    if not provider.api_url:
        return None
    country = asked.country and asked.country.partition("-")[0].upper()
    body = SoftswissLaunch(
        casino_id=_casino_id(provider),
        game=asked.game,
        currency=asked.currency,
        locale=asked.language or "en",
        ip=asked.ip,
        client_type="mobile" if asked.platform == "mobile" else "desktop",
        urls=SoftswissUrls(asked.return_url),
        user=SoftswissUser(asked.player_id, country) if asked.player_id else None,
    )
    return ProviderCall(_signed(provider, LAUNCH_PATH if asked.session else DEMO_PATH, body), _read_url)


def _read_url(answer: bytes) -> str:
    return bodies.read(wire.Fields.parse(answer), SoftswissLaunched).launch_options.game_url


def _issue(provider: ProviderConfig, grant: ProvidersGrant) -> SoftswissIssue:
    """Raises Refusal for a grant that the format cannot carry."""
    minor_units.required_digits(provider.settings, grant.currency)
    if grant.starts_at and grant.starts_at > grant.created_at:  # No spin reaches Croupier, so it could refuse none.
        raise Refusal(Code.INVALID_REQUEST, "this provider's protocol starts free rounds at once", field="starts_at")
    levels = provider.settings.get(BET_LEVELS.key, {}).get(grant.currency, [])
    if grant.stake not in (stakes := [Decimal(stake) for stake in levels]):
        cause = f"must be one of this provider's bet_levels in {grant.currency}: {', '.join(levels) or 'it has none'}"
        raise Refusal(Code.INVALID_REQUEST, cause, field="stake")
    return SoftswissIssue(
        casino_id=_casino_id(provider),
        issue_id=grant.id,
        currency=grant.currency,
        games=grant.games,
        freespins_quantity=grant.count,
        bet_level=stakes.index(grant.stake) + 1,
        valid_until=grant.expires_at.replace(microsecond=0),
        user=SoftswissUser(grant.player_id),
    )


def _check(provider: ProviderConfig, grant: ProvidersGrant) -> None:
    _issue(provider, grant)


def _grant(provider: ProviderConfig, grant: ProvidersGrant) -> Outgoing:
    return _signed(provider, GRANT_PATH, _issue(provider, grant))


def _cancel(provider: ProviderConfig, grant: ProvidersGrant) -> Outgoing:
    return _signed(provider, CANCEL_PATH, SoftswissIssueCancel(provider.settings.get(LOGIN.key, ""), grant.id))


def _casino_id(provider: ProviderConfig) -> str:
    if not (login := provider.settings.get(LOGIN.key)):
        raise Refusal(Code.UNAVAILABLE, f"provider {provider.code} needs a login for its api_url")
    return str(login)


def _signed(provider: ProviderConfig, path: str, body: Struct) -> Outgoing:
    return protocol.signed(provider.secrets[0], Outgoing(url_of(provider.api_url, path), msgspec.json.encode(body)))


def _reply(status: int, body: bytes) -> Reply:
    """Only the provider's own code proves a refusal, and not one that is about the signature."""
    if 200 <= status < 300:
        return Reply(verdict=Verdict.APPLIED, status=status)
    code = message = None
    with suppress(Refusal):
        fields = wire.Fields.parse(body)
        code, message = fields.optional("code", wire.identifier), fields.values.get("message")
    is_judged = 400 <= status < 500 and status not in (*INDEFINITE_STATUSES, 403) and code not in (None, "403", "500")
    said = code and wire.storable(f"{code}: {message}" if isinstance(message, str) else code, MAX_DETAIL_LENGTH)
    return Reply(verdict=Verdict.REFUSED if is_judged else Verdict.UNKNOWN, status=status, code=said, said=said)


GRANTS = GrantCalls(grant=_grant, cancel=_cancel, reply=_reply, check=_check, expects_total=lambda provider: True)
