from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import product
from math import perm

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins

from settlement.games import GAMES, baccarat
from settlement.games.cards import DECK
from tests.support.studio import dealt
from wallet.protocol.validation import InvalidField

GAME = GAMES["baccarat"]
CARD_OF_VALUE = ["KS", "AS", *(f"{value}S" for value in range(2, 10))]
SHOE = [128, *[32] * 9]  # cards of each value


def returns(result, complete=True):
    return GAME.returns(GAME.read(result, complete), complete, GAME.pays)


def problem(result, complete=True, seen=()):
    return GAME.contradiction(GAME.read(result, complete), complete, seen)


def edge(total_returned, ways):
    return round(float(100 * (1 - Fraction(total_returned) / ways)), 4)


@cache
def every_coup():
    """Each distinct course of a round, as the game deals it, with the ordered six-card draws that lead to it."""
    coups = Counter()

    def draw_on(values, ways):
        player, banker = (values[0] + values[2]) % 10, (values[1] + values[3]) % 10
        drew = baccarat.player_draws(player, banker)
        if len(values) < 4 + drew or len(values) < 4 + drew + baccarat.banker_draws(
            player, banker, values[4] if drew else None
        ):
            for value in range(10):
                draw_on((*values, value), ways * (SHOE[value] - values.count(value)))
        else:
            coups[player, banker, 0, 0, *values[4:]] += ways * perm(416 - len(values), 6 - len(values))

    for values in product(range(10), repeat=4):
        ways = 1
        for n, value in enumerate(values):
            ways *= SHOE[value] - values[:n].count(value)
        draw_on(values, ways)
    return [(dealt(" ".join(CARD_OF_VALUE[value] for value in values)), ways) for values, ways in coups.items()]


def test_every_draw_of_an_eight_deck_shoe_gives_the_published_counts():
    counts = Counter()
    for result, ways in every_coup():
        assert problem(result) is None
        counts[result["winner"]] += ways

    assert counts == {"B": 2_292_252_566_437_888, "P": 2_230_518_282_592_256, "T": 475_627_426_473_216}


def test_the_house_edges_on_points_and_cards_are_exact():
    returned = Counter()
    for result, ways in every_coup():
        returned.update({zone: Fraction(factor) * ways for zone, factor in returns(result).items()})

    assert {zone: edge(total, perm(416, 6)) for zone, total in returned.items() if "pair" not in zone} == {
        "player": 1.2351,
        "banker": 1.0579,
        "banker_no_commission": 1.4581,
        "tie": 14.3596,
        "big": 4.3457,
        "small": 5.2829,
        "lucky_six": 16.6836,
    }


def test_the_house_edges_on_pairs_are_exact():
    # Player's first card may as well be the ace of spades. One example then stands for each kind of opening.
    examples, ways = {}, Counter()
    for p2, b1, b2 in product(DECK, repeat=3):
        kind = (p2[:-1] == "A", p2 == "AS", b1[:-1] == b2[:-1], b1 == b2)
        examples[kind] = {"P1": "AS", "P2": p2, "B1": b1, "B2": b2}
        ways[kind] += (8 - (p2 == "AS")) * (8 - ["AS", p2].count(b1)) * (8 - ["AS", p2, b1].count(b2))
    returned = Counter()
    for kind, cards in examples.items():
        returned.update({zone: factor * ways[kind] for zone, factor in returns({"cards": cards}, False).items()})

    assert {zone: edge(total, perm(415, 3)) for zone, total in returned.items() if "pair" in zone} == {
        "player_pair": 10.3614,
        "banker_pair": 10.3614,
        "either_pair": 13.7099,
        "perfect_pair": 13.0294,
    }


def test_a_pair_is_the_first_two_cards_whether_or_not_the_side_draws():
    result = dealt("6D 4D 6H 9S 2S 4S")

    assert result["cards"] == {"P1": "6D", "P2": "6H", "P3": "2S", "B1": "4D", "B2": "9S", "B3": "4S"}
    assert (result["playerPair"], result["bankerPair"]) == (True, False)
    assert (returns(result)["player_pair"], returns(result)["banker_pair"]) == (12, 0)


def test_a_ten_and_a_king_are_no_pair():
    assert returns(dealt("10S 9H KS KH"))["player_pair"] == 0


