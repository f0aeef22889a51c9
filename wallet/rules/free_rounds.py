"""The grant that a bet or a win is played on."""

from decimal import Decimal
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from wallet.errors import Code, Refusal
from wallet.rules import grants
from wallet.rules.amounts import Money
from wallet.rules.batch import LoadedRound
from wallet.rules.commands import GrantTotal, Submit
from wallet.rules.grants import GrantRecord, PaidBy
from wallet.rules.records import Flag, Operation, TransactionRecord


def objection_to_bet(loaded: LoadedRound, call: Submit, stake: Money) -> Refusal | None:
    if call.grant is None:
        return None
    batch, cause = loaded.batch, "is not a grant of this player at this provider"
    if grant := _named(loaded, call):
        grant = replace(grant, used=grant.used + batch.grant_uses[grant.operator_id, grant.grant_id])
        game = batch.config.games[call.game_id].code
        amount = grant.stake if call.omits_stake else stake.amount
        cause = grants.why_unusable(grant, game, amount, stake.currency, batch.now) or ""
    return Refusal(Code.GRANT_UNAVAILABLE, cause, field="grant") if cause else None


def fields_of_bet(loaded: LoadedRound, call: Submit) -> dict[str, Any]:
    """For one that has met no objection. With them, it takes one of the grant's rounds."""
    grant = _named(loaded, call)
    return _fields(grant) | ({"flags": (Flag.PAID_BY_TOTAL,)} if grant and grant.expects_total else {})


def fields_of_win(loaded: LoadedRound, call: Submit) -> dict[str, Any]:
    """Its bet's grant, or else the one that it names. A win is paid whatever has become of either."""
    bet = _bet_of(loaded, call)
    return _fields(bet if bet and bet.grant_id else _named(loaded, call))


def only_restates(loaded: LoadedRound, call: Submit) -> bool:
    """For a total: whether its grant's rounds are paid one by one."""
    grant = _named(loaded, call)
    return not grant.expects_total if grant else call.grant_total is GrantTotal.RESTATES


def note_total(loaded: LoadedRound, call: Submit, total: Money) -> None:
    """Keeps it for the report, which compares it with what was paid."""
    known = loaded.batch.find(call.round_key.provider_id, call.provider_transaction_id)
    if (
        known
        and known.operation is Operation.WIN
        and known.amount == total.amount
        and known.round_id == loaded.round.id
    ):
        return  # A repeat must not hide a later total.
    if (grant := _named(loaded, call)) and grant.stated_total != total.amount:
        grant.stated_total, grant.stated_at = total.amount, loaded.batch.now
        loaded.batch.changed_grants[grant.id] = grant


def claim_payment(loaded: LoadedRound, call: Submit, amount: Decimal) -> bool:
    """For a new win. False if it might pay a grant's winnings a second time."""
    if not amount:
        return True
    grant, bet = _named(loaded, call), _bet_of(loaded, call)
    if bet and Flag.PAID_BY_TOTAL in (bet.flags or ()) and (grant is None or grant.grant_id != bet.grant_id):
        return False  # Only a grant that the call names is locked, so there is no knowing what it has paid.
    if grant is None or not grant.expects_total:
        return True
    own = PaidBy.TOTAL if call.grant_total else PaidBy.ROUNDS
    if grant.paid_by is None:
        grant.paid_by = own
        loaded.batch.changed_grants[grant.id] = grant
        return True
    return grant.paid_by is own is PaidBy.ROUNDS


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
