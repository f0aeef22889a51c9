"""Launching a game, and finding the session that a provider names."""

import asyncio
import re
import secrets
from typing import Any
from urllib.parse import quote

from django.utils import timezone

from wallet import database, models
from wallet.rules.config import ConfigSnapshot, GameConfig, OperatorConfig
from wallet.rules.records import SESSION_IDLE_LIMIT, Session

FIRST_PLACEHOLDERS = ("session", "game", "mode", "currency", "language", "return_url")  # all that 0.1.0 can fill
LAUNCH_PLACEHOLDERS = (*FIRST_PLACEHOLDERS, "player_id", "operator", "brand", "country", "platform")
REPLAY_PLACEHOLDERS = ("round_id", "game", "player_id")
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
MAX_CACHED = 50_000

_READ = f"""
    SELECT {", ".join(Session.__struct_fields__)}, (
        SELECT id FROM wallet_player WHERE operator_id = session.operator_id AND name = session.player COLLATE "C"
    )
    FROM wallet_session AS session WHERE token = ANY (%(tokens)s)"""


class PlayerSession(Session, frozen=True, gc=False):
    """As a provider may be told of it. The ledger has no use for the player's id, and does not load it."""

    player_id: str = ""

    @property
    def provider_currency(self) -> str:
        return self.provider_unit or self.currency


def launch(
    config: ConfigSnapshot, operator: OperatorConfig, game: GameConfig, player: str, currency: str, **details: Any
) -> PlayerSession:
    now, token = timezone.now(), secrets.token_hex(20)
    models.Session.objects.create(
        token=token,
        operator_id=operator.id,
        provider_id=game.provider_id,
        game_id=game.id,
        player=player,
        currency=currency,
        provider_unit=config.providers[game.provider_id].units.get(currency),
        wallet_unit=operator.units.get(currency),
        created_at=now,
        expires_at=now + SESSION_IDLE_LIMIT,
        **details,
    )
    return _read([token])[token]


def filled_url(template: str, **values: str | None) -> str | None:
    return PLACEHOLDER.sub(lambda match: quote(values[match[1]] or "", safe=""), template) or None


class SessionFinder:
    """Remembers whose each session is, which never changes. The ledger reads the expiry for itself."""

    def __init__(self) -> None:
        self._cached: dict[str, PlayerSession] = {}
        self._wanted: set[str] = set()
        self._next_read: asyncio.Task[dict[str, PlayerSession]] | None = None

    async def find(self, token: str, *, fresh: bool = False) -> PlayerSession | None:
        if not fresh and (session := self._cached.get(token)):
            return session
        self._wanted.add(token)
        if self._next_read is None:
            self._next_read = asyncio.create_task(self._read_wanted())
            self._next_read.add_done_callback(lambda read: read.cancelled() or read.exception())  # Its callers may go.
        return (await asyncio.shield(self._next_read)).get(token)

    async def of_transaction(self, provider_id: int, *provider_transaction_ids: str | None) -> PlayerSession | None:
        """For a call that names no session: that of the first of these transactions that the ledger has."""
        for name in filter(None, provider_transaction_ids):
            if token := await database.in_thread(_token_of, provider_id, name):
                return await self.find(token)
        return None

    async def latest(self, provider_id: int, player_id: str, currency: str | None) -> PlayerSession | None:
        """That player's last with this provider, however old. With no currency, one in any will do."""
        token = await database.in_thread(_latest_token, provider_id, player_id, currency)
        return await self.find(token) if token else None

    async def _read_wanted(self) -> dict[str, PlayerSession]:
        """One query for all that were asked for in one turn of the event loop."""
        tokens, self._wanted, self._next_read = list(self._wanted), set(), None
        found = await database.in_thread(_read, tokens)
        if len(self._cached) >= MAX_CACHED:
            self._cached = dict(list(self._cached.items())[MAX_CACHED // 2 :])
        self._cached |= found
        return found


def _token_of(provider_id: int, provider_transaction_id: str) -> str | None:
    known = models.Transaction.objects.filter(provider=provider_id, provider_transaction_id=provider_transaction_id)
    return known.values_list("session__token", flat=True).order_by("position").first()


def _latest_token(provider_id: int, player_id: str, currency: str | None) -> str | None:
    if (player := models.Player.objects.filter(id=player_id).first()) is None:
        return None
    own = models.Session.objects.filter(operator=player.operator_id, player=player.name, provider=provider_id)
    in_currency = own.filter(currency=currency) if currency else own
    return in_currency.order_by("-id").values_list("token", flat=True).first()


def _read(tokens: list[str]) -> dict[str, PlayerSession]:
    sessions = (PlayerSession(*row) for row in database.prepared(_READ, tokens=tokens))
    return {session.token: session for session in sessions}
