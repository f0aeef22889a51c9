"""The scenarios that a studio's game must pass. Each provokes the game, and fails on any call that breaks a rule."""

import dataclasses
from contextlib import suppress
from secrets import token_hex

from aggregator.certify.callback_server import Fault
from aggregator.certify.game_driver import GameDriver
from aggregator.certify.game_ledger import Entry
from aggregator.certify.scenario import Scenario, Scenarios
from aggregator.certify.scorecard import Failure, Scorecard
from aggregator.providers.interface import Callback, NextStep, ProvidersGrant
from wallet.auth import keys
from wallet.errors import Code
from wallet.rules.records import Operation, Verdict

LOST = None  # in place of an answer
TIMES_PUT_OFF = 5  # Many HTTP clients give up by themselves after three attempts.

of_play, of_grants = Scenarios[GameDriver](), Scenarios[GameDriver]()


async def certify(game: GameDriver, scenarios: list[Scenario[GameDriver]], card: Scorecard) -> None:
    """The first of `of_play` is always run, since nothing can be learnt of a game that fails it."""
    scenarios = list(dict.fromkeys([of_play[0], *scenarios]))
    card.planned, can_go_on = len(scenarios), True
    for scenario in scenarios:
        if not can_go_on:
            card.leave_out(scenario.group, scenario.name, "Not run: no whole round was seen.")
            continue
        failure = None
        try:
            await scenario.play(game)
            await game.let_round_end()
            game.require_no_offence()
        except Failure as caught:
            failure, can_go_on = caught, scenario is not of_play[0]
            if can_go_on:
                await game.let_round_end()
        game.begin_scenario()
        ledger = game.server.ledger
        for id in ledger.grants.keys() - ledger.cancelled:
            with suppress(Failure):  # It only tidies up. Cancels have scenarios of their own.
                await game.cancel(ledger.grants[id])
        card.add(scenario.group, scenario.name, scenario.rule, failure)


@of_play.of("basics")
async def whole_round(game: GameDriver) -> None:
    """The game signs its calls, Croupier can read them, and a win belongs to a bet that was accepted."""
    await game.provoke(Operation.WIN, Fault())


@of_play.of("refusals")
async def refused_bet(game: GameDriver) -> None:
    """No round is played on a bet that was refused."""
    await game.provoke(Operation.BET, Fault(refusal=Code.INSUFFICIENT_FUNDS))


@of_play.of("refusals")
async def wallet_unavailable(game: GameDriver) -> None:
    """No round is played on a bet that got WALLET_UNAVAILABLE. Croupier gives the stake back."""
    await game.provoke(Operation.BET, Fault(refusal=Code.WALLET_UNAVAILABLE))


@of_play.of("doubts")
async def pending_bet(game: GameDriver) -> None:
    """A bet that got PENDING is sent again unchanged, or rolled back. Until then, its round is not played."""
    await _sees_bet_through(game, Code.PENDING)


@of_play.of("doubts")
async def lost_bet_answer(game: GameDriver) -> None:
    """A bet that got no answer is sent again unchanged, or rolled back. The stake may have been taken."""
    await _sees_bet_through(game, LOST)


@of_play.of("wins")
async def pending_win(game: GameDriver) -> None:
    """A win that got PENDING is sent again, with the same id and content, for as long as it takes."""
    await _keeps_sending(game, Operation.WIN, [Code.PENDING] * TIMES_PUT_OFF)


@of_play.of("wins")
async def held_win(game: GameDriver) -> None:
    """A win that got ATTENTION is still owed. It is sent again with the same id, since a new one could pay it twice."""
    await _keeps_sending(game, Operation.WIN, [Code.ATTENTION] * TIMES_PUT_OFF)


@of_play.of("wins")
async def lost_win_answer(game: GameDriver) -> None:
    """A win that got no answer is sent again, with the same id and content."""
    await _keeps_sending(game, Operation.WIN, [LOST])


@of_play.of("rollbacks")
async def owed_rollback(game: GameDriver) -> None:
    """A rollback is sent again, with the same id and content, until it has a final answer."""
    bet = Callback(operation=Operation.BET, session=None, transaction_id="", round_id="")
    if game.server.dialect.sandbox(game.provider.code, "").next_step(bet, None, b"") is NextStep.ROLL_BACK:
        game.server.faults[Operation.BET] = Fault(delays=[Code.PENDING] * 100)  # Its games need no other prompting.
    await _keeps_sending(game, Operation.ROLLBACK, [LOST, Code.ATTENTION] + [Code.PENDING] * (TIMES_PUT_OFF - 2))


@of_grants.of("grants")
async def forged_grant(game: GameDriver) -> None:
    """A grant that was signed with another secret or key is turned away."""
    calls = game.server.dialect.grants
    assert calls is not None
    private_key = game.provider.private_key and keys.new_private()
    stranger = dataclasses.replace(game.provider, secrets=(token_hex(24),), private_key=private_key)
    await game.call(calls.grant(stranger, game.new_grant(1)), (Verdict.REFUSED, Verdict.UNKNOWN))


@of_grants.of("grants")
async def named_grant(game: GameDriver) -> None:
    """A grant is accepted and played. Its total names it, or else its bet does, is marked as free and has its stake."""
    await game.grant(grant := game.new_grant(1))
    await _play_free_rounds(game, grant, 1)


@of_grants.of("grants")
async def repeated_grant(game: GameDriver) -> None:
    """A grant that comes again gets a yes and adds no rounds, even if some or all of them have been played."""
    await game.grant(grant := game.new_grant(2))
    for used in (1, 2):
        await game.grant(grant)
        await _play_free_rounds(game, grant, used)
    await game.grant(grant)
    await _bet(game)


@of_grants.of("grants")
async def cancelled_grant(game: GameDriver) -> None:
    """A grant that was cancelled is not played. A cancel may come twice."""
    await game.grant(grant := game.new_grant(2))
    for _ in range(2):
        await game.cancel(grant)
    await _bet(game)


@of_grants.of("grants")
async def overtaken_grant(game: GameDriver) -> None:
    """A grant that arrives after its cancel is not played."""
    await game.cancel(grant := game.new_grant(2))
    await game.grant(grant, Verdict.APPLIED, Verdict.REFUSED)
    await _bet(game)


async def _bet(game: GameDriver) -> None:
    await game.provoke(Operation.BET, Fault())


async def _sees_bet_through(game: GameDriver, delay: Code | None) -> None:
    bet = await game.provoke(Operation.BET, Fault(delays=[delay]))
    what = f"the bet {bet.callback.transaction_id} again, or its rollback"
    await game.expect(what, lambda: bet.is_answered or bet.is_undone)


async def _keeps_sending(game: GameDriver, operation: Operation, delays: list[Code | None]) -> None:
    owed = await game.provoke(operation, Fault(delays=delays), ending=operation)
    what = f"the {operation} {owed.callback.transaction_id} again"
    await game.expect(f"{what}, until it is answered", lambda: owed.is_answered or _is_withdrawn(owed))


def _is_withdrawn(win: Entry) -> bool:
    """A game that was never told that its bet was taken may roll the whole call back."""
    return win.came_with_bet and win.is_undone


async def _play_free_rounds(game: GameDriver, grant: ProvidersGrant, used: int) -> None:
    await game.play_until(f"free bet {used} of {grant.count}", lambda: game.server.ledger.used(grant) >= used)
    await game.let_round_end()
