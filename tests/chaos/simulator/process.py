"""A Croupier process. The commits are the real ones, on a real PostgreSQL; only the waiting is simulated."""

from collections import defaultdict
from functools import partial

from django.db import transaction

from aggregator.archive import restoring
from settlement import betting, payouts
from settlement.due import overdue_tables, void_overdue_at
from tests.chaos.simulator.timeline import Killed, Violation
from wallet.archive_keys import Archived
from wallet.configuration import configuration
from wallet.delivery.concurrency import ConcurrencyLimit
from wallet.delivery.due import PAGE, find_due
from wallet.dialects import DIALECTS
from wallet.errors import Refusal
from wallet.ledger import commit
from wallet.ledger.writer import MOST_RESTORATIONS
from wallet.rules.commands import Answer, CallPool, Play, RecordOutcome, Reply, calls_in
from wallet.rules.records import ERASED, Verdict

LONGEST_GATHER_S = 0.4


def _tell(listener, command, answer):
    call = next(calls_in([command]), None)
    listener(answer.to(call, configuration.current()) if call else answer)


def _seeded_order(command):
    """A pseudonym comes from the database, and not from the seed."""
    key = command.round_key
    return getattr(command, "transaction_id", ""), key.player.partition(ERASED)[0], key.provider_round_id


class Process:
    def __init__(self, name, timeline, wallets):
        self.name, self._time, self._wallets = name, timeline, wallets
        self._awake_at_s, self.last_committed = 0, None
        self._restart()

    def submit(self, command, answer=None):
        """`answer` hears the caller's answer, unless the process dies first."""
        write = betting.write if isinstance(command, betting.Slip) else commit.write
        if not self._queues[write]:
            self._time.within(LONGEST_GATHER_S, self._commit_queue, write, self._life)
        self._queues[write].append((command, answer and partial(_tell, answer, command)))

    def transact(self, work):
        """Returns what `work` did, or None if the process died before the commit or before it could act on it."""
        time, self.last_committed = self._time, None
        if time.now_s < self._awake_at_s:
            return None
        time.set_clock()
        dies, is_committed = time.happens(time.weather.crash), time.happens(0.5)
        if dies and not is_committed:
            with transaction.atomic():
                work()
                transaction.set_rollback(True)
        else:
            self.last_committed = work()
        if dies:
            time.note(None, self.name, "dies", "after" if is_committed else "before", "a commit")
            self._restart()
            return None
        if time.happens(time.weather.pause):
            self._awake_at_s = time.now_s + time.random.uniform(0, 12)
            time.note(None, self.name, f"is paused until {self._awake_at_s:.3f} s")
        return self.last_committed

    def once(self, listener):
        """For the first of a call's answers and its deadline. Neither is heard if the process has died since."""
        life, is_out = self._life, [True]
        return lambda reply: is_out and is_out.pop() and life is self._life and listener(reply)

    def sweep(self):
        self._time.set_clock()
        due, _ = find_due(dict.fromkeys(configuration.current().operators, PAGE))
        for command in sorted(due, key=_seeded_order):
            self.submit(command)
        for table in sorted(overdue_tables(), key=lambda table: table.pk):
            self.transact(partial(void_overdue_at, table))
        for round_id in sorted(payouts.rounds_owed()):
            self._pay(round_id)

    def restore(self, keys, subject=None):
        """Says whether it could."""
        time, life = self._time, self._life
        began_s = time.now_s
        try:
            failures = restoring.restore(keys)
        except Killed:
            time.note(None, self.name, "dies during a restoration")
            self._restart()
            return False
        names = sorted(key.rpartition("/")[2] for key in keys)
        time.note(subject, self.name, "fails to restore" if failures else "restores", *names)
        if failures and time.now_s == began_s:  # A fault of the store takes time.
            raise Violation("a sound archive turns nobody away", sorted(failures), [subject])
        return not failures and life is self._life

    def _pay(self, round_id):
        try:
            progress = self.transact(lambda: payouts.pay_some(round_id, self._concurrency))
        except Archived as archived:
            self._time.within(1, self.restore, archived.keys)
            return
        if progress:
            for attempt in progress.attempts:
                self._begin(attempt)
            if not progress.is_finished:
                self._time.within(1, self._pay, round_id)

    def _restart(self):
        self._life, self._concurrency = object(), ConcurrencyLimit()
        self._queues, self._watchers = defaultdict(list), defaultdict(list)

    def _commit_queue(self, write, life):
        if life is not self._life:
            return
        if (pause_s := self._awake_at_s - self._time.now_s) > 0:
            self._time.after(pause_s + 1e-3, self._commit_queue, write, life)
            return
        jobs = self._queues.pop(write)
        results = self.transact(lambda: write([command for command, _ in jobs], self._concurrency, wait=False))
        for job, result in zip(jobs, results, strict=True) if results else ():
            if result is None:
                self._time.within(LONGEST_GATHER_S, self._commit_alone, write, life, *job)
            else:
                self._act_on(result, *job)

    def _commit_alone(self, write, life, command, answer):
        """As the writer does with what its batch left out. Here that is always for the archive."""
        time, restored_at_s = self._time, None
        subject = getattr(command, "player_round", command.round_key).provider_round_id
        for _ in range(MOST_RESTORATIONS + 1):
            if life is not self._life:
                return
            is_just_restored = time.now_s == restored_at_s
            try:
                results = self.transact(lambda: write([command], self._concurrency, wait=True))
            except Archived as archived:
                if is_just_restored:
                    raise Violation("one restoration is enough", sorted(archived.keys), [subject]) from None
                restored_at_s, refusal = time.now_s, archived
                if self.restore(archived.keys, subject):
                    continue
                break
            if results:
                self._act_on(results[0], command, answer)
            return
        if answer and life is self._life:
            answer(Answer.of_refusal(refusal))

    def _act_on(self, result, command, answer):
        listeners = [answer] if answer else []
        if isinstance(command, RecordOutcome):
            self._concurrency.release(command.attempt.call.operator, command.attempt.call.pool)
            listeners = self._watchers.pop(command.transaction_id, [])
        for attempt in result.attempts:
            self._begin(attempt)
        if not isinstance(command, Play) and any(one.transaction_id == result.watch_id for one in result.attempts):
            self._watchers[result.watch_id] += listeners
        else:
            for listener in listeners:
                listener(result.answer)

    def _begin(self, attempt):
        time, call = self._time, attempt.call
        dialect = DIALECTS[call.operator.dialect]

        @self.once
        def end(reply):
            if call.pool is CallPool.BET:
                self._concurrency.count_bet(call.operator, time.moment(), answered=reply.verdict is not Verdict.UNKNOWN)
            time.note(
                attempt.round_key.provider_round_id, self.name, "hears", reply.verdict, attempt.transaction_id[-6:]
            )
            self.submit(RecordOutcome(attempt.round_key, attempt.transaction_id, attempt, reply, 1))

        def answered(status, body):
            end(dialect.reply(call, status, body))

        try:
            self._wallets[call.operator.code].send(attempt, dialect.request(call), answered)
        except Refusal as unsendable:  # It was recorded under another dialect.
            self._wallets[call.operator.code].contradicted.add(attempt.transaction_id)
            time.after(0, end, Reply(verdict=Verdict.REFUSED, code=unsendable.code))
        time.after(call.deadline_ms / 1000, end, Reply(verdict=Verdict.UNKNOWN))
