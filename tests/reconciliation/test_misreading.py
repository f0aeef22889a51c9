"""Statements that could be taken to say what they do not."""

import pytest

from tests.support import remedies
from tests.support.wallet import lose_answer, refuse
from wallet.models import Transaction

PROVIDER = "--provider=spinworks"
LINES = [("b1", "bet", 10), ("w1", "win", 1500), ("b2", "bet", 20), ("x2", "rollback", 20), ("b3", "bet", 5)]
LINES += [("w3", "win", 7)]


@pytest.fixture
def played(world):
    seat = world.seat("Zoë")
    for id, type, amount in LINES:
        seat.rollback(id, of="b2") if type == "rollback" else seat.call(type, id, amount=str(amount), currency="EUR")
    return seat


def statement(header="amount", cells="{amount}", **changed):
    """Every line has these cells after its id and type, unless its id is given others."""
    rows = (f"{id},{type},{changed.get(id, cells).format(amount=amount)}\n" for id, type, amount in LINES)
    return f"id,type,{header}\n{''.join(rows)}"


def sided(*cells):
    return "id,debit,credit\n" + "".join(f"{id},{pair}\n" for (id, *_), pair in zip(LINES, cells, strict=True))


@pytest.fixture
def found(finance):
    return lambda statement, *options: finance.differences(statement, PROVIDER, *options)


@pytest.mark.usefixtures("played")
class TestAStatus:
    def test_of_failed_on_money_that_moved_here_is_a_difference_in_any_period(self, finance):
        failed = statement("amount,Status", "{amount},Completed", w1="1500,FAILED")

        for days in (), ("--from=2027-02-01", "--to=2027-02-01"):
            outcome = finance.reconcile(failed, PROVIDER, *days)
            assert [(d["kind"], d["row"]) for d in outcome["differences"]] == [("status_mismatch", 3)]
            assert (outcome["matched"], outcome["net"]) == (5, {"EUR": "1500.00"})

    def test_of_failed_is_no_difference_if_nothing_moved_or_a_retry_was_applied(self, played, wallet, found, refusal):
        wallet.script("bet", refuse())
        played.bet("b4", "900")
        failures = "b4,bet,900,declined\nunknown,bet,,rejected\nw1,win,1500,error\n"

        assert found(statement("amount,status", "{amount},ok") + failures) == []
        assert "give --from and --to" in refusal("id,type,amount,status\nunknown,bet,1,failed")

    def test_that_is_not_known_needs_the_option(self, found, refusal):
        coded = statement("amount,state", "{amount},1", w1="1500,-1")

        assert refusal(coded, "--status=1=applied").startswith('row 3, column 4 ("state"): "-1" is not a known status')
        assert found(coded, "--status=1=applied", "--status=-1=failed") == [("status_mismatch", "w1")]
        assert found(coded, "--column=status=") == []
        for unclear in "cancelled", "pending", "":
            assert "--status" in refusal(statement("amount,status", "{amount},ok", w1=f"1500,{unclear}"))

    def test_under_another_header_is_not_passed_over(self, found, refusal):
        failed = statement("amount,Ergebnis", "{amount},ok", w1="1500,Failed")

        assert refusal(failed).startswith('row 3, column 4 ("Ergebnis"): says "Failed"')
        assert found(failed, "--column=status=Ergebnis") == [("status_mismatch", "w1")]


@pytest.mark.usefixtures("played")
class TestASign:
    @pytest.mark.parametrize("minus", ["-{amount}", "({amount})", "{amount}-", "EUR \u2212{amount}"])
    def test_against_the_rest_of_the_file_is_a_difference(self, finance, found, minus):
        players, houses = dict.fromkeys(["b1", "b2", "b3"], minus), dict.fromkeys(["w1", "w3", "x2"], minus)
        assert found(statement(**players)) == found(statement(**houses)) == []

        for signs in players | {"w1": minus}, {"w1": minus}:
            outcome = finance.reconcile(statement(**signs), PROVIDER)
            assert [(d["kind"], d["theirs"]) for d in outcome["differences"]] == [("amount_mismatch", "-1500")]
            assert outcome["net"] == {"EUR": "3000.00"}

    def test_under_debit_or_credit_means_the_other_side(self, found):
        assert found(sided("10,", ",1500", "20,", "-20,", "5,", ",7")) == []
        assert found(sided("-10,", ",1500", "-20,", ",20", "-5,", ",7")) == []
        assert found(sided("10,", ",-1500", "20,", ",20", "5,", ",7")) == [("type_mismatch", "w1")]

    @pytest.mark.parametrize(
        ("header", "debit", "credit"),
        [
            ("debit,credit", "{amount},", ",{amount}"),
            ("amount,Dr/Cr", "{amount},DR", "{amount},CR"),
            ("amount", "{amount} DR", "{amount} CR"),
        ],
    )
    def test_may_be_a_side_that_contradicts_the_type(self, found, header, debit, credit):
        for of_bets, of_others in (debit, credit), (credit, debit):
            bets = dict.fromkeys(["b1", "b2", "b3"], of_bets)
            assert found(statement(header, of_others, **bets)) == []
            assert found(statement(header, of_others, **bets, w1=of_bets)) == [("amount_mismatch", "w1")]

    def test_that_the_file_cannot_settle_needs_the_option(self, found, refusal):
        torn = "id,type,amount\nw1,win,-1500\nw3,win,7\nb1,bet,10\n"

        assert refusal(torn).startswith("rows 2 and 3: their signs disagree")
        assert found(torn, "--signs=none")[0] == ("amount_mismatch", "w1")
        assert found(torn, "--signs=house")[0] == ("amount_mismatch", "w3")
        assert found(statement(w1="-1500"), "--signs=ignore") == []

    def test_is_not_every_dash_or_bracket(self, found):
        assert found(statement(w1="1500.-", b3="5 (EUR)", b1="100E-1")) == []

    def test_of_rollbacks_may_be_their_own_if_they_all_have_it(self, played, finance, found):
        assert "from row 5" in finance.reconcile(statement(x2="-20"), PROVIDER)["notes"][0]
        assert found(statement(x2="-20")) == []
        assert found(statement(x2="-20"), "--signs=none") == [("amount_mismatch", "x2")]
        played.rollback("x3", of="b3")
        assert found(statement(x2="-20") + "x3,rollback,5\n") != []

    def test_of_a_free_bet_means_nothing(self, played, found):
        played.bet("free", "3", kind="free_round")

        assert found(statement(b1="-10", b2="-20", b3="-5") + "free,bet,3\n") == []


