"""Croupier's own provider protocol."""

from starlette.responses import Response

from aggregator.callbacks.dialect import Callback
from wallet import authentication, wire
from wallet.authentication import Incoming
from wallet.responses import error_response, json_response
from wallet.rules.catalogue import Catalogue, ProviderTerms
from wallet.rules.commands import Answer, WalletCall
from wallet.rules.records import Kind, Operation

_KINDS = {Operation.BET: wire.one_of((Kind.NORMAL, Kind.FREE_ROUND)), Operation.WIN: wire.one_of(tuple(Kind))}


def authenticate(request: Incoming, catalogue: Catalogue) -> ProviderTerms:
    return authentication.authenticate(request, "X-Provider-Id", catalogue.providers_by_code)


def read_session(request: Incoming) -> str:
    return wire.Fields.parse(request.body).required("session", wire.identifier)


def read_callback(request: Incoming, operation: Operation) -> Callback:
    fields = wire.Fields.parse(request.body)
    session = fields.required("session", wire.identifier)
    transaction_id = fields.required("transaction_id", wire.identifier)
    round_id = fields.required("round_id", wire.identifier)
    if operation is Operation.CLOSE:
        return Callback(session=session, transaction_id=transaction_id, round_id=round_id)
    round_closed = fields.optional("round_closed", wire.flag) or False
    if operation is Operation.ROLLBACK:
        return Callback(
            session=session,
            transaction_id=transaction_id,
            round_id=round_id,
            refers_to_transaction_id=fields.required("refers_to_transaction_id", wire.identifier),
            round_closed=round_closed,
        )
    is_win = operation is Operation.WIN
    return Callback(
        session=session,
        transaction_id=transaction_id,
        round_id=round_id,
        amount=fields.required("amount", wire.amount),
        currency=fields.required("currency", wire.currency),
        kind=fields.optional("kind", _KINDS[operation]) or Kind.NORMAL,
        refers_to_transaction_id=fields.optional("refers_to_transaction_id", wire.identifier) if is_win else None,
        round_closed=round_closed,
        game=fields.optional("game", wire.identifier),
    )


def render(request: Incoming, answer: Answer) -> Response:
    balance = wire.plain(answer.balance)
    if answer.code is not None:
        return error_response(answer.code, answer.message, reason=answer.reason, balance=balance)
    return json_response({"transaction_id": answer.transaction_id, "balance": balance, "currency": answer.currency})


def render_balance(request: Incoming, answer: Answer, call: WalletCall) -> Response:
    if answer.code is not None:
        return render(request, answer)
    return json_response(
        {
            "balance": wire.plain(answer.balance),
            "currency": answer.currency,
            "player": call.session.player,
            "operator": call.operator.code,
            "game": call.game,
        }
    )
