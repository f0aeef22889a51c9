import pytest

from tests.support import remedies
from tests.support.partners import launch
from tests.support.wallet import lose_answer, refuse
from wallet.models import Transaction

PROVIDER = "--provider=spinworks"
DAYS = ("--from=2027-03-01", "--to=2027-03-02")
BY_DAY = "date,currency,bet,win\n2027-03-01,EUR,13.00,25.00\n2027-03-01,JPY,50,0\n2027-03-02,EUR,5.00,0.00\n"


@pytest.fixture(autouse=True)
def played(world):
    """Lucky takes 10 and 5 EUR on gold-reels and pays 25, and takes 50 JPY. Royal takes 3 EUR on silver-reels."""
    silver = {"code": "silver-reels", "provider_game_code": "vs20", "name": "Total Eclipse"}
    world.configure("spinworks", games=[{"code": "gold-reels"}, silver])
    seat = world.seat()
    seat.bet(), seat.win(), seat.bet("undone", "7"), seat.rollback(of="undone")
    world.seat(currency="JPY").bet(amount="50", round_id="r2")
    launch(world.operators["royal"], world.providers["spinworks"], "silver-reels").bet(amount="3")
    world.advance(days=1)
    world.seat().bet("late", "5", round_id="r3")


@pytest.fixture
def matched(finance):
    return lambda statement, *options: finance.reconcile(statement, "--by=total", *options)


@pytest.fixture
def differences(finance):
    return lambda statement, *options: finance.differences(statement, "--by=total", *options)


def test_a_line_is_keyed_by_whichever_columns_the_file_has(matched):
    forms = {
        "day": BY_DAY,
        "game": "Game,Ccy,Stakes,Payouts\ngold-reels,EUR,15,25\ngold-reels,JPY,50,0\nsilver-reels,EUR,3,0",
        "the provider's code": "Game ID,Ccy,GGR\ngold-reels,EUR,-10\ngold-reels,JPY,50\nvs20,EUR,3",
        "the game's name": "Game,Ccy,GGR\nGold-Reels,EUR,-10\ngold-reels,JPY,50\nTotal Eclipse,EUR,3\nTotal,EUR,-7",
        "operator": "Casino,Currency,Turnover,Net\nlucky,EUR,15,-10\nlucky,JPY,50,50\nroyal,EUR,3,3\n,EUR,18,-7",
        "currency": "currency,bets,wins,refunds\nEUR,25,25,7\nJPY,50,0,0",
        "one that is not known": "country,currency,ggr\nMT,EUR,-9\nDE,EUR,2\nJP,JPY,50",
        "subtotals": BY_DAY.replace("2027-03-02", "2027-03-01 Total,,63,25\n2027-03-02") + "Grand total,,68,25",
        "a quiet day": BY_DAY + "2027-03-02,JPY,0,0",
    }

    outcomes = {name: matched(form, PROVIDER, *DAYS)["differences"] for name, form in forms.items()}

    assert outcomes == {name: [] for name in forms}
    assert matched("provider,currency,ggr\nspinworks,EUR,-10\nspinworks,JPY,50", *DAYS)["matched"] == 2


def test_every_planted_difference_is_found_with_its_kind_and_adds_up_to_the_net(world, wallet, matched):
    wallet.script("win", lose_answer)
    world.seat().win(amount="2", round_id="r3")
    statement = [
        ["day", "game", "currency", "bet", "win"],
        ["2027-03-01", "gold-reels", "EUR", "17", "25"],
        *[["2027-03-01", "vs20", "EUR", "3", "0"]] * 2,
        ["2027-03-02", "gold-reels", "EUR", "5", "2"],
        ["2027-03-02", "blackjack", "EUR", "1", "0"],
    ]

    outcome = matched(statement, PROVIDER)

    assert [(d["kind"], d["transaction_id"], d["row"], d["ours"], d["effect"]) for d in outcome["differences"]] == [
        ("amount_mismatch", "2027-03-01 gold-reels EUR", 2, "bet 10.00, win 25.00 EUR", {"EUR": "7.00"}),
        ("duplicate_in_statement", "2027-03-01 silver-reels EUR", 4, "as row 3", {"EUR": "3.00"}),
        ("pending_here", "2027-03-02 gold-reels EUR", 5, "bet 5.00, win 0.00 EUR (pending win 2.00)", {"EUR": "-2.00"}),
        ("missing_in_ledger", "2027-03-02 blackjack EUR", 6, "bet 0.00, win 0.00 EUR", {"EUR": "1.00"}),
        ("missing_in_statement", "2027-03-01 gold-reels JPY", None, "bet 50, win 0 JPY", {"JPY": "-50"}),
    ]
    assert outcome["differences"][0]["key"] == {"day": "2027-03-01", "game": "gold-reels", "currency": "EUR"}
    assert (outcome["matched"], outcome["net"]) == (1, {"EUR": "9.00", "JPY": "-50"})
    assert (outcome["from"], outcome["to"]) == ("2027-03-01", "2027-03-02")
    assert outcome["notes"] == ['Names that are not known: game "blackjack".']


@pytest.mark.parametrize("party", ["--operator=lucky", PROVIDER])
def test_croupiers_own_report_agrees_whatever_it_holds(world, wallet, finance, differences, party):
    seat = world.seat()
    wallet.script("win", refuse("PLAYER_DISABLED"))
    seat.win("by hand", round_id="r3"), seat.bet(kind="free_round", round_id="r4")
    remedies.settle_outside(Transaction.objects.get(provider_transaction_id="by hand").id)

    for name, options in ("days.csv", []), ("games.xlsx", ["--group-by=game"]):
        assert differences(finance.export(name, party, *options, last="2027-03-02"), party) == []


