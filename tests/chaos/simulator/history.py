"""One history: a storm of play and faults, a calm in which nobody helps, and then staff clear what is left."""

from collections import Counter
from contextlib import ExitStack
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import time_machine

from ingest.models import Source
from tests.chaos.simulator import promises, units
from tests.chaos.simulator.archive import STORM_S, Archive
from tests.chaos.simulator.billing import Billing
from tests.chaos.simulator.controls import Controls
from tests.chaos.simulator.erasure import NAME, Erasures
from tests.chaos.simulator.games import Games
from tests.chaos.simulator.grants import Grants
from tests.chaos.simulator.process import Process
from tests.chaos.simulator.protocols import Protocols
from tests.chaos.simulator.staff import Staff
from tests.chaos.simulator.tables import CORRECTION_WINDOW_S, VOID_AFTER_S, Table
from tests.chaos.simulator.timeline import LONGEST_DELAY_S, START, Timeline, Weather
from tests.chaos.simulator.units import CURRENCY
from tests.chaos.simulator.wallet import Wallet
from tests.support.hub88 import key_of
from tests.support.world import empty_database, provision
from wallet import sessions
from wallet.configuration import configuration
from wallet.models import Transaction

OPERATORS = {"lucky": "native", "royal": "hub88"}
TABLES = {"guarded": "standard", "trusted": "trusted"}
BRANDS = ("red", "blue")
PLAY_S, AFTERMATH_S = 40, 50
SIZES = (15, 60, 250, 1000)  # in slot rounds
ARCHIVES_EVERY = 3  # histories, since that takes longer than all else in a short one
LONGEST_CALM_S = 4 * 3600  # for each 1,000 rounds: a backlog may get only 40 calls a sweep, and a sweep in ten minutes


class Failure(Exception):
    pass


def play(seed, rounds=None, *, archives=False):
    """Returns the history, or raises a Failure that tells it. It empties the database first."""
    with ExitStack() as patches:
        time = Timeline(seed, patches.enter_context(time_machine.travel(START, tick=False)))
        patches.enter_context(patch("wallet.ids.os", SimpleNamespace(urandom=Random(seed).randbytes)))
        patches.enter_context(patch("settlement.payouts.CHUNK_BETS", time.random.choice([2, 10, 250])))
        patches.enter_context(patch("wallet.ledger.store.MOST_OPEN", time.random.choice([1, 2, 32])))
        patches.enter_context(patch("aggregator.billing.pdf.render", return_value=b""))  # for speed
        weather, drawn = time.weather, time.random.choice(SIZES)
        try:
            history = History(time, seed)
            history.run(rounds or drawn)
            if archives or seed % ARCHIVES_EVERY == 0:
                history.archive_the_past(patches, with_collisions=seed % 2 == 0)
            elif seed % ARCHIVES_EVERY == 1:
                history.erase_in_mid_play()
        except Exception as error:
            subjects = getattr(error, "subjects", ())
            story = time.story([*subjects, None] if subjects else ())
            raise Failure(f"Seed {seed}, in {weather}\n{story}\n{type(error).__name__}: {error}") from error
    return history


