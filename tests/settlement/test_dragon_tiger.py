from collections import Counter
from decimal import Decimal
from itertools import product

import pytest

from settlement.games import GAMES
from settlement.games.cards import DECK
from tests.support.studio import dealt

GAME = GAMES["dragon_tiger"]


def returns(result, complete=True):
    return GAME.returns(GAME.read(result, complete), complete, GAME.pays)


def test_the_house_edges_are_exact():
    returned = Counter()
    for dragon, tiger in product(DECK, repeat=2):
        ways = 8 * (8 - (dragon == tiger))
        factors = returns(dealt(f"{dragon} {tiger}", "dragon_tiger"))
        returned.update({zone: factor * ways for zone, factor in factors.items()})

    edges = {zone: f"{100 * (1 - total / (416 * 415)):.2f}" for zone, total in returned.items()}
    assert edges == {"dragon": "3.73", "tiger": "3.73", "tie": "32.77", "suited_tie": "13.98"}


@pytest.mark.parametrize(("cards", "winner"), [("AS 2D", "T"), ("KD QS", "D"), ("7S 7D", "TIE")])
def test_ace_is_low_and_suits_do_not_rank(cards, winner):
    assert dealt(cards, "dragon_tiger")["winner"] == winner


def test_a_tie_with_no_cards_leaves_only_the_suited_tie_undecided():
    half = Decimal("0.5")

    assert returns({"winner": "TIE"}, False) == {"dragon": half, "tiger": half, "tie": 9, "suited_tie": 1}


def test_a_wrong_winner_is_named_and_a_trusted_source_pays_on_it():
    result = dealt("7S 7S", "dragon_tiger", winner="D")

    assert GAME.contradiction(GAME.read(result, True), True).startswith("winner: ")
    assert returns(result) == {"dragon": 2, "tiger": 0, "tie": 0, "suited_tie": 0}


def test_nothing_beats_a_king():
    assert GAME.contradiction(GAME.read({"cards": {"D": "KS"}, "winner": "T"}, False), False)
