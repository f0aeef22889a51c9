"""Reading, locking and writing grants. Rows are locked in the order of their ids, and after any player's round."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from uuid import UUID

import msgspec

from wallet.accounting import won_on
from wallet.database import prepared
from wallet.rules.commands import Command, calls_in
from wallet.rules.grants import GrantRecord, PaidBy
from wallet.rules.records import RoundKey

COLUMNS = ", ".join(GrantRecord.__struct_fields__)
_CHANGING = ["stage", "reason", "owed_call", "attempts", "next_attempt_at", "paid_by", "stated_total", "stated_at"]

_READ = f"""
    SELECT coalesce(json_agg(found), '[]')::text
    FROM (SELECT {COLUMNS} FROM wallet_grant WHERE id = ANY (%(ids)s::uuid[]) ORDER BY id {{locking}}) AS found"""

_SAVE = f"""
    UPDATE wallet_grant SET {", ".join(f"{column} = new.{column}" for column in _CHANGING)}
    FROM json_populate_recordset(NULL::wallet_grant, %(grants)s::json) AS new WHERE wallet_grant.id = new.id"""

# A round that is given back takes no lock before this. A bet that reads the count meanwhile only sees it too high.
_SAVE_USES = """
    UPDATE wallet_grant SET used = used + changed.uses FROM (
        SELECT id, uses FROM json_to_recordset(%(uses)s::json) AS use (operator_id int, grant_id text, uses int)
        JOIN wallet_grant AS own ON own.operator_id = use.operator_id AND own.grant_id = use.grant_id COLLATE "C"
        ORDER BY id FOR NO KEY UPDATE OF own
    ) AS changed
    WHERE wallet_grant.id = changed.id"""

_HAS_WON = f"SELECT 1 FROM wallet_grant WHERE id = %(id)s AND {won_on('wallet_grant')} > 0"

decode = msgspec.json.Decoder(list[GrantRecord]).decode


def lock(ids: Collection[str], *, wait: bool = True) -> dict[str, GrantRecord]:
    """Until the commit. Without `wait`, one that another commit holds is left out."""
    return _read(ids, "FOR NO KEY UPDATE" if wait else "FOR NO KEY UPDATE SKIP LOCKED")


def named_by(commands: Sequence[Command], *, wait: bool) -> tuple[dict[str, GrantRecord], set[RoundKey]]:
    """Locks those that calls name. It also gives the rounds of the calls whose grants it could not lock."""
    calls = [call for call in calls_in(commands) if call.grant and is_id(call.grant)]
    locked = lock({str(call.grant) for call in calls}, wait=wait)
    busy = _read({str(call.grant) for call in calls} - locked.keys(), "")
    for grant in (locked[str(call.grant)] for call in calls if call.grant_total and call.grant in locked):
        # A win that has the grant only from its bet takes no lock, and so could not note itself.
        is_unclaimed = grant.expects_total and grant.paid_by is None
        if is_unclaimed and prepared(_HAS_WON, id=grant.id).fetchone():
            grant.paid_by = PaidBy.ROUNDS
    return locked, {call.round_key for call in calls if call.grant in busy}


def save(grants: Iterable[GrantRecord]) -> None:
    """All but `used`, of grants that this commit has locked."""
    prepared(_SAVE, grants=msgspec.json.encode(list(grants)).decode())


def save_uses(uses: Mapping[tuple[int, str], int]) -> None:
    if changed := [{"operator_id": key[0], "grant_id": key[1], "uses": count} for key, count in uses.items() if count]:
        prepared(_SAVE_USES, uses=msgspec.json.encode(changed).decode())


def _read(ids: Collection[str], locking: str) -> dict[str, GrantRecord]:
    found = decode(next(prepared(_READ.format(locking=locking), ids=list(ids)))[0]) if ids else []
    return {grant.id: grant for grant in found}


def is_id(text: str) -> bool:
    try:
        return str(UUID(text)) == text
    except ValueError:
        return False
