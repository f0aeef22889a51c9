import pytest

from tests.support.studio import PLAYER_WINS


def test_a_table_is_a_game_of_the_live_provider_with_no_launch_url(studio, operator):
    assert [operator.get("/api/v1/games/bac-1")[name] for name in ("provider", "category")] == ["live", "live"]
    launch = operator.post("/api/v1/sessions", {"game": "bac-1", "player": "ann", "currency": "EUR"})
    assert (launch.status, launch["launch_url"]) == (201, None)


def test_a_table_reads_as_it_stands(studio, dealer):
    limits = {"EUR": {"min": "1", "max": "5000"}}
    studio.configure("bac-1", name="Baccarat One", video_url="https://video.example/1", limits=limits)
    assert [studio.table()[name] for name in ("health", "accepting_bets", "round_key")] == ["lost", False, None]

    dealer.open()

    assert studio.table() == {
        "id": "bac-1",
        "table": "bac-1",
        "name": "Baccarat One",
        "game": "baccarat",
        "health": "ok",
        "accepting_bets": True,
        "round_key": "r1",
        "closes_at": "2027-03-01T12:00:10Z",
        "limits": limits,
        "video_url": "https://video.example/1",
    }


def test_the_odds_have_a_row_for_each_zone_whose_id_outlasts_the_round(studio, dealer, operator):
    studio.configure("bac-1", pays={"tie": "9"})
    dealer.open()

    before = {row["id"]: row for row in operator.get("/api/v1/odds")["results"]}
    dealer.close()
    first_page = operator.get("/api/v1/odds?limit=20")
    after = first_page["results"] + operator.get(first_page["next"])["results"]

    assert [row["id"] for row in after] == list(before)
    assert len(after) == 11 + 4 + 6
    assert [before[id]["odds"] for id in ("bac-1/banker", "bac-1/tie", "niu-1/p1_double")] == ["1.95", "10", "5.95"]
    assert {row["table"] for row in before.values() if row["open"]} == {"bac-1"}
    assert not any(row["open"] for row in after)


def test_a_round_shows_each_operator_its_own_bets(studio, dealer):
    dealer.open("shoe 7/1")
    bet = studio.player().bet("t1", "shoe 7/1", player="10", tie="1")
    studio.player("bob", operator="royal").bet(key="shoe 7/1")
    dealer.result(key="shoe 7/1")
    studio.pay()

    round = studio.round("shoe%207/1").json

    assert (round["id"], round["state"], round["rev"], round["result"]) == ("bac-1/shoe 7/1", "settled", 1, PLAYER_WINS)
    assert round["bets"] == [
        {
            "transaction_id": bet.id,
            "provider_transaction_id": "t1",
            "player": "ann",
            "state": "confirmed",
            "amount": "11.00",
            "currency": "EUR",
            "wagers": [
                {"zone": "player", "amount": "10", "return": "20.00"},
                {"zone": "tie", "amount": "1", "return": "0.00"},
            ],
            "return": "20.00",
            "refunded": False,
        }
    ]


@pytest.mark.parametrize(
    ("table", "key", "status"),
    [("bac-1", "r9", 404), ("gold-reels", "r1", 404), ("%00", "r1", 404), ("bac-1", "%00", 400)],
)
def test_what_is_no_round_is_not_found(studio, dealer, table, key, status):
    dealer.open()

    assert studio.round(key, table).status == status


def test_an_operator_sees_only_the_tables_that_it_may_offer(world, studio, dealer, operator):
    dealer.open()
    studio.configure("dt-1", enabled=False)
    assert [row["id"] for row in operator.get("/api/v1/tables")["results"]] == ["bac-1", "niu-1"]

    world.configure("lucky", providers=["spinworks"])

    assert operator.get("/api/v1/tables")["results"] == operator.get("/api/v1/odds")["results"] == []
    assert studio.round().status == 404
