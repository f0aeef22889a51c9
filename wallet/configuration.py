"""Each process's copy of the parties and games. A change in the database reaches it within two seconds."""

import asyncio
import logging
import math
import time
from dataclasses import fields, replace
from functools import cache
from ipaddress import ip_network
from typing import Any, TypeVar

from wallet import database
from wallet.dialects import DIALECTS
from wallet.models import Game, Operator, Provider
from wallet.rules.config import ConfigSnapshot, GameConfig, OperatorConfig, PartyConfig, ProviderConfig
from wallet.rules.records import Session

REFRESH_AFTER_S = 1.0
MAX_AGE_S = 1.8

Config = TypeVar("Config", bound=PartyConfig)

logger = logging.getLogger(__name__)


class Configuration:
    def __init__(self) -> None:
        self._snapshot = ConfigSnapshot([], [], [])
        self._read_at = -math.inf
        self._refresh: asyncio.Task[ConfigSnapshot] | None = None

    def current(self) -> ConfigSnapshot:
        """For a thread that may use the database."""
        return self._snapshot if time.monotonic() - self._read_at < MAX_AGE_S else self.reload()

    async def acurrent(self) -> ConfigSnapshot:
        """For an event loop. While traffic flows the refresh runs beside it, and no request waits."""
        age_s = time.monotonic() - self._read_at
        if age_s < REFRESH_AFTER_S:
            return self._snapshot
        if self._refresh is None:
            self._refresh = asyncio.create_task(database.in_thread(self.reload))
            self._refresh.add_done_callback(self._refreshed)
        return self._snapshot if age_s < MAX_AGE_S else await asyncio.shield(self._refresh)

    async def afresh(self) -> ConfigSnapshot:
        """A copy read after this call. For one who is asked about something that the usual copy lacks."""
        asked_at = time.monotonic()
        return await database.in_thread(lambda: self._snapshot if self._read_at > asked_at else self.reload())

    async def covering(self, session: Session) -> ConfigSnapshot:
        """Another process may have launched the session on an operator or game that is newer than our copy."""
        config = await self.acurrent()
        return config if config.covers(session) else await self.afresh()

    def reload(self) -> ConfigSnapshot:
        read_at = time.monotonic()
        # Games first: a provider is never deleted, so each game's is then certain to be among the providers.
        games = [GameConfig(*row) for row in Game.objects.values_list("id", "code", "name", "provider_id", "enabled")]
        providers = [_config(ProviderConfig, row) for row in Provider.objects.all()]
        operators = [_operator_config(row) for row in Operator.objects.all()]
        config = ConfigSnapshot(operators, providers, games)
        if read_at > self._read_at:
            self._snapshot, self._read_at = config, read_at
        return config

    def _refreshed(self, refresh: asyncio.Task[ConfigSnapshot]) -> None:
        self._refresh = None
        if not refresh.cancelled():
            refresh.exception()  # Marks it seen. If it lasts, the copy ages, and callers then wait and hear of it.


@cache
def unknown_dialect(role: str, code: str, dialect: str) -> str:
    """Why a party is out of service here, as during a rolling upgrade. Each process logs it once."""
    cause = f"{role} {code} speaks the dialect {dialect}, which this version of Croupier does not know"
    logger.error("A party is disabled in this process: %s", cause, extra={"facts": {role: code}})
    return cause


def _operator_config(row: Operator) -> OperatorConfig:
    dialect = DIALECTS.get(row.dialect)
    config = _config(
        OperatorConfig,
        row,
        wallet=(dialect or DIALECTS["native"]).traits,
        currencies=frozenset(row.currencies),
        providers=None if row.providers is None else frozenset(row.providers),
        unusable_because=None,
    )
    if dialect is not None:
        return config
    # With no calls allowed, what its players are already owed waits for a process that knows the dialect.
    cause = unknown_dialect("operator", row.code, row.dialect)
    return replace(config, enabled=False, max_bets_in_flight=0, max_owed_in_flight=0, unusable_because=cause)


def _config(kind: type[Config], row: Operator | Provider, **converted: Any) -> Config:
    converted |= {"secrets": tuple(row.secrets), "allowed_networks": tuple(map(ip_network, row.allowed_ips))}
    return kind(**{f.name: getattr(row, f.name) for f in fields(kind) if f.name not in converted}, **converted)


configuration = Configuration()
