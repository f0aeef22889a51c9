"""Asks a provider for its list of games. That takes seconds of CPU, so no web process or worker does it itself."""

import asyncio
import re

from django.db import connection
from django.db.models import QuerySet

from aggregator.catalogue import changes
from aggregator.catalogue.changes import Changes, NotAllowed
from aggregator.catalogue.lists import reading
from aggregator.catalogue.lists.games import GameList
from aggregator.providers import game_lists
from aggregator.providers.registry import DIALECTS
from aggregator.reconciliation.statement.sheets import Unreadable
from wallet.configuration import provider_config
from wallet.delivery.event_loop import EventLoop
from wallet.delivery.http import HttpClient, NoAnswer
from wallet.errors import Refusal
from wallet.models import Provider
from wallet.protocol.requests import Outgoing


def with_lists(providers: QuerySet[Provider]) -> QuerySet[Provider]:
    dialects = [name for name, dialect in DIALECTS.items() if dialect.game_list]
    return providers.filter(dialect__in=dialects, api_lists_games=True).exclude(api_url="")


_ADVICE_ABOUT_FILES = re.compile(r"; [^;\n]*(--(column|encoding)|export).*")


def fetch(provider: Provider) -> GameList:
    """Call it outside any transaction. Raises NotAllowed or Unreadable."""
    dialect = DIALECTS.get(provider.dialect)
    if dialect is None or dialect.game_list is None:
        raise NotAllowed(f"the {provider.dialect} dialect has no list of games; use import-games")
    if not provider.api_url:
        raise NotAllowed(f"provider {provider.code} has no api_url, at which to ask for its games")
    if not provider.api_lists_games:
        raise NotAllowed(f"provider {provider.code} has api_lists_games = false; use import-games")
    config, units = provider_config(provider), changes.units()
    connection.close()  # It is not held while the provider is waited for.
    try:
        call = dialect.game_list(config)
        with asyncio.Runner(loop_factory=EventLoop) as runner:
            status, answer = runner.run(_ask(call.request))
        if status != 200:
            raise NoAnswer(f"HTTP {status}")
        return reading.read_entries(call.read(answer), units)
    except (NoAnswer, Refusal) as failure:
        raise Unreadable(f"could not be fetched: {failure}") from None
    except Unreadable as error:
        raise Unreadable(_ADVICE_ABOUT_FILES.sub("", str(error))) from None


def mass_retirement(found: Changes) -> str | None:
    """A list that has lost this much is more likely cut short than right."""
    if 5 * len(found.retired) <= found.current:
        return None
    return f"would retire {len(found.retired):,} of the provider's {found.current:,} games, which is over a fifth"


async def _ask(request: Outgoing) -> tuple[int, bytes]:
    http = HttpClient()
    try:
        return await http.send(request, 1000 * game_lists.DEADLINE_S, game_lists.MAX_BYTES)
    finally:
        await http.close()