class History:
    def __init__(self, time, seed):
        self.time, self.controls = time, Controls(time)
        self._provision()
        self.wallets = {code: Wallet(time) for code in OPERATORS}
        *self.webs, self._worker = (Process(name, time, self.wallets) for name in ("web 1", "web 2", "the worker"))
        self.games = Games(time, self.webs, self.launch_again)
        self.grants = Grants(time, self.games)
        self.protocols = Protocols(time, self.games)
        self.tables = [
            Table(time, self.webs, source.code, source, self._seat(source.code, 8))
            for source in Source.objects.order_by("code")
        ]
        self.staff = Staff(time, self.wallets, self.games, self.tables)
        self.billing = Billing(time, seed, self.wallets)
        self.archive, self._longest_calm_s = None, LONGEST_CALM_S

    @property
    def calls(self):
        return [
            *self.games.calls,
            *self.protocols.calls,
            *self.grants.restatements,
            *(call for table in self.tables for call in table.calls),
            *(self.archive.late.calls if self.archive else ()),
        ]

    def run(self, rounds):
        time, seats = self.time, self._seat("reels", 2 + rounds // 12)
        self._longest_calm_s *= max(1, rounds // 1000)
        for _ in range(rounds):
            time.within(PLAY_S, self.games.play_round, time.random.choice(seats))
        for _ in range(3 + rounds // 5):
            time.within(PLAY_S, self.protocols.use_one, time.random.choice(seats))
        for _ in range(2 + rounds // 15):
            time.within(PLAY_S, self.grants.grant, time.random.choice(seats))
        if time.happens(0.2):
            time.within(PLAY_S, self.grants.go_down)
        for _ in range(time.random.choice([0, 2, 6])):
            time.within(PLAY_S, self.controls.use_one, time.random.choice(seats))
        for table in self.tables:
            for at_s in range(0, PLAY_S + 10, 6):
                time.after(at_s, table.beat)
            for at_s in range(1, PLAY_S - 10, 11):
                time.after(at_s, table.deal, 4 + rounds // 12)
        for _ in range(25):
            time.within(PLAY_S + AFTERMATH_S, self._sweep, time.random.choice([self._worker] * 3 + self.webs))
        for _ in range(time.random.choice([0, 4, 16])):
            time.within(PLAY_S + AFTERMATH_S, self.staff.meddle)
            time.within(PLAY_S + AFTERMATH_S, self.staff.clear_attention)
        for _ in range(time.random.choice([0, 0, 3, 10])):
            time.within(PLAY_S + AFTERMATH_S, self.staff.change_settings)
        self.billing.begin(4 * (PLAY_S + AFTERMATH_S))
        time.run_for(PLAY_S + AFTERMATH_S)

        time.weather = Weather()
        time.note(None, "the faults end")
        self._rest(LONGEST_DELAY_S + 3 * (CORRECTION_WINDOW_S + 100), staff_help=False)
        self._rest(0, staff_help=True)
        promises.check(self)
        self.billing.check()
        self.counts = Counter(Transaction.objects.operations().values_list("operation", "state"))

    def archive_the_past(self, patches, **options):
        time = self.time
        self.archive, time.weather = Archive(self, patches, **options), Weather.drawn(time.random)
        time.note(None, f"the archive's storm begins, in {time.weather}")
        self.archive.begin()
        for _ in range(12):
            time.within(STORM_S, self._sweep, self._worker)
        time.run_for(STORM_S)

        time.weather = Weather()
        self.archive.calm_down()
        time.note(None, "the faults end")
        self._rest(2 * LONGEST_DELAY_S, staff_help=False)
        self._rest(0, staff_help=True)
        self.archive.finish()
        promises.check(self)

    def erase_in_mid_play(self):
        self.time.set_clock()
        config = configuration.current()
        seats = [self._launch(id, config.games_by_code["reels"].id, NAME) for id in sorted(config.operators)]
        Erasures(self.time, self.webs, self.wallets, self.staff, self._worker.sweep).run(seats)

    def _rest(self, least_s, *, staff_help):
        time, pause_s = self.time, 5
        earliest_s, give_up_at_s = time.now_s + least_s, time.now_s + least_s + self._longest_calm_s
        while time.now_s < earliest_s or (violation := promises.stuck(self, staff_have_helped=staff_help)):
            if time.now_s > give_up_at_s:
                raise violation
            if staff_help:
                self.staff.clear_attention()
            self._sweep(self._worker)
            time.run_for(pause_s)
            pause_s = min(2 * pause_s, 600)

    def _sweep(self, process):
        process.sweep()
        self.grants.sweep(process)

    def _provision(self):
        empty_database()
        random, secret = self.time.random, {"secrets": ["secret"]}
        room = {"max_bets_in_flight": random.choice([3, 1000, 1000]), "max_owed_in_flight": random.choice([40, 500])}
        wallet = {"wallet_url": "http://wallet.invalid", "currencies": [CURRENCY]} | secret | room
        wallet |= {"brands": [{"code": code} for code in BRANDS]} | self.controls.limits()
        keys = {"native": {}, "hub88": {"private_key": key_of("croupier").private}}
        idle = {"auto_close_after_seconds": random.choice([None, 3, 20])}
        games = {"games": [{"code": "reels", "free_rounds": True}], "api_url": "http://provider.invalid"}
        table = {"game": "baccarat", "void_after_seconds": VOID_AFTER_S, "limits": {CURRENCY: {"min": 1, "max": 20}}}

        def any_unit():
            return {"units": units.as_provisioned(random.choice([CURRENCY, *units.SIZES]))}

        # These only make each unit known, for staff to choose from.
        idlers = [{"code": code, "units": units.as_provisioned(code)} | secret for code in units.SIZES]
        provision(
            {
                "operators": [{"code": c, "dialect": d} | wallet | keys[d] | any_unit() for c, d in OPERATORS.items()],
                "providers": [
                    {"code": "spinworks", **games} | secret | idle | any_unit(),
                    *idlers,
                ],
                "sources": [{"code": code, "trust": trust} | secret for code, trust in TABLES.items()],
                "tables": [{"code": code, "bindings": [{"source": code, "table": code}]} | table for code in TABLES],
            }
        )

    def _seat(self, game, count):
        config = configuration.current()
        operators = [config.operators_by_code[code].id for code in OPERATORS]
        return [self._launch(operators[n % 2], config.games_by_code[game].id, f"player-{n}") for n in range(count)]

    def launch_again(self, session):
        """With today's units, and perhaps under another brand."""
        self.time.set_clock()
        return self._launch(session.operator_id, session.game_id, session.player)

    def _launch(self, operator_id, game_id, player):
        config, brand = configuration.current(), self.time.random.choice([None, *BRANDS])
        return sessions.launch(
            config, config.operators[operator_id], config.games[game_id], player, CURRENCY, brand=brand
        )
