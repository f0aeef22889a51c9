from collections import Counter
from decimal import Decimal
from itertools import combinations_with_replacement
from math import comb, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins

from settlement.games import GAMES
from settlement.games.cards import DECK, RANKS
from settlement.games.niu_niu import rank_of
from tests.support.studio import dealt
from wallet.protocol.validation import InvalidField

GAME = GAMES["niu_niu"]
# Banker has Bull 7, P1 Five Faces, P2 No Bull, and P3 a Bull 7 whose highest card is lower than Banker's.
SOUND = dealt("AC  KS 10S 10H 3S 4S  JS JH JD QS QH  AS AH 2S 2H 9D  KH 10D 10C 3H 4H", "niu_niu")


def returns(result, complete=True):
    return GAME.returns(GAME.read(result, complete), complete, GAME.pays)


def problem(result, complete=True, seen=()):
    return GAME.contradiction(GAME.read(result, complete), complete, seen)


def test_every_hand_of_a_deck_gives_the_published_counts():
    counts = Counter()
    for ranks in combinations_with_replacement(RANKS, 5):
        counts[rank_of([f"{rank}S" for rank in ranks])] += prod(comb(4, n) for n in Counter(ranks).values())

    assert counts == (
        {0: 872_128, 5: 177_424, 10: 191_016, 11: 792}
        | dict.fromkeys((1, 3, 7, 9), 171_304)
        | dict.fromkeys((2, 4, 6, 8), 168_096)
    )


def test_equal_ranks_go_to_the_highest_card_and_then_its_suit():
    assert SOUND["ranks"] == {"B": 7, "P1": 11, "P2": 0, "P3": 7}
    assert SOUND["winners"] == {"P1": "P", "P2": "B", "P3": "B"}


@pytest.mark.parametrize(("higher", "lower"), ["SH", "HC", "CD"])
def test_suits_rank_spades_hearts_clubs_diamonds(higher, lower):
    hands = {"P1": [f"K{higher}", "10S", "10H", "3S", "4S"], "B": [f"K{lower}", "10D", "10C", "3H", "4H"]}

    assert returns({"hands": hands}, False)["p1_equal"] == Decimal("1.95")


@pytest.mark.parametrize(("ranks", "seat"), [("A 5 9 K", "B"), ("2 6 10", "P1"), ("3 7 J", "P2"), ("4 8 Q", "P3")])
def test_the_first_card_names_the_seat_dealt_first(ranks, seat):
    cycle = ["B", "P1", "P2", "P3"] * 2
    for rank in ranks.split():
        sound = [n for n in range(4) if not problem({"first": f"{rank}S", "order": cycle[n : n + 4]}, False)]
        assert sound == [cycle.index(seat)]


@pytest.mark.parametrize(("rank", "times"), [(1, 1), (6, 1), (7, 2), (9, 2), (10, 3), (11, 5)])
def test_a_double_is_multiplied_by_the_winning_hand_whoever_holds_it(rank, times):
    assert returns({"ranks": {"P1": rank, "B": 0}}, False)["p1_double"] == 5 + Decimal("0.95") * times
    assert returns({"ranks": {"P1": 0, "B": rank}}, False)["p1_double"] == 5 - times


def test_a_winner_with_no_rank_decides_the_equal_bet_and_refunds_the_doubles_whole_debit():
    paid = returns({"winners": {"P1": "P"}}, False)

    assert (paid["p1_equal"], paid["p1_double"], paid["p2_equal"], paid["p2_double"]) == (Decimal("1.95"), 5, 1, 5)


@pytest.mark.parametrize(
    ("changes", "path"),
    [
        ({"first": "KS"}, "hands.B[0]"),
        ({"order": ["B", "P2", "P1", "P3"]}, "order"),
        ({"order": ["B"] * 4}, "order"),
        ({"ranks": SOUND["ranks"] | {"P2": 5}}, "ranks.P2"),
        ({"winners": SOUND["winners"] | {"P3": "P"}}, "winners.P3"),
    ],
)
def test_a_contradiction_is_named(changes, path):
    assert problem(SOUND) is None
    assert problem(SOUND | changes).startswith(f"{path}: ")


def test_a_card_seen_during_the_round_must_be_in_its_place():
    assert problem(SOUND, seen=[("first", "AC"), ("P3.5", "4H")]) is None
    assert problem(SOUND, seen=[("P3.5", "3H")]).startswith("hands.P3[4]: ")


def test_a_complete_result_has_five_cards_in_each_hand():
    with pytest.raises(InvalidField, match=r"^result.hands.P2\[4\]: "):
        problem(SOUND | {"hands": SOUND["hands"] | {"P2": ["AS", "AH", "2S", "2H"]}})


def test_a_contradictory_result_pays_on_its_winners():
    paid = returns(SOUND | {"winners": {"P1": "B", "P2": "P", "P3": "B"}})

    assert (paid["p1_equal"], paid["p1_double"], paid["p2_double"]) == (0, 3, Decimal("5.95"))


@given(st.permutations(DECK), st.data())
def test_any_part_of_a_sound_result_is_sound_and_never_decides_a_zone_otherwise(deck, data):
    whole = to_builtins(GAME.deal(iter(deck).__next__)[1])
    part = {name: fact for name, fact in whole.items() if data.draw(st.booleans())}
    for name in part.keys() & {"hands", "ranks", "winners"}:
        part[name] = {seat: fact for seat, fact in part[name].items() if data.draw(st.booleans())}

    assert problem(part, False) is None
    for zone, factor in returns(part, False).items():
        assert factor in (GAME.debit(zone, GAME.pays), returns(whole)[zone])


def test_part_of_a_hand_rules_out_the_ranks_that_it_cannot_come_to():
    assert problem({"hands": {"P1": ["2S"]}, "ranks": {"P1": 11}}, False).startswith("ranks.P1: ")
    assert problem({"ranks": {"B": 0}}, False, [("B.1", "KS"), ("B.2", "QS"), ("B.3", "10S")]).startswith("ranks.B: ")
