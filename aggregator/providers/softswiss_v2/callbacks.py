"""Reads a provider's calls, and writes the answers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace
from starlette.responses import Response

from aggregator.providers import derived_ids
from aggregator.providers.interface import PLAY, Asked, BalanceRequest, Callback, Exchange, Route, Several
from wallet.auth import authentication
from wallet.dialects.softswiss_v2 import messages, protocol
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import json_response, retry_headers
from wallet.rules.commands import Answer
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.records import Operation

# Its names for the native fields.
_FIELDS = {
    "session": "session_id",
    "player_id": "account_id",
    "game": "game_id",
    "transaction_id": "id_provider",
    "refers_to_transaction_id": "original_id_provider",
    "operations": "transactions",
}


def authenticate(request: Incoming, config: ConfigSnapshot) -> ProviderConfig:
    provider = config.providers_by_code.get(request.target.split("/")[2])
    # An unknown provider, or one of another dialect, fails as a wrong signature does.
    secrets = provider.secrets if provider and provider.dialect == protocol.NAME else ()
    verify = partial(protocol.verify, secrets, request.headers, request.body)
    return authentication.verified("provider", provider, request, verify)


def _balance(body: messages.SoftswissV2Balance) -> Asked:
    return BalanceRequest(body.session_id, body.account_id, body.currency)


def _bet_win(body: messages.SoftswissV2BetWin) -> Asked:
    callbacks = [
        _callback(
            body,
            operation=Operation(one.type),
            transaction_id=derived_ids.own(one.id_provider),
            round_id=body.round_id,
            game=body.game_id,
            amount=one.amount,
        )
        for one in body.transactions
    ]
    return Several(callbacks, body.finished)


def _rollback(body: messages.SoftswissV2Rollback) -> Asked:
    callbacks = [
        _callback(
            body,
            operation=Operation.ROLLBACK,
            transaction_id=derived_ids.own(one.id_provider),
            round_id=body.round_id_provider,
            game=body.game_id,
            refers_to_transaction_id=derived_ids.own(one.original_id_provider),
        )
        for one in body.transactions
    ]
    return Several(callbacks, body.finished)


def _finish(body: messages.SoftswissV2Finish) -> Asked:
    id = derived_ids.close_of(body.account_id, body.round_id)
    return _callback(body, operation=Operation.CLOSE, transaction_id=id, round_id=body.round_id)


def _callback(body: messages.Call, **fields: Any) -> Callback:
    return Callback(session=body.session_id, player_id=body.account_id, currency=body.currency, **fields)


class _Method(NamedTuple):
    long_name: str
    operation: Operation | Literal["play"] | None
    translate: Callable[[Any], Asked]


_METHODS: dict[type[messages.Call], _Method] = {
    messages.SoftswissV2Balance: _Method("Player/Balance", None, _balance),
    messages.SoftswissV2BetWin: _Method("Round/BetWin", PLAY, _bet_win),
    messages.SoftswissV2Rollback: _Method("Round/Rollback", Operation.ROLLBACK, _rollback),
    messages.SoftswissV2Finish: _Method("Round/Finish", Operation.CLOSE, _finish),
}


def paths(shape: type[messages.Call]) -> tuple[str, str]:
    """A call's short name, and its long one."""
    base = f"/{protocol.NAME}/{{provider}}"
    return f"{base}/{messages.PATHS[shape]}", f"{base}/v2/provider_a8r.{_METHODS[shape].long_name}"


def _read(shape: type[messages.Call], request: Incoming, provider: ProviderConfig) -> Asked:
    if len(request.body) > wire.MAX_BODY_BYTES:  # The route allows more, for details, which this protocol lacks.
        raise Refusal(Code.TOO_LARGE, f"over the limit of {wire.MAX_BODY_BYTES} bytes", field="body")
    return _METHODS[shape].translate(messages.read(request.body, shape))


def needs_balance(exchange: Exchange, answer: Answer) -> bool:
    return answer.code is None or protocol.api_code(answer) in protocol.WITH_BALANCE


def render(exchange: Exchange, answer: Answer) -> Response:
    if answer.code:
        # The protocol has one code for a game that is unknown and one that is disabled.
        code = Code.GAME_DISABLED if answer.field == "game" else answer.code
        return refusal_response(replace(answer, code=code), _FIELDS)
    body: dict[str, object] = {} if answer.balance is None else {"balance": messages.balance_text(answer.balance)}
    if isinstance(exchange.asked, Several):
        callbacks = exchange.asked.callbacks
        ids = zip(_ids_as_sent(exchange.request, callbacks), answer.transaction_ids, strict=True)
        body["round_id"] = callbacks[0].round_id
        body["transactions"] = [
            messages.SoftswissV2Receipt(id_provider=theirs, id=ours or "", bonus_amount=messages.NO_BONUS)
            for theirs, ours in ids
        ]
    return json_response(body)


def _ids_as_sent(request: Incoming, callbacks: Sequence[Callback]) -> list[str]:
    """The body is read again only if `derived_ids` has changed one."""
    if not any(one.transaction_id.startswith(derived_ids.PREFIX) for one in callbacks):
        return [one.transaction_id for one in callbacks]
    return [wire.identifier(one["id_provider"]) for one in wire.Fields.parse(request.body).values["transactions"]]


def refusal_response(refused: Answer, fields: Mapping[str, str], retry_after_s: int | None = None) -> Response:
    """`fields` has the caller's name for each native one with which a message may begin."""
    assert refused.code is not None
    name, colon, cause = (refused.message or "").partition(":")
    status, body = messages.error(replace(refused, message=fields.get(name, name) + colon + cause))
    return json_response(body, status, retry_headers(refused.code, retry_after_s))


ROUTES = [
    Route(path, method.operation, partial(_read, shape)) for shape, method in _METHODS.items() for path in paths(shape)
]
