import csv
import json

import pytest
from urllib3.exceptions import ProtocolError

from tests.support.partners import Partner, send
from tests.support.wallet import ScriptedWallet


class Caller(Partner):
    """Plays Croupier."""

    def __call__(self, operation, id, amount="10", of=None, **fields):
        body = {"player": "ann", "currency": "EUR", "round_id": "r1", "kind": "normal", "amount": amount}
        return self.post(f"/wallet/{operation}", body | {"transaction_id": id, "refers_to_transaction_id": of} | fields)

    def set_faults(self, **faults):
        return send("PUT", f"{self.url}/faults", json.dumps(faults))


@pytest.fixture
def start(tmp_path):
    started = []

    def start():
        for wallet in started:
            wallet.stop()
        started.append(ScriptedWallet("secret", tmp_path / "wallet.sqlite3"))
        return Caller(started[-1].url, "X-Operator-Id", "lucky", "secret")

    yield start
    started[-1].stop()


@pytest.fixture
def call(start):
    return start()


def test_it_replays_each_answer_unchanged_even_after_a_restart(start, call):
    first = [call("bet", "b1"), call("bet", "b2", "95")]
    call("win", "w1", "50")

    call = start()

    assert [reply.status for reply in first] == [200, 402]
    assert [call("bet", "b1"), call("bet", "b2", "95")] == first
    assert call("balance", None)["balance"] == "140"


def test_a_known_id_with_other_content_is_a_duplicate(call):
    call("bet", "b1")

    assert call("bet", "b1", "11").error == call("win", "b1").error == (409, "DUPLICATE_TRANSACTION")


def test_a_rollback_of_what_it_refused_or_never_got_moves_nothing_and_kills_the_id(call):
    call("bet", "refused", "500")

    for target, amount in (("refused", "500"), ("late", "10")):
        assert call("rollback", f"x-{target}", amount, of=target).json == {"balance": "100"}
        assert call("bet", target, amount).error == (409, "DUPLICATE_TRANSACTION")


def test_it_undoes_once_and_replays_that_answer(call):
    call("bet", "b1")
    first = call("rollback", "x1", of="b1")
    call("bet", "b2")

    assert call("rollback", "x2", of="b1") == first
    assert call("balance", None)["balance"] == "90"


def test_a_win_is_undone_however_negative_that_leaves_the_balance(call):
    call("win", "w1", "50")
    call("bet", "b1", "150")

    assert call("rollback", "x1", "50", of="w1")["balance"] == "-50"


def test_it_takes_wins_and_rollbacks_in_a_closed_round(call):
    call("bet", "b1")
    call("round-close", "c1")

    assert [call("win", "w1")["balance"], call("rollback", "x1", of="b1")["balance"]] == ["100", "110"]


def test_it_refuses_a_wrong_signature_or_a_bad_amount(call):
    assert call("bet", "b1", "-5").error == (400, "INVALID_REQUEST")
    call.secret = "guess"
    assert call("bet", "b1").error == (401, "UNAUTHORIZED")


def test_its_statement_has_each_applied_line_and_no_formula(call):
    call("bet", "b1", "0.00000001")
    call("bet", "refused", "500")
    call("rollback", "x1", of="b1")
    call("rollback", "x2", of="b1")
    call("win", "w1", player="=1+1")

    lines = list(csv.reader(send("GET", f"{call.url}/statement").body.decode().splitlines()))

    assert [line[:-1] for line in lines] == [
        ["transaction_id", "type", "amount", "currency", "player", "balance"],
        ["b1", "bet", "-0.00000001", "EUR", "ann", "99.99999999"],
        ["x1", "rollback", "0.00000001", "EUR", "ann", "100.00000000"],
        ["w1", "win", "10", "EUR", "'=1+1", "110"],
    ]


class TestFaults:
    def test_a_lost_answer_was_still_applied(self, call):
        call.set_faults(lose=1, operations=["bet"])

        with pytest.raises(ProtocolError):
            call("bet", "b1")
        assert call("balance", None)["balance"] == "90"

    def test_a_refusal_is_remembered(self, call):
        call.set_faults(refuse=1, code="SELF_EXCLUDED")
        first = call("win", "w1")
        call.set_faults()

        assert first["code"] == "SELF_EXCLUDED"
        assert call("win", "w1") == first

    def test_a_slow_wallet_misses_croupiers_deadline(self, world, seat, wallet):
        world.configure("lucky", bet_deadline_ms=100)
        send("PUT", f"{wallet.url}/faults", '{"slow": 1, "operations": ["bet"]}')

        assert seat.bet().error == (424, "WALLET_UNAVAILABLE")

    def test_a_bad_fault_is_named(self, call):
        assert "$.lose" in call.set_faults(lose=5)["message"]


def test_it_compares_amounts_by_value(call):
    assert call("win", "w1", "1.0") == call("win", "w1", "1.00")


def test_it_will_not_undo_a_rollback(call):
    call("bet", "b1")
    call("rollback", "x1", of="b1")

    assert call("rollback", "x2", of="x1").status == 400
    assert call("balance", None)["balance"] == "100"
