from decimal import Decimal

import pytest

from tests.support import remedies
from tests.support.wallet import lose_answer, refuse
from wallet.models import Player, Round

HEADER = ["round_id", "player", "bet", "win", "currency"]
BARE = ["round_id", "bet", "win"]
OPERATOR, PROVIDER = "--operator=lucky", "--provider=spinworks"
FIRST_DAY, SECOND_DAY = ("--from=2027-03-01", "--to=2027-03-01"), ("--from=2027-03-02", "--to=2027-03-02")


@pytest.fixture
def matched(finance):
    return lambda statement, *options: finance.reconcile(statement, "--by=round", *options)


@pytest.fixture
def differences(finance):
    return lambda statement, *options: finance.differences(statement, "--by=round", *options)


def play(seat, round, bet="10", win=None):
    seat.bet(amount=bet, round_id=round)
    if win:
        seat.win(amount=win, round_id=round)


@pytest.mark.parametrize("party", [OPERATOR, PROVIDER])
def test_every_planted_difference_is_found_with_its_kind_and_adds_up_to_the_net(world, seat, wallet, matched, party):
    for round in ("fine", "absent", "amount", "swapped", "currency", "player", "twice", "pending"):
        play(seat, round, win="4")
    wallet.script("win", lose_answer)
    seat.win(amount="3", round_id="pending")
    play(world.seat(operator="royal", provider="cardhouse"), "anothers")
    statement = [
        HEADER,
        ["fine", "ann", "10", "4", "EUR"],
        ["amount", "ann", "10", "4.01", "EUR"],
        ["swapped", "ann", "11", "5", "EUR"],
        ["currency", "ann", "10", "4", "JPY"],
        ["player", "bob", "10", "4", "EUR"],
        *[["twice", "ann", "10", "4", "EUR"]] * 2,
        ["pending", "ann", "10", "7", "EUR"],
        ["anothers", "ann", "10", "", "EUR"],
    ]

    outcome = matched(statement, party)

    ours = "bet 10.00, win 4.00 EUR"
    assert [(d["kind"], d["transaction_id"], d["row"], d["ours"], d["theirs"]) for d in outcome["differences"]] == [
        ("amount_mismatch", "amount", 3, ours, "bet 10.00, win 4.01 EUR"),
        ("amount_mismatch", "swapped", 4, ours, "bet 11.00, win 5.00 EUR"),
        ("currency_mismatch", "currency", 5, "EUR", "JPY"),
        ("player_mismatch", "player", 6, "ann", "bob"),
        ("duplicate_in_statement", "twice", 8, "as row 7", ours),
        ("pending_here", "pending", 9, f"{ours} (pending win 3.00)", "bet 10.00, win 7.00 EUR"),
        ("missing_in_ledger", "anothers", 10, None, "bet 10.00, win 0.00 EUR"),
        ("missing_in_statement", "absent", None, ours, None),
    ]
    absent = outcome["differences"][-1]
    assert absent["key"] == {"round": "absent", "player": "ann", "currency": "EUR"}
    assert absent["round_id"] == str(Round.objects.get(provider_round_id="absent").id)
    their_ggr = sum(Decimal(row[2]) - Decimal(row[3] or 0) for row in statement[1:] if row[4] == "EUR")
    assert (outcome["matched"], outcome["net"]) == (2, {"EUR": str(their_ggr - 8 * 6), "JPY": "6"})


def test_an_operator_may_use_croupiers_round_id_and_a_provider_a_prizes_own(seat, differences):
    play(seat, "r1")
    id = Round.objects.get().id
    seat.call("win", "p1", amount="5", currency="EUR", kind="promo", round_id="prize:p1")

    assert differences([BARE, [id, "10", "0"], ["p1", "0", "5"]]) == []
    assert differences([BARE, [id, "10", "0"], ["p1", "0", "5"]], PROVIDER)[0] == ("missing_in_ledger", str(id))


