"""Scenarios of everyday play: each operation, the range of amounts, and who may call."""

from dataclasses import replace
from decimal import Decimal
from secrets import token_hex
from typing import Any

from yarl import URL

from aggregator.certify.scenario import Scenarios
from aggregator.certify.teller import Forgery, Teller
from settlement import stakes
from wallet.auth import keys, signing
from wallet.dialects import DIALECTS
from wallet.errors import Code
from wallet.rules.commands import Instruction
from wallet.rules.records import Kind, Operation, Verdict

NOTHING = Decimal(0)

scenarios = Scenarios()


@scenarios.of("basics")
async def deadline(teller: Teller) -> None:
    """The whole answer to each call must arrive within the deadline. A bet that misses it is lost to the player."""
    bet = teller.bet()
    for asked in (None, bet, win := teller.win(bet), teller.rollback(win)):
        if not (exchange := await teller.send(asked)).is_yes:
            raise exchange.failure(f"yes, within {teller.operator.bet_deadline_ms} ms")


@scenarios.of("basics")
async def bet(teller: Teller) -> None:
    """A bet takes its stake, and its answer has the new balance."""
    await teller.placed()


@scenarios.of("basics")
async def win(teller: Teller) -> None:
    """A win gives its amount."""
    await teller.applies(teller.win(await teller.placed(), round_closed=True))


@scenarios.of("basics")
async def rollback(teller: Teller) -> None:
    """A rollback of a bet gives the stake back."""
    await teller.applies(teller.rollback(await teller.placed()), teller.stake)


@scenarios.of("basics")
async def long_round(teller: Teller) -> None:
    """A round may hold several bets, and a bet may have several wins."""
    first = await teller.placed()
    second = await teller.placed(round_id=first.round_id)
    for bet in (first, first, second):
        await teller.applies(teller.win(bet))


@scenarios.of("basics")
async def close(teller: Teller) -> None:
    """The close of a round is accepted, and moves nothing."""
    await teller.applies(teller.close(await teller.placed()))


@scenarios.of("basics")
async def zero_win(teller: Teller) -> None:
    """A win of zero is accepted. It is how most lost rounds end."""
    await teller.applies(teller.win(await teller.placed(), NOTHING, round_closed=True))


@scenarios.of("basics")
async def win_without_bet(teller: Teller) -> None:
    """The win of a promotion, a jackpot or a free round may refer to no bet."""
    for kind in (Kind.PROMO, Kind.JACKPOT, Kind.FREE_ROUND):
        await teller.applies(teller.bet(operation=Operation.WIN, kind=kind))


@scenarios.of("basics")
async def begun_by_croupier(teller: Teller) -> None:
    """A live table's wins, rollbacks and closes have no id of a provider's. A rollback may close its round."""
    own: dict[str, Any] = {"provider_transaction_id": None}
    won, voided = await teller.placed(), await teller.placed()
    await teller.applies(teller.win(won, **own))
    await teller.applies(teller.close(won, **own))
    await teller.applies(teller.rollback(voided, round_closed=True, **own), voided.amount)


@scenarios.of("basics")
async def free_round(teller: Teller) -> None:
    """A free round's bet takes nothing, even if its amount is over the balance. Its win is real."""
    await teller.applies(bet := teller.bet(teller.balance + teller.stake, kind=Kind.FREE_ROUND), NOTHING)
    await teller.applies(teller.win(bet))


@scenarios.of("basics")
async def free_round_rollback(teller: Teller) -> None:
    """The rollback of a free round's bet gives nothing, and the rollback of its win takes that back."""
    await teller.applies(bet := teller.bet(kind=Kind.FREE_ROUND), NOTHING)
    await teller.applies(win := teller.win(bet))
    await teller.applies(teller.rollback(win), -win.amount)
    await teller.applies(teller.rollback(bet), NOTHING)


@scenarios.of("basics")
async def unknown_fields(teller: Teller) -> None:
    """A field that the wallet does not know is ignored, since later versions add some."""
    extra: dict[str, object] = {"added_later": {"list": [1, None, "two"]}, "also_new": True}
    await teller.applies(bet := teller.bet(), extra=extra)
    await teller.applies(teller.win(bet), extra=extra)


@scenarios.of("basics")
async def providers_ids(teller: Teller) -> None:
    """A provider's id may be 128 characters of any script, and another provider may have used the same."""
    id = f'Zoë\'s "玩家" {token_hex(64)}'[:128]
    for _ in range(2):
        await teller.placed(provider_transaction_id=id)


@scenarios.of("amounts")
async def whole_balance(teller: Teller) -> None:
    """A bet may take the whole balance."""
    await teller.placed(teller.balance)


@scenarios.of("amounts")
async def over_the_balance(teller: Teller) -> None:
    """A bet of the least more than the balance is refused, and takes nothing."""
    await teller.refuses(teller.bet(teller.balance + teller.unit), Code.INSUFFICIENT_FUNDS)