def test_free_stakes_may_be_counted_and_an_operator_may_leave_out_what_was_settled_outside(world, wallet, matched):
    seat = world.seat()
    wallet.script("win", refuse("PLAYER_DISABLED"))
    seat.win("by hand", round_id="r3"), seat.bet(amount="1", kind="free_round", round_id="r4")
    remedies.settle_outside(Transaction.objects.get(provider_transaction_id="by hand").id)
    statement = "day,currency,bet,win\n2027-03-02,EUR,6,0"

    assert matched(statement)["notes"] == [
        "Lines that leave out money that was settled outside: 1, from row 2.",
        "Lines that count the stakes of free rounds as bets: 1, from row 2.",
    ]
    assert matched(statement, PROVIDER)["net"] == {"EUR": "25.00"}


def test_a_rollback_counts_on_its_own_day(world, differences):
    world.advance(days=1)
    world.seat().rollback(of="late", round_id="r3")

    assert differences(BY_DAY + "2027-03-03,EUR,-5.00,0.00", PROVIDER) == []
    assert differences("day,bet,win\n2027-03-03,-5,0", PROVIDER, "--signs=none") == []


def test_days_are_cut_in_the_operators_time_zone_or_the_given_one(world, differences):
    world.configure("lucky", time_zone="Pacific/Kiritimati")

    assert differences("day,ggr\n2027-03-03,5") == differences("day,ggr\n2027-03-02,5", "--tz=UTC") == []


def test_a_line_outside_the_period_is_still_compared_and_its_day_need_not_be_whole(differences):
    statement = "day,currency,ggr\n2027-03-02,EUR,5\n2027-03-01,JPY,49"

    assert differences(statement, "--from=2027-03-02") == [("amount_mismatch", "2027-03-01 JPY")]


def test_the_order_of_day_and_month_is_shown_by_another_row_or_the_period_and_never_guessed(differences, refusal):
    for written in "0{}/03/2027", "03/0{}/2027":
        statement = BY_DAY.replace("2027-03-01", written.format(1)).replace("2027-03-02", written.format(2))
        clue = written.replace("0{}", "13") + ",EUR,0,0\n"

        assert "could have its day or its month first" in refusal(statement, "--by=total")
        assert differences(statement, PROVIDER, *DAYS) == differences(statement + clue, PROVIDER) == []
    assert "another order than row 2" in refusal("day,ggr\n13/03/2027,0\n03/14/2027,0", "--by=total")


def test_a_ggr_that_is_the_players_gain_gets_a_note_and_matches_with_the_option(matched):
    statement = "day,currency,net\n2027-03-01,EUR,12\n2027-03-01,JPY,-50\n2027-03-02,EUR,-5"

    assert "opposite sign" in matched(statement, PROVIDER)["notes"][0]
    assert matched(statement, PROVIDER, "--signs=player")["differences"] == []


def test_what_would_be_a_guess_is_refused(world, refusal):
    assert refusal(BY_DAY).startswith("row 1: heads totals, and not transactions; give --by total")
    world.configure("spinworks", games=[{"code": code, "name": "Reels"} for code in ("gold-reels", "silver-reels")])
    expected = {
        "currency,ggr\nEUR,1": "has no column of days, so its period is not known; give --from and --to",
        "day,ggr\n2027-03-01,38": "row 2: has no currency, and the period has play in EUR, JPY",
        "day,ggr\nMarch 2027,1": 'row 2, column 1 ("day"): "March 2027" is a month',
        "day,ggr\nsoon,1": 'row 2, column 1 ("day"): "soon" is not a day',
        "day,ggr\n,1\n2027-03-02,5": 'row 2, column 1 ("day"): is empty',
        "day,game,ggr\n2027-03-01,,1": 'row 2, column 2 ("game"): is empty',
        "day,game,ggr\n2027-03-01,Reels,1": 'row 2, column 2 ("game"): "Reels" could be gold-reels or silver-reels',
    }

    said = {statement: refusal(statement, "--by=total") for statement in expected}

    assert {statement: said[statement][: len(start)] for statement, start in expected.items()} == expected


def test_the_readable_output_starts_with_the_net(finance):
    status, printed = finance.run_reconcile("day,ggr\n2027-03-02,6", "--by=total")

    assert (status, printed.splitlines()[1].split()) == (1, ["EUR", "+1.00"])
    assert "2027-03-02 EUR 2 bet 5.00, win 0.00 EUR GGR 6.00 EUR +1.00 EUR" in " ".join(printed.split())
    assert "taken to be in EUR" in printed


def test_a_row_that_only_looks_like_a_total_is_not_passed_over(differences, refusal):
    lines = "Game,Ccy,GGR\nGold Reels™,EUR,-10\ngold-reels,JPY,50\nvs20,EUR,3\n"

    assert differences(f"{lines}Total games,EUR,-7\n,JPY,50\nTotal EUR,EUR,-6.69", PROVIDER, *DAYS) == []
    assert differences(f"{lines}Total Overdrive,EUR,9", PROVIDER, *DAYS) == [
        ("missing_in_ledger", "Total Overdrive EUR")
    ]
    assert refusal(f"{lines},EUR,9", "--by=total", *DAYS).startswith('row 5, column 1 ("Game"): is empty')


def test_a_currency_at_the_end_of_a_header_is_compared(differences):
    assert differences("day,Bet EUR,Win EUR\n2027-03-02,5,0") == []
    assert differences("day,bet_usd,win_usd\n2027-03-02,5,0")[0] == ("missing_in_ledger", "2027-03-02 USD")
