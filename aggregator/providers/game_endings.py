"""The sweep that asks providers to end games. Bets are refused whatever becomes of it, so it gives up after a while."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from aggregator.providers import outbound
from aggregator.providers.interface import ProviderCall, ProvidersPlayer
from aggregator.providers.registry import DIALECTS
from wallet import controls, database
from wallet.configuration import configuration
from wallet.delivery.dispatcher import WalletDispatcher
from wallet.delivery.http import HttpClient
from wallet.errors import Refusal
from wallet.models import GameEnding, Player, Session
from wallet.rules.config import ProviderConfig
from wallet.rules.retries import retry_delay

MOST_ATTEMPTS = 5  # over 75 s
MOST_PER_SWEEP = 25  # With the deadline of a call, it also bounds how many are in flight.


async def ask_providers(dispatcher: WalletDispatcher) -> None:
    """Begins what is due. It does not wait for the providers."""
    for id, provider, call in await database.in_thread(_claim):
        dispatcher.run_beside(_ask(dispatcher.http, id, provider, call))


def _claim() -> list[tuple[int, ProviderConfig, ProviderCall[object]]]:
    """Begins an attempt at each that is due and still wanted. The caller must make them."""
    now, claimed = timezone.now(), []
    # A dialect that only a later release knows is left for that release.
    due = GameEnding.objects.filter(next_attempt_at__lte=now, session__provider__dialect__in=DIALECTS)
    if not due.exists():
        return []
    providers = configuration.reload().providers
    with transaction.atomic():
        locked = due.select_related("session").select_for_update(skip_locked=True, of=["self"])
        for ending in locked.order_by("attempts", "id")[:MOST_PER_SWEEP]:
            provider = providers.get(ending.session.provider_id)
            if provider and (call := _call(provider, ending.session)):
                claimed.append((ending.id, provider, call))
                ending.attempts += 1
                # The retry is scheduled now, in case this process dies. It is later than the call's deadline.
                ending.next_attempt_at = now + retry_delay(ending.attempts)
                if ending.attempts < MOST_ATTEMPTS:
                    ending.save()
                    continue
            ending.delete()
    return claimed


def _call(provider: ProviderConfig, session: Session) -> ProviderCall[object] | None:
    dialect = DIALECTS.get(provider.dialect)
    if not (dialect and dialect.end_games and provider.api_url and controls.may_end_games(session)):
        return None
    player_id = Player.objects.get(operator=session.operator_id, name=session.player).id
    return dialect.end_games(provider, ProvidersPlayer(player_id, session.provider_unit or session.currency))


async def _ask(http: HttpClient, id: int, provider: ProviderConfig, call: ProviderCall[object]) -> None:
    with suppress(Refusal):  # It is logged, and the retry is already scheduled.
        await outbound.ask(http, provider, call, "confirmation that it ended a player's games")
        await database.in_thread(GameEnding.objects.filter(id=id).delete)
