from decimal import Decimal

import pytest

from aggregator.providers.evolution.callbacks import status_of
from aggregator.providers.registry import DIALECTS
from aggregator.provisioning import file
from tests.support.partners import meanwhile
from tests.support.wallet import answer, fail, lose_answer, refuse, work
from wallet.errors import Code
from wallet.models import Round, Transaction
from wallet.rules.commands import Answer

OK, SETTLED, UNKNOWN, TEMPORARY = "OK", "BET_ALREADY_SETTLED", "BET_DOES_NOT_EXIST", "TEMPORARY_ERROR"
FINAL, INVALID = "FINAL_ERROR_ACTION_FAILED", "INVALID_PARAMETER"


@pytest.fixture
def provider_dialect():
    return "evolution"


def statuses(*answers):
    return [said["status"] for said in answers]


def moved(wallet):
    return [name for name in wallet.operations if name != "balance"]


def test_a_check_gives_the_session_back_and_a_balance_is_rounded_down_exactly(seat, wallet):
    check = {"sid": seat.session, "userId": seat.user_id, "uuid": "u1", "channel": {"type": "P"}}
    assert seat.post("check", check) == {"status": OK, "sid": seat.session, "uuid": "u1"}
    assert seat.post("check", check | {"sid": "other"}) == {"status": "INVALID_SID", "sid": None, "uuid": "u1"}

    wallet.script("balance", answer(200, {"balance": "123456789012345.1234569"}))
    said = seat.ask("balance", uuid="u2")
    assert said == {"status": OK, "uuid": "u2", "balance": Decimal("123456789012345.123456"), "bonus": 0}


def test_an_amount_reaches_the_wallet_with_every_digit(seat, wallet):
    seat.debit(amount="0.000001")
    seat.credit(amount="123456789012.123457")

    assert [call["amount"] for call in wallet.calls] == ["0.000001", "123456789012.123457"]


class TestEachDebitEndsOnce:
    def test_by_its_credit(self, seat, wallet):
        assert statuses(seat.debit(), seat.debit(), seat.credit()) == [OK] * 3

        late = [seat.credit(), seat.credit("c2"), seat.credit("c3", amount="99"), seat.cancel()]

        assert {(said["status"], said["balance"]) for said in late} == {(SETTLED, 115)}
        assert (seat.debit()["status"], moved(wallet)) == (OK, ["bet", "win"])

    def test_by_its_cancel_which_returns_what_was_taken(self, seat, wallet):
        assert statuses(seat.debit(), seat.cancel(amount="99")) == [OK, OK]

        assert statuses(seat.cancel(), seat.credit(), seat.debit()) == [SETTLED, SETTLED, FINAL]
        assert (moved(wallet), wallet.balance()) == (["bet", "rollback"], 100)

    def test_and_a_cancel_under_another_reference_undoes_nothing(self, seat, wallet):
        seat.debit()
        seat.credit()
        seat.payout("p1", game={"id": "r1"})

        assert statuses(*(seat.cancel(id, "other") for id in ("d1", "c1", "p1"))) == [INVALID] * 3
        assert moved(wallet) == ["bet", "win", "win"]

    @pytest.mark.parametrize("ending", ["credit", "cancel"])
    def test_and_no_other_ending_is_told_so_until_the_wallet_has_the_first(self, world, seat, wallet, ending):
        seat.debit()
        is_down = True
        wallet.script(
            {"credit": "win", "cancel": "rollback"}[ending], *[lambda *call: (fail if is_down else work)(*call)] * 9
        )

        assert statuses(getattr(seat, ending)(), seat.credit("c2"), seat.cancel()) == [TEMPORARY] * 3
        is_down = False
        world.sweep_after(seconds=60)

        assert statuses(seat.credit(), seat.credit("c2"), seat.cancel()) == [SETTLED] * 3
        assert wallet.balance() == {"credit": 115, "cancel": 100}[ending]


def test_an_unknown_debit_is_not_paid_and_its_cancel_keeps_it_out(seat, wallet):
    told = [seat.credit("c0", "ref0"), seat.cancel(), seat.cancel(), seat.credit(), seat.debit()]

    assert [(said["status"], said["balance"]) for said in told] == [(UNKNOWN, 100)] * 4 + [(FINAL, 100)]
    assert moved(wallet) == []


