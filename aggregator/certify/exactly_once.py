"""Scenarios of what a wallet must do for money to move exactly once: repeats, late calls and races."""

from decimal import Decimal

from msgspec.structs import replace

from aggregator.certify.scenario import Scenarios
from aggregator.certify.teller import Teller
from settlement import stakes
from wallet.errors import Code
from wallet.rules.commands import Instruction
from wallet.rules.records import Verdict

NOTHING = Decimal(0)
COPIES = 20

scenarios = Scenarios()


@scenarios.of("repeats")
async def repeated_bet(teller: Teller) -> None:
    """A repeat of a bet gets the first answer, and takes nothing."""
    await teller.replays(bet := teller.bet(), await teller.applies(bet))


@scenarios.of("repeats")
async def repeated_win(teller: Teller) -> None:
    """A repeat of a win gets the first answer, and gives nothing."""
    await teller.replays(win := teller.win(await teller.placed()), await teller.applies(win))


@scenarios.of("repeats")
async def repeated_rollback(teller: Teller) -> None:
    """A repeat of a rollback gets the first answer, and gives nothing."""
    rollback = teller.rollback(await teller.placed())
    await teller.replays(rollback, await teller.applies(rollback, teller.stake))


@scenarios.of("repeats")
async def old_balance(teller: Teller) -> None:
    """A repeat hears the balance of the first answer, and not today's."""
    win = teller.win(await teller.placed())
    first = await teller.applies(win)
    await teller.placed()
    await teller.replays(win, first)


@scenarios.of("repeats")
async def repeated_refusal(teller: Teller) -> None:
    """A refused bet stays refused, even once the player could pay it."""
    bet = teller.bet(teller.balance + teller.unit)
    first = await teller.refuses(bet)
    await teller.applies(teller.promo(teller.stake))
    await teller.replays(bet, first)


@scenarios.of("repeats")
async def repeat_after_rollback(teller: Teller) -> None:
    """A repeat of a bet that has been rolled back takes nothing."""
    bet = await teller.placed()
    await teller.applies(teller.rollback(bet), teller.stake)
    await teller.stands(await teller.send(bet))


@scenarios.of("duplicates")
async def other_amount(teller: Teller) -> None:
    """A known id with another amount is a duplicate."""
    await teller.refuses(replace(await teller.placed(), amount=2 * teller.stake), Code.DUPLICATE_TRANSACTION)


@scenarios.of("duplicates")
async def other_round(teller: Teller) -> None:
    """A known id in another round is a duplicate."""
    await teller.refuses(replace(await teller.placed(), round_id=teller.bet().round_id), Code.DUPLICATE_TRANSACTION)


@scenarios.of("duplicates")
async def other_operation(teller: Teller) -> None:
    """A win with a bet's id is a duplicate."""
    first = await teller.placed()
    win = teller.win(await teller.placed(round_id=first.round_id), first.amount, transaction_id=first.transaction_id)
    await teller.refuses(win, Code.DUPLICATE_TRANSACTION)


@scenarios.of("tombstones")
async def rollback_of_unseen_bet(teller: Teller) -> None:
    """A rollback of a bet that never arrived is accepted, and gives nothing."""
    await teller.applies(teller.rollback(teller.bet(), in_doubt=True), NOTHING)


@scenarios.of("tombstones")
async def late_bet(teller: Teller) -> None:
    """A bet that arrives after its rollback is refused. Otherwise the player loses a stake that nobody will return."""
    await teller.applies(teller.rollback(bet := teller.bet(), in_doubt=True), NOTHING)
    await teller.refuses(bet, Code.DUPLICATE_TRANSACTION)


@scenarios.of("tombstones")
async def rollback_of_refused_bet(teller: Teller) -> None:
    """A rollback of a bet that was refused is accepted, and gives nothing."""
    await teller.refuses(bet := teller.bet(teller.balance + teller.unit))
    await teller.applies(teller.rollback(bet, in_doubt=True), NOTHING)


@scenarios.of("reversals")
async def bet_undone_twice(teller: Teller) -> None:
    """A second rollback of a bet, under another id, gets the first one's answer and gives nothing."""
    await _undone_twice(teller, await teller.placed(), teller.stake)


@scenarios.of("reversals")
async def win_undone(teller: Teller) -> None:
    """A rollback of a win takes it back. Then its bet can be paid again, as after a corrected result."""
    bet = await teller.placed()
    await teller.applies(win := teller.win(bet))
    await teller.applies(teller.rollback(win), -win.amount)
    await teller.applies(teller.win(bet, teller.stake))


@scenarios.of("reversals")
async def win_undone_twice(teller: Teller) -> None:
    """A second rollback of a win, under another id, gets the first one's answer and takes nothing."""
    await teller.applies(win := teller.win(await teller.placed()))
    await _undone_twice(teller, win, -win.amount)


