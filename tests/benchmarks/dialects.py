"""What each dialect costs against the native one, and what one call for a whole spin saves.

Every call is signed before its pass begins, since a partner signs on its own machines.
"""

import asyncio
import random
import sys
import time
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from aggregator.providers.interface import Callback, NextStep, Several
from aggregator.providers.registry import DIALECTS as PROVIDER_DIALECTS
from aggregator.sandbox.provider import following
from aggregator.sandbox.set_up import toml_lines
from tests.benchmarks import load
from tests.benchmarks.builds import ON_EVERY_CORE
from tests.benchmarks.figures import Figure, alternating, percentile_ms, ratios, say
from tests.support.dialects import has_key_pair
from wallet.auth import keys
from wallet.dialects import DIALECTS as WALLET_DIALECTS
from wallet.rules.records import Operation

PLAYERS = 1000
FIRST_TURNS = 2000  # They warm a side up, and show how many fill a pass.
PROBE_EVERY_S = 0.02


class Result(NamedTuple):
    per_second: float
    probe_ms: float  # the 99th percentile of a call that needs nothing but the event loop


def _bet(bet):
    return [bet]


def _bet_and_then_win(bet):
    return [bet, replace(following(bet, Operation.WIN), round_closed=True)]


def _play(bet):
    return [Several([bet, following(bet, Operation.WIN)], round_closed=True)]


@dataclass
class Side:
    """Players who each make the calls of `turn`, again and again."""

    name: str
    bench: object
    dialect: object  # the provider's end of the wire
    game: str
    operator: str
    seats: list
    turn: object = _bet
    turns: int = FIRST_TURNS  # in a pass

    def fit_to(self, seconds):
        self.turns = max(FIRST_TURNS, round(self.run().per_second * seconds))
        return self

    def run(self):
        app = self.bench.app(ON_EVERY_CORE)
        caller, prober, answers = self.bench.caller(app), load.Caller(app.port, "", root="/"), []
        waiting = [[(one, self._request(one)) for one in self.turn(self._new_bet())] for _ in range(self.turns)]

        async def play(caller):
            if not waiting:
                raise StopAsyncIteration
            for callback, request in waiting.pop():
                answers.append((callback, await caller.send(request)))

        async def probe(prober):
            if not waiting:
                raise StopAsyncIteration
            await prober.get("healthz")
            await asyncio.sleep(PROBE_EVERY_S)

        self.bench.database.execute("CHECKPOINT")
        wallet_calls, began = self.bench.wallet_calls(self.operator), time.monotonic()
        with app.awake():
            load.drive(caller.closed_loop(play, app.build.players, 300), prober.closed_loop(probe, 1, 300))
        self._check(answers, self.bench.wallet_calls(self.operator) - wallet_calls)
        say(f"  {self.turns / caller.seconds:8,.0f} a second  {self.name}, for {time.monotonic() - began:.1f} s")
        return Result(self.turns / caller.seconds, percentile_ms(prober.calls, 99))

    def _new_bet(self):
        session, player_id = random.choice(self.seats)
        names = {"session": session, "player_id": player_id, "transaction_id": load.new_id(), "round_id": load.new_id()}
        return Callback(operation=Operation.BET, amount=Decimal("2.50"), currency="EUR", game=self.game, **names)

    def _request(self, callback):
        request = self.dialect.request("http://localhost", callback)
        return load.as_bytes(request.method, request.url.raw_path_qs, request.headers, request.body)

    def _check(self, answers, wallet_calls):
        """Every answer must be a yes that the ledger has, and the wallet must have had one call for each operation."""
        ids = []
        for sent, (status, body) in answers:
            if self.dialect.next_step(sent, status or None, body) is not NextStep.GO_ON:
                sys.exit(f"{self.name}: a call was answered with {status}: {body}")
            ids += [one.transaction_id for one in (sent.callbacks if isinstance(sent, Several) else [sent])]
        confirmed = self.bench.ask(
            "SELECT count(*) FROM unnest(%s::text[]) AS name, LATERAL ("
            "  SELECT * FROM wallet_transaction WHERE provider_transaction_id = name LIMIT 1) AS found "
            "WHERE state = 'confirmed' AND amount = 2.5 AND balance = 1234.5",
            ids,
        )
        if not len(ids) == confirmed == wallet_calls:
            sys.exit(f"{self.name}: of {len(ids)} operations, the ledger has {confirmed} and the wallet {wallet_calls}")