class TestARoundThatPlayersShare:
    @pytest.fixture(autouse=True)
    def played(self, world):
        for player, operator, win in ("ann", "lucky", "25"), ("bob", "lucky", None), ("ann", "royal", None):
            play(world.seat(player, operator=operator), "r1", win=win)

    def test_may_have_one_line_or_one_for_each_player(self, differences):
        ids = Player.objects.order_by("operator__code", "name").values_list("id", flat=True)
        amounts = [["10", "25"], ["10", "0"], ["10", "0"]]

        def statement(columns, *cells):
            return [[*BARE, *columns], *(["r1", *money, *rest] for money, *rest in zip(amounts, *cells, strict=True))]

        for right in (
            [BARE, ["r1", "30", "25"]],
            statement([]),
            statement(["player"], ["ann", "bob", "ann"]),
            statement(["player", "casino"], ["ann", "bob", "ann"], ["lucky", "lucky", "royal"]),
            statement(["userId"], [f"{id}_EUR" for id in ids]),
            statement(["playerID", "extPlayerID"], [71, 72, 73], ["ann", "bob", "ann"]),
        ):
            assert differences(right, PROVIDER) == []
        assert differences([BARE, ["r1", "20", "25"]], OPERATOR) == []

    def test_shows_whose_line_is_missing(self, matched):
        [missing] = matched([HEADER, ["r1", "ann", "10", "25", "EUR"]])["differences"]

        assert (missing["kind"], missing["key"]["player"]) == ("missing_in_statement", "bob")

    def test_has_no_duplicate_where_two_players_fared_alike(self, matched):
        [wrong] = matched([BARE, ["r1", "10", "26"], *[["r1", "10", "0"]] * 2], PROVIDER)["differences"]

        assert (wrong["theirs"], wrong["effect"]) == ("bet 30.00, win 26.00 EUR, in 3 lines", {"EUR": "-1.00"})

    def test_is_never_added_up_across_currencies(self, world, differences, refusal):
        play(world.seat("eve", "JPY"), "r1")

        assert refusal([BARE, ["r1", "40", "25"]], "--by=round").startswith("row 2: the round r1 was played in EUR and")
        assert differences([[*BARE, "ccy"], ["r1", "30", "25", "EUR"], ["r1", "10", "0", "JPY"]], PROVIDER) == []


def test_rollbacks_net_off_or_have_a_column(seat, differences):
    seat.bet("b1"), seat.bet("b2", "5"), seat.win("w1", bet="b1"), seat.rollback(of="b2"), seat.rollback(of="w1")
    seat.bet("b3", round_id="undone"), seat.rollback(of="b3", round_id="undone")

    assert differences([BARE, ["r1", "10", "0"]]) == differences([BARE, ["r1", "10", "0"], ["undone", "0", "0"]]) == []
    assert differences([[*BARE, "Refunds", "Win rollbacks"], ["r1", "15", "25", "-5", "25"]]) == []
    assert differences([BARE, ["r1", "15", "25"], ["undone", "10", "0"]]) == [
        ("amount_mismatch", "r1"),
        ("missing_in_ledger", "undone"),
    ]


def test_a_free_rounds_stake_may_be_counted_or_not(seat, matched, differences):
    for round in ("won", "lost"):
        seat.bet(amount="5", kind="free_round", round_id=round)
    seat.win(amount="2", kind="free_round", round_id="won")

    counted = matched([BARE, ["won", "5", "2"], ["lost", "5", "0"]])

    assert differences([BARE, ["won", "0", "2"]]) == counted["differences"] == []
    assert counted["notes"] == ["Lines that count the stakes of free rounds as bets: 2, from row 2."]
    assert differences([BARE, ["won", "6", "2"]]) == [("amount_mismatch", "won")]


def test_a_cancelled_bet_counts_for_nothing(world, seat, wallet, matched, differences):
    wallet.script("bet", lose_answer)
    seat.bet()
    world.web.drain()

    [kept] = matched([BARE, ["r1", "10", "0"]])["differences"]

    assert differences([BARE], *FIRST_DAY) == differences([[*BARE, "refund"], ["r1", "10", "0", "10"]]) == []
    assert (kept["kind"], kept["ours"]) == ("missing_in_ledger", "bet 0.00, win 0.00 EUR (cancelled 10.00)")


def test_a_refused_win_is_pending_to_a_provider_and_once_settled_outside_is_optional_for_an_operator(
    seat, wallet, differences
):
    wallet.script("win", refuse("PLAYER_DISABLED"))
    seat.bet(), seat.win("w1")
    paid, unpaid = [BARE, ["r1", "10", "25"]], [BARE, ["r1", "10", "0"]]
    assert differences(paid, PROVIDER) == [("pending_here", "r1")]
    assert differences(paid, OPERATOR) == [("amount_mismatch", "r1")]

    remedies.settle_outside(Round.objects.get().transactions.get(operation="win").id)

    assert differences(paid, PROVIDER) == differences(paid, OPERATOR) == differences(unpaid, OPERATOR) == []
    assert differences(unpaid, PROVIDER) == [("amount_mismatch", "r1")]


