"""An operator's bet at a live table."""

from decimal import Decimal
from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.responses import Response

from aggregator.resources.records import Confirmation
from settlement.betting import Slip
from settlement.models import LIVE
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import Amount, AmountText, Id, about, schema
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import error_response, json_response
from wallet.rules import erased
from wallet.rules.config import OperatorConfig
from wallet.sessions import SessionFinder

MAX_WAGERS = 32


class Wager(Struct):
    zone: Annotated[Id, schema(examples=["banker"])]
    amount: Annotated[Amount, about("More than zero.")]


class LiveBet(Struct):
    session: Annotated[Id, about("Launched on the table.")]
    transaction_id: Annotated[Id, about("The operator's own. A repeat gets the stored answer.")]
    round_key: Id
    wagers: Annotated[list[Wager], Meta(min_length=1, max_length=MAX_WAGERS)]

    def stakes(self) -> dict[str, Decimal]:
        """By zone."""
        stakes: dict[str, Decimal] = {}
        for n, wager in enumerate(self.wagers):
            if wager.zone in stakes:
                raise Refusal(Code.INVALID_REQUEST, f"{wager.zone} is named twice", field=f"wagers[{n}].zone")
            if not wager.amount:
                raise Refusal(Code.INVALID_REQUEST, "must be more than zero", field=f"wagers[{n}].amount")
            stakes[wager.zone] = wager.amount
        return stakes


class LiveBetConfirmation(Confirmation):
    amount: Annotated[AmountText | None, about("What was debited.")]


async def respond(operator: OperatorConfig, request: Incoming, state: dict[str, Any]) -> Response:
    state["live_bets"].admit_bet()
    bet = bodies.read(wire.Fields.parse(request.body), LiveBet)
    for fresh in False, True:
        slip = await _slip(bet, operator, state["sessions"], fresh)
        answer = await state["dispatcher"].follow(slip.player_round, state["live_bets"].write(slip))
        if answer is not erased.STALE:
            break
    id, amount, balance = answer.transaction_id, wire.plain(answer.amount), wire.plain(answer.balance)
    if answer.code is not None:
        return error_response(answer.code, answer.message, reason=answer.reason, balance=balance)
    return json_response(
        LiveBetConfirmation(transaction_id=id, amount=amount, balance=balance, currency=answer.currency)
    )


async def _slip(bet: LiveBet, operator: OperatorConfig, sessions: SessionFinder, fresh: bool) -> Slip:
    stakes, session = bet.stakes(), await sessions.find(bet.session, fresh=fresh)
    if session is None or session.operator_id != operator.id:
        raise Refusal(Code.INVALID_SESSION, "is not a session of this operator", field="session")
    config = await configuration.covering(session)
    if config.providers[session.provider_id].code != LIVE:
        raise Refusal(Code.INVALID_SESSION, "was not launched on a live table", field="session")
    return Slip(
        session=session,
        transaction_id=bet.transaction_id,
        table_code=config.games[session.game_id].code,
        round_key=bet.round_key,
        wagers=stakes,
    )
