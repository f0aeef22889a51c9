"""Months after the storm: the archive runs in a second one, while late calls name the rounds that it moves."""

from collections import Counter
from contextlib import suppress
from datetime import date
from unittest.mock import patch
from uuid import UUID
from zoneinfo import ZoneInfo

from aggregator.archive import removing, restoring, running, writing
from aggregator.archive.models import File, Part
from aggregator.archive.store import StoreError
from aggregator.promotions.reading import grants
from aggregator.reconciliation.models import ends_of_closed
from aggregator.reconciliation.months import last_day
from aggregator.reconciliation.report.contents import report
from aggregator.reconciliation.scope import Parties, Period
from tests.chaos.simulator.billing import CURRENCY, RATE
from tests.chaos.simulator.late_calls import LateCalls
from tests.chaos.simulator.store import FaultyStore
from tests.chaos.simulator.timeline import Killed, Violation
from tests.support.archive import colliding_hashes, ledger_rows
from tests.support.billing import APRIL, MARCH, MAY, add_rates
from wallet.archive_keys import Key
from wallet.errors import Refusal
from wallet.models import Player, Round, Transaction

JUNE = date(2027, 6, 1)  # in which the late calls come
STORM_S = 60


class Archive:
    """It begins when the history's other checks are over, so their play is the same with and without it."""

    def __init__(self, history, patches, *, with_collisions):
        self._history, self._time = history, history.time
        self.late, self._store = LateCalls(history), FaultyStore(history.time, patches)
        self._rows, self._closed = ledger_rows(), _closed_figures()
        self._ids = set(Transaction.objects.values_list("id", flat=True))
        self.counts = Counter()
        random = self._time.random
        most = len(self._ids) // random.choice([1, 1, 4])
        patches.enter_context(patch("aggregator.archive.choosing.MOST_TRANSACTIONS", most))
        patches.enter_context(
            patch("aggregator.archive.removing.ROUNDS_PER_COMMIT", random.choice([most // 8 + 1, 500]))
        )
        if with_collisions:  # About one new key in three then collides.
            patches.enter_context(colliding_hashes(bits=len(self._ids).bit_length() + 2))
        self._store.wrap(writing, "write", lambda real, id, chosen: self._race(chosen.round_ids) or real(id, chosen))
        self._store.wrap(removing, "remove", lambda real, ids, *rest: self._race(ids) or real(ids, *rest))

    def begin(self):
        time = self._time
        time.after(0 if time.happens(0.4) else 1, self._store.start_failing)
        time.after(0, self._run, APRIL if time.happens(0.8) else MARCH)
        time.within(STORM_S, self._run, APRIL)
        self.counts["late calls"] = self.late.begin(STORM_S)
        if time.happens(0.3):
            time.within(STORM_S, self._report_in_the_storm)

    def calm_down(self):
        self._store.stop_failing()

    def finish(self):
        """Archives all that it can, and then brings every round back, for the checks that read the ledger."""
        self._require_each_round_once()
        billing = self._history.billing
        billing.close(MAY, JUNE)
        self._ids |= set(Transaction.objects.values_list("id", flat=True))
        if failures := running.archive(ends_of_closed(JUNE)).failures:
            raise Violation("a calm run finishes", failures)
        self._require_each_transaction_once(JUNE)
        self._require_no_stray_file()
        self._require_closed_figures()
        self.counts.update(parts=Part.objects.count(), rewrites=sum(part.version - 1 for part in Part.objects.all()))
        self.counts["rounds that stayed"], won = Round.objects.count(), _won_by_grants()
        reported = self._time.happens(0.3) and _whole_report()
        restoring.require([Key.PLAYER.of(id) for id in Player.objects.values_list("id", flat=True)])
        self.counts["rounds archived"] = Round.objects.count() - self.counts["rounds that stayed"]
        self._require_the_old_rows()
        _require_same("a grant keeps its wins", won, _won_by_grants())
        if reported:
            _require_same("a report is what it was", reported, _whole_report())
        for month in MAY, JUNE:
            add_rates(last_day(month), **{CURRENCY: RATE})
        billing.invoice(MAY, JUNE)

    def _run(self, month):
        time = self._time
        time.set_clock()
        time.note(None, f"the archive runs through {month:%B}")
        try:
            running.archive(ends_of_closed(month))
        except (Killed, StoreError) as error:
            time.note(None, "the run ends:", type(error).__name__)
            self.counts["runs cut short"] += 1
            if self._store.is_failing and time.happens(0.7):
                time.within(5, self._run, month)
        self._require_each_transaction_once(APRIL)

    def _race(self, round_ids):
        time = self._time
        if self._store.is_failing and time.happens(0.4):
            self.late.aim_at(round_ids)
            self.counts["calls aimed at a run"] += 1
            if time.happens(0.15):
                time.within(1, self._run, APRIL)
            self._store.pause(3)

    def _report_in_the_storm(self):
        with suppress(Killed, Refusal):
            self._require_closed_figures()

    def _require_closed_figures(self):
        _require_same("a closed month is what it was", self._closed, _closed_figures())

    def _require_each_transaction_once(self, closed_through):
        filed = self._filed(
            "transactions", "id, greatest(created_at, decided_at) >= ?::TIMESTAMPTZ", _end_of(closed_through)
        )
        for id in (id for id, count in Counter(id for id, _ in filed).items() if count > 1):
            raise Violation("each transaction is in one current file", f"{id} is there twice")
        in_ledger = set(Transaction.objects.values_list("id", flat=True))
        self._ids |= {UUID(id) for wallet in self._history.wallets.values() for id in wallet.asked}
        if lost := self._ids - {id for id, _ in filed} - in_ledger:
            raise Violation("no transaction is lost", f"{min(lost)} is neither in the ledger nor in a file")
        for id in (id for id, is_recent in filed if is_recent and id not in in_ledger):
            raise Violation("only closed months leave the ledger", f"{id} has left")

    def _require_each_round_once(self):
        players = {(own.operator_id, own.name): own.id for own in Player.objects.all()}
        rounds = set(self._filed("rounds", "player_id, provider_round_id, id"))
        for operator_id, player, *own in Round.objects.values_list("operator", "player", "provider_round_id", "id"):
            rounds.add((players[operator_id, player], *own))
        for (_, name), count in Counter(round[:2] for round in rounds).items():
            if count > 1:
                raise Violation("no round is begun twice", f"there are {count} of {name}", [name])

    def _filed(self, table, columns, *parameters):
        current = File.objects.filter(table=table, state=File.State.CURRENT)
        if not (paths := [str(self._store.folder / file.path) for file in current]):
            return []
        return self._store.duckdb.execute(f"SELECT {columns} FROM read_parquet({paths})", parameters).fetchall()

    def _require_no_stray_file(self):
        stored = {str(path.relative_to(self._store.folder)) for path in self._store.folder.glob("*/*/*")}
        current = set(File.objects.filter(state=File.State.CURRENT).values_list("path", flat=True))
        if stored != current:
            raise Violation("the store has just the current files", sorted(stored ^ current))

    def _require_the_old_rows(self):
        """A round or a live bet may rightly have changed since. A finished transaction never does."""
        now = ledger_rows()
        for table in ("transactions", "attempts", "details"):
            for row in sorted(set(self._rows[table]) - set(now[table])):
                raise Violation("a round comes back as it was", f"{table} has lost {row}")


def _end_of(month):
    return max(ends_of_closed(month).values()).isoformat()


def _report(first, last, **options):
    with report(Parties(), Period(first, last, ZoneInfo("UTC")), **options) as made:
        return {name: list(map(list, section.rows)) for name, section in made.sections.items()} | {
            "digest": [made.heading["digest"]]
        }


def _closed_figures():
    """The exceptions are left out, since they are as things stand."""
    return _report(MARCH, last_day(APRIL), detail=True) | {"exceptions": []}


def _whole_report():
    """From the day after the storm began, so that it starts with open rounds."""
    return _report(APRIL, last_day(JUNE), detail=True, group_by="brand")


def _won_by_grants():
    return {"won": list(grants().order_by("id").values_list("grant_id", "won"))}


def _require_same(promise, these, those):
    for name, rows in these.items():
        if rows != those[name]:
            differing = [row for row in (*rows, *those[name]) if rows.count(row) != those[name].count(row)]
            raise Violation(promise, f"{name} differs in {differing[:2]}")