@scenarios.of("reversals")
async def win_undone_below_zero(teller: Teller) -> None:
    """A win is taken back even if the player has spent it, and later wins are paid into the negative balance."""
    bet = await teller.placed()
    await teller.applies(win := teller.win(bet))
    await teller.placed(stakes.times(teller.balance, Decimal(1), teller.places))
    await teller.applies(teller.rollback(win), -win.amount)
    await teller.applies(teller.win(bet, teller.stake))


@scenarios.of("lateness")
async def win_in_closed_round(teller: Teller) -> None:
    """A win is paid after its round has closed."""
    bet = await teller.placed()
    await teller.applies(teller.close(bet))
    await teller.applies(teller.win(bet))


@scenarios.of("lateness")
async def rollback_in_closed_round(teller: Teller) -> None:
    """A win and its bet are undone after their round has closed."""
    bet = await teller.placed()
    await teller.applies(win := teller.win(bet, round_closed=True))
    await teller.applies(teller.rollback(win), -win.amount)
    await teller.applies(teller.rollback(bet), bet.amount)


@scenarios.of("lateness")
async def expired_session(teller: Teller) -> None:
    """Wins and rollbacks are accepted with a token that is no longer live. Give a real one with --expired-token."""
    won, undone = await teller.placed(), await teller.placed()
    await teller.applies(teller.win(won), is_expired=True)
    await teller.applies(teller.rollback(undone), undone.amount, is_expired=True)


@scenarios.of("races")
async def concurrent_bets(teller: Teller) -> None:
    """Bets that arrive together are all taken, in time, and none overwrites another's debit."""
    await _all_apply(teller, [teller.bet() for _ in range(COPIES)], -COPIES * teller.stake)


@scenarios.of("races")
async def concurrent_wins(teller: Teller) -> None:
    """Wins and rollbacks that arrive together are all paid, and none overwrites another's credit."""
    bets = [await teller.placed() for _ in range(COPIES)]
    calls = [teller.win(bet) if n % 2 else teller.rollback(bet) for n, bet in enumerate(bets)]
    await _all_apply(teller, calls, sum((call.amount for call in calls), NOTHING))


@scenarios.of("races")
async def concurrent_overdraft(teller: Teller) -> None:
    """Of bets that arrive together, each for over half the balance, exactly one is taken."""
    stake = stakes.times(teller.balance, Decimal("0.6"), teller.places)
    exchanges = await teller.at_once(teller.bet(stake) for _ in range(COPIES))
    if unclear := next((exchange for exchange in exchanges if exchange.reply.verdict is Verdict.UNKNOWN), None):
        raise unclear.failure(f"a yes or a refusal, to each of {COPIES} such calls at once")
    if (taken := sum(exchange.is_yes for exchange in exchanges)) != 1:
        raise exchanges[0].failure(f"yes to one of {COPIES} such calls at once, and not to {taken}")
    teller.balance -= stake
    await teller.stands(exchanges[0], copies=COPIES)


@scenarios.of("races")
async def concurrent_repeats(teller: Teller) -> None:
    """Copies of one bet or win that arrive together move its money once."""
    bet = teller.bet()
    await _moves_once(teller, [bet] * COPIES, -bet.amount)
    await _moves_once(teller, [win := teller.win(bet)] * COPIES, win.amount)


@scenarios.of("races")
async def concurrent_rollbacks(teller: Teller) -> None:
    """Rollbacks of one bet that arrive together, under different ids, give the stake back once."""
    bet = await teller.placed()
    await _moves_once(teller, [teller.rollback(bet) for _ in range(COPIES)], bet.amount)


@scenarios.of("races")
async def bet_racing_its_rollback(teller: Teller) -> None:
    """A bet and its rollback that arrive together come to nothing, whichever is first."""
    for turn in range(COPIES // 2):
        pair = [bet := teller.bet(), rollback := teller.rollback(bet, in_doubt=True)]
        raced = await teller.at_once(pair[:: 1 if turn % 2 else -1])
        if not (exchange := await teller.send(rollback)).is_yes:
            raise exchange.failure("yes, to a repeat of a rollback that was sent together with its bet")
        await teller.stands(*raced)


async def _all_apply(teller: Teller, calls: list[Instruction], change: Decimal) -> None:
    exchanges = await teller.at_once(calls)
    if refused := next((exchange for exchange in exchanges if not exchange.is_yes), None):
        raise refused.failure(f"yes, to each of {len(calls)} such calls at once")
    teller.balance += change
    await teller.stands(exchanges[0], copies=len(calls))


async def _undone_twice(teller: Teller, target: Instruction, change: Decimal) -> None:
    first = await teller.applies(teller.rollback(target), change)
    await teller.placed()
    await teller.replays(teller.rollback(target), first)


async def _moves_once(teller: Teller, calls: list[Instruction], change: Decimal) -> None:
    """A copy may be told that another is in progress, so long as a later repeat hears yes."""
    exchanges = await teller.at_once(calls)
    teller.balance += change
    await teller.stands(exchanges[0], copies=len(calls))
    await teller.applies(calls[0], NOTHING)
