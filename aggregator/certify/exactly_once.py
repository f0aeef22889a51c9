"""Scenarios of what a wallet must do for money to move exactly once: repeats, late calls and races."""

from decimal import Decimal

from msgspec.structs import replace

from aggregator.certify.scenario import Scenarios
from aggregator.certify.wallet_client import WalletTestClient
from settlement import stakes
from wallet.errors import Code
from wallet.rules.commands import Instruction
from wallet.rules.records import Verdict

NOTHING = Decimal(0)
COPIES = 20

scenarios = Scenarios[WalletTestClient]()
of_refusals = Scenarios[WalletTestClient]()


@scenarios.of("repeats")
async def repeated_bet(client: WalletTestClient) -> None:
    """A repeat of a bet gets the first answer, and takes nothing."""
    await client.replays(bet := client.bet(), await client.applies(bet))


@scenarios.of("repeats")
async def repeated_win(client: WalletTestClient) -> None:
    """A repeat of a win gets the first answer, and gives nothing."""
    await client.replays(win := client.win(await client.placed()), await client.applies(win))


@scenarios.of("repeats")
async def repeated_rollback(client: WalletTestClient) -> None:
    """A repeat of a rollback gets the first answer, and gives nothing."""
    rollback = client.rollback(await client.placed())
    await client.replays(rollback, await client.applies(rollback, client.stake))


@scenarios.of("repeats")
async def old_balance(client: WalletTestClient) -> None:
    """A repeat hears the balance of the first answer, and not today's."""
    win = client.win(await client.placed())
    first = await client.applies(win)
    await client.placed()
    await client.replays(win, first)


@of_refusals.of("repeats")
async def repeated_refusal(client: WalletTestClient) -> None:
    """A refused bet stays refused, even once the player could pay it."""
    bet = client.bet(client.balance + client.unit)
    first = await client.refuses(bet)
    await client.applies(client.promo(client.stake))
    await client.replays(bet, first)


@scenarios.of("repeats")
async def repeat_after_rollback(client: WalletTestClient) -> None:
    """A repeat of a bet that has been rolled back takes nothing."""
    bet = await client.placed()
    await client.applies(client.rollback(bet), client.stake)
    await client.stands(await client.send(bet))


@scenarios.of("duplicates")
async def other_amount(client: WalletTestClient) -> None:
    """A known id with another amount is a duplicate."""
    await _is_duplicate(client, replace(await client.placed(), amount=2 * client.stake))


@scenarios.of("duplicates")
async def other_round(client: WalletTestClient) -> None:
    """A known id in another round is a duplicate."""
    await _is_duplicate(client, replace(await client.placed(), round_id=client.bet().round_id))


@scenarios.of("duplicates")
async def other_operation(client: WalletTestClient) -> None:
    """A win with a bet's id is a duplicate."""
    first = await client.placed()
    win = client.win(await client.placed(round_id=first.round_id), first.amount, transaction_id=first.transaction_id)
    await _is_duplicate(client, win)


@scenarios.of("tombstones")
async def rollback_of_unseen_bet(client: WalletTestClient) -> None:
    """A rollback of a bet that never arrived is accepted, and gives nothing."""
    await client.applies(client.rollback(client.bet(), in_doubt=True), NOTHING)


@scenarios.of("tombstones")
async def late_bet(client: WalletTestClient) -> None:
    """A bet that arrives after its rollback is refused. Otherwise the player loses a stake that nobody will return."""
    await client.applies(client.rollback(bet := client.bet(), in_doubt=True), NOTHING)
    await client.refuses(bet, Code.DUPLICATE_TRANSACTION)


@scenarios.of("tombstones")
async def rollback_of_refused_bet(client: WalletTestClient) -> None:
    """A rollback of a bet that was refused is accepted, and gives nothing."""
    await client.refuses(bet := client.bet(client.balance + client.unit))
    await client.applies(client.rollback(bet, in_doubt=True), NOTHING)


@scenarios.of("reversals")
async def bet_undone_twice(client: WalletTestClient) -> None:
    """A second rollback of a bet, under another id, is accepted as the first was, and gives nothing."""
    await _undone_twice(client, await client.placed(), client.stake)


@scenarios.of("reversals")
async def win_undone(client: WalletTestClient) -> None:
    """A rollback of a win takes it back. Then its bet can be paid again, as after a corrected result."""
    bet = await client.placed()
    await client.applies(win := client.win(bet))
    await client.applies(client.rollback(win), -win.amount)
    await client.applies(client.win(bet, client.stake))


@scenarios.of("reversals")
async def win_undone_twice(client: WalletTestClient) -> None:
    """A second rollback of a win, under another id, is accepted as the first was, and takes nothing."""
    await client.applies(win := client.win(await client.placed()))
    await _undone_twice(client, win, -win.amount)


@scenarios.of("reversals")
async def win_undone_below_zero(client: WalletTestClient) -> None:
    """A win is taken back even if the player has spent it, and later wins are paid into the negative balance."""
    bet = await client.placed()
    await client.applies(win := client.win(bet))
    await client.placed(stakes.times(client.balance, Decimal(1), client.places))
    await client.applies(client.rollback(win), -win.amount)
    await client.applies(client.win(bet, client.stake))