@scenarios.of("amounts")
async def zero_bet(teller: Teller) -> None:
    """A bet of zero is accepted. Bonus rounds begin with one."""
    await teller.placed(NOTHING)


@scenarios.of("amounts")
async def smallest_amount(teller: Teller) -> None:
    """Amounts of the currency's smallest unit add up exactly, which they do not in floating point."""
    bet = await teller.placed(teller.unit)
    for units in (10, 20, 7, 1):
        await teller.applies(teller.win(bet, units * teller.unit))


@scenarios.of("amounts")
async def finest_amount(teller: Teller) -> None:
    """An amount with every digit after the point that the dialect allows is applied exactly, or refused."""
    await _exact_or_refused(
        teller, teller.win(await teller.placed(), Decimal(1).scaleb(-teller.operator.wallet.places))
    )


@scenarios.of("amounts")
async def largest_win(teller: Teller) -> None:
    """A win that takes the balance near the most that the dialect allows is applied exactly, or refused."""
    bet = await teller.placed()
    room = teller.operator.wallet.largest_amount - teller.balance - 3 * teller.unit
    await _exact_or_refused(teller, teller.win(bet, stakes.times(room, Decimal(1), teller.places)))


@scenarios.of("amounts")
async def largest_bet(teller: Teller) -> None:
    """A bet of the most that the dialect allows is refused, and overflows nothing."""
    await teller.refuses(teller.bet(stakes.times(teller.operator.wallet.largest_amount, Decimal(1), teller.places)))


@scenarios.of("signatures")
async def no_signature(teller: Teller) -> None:
    """A call with no signature is turned away."""
    await _turned_away(teller, lambda url, body, headers: (body, {k: v for k, v in headers.items() if "Sig" not in k}))


@scenarios.of("signatures")
async def wrong_key(teller: Teller) -> None:
    """A call that was signed with another secret or key is turned away."""
    ours = teller.operator
    stranger = replace(ours, secrets=(token_hex(24),), private_key=ours.private_key and keys.new_private())
    await _turned_away(teller, lambda url, body, _: (body, DIALECTS[ours.dialect].sign(stranger, url, body)))


@scenarios.of("signatures")
async def altered_body(teller: Teller) -> None:
    """A call whose body was changed after it was signed is turned away."""
    await _turned_away(teller, lambda url, body, headers: (body[:-1] + b',"altered":true}', headers))


@scenarios.of("signatures", dialect="native")
async def other_path(teller: Teller) -> None:
    """A call that was signed for another path is turned away."""
    await _turned_away(teller, lambda url, body, _: (body, DIALECTS["native"].sign(teller.operator, url / "x", body)))


@scenarios.of("signatures", dialect="native")
async def old_timestamp(teller: Teller) -> None:
    """A call that was signed ten minutes ago is turned away."""

    def backdate(url: URL, body: bytes, headers: dict[str, str]) -> tuple[bytes, dict[str, str]]:
        then = str(int(headers["X-Timestamp"]) - 2 * signing.MAX_CLOCK_SKEW_MS)
        signature = signing.signature(teller.operator.secrets[0], "POST", url.raw_path, then, headers["X-Nonce"], body)
        return body, headers | {"X-Timestamp": then, "X-Signature": signature}

    await _turned_away(teller, backdate)


async def _exact_or_refused(teller: Teller, win: Instruction) -> None:
    exchange = await teller.send(win)
    try:
        teller.balance += win.amount if exchange.is_yes else 0
        if exchange.reply.verdict is Verdict.UNKNOWN or (exchange.is_yes and exchange.reply.balance != teller.balance):
            raise exchange.failure("a refusal, or yes with a balance that is exact")
        await teller.stands(exchange)
        for _ in range(4):  # A float can be right once by luck.
            await teller.placed(teller.unit)
    finally:
        if exchange.is_yes:  # A bet could not put this right, if the wallet has a limit on stakes.
            await teller.send(teller.rollback(win), is_patient=True)


async def _turned_away(teller: Teller, forgery: Forgery) -> None:
    """A definite refusal will not do: after a slip in a rotation of secrets, each win would be left to staff."""
    bet = teller.bet()
    win = teller.win(bet)
    for asked, change in (
        (None, None),
        (bet, None),
        (win, None),
        (teller.rollback(win), -win.amount),
        (teller.close(bet), None),
    ):
        exchange = await teller.send(asked, forgery=forgery)
        if not exchange.rejects_signature:
            raise exchange.failure("RS_ERROR_INVALID_SIGNATURE" if teller.operator.dialect == "hub88" else "HTTP 401")
        await teller.stands(exchange)
        if asked:
            await teller.applies(asked, change)  # The forgery has not used up its id.