def test_a_refused_debit_has_nothing_to_pay_or_return(seat, wallet):
    assert statuses(seat.debit(amount="500"), seat.credit(), seat.cancel()) == ["INSUFFICIENT_FUNDS", UNKNOWN, UNKNOWN]
    assert moved(wallet) == ["bet"]


def test_a_debit_that_croupier_has_returned_is_not_paid_and_its_cancel_succeeds(world, seat, wallet):
    wallet.script("bet", lose_answer)
    assert statuses(seat.debit(), seat.debit()) == [TEMPORARY] * 2
    world.deliver_all()

    assert statuses(seat.credit(), seat.cancel(), seat.cancel()) == [UNKNOWN, OK, SETTLED]
    assert (moved(wallet), wallet.balance()) == (["bet", "rollback"], 100)


class TestRaces:
    @pytest.mark.parametrize(
        ("ending", "outcome", "told", "balance"),
        [
            ("credit", None, [OK, OK], 115),
            ("credit", refuse(), ["ACCOUNT_LOCKED", UNKNOWN], 100),
            ("credit", lose_answer, [TEMPORARY, UNKNOWN], 100),
            ("cancel", None, [OK, OK], 100),
            ("cancel", refuse(), ["ACCOUNT_LOCKED", UNKNOWN], 100),
            ("cancel", lose_answer, [TEMPORARY, OK], 100),
        ],
    )
    def test_an_ending_waits_for_a_debit_that_is_at_the_wallet(
        self, world, seat, wallet, ending, outcome, told, balance
    ):
        held = wallet.hold("bet", outcome)
        debit = meanwhile(seat.debit)
        held.wait()
        ended = meanwhile(getattr(seat, ending))
        world.recorded({"credit": "c1", "cancel": "croupier:rollback:d1"}[ending])
        assert moved(wallet) == ["bet"]

        held.release()

        assert statuses(debit.result(), ended.result()) == told
        world.deliver_all()
        assert wallet.balance() == balance

    def test_of_many_endings_at_two_servers_one_moves_money(self, world, other_web, seat, wallet):
        seat.debit()
        servers = [seat, seat.via(other_web.url)]

        endings = [meanwhile(servers[n % 2].credit, f"c{n // 2}") for n in range(6)]
        endings += [meanwhile(server.cancel) for server in servers]

        assert sorted(statuses(*(ending.result() for ending in endings))) == [SETTLED] * 7 + [OK]
        assert (moved(wallet), wallet.balance()) in [(["bet", "win"], 115), (["bet", "rollback"], 100)]


def test_a_credit_may_cover_several_debits_and_the_round_closes_only_when_idle(world, seat, wallet):
    told = [seat.debit(), seat.debit("d2", "ref2"), seat.credit(amount="50"), seat.debit("d3", "ref3")]
    assert statuses(*told, seat.credit("c3", "ref3", "0")) == [OK] * 5
    bets = [call["transaction_id"] for call in wallet.got("bet")]
    assert [call["refers_to_transaction_id"] for call in wallet.got("win")] == [bets[0], bets[2]]

    world.sweep_after(minutes=29)
    assert Round.objects.get().closed_at is None
    world.sweep_after(minutes=1)
    world.deliver_all()
    assert (wallet.operations[-1], wallet.balance()) == ("round-close", 120)


def test_staff_may_choose_the_idle_time_and_must_list_the_studios_addresses():
    provider = {"code": "studio", "dialect": "evolution", "secrets": ["s"], "auto_close_after_seconds": 90}

    plan, problems = file.examined({"providers": [provider | {"api_url": "https://studio.example"}]})

    assert plan.providers[0].auto_close_after_seconds == 90
    assert sorted(problem.path[-1] for problem in problems) == ["allowed_ips", "api_token", "login"]


class TestTables:
    def test_a_player_moves_between_them_and_an_unknown_one_is_the_sessions(self, seat, wallet):
        seat.debit(table="silver-reels")
        seat.debit("d2", "ref2", round_id="r2", table="opened-today")

        assert [call["game"] for call in wallet.got("bet")] == ["silver-reels", "gold-reels"]

    def test_under_a_country_rule_an_unknown_one_takes_no_debit_and_is_still_paid(self, world, wallet):
        seat = world.seat(country="DE")
        seat.debit(table="opened-today")
        world.configure("spinworks", blocked_countries=["US"])

        assert seat.debit("d2", "ref2", table="opened-today")["status"] == INVALID
        assert seat.credit(table="opened-today")["status"] == OK
        assert moved(wallet) == ["bet", "win"]


