"""Tells a provider of free rounds, and takes them back."""

from typing import Annotated, Literal, TypedDict

import msgspec
from msgspec import Struct

from aggregator.providers.interface import GrantCalls, ProvidersGrant
from aggregator.providers.pragmatic import api
from aggregator.providers.pragmatic.ids import User
from wallet.dialects.settings import Need, Setting
from wallet.errors import Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import UuidText, about
from wallet.protocol.requests import Outgoing
from wallet.rules.commands import Reply
from wallet.rules.config import ProviderConfig
from wallet.rules.records import Verdict

GRANT_PATH = f"{api.BASE}FreeRoundsBonusAPI/v2/bonus/player/create/"
CANCEL_PATH = f"{api.BASE}FreeRoundsBonusAPI/v2/bonus/cancel/"
# Integrations give these for a wrong login or an internal error. Neither says that the call was judged.
INDEFINITE_ERRORS = (1, 100, 1000)

FREE_ROUND_WINS = Setting(
    "free_round_wins",
    Literal["result", "bonusWin"],
    "The call that pays free rounds",
    Need.REQUIRED,
    "Ask the provider whether each result pays, or one bonusWin at the end. A wrong choice pays twice or never.",
)


class PragmaticBonusCancel(TypedDict):
    bonusCode: Annotated[UuidText, about("Croupier's id. It is the same on every attempt, and your calls name it.")]


class PragmaticBonus(Struct, rename="camel"):
    bonus_code: UuidText
    player_id: Annotated[str, about("The `userId`.")]
    currency: str
    rounds: int
    start_date: Annotated[int, about("In Unix seconds, as is `expirationDate`.")]
    expiration_date: int


class PragmaticBetValue(TypedDict):
    currency: str
    totalBet: Annotated[float, about("The stake of each round, as an exact decimal.")]


class PragmaticBonusGame(TypedDict):
    gameId: str
    betValues: list[PragmaticBetValue]


class PragmaticBonusGames(TypedDict):
    gameList: list[PragmaticBonusGame]


def _grant(provider: ProviderConfig, grant: ProvidersGrant) -> Outgoing:
    terms = PragmaticBonus(
        bonus_code=grant.id,
        player_id=User(grant.player_id, grant.currency).id,
        currency=grant.currency,
        rounds=grant.count,
        start_date=int((grant.starts_at or grant.created_at).timestamp()),
        expiration_date=int(grant.expires_at.timestamp()),
    )
    stakes = [{"currency": grant.currency, "totalBet": msgspec.Raw(f"{grant.stake:f}")}]
    games = {"gameList": [{"gameId": game, "betValues": stakes} for game in grant.games]}
    return api.post_json(provider, GRANT_PATH, msgspec.to_builtins(terms), msgspec.json.encode(games))


def _cancel(provider: ProviderConfig, grant: ProvidersGrant) -> Outgoing:
    return api.post(provider, CANCEL_PATH, PragmaticBonusCancel(bonusCode=grant.id))


def _reply(status: int, body: bytes) -> Reply:
    if status != 200:
        return Reply(verdict=Verdict.UNKNOWN, status=status)
    try:
        outcome = bodies.read(wire.Fields.parse(body), api.PragmaticOutcome)
    except Refusal:
        return Reply(verdict=Verdict.UNKNOWN, status=status, detail="an answer with no number in error")
    if outcome.error in INDEFINITE_ERRORS:
        return Reply(verdict=Verdict.UNKNOWN, status=status, detail=f"error {outcome.error}")
    if outcome.error:
        return Reply(verdict=Verdict.REFUSED, status=status, code=outcome.in_words, said=outcome.in_words)
    return Reply(verdict=Verdict.APPLIED, status=status)


def _expects_total(provider: ProviderConfig) -> bool:
    return provider.settings.get(FREE_ROUND_WINS.key) == "bonusWin"


CALLS = GrantCalls(grant=_grant, cancel=_cancel, reply=_reply, expects_total=_expects_total)
