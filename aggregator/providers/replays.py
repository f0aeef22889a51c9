"""A provider's own view of a round."""

from uuid import UUID

from msgspec.structs import asdict

from aggregator.providers.interface import ProviderCall, RoundToReplay
from aggregator.providers.registry import dialect_of
from wallet import sessions
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.models import Player, Round
from wallet.rules.config import ProviderConfig


def source_of(round: Round) -> tuple[ProviderConfig, str | ProviderCall[str] | None]:
    """The URL, or the call that asks for it. None if the provider has no replays."""
    config = configuration.current()
    if round.game_id not in config.games or round.operator_id not in config.operators:
        config = configuration.reload()
    provider = config.providers[round.provider_id]
    asked = RoundToReplay(
        operator=config.operators[round.operator_id].code,
        round_id=round.provider_round_id,
        game=config.games[round.game_id].provider_game_code,
        player=round.player,
        player_id=Player.objects.get(operator=round.operator_id, name=round.player).id,
        currency=round.session.provider_unit or round.currency,
    )
    url = sessions.filled_url(provider.replay_url, **asdict(asked))
    return provider, url or dialect_of(provider).replay(provider, asked)


def look_up(
    operator_id: int, round_id: UUID | None, transaction_id: UUID | None = None, player: str | None = None
) -> tuple[ProviderConfig, str | ProviderCall[str]]:
    """For the round that fits all that is given, which includes at least one of the ids. Raises Refusal."""
    named = {"id": round_id, "transactions": transaction_id, "player": player}
    rounds = Round.objects.filter(operator=operator_id, **{key: value for key, value in named.items() if value})
    if (round := rounds.first()) is None:
        raise Refusal(Code.NOT_FOUND, f"there is no round {round_id or f'with transaction {transaction_id}'}")
    provider, found = source_of(round)
    if found is None:
        raise Refusal(Code.NOT_FOUND, f"provider {provider.code} has no replays")
    return provider, found
