"""Launching a game, and finding the session that a provider names."""

import re
import secrets
from typing import Any
from urllib.parse import quote

from django.utils import timezone

from wallet import database, models
from wallet.rules.catalogue import GameTerms, OperatorTerms
from wallet.rules.records import SESSION_IDLE_LIMIT, Session

LAUNCH_PLACEHOLDERS = ("session", "game", "mode", "currency", "language", "return_url")
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
MAX_CACHED = 50_000

_READ = f"SELECT {', '.join(Session.__struct_fields__)} FROM wallet_session WHERE token = %(token)s"


def launch(operator: OperatorTerms, game: GameTerms, player: str, currency: str, **details: Any) -> models.Session:
    now = timezone.now()
    return models.Session.objects.create(
        token=secrets.token_hex(20),
        operator_id=operator.id,
        provider_id=game.provider_id,
        game_id=game.id,
        player=player,
        currency=currency,
        created_at=now,
        expires_at=now + SESSION_IDLE_LIMIT,
        **details,
    )


def launch_url(template: str, **values: str | None) -> str | None:
    return PLACEHOLDER.sub(lambda match: quote(values[match[1]] or "", safe=""), template) or None


class SessionFinder:
    """Remembers whose each session is, which never changes. The ledger reads the expiry for itself."""

    def __init__(self) -> None:
        self._cached: dict[str, Session] = {}

    async def find(self, token: str, *, fresh: bool = False) -> Session | None:
        session = None if fresh else self._cached.get(token)
        if session is None and (session := await database.in_thread(_read, token)):
            if len(self._cached) >= MAX_CACHED:
                self._cached = dict(list(self._cached.items())[MAX_CACHED // 2 :])
            self._cached[token] = session
        return session


def _read(token: str) -> Session | None:
    return next((Session(*row) for row in database.prepared(_READ, token=token)), None)
