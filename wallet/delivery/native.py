"""Croupier's own wallet protocol."""

from contextlib import suppress
from functools import lru_cache

import msgspec
from yarl import URL

from wallet import signing, wire
from wallet.errors import Refusal
from wallet.rules.commands import Reply, WalletCall
from wallet.rules.records import Operation, Verdict

# These say "not now" or "not you". They do not say that the operation was judged.
INDEFINITE_STATUSES = (401, 408, 429)
MAX_DETAIL_LENGTH = 200


def request(call: WalletCall) -> tuple[URL, dict[str, str], bytes]:
    session, instruction = call.session, call.instruction
    fields: dict[str, object] = {
        "player": session.player,
        "currency": call.currency,
        "session": session.token,
        "token": session.operator_token,
        "provider": call.provider,
        "game": call.game,
    }
    if instruction is not None:
        fields["transaction_id"] = instruction.transaction_id
        fields["round_id"] = instruction.round_id
        fields["provider_transaction_id"] = instruction.provider_transaction_id
        if instruction.operation is not Operation.CLOSE:
            fields["amount"] = wire.plain(instruction.amount)
            fields["kind"] = instruction.kind
            fields["round_closed"] = instruction.round_closed
        if instruction.operation in (Operation.WIN, Operation.ROLLBACK):
            fields["refers_to_transaction_id"] = instruction.refers_to_transaction_id
    url = _url(call.operator.wallet_url, instruction.operation if instruction else "balance")
    body = msgspec.json.encode(fields)
    headers = signing.sign(call.operator.secrets[0], "POST", url.raw_path_qs, body)
    headers["X-Operator-Id"] = call.operator.code
    return url, headers, body


def reply(call: WalletCall, status: int, body: bytes) -> Reply:
    may_refuse = 400 <= status < 500 and status not in INDEFINITE_STATUSES
    if status != 200 and not may_refuse:
        return Reply(verdict=Verdict.UNKNOWN, status=status)
    try:
        fields = wire.Fields.parse(body)
        if status == 200:
            return Reply(verdict=Verdict.APPLIED, status=status, balance=fields.required("balance", wire.balance))
    except Refusal as unreadable:
        return Reply(verdict=Verdict.UNKNOWN, status=status, detail=unreadable.message)
    code, message = fields.values.get("code"), fields.values.get("message")
    if not isinstance(code, str):
        return Reply(verdict=Verdict.UNKNOWN, status=status, detail="code: must be a string")
    balance = None
    with suppress(Refusal):  # A refusal stands without one.
        balance = fields.optional("balance", wire.balance)
    code = wire.storable(code, MAX_DETAIL_LENGTH)
    detail = wire.storable(f"{code}: {message}" if isinstance(message, str) else code, MAX_DETAIL_LENGTH)
    return Reply(verdict=Verdict.REFUSED, status=status, code=code, balance=balance, detail=detail)


@lru_cache(maxsize=4096)
def _url(wallet_url: str, action: str) -> URL:
    return URL(f"{wallet_url.rstrip('/')}/{action}")
