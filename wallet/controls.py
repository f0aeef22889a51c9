"""What an operator, or staff for it, can do at once: block a player, end sessions, and announce maintenance.

Each runs in its caller's commit, beside the audit entry. Bets read blocks and sessions from the database, so those hold
on every process from that commit on.
"""

from datetime import datetime, timedelta

from django.db import connection
from django.db.models import QuerySet
from django.db.models.functions import Least
from django.utils import timezone

from wallet import upgrades
from wallet.errors import Code, Refusal
from wallet.models import Block, Operator, Session
from wallet.rules import controls, records

LONGEST_MAINTENANCE = timedelta(hours=24)
# A bet that was at the wallet when its session expired may still extend it, but not after this long.
_LAST_EXTENSION_WITHIN = timedelta(hours=1)

_BLOCK = """
    INSERT INTO wallet_block (operator_id, player, reason, until, created_at) VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (operator_id, player) WHERE lifted_at IS NULL DO NOTHING"""


def block(operator_id: int, player: str, reason: str | None, until: datetime | None) -> None:
    """It replaces any block that the player has. The player need never have played."""
    upgrades.require_finished()
    now = timezone.now()
    if until is not None and until <= now:
        raise Refusal(Code.INVALID_REQUEST, "must be in the future", field="until")
    with connection.cursor() as cursor:
        while not cursor.execute(_BLOCK, [operator_id, player, reason, until, now]).rowcount:
            unblock(operator_id, player)


def unblock(operator_id: int, player: str) -> None:
    Block.objects.filter(operator=operator_id, player=player, lifted_at=None).update(lifted_at=timezone.now())


def blocks_of(operator_id: int, players: list[str]) -> dict[str, records.Block]:
    rows = Block.objects.filter(operator=operator_id, player__in=players, lifted_at=None)
    return {row[1]: records.Block(*row) for row in rows.values_list(*records.Block.__struct_fields__)}


def require_unblocked(operator_id: int, player: str) -> None:
    if refusal := controls.objection_to_player(blocks_of(operator_id, [player]).get(player), timezone.now()):
        raise refusal


def end_sessions(sessions: QuerySet[Session]) -> int:
    """Returns how many of them had not yet expired."""
    upgrades.require_finished()
    now = timezone.now()
    unended = sessions.filter(ended_at=None, expires_at__gt=now - _LAST_EXTENSION_WITHIN)
    expiries = dict(unended.select_for_update(no_key=True).order_by("id").values_list("id", "expires_at"))
    Session.objects.filter(id__in=expiries).update(ended_at=now, expires_at=Least("expires_at", now))
    return sum(expires_at > now for expires_at in expiries.values())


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
