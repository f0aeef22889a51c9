"""Scenarios of everyday play: each operation, and the range of amounts."""

from decimal import Decimal
from secrets import token_hex
from typing import Any

from aggregator.certify.scenario import Scenarios
from aggregator.certify.wallet_client import WalletTestClient
from settlement import stakes
from wallet.errors import Code
from wallet.rules.commands import Instruction
from wallet.rules.records import Kind, Operation, Verdict

NOTHING = Decimal(0)

scenarios = Scenarios[WalletTestClient]()


@scenarios.of("basics")
async def deadline(client: WalletTestClient) -> None:
    """The whole answer to each call must arrive within the deadline. A bet that misses it is lost to the player."""
    bet = client.bet()
    for asked in (None, bet, win := client.win(bet), client.rollback(win)):
        if not (exchange := await client.send(asked)).is_yes:
            raise exchange.failure(f"yes, within {client.operator.bet_deadline_ms} ms")


@scenarios.of("basics")
async def bet(client: WalletTestClient) -> None:
    """A bet takes its stake, and its answer has the new balance."""
    await client.placed()


@scenarios.of("basics")
async def win(client: WalletTestClient) -> None:
    """A win gives its amount."""
    await client.applies(client.win(await client.placed(), round_closed=True))


@scenarios.of("basics")
async def rollback(client: WalletTestClient) -> None:
    """A rollback of a bet gives the stake back."""
    await client.applies(client.rollback(await client.placed()), client.stake)


@scenarios.of("basics")
async def long_round(client: WalletTestClient) -> None:
    """A round may hold several bets, and a bet may have several wins."""
    first = await client.placed()
    second = await client.placed(round_id=first.round_id)
    for bet in (first, first, second):
        await client.applies(client.win(bet))


@scenarios.of("basics")
async def close(client: WalletTestClient) -> None:
    """The close of a round is accepted, and moves nothing."""
    await client.applies(client.close(await client.placed()))


@scenarios.of("basics")
async def zero_win(client: WalletTestClient) -> None:
    """A win of zero is accepted. It is how most lost rounds end."""
    await client.applies(client.win(await client.placed(), NOTHING, round_closed=True))


@scenarios.of("basics")
async def win_without_bet(client: WalletTestClient) -> None:
    """The win of a promotion, a jackpot or a free round may refer to no bet."""
    for kind in (Kind.PROMO, Kind.JACKPOT, Kind.FREE_ROUND):
        await client.applies(client.bet(operation=Operation.WIN, kind=kind))


@scenarios.of("basics")
async def begun_by_croupier(client: WalletTestClient) -> None:
    """A live table's wins, rollbacks and closes have no id of a provider's. A rollback may close its round."""
    own: dict[str, Any] = {"provider_transaction_id": None}
    won, voided = await client.placed(), await client.placed()
    await client.applies(client.win(won, **own))
    await client.applies(client.close(won, **own))
    await client.applies(client.rollback(voided, round_closed=True, **own), voided.amount)


@scenarios.of("basics")
async def free_round(client: WalletTestClient) -> None:
    """A free round's bet takes nothing, even if its amount is over the balance. Its win is real."""
    await client.applies(bet := client.bet(client.balance + client.stake, kind=Kind.FREE_ROUND), NOTHING)
    await client.applies(client.win(bet))


@scenarios.of("basics")
async def free_round_rollback(client: WalletTestClient) -> None:
    """The rollback of a free round's bet gives nothing, and the rollback of its win takes that back."""
    await client.applies(bet := client.bet(kind=Kind.FREE_ROUND), NOTHING)
    await client.applies(win := client.win(bet))
    await client.applies(client.rollback(win), -win.amount)
    await client.applies(client.rollback(bet), NOTHING)


@scenarios.of("basics")
async def unknown_fields(client: WalletTestClient) -> None:
    """A field that the wallet does not know is ignored, since later versions add some."""
    extra: dict[str, object] = {"added_later": {"list": [1, None, "two"]}, "also_new": True}
    await client.applies(bet := client.bet(), extra=extra)
    await client.applies(client.win(bet), extra=extra)


@scenarios.of("basics")
async def providers_ids(client: WalletTestClient) -> None:
    """A provider's id may be 128 characters of any script, and another provider may have used the same."""
    id = f'Zoë\'s "玩家" {token_hex(64)}'[:128]
    for _ in range(2):
        await client.placed(provider_transaction_id=id)


@scenarios.of("amounts")
async def whole_balance(client: WalletTestClient) -> None:
    """A bet may take the whole balance."""
    await client.placed(client.balance)


@scenarios.of("amounts")
async def over_the_balance(client: WalletTestClient) -> None:
    """A bet of the least more than the balance is refused, and takes nothing."""
    await client.refuses(client.bet(client.balance + client.unit), Code.INSUFFICIENT_FUNDS)


@scenarios.of("amounts")
async def zero_bet(client: WalletTestClient) -> None:
    """A bet of zero is accepted. Bonus rounds begin with one."""
    await client.placed(NOTHING)


@scenarios.of("amounts")
async def smallest_amount(client: WalletTestClient) -> None:
    """Amounts of the currency's smallest unit add up exactly, which they do not in floating point."""
    bet = await client.placed(client.unit)
    for units in (10, 20, 7, 1):
        await client.applies(client.win(bet, units * client.unit))


@scenarios.of("amounts")
async def finest_amount(client: WalletTestClient) -> None:
    """An amount with every digit after the point that the dialect allows is applied exactly, or refused."""
    await _exact_or_refused(
        client, client.win(await client.placed(), Decimal(1).scaleb(-client.operator.wallet.places))
    )


@scenarios.of("amounts")
async def largest_win(client: WalletTestClient) -> None:
    """A win that takes the balance near the most that the dialect allows is applied exactly, or refused."""
    bet = await client.placed()
    room = client.operator.wallet.largest_amount - client.balance - 3 * client.unit
    await _exact_or_refused(client, client.win(bet, stakes.times(room, Decimal(1), client.places)))


@scenarios.of("amounts")
async def largest_bet(client: WalletTestClient) -> None:
    """A bet of the most that the dialect allows is refused, and overflows nothing."""
    await client.refuses(client.bet(stakes.times(client.operator.wallet.largest_amount, Decimal(1), client.places)))


async def _exact_or_refused(client: WalletTestClient, win: Instruction) -> None:
    exchange = await client.send(win)
    try:
        client.balance += win.amount if exchange.is_yes else 0
        if exchange.reply.verdict is Verdict.UNKNOWN or (exchange.is_yes and exchange.reply.balance != client.balance):
            raise exchange.failure("a refusal, or yes with a balance that is exact")
        await client.stands(exchange)
        for _ in range(4):  # A float can be right once by luck.
            await client.placed(client.unit)
    finally:
        if exchange.is_yes:  # A bet could not put this right, if the wallet has a limit on stakes.
            await client.send(client.rollback(win), is_patient=True)