@pytest.mark.usefixtures("played")
def test_amounts_in_cents_are_known_by_their_header_or_the_option(finance, found, refusal):
    for header in "Amount (cents)", "amount_in_cents", "AMOUNT (EUR CENTS)":
        assert found(statement(header, "{amount}00")) == []
    assert len(found(statement("Amount (cents)"))) == len(LINES)
    assert found(statement("amount_cents,amount", "{amount}00,{amount}")) == []
    assert "--scale" in refusal(statement("amount_minor", "{amount}00"))

    unlabelled = statement(cells="{amount}000")
    assert finance.reconcile(unlabelled, PROVIDER)["notes"][0].endswith("give the scale 1000.")
    assert found(unlabelled, "--scale=1000") == []
    assert finance.reconcile(statement(w1="15000"), PROVIDER)["notes"] == []


def test_ids_that_a_spreadsheet_has_cut_or_stripped_of_zeros_are_refused(seat, found, refusal):
    for id in "700000000000001789", "700000000000001790", "00042":
        seat.bet(id)

    for cut in "700000000000001000", "700000000000002000":
        assert refusal(f"id,type,amount\n{cut},bet,10").startswith("row 2: a spreadsheet has kept only 15 digits")
    assert "leading zeros of the id 42, where the ledger has 00042" in refusal("id,type,amount\n42,bet,10")
    assert "added decimal places to the id" in refusal("id,type,amount\n700000000000001789.0,bet,10")
    by_chance = "id,type,amount\n700000000000001000,bet,10\n700000000000001789,bet,10"
    assert found(by_chance)[0] == ("missing_in_ledger", "700000000000001000")


@pytest.mark.usefixtures("played")
def test_of_two_player_columns_the_one_with_our_players_is_compared(finance, found):
    feed = statement("amount,playerID,extPlayerID", "{amount},81,Zoë", b3="5,81,bob").replace("id,", "referenceID,", 1)
    feed = feed.replace(",bet,", ",B,").replace(",win,", ",W,").replace(",rollback,", ",R,")

    assert found(feed) == [("player_mismatch", "b3")]
    assert finance.reconcile(feed, PROVIDER)["notes"] == ['Columns that were not compared: "playerID".']
    assert found(statement("amount,player,username", "{amount},Zoë,Zoë", b3="5,bob,Zoë")) == [("player_mismatch", "b3")]


@pytest.mark.usefixtures("played")
def test_an_accent_may_follow_its_letter(found):
    assert found(statement("amount,player", "{amount},Zoe\u0308", b3="5,Zoe")) == [("player_mismatch", "b3")]


def test_an_offset_after_gmt_is_ahead_of_it(world, finance):
    world.advance(hours=12, seconds=1)
    world.seat().bet("b1")

    for time in (
        "2027-03-02 00:59:59 GMT+0100",
        "2027-03-01 18:59:59 UTC-5",
        "Tue Mar 02 2027 00:59:59 GMT+0100 (Central European Standard Time)",
    ):
        assert finance.reconcile(f"id,type,amount,time\nb1,bet,10,{time}", PROVIDER)["to"] == "2027-03-01"


@pytest.mark.usefixtures("played")
def test_an_amount_that_an_unquoted_comma_has_split_is_refused(found, refusal):
    for split in (
        statement("amount,note", w1="10,000.00"),
        statement("amount,note", w1="1,500.00"),
        statement("amount,note", "{amount},", w1="1,999.00,"),
        statement("amount,note", "{amount},", w1="1500,75,"),
    ):
        assert refusal(split).startswith("row 3: a comma has split the amount")
    assert found(statement("amount,balance", "{amount},990.00,")) == []


@pytest.mark.parametrize("party", ["--operator=lucky", PROVIDER])
@pytest.mark.parametrize("name", ["report.csv", "report.xlsx"])
def test_the_detail_reads_back_with_a_rollback_that_croupier_began(world, seat, wallet, finance, party, name):
    wallet.script("bet", lose_answer)
    seat.bet("b1")
    world.web.drain()
    wallet.script("win", refuse())
    seat.win("w1", kind="promo", round_id="r2")
    remedies.settle_outside(world.recorded("w1").id)
    assert Transaction.objects.get(operation="rollback").provider_transaction_id is None

    outcome = finance.reconcile(finance.export(name, party, "--detail=transactions"), party)

    assert (outcome["matched"], outcome["differences"]) == (3, [])
