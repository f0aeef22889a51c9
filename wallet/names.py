"""The operator's name for a player, and what stands for it after an erasure."""

import hmac
import secrets
from collections.abc import Collection

from django.db.models import Value
from django.db.models.functions import Concat

from wallet.database import Lock
from wallet.errors import Code, Refusal
from wallet.ledger.store import player_lock_id
from wallet.models import NameKey, Player
from wallet.rules.records import ERASED

IS_PSEUDONYM = "is the pseudonym of an erased player"


def pseudonym(player_id: str) -> str:
    return ERASED + player_id


def pseudonyms_among(operator_id: int, names: Collection[str]) -> set[str]:
    alike = Player.objects.filter(operator=operator_id, name__in=[name for name in names if name.startswith(ERASED)])
    return set(alike.filter(name=Concat(Value(ERASED), "id")).values_list("name", flat=True))


def require_real(operator_id: int, name: str) -> None:
    if pseudonyms_among(operator_id, [name]):
        raise Refusal(Code.INVALID_REQUEST, IS_PSEUDONYM, field="player")


def hold(operator_id: int, names: Collection[str], *, wait: bool = True) -> None:
    """For whoever writes these names. Until its commit, none of them is erased. Raises Refusal."""
    ids = {player_lock_id(operator_id, name) for name in names}
    if Lock.PLAYER.take(ids, shared=True, wait=wait) != ids:
        raise Refusal(Code.UNAVAILABLE, "the player is being erased; send the request again")


def make_key() -> None:
    NameKey.objects.bulk_create([NameKey(secret=secrets.token_hex(32))], ignore_conflicts=True)


def hashes(operator_id: int, names: Collection[str]) -> dict[str, str]:
    """By name. It is empty until there is a key, since nothing can have been stored under a hash before then."""
    key = NameKey.objects.values_list("secret", flat=True).first()
    return {
        name: hmac.digest(str(key).encode(), f"{operator_id}/{name}".encode(), "sha256").hex()
        for name in (names if key else ())
    }
