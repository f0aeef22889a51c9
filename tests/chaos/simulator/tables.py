"""A studio's table and its players. It works out what each should end with by the rules, and asks Croupier nothing."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

from ingest import messages, pipeline, streams
from settlement.betting import Slip
from settlement.models import TableRound
from tests.chaos.simulator.games import Call
from tests.support.studio import BANKER_WINS, PLAYER_WINS, TIE

VOID_AFTER_S, CORRECTION_WINDOW_S, CLOSE_GRACE_S = 40, 1800, 0.5
RESULTS = (PLAYER_WINS, BANKER_WINS, TIE)
RETURNS = {"player": {"P": 2, "T": 1}, "banker": {"B": Decimal("1.95"), "T": 1}, "tie": {"T": 9}}


@dataclass
class Round:
    key: str
    is_trusted: bool
    bets: list = field(default_factory=list)
    applied: list = field(default_factory=list)  # when, what, the winner that it names, and whether it is sound
    closed_at_s: float | None = None  # by the dealer's clock, once the close has been applied

    def endings(self):
        """The winners that it may end on. None stands for a void."""
        winner = settled_at_s = None
        had_gap = False
        for at_s, what, named, is_sound in self.applied:
            is_in_time = winner is None or self.is_trusted or at_s - settled_at_s <= CORRECTION_WINDOW_S
            is_believed = is_in_time and (is_sound or self.is_trusted) and (winner is not None or not had_gap)
            had_gap |= what == "gap"
            if what == "staff void" or (what == "round.cancel" and is_in_time):
                return {None}
            if what == "staff settle" or (what in ("round.result", "round.correct") and is_believed):
                winner, settled_at_s = named, settled_at_s or at_s
        # A result that came after the round's time was up may or may not have beaten the sweep.
        return {winner, None} if winner and settled_at_s > self.applied[0][0] + VOID_AFTER_S - 10 else {winner}

    def is_late(self, placed_at_s):
        return self.closed_at_s is not None and placed_at_s > self.closed_at_s + CLOSE_GRACE_S

    def revealed_at_s(self):
        revealing = ("round.card", "round.result", "round.correct", "round.cancel", "staff void", "staff settle")
        return min((at_s for at_s, what, *_ in self.applied if what in revealing), default=None)


def net_of(slip, winner):
    return sum(stake * (RETURNS[zone].get(winner, 0) - 1) for zone, stake in slip.wagers.items()) if winner else 0


class Table:
    def __init__(self, timeline, webs, code, source, sessions):
        self.code, self.rounds = code, {}
        self._time, self._webs, self._source, self._sessions = timeline, webs, source, sessions
        self._seq, self._unacked, self._is_sending = 0, [], False
        self._facts = {}  # by seq

    @property
    def calls(self):
        return [call for round in self.rounds.values() for call in round.bets]

    @property
    def is_quiet(self):
        return not self._unacked

    def bets_by_player(self, round):
        own = defaultdict(list)
        for call in round.bets:
            own[call.key].append(call)
        return own

    def stored_rounds(self):
        return TableRound.objects.filter(table__entry__code=self.code).select_related("table__entry").order_by("key")

    def beat(self):
        beat = messages.Heartbeat(self._time.moment(), {})
        self._time.carry(self._at_a_web, lambda: streams.beat(self._source, None, beat, self._time.moment()))

    def deal(self, most_bets):
        time, random = self._time, self._time.random
        key = f"r{len(self.rounds)}"
        round = self.rounds[key] = Round(key, self._source.trust == "trusted")
        self._emit(round, "round.open", {"closesAt": time.moment(time.now_s + 8).isoformat()})
        for _ in range(random.randint(1, most_bets)):
            time.within(7, self._bet, round)
        at_s, result = random.uniform(4, 8), random.choice(RESULTS)
        for type, data in (("round.close", {}), ("round.card", {"position": "P1", "card": result["cards"]["P1"]})):
            if time.happens(0.8):
                time.after(at_s, self._emit, round, type, data)
            at_s += random.uniform(0.01, 1.5)
        if time.happens(0.04):
            time.within(10, self._lose_events)
        is_stated = False
        for rev in range(1, random.choice([1, 2, 2, 2, 3, 3, 4, 5])):
            if time.happens(0.15):
                time.after(at_s, self._emit, round, "round.cancel", {})
            else:
                is_sound = time.happens(0.8)
                stated = result if is_sound else result | {"winner": "B" if result["winner"] == "P" else "P"}
                data = {"rev": rev, "complete": True, "result": stated}
                time.after(at_s, self._emit, round, "round.correct" if is_stated else "round.result", data, is_sound)
                is_stated = True
            at_s += random.choice([0.1, 1, 5, 20, 60, CORRECTION_WINDOW_S + 100])
            result = random.choice(RESULTS)

    def correct(self, round):
        """Long after it was dealt."""
        if self._time.happens(0.2):
            self._emit(round, "round.cancel", {})
        else:
            data = {"rev": 10 + self._seq, "complete": True, "result": self._time.random.choice(RESULTS)}
            self._emit(round, "round.correct", data)

    def record(self, round, what, winner=None, is_sound=True):
        round.applied.append((self._time.now_s, what, winner, is_sound))
        self._time.note(f"{self.code}/{round.key}", what, winner, "" if is_sound else "(unsound)", "is applied")

    def _bet(self, round):
        random = self._time.random
        wagers = {zone: Decimal(random.randint(1, 9)) for zone in random.sample(list(RETURNS), random.randint(1, 2))}
        name, session = f"{self.code}-{round.key}-bet-{len(round.bets)}", random.choice(self._sessions)
        slip = Slip(session=session, transaction_id=name, table_code=self.code, round_key=round.key, wagers=wagers)
        round.bets.append(Call(self._time, self._webs, slip, slip.player_round, name))
        round.bets[-1].send()

    def _emit(self, round, type, data, is_sound=True):
        self._seq += 1
        numbers = {"v": 1, "seq": self._seq, "prev": self._seq - 1, "ts": self._time.moment().isoformat()}
        names = {"type": type, "table": self.code, "game": "baccarat", "roundKey": round and round.key}
        self._facts[self._seq] = (round, type, data.get("result", {}).get("winner"), is_sound, self._time.now_s)
        self._unacked.append(numbers | names | {"data": data})
        self._send()
        if not self._is_sending:
            self._is_sending = True
            self._time.after(2, self._keep_sending)

    def _lose_events(self):
        self._unacked.clear()
        self._emit(None, "table.snapshot", {"gap": True})

    def _keep_sending(self):
        self._is_sending = bool(self._unacked)
        if self._unacked:
            self._send()
            self._time.after(2, self._keep_sending)

    def _send(self):
        """As one message, or as one for each event. Either way they share a commit."""
        batches = [[event] for event in self._unacked] if len(self._unacked) % 2 else [self._unacked]
        self._time.carry(self._receive, [json.dumps({"events": events}).encode() for events in batches])

    def _at_a_web(self, work):
        web = self._time.random.choice(self._webs)
        return web.transact(work), web.last_committed

    def _receive(self, bodies):
        batches = [pipeline.Batch.read(None, body) for body in bodies]
        answered, committed = self._at_a_web(lambda: pipeline.receive(self._source, batches))
        for verdict in (verdict for checked in committed or () for verdict in checked.verdicts):
            if verdict["verdict"] in ("accepted", "RESULT_INCONSISTENT"):
                self._note_applied(*self._facts[verdict["seq"]])
        if acks := [checked.acks[self.code] for checked in answered or () if checked.acks]:
            self._time.carry(self._acked, acks[-1])

    def _note_applied(self, round, type, winner, is_sound, stamped_s):
        if round is None:
            for begun in self.rounds.values():
                if begun.applied:
                    self.record(begun, "gap")
            return
        self.record(round, type, winner, is_sound)
        if type == "round.close":
            round.closed_at_s = stamped_s

    def _acked(self, seq):
        self._unacked = [event for event in self._unacked if event["seq"] > seq]
