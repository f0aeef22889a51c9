"""The promises about the bet of zero that goes before a win with no bet, checked as each call leaves for a wallet."""

from tests.chaos.simulator.timeline import Violation
from wallet.rules.records import Kind, Operation


def check_call(wallet, key, asked):
    def require(holds, promise):
        if not holds:
            raise Violation(promise, asked, [key.provider_round_id])

    _, target = wallet.asked.get(asked.refers_to_transaction_id, (None, None))
    if _is_zero_bet(asked):
        require(not asked.amount and not asked.round_closed, "a bet of zero moves and closes nothing")
    elif asked.operation is Operation.ROLLBACK:
        require(not _is_zero_bet(target), "a bet of zero is never cancelled")
    elif asked.operation is Operation.WIN and _is_zero_bet(target):
        require(asked.kind is not Kind.NORMAL, "a bet of zero carries no normal win")
        require(_said_yes(wallet, target.transaction_id), "a win follows its bet of zero")
    elif asked.operation is Operation.WIN and asked.is_paired and target is None:
        zeros = [id for id, (own_key, other) in wallet.asked.items() if own_key == key and _is_zero_bet(other)]
        was_refused = any(id in wallet.contradicted or _said_yes(wallet, id) is False for id in zeros)
        require(was_refused and asked.refers_to_transaction_id is None, "a win follows its bet of zero")


def _is_zero_bet(asked):
    return asked is not None and asked.operation is Operation.BET and asked.is_paired


def _said_yes(wallet, id):
    """None if the wallet has not had it."""
    if wallet.idle_answers.get(id):  # Staff have since chosen a dialect that sends it as a balance.
        return True
    return wallet.answers[id].status == 200 if id in wallet.answers else None
