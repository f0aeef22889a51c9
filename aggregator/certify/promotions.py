"""Scenarios of the fields that only some calls have: a brand, a grant, a campaign and a jackpot's share."""

from decimal import Decimal
from typing import Any

from aggregator.certify.scenario import Scenarios
from aggregator.certify.wallet_client import WalletTestClient
from wallet.rules.records import Kind, Operation

scenarios = Scenarios[WalletTestClient]()
of_jackpots = Scenarios[WalletTestClient]()


@scenarios.of("promotions")
async def brand(client: WalletTestClient) -> None:
    """Each call of a session that was launched for a brand names it, and is accepted."""
    if not (read := await client.send(None, is_branded=True)).is_yes:
        raise read.failure("the balance")
    await client.applies(bet := client.bet(), is_branded=True)
    await client.applies(win := client.win(bet), is_branded=True)
    await client.applies(client.rollback(win), -win.amount, is_branded=True)
    await client.applies(client.close(bet), is_branded=True)


@scenarios.of("promotions")
async def granted_round(client: WalletTestClient) -> None:
    """A free round's calls may name its grant and campaign. Its bet still takes nothing, and its win is real."""
    granted: dict[str, Any] = {"grant_id": client.grant_id, "campaign": client.campaign}
    won, undone = (client.bet(kind=Kind.FREE_ROUND, **granted) for _ in range(2))
    await client.applies(won, Decimal(0))
    await client.applies(client.win(won, round_closed=True, **granted))
    await client.applies(undone, Decimal(0))
    await client.applies(client.rollback(undone, **granted), Decimal(0))


@scenarios.of("promotions")
async def prize(client: WalletTestClient) -> None:
    """A prize is a win with no bet, in a round of its own that it closes. It may name a campaign, and be undone."""
    for kind in (Kind.PROMO, Kind.JACKPOT):
        win = client.bet(operation=Operation.WIN, kind=kind, campaign=client.campaign, round_closed=True)
        await client.applies(win)
        await client.applies(client.rollback(win, campaign=client.campaign), -win.amount)


@of_jackpots.of("promotions")
async def jackpot_contribution(client: WalletTestClient) -> None:
    """A bet's contribution to a jackpot is part of its amount. The bet takes no more, and is refunded in full."""
    bet = await client.placed(jackpot_contribution=2 * client.unit)
    await client.applies(client.rollback(bet), bet.amount)
