"""Settings that can cost money are refused, unless they are confirmed."""

from decimal import Decimal

import pytest

from aggregator.provisioning.problems import BadFile
from settlement.games import GAMES
from tests.support.studio import moment
from tests.support.wallet import fail


@pytest.mark.parametrize(
    ("table", "name", "fair", "generous", "zone"),
    [
        ("bac-1", "banker", "0.97", "0.98", "banker"),
        ("bac-1", "tie", "9.5", "9.6", "tie"),
        ("bac-1", "player_pair", "12.3", "12.4", "player_pair"),
        ("bac-1", "lucky_six_three_cards", "29", "31", "lucky_six"),
        ("dt-1", "dragon", "1.08", "1.09", "dragon"),
        ("niu-1", "p2_double", "1", "1.01", "p2_double"),
    ],
)
def test_a_pay_table_that_gives_players_the_edge(studio, table, name, fair, generous, zone):
    studio.configure(table, pays={name: fair})
    with pytest.raises(BadFile, match=rf"allow_player_edge: must be set, .* on {zone}$"):
        studio.configure(table, pays={name: generous})

    studio.configure(table, allow_player_edge=True)
    studio.configure(table, allow_player_edge=False, name="Renamed")  # Only a change of pays needs it.


@pytest.mark.parametrize(
    ("game", "zone", "percent"),
    [
        ("baccarat", "banker", "1.06"),
        ("baccarat", "tie", "14.36"),
        ("baccarat", "either_pair", "13.71"),
        ("baccarat", "perfect_pair", "13.03"),
        ("dragon_tiger", "suited_tie", "13.98"),
    ],
)
def test_the_edge_is_the_known_one(game, zone, percent):
    assert round(-100 * GAMES[game].player_edge(zone, GAMES[game].pays), 2) == Decimal(percent)


@pytest.mark.parametrize("wallet_dialect", ["hub88"])
def test_a_change_of_dialect_while_money_is_pending(world, seat, wallet):
    wallet.script("win", fail)
    seat.bet()
    seat.win()

    with pytest.raises(BadFile, match=r"allow_dialect_change: must be set, since lucky has .* \(1\)"):
        world.configure("lucky", dialect="native", private_key=None)

    world.configure("lucky", allow_dialect_change=True)


def test_a_round_that_closes_in_over_an_hour_is_not_opened(studio, dealer):
    refused = dealer.post(dealer.event("round.open", {"closesAt": moment(minutes=61)}))

    assert "closesAt: is more than an hour from now" in refused.body.decode()
    assert studio.player().bet(banker="10").error == (409, "BETTING_CLOSED")


def test_the_back_office_asks_for_the_same_confirmation(office):
    form = office.clerk("admin").get("tables/").click("bac-1")

    refused = form.submit("Save", **{"pays.banker": "1000"})
    assert "give players the edge on banker" in refused

    assert "Saved table bac-1" in refused.submit("Save", allow_player_edge="on")