def measure(shared):
    with shared.workshop.bench(shared.scale) as bench:
        key = keys.new_private()
        _provision(bench, key)

        def side(name, provider="native", operator="casino", turn=_bet):
            dialect, code = PROVIDER_DIALECTS[provider], f"{provider}-studio"
            spoken = dialect.sandbox(code, key if has_key_pair(dialect) else bench.secret)
            seats = _seats(bench, f"{provider}-reels", operator)
            return Side(name, bench, spoken, f"{provider}-reels", operator, seats, turn)

        providers = {name: side(f"bets of a {name} provider", name) for name in PROVIDER_DIALECTS}
        yield from _against_native("provider", PROVIDER_DIALECTS, _passes(bench, providers))

        wallets = {name: side(f"bets to a {name} wallet", operator=f"{name}-casino") for name in WALLET_DIALECTS}
        results = _passes(bench, wallets)
        yield from _against_native("wallet", WALLET_DIALECTS, results)
        for name, passes in results.items():
            text = f"A health check meanwhile, p99 in ms: {name} wallet"
            yield Figure(f"{name}_wallet_probe_p99_ms", text, [one.probe_ms for one in passes])

        spins = {"play": side("spins as plays", turn=_play), "two": side("spins in two calls", turn=_bet_and_then_win)}
        plays, pairs = map(_rates, _passes(bench, spins).values())
        yield Figure("play_vs_two_calls", "Spins as one play, against two calls", ratios(plays, pairs), at_least=1.2)
        yield Figure("play_spins_per_second", "Spins a second: one play", plays)
        yield Figure("two_call_spins_per_second", "Spins a second: a bet and then a win", pairs)


def _passes(bench, sides):
    runs = [side.fit_to(bench.scale.seconds / 2).run for side in sides.values()]
    return dict(zip(sides, alternating(bench.scale.passes, *runs), strict=True))


def _rates(passes):
    return [one.per_second for one in passes]


def _against_native(role, dialects, results):
    native = _rates(results["native"])
    yield Figure(f"native_{role}_bets_per_second", f"Bets a second: native {role}", native)
    for name in (name for name in results if name != "native"):
        figure = Figure if has_key_pair(dialects[name]) else partial(Figure, at_least=0.85)  # RSA costs what it costs.
        yield figure(f"{name}_{role}_vs_native", f"  {name}, against that", ratios(_rates(results[name]), native))


def _seats(bench, game, operator):
    return bench.database.execute(
        "SELECT token, player.id FROM wallet_session AS session JOIN wallet_player AS player "
        'ON (player.operator_id, name) = (session.operator_id, session.player COLLATE "C") WHERE token = ANY (%s)',
        [bench.seat_players(game, PLAYERS, operator)],
    ).fetchall()


def _provision(bench, key):
    text, public_key = "", keys.public_half(key)
    for name, dialect in PROVIDER_DIALECTS.items():
        party = {"code": f"{name}-studio", "dialect": name, "secrets": [bench.secret], **dialect.sandbox_settings}
        party |= {"public_key": public_key} if has_key_pair(dialect) else {}
        text += f"[[providers]]\n{toml_lines(party | {'games': [{'code': f'{name}-reels'}]})}"
    for name, dialect in WALLET_DIALECTS.items():
        party = {"code": (code := f"{name}-casino"), "dialect": name, "secrets": [bench.secret], "currencies": ["EUR"]}
        party |= {"private_key": key} if has_key_pair(dialect) else {}
        party["wallet_url"] = f"http://127.0.0.1:{bench.workshop.wallet_port}/{code}"
        text += f"[[operators]]\n{toml_lines(party)}"
        bench.wallet_calls(code, dialect=name)
    (file := bench.stack.data / "dialects.toml").write_text(text)
    bench.stack.run("provision", str(file))
