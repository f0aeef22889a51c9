"""Beginning a player's erasure, for staff or for the API. `aggregator.erasure` finishes it."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import connection

from aggregator.archive import index, restoring
from aggregator.archive.choosing import UNDECIDED_TABLE_ROUNDS, WAITS_FOR_STAFF
from aggregator.backoffice import audit
from aggregator.backoffice.decisions.plans import Plan, Preview
from aggregator.backoffice.jobs import queue
from aggregator.backoffice.models import Job, Proposal, Staff
from wallet import erasure, names
from wallet.archive_keys import Key
from wallet.errors import Code, Refusal
from wallet.models import Erasure, Player

_WARNINGS = [
    "This cannot be undone. The player's name is replaced by a pseudonym, and their tokens, addresses, details and "
    "notes are removed, with any stored report that names them. Amounts, ids and a block stay.",
    "Money that becomes owed to them afterwards goes to Attention, and can only be settled outside.",
]
_UNDECIDED = (
    f"SELECT id FROM wallet_round AS round WHERE operator_id = %s AND player = %s AND {WAITS_FOR_STAFF} LIMIT 1"
)
_UNDECIDED_IN_ARCHIVE = f"""
    SELECT id FROM ({UNDECIDED_TABLE_ROUNDS}) AS undecided JOIN settlement_tableround USING (id)
    WHERE archived_bets > 0"""


def plan(proposal: Proposal) -> Plan:
    """A proposal has only the player's id, so it never holds the name."""
    player = Player.objects.get(id=proposal.arguments["player_id"])
    if player.name == names.pseudonym(player.id):
        raise Refusal(Code.INVALID_REQUEST, "the player has been erased already")
    erasure.require_at_rest(player.operator_id, player.name)
    _require_decided(player.operator_id, player.name)

    def carry_out(staff: Staff) -> None:
        begin(player.operator_id, player.name, partial(audit.record, staff, operator_id=player.operator_id))

    return Plan(f"Erase the player with the id {player.id}", player.operator_id, Preview([], _WARNINGS), carry_out)


def begin(
    operator_id: int, name: str, record: Callable[[str, str], None], sweep_after: timedelta = timedelta()
) -> Erasure:
    """In its caller's commit. `record` adds an entry to the audit log. Raises Refusal."""
    erasure.require_at_rest(operator_id, name)  # Also before the lock, for which a playing player's bets would wait.
    erasure.lock(operator_id, name)
    _require_decided(operator_id, name)
    earlier = erasure.unfinished(operator_id, name)
    begun = erasure.begin(operator_id, name, sweep_after)
    if begun not in earlier:  # Even a name that the ledger lacks is taken out of notes and stored reports.
        text = f"Now {names.pseudonym(begun.player_id)}" if begun.player_id else "One whom the ledger did not have"
        record("erased a player", text)
    return begun


def restore_disputed(operator_id: int, name: str) -> None:
    """A table round may be disputed or corrected after its bets left. Call it in no transaction. Raises Refusal."""
    ids = Player.objects.filter(operator=operator_id, name=name).values_list("id", flat=True)
    theirs = index.parts_with([Key.PLAYER.of(id) for id in ids], operator_id)
    with connection.cursor() as cursor:
        undecided = [Key.TABLE_ROUND.of(id) for (id,) in cursor.execute(_UNDECIDED_IN_ARCHIVE)]
    found = index.parts_with(undecided, operator_id)
    if keys := {key for part_id in theirs.keys() & found for key in found[part_id]}:
        restoring.require(keys, operator_id)


def _require_decided(operator_id: int, name: str) -> None:
    with connection.cursor() as cursor:
        for (id,) in cursor.execute(_UNDECIDED, [operator_id, name]):
            raise erasure.active(f"has a round, {id}, that is disputed, or waits for a result or for staff")
    granting = {"kind": Job.Kind.CAMPAIGN, "options__operator_id": operator_id, "options__step": "grant"}
    if Job.objects.filter(queue.UNFINISHED, **granting).exists():
        raise erasure.active("may be on the list of a campaign that is being granted")
