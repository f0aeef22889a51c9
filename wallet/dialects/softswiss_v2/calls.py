"""Builds each call to a wallet, and reads its answer."""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from decimal import Decimal
from typing import Any

import msgspec

from wallet.accounting import is_free_stake
from wallet.dialects.interface import url_of
from wallet.dialects.softswiss_v2 import messages, protocol
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.requests import Outgoing
from wallet.rules.commands import MAX_DETAIL_LENGTH, Instruction, Reply, WalletCall
from wallet.rules.config import OperatorConfig, WalletTraits
from wallet.rules.records import Operation, Verdict

TRAITS = WalletTraits(
    places=wire.MAX_PLACES,
    largest_amount=Decimal(f"{'9' * wire.MAX_WHOLE_DIGITS}.{'9' * wire.MAX_PLACES}"),
    close_needs_bet=False,
)

BAD_SIGNATURE = "api_code 403"

_FINAL_API_CODE = re.compile("[1-46-9][0-9]{2}")  # Those from 500 to 599 say that something broke on the way.


def request(call: WalletCall) -> Outgoing:
    body = _body(call)
    return Outgoing(url_of(call.operator.wallet_url, messages.PATHS[type(body)]), msgspec.json.encode(body))


def _body(call: WalletCall) -> messages.Call:
    session, asked = call.session, call.instruction
    fields: dict[str, Any] = {
        "account_id": session.player,
        "currency": call.currency,
        "session_id": session.operator_token or session.token,
    }
    if asked is None or not _moves_money(asked):  # The format has no zero, and no free bet.
        if asked and (asked.round_closed or asked.operation is Operation.CLOSE):
            return messages.SoftswissV2Finish(**fields, round_id=asked.round_id)
        return messages.SoftswissV2Balance(**fields, game_id=call.game)
    fields |= {"game_id": call.game, "finished": asked.round_closed}
    entry: dict[str, Any] = {"id_provider": asked.transaction_id, "type": asked.operation}
    if asked.operation is Operation.ROLLBACK:
        entry["original_id_provider"] = asked.refers_to_transaction_id
        reversal = messages.SoftswissV2Reversal(**entry)
        return messages.SoftswissV2Rollback(**fields, round_id_provider=asked.round_id, transactions=[reversal])
    entry["amount"] = wire.plain(asked.amount)  # As a Decimal, a small one would be written with an exponent.
    transaction = messages.SoftswissV2BetOrWin(**entry)
    return messages.SoftswissV2BetWin(**fields, round_id=asked.round_id, transactions=[transaction])


def _moves_money(asked: Instruction) -> bool:
    is_free = is_free_stake(asked.operation, asked.kind, asked.undoes)
    return asked.operation is not Operation.CLOSE and bool(asked.amount) and not is_free


def sign(operator: OperatorConfig, unsigned: Outgoing) -> Outgoing:
    return protocol.signed(operator.secrets[0], unsigned)


def reply(call: WalletCall, status: int, body: bytes) -> Reply:
    if status not in (200, 400):
        return Reply(verdict=Verdict.UNKNOWN, status=status)
    try:
        fields = wire.Fields.parse(body.removeprefix(BOM_UTF8))
        return _yes(call.instruction, fields) if status == 200 else _no(fields)
    except Refusal as unreadable:
        return Reply(verdict=Verdict.UNKNOWN, status=status, detail=unreadable.message)


def _yes(asked: Instruction | None, fields: wire.Fields) -> Reply:
    balance = fields.required("balance", wire.balance)
    if asked and _moves_money(asked):
        # A balance alone is what `balance` and `finish` answer, and is no proof that this transaction was seen.
        receipt = fields.required("transactions", lambda listed: _receipt(listed, asked.transaction_id))
        if asked.operation is Operation.ROLLBACK and not (receipt.get("id") or asked.target_in_doubt):
            detail = "the wallet found nothing to undo, though it had confirmed the target"
            return Reply(verdict=Verdict.REFUSED, status=200, code=Code.BET_NOT_FOUND, balance=balance, detail=detail)
    return Reply(verdict=Verdict.APPLIED, status=200, balance=balance)


def _receipt(listed: object, transaction_id: str) -> dict[str, Any]:
    for receipt in listed if isinstance(listed, list) else ():
        if isinstance(receipt, dict) and receipt.get("id_provider") == transaction_id:
            return receipt
    raise ValueError("must list the id_provider that was sent")


def _no(fields: wire.Fields) -> Reply:
    given = fields.values.get("meta")
    meta = wire.Fields(given if isinstance(given, dict) else {})
    number, message = meta.required("api_code", wire.identifier), meta.values.get("api_message")
    said = wire.storable(f"{number}: {message}" if isinstance(message, str) else number, MAX_DETAIL_LENGTH)
    if not _FINAL_API_CODE.fullmatch(number):
        return Reply(verdict=Verdict.UNKNOWN, status=400, detail="api_code: is not one that refuses", said=said)
    code = protocol.CODES.get(int(number), number)
    if code is Code.UNAUTHORIZED:  # The call was not judged, and will pass once the secrets agree.
        return Reply(verdict=Verdict.UNKNOWN, status=400, detail=BAD_SIGNATURE, said=said)
    balance = None
    with suppress(Refusal):  # A refusal stands without one.
        balance = meta.optional("balance", wire.balance)
    return Reply(verdict=Verdict.REFUSED, status=400, code=code, balance=balance, said=said)
