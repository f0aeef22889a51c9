"""What must be true after each history."""

from collections import Counter, defaultdict
from datetime import timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from aggregator.reconciliation.report.contents import report
from aggregator.reconciliation.scope import Parties, Period
from settlement.models import Payout, TableRound
from tests.chaos.simulator.games import move_of, worth_of
from tests.chaos.simulator.tables import net_of
from tests.chaos.simulator.timeline import START, Violation
from tests.chaos.simulator.units import COARSEST_STEP, LEDGER_STEP
from wallet.errors import Code
from wallet.models import Transaction
from wallet.monitoring import operator_alerts
from wallet.rules.records import Operation, Resolution, RoundKey


def stuck(history, *, staff_have_helped):
    """Why the history is not at rest, if it is not: it may wait only behind an operation that staff can see."""
    rows = Transaction.objects.filter(state__in=["pending", "attention"])
    waiting = list(rows.values_list("state", "operator__code", "round__provider_round_id", "round__player", "id"))
    alerted = {cause.party for cause in operator_alerts.causes() if cause.kind == "attention"} if waiting else ()
    excused = {
        (round, player)
        for state, operator, round, player, _ in waiting
        if state == "attention" and operator in alerted and not staff_have_helped
    }
    promise = "nothing waits for ever"
    for state, _, round, player, id in waiting:
        if (round, player) not in excused:
            return Violation(promise, f"{id} is still {state}", [round])
    for call in history.calls:
        if call.told is None and (call.key.provider_round_id, call.key.player) not in excused:
            return Violation(promise, f"{call.name} has no final answer", [call.key.provider_round_id])
    if Payout.objects.exists() or TableRound.objects.exclude(void_at=None).exists():
        return Violation(promise, "a table round is neither paid nor voided")
    if not all(table.is_quiet for table in history.tables):
        return Violation(promise, "an event is not acked")
    return history.grants.stuck()


def check(history):
    moves = {id: amount for wallet in history.wallets.values() for id, amount in wallet.moves().items()}
    rows = Transaction.objects.values_list("id", *(f"round__{name}" for name in RoundKey._fields))
    rounds, nets = {str(id): RoundKey(*key) for id, *key in rows}, defaultdict(Decimal)
    for id, amount in moves.items():
        if id not in rounds:
            raise Violation("the ledger has all that moved", f"the wallet has {id}, of {amount}")
        nets[rounds[id]] += amount
    remedies = Transaction.objects.exclude(resolves_as=None).values_list("id", "target_id")
    undone_by_remedies = {str(id): str(target_id) for id, target_id in remedies}
    for wallet in history.wallets.values():
        _nothing_moved_twice(wallet, wallet.contradicted | {*undone_by_remedies, *undone_by_remedies.values()})
        _each_round_keeps_its_unit_and_brand(wallet)
    _fine_amounts_wait_for_staff(history.games.calls)
    for id, target_id in undone_by_remedies.items():
        moves[target_id] = moves.get(target_id, 0) + moves.pop(id, 0)
    _each_yes_is_in_the_wallet(history, moves)
    for key in history.games.rounds:
        _require_net("the provider's books agree with the wallet", key, nets.pop(key, 0), {history.games.net(key)})
    history.protocols.check(history.wallets.values(), nets)
    for table in history.tables:
        _live_bets_are_paid_as_dealt(table, nets)
    if strays := {key: net for key, net in nets.items() if net}:
        raise Violation("nothing moves unasked", strays, [key.provider_round_id for key in strays])
    _ggr_is_the_players_loss(history, -sum(moves.values()))
    history.grants.check(history.wallets.values())
    history.controls.check()


def _nothing_moved_twice(wallet, in_doubt):
    """The wallet would ignore a second rollback of one target. Croupier leans on that only where it cannot know."""
    taken = Counter()
    for id, (key, asked) in wallet.asked.items():
        if id not in in_doubt and ((id in wallet.answers and wallet.answers[id].status == 200) or id in wallet.by_hand):
            what = asked.refers_to_transaction_id if asked.operation is Operation.ROLLBACK else None
            taken[key, asked.operation, what or asked.provider_transaction_id or id] += 1
    for (key, operation, what), count in taken.items():
        if count > 1:
            raise Violation("nothing moves twice", f"{count} times the {operation} of {what}", [key.provider_round_id])


