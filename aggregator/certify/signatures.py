"""Scenarios of who may call. Each is a forgery, whose docstring states its rule."""

import dataclasses
from functools import cache, partial, update_wrapper
from secrets import token_hex

from msgspec.structs import replace

from aggregator.certify.scenario import Scenario
from aggregator.certify.wallet_client import WalletTestClient
from wallet.auth import keys
from wallet.dialects import DIALECTS
from wallet.dialects.interface import Forgery, WalletDialect
from wallet.protocol.requests import Outgoing
from wallet.rules.config import OperatorConfig


def no_signature(operator: OperatorConfig, request: Outgoing) -> Outgoing:
    """A call with no signature is turned away."""
    header = DIALECTS[operator.dialect].certification.signature_header
    return replace(request, headers={name: value for name, value in request.headers.items() if name != header})


def wrong_key(operator: OperatorConfig, request: Outgoing) -> Outgoing:
    """A call that was signed with another secret or key is turned away."""
    private_key = operator.private_key and _strangers_key()
    stranger = dataclasses.replace(operator, secrets=(token_hex(24),), private_key=private_key)
    return DIALECTS[operator.dialect].sign(stranger, request)


def altered_body(operator: OperatorConfig, request: Outgoing) -> Outgoing:
    """A call whose body was changed after it was signed is turned away."""
    return replace(request, body=request.body[:-1] + b',"altered":true}')


def scenarios(dialect: WalletDialect) -> list[Scenario[WalletTestClient]]:
    forgeries = (no_signature, wrong_key, altered_body, *dialect.certification.forgeries)
    return [Scenario("signatures", update_wrapper(partial(_turned_away, forgery), forgery)) for forgery in forgeries]


_strangers_key = cache(keys.new_private)


async def _turned_away(forgery: Forgery, client: WalletTestClient) -> None:
    """A definite refusal will not do: after a slip in a rotation of secrets, each win would be left to staff."""
    bet = client.bet()
    win = client.win(bet)
    for asked, change in (
        (None, None),
        (bet, None),
        (win, None),
        (client.rollback(win), -win.amount),
        (client.close(bet), None),
    ):
        exchange = await client.send(asked, forgery=forgery)
        if not client.is_bad_signature(exchange):
            raise exchange.failure(client.dialect.certification.bad_signature_answer)
        await client.stands(exchange)
        if asked:
            await client.applies(asked, change)  # The forgery has not used up its id.