def test_a_third_card_worth_zero_is_still_a_card():
    player_drew, banker_drew = returns(dealt("2S 7H 3D KC QS")), returns(dealt("2S 3H 3D 3C 6S KH"))

    assert (player_drew["big"], player_drew["small"]) == (Decimal("1.54"), 0)
    assert (banker_drew["lucky_six"], banker_drew["banker_no_commission"]) == (21, Decimal("1.5"))


SOUND = dealt("2S 7H 3D KC AS")  # Player draws to 6, and Banker stands on 7.


@pytest.mark.parametrize(
    ("changes", "path"),
    [
        ({"winner": "P"}, "winner"),
        ({"player": 5}, "player"),
        ({"banker": 0}, "banker"),
        ({"playerPair": True}, "playerPair"),
        ({"cards": SOUND["cards"] | {"P3": None}}, "cards.P3"),
        ({"cards": SOUND["cards"] | {"B3": "KH"}}, "cards.B3"),
        ({"cards": SOUND["cards"] | {"B1": "8H"}}, "cards.P3"),
    ],
)
def test_a_contradiction_is_named(changes, path):
    assert problem(SOUND | changes).startswith(f"{path}: ")


@pytest.mark.parametrize(
    ("changes", "path"),
    [
        ({"winner": "X"}, "result.winner"),
        ({"player": 10}, "result.player"),
        ({"player": True}, "result.player"),
        ({"bankerPair": None}, "result.bankerPair"),
        ({"cards": SOUND["cards"] | {"P1": "1S"}}, "result.cards.P1"),
        ({"cards": SOUND["cards"] | {"P1": "AS\n"}}, "result.cards.P1"),
        ({"cards": {"P1": "AS"}}, "result.cards.B1"),
    ],
)
def test_a_malformed_field_is_named(changes, path):
    with pytest.raises(InvalidField, match=f"^{path}: "):
        problem(SOUND | changes)


def test_the_cards_seen_during_the_round_must_be_the_results():
    assert problem(SOUND, seen=[("P1", "2S"), ("P3", "AS")]) is None
    assert problem(SOUND, seen=[("P1", "2H")]).startswith("cards.P1: ")
    assert problem(SOUND, seen=[("B3", "2H")]).startswith("cards.B3: ")
    assert problem({"winner": "B"}, False, [("P1", "2H")]) is None
    assert problem({"winner": "P"}, False, SOUND["cards"].items()).startswith("winner: ")


@pytest.mark.parametrize(
    ("facts", "decided"),
    [
        ({}, {}),
        ({"winner": "B"}, {"player": "0", "banker": "1.95", "tie": "0"}),
        ({"winner": "P"}, {"player": "2", "banker": "0", "banker_no_commission": "0", "tie": "0", "lucky_six": "0"}),
        ({"playerPair": True}, {"player_pair": "12", "either_pair": "6"}),
        ({"playerPair": False}, {"player_pair": "0"}),
        ({"cards": {"B3": "KH"}}, {"big": "1.54", "small": "0"}),
    ],
)
def test_an_incomplete_result_decides_what_it_can_and_refunds_the_rest(facts, decided):
    expected = dict.fromkeys(GAME.zones, 1) | {zone: Decimal(factor) for zone, factor in decided.items()}

    assert returns(facts, False) == expected


@given(st.lists(st.sampled_from(DECK), min_size=6, max_size=6), st.data())
def test_any_part_of_a_sound_result_is_sound_and_never_decides_a_zone_otherwise(shoe, data):
    whole = to_builtins(GAME.deal(iter(shoe).__next__)[1])
    part = {name: fact for name, fact in whole.items() if data.draw(st.booleans())}
    part["cards"] = {position: card for position, card in whole["cards"].items() if data.draw(st.booleans())}

    assert problem(part, False) is None
    assert all(factor in (1, returns(whole)[zone]) for zone, factor in returns(part, False).items())


def test_a_contradictory_result_pays_on_its_winner_and_flags():
    paid = returns(SOUND | {"winner": "P", "bankerPair": True})

    assert (paid["player"], paid["banker"], paid["banker_pair"], paid["perfect_pair"]) == (2, 0, 12, 0)
    assert paid["big"] == Decimal("1.54")
