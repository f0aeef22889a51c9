"""Runs the scenarios against an operator's test player, and puts the balance back after each."""

import asyncio
from decimal import Decimal

from msgspec.structs import replace

from aggregator.certify import everyday, exactly_once, promotions, signatures
from aggregator.certify.scenario import Scenario
from aggregator.certify.scorecard import Failure, Scorecard
from aggregator.certify.wallet_client import WalletTestClient
from settlement import stakes
from wallet.auth.credential import Credential
from wallet.dialects.interface import WalletDialect
from wallet.rules.commands import Instruction
from wallet.rules.records import Operation, Verdict

STAKES_NEEDED = 2 * exactly_once.COPIES
MOST_SILENT_SCENARIOS = 3
MOST_CORRECTIONS = 3

Plan = list[Scenario[WalletTestClient]]


class CannotBegin(Exception):
    pass


def scenarios_for(dialect: WalletDialect) -> Plan:
    of_jackpots = promotions.of_jackpots if dialect.certification.sends_jackpot_contribution else []
    of_refusals = [] if dialect.certification.remembers_only_what_moved else exactly_once.of_refusals
    return [
        *everyday.scenarios,
        *promotions.scenarios,
        *of_jackpots,
        *signatures.scenarios(dialect),
        *of_refusals,
        *exactly_once.scenarios,
    ]


async def certify(client: WalletTestClient, scenarios: Plan, card: Scorecard) -> None:
    """Raises CannotBegin, having moved nothing."""
    found = await _opening_balance(client)
    card.planned = len(scenarios) + 1
    card.tell(f"The player has {found:f} {client.session.currency}. Nobody else must use this account meanwhile.")
    try:
        await _play(client, scenarios, max(found, STAKES_NEEDED * client.stake), card)
    except asyncio.CancelledError:
        card.tell(f"Interrupted. Wait while the balance is put back to {found:f}.", "bold yellow")
        raise
    finally:
        failure = None
        try:
            if await _restore(client, found) != found:
                raise Failure(f"It is {client.balance:f}.")
        except Failure as caught:
            failure = Failure(*caught.args, f"It was {found:f}. Check it, and put it right by hand.")
        except asyncio.CancelledError:
            card.tell(f"The balance may not be {found:f}, as it was. Check it, and put it right by hand.", "bold red")
            raise
        card.add("afterwards", "balance-restored", "The balance is left as it was found.", failure)


async def _opening_balance(client: WalletTestClient) -> Decimal:
    exchange = await client.send(None, is_patient=True)
    reply, heard = exchange.reply, exchange.heard[:300]
    if reply.status is None:
        raise CannotBegin(f"the wallet at {client.operator.wallet_url} cannot be reached: {heard}")
    if client.is_bad_signature(exchange):
        has_key = client.dialect.credential is Credential.KEY_PAIR
        suspects = "that it has the public half of --private-key" if has_key else "--secret"
        suspects += ", --operator and both clocks" * client.dialect.certification.names_operator
        raise CannotBegin(f"the wallet does not accept the signature; check {suspects}. It said: {heard}")
    if not exchange.is_yes or reply.balance is None:
        asked = " ".join(exchange.sent.split()[:2])
        suspects = "--player, --currency and --token" if reply.verdict is Verdict.REFUSED else "--url and --dialect"
        suspects = "the form of its answer" if (reply.detail or "").startswith("balance") else suspects
        raise CannotBegin(f"{asked} gave no balance; check {suspects}. It said: {heard}")
    if not 0 <= reply.balance <= client.operator.wallet.largest_amount / 2:
        raise CannotBegin(f"the player's balance is {reply.balance:f}; give one with an ordinary balance, or with none")
    return reply.balance


async def _play(client: WalletTestClient, scenarios: Plan, funds: Decimal, card: Scorecard) -> None:
    silent = 0
    for scenario in scenarios:
        if silent == MOST_SILENT_SCENARIOS:
            card.leave_out(
                scenario.group, scenario.name, "Not run: the wallet keeps missing its deadline, or cannot be reached."
            )
            continue
        silences, failure = client.silences, None
        try:
            await _restore(client, funds)
            await scenario.play(client)
        except Failure as caught:
            failure = caught
        silent += client.silences > silences
        card.add(scenario.group, scenario.name, scenario.rule, failure)


async def _settle(client: WalletTestClient, asked: Instruction) -> None:
    """A win is undone too, since it may be too large for any bet to take back."""
    if asked.operation is Operation.BET:
        await client.send(client.rollback(asked, in_doubt=True), is_patient=True)
    elif (await client.send(asked, is_patient=True)).is_yes and asked.operation is Operation.WIN:
        await client.send(client.rollback(asked), is_patient=True)


async def _restore(client: WalletTestClient, wanted: Decimal) -> Decimal:
    """Settles each call that had no answer, and then makes up the difference with a bet or a win."""
    unanswered, client.unanswered = list(dict.fromkeys(client.unanswered)), []
    await asyncio.gather(*(_settle(client, asked) for asked in unanswered))
    client.unanswered.clear()
    wallet = client.operator.wallet
    for corrections_left in reversed(range(MOST_CORRECTIONS + 1)):
        read = await client.send(None, is_patient=True)
        if not read.is_yes or read.reply.balance is None:
            raise read.failure("the balance")
        client.balance = read.reply.balance
        amount = stakes.times(min(abs(wanted - client.balance), wallet.largest_amount), Decimal(1), wallet.places)
        if not (amount and corrections_left):
            break
        correction = client.promo(amount) if client.balance < wanted else client.bet(amount)
        exchange = await client.send(replace(correction, round_closed=True), is_patient=True)
        if not exchange.is_yes:
            raise exchange.failure(f"yes, to bring the balance from {client.balance:f} to {wanted:f}")
    return client.balance
