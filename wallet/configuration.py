"""Each process's copy of the parties and games. A change in the database reaches it within two seconds.

Once a second it asks for the number of the latest change. Only if that has moved does it read the rows that changed.
"""

import asyncio
import logging
import math
import time
from collections.abc import Mapping
from dataclasses import fields, replace
from datetime import datetime
from decimal import Decimal
from functools import cache
from ipaddress import ip_network
from typing import Any, NamedTuple, TypeVar

import msgspec
from django.db import connection
from django.db.models import Func, TextField, Value

from wallet import database, models, replica
from wallet.dialects import DIALECTS
from wallet.models import Game, Operator, Provider
from wallet.rules.config import (
    BrandConfig,
    ConfigSnapshot,
    GameConfig,
    OperatorConfig,
    PartyConfig,
    ProviderConfig,
    Restrictions,
)
from wallet.rules.records import Session
from wallet.rules.units import Unit

REFRESH_AFTER_S = 1.0
MAX_AGE_S = 1.8

_OURS_AND_LATEST = """
    SELECT id, committed_at FROM wallet_configchange
    WHERE id = ANY (ARRAY[%s::bigint, (SELECT max(id) FROM wallet_configchange)]) ORDER BY id"""

Config = TypeVar("Config", bound=PartyConfig)

logger = logging.getLogger(__name__)


class _Copy(NamedTuple):
    snapshot: ConfigSnapshot
    change: tuple[int, datetime] | None  # the last that it is certain to include


class Configuration:
    def __init__(self) -> None:
        self._copy = _Copy(ConfigSnapshot(), None)
        self._read_at = -math.inf
        self._refresh: asyncio.Task[ConfigSnapshot] | None = None

    def current(self) -> ConfigSnapshot:
        """For a thread that may use the database."""
        return self._copy.snapshot if time.monotonic() - self._read_at < MAX_AGE_S else self.reload()

    async def acurrent(self) -> ConfigSnapshot:
        """For an event loop. While traffic flows the refresh runs beside it, and no request waits."""
        age_s = time.monotonic() - self._read_at
        if age_s < REFRESH_AFTER_S:
            return self._copy.snapshot
        if self._refresh is None:
            self._refresh = asyncio.create_task(database.in_thread(self.reload))
            self._refresh.add_done_callback(self._refreshed)
        return self._copy.snapshot if age_s < MAX_AGE_S else await asyncio.shield(self._refresh)

    async def afresh(self) -> ConfigSnapshot:
        """As of this call, for one who is asked about something that the usual copy lacks."""
        asked_at = time.monotonic()
        return await database.in_thread(lambda: self._copy.snapshot if self._read_at > asked_at else self.reload())

    async def covering(self, session: Session) -> ConfigSnapshot:
        config = await self.acurrent()
        return config if config.covers_session(session) else await self.afresh()

    def reload(self) -> ConfigSnapshot:
        replica.require_primary()  # Bets are decided by this copy.
        read_at = time.monotonic()
        copy = _brought_up_to_date(self._copy)
        if read_at > self._read_at:
            self._copy, self._read_at = copy, read_at
        return copy.snapshot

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


def market_terms(columns: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of an `OperatorConfig` that say what it may offer, from its row or from a `PastMarket`."""
    return {
        "enabled": columns["enabled"],
        "currencies": frozenset(columns["currencies"]),
        "providers": None if columns["providers"] is None else frozenset(columns["providers"]),
        "restrictions": msgspec.convert(columns, Restrictions),
        "brands": {brand["code"]: msgspec.convert(brand, BrandConfig) for brand in columns["brands"]},
    }


def stored_units() -> list[Unit]:
    return [Unit(*row) for row in models.Unit.objects.values_list(*Unit.__struct_fields__)]


def _brought_up_to_date(copy: _Copy) -> _Copy:
    with connection.cursor() as cursor:
        changes = cursor.execute(_OURS_AND_LATEST, [copy.change[0] if copy.change else None]).fetchall()
    if changes == [copy.change]:
        return copy
    # If our last change is gone, this is another database, as after a restore, and all of it is read.
    before, after_id = ConfigSnapshot(), -1
    if copy.change and copy.change in changes:
        before, after_id = copy.snapshot, copy.change[0]
    # Nothing is deleted, so with the reads in this order, whatever a row refers to is certain to be read too.
    games = _games(after_id)
    providers = [provider_config(row) for row in Provider.objects.filter(change__gt=after_id)]
    operators = [_operator_config(row) for row in Operator.objects.filter(change__gt=after_id)]
    return _Copy(before.updated(operators, providers, games, stored_units()), changes[-1] if changes else None)


def _games(after_id: int) -> list[GameConfig]:
    """Many games have the same long lists. Each comes as one text, so that it is split and held only once."""
    split = cache(lambda text: frozenset(text.split()))
    plain, lists = GameConfig.__struct_fields__[:-4], GameConfig.__struct_fields__[-4:]
    texts = (Func(name, Value(" "), function="array_to_string", output_field=TextField()) for name in lists)
    rows = Game.objects.filter(change__gt=after_id).values_list(*plain, *texts)
    return [GameConfig(*row[:-4], *map(split, row[-4:])) for row in rows]


def provider_config(row: Provider) -> ProviderConfig:
    markets = {"blocked_countries": frozenset(row.blocked_countries), "jurisdictions": frozenset(row.jurisdictions)}
    return _config(ProviderConfig, row, **markets)


def _operator_config(row: Operator) -> OperatorConfig:
    dialect = DIALECTS.get(row.dialect)
    traits = (dialect or DIALECTS["native"]).traits
    limits = {name: msgspec.convert(getattr(row, name), dict[str, Decimal]) for name in ("max_bet", "hold_wins_over")}
    config = _config(OperatorConfig, row, wallet=traits, unusable_because=None, **limits, **market_terms(vars(row)))
    if dialect is not None:
        return config
    # With no calls allowed, what its players are already owed waits for a process that knows the dialect.
    cause = unknown_dialect("operator", row.code, row.dialect)
    return replace(config, enabled=False, max_bets_in_flight=0, max_owed_in_flight=0, unusable_because=cause)


def _config(kind: type[Config], row: Operator | Provider, **converted: Any) -> Config:
    converted |= {"secrets": tuple(row.secrets), "allowed_networks": tuple(map(ip_network, row.allowed_ips))}
    converted["settings"] = row.settings or {}
    return kind(**{f.name: getattr(row, f.name) for f in fields(kind) if f.name not in converted}, **converted)


configuration = Configuration()
