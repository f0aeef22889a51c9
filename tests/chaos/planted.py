"""Plants bugs one at a time, each in a copy of the source, and sees that the simulator or the chaos run catches it."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
SIMULATOR = ("simulate", "--seed=1", "--operations=60000")
ARCHIVE = ("simulate", "--archive", "--seed=2", "--operations=10000")
CHAOS = ("chaos", "--seed=1", "--operations=1000")


class Bug(NamedTuple):
    name: str
    file: str
    right: str
    wrong: str
    sign: str  # what the check must say, as a regular expression. A crash for some other reason is no catch.
    check: tuple[str, ...] = SIMULATOR
    also: tuple[str, str, str] | None = None  # the file, right and wrong of a second guard that would hide it

    @property
    def edits(self):
        return [(self.file, self.right, self.wrong), *filter(None, [self.also])]


BUGS = [
    Bug(
        "new-id-on-retry",
        "wallet/rules/attempts.py",
        "        transaction_id=txn.id,\n        round_id",
        "        transaction_id=loaded.batch.new_id() if txn.attempts else txn.id,\n        round_id",
        "the ledger has all that moved",
    ),
    Bug(
        "no-tombstone",
        "wallet/rules/intake.py",
        "    if named is None:\n",
        "    if named is None:\n        return _record(loaded, call)\n",
        "the provider's books agree with the wallet",
    ),
    Bug(
        "outcome-applied-twice",
        "wallet/rules/outcomes.py",
        "    if txn.state is not State.PENDING:\n",
        "    if False:\n",
        "an outcome never changes",
    ),
    Bug(
        "silence-taken-for-refusal",
        "wallet/rules/outcomes.py",
        "        cancel_bet(loaded, txn)\n    else:",
        "        loaded.conclude(txn, State.REFUSED, Code.WALLET_UNAVAILABLE)\n    else:",
        # A round whose only bet seems refused may take another brand, or let its player be erased, though the wallet
        # has that bet.
        "the provider's books agree with the wallet|a round keeps its unit and brand|an erased player is paid",
    ),
    Bug(
        "retries-give-up",
        "wallet/rules/attempts.py",
        "    return due and _begin(",
        "    return due and txn.attempts < 2 and _begin(",
        "nothing waits for ever",
    ),
    Bug(
        "abandoned-bet-is-sent-again",
        "wallet/rules/outcomes.py",
        "        attempts.log_if_lost(loaded, bet)\n        cancel_bet(loaded, bet)",
        "        bet.attempts, bet.created_at = 0, loaded.batch.now\n        attempts.send_bet(loaded, bet)",
        "was sent again",
    ),
    Bug(
        "rollback-misses-the-reissue",
        "wallet/rules/intake.py",
        "    target = loaded.latest_reissue(named)\n",
        "    target = named\n",
        "the provider's books agree with the wallet",
    ),
    Bug(
        "win-in-doubt-is-not-taken-back",
        "wallet/rules/order.py",
        "State.ATTENTION and target.is_in_doubt:",
        "State.ATTENTION and False:",
        "and is due",
    ),
    Bug(
        "win-in-doubt-is-paid-again",
        "wallet/rules/remedies.py",
        "    if txn.is_in_doubt:\n",
        "    if False:\n",
        "and is due",
    ),
    Bug(
        "report-counts-the-rollback-of-a-win-in-doubt",
        "wallet/accounting.py",
        "    if undoes == Operation.WIN:\n",
        "    if undoes in UNDOES_A_WIN:\n",
        "GGR is the players' loss",
    ),
    Bug(
        "crowded-round-forgets-a-waiting-win",
        "wallet/ledger/store.py",
        "VALUES ('win', false), ('win', true), ",
        "VALUES ('win', true), ",
        "nothing waits for ever",
    ),
    Bug(
        "providers-unit-is-taken-for-the-currency",
        "wallet/rules/amounts.py",
        "    exact = unit.to_currency(call.amount)\n",
        "    exact = call.amount\n",
        "did not move so",
    ),
    Bug(
        "wallet-is-sent-the-currency-as-its-unit",
        "wallet/rules/attempts.py",
        "amount=unit.from_currency(txn.amount) if unit else txn.amount,",
        "amount=txn.amount,",
        "did not move so",
    ),
    Bug(
        "wallets-balance-stays-in-its-unit",
        "wallet/rules/outcomes.py",
        "    if attempt.call.unit:\n",
        "    if False:\n",
        "the provider hears the wallet's balance",
    ),
    Bug(
        "provider-is-answered-in-the-currency",
        "wallet/rules/commands.py",
        "        if unit is None or unit.currency != self.currency:\n",
        "        if True:\n",
        "a call is answered in its own unit",
    ),
    Bug(
        "round-takes-todays-unit",
        "wallet/rules/batch.py",
        "self.batch.config.unit(self.session.wallet_unit)",
        "self.batch.config.unit(self.operator.units.get(self.round.currency))",
        "a round keeps its unit and brand|every attempt is the same",
    ),
    Bug(
        "retry-takes-todays-unit",
        "wallet/rules/attempts.py",
        "    unit = loaded.wallet_unit()\n",
        "    unit = config.unit(loaded.operator.units.get(txn.currency)) if txn.attempts else loaded.wallet_unit()\n",
        "every attempt is the same",
    ),
    Bug(
        "fine-win-is-rounded-down",
        "wallet/rules/amounts.py",
        "wire.MAX_PLACES, ROUND_UP)",
        "wire.MAX_PLACES, 'ROUND_DOWN')",
        "did not move so",
    ),
    Bug(
        "rounded-win-is-paid-without-staff",
        "wallet/rules/amounts.py",
        "    if win.amount_as_sent:\n",
        "    if False:\n",
        "only staff round an amount",
    ),
    Bug(
        "fine-win-is-turned-away",
        "wallet/rules/intake.py",
        "    if money and call.operation is Operation.BET:\n        amounts.",
        "    if money:\n        amounts.",
        "was turned away",
    ),
    Bug(
        "grant-has-no-last-round",
        "wallet/rules/free_rounds.py",
        "used=grant.used + batch.grant_uses[grant.operator_id, grant.grant_id]",
        "used=grant.used",
        "grant_within_count",
    ),
    Bug(
        "refused-bet-keeps-its-free-round",
        "wallet/rules/batch.py",
        "        if state is State.REFUSED or state is State.CANCELLED:\n            self._discount(txn)",
        "        if state is State.CANCELLED or (state is State.REFUSED and txn.grant_id is None):\n"
        "            self._discount(txn)",
        "a grant counts the bets that stand",
    ),
    Bug(
        "free-round-is-given-back-twice",
        "wallet/rules/batch.py",
        "        if not txn.is_refused_or_cancelled and self.first_rollback(txn) is None:\n",
        "        if not txn.is_refused_or_cancelled and (txn.grant_id or self.first_rollback(txn) is None):\n",
        "a grant counts the bets that stand|grant_within_count",
    ),
    Bug(
        "cancelled-grant-takes-bets",
        "wallet/rules/grants.py",
        '    if grant.stage not in (Stage.PENDING, Stage.ACTIVE):\n        return "has',
        '    if False:\n        return "has',
        "takes no",
    ),
    Bug(
        "cancel-overtakes-its-grant",
        "wallet/rules/grants.py",
        "        grant.stage = Stage.CANCELLING\n",
        "        _owe_cancel(grant, now)\n",
        "the provider has just the grants that are active",
        ("simulate", "--seed=54", "--operations=60000"),  # The race is rare: the first 33 histories lack it.
    ),
    Bug(
        "refusal-of-a-repeated-grant-is-believed",
        "wallet/rules/grants.py",
        "    if grant.attempts > 1:",
        "    if False:",
        "the provider has just the grants that are active",
    ),
    Bug(
        "grant-is-given-up-on",
        "wallet/rules/grants.py",
        "    if now >= grant.expires_at:  # It",
        "    if grant.attempts > 3:  # It",
        "the provider has just the grants that are active",
    ),
    Bug(
        "win-forgets-its-bets-grant",
        "wallet/rules/free_rounds.py",
        "bet if bet and bet.grant_id else _named(loaded, call)",
        "_named(loaded, call)",
        "a win has its bet's grant",
    ),
    Bug(
        "blocked-player-bets",
        "wallet/ledger/commit.py",
        "for block in rows.blocks}",
        "for block in ()}",
        "a barred player makes no bet",
    ),
    Bug(
        "late-bet-revives-an-ended-session",
        "wallet/ledger/store.py",
        " AND ended_at IS NULL\n",
        "\n",
        "stays ended",
    ),
    Bug(
        "wallet-is-called-in-its-maintenance",
        "wallet/rules/attempts.py",
        "loaded.operator.is_in_maintenance(batch.now) or ",
        "",
        "no wallet is called in its maintenance",
    ),
    Bug(
        "largest-bet-is-compared-in-the-providers-unit",
        "wallet/rules/intake.py",
        "objection_to_stake(loaded.operator, session, stake.amount)",
        "objection_to_stake(loaded.operator, session, min(stake.amount, call.amount))",
        "no bet is over the limit",
    ),
    Bug(
        "hold-forgets-the-rounds-earlier-wins",
        "wallet/rules/controls.py",
        "round.won + amount > limit",
        "amount > limit",
        "a win past the limit waits for staff",
    ),
    Bug(
        "hold-counts-wins-that-were-rolled-back",
        "wallet/rules/batch.py",
        "round.won += times * txn.amount",
        "round.won += max(times, 0) * txn.amount",
        "a win within the limit is not held",
    ),
    Bug(
        "held-win-is-sent",
        "wallet/rules/order.py",
        "        controls.hold_if_flagged(loaded, txn)\n",
        "",
        "a held win is never sent",
    ),
    Bug(
        "play-pays-before-its-bets",
        "wallet/rules/order.py",
        "    if win.play_bet_ids and loaded.deciding_bet(win).state is State.PENDING:\n",
        "    if False:\n",
        "nothing in a play is sent before its earlier bets are confirmed",
    ),
    Bug(
        "failed-play-keeps-its-stakes",
        "wallet/rules/plays.py",
        "        elif txn.state is State.CONFIRMED:\n",
        "        elif False:\n",
        "when a bet of a play fails, the others are refused or rolled back",
    ),
    Bug(
        "undone-bet-is-answered-yes",
        "wallet/rules/answers.py",
        "deciding if (deciding := loaded.deciding_bet(txn)).is_refused_or_cancelled else txn",
        "txn",
        "the provider's books agree with the wallet",
    ),
    Bug(
        "bet-is-answered-before-its-play",
        "wallet/rules/answers.py",
        " or loaded.deciding_bet(txn).state is State.PENDING:",
        ":",
        "the provider's books agree with the wallet",
    ),
    Bug(
        "failed-play-closes-its-round",
        "wallet/rules/intake.py",
        "(call.round_closed and not txn.play_bet_ids)",
        "call.round_closed",
        "a failed play closes nothing",
    ),
    Bug(
        "play-ignores-a-bet-that-it-repeats",
        "wallet/rules/plays.py",
        "failure = _failure_among(loaded, known) or ",
        "failure = _failure_among(loaded, known) and None or ",
        "a play fails whole",
    ),
    Bug(
        "keyed-bet-ends-twice",
        "wallet/rules/bet_keys.py",
        "    if wins:\n",
        "    if False:\n",
        "a bet with a key ends once",
    ),
    Bug(
        "total-pays-after-the-rounds",
        "wallet/rules/free_rounds.py",
        "grant.paid_by is own is PaidBy.ROUNDS",
        "grant.paid_by is PaidBy.ROUNDS",
        "only staff pay a grant both ways",
    ),
    Bug(
        "total-goes-by-todays-setting",
        "wallet/rules/free_rounds.py",
        "not grant.expects_total if grant else call.grant_total is GrantTotal.RESTATES",
        "not grant.expects_total and call.grant_total is GrantTotal.RESTATES",
        "the provider's books agree with the wallet",
    ),
    Bug(
        "adjustment-meets-the-limit",
        "wallet/rules/intake.py",
        "    if call.is_adjustment:\n",
        "    if False:\n",
        "no control stops an adjustment",
    ),
    Bug(
        "correction-keeps-the-old-win",
        "settlement/payouts.py",
        "            if bet.win_id is not None:\n",
        "            if False:\n",
        "a live bet is paid as its round ended",
    ),
    Bug(
        "payout-stops-after-a-chunk",
        "settlement/payouts.py",
        "is_finished = len(bets) < CHUNK_BETS",
        "is_finished = True",
        "a live bet is paid as its round ended",
    ),
    Bug(
        "bet-confirmed-after-the-cards",
        "settlement/play.py",
        "            self.cancel_pending_after = EVER",
        "            pass",
        "nobody bets on what is known",
    ),
    Bug(
        "correction-has-no-time-limit",
        "settlement/play.py",
        "CORRECTION_WINDOW = timedelta(minutes=30)",
        "CORRECTION_WINDOW = timedelta(days=30)",
        "a live bet is paid as its round ended",
    ),
    Bug(
        "report-counts-a-free-stake",
        "wallet/accounting.py",
        "Movement.FREE_ROUND_BET if is_free else Movement.BET",
        "Movement.BET",
        "GGR is the players' loss",
    ),
    Bug(
        "ack-before-the-commit",
        "wallet/delivery/dispatcher.py",
        "            return await self.writer.write(outcome)",
        "            if reply.verdict is Verdict.APPLIED:\n"
        "                self.writer.write(outcome)\n"
        "                return Result(Answer(transaction_id=attempt.transaction_id, balance=reply.balance), [])\n"
        "            return await self.writer.write(outcome)",
        "the books differ",
        CHAOS,
    ),
    Bug(
        "ack-before-the-disk",
        "wallet/ledger/store.py",
        "set_config('jit', 'off', true)",
        "set_config('jit', 'off', true), set_config('synchronous_commit', 'off', true)",
        "the books differ",
        CHAOS,
    ),
    Bug(
        "stale-session-writes-an-erased-name",
        "wallet/rules/erased.py",
        "    return batch.sessions[call.session.id].player != call.round_key.player\n",
        "    return False\n",
        "an erased name is never written again|a final answer stands",
    ),
    Bug(
        "erased-player-is-paid-by-the-wallet",
        "wallet/rules/order.py",
        "        if loaded.session.is_erased:\n",
        "        if False:\n",
        "an erased player's wallet is never called",
    ),
    Bug(
        "win-before-its-bet-of-zero",
        "wallet/rules/order.py",
        " or zero_bets.awaited_by(loaded, txn):",
        ":",
        "a win follows its bet of zero",
    ),
    Bug(
        "jackpot-comes-off-the-base",
        "aggregator/billing/arithmetic.py",
        "added_back = self.jackpot_wins + self.promo_wins",
        "added_back = self.promo_wins",
        "invoices agree with the wallet",
    ),
    Bug(
        "contribution-bears-a-fee",
        "aggregator/billing/arithmetic.py",
        "ggr + added_back - self.jackpot_contributions",
        "ggr + added_back",
        "invoices agree with the wallet",
    ),
    Bug(
        "paid-by-hand-is-not-billed",
        "aggregator/billing/ledger_sums.py",
        "[State.CONFIRMED, State.RESOLVED]",
        "[State.CONFIRMED]",
        "invoices agree with the wallet",
    ),
    Bug(
        "rate-upside-down",
        "aggregator/billing/exchange.py",
        "= ours / theirs if",
        "= theirs / ours if",
        "invoices agree with the wallet",
    ),
    Bug(
        "loss-not-carried",
        "aggregator/billing/arithmetic.py",
        "fee(share.tiers, base + brought, terms.currency)",
        "fee(share.tiers, base, terms.currency)",
        "fees are as agreed",
        ARCHIVE,  # Those histories have four months, so more often a gain after a loss.
    ),
    Bug(
        "tiers-not-marginal",
        "aggregator/billing/arithmetic.py",
        "yield tier, ceiling - floor",
        "yield tier, ceiling",
        "fees are as agreed",
    ),
    Bug(
        "closed-month-cut-anew",
        "aggregator/reconciliation/months.py",
        "            return cut.midnights[day.day - 1]",
        "            return midnight(day, self.zone)",
        "a closed month never changes|the daily totals are the ledger's|a month begins where the last one ended",
    ),
    Bug(
        "totals-outlive-their-time-zone",
        "aggregator/billing/daily.py",
        " for id, mark in marks.items() if mark.time_zone == zones[id]}",
        " for id, mark in marks.items()}",
        "the daily totals are the ledger's",
    ),
    Bug(
        "load-ignores-the-index",
        "wallet/ledger/store.py",
        '{archived_among("SELECT key FROM absent")}',
        '{archived_among("SELECT key FROM absent WHERE false")}',
        "an id never expires|a repeat gets its stored answer",
        ARCHIVE,
    ),
    Bug(
        "index-lacks-transaction-ids",
        "aggregator/archive/index.py",
        "NOT BETWEEN %(first_key)s AND %(last_key)s",
        "NOT BETWEEN %(first_key)s AND %(last_key)s AND left(key, 1) <> 't'",
        "an id never expires|a call with no session finds its round",
        ARCHIVE,
    ),
    Bug(
        "index-lacks-round-keys",
        "aggregator/archive/index.py",
        "NOT BETWEEN %(first_key)s AND %(last_key)s",
        "NOT BETWEEN %(first_key)s AND %(last_key)s AND left(key, 1) <> 'r'",
        "no round is begun twice",
        ARCHIVE,
    ),
    Bug(
        "unreadable-is-taken-for-absent",
        "aggregator/archive/restoring.py",
        "                    if outcome.failure:\n",
        "                    if False:\n",
        "an id never expires|a repeat gets its stored answer|no round is begun twice",
        ARCHIVE,
    ),
    Bug(
        "damaged-file-is-believed",
        "aggregator/archive/store.py",
        "        if hashlib.sha256(content).hexdigest() != file.sha256:\n",
        "        if False:\n",
        "a wrong file is never believed",
        ARCHIVE,
    ),
    Bug(
        "collision-is-refused",
        "aggregator/archive/restoring.py",
        "                    if outcome.failure:\n                        failures[part.id] = outcome.failure\n",
        "                    if not outcome.found:\n"
        "                        failures[part.id] = outcome.failure or 'it lacks the key'\n",
        "a sound archive turns nobody away",
        ARCHIVE,
    ),
    Bug(
        "collision-is-not-remembered",
        "aggregator/archive/restoring.py",
        "set(job.keys) - outcome.found",
        "()",
        "one restoration is enough",
        ARCHIVE,
    ),
    Bug(
        "restored-round-counts-twice",
        "aggregator/archive/reading.py",
        "without=in_ledger",
        "without=()",
        # With a rollback in the round, PostgreSQL is the first to notice that its target is there twice.
        "is what it was|more than one row returned by a subquery",
        ARCHIVE,
    ),
    Bug(
        "rewrite-keeps-the-old-copy",
        "aggregator/archive/choosing.py",
        "for round in over], month, part_id)",
        "for round in over], month)",
        "each transaction is in one current file",
        ARCHIVE,
        also=(
            "aggregator/archive/writing.py",
            'checksum FROM {_COPIES}"',
            'checksum FROM {_COPIES} ON CONFLICT (round_id) DO UPDATE SET checksum = excluded.checksum"',
        ),
    ),
    Bug(
        "changed-round-is-removed",
        "aggregator/archive/migrations/0002_guards.py",
        "    IF refused IS NOT NULL THEN",
        "    IF false THEN",
        "no transaction is lost",
        (*ARCHIVE, "--seed=9"),  # In other histories, the second edit alone is caught first.
        also=("aggregator/archive/choosing.py", "ids=array(round_ids)) if not round.stays]", "ids=array(round_ids))]"),
    ),
    Bug(
        "open-months-money-is-archived",
        "aggregator/archive/choosing.py",
        "ids=array(round_ids)) if not round.stays]",
        "ids=array(round_ids)) if round.stays in (None, Stays.LATER)]",
        "only closed months leave the ledger",
        ARCHIVE,
    ),
    Bug(
        "payout-ignores-archived-bets",
        "settlement/payouts.py",
        "    if archived_bets:\n",
        "    if False:\n",
        "a live bet is paid as its round ended",
        ARCHIVE,
    ),
    Bug(
        "feed-forgets-archived-bets",
        "settlement/store.py",
        "if round.is_staked or round.archived_bets:",
        "if round.is_staked:",
        "a live bet is paid as its round ended",
        ARCHIVE,
    ),
    Bug(
        "grant-forgets-its-archived-wins",
        "aggregator/archive/summaries.py",
        "in (_GRANTS, _TABLE_ROUNDS):",
        "in (_TABLE_ROUNDS,):",
        "a grant keeps its wins",
        ARCHIVE,
    ),
]


def is_caught(bug):
    with TemporaryDirectory(prefix="croupier-bug-") as folder:
        copy = Path(folder)
        for name in ("aggregator", "ingest", "settlement", "wallet", "tests"):
            shutil.copytree(ROOT / name, copy / name)
        shutil.copy(ROOT / "manage.py", copy)
        for file, right, wrong in bug.edits:
            source = (copy / file).read_text()
            if source.count(right) != 1:
                sys.exit(f"{bug.name}: the place for it in {file} has changed")
            (copy / file).write_text(source.replace(right, wrong))
        ran = subprocess.run([sys.executable, copy / "manage.py", *bug.check], capture_output=True, text=True)
    signs = [line for line in ran.stderr.splitlines() if re.search(bug.sign, line)]
    if ran.returncode and signs:
        print(f"caught  {bug.name}, by {bug.check[0]}: {signs[-1][:150]}", flush=True)
    else:
        print(f"MISSED  {bug.name}:", *(ran.stdout + ran.stderr).splitlines()[-4:], sep="\n        ", flush=True)
    return bool(ran.returncode and signs)


def main():
    names = [bug.name for bug in BUGS]
    parser = argparse.ArgumentParser(prog="plant-bugs", description=__doc__)
    parser.add_argument("--only", action="append", choices=[*names, "simulate", "chaos"], metavar="BUG_OR_CHECK")
    only = parser.parse_args().only or names
    caught = [is_caught(bug) for bug in BUGS if bug.name in only or bug.check[0] in only]
    print(f"{sum(caught)} of {len(caught)} were caught.")
    sys.exit(not all(caught))


if __name__ == "__main__":
    main()
