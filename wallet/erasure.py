"""Erasing a player from the ledger, in one commit. `aggregator.erasure` then does everywhere else."""

from datetime import timedelta

import msgspec
from django.db import connection
from django.db.models import Exists, OuterRef
from django.utils import timezone

from wallet import names, upgrades
from wallet.database import Lock
from wallet.errors import Code, Refusal
from wallet.ledger.store import player_lock_id
from wallet.models import Block, Erasure, Grant, Player, Round, Session, Transaction
from wallet.rules.records import State


class Identifiers(msgspec.Struct):
    """What is to be looked for in notes and files."""

    name: str
    tokens: set[str] = set()  # of sessions, and the operator's own
    addresses: set[str] = set()


def lock(operator_id: int, name: str) -> None:
    """Until the commit, nobody launches, bets, pays, grants or blocks under the name."""
    Lock.PLAYER.take([player_lock_id(operator_id, name)])


def require_at_rest(operator_id: int, name: str) -> None:
    """Raises Refusal."""
    upgrades.require_finished()
    names.require_real(operator_id, name)
    own = {"operator": operator_id, "player": name}
    if Session.objects.filter(**own, ended_at=None, expires_at__gt=timezone.now()).exists():
        raise active("has a live session; end it, or wait until it expires")
    for state, words in (State.PENDING, "pending"), (State.ATTENTION, "in attention"):
        unfinished = Transaction.objects.filter(round=OuterRef("id"), state=state)
        for id in Round.objects.filter(Exists(unfinished), **own).values_list("id", flat=True)[:1]:
            raise active(f"has an operation {words}, in round {id}")
    for grant in Grant.objects.filter(**own, owed_call__isnull=False)[:1]:
        raise active(f"has a grant, {grant}, whose provider has not yet answered")


def active(cause: str) -> Refusal:
    return Refusal(Code.PLAYER_ACTIVE, f"the player {cause}")


def unfinished(operator_id: int, name: str) -> list[Erasure]:
    name_hash = names.hashes(operator_id, [name]).get(name, "")
    return list(Erasure.objects.filter(finished_at=None, operator=operator_id, name_hash=name_hash).order_by("id"))


def begin(operator_id: int, name: str, sweep_after: timedelta = timedelta()) -> Erasure:
    """In its caller's commit, beside the audit entry. Raises Refusal."""
    names.make_key()
    lock(operator_id, name)
    require_at_rest(operator_id, name)
    now, name_hash, identifiers = timezone.now(), names.hashes(operator_id, [name])[name], Identifiers(name)
    own = {"operator": operator_id, "player": name}
    if Block.objects.filter(**own).exists():  # One who is blocked need never have played.
        _add_player(operator_id, name)
    if player := Player.objects.filter(operator=operator_id, name=name).first():
        for token, operator_token, ip in Session.objects.filter(**own).values_list("token", "operator_token", "ip"):
            identifiers.tokens.update(filter(None, [token, operator_token]))
            identifiers.addresses.update(filter(None, [ip]))
        with connection.cursor() as cursor:
            cursor.execute("SELECT erase_player(%s, %s, %s)", [player.id, name_hash, now])
    elif earlier := unfinished(operator_id, name):
        return earlier[-1]
    return Erasure.objects.create(
        operator_id=operator_id,
        player_id=player.id if player else None,
        began_at=now,
        name_hash=name_hash,
        identifiers=msgspec.to_builtins(identifiers),
        next_attempt_at=now + sweep_after,
    )


def _add_player(operator_id: int, name: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO wallet_player (operator_id, name) VALUES (%s, %s) ON CONFLICT DO NOTHING", [operator_id, name]
        )
