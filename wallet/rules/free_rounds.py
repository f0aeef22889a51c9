"""The grant that a bet or a win is played on."""

from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from wallet.errors import Code, Refusal
from wallet.rules import grants
from wallet.rules.amounts import Money
from wallet.rules.batch import LoadedRound
from wallet.rules.commands import Submit
from wallet.rules.grants import GrantRecord
from wallet.rules.records import Operation, TransactionRecord


def objection_to_bet(loaded: LoadedRound, call: Submit, stake: Money) -> Refusal | None:
    if call.grant is None:
        return None
    batch, cause = loaded.batch, "is not a grant of this player at this provider"
    if grant := _named(loaded, call):
        grant = replace(grant, used=grant.used + batch.grant_uses[grant.operator_id, grant.grant_id])
        game = batch.config.games[call.game_id].code
        cause = grants.why_unusable(grant, game, stake.amount, stake.currency, batch.now) or ""
    return Refusal(Code.GRANT_UNAVAILABLE, cause, field="grant") if cause else None


def fields_of_bet(loaded: LoadedRound, call: Submit) -> dict[str, Any]:
    """For one that has met no objection. With them, it takes one of the grant's rounds."""
    return _fields(_named(loaded, call))


def fields_of_win(loaded: LoadedRound, call: Submit) -> dict[str, Any]:
    """Its bet's grant, or else the one that it names. A win is paid whatever has become of either."""
    bet = _bet_of(loaded, call)
    return _fields(bet if bet and bet.grant_id else _named(loaded, call))


def _named(loaded: LoadedRound, call: Submit) -> GrantRecord | None:
    grant = loaded.batch.grants.get(call.grant or "")
    return grant if grant and grant.belongs_to(call.session) else None


def _bet_of(loaded: LoadedRound, win: Submit) -> TransactionRecord | None:
    if win.provider_reference is not None:
        named = loaded.batch.find(win.round_key.provider_id, win.provider_reference)
        candidates = [named] if named and named.round_id == loaded.round.id else []
    else:
        candidates = list(loaded.transactions.values()) if win.needs_any_bet else []
    bets = (txn for txn in candidates if txn.operation is Operation.BET and not txn.is_refused_or_cancelled)
    return max((bet for bet in bets if not loaded.first_rollback(bet)), key=attrgetter("position"), default=None)


def _fields(source: GrantRecord | TransactionRecord | None) -> dict[str, Any]:
    return {"grant_id": source.grant_id, "campaign": source.campaign} if source else {}
