"""Runs the scenarios against an operator's test player, and puts the balance back after each."""

import asyncio
from decimal import Decimal

from msgspec.structs import replace

from aggregator.certify import everyday, exactly_once
from aggregator.certify.scenario import Scenario
from aggregator.certify.scorecard import Failure, Scorecard
from aggregator.certify.teller import Teller
from settlement import stakes
from wallet.rules.commands import Instruction
from wallet.rules.records import Operation, Verdict

SCENARIOS = [*everyday.scenarios, *exactly_once.scenarios]
STAKES_NEEDED = 2 * exactly_once.COPIES
MOST_SILENT_SCENARIOS = 3
MOST_CORRECTIONS = 3


class CannotBegin(Exception):
    pass


async def certify(teller: Teller, scenarios: list[Scenario], card: Scorecard) -> None:
    """Raises CannotBegin, having moved nothing."""
    found = await _opening_balance(teller)
    card.planned = len(scenarios) + 1
    card.tell(f"The player has {found:f} {teller.session.currency}. Nobody else must use this account meanwhile.")
    try:
        await _play(teller, scenarios, max(found, STAKES_NEEDED * teller.stake), card)
    except asyncio.CancelledError:
        card.tell(f"Interrupted. Wait while the balance is put back to {found:f}.", "bold yellow")
        raise
    finally:
        failure = None
        try:
            if await _restore(teller, found) != found:
                raise Failure(f"It is {teller.balance:f}.")
        except Failure as caught:
            failure = Failure(*caught.args, f"It was {found:f}. Check it, and put it right by hand.")
        except asyncio.CancelledError:
            card.tell(f"The balance may not be {found:f}, as it was. Check it, and put it right by hand.", "bold red")
            raise
        card.add("afterwards", "balance-restored", "The balance is left as it was found.", failure)


async def _opening_balance(teller: Teller) -> Decimal:
    exchange, is_hub88 = await teller.send(None, is_patient=True), teller.operator.dialect == "hub88"
    reply, heard = exchange.reply, exchange.heard[:300]
    if reply.status is None:
        raise CannotBegin(f"the wallet at {teller.operator.wallet_url} cannot be reached: {heard}")
    if exchange.rejects_signature:
        suspects = (
            "that it has the public half of --private-key" if is_hub88 else "--secret, --operator and both clocks"
        )
        raise CannotBegin(f"the wallet does not accept the signature; check {suspects}. It said: {heard}")
    if not exchange.is_yes or reply.balance is None:
        asked = " ".join(exchange.sent.split()[:2])
        suspects = "--player, --currency and --token" if reply.verdict is Verdict.REFUSED else "--url and --dialect"
        suspects = "the form of its answer" if (reply.detail or "").startswith("balance") else suspects
        raise CannotBegin(f"{asked} gave no balance; check {suspects}. It said: {heard}")
    if not 0 <= reply.balance <= teller.operator.wallet.largest_amount / 2:
        raise CannotBegin(f"the player's balance is {reply.balance:f}; give one with an ordinary balance, or with none")
    return reply.balance


async def _play(teller: Teller, scenarios: list[Scenario], funds: Decimal, card: Scorecard) -> None:
    silent = 0
    for scenario in scenarios:
        if silent == MOST_SILENT_SCENARIOS:
            card.leave_out(
                scenario.group, scenario.name, "Not run: the wallet keeps missing its deadline, or cannot be reached."
            )
            continue
        silences, failure = teller.silences, None
        try:
            await _restore(teller, funds)
            await scenario.play(teller)
        except Failure as caught:
            failure = caught
        silent += teller.silences > silences
        card.add(scenario.group, scenario.name, scenario.rule, failure)


async def _settle(teller: Teller, asked: Instruction) -> None:
    """A win is undone too, since it may be too large for any bet to take back."""
    if asked.operation is Operation.BET:
        await teller.send(teller.rollback(asked, in_doubt=True), is_patient=True)
    elif (await teller.send(asked, is_patient=True)).is_yes and asked.operation is Operation.WIN:
        await teller.send(teller.rollback(asked), is_patient=True)


async def _restore(teller: Teller, wanted: Decimal) -> Decimal:
    """Settles each call that had no answer, and then makes up the difference with a bet or a win."""
    unanswered, teller.unanswered = list(dict.fromkeys(teller.unanswered)), []
    await asyncio.gather(*(_settle(teller, asked) for asked in unanswered))
    teller.unanswered.clear()
    wallet = teller.operator.wallet
    for corrections_left in reversed(range(MOST_CORRECTIONS + 1)):
        read = await teller.send(None, is_patient=True)
        if not read.is_yes or read.reply.balance is None:
            raise read.failure("the balance")
        teller.balance = read.reply.balance
        amount = stakes.times(min(abs(wanted - teller.balance), wallet.largest_amount), Decimal(1), wallet.places)
        if not (amount and corrections_left):
            break
        correction = teller.promo(amount) if teller.balance < wanted else teller.bet(amount)
        exchange = await teller.send(replace(correction, round_closed=True), is_patient=True)
        if not exchange.is_yes:
            raise exchange.failure(f"yes, to bring the balance from {teller.balance:f} to {wanted:f}")
    return teller.balance
