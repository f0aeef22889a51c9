"""After the storm: wait for things to heal by themselves, and lay the three sets of books side by side."""

import asyncio
import csv
import io
import json
import subprocess
import time
from collections import Counter

import psycopg

from aggregator.cli import own_command
from aggregator.demo.comparison import Comparison
from aggregator.providers.registry import DIALECTS
from tests.chaos.storm.deployment import ARCHIVISTS, OPENING_BALANCE

HEAL_DEADLINE_S = 15 * 60  # beyond the longest pause between two attempts
_UNFINISHED = """
    SELECT (SELECT count(*) FROM wallet_transaction WHERE state IN ('pending', 'attention'))
         + (SELECT count(*) FROM settlement_payout)
         + (SELECT count(*) FROM wallet_grant WHERE next_attempt_at IS NOT NULL)
         + (SELECT count(*) FROM settlement_tableround WHERE void_at IS NOT NULL)
         + (SELECT count(*) FROM wallet_alert WHERE cleared_at IS NULL AND kind IN ('overdue', 'stalled_worker'))"""
_MISCOUNTED_GRANTS = """
    SELECT count(*) FROM wallet_grant LEFT JOIN (
        SELECT grant_id, count(*) AS played FROM wallet_transaction AS bet
        WHERE operation = 'bet' AND state = 'confirmed' AND NOT EXISTS (
            SELECT FROM wallet_transaction WHERE root_id = bet.id
        ) GROUP BY 1
    ) AS bets USING (grant_id) WHERE used <> coalesce(played, 0)"""


async def audit(deployment, traffic, console, first_day):
    """Returns what is wrong."""
    http, stack, problems = traffic.operators["native"].http, deployment.stack, []
    began = time.monotonic()
    while (unfinished := _ask(stack, _UNFINISHED)[0][0]) and time.monotonic() < began + HEAL_DEADLINE_S:  # noqa: ASYNC110
        await asyncio.sleep(1)
    console.print(f"After {time.monotonic() - began:.0f} s more, {unfinished} things are unfinished.")
    problems += ["work is unfinished"] * bool(unfinished)
    problems += _check_archive(deployment, traffic.late_calls, console)
    ledger, statement = [], []
    for code, url in deployment.wallet_urls.items():
        ledger += await traffic.operators[code].read_all("/api/v1/transactions")
        async with http.get(f"{url}/statement") as response:
            text = await response.text()
        statement += csv.DictReader(io.StringIO(text))
        problems += _match_line_by_line(stack, code, text, first_day)
    comparison = Comparison(traffic.seats, traffic.books, ledger, statement, OPENING_BALANCE)
    comparison.show(console)
    live = Counter(row["operation"] for row in ledger if (row["provider"], row["state"]) == ("live", "confirmed"))
    console.print(f"The ledger has {len(ledger):,} operations. Confirmed at live tables: {_listed(live)}.")
    paid = Counter(row["provider"] for row in ledger if (row["operation"], row["state"]) == ("win", "confirmed"))
    console.print(f"Wins by provider: {_listed(paid)}. Calls with both bets and a win: {traffic.plays:,}.")
    problems += [f"no win of the {name} provider was paid" for name in DIALECTS if not paid[name]]
    problems += ["no call had both bets and a win"] * (not traffic.plays)
    attempts = dict(_ask(stack, "SELECT verdict, count(*) FROM wallet_attempt GROUP BY 1 ORDER BY 1"))
    console.print(f"Attempts: {_listed(attempts)}.")
    console.print(
        f"Alerts: {_listed(dict(_ask(stack, 'SELECT kind, count(*) FROM wallet_alert GROUP BY 1 ORDER BY 1')))}."
    )
    in_doubt = _ask(stack, "SELECT count(*) FROM wallet_transaction WHERE resolves_as IS NOT NULL")[0][0]
    console.print(f"Wins in doubt that were rolled back before their reissue: {in_doubt}.")
    problems += ["the books differ"] * (not comparison.agrees) + ["no live bet was paid"] * (not live["win"])
    problems += _check_promotions(stack, traffic.promotions, console)
    return problems + traffic.feeder.forgotten + _read_logs(deployment, traffic, console)


