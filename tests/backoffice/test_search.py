import pytest

from aggregator.backoffice import prefixes


@pytest.fixture
def players(world):
    for name in ("night-owl", "Nightingale", "nigel", "Ærø_100%"):
        world.seat(name).bet(f"Bet-of-{name}", round_id=f"Spin-{name}")
    world.seat("night-hawk", operator="royal").bet("Bet-of-hawk", round_id="Spin-hawk")


@pytest.mark.parametrize(
    ("typed", "name"), [("Night-Owl", "night-owl"), ("NIGHTI", "Nightingale"), (" æRØ_1 ", "Ærø_100%")]
)
def test_a_player_is_found_by_the_start_of_their_name_in_any_case(players, first, typed, name):
    assert f"The latest rounds of {name}" in first.get("search/", q=typed)
    assert [row.split()[2] for row in first.get("rounds/", player=typed).rows()] == [name]


def test_several_players_are_offered_to_choose_from(players, first):
    found, filtered = first.get("search/", q="night"), first.get("rounds/", player="night")

    assert found.rows("section .btn") == ["night-hawk", "night-owl", "Nightingale"]
    assert "Spin-night-owl" in found.click("night-owl")
    assert (len(filtered.rows()), len(filtered.click("Nightingale").rows())) == (3, 1)


def test_a_filter_says_when_it_covers_only_some_of_the_names(players, first, monkeypatch):
    monkeypatch.setattr(prefixes, "MOST_FOUND", 2)

    assert "Type more of the name" in first.get("rounds/", player="nig")
    assert "Type more of the name" not in first.get("rounds/", player="nige")


def test_a_whole_name_means_that_player_alone(world, players, first):
    world.seat("nig").bet("b", round_id="r")

    assert len(first.get("rounds/", player="nig").rows()) == 1
    assert "The latest rounds of nig See all" in first.get("search/", q="nig")


@pytest.mark.parametrize("typed", ["%", "_", "night\\", "owl", "x" * 5000, "\U0010ffff"])
def test_no_character_is_a_wildcard(players, first, typed):
    assert "Nothing was found" in first.get("search/", q=typed)


def test_keys_and_ids_are_found_by_their_start_in_any_case(players, studio, dealer, first):
    dealer.open("Shoe7-Hand2")

    assert first.get("search/", q="shoe7").offers("Shoe7-Hand2")
    assert first.get("search/", q="BAC-1/shoe7-h").offers("Shoe7-Hand2")
    assert len(first.get("search/", q="spin-NIG").rows(".rows tr")) == 1 + 3
    assert len(first.get("search/", q="bet-OF-h").rows(".rows tr")) == 1 + 1
    assert len(first.get("rounds/", name="spin-night").rows()) == 2


def test_an_operators_staff_are_offered_only_their_own(office, players, monkeypatch):
    monkeypatch.setattr(prefixes, "MOST_FOUND", 1)
    royal = office.clerk("support", "royal")

    for page in (
        *(royal.get("search/", q=typed) for typed in ("nig", "spin", "bet-of")),
        *(royal.get("rounds/", **query) for query in ({"player": "nig"}, {"name": "spin"})),
    ):
        assert "night-hawk" in page
        assert not any(name in page for name in ("owl", "Nightingale", "nigel"))
