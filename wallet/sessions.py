"""Launching a game, and finding the session that a provider names."""

import hashlib
import re
import secrets
from collections.abc import Collection
from typing import Any, NamedTuple
from urllib.parse import quote

from django.db import connection
from django.utils import timezone
from msgspec import Struct, json, structs

from wallet import database, models
from wallet.archive_keys import Archived, Key, archived_among
from wallet.ledger import grant_rows
from wallet.rules.config import ConfigSnapshot, GameConfig, OperatorConfig
from wallet.rules.records import ERASED, SESSION_IDLE_LIMIT, Session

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

_ABSENT = f"""
    SELECT {Key.TRANSACTION.sql("clues.provider_id", "0", "named.id")} FROM unnest(transaction_ids) AS named (id)
    WHERE NOT EXISTS (
        SELECT FROM wallet_transaction
        WHERE provider_transaction_id = named.id AND provider_id = clues.provider_id OFFSET 0
    )
    UNION ALL
    SELECT {Key.ROUND.sql("clues.provider_id", "clues.player_id", "clues.round_id")} WHERE NOT EXISTS (
        SELECT FROM wallet_round
        WHERE (provider_round_id, wallet_round.player, operator_id, provider_id)
            = (clues.round_id, player.name, player.operator_id, clues.provider_id) OFFSET 0
    )"""

# Each LIMIT keeps a lookup a probe of its own index, and the last stops at the first branch that finds anything.
_INFER = f"""
    SELECT number, (SELECT token FROM wallet_session WHERE id = found.session_id), found.round_id,
           {archived_among(_ABSENT)}
    FROM json_to_recordset(%s::json)
        AS clues (number int, provider_id int, player_id text, transaction_ids text[], round_id text, currency text)
    LEFT JOIN LATERAL (SELECT operator_id, name FROM wallet_player WHERE id = clues.player_id LIMIT 1) AS player
    ON true LEFT JOIN LATERAL (
        SELECT txn.session_id, round.provider_round_id AS round_id FROM unnest(transaction_ids) AS named (id), LATERAL (
            SELECT session_id, round_id FROM wallet_transaction
            WHERE provider_transaction_id = named.id AND provider_id = clues.provider_id LIMIT 1
        ) AS txn, LATERAL (SELECT * FROM wallet_round WHERE id = txn.round_id LIMIT 1) AS round
        WHERE clues.player_id IS NULL OR (round.operator_id, round.player) = (player.operator_id, player.name)
        UNION ALL
        (SELECT session_id, NULL FROM wallet_round
         WHERE (provider_round_id, wallet_round.player, operator_id, provider_id)
             = (clues.round_id, player.name, player.operator_id, clues.provider_id)
           AND void_count < last_position LIMIT 1)
        UNION ALL
        (SELECT id, NULL FROM wallet_session
         WHERE operator_id = player.operator_id AND wallet_session.player = player.name COLLATE "default"
           AND provider_id = clues.provider_id AND currency = coalesce(clues.currency, currency)
         ORDER BY id DESC LIMIT 1)
        LIMIT 1
    ) AS found ON true"""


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


class Clues(Struct, frozen=True):
    """What a call that names no session says of it, in the order in which it counts."""

    provider_id: int
    player_id: str | None
    transaction_ids: tuple[str, ...] = ()
    round_id: str | None = None
    currency: str | None = None  # With none, the player's latest session in any will do.


class Inferred(NamedTuple):
    token: str
    round_id: str | None  # the provider's, of a transaction that was found


class GrantHolder(NamedTuple):
    """Each is as the provider was told it."""

    player_id: str
    currency: str
    games: list[str]


def holder_of_grant(provider_id: int, id: str) -> GrantHolder | None:
    """For a call that names nothing else by which to find a session."""
    grant = models.Grant.objects.filter(provider=provider_id, id=id).first() if grant_rows.is_id(id) else None
    if grant is None:
        return None
    return GrantHolder(grant.opaque_player_id, grant.provider_unit or grant.currency, grant.provider_game_codes)


class SessionFinder:
    """Remembers whose each session is. The ledger reads the expiry for itself, and notices an erasure."""

    def __init__(self) -> None:
        self._cached: dict[str, PlayerSession] = {}
        self._read, self.infer = database.Batched(_read), database.Batched(_infer)

    async def find(self, token: str, *, fresh: bool = False) -> PlayerSession | None:
        if not fresh and (session := self._cached.get(token)):
            return session
        if session := await self._read(token):
            if len(self._cached) >= MAX_CACHED:
                self._cached = dict(list(self._cached.items())[MAX_CACHED // 2 :])
            self._cached[token] = session
        return session

    def forget(self, player_ids: Collection[str]) -> None:
        for token in [token for token, session in self._cached.items() if session.player_id in player_ids]:
            del self._cached[token]


def _infer(asked: list[Clues]) -> dict[Clues, Inferred | Archived]:
    rows = [structs.asdict(clues) | {"number": number} for number, clues in enumerate(asked)]
    with connection.cursor() as cursor:  # Not prepared: a plan made while the ledger was empty would scan it.
        cursor.execute(_INFER, [json.encode(rows).decode()])
        return {
            asked[number]: Archived(keys) if keys else Inferred(token, round_id)
            for number, token, round_id, keys in cursor
            if keys or token
        }


def _read(tokens: list[str]) -> dict[str, PlayerSession]:
    """A session of an erased player is stored under its token's hash."""
    asked = {token: (token, ERASED + hashlib.sha256(token.encode()).hexdigest()) for token in tokens}
    rows = database.prepared(_READ, tokens=[form for forms in asked.values() for form in forms])
    found = {session.token: session for session in (PlayerSession(*row) for row in rows)}
    return {token: found[form] for token, forms in asked.items() for form in forms if form in found}
