from decimal import Decimal

from django.db import connection

from settlement import betting, payouts, store
from tests.support.studio import BANKER_WINS
from tests.support.world import UNBOUNDED, commit, session_of
from wallet.ledger import store as ledger_store
from wallet.models import Transaction
from wallet.rules import order
from wallet.rules.commands import RecordOutcome, Reply
from wallet.rules.records import Verdict


def place(player, count):
    """Returns their attempts, which nobody makes."""
    session = session_of(player)
    slips = [
        betting.Slip(
            session=session,
            transaction_id=f"{session.player}-{n}",
            table_code="bac-1",
            round_key="r1",
            wagers={"banker": Decimal("0.10")},
        )
        for n in range(count)
    ]
    return [attempt for result in betting.write(slips, UNBOUNDED, wait=True) for attempt in result.attempts]


def test_one_players_bets_are_paid_in_one_pass_over_the_round(studio, dealer, monkeypatch):
    dealer.open()
    yes = Reply(verdict=Verdict.APPLIED, balance=Decimal(1))
    commit(*(RecordOutcome(a.round_key, a.transaction_id, a, yes, 1) for a in place(studio.player(), 300)))
    dealer.close()
    dealer.result(BANKER_WINS)
    passes, advance = [], order.advance
    monkeypatch.setattr(order, "advance", lambda loaded: passes.append(advance(loaded)))

    payouts.pay_some(*payouts.rounds_owed(), None)

    assert (Transaction.objects.filter(operation="win").count(), len(passes)) == (300, 1)


def test_a_player_may_place_only_so_many_in_a_round(studio, dealer, monkeypatch):
    monkeypatch.setattr(betting, "MOST_BETS", 3)
    dealer.open()
    ann = studio.player()

    replies = [ann.bet(banker="1") for _ in range(4)]

    assert [reply.status for reply in replies] == [200, 200, 200, 422]
    assert "at most 3 bets in one round" in replies[-1]["message"]
    assert studio.player("bob").bet(banker="1").status == 200


def test_pending_bets_are_cancelled_with_a_bounded_number_of_locks_in_each_commit(studio, dealer, monkeypatch):
    dealer.open()
    for number in range(5):
        place(studio.player(f"player-{number}"), 1)
    monkeypatch.setattr(store, "CANCELS_PER_COMMIT", 2)
    held, save = [], ledger_store.save

    def count_locks(batch):
        with connection.cursor() as cursor:
            own = "locktype = 'advisory' AND objsubid = 1 AND pid = pg_backend_pid()"
            held.append(cursor.execute(f"SELECT count(*) FROM pg_locks WHERE {own}").fetchone()[0])
        save(batch)

    monkeypatch.setattr(ledger_store, "save", count_locks)

    dealer.result(BANKER_WINS)

    assert (Transaction.objects.filter(state="cancelled").count(), held) == (5, [2, 2, 1])
