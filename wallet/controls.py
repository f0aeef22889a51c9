"""What an operator, or staff for it, can do at once: block a player, end sessions, and announce maintenance.

Each runs in its caller's commit, beside the audit entry. Bets read blocks and sessions from the database, so those hold
on every process from that commit on. That commit also records which providers are to be asked to end the games.
"""

from datetime import datetime, timedelta

from django.db import connection
from django.db.models import Max, QuerySet
from django.db.models.functions import Least
from django.utils import timezone

from wallet import names, upgrades
from wallet.errors import Code, Refusal
from wallet.models import Block, GameEnding, Operator, Session
from wallet.rules import controls, records

LONGEST_MAINTENANCE = timedelta(hours=24)
# A bet that was at the wallet when its session expired may still extend it, but not after this long.
_LAST_EXTENSION_WITHIN = timedelta(hours=1)
_ONE_ACCOUNT = ("provider_id", "currency", "provider_unit")  # of a player, as a provider may see it

_BLOCK = """
    INSERT INTO wallet_block (operator_id, player, reason, until, created_at) VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (operator_id, player) WHERE lifted_at IS NULL DO NOTHING"""


def block(operator_id: int, player: str, reason: str | None, until: datetime | None) -> None:
    """It replaces any block that the player has. The player need never have played."""
    upgrades.require_finished()
    now = timezone.now()
    if until is not None and until <= now:
        raise Refusal(Code.INVALID_REQUEST, "must be in the future", field="until")
    unblock(operator_id, player)
    with connection.cursor() as cursor:
        while not cursor.execute(_BLOCK, [operator_id, player, reason, until, now]).rowcount:
            unblock(operator_id, player)
    _owe_endings(_unended(Session.objects.filter(operator=operator_id, player=player), now), now)


def unblock(operator_id: int, player: str) -> None:
    names.require_real(operator_id, player)
    names.hold(operator_id, [player])
    own = Block.objects.filter(operator=operator_id, player__in=stored_names(operator_id, [player]))
    own.filter(lifted_at=None).update(lifted_at=timezone.now())


def stored_names(operator_id: int, players: list[str]) -> dict[str, str]:
    """Each name under which a block of theirs may be stored, and whose it is. An erasure leaves one under a hash."""
    hashed = {hash: name for name, hash in names.hashes(operator_id, players).items()}
    return {name: name for name in players} | hashed


def blocks_of(operator_id: int, players: list[str]) -> dict[str, records.Block]:
    owners = stored_names(operator_id, players)
    rows = Block.objects.filter(operator=operator_id, player__in=owners, lifted_at=None).values_list("player", "until")
    return {owners[stored]: records.Block(operator_id, owners[stored], until) for stored, until in rows}


def require_unblocked(operator_id: int, player: str) -> None:
    if refusal := controls.objection_to_player(blocks_of(operator_id, [player]).get(player), timezone.now()):
        raise refusal


def end_sessions(sessions: QuerySet[Session]) -> int:
    """Returns how many of them had not yet expired."""
    upgrades.require_finished()
    now = timezone.now()
    unended = _unended(sessions, now)
    expiries = dict(unended.select_for_update(no_key=True).order_by("id").values_list("id", "expires_at"))
    Session.objects.filter(id__in=expiries).update(ended_at=now, expires_at=Least("expires_at", now))
    _owe_endings(Session.objects.filter(id__in=expiries), now)
    return sum(expires_at > now for expires_at in expiries.values())


def may_end_games(session: Session) -> bool:
    """A provider ends all that the player has open in a currency, so it is not asked once they have launched again."""
    own = {name: getattr(session, name) for name in ("operator_id", "player", *_ONE_ACCOUNT)}
    if Session.objects.filter(**own, id__gt=session.id).exists():
        return False
    block = blocks_of(session.operator_id, [session.player]).get(session.player)
    return session.ended_at is not None or (block is not None and block.applies_at(timezone.now()))


def _unended(sessions: QuerySet[Session], now: datetime) -> QuerySet[Session]:
    return sessions.filter(ended_at=None, expires_at__gt=now - _LAST_EXTENSION_WITHIN)


def _owe_endings(sessions: QuerySet[Session], now: datetime) -> None:
    """Only the sweep knows which dialects can end a game. It drops the rest."""
    accounts = sessions.exclude(provider__api_url="").values("operator_id", "player", *_ONE_ACCOUNT)
    latest = accounts.annotate(latest=Max("id")).values_list("latest", flat=True)
    GameEnding.objects.bulk_create(GameEnding(session_id=id, next_attempt_at=now) for id in latest)


def set_maintenance(operator_id: int, until: datetime | None) -> None:
    """None ends it. Like any setting, it reaches every process within two seconds."""
    upgrades.require_finished()
    now, operator = timezone.now(), Operator.objects.filter(id=operator_id)
    if until is None:
        operator.filter(maintenance_until__gt=now).update(maintenance_until=now)
    elif now < until <= now + LONGEST_MAINTENANCE:
        operator.update(maintenance_until=until)
    else:
        raise Refusal(Code.INVALID_REQUEST, "must be in the next 24 hours, or null to end it", field="until")
