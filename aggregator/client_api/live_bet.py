"""An operator's bet at a live table."""

from typing import Annotated, Any

from msgspec import Struct
from starlette.responses import Response

from aggregator.providers.native import Confirmation
from settlement.betting import Slip
from settlement.models import LIVE
from wallet.auth.authentication import Incoming
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import Amount, AmountText, Id, about, schema
from wallet.protocol.responses import error_response, json_response
from wallet.rules.config import OperatorConfig
from wallet.sessions import SessionFinder

MAX_WAGERS = 32


class Wager(Struct):
    zone: Annotated[Id, schema(examples=["banker"])]
    amount: Annotated[Amount, about("More than zero.")]


def _read_wagers(value: object) -> list[Wager]:
    if not (isinstance(value, list) and 1 <= len(value) <= MAX_WAGERS and all(isinstance(w, dict) for w in value)):
        raise ValueError(f"must be a list of 1 to {MAX_WAGERS} objects, each with a zone and an amount")
    wagers: dict[str, Wager] = {}
    for n, item in enumerate(value):
        try:
            wager = bodies.read(wire.Fields(item), Wager)
            if wagers.setdefault(wager.zone, wager) is not wager:
                raise Refusal(Code.INVALID_REQUEST, f"zone: {wager.zone} is named twice")
            if not wager.amount:
                raise Refusal(Code.INVALID_REQUEST, "amount: must be more than zero")
        except Refusal as refusal:
            raise Refusal(refusal.code, f"wagers[{n}].{refusal.message}") from None
    return list(wagers.values())


class LiveBet(Struct):
    session: Annotated[Id, about("Launched on the table.")]
    transaction_id: Annotated[Id, about("The operator's own. A repeat gets the stored answer.")]
    round_key: Id
    wagers: Annotated[list[Wager], _read_wagers, schema(minItems=1, maxItems=MAX_WAGERS)]


class LiveBetConfirmation(Confirmation):
    amount: Annotated[AmountText | None, about("What was debited.")]


async def respond(operator: OperatorConfig, request: Incoming, state: dict[str, Any]) -> Response:
    state["live_bets"].admit_bet()
    slip = await _slip(bodies.read(wire.Fields.parse(request.body), LiveBet), operator, state["sessions"])
    answer = await state["dispatcher"].follow(slip.player_round, state["live_bets"].write(slip))
    id, amount, balance = answer.transaction_id, wire.plain(answer.amount), wire.plain(answer.balance)
    if answer.code is not None:
        return error_response(answer.code, answer.message, reason=answer.reason, balance=balance)
    return json_response(
        LiveBetConfirmation(transaction_id=id, amount=amount, balance=balance, currency=answer.currency)
    )


async def _slip(bet: LiveBet, operator: OperatorConfig, sessions: SessionFinder) -> Slip:
    session = await sessions.find(bet.session)
    if session is None or session.operator_id != operator.id:
        raise Refusal(Code.INVALID_SESSION, "session: is not a session of this operator")
    config = await configuration.covering(session)
    if config.providers[session.provider_id].code != LIVE:
        raise Refusal(Code.INVALID_SESSION, "session: was not launched on a live table")
    return Slip(
        session=session,
        transaction_id=bet.transaction_id,
        table_code=config.games[session.game_id].code,
        round_key=bet.round_key,
        wagers={wager.zone: wager.amount for wager in bet.wagers},
    )