@scenarios.of("lateness")
async def win_in_closed_round(client: WalletTestClient) -> None:
    """A win is paid after its round has closed."""
    bet = await client.placed()
    await client.applies(client.close(bet))
    await client.applies(client.win(bet))


@scenarios.of("lateness")
async def rollback_in_closed_round(client: WalletTestClient) -> None:
    """A win and its bet are undone after their round has closed."""
    bet = await client.placed()
    await client.applies(win := client.win(bet, round_closed=True))
    await client.applies(client.rollback(win), -win.amount)
    await client.applies(client.rollback(bet), bet.amount)


@scenarios.of("lateness")
async def expired_session(client: WalletTestClient) -> None:
    """Wins and rollbacks are accepted with a token that is no longer live. Give a real one with --expired-token."""
    won, undone = await client.placed(), await client.placed()
    await client.applies(client.win(won), is_expired=True)
    await client.applies(client.rollback(undone), undone.amount, is_expired=True)


@scenarios.of("races")
async def concurrent_bets(client: WalletTestClient) -> None:
    """Bets that arrive together are all taken, in time, and none overwrites another's debit."""
    await _all_apply(client, [client.bet() for _ in range(COPIES)], -COPIES * client.stake)


@scenarios.of("races")
async def concurrent_wins(client: WalletTestClient) -> None:
    """Wins and rollbacks that arrive together are all paid, and none overwrites another's credit."""
    bets = [await client.placed() for _ in range(COPIES)]
    calls = [client.win(bet) if n % 2 else client.rollback(bet) for n, bet in enumerate(bets)]
    await _all_apply(client, calls, sum((call.amount for call in calls), NOTHING))


@scenarios.of("races")
async def concurrent_overdraft(client: WalletTestClient) -> None:
    """Of bets that arrive together, each for over half the balance, exactly one is taken."""
    stake = stakes.times(client.balance, Decimal("0.6"), client.places)
    exchanges = await client.at_once(client.bet(stake) for _ in range(COPIES))
    if unclear := next((exchange for exchange in exchanges if exchange.reply.verdict is Verdict.UNKNOWN), None):
        raise unclear.failure(f"a yes or a refusal, to each of {COPIES} such calls at once")
    if (taken := sum(exchange.is_yes for exchange in exchanges)) != 1:
        raise exchanges[0].failure(f"yes to one of {COPIES} such calls at once, and not to {taken}")
    client.balance -= stake
    await client.stands(exchanges[0], copies=COPIES)


@scenarios.of("races")
async def concurrent_repeats(client: WalletTestClient) -> None:
    """Copies of one bet or win that arrive together move its money once."""
    bet = client.bet()
    await _moves_once(client, [bet] * COPIES, -bet.amount)
    await _moves_once(client, [win := client.win(bet)] * COPIES, win.amount)


@scenarios.of("races")
async def concurrent_rollbacks(client: WalletTestClient) -> None:
    """Rollbacks of one bet that arrive together, under different ids, give the stake back once."""
    bet = await client.placed()
    await _moves_once(client, [_another_rollback(client, bet) for _ in range(COPIES)], bet.amount)


@scenarios.of("races")
async def bet_racing_its_rollback(client: WalletTestClient) -> None:
    """A bet and its rollback that arrive together come to nothing, whichever is first."""
    for turn in range(COPIES // 2):
        pair = [bet := client.bet(), rollback := client.rollback(bet, in_doubt=True)]
        raced = await client.at_once(pair[:: 1 if turn % 2 else -1])
        if not (exchange := await client.send(rollback)).is_yes:
            raise exchange.failure("yes, to a repeat of a rollback that was sent together with its bet")
        await client.stands(*raced)


async def _all_apply(client: WalletTestClient, calls: list[Instruction], change: Decimal) -> None:
    exchanges = await client.at_once(calls)
    if refused := next((exchange for exchange in exchanges if not exchange.is_yes), None):
        raise refused.failure(f"yes, to each of {len(calls)} such calls at once")
    client.balance += change
    await client.stands(exchanges[0], copies=len(calls))


async def _undone_twice(client: WalletTestClient, target: Instruction, change: Decimal) -> None:
    first = await client.applies(client.rollback(target), change)
    await client.placed()
    if not client.remembers_only_what_moved:
        await client.replays(client.rollback(target), first)
    elif (second := await client.send(_another_rollback(client, target))).is_yes:
        await client.stands(second)
    else:
        raise second.failure("yes, with nothing undone")


def _another_rollback(client: WalletTestClient, target: Instruction) -> Instruction:
    """One that may find nothing left to undo, and be told so if the protocol allows it."""
    return client.rollback(target, in_doubt=client.remembers_only_what_moved)


async def _is_duplicate(client: WalletTestClient, asked: Instruction) -> None:
    """Where a repeat is known by its id alone, it is enough that nothing moves."""
    if client.remembers_only_what_moved:
        await client.stands(await client.send(asked))
    else:
        await client.refuses(asked, Code.DUPLICATE_TRANSACTION)


async def _moves_once(client: WalletTestClient, calls: list[Instruction], change: Decimal) -> None:
    """A copy may be told that another is in progress, so long as a later repeat hears yes."""
    exchanges = await client.at_once(calls)
    client.balance += change
    await client.stands(exchanges[0], copies=len(calls))
    await client.applies(calls[0], NOTHING)