class TestARoundAcrossMidnight:
    BEFORE, AFTER = ["before", "10", "0"], ["after", "10", "0"]

    @pytest.fixture(autouse=True)
    def played(self, world):
        world.advance(hours=11, minutes=59)
        seat = world.seat()
        play(seat, "before"), seat.bet(round_id="across"), seat.bet(round_id="closed late")
        world.advance(minutes=2)
        seat.win(round_id="across"), seat.close(round_id="closed late"), play(seat, "after")

    def test_may_be_listed_whole_in_either_day_or_in_parts(self, differences):
        for other, part, days in (self.BEFORE, ["10", "0"], FIRST_DAY), (self.AFTER, ["0", "25"], SECOND_DAY):
            for lines in [], [["across", "10", "25"]], [["across", *part]]:
                assert differences([BARE, other, *lines], *days) == differences([BARE, other, *lines]) == []
        parts = [["across", "10", "0"], ["across", "0", "25"], ["closed late", "10", "0"]]
        assert differences([BARE, self.BEFORE, *parts, self.AFTER]) == []

    def test_is_still_compared_and_is_named_if_it_is_absent(self, matched, differences):
        assert differences([BARE, self.BEFORE, ["across", "10", "24"]], *FIRST_DAY) == [("amount_mismatch", "across")]
        assert matched([BARE, self.BEFORE])["notes"][0].endswith("before or after this one: across, closed late.")
        assert differences([BARE, self.BEFORE, self.AFTER]) == [
            ("missing_in_statement", "across"),
            ("missing_in_statement", "closed late"),
        ]

    def test_their_clock_may_put_a_round_in_the_day_before(self, matched):
        outcome = matched([[*BARE, "time"], [*self.BEFORE, ""], [*self.AFTER, "2027-03-01 23:59:58"]])

        assert (outcome["to"], outcome["differences"]) == ("2027-03-01", [])
        assert "Lines that were found by their id outside the period: 1." in outcome["notes"]


def test_a_statement_that_was_exported_early_gets_a_warning(world, seat, matched):
    play(seat, "r1")
    world.advance(minutes=5)
    play(seat, "r2")

    assert matched([BARE, ["r1", "10", "0"]])["warning"].startswith("Of the rounds missing in the statement, 1 came")


class TestPragmaticsRounds:
    @pytest.fixture
    def provider_dialect(self):
        return "pragmatic"

    def test_are_found_without_their_game_and_told_apart_by_it(self, seat, differences):
        seat.post("bet", seat.form("b1", "10", roundId="7"))
        seat.post("bet", seat.form("b2", "1", roundId="8"))
        seat.post("bet", seat.form("b3", "2", roundId="8", gameId="silver-reels"))
        header = ["playSessionID", "gameID", "bet", "win"]
        lines = [["7", "gold-reels", "10", "0"], ["8", "gold-reels", "1", "0"], ["8", "silver-reels", "2", "0"]]

        for party in OPERATOR, PROVIDER:
            assert differences([header, *lines], party) == []
            assert differences([BARE, ["gold-reels/7", "10", "0"], ["8", "3", "0"]], party) == []
        assert differences([header, *lines[:2]], PROVIDER) == [("missing_in_statement", "silver-reels/8")]

    def test_are_found_by_the_providers_own_code_for_the_game(self, world, seat, differences):
        world.configure("spinworks", games=[{"code": "gold-reels"}, {"code": "silver", "provider_game_code": "vs20"}])
        seat.post("bet", seat.form("b1", "10", roundId="5103188801", gameId="vs20"))
        feed = (
            "timepoint=1803902400000\nplayerID,extPlayerID,gameID,playSessionID,endDate,status,bet,win,currency\n"
            "71,ann,vs20,5103188801,null,I,10.00,0.00,EUR\n"
        )

        assert differences(feed, PROVIDER, "--status=I=applied") == []
        assert differences(feed.replace("vs20", "gold-reels"), PROVIDER, "--status=I=applied", *FIRST_DAY) == [
            ("missing_in_ledger", "5103188801"),
            ("missing_in_statement", "vs20/5103188801"),
        ]