def _each_round_keeps_its_unit_and_brand(wallet):
    first = {}
    for id, (key, _) in wallet.asked.items():
        is_applied = id in wallet.answers and wallet.answers[id].status == 200
        if is_applied and first.setdefault(key, wallet.labels[id]) != wallet.labels[id]:
            details = f"{first[key]} became {wallet.labels[id]}"
            raise Violation("a round keeps its unit and brand", details, [key.provider_round_id])


def _fine_amounts_wait_for_staff(calls):
    unasked = Transaction.objects.filter(operation=Operation.WIN, reissue_of=None, attempts__gt=0)
    sent_unasked = set(unasked.values_list("provider_transaction_id", flat=True))
    # One that its provider took back while it waited for staff is not owed, and its repeat hears why it waited.
    taken_back = Transaction.objects.filter(operation=Operation.WIN, resolution=Resolution.ROLLED_BACK)
    not_owed = set(taken_back.values_list("provider_transaction_id", flat=True))
    for call in calls:
        subjects, operation = [call.key.provider_round_id], call.command.operation
        if operation is Operation.WIN and call.told.code is Code.INVALID_REQUEST and call.name not in not_owed:
            raise Violation("nothing owed is lost", f"{call.name} was turned away: {call.told.message}", subjects)
        is_too_fine = operation in (Operation.BET, Operation.WIN) and worth_of(call.command) % LEDGER_STEP
        if is_too_fine and (call.is_agreed if operation is Operation.BET else call.name in sent_unasked):
            raise Violation("only staff round an amount", f"{call.name} went to the wallet", subjects)


def _each_yes_is_in_the_wallet(history, moves):
    answers = {id: answer for wallet in history.wallets.values() for id, answer in wallet.answers.items()}
    idle = {id: heard for wallet in history.wallets.values() for id, heard in wallet.idle_answers.items()}
    for call in history.games.calls:
        told, subjects = call.told, [call.key.provider_round_id]
        if call.is_agreed and call.command.operation in (Operation.BET, Operation.WIN):
            heard = idle.get(told.transaction_id, [])
            if moves.get(told.transaction_id, 0 if heard else None) != move_of(call.command):
                raise Violation("nothing owed is lost", f"{call.name} was confirmed, and did not move so", subjects)
            if call.told_in != call.command.currency:
                raise Violation("a call is answered in its own unit", f"{call.name} heard {call.told_in}", subjects)
            if told.balance is None:
                continue
            said = (one for one in [*heard, answers.get(told.transaction_id)] if one and one.status == 200)
            if not any(0 <= Decimal(one.body["balance"]) - told.balance < COARSEST_STEP for one in said):
                raise Violation(
                    "the provider hears the wallet's balance", f"{call.name} heard {told.balance}", subjects
                )


def _live_bets_are_paid_as_dealt(table, nets):
    agreed = [call.told.transaction_id for call in table.calls if call.is_agreed]
    rows = Transaction.objects.filter(id__in=agreed).values_list("id", "created_at", "decided_at")
    times_s = {str(id): [(at - START) / timedelta(seconds=1) for at in moments] for id, *moments in rows}
    for round in table.rounds.values():
        endings = round.endings()
        for key, calls in table.bets_by_player(round).items():
            bets = {call: times_s[call.told.transaction_id] for call in calls if call.is_agreed}
            for call, (_, confirmed_at_s) in bets.items():
                if confirmed_at_s > (round.revealed_at_s() or confirmed_at_s):
                    raise Violation("nobody bets on what is known", call.name, [key.provider_round_id])
            in_time = [call.command for call, (placed_at_s, _) in bets.items() if not round.is_late(placed_at_s)]
            due = {winner: sum(net_of(slip, winner) for slip in in_time) for winner in endings}
            _require_net("a live bet is paid as its round ended", key, net := nets.pop(key, 0), set(due.values()))
            endings = {winner for winner in endings if due[winner] == net}  # One ending must explain every player.


def _require_net(promise, key, net, allowed):
    if net not in allowed:
        details = f"{key.player} has {net} from {key.provider_round_id}, and is due {' or '.join(map(str, allowed))}"
        raise Violation(promise, details, [key.provider_round_id])


def _ggr_is_the_players_loss(history, loss):
    with report(Parties(), Period(START.date(), history.time.moment().date(), ZoneInfo("UTC"))) as made:
        section = made.sections["by_currency"]
        ggr = sum(row[section.columns.index("ggr")] for row in section.rows)
    if ggr != loss:
        raise Violation("GGR is the players' loss", f"the report has {ggr}, and they lost {loss}")