def test_a_payout_is_a_jackpot_or_a_promotion_with_or_without_a_round(world, seat, wallet):
    seat.debit()
    world.advance(hours=5)
    in_round = {"game": {"id": "r1", "details": None}}

    told = [seat.payout("p1", type="JackpotWin", **in_round), seat.payout("p2"), seat.payout("p3", game=None, sid="")]

    assert statuses(*told, seat.payout("p2"), seat.payout("p2", "26")) == [OK] * 4 + [INVALID]
    assert [(call["kind"], call["round_closed"]) for call in wallet.got("win")] == [
        ("jackpot", False),
        *[("promo", True)] * 2,
    ]
    assert wallet.got("win")[0]["round_id"] == wallet.got("bet")[0]["round_id"]
    assert wallet.balance() == 165


def test_what_is_owed_needs_no_session(seat):
    seat.debit()
    seat.debit("d2", "ref2")

    assert statuses(seat.credit(sid=None), seat.cancel("d2", "ref2", sid="")) == [OK, OK]


def test_a_wrong_call_gets_the_protocols_status_and_records_nothing(world, seat):
    wrong_fields = [
        {"userId": world.seat("bob").user_id},
        {"userId": None},
        {"sid": None},
        {"currency": "e u r"},
        {"amount": "-1"},
        {"amount": "0.123456789"},
        {"ref": ""},
        {"game": {"id": "r1"}},
        {"game": []},
        {"transaction": {"id": "d1", "refId": "ref1", "amount": True}},
    ]
    assert {seat.debit(**wrong)["status"] for wrong in wrong_fields} == {INVALID}
    assert {seat.post("credit", body)["status"] for body in (b"", b"[]", b'{"uuid": "\\ud800"}')} == {INVALID}
    assert seat.debit(sid="unknown")["status"] == "INVALID_SID"
    wrong_tokens = ["", "authToken=", "authToken=cardhouse-secret", "authToken=%ff%00", "xauthToken=spinworks-secret"]
    assert {seat.debit(query=query)["status"] for query in wrong_tokens} == {"INVALID_TOKEN_ID"}
    assert not Transaction.objects.exists()


def test_any_secret_serves_however_a_url_writes_it_but_not_that_of_another_dialect(world, seat):
    world.configure("spinworks", secrets=["old", "a+b/c= d"])
    queries = ["authToken=old", "x=1&authToken=a+b/c=%20d", "authToken=a%2Bb%2Fc%3D+d"]
    assert {seat.ask("balance", query)["status"] for query in queries} == {OK}

    world.configure("spinworks", dialect="native", allow_dialect_change=True)
    assert seat.ask("balance", "authToken=old")["status"] == "INVALID_TOKEN_ID"


@pytest.mark.parametrize("route", DIALECTS["evolution"].routes, ids=lambda route: route.path.rpartition("/")[2])
def test_no_refusal_reads_as_a_success_and_nothing_unfinished_as_final(route):
    for code in Code:
        for is_repeat in (False, True):
            status = status_of(route.operation, Answer(code=code, is_repeat=is_repeat))
            assert status not in (OK, SETTLED)
            assert (status == TEMPORARY) == (code.status >= 500 or code is Code.WALLET_UNAVAILABLE)


def test_a_cancels_id_cannot_be_one_of_the_studios(seat, wallet):
    assert statuses(seat.debit(), seat.debit("croupier:rollback:d1", "ref2"), seat.cancel()) == [OK] * 3
    assert wallet.balance() == 90


def test_the_studios_statement_matches_by_the_ids_that_it_knows(seat, finance):
    seat.debit()
    seat.credit()
    seat.debit("d2", "ref2")
    seat.cancel("d2", "ref2")
    lines = [("d1", "debit", 10), ("c1", "credit", 25), ("d2", "debit", 10), ("d2", "cancel", 10)]
    statement = [["transaction_id", "type", "amount", "currency"], *([*line, "EUR"] for line in lines)]

    assert finance.differences(statement, "--provider=spinworks") == []
    assert finance.differences(statement[:-1], "--provider=spinworks") != []