class TestTheFile:
    CLEAN = "round_id,player,bet,win,currency\n007,Zoë,1234.50,0.00,EUR\nr2,Zoë,10.00,25.00,EUR\n"

    @pytest.fixture(autouse=True)
    def played(self, world):
        seat = world.seat("Zoë")
        seat.win(amount="2000", kind="promo", round_id="funds")
        world.advance(days=1)
        seat = world.seat("Zoë")
        play(seat, "007", "1234.50"), play(seat, "r2", win="25")

    def test_reads_the_same_however_it_was_saved(self, matched):
        clean, (header, first, second) = self.CLEAN, self.CLEAN.splitlines(keepends=True)
        forms = {
            "European": "\ufeffMärz\n\n" + clean.replace(",", ";").replace(".", ",").replace("1234", "1.234"),
            "totals": f"{header}{first}Subtotal,,1234.50,0\n{header}{second},,1244.50,25\nPrinted on 3 March\n",
            "player's signs": clean.replace("1234.50", "(1234.50)").replace("10.00", "-10.00"),
            "house's signs": clean.replace("25.00", "-25.00"),
            "synonyms": "Game Round,Bets,Turnover (EUR),Total Payout\n007,1,1234.5,\nr2,1,10,25",
            "cents": "round,bet_cents,win_cents\n007,123450,0\nr2,1000,2500\n,124450,2500",
            "only the net": "round,GGR\n007,1234.50\nr2,-15",
            "the player's net": "round,bet,win,net\n007,1234.50,0,-1234.50\nr2,10,25,15",
            "an open round": "round,bet,win,endDate\n007,1234.50,0,null\nr2,10,25,2027-03-02",
            "decomposed": clean.replace("ë", "e\u0308"),
        }

        outcomes = {name: matched(form, PROVIDER) for name, form in forms.items()}

        assert {name: (o["matched"], o["differences"]) for name, o in outcomes.items()} == dict.fromkeys(forms, (2, []))

    def test_a_net_beside_the_bet_and_win_is_compared_too(self, matched):
        [wrong] = matched("round,bet,win,ggr\n007,1234.50,0,1234.50\nr2,10,25,-14")["differences"]

        assert (wrong["theirs"], wrong["effect"]) == ("bet 10.00, win 25.00, GGR -14.00 EUR", {"EUR": "1.00"})

    def test_says_that_the_game_was_not_compared(self, matched):
        notes = matched("round,game,bet,win\n007,gold-reels,1234.50,0\nr2,gold-reels,10,25")["notes"]

        assert notes == ['Columns that were not compared: "game".']

    def test_a_line_that_failed_counts_as_absent(self, differences):
        statement = "round,bet,win,status\n007,1234.50,0,closed\nr2,10,25,failed\nr3,1,0,failed"

        assert differences(statement) == [("missing_in_statement", "r2")]

    def test_takes_the_options_and_says_when_the_scale_is_off(self, matched):
        statement, named = (
            "game_id;Einsatz;win\n007;123450;0\nr2;1000;2500",
            ["--column=round=game_id", "--column=bet=Einsatz"],
        )

        assert matched(statement, *named)["notes"][0].endswith("give the scale 100.")
        assert matched(statement, *named, "--scale=100")["differences"] == []

    def test_is_refused_without_the_option_which_is_named(self, refusal):
        assert refusal(self.CLEAN) == "row 1: heads a line for each round, and not transactions; give --by round"
        assert "--by round" in refusal("id,debit,credit\nr2,10,25")
        assert "does not go with --by round" in refusal(self.CLEAN, "--by=round", "--column=id=round_id")

    def test_what_cannot_be_read_is_refused_with_its_row_and_cause(self, refusal):
        expected = {
            ("007", "7"): "row 2: a spreadsheet has dropped the leading zeros of the id 7",
            ("007", "1.2E+17"): 'row 2, column 1 ("round_id"): a spreadsheet has rounded it',
            ("007", ""): 'row 2, column 1 ("round_id"): is empty',
            ("r2,", ",,700,0,EUR\nr2,"): 'row 3, column 1 ("round_id"): is empty',
            ("25.00", "#DIV/0!"): 'row 3, column 4 ("win"): "#DIV/0!" is not an amount',
            ("25.00", "n/a"): 'row 3, column 4 ("win"): "n/a" is not an amount',
            ("25.00", "25.00 USD"): 'row 3, column 4 ("win"): is in USD, but',
            ("1234.50", "1,234.50"): "row 2: has more cells than the header",
            ("win", "paid out"): "row 1: no column is known to be the win",
        }

        said = {edit: refusal(self.CLEAN.replace(*edit), "--by=round") for edit in expected}

        assert {edit: said[edit][: len(start)] for edit, start in expected.items()} == expected