def _check_archive(deployment, late_calls, console):
    """It leaves every round in the ledger, where the other checks read them."""
    for name in ARCHIVISTS:
        deployment.children[name].process.kill()
        deployment.children[name].process.wait()
    [(parts, rewrites, filed)] = _ask(
        deployment.stack, "SELECT count(*), sum(version - 1), sum(transactions) FROM archive_part"
    )
    console.print(f"The archive has {filed:,} transactions in {parts} parts, after {rewrites} rewrites.")
    console.print(f"Archived rounds that were repeated and rolled back: {_listed(late_calls.done)}.")
    console.print(f"Archived live rounds: {_listed({each.name.lower(): n for each, n in late_calls.dealt.items()})}.")
    [(messages,)] = _ask(deployment.stack, "SELECT coalesce(sum(messages), 0) FROM archive_feedpart")
    console.print(f"The archive has {messages:,} messages of the feed.")
    late_calls.problems += ["no message of the feed was archived"] * (not messages)
    argv, environment = deployment.script("archivist", "check")
    checked = subprocess.run(argv, env=environment, capture_output=True, text=True)
    failure = [f"the archive could not be checked:\n{checked.stderr[-2000:]}"] * bool(checked.returncode)
    return late_calls.problems + checked.stdout.splitlines() + failure


def _check_promotions(stack, promotions, console):
    promotions.compare_with_providers(dict(_ask(stack, "SELECT id::text, stage FROM wallet_grant")))
    held = "SELECT resolution, count(*) FROM wallet_transaction WHERE code = 'WIN_HELD' GROUP BY 1 ORDER BY 1"
    console.print(f"Promotions: {_listed(promotions.done)}. Held wins: {_listed(dict(_ask(stack, held)))}.")
    miscounted = _ask(stack, _MISCOUNTED_GRANTS)[0][0]
    return promotions.problems + [f"{miscounted} grants have not counted the bets that stand"] * bool(miscounted)


def _match_line_by_line(stack, operator, statement, first_day):
    (file := stack.data / f"{operator}.csv").write_text(statement, newline="")
    options = (f"--operator={operator}", f"--from={first_day}", f"--to={time.strftime('%F', time.gmtime())}")
    argv, environment = own_command("reconcile", str(file), *options, environment=stack.environment)
    matched = subprocess.run(argv, env=environment, capture_output=True, text=True)
    return [f"the statement of {operator} differs:\n{(matched.stdout + matched.stderr)[:2000]}"] * bool(
        matched.returncode
    )


def _read_logs(deployment, traffic, console):
    """A fault that was foreseen gets a line in the log. Only one that was not gets a stack trace."""
    secrets, traces, has_secret = (deployment.secret, *(seat.session for seat in traffic.seats[:5])), Counter(), False
    for line in (line for log in deployment.logs() for line in log):
        has_secret |= any(secret in line for secret in secrets)
        if not line or "Warm shutdown" in line:
            continue  # Celery prints it.
        if not line.endswith("}") or '"exception"' in line:
            said = json.loads(line) if line.endswith("}") else {"logger": "not JSON", "exception": line}
            traces[f"{said['logger']}: {said['exception'].splitlines()[-1][:150]}"] += 1
    for trace, count in traces.most_common(20):
        console.print(f"In the logs, {count} times: {trace}")
    return ["a secret is in a log"] * has_secret


def _ask(stack, statement):
    with psycopg.connect(stack.environment["DATABASE_URL"]) as database:
        return database.execute(statement).fetchall()


def _listed(counts):
    return ", ".join(f"{count:,} {name}" for name, count in counts.items()) or "none"
