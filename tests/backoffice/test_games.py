"""Browsing, editing and reviewing games, changing many at once, and asking why one is not offered."""

import pytest
from django.db import connection

from aggregator.backoffice.models import AuditEntry
from wallet.configuration import configuration
from wallet.models import Game, Operator, UnfinishedUpgrade

MILLI = {"BTC": {"code": "mBTC", "size": "0.001"}}
DETAILS = {
    "provider_game_code": "1000",
    "name": "Éclair d'Or",
    "studio": "Forge",
    "category": "slots",
    "tags": ["fruit, classic", "gold"],
    "rtp": "96.50",
    "volatility": "high",
    "max_multiplier": "5000",
    "thumbnail_url": "https://cdn.example/gold.png",
    "released_on": "2027-01-31",
    "platforms": ["mobile"],
    "languages": ["pt-BR"],
    "currencies": ["EUR"],
    "demo": False,
    "free_rounds": True,
    "blocked_countries": ["US"],
    "jurisdictions": ["GB"],
}


@pytest.fixture
def chief(world, office):
    games = [{"code": "gold-reels", **DETAILS}, {"code": "silver-reels"}]
    world.configure("spinworks", games=games, jurisdictions=["MT"], blocked_countries=["FR"])
    world.configure("lucky", brands=[{"code": "uk", "jurisdiction": "GB", "blocked_games": ["blackjack"]}])
    return office.clerk("admin")


def stored(code, column):
    return getattr(Game.objects.get(code=code), column)


def found_by_the_daily_run(*codes):
    Game.objects.filter(code__in=codes).update(enabled=False, disabled_as="new")


def to_all(clerk, change, **query):
    return clerk.get("games/many/", ids="all", change=change, **query)


def test_each_filter_finds_its_games(chief):
    Game.objects.filter(code="blackjack").update(enabled=False, disabled_as="retired")
    found_by_the_daily_run("silver-reels")
    expected = {
        "text=éCLAIR": ["gold-reels"],
        "text=R-REE": ["silver-reels"],
        "text=.*[(": [],
        "provider=spinworks&category=other": ["silver-reels"],
        "state=new": ["silver-reels"],
        "state=retired": ["blackjack"],
        "state=disabled": [],
        "tag=gold": ["gold-reels"],
        "blocked_in=us-nj": ["gold-reels"],
        "blocked_in=FR": ["gold-reels", "silver-reels"],
        "certified_for=MGA": ["silver-reels"],
        "blocked_for=lucky/uk": ["blackjack"],
        "blocked_for=lucky": [],
    }

    assert {query: chief.get(f"games/?{query}").rows(".game small") for query in expected} == expected


def test_a_games_form_keeps_what_is_untouched_clears_what_is_emptied_and_marks_what_is_wrong(chief):
    before = Game.objects.filter(code="gold-reels").values().get()
    form = chief.get("games/").click("Éclair d'Or").submit("Save")
    assert ("Saved" in form, Game.objects.filter(code="gold-reels").values().get()) == (True, before)

    wrong = form.submit("Save", provider_game_code="silver-reels", rtp="0.96", blocked_countries="DE, XX")
    assert wrong.errors() == {
        "provider_game_code": "Silver-reels is the provider's id of the game silver-reels.",
        "rtp": 'Must be a percentage such as "96.5".',
        "blocked_countries": "“XX” is not the code of a country or region, such as DE or US-NJ.",
    }

    form.submit("Save", **dict.fromkeys(DETAILS, "") | {"category": "other", "platforms": [], "demo": "on"})
    emptied, plain = (Game.objects.values(*DETAILS).get(code=code) for code in ("gold-reels", "silver-reels"))
    assert emptied == plain | {"name": "gold-reels", "provider_game_code": "gold-reels"}


def test_new_games_wait_on_the_home_page_until_they_are_approved_or_dismissed(office, chief):
    found_by_the_daily_run("gold-reels", "silver-reels", "blackjack")
    assert "review" not in office.clerk().get()
    home = chief.get()
    assert "3 new games await review" in home

    page = home.click("Review them").click("blackjack")
    page.submit("Dismiss")
    assert "no longer awaits review" in page.submit("Approve")
    home.click("Review them").act_on_all("approve").submit("Change 2 games")

    states = Game.objects.filter(code__in=["blackjack", "gold-reels"]).order_by("code")
    assert list(states.values_list("enabled", "disabled_as")) == [(False, None), (True, None)]
    assert "review" not in chief.get()


class TestChangingMany:
    def test_it_asks_with_the_count_touches_only_the_matching_games_and_is_audited(self, chief):
        asked = to_all(chief, "add_blocked_countries", provider="spinworks", blocked_countries="uk, US")
        assert "Add GB, US to the blocked countries of 2 games?" in asked
        assert stored("silver-reels", "blocked_countries") == []

        asked.submit("Change 2 games")
        to_all(chief, "remove_tags", tags="gold, {x}").submit("Change 1 game")
        to_all(chief, "set_category", new_category="crash", text="silver").submit("Change 1 game")

        games = Game.objects.exclude(category="live").order_by("code")
        assert list(games.values_list("blocked_countries", "tags", "category")) == [
            ([], [], "other"),
            (["GB", "US"], ["fruit, classic"], "slots"),
            (["GB", "US"], [], "crash"),
        ]
        assert "(provider: spinworks): gold-reels, silver-reels" in AuditEntry.objects.get(text__startswith="Add").text

    def test_a_jurisdiction_is_added_or_removed_with_no_other_gained_or_lost(self, chief):
        to_all(chief, "add_jurisdictions", jurisdictions="IT", text="silver").submit("Change 1 game")
        assert stored("silver-reels", "jurisdictions") == ["MT", "IT"]

        asked = to_all(chief, "remove_jurisdictions", jurisdictions="MT GB")
        asked.submit("Change 1 game")

        assert "they would have their provider's: 1" in asked
        assert [stored(code, "jurisdictions") for code in ("gold-reels", "silver-reels")] == [["GB"], ["IT"]]

    def test_games_are_blocked_for_one_brand_and_unblocked(self, chief, operator):
        def offered(brand):
            configuration.reload()
            return operator.get("/api/v1/games/gold-reels" + f"?brand={brand}" * bool(brand)).status

        to_all(chief, "block", casino="lucky/uk").submit("Change 2 games")
        assert (offered("uk"), offered(None)) == (404, 200)

        to_all(chief, "unblock", casino="lucky/uk", text="gold").submit("Change 1 game")
        assert offered("uk") == 200
        assert Operator.objects.get(code="lucky").brands[0]["blocked_games"] == ["blackjack", "silver-reels"]

    def test_a_game_that_came_after_the_question_is_not_approved_unseen(self, chief):
        found_by_the_daily_run("gold-reels")
        asked = to_all(chief, "approve")
        found_by_the_daily_run("blackjack")

        again = asked.submit("Change 1 game")

        assert ("Nothing was changed" in again, "Approve 2 games?" in again) == (True, True)
        assert not stored("gold-reels", "enabled")

    def test_what_the_last_release_would_ignore_waits_for_the_upgrade(self, chief):
        questions = {"block": {"casino": "royal"}, "add_blocked_countries": {"blocked_countries": "DE"}, "disable": {}}
        asked = [to_all(chief, change, **value) for change, value in questions.items()]
        UnfinishedUpgrade.objects.create(from_format=1)

        assert ["finish-upgrade" in page.submit("Change 3 games") for page in asked] == [True, True, False]
        assert (stored("blackjack", "blocked_countries"), Operator.objects.get(code="royal").blocked_games) == ([], [])

    def test_a_mistake_never_widens_it(self, office, chief):
        mangled = ["", "ids=", "ids=x", "ids=all&provider=nobody", "ids=all&blocked_in=Mars"]

        assert {chief.get(f"games/many/?change=disable&{query}").status for query in mangled} == {400}
        assert list(to_all(chief, "add_blocked_countries", blocked_countries="Mars").errors()) == ["blocked_countries"]
        assert list(to_all(chief, "block", casino="").errors()) == ["casino"]
        assert chief.post("games/", {"action": "disable", "index": 0, "_selected_action": "x"}).status == 400
        assert to_all(office.clerk(), "disable").status == 403


class TestWhyNotOffered:
    def test_every_cause_is_told_with_a_link_to_its_field(self, world, chief):
        found_by_the_daily_run("gold-reels")
        world.configure("lucky", brands=[{"code": "es", "jurisdiction": "ES", "blocked_countries": ["US-NJ"]}])
        asked = {"casino": "lucky/es", "country": "us-nj", "currency": "jpy", "platform": "desktop", "mode": "demo"}

        page = chief.get("why-not-offered/", game="éclair", **asked)

        assert page.rows(".causes li > :first-child") == [
            "gold-reels is not enabled: it is new, and awaits review.",
            "gold-reels is not certified for the jurisdiction ES.",
            "gold-reels cannot be played in the currency JPY.",
            "gold-reels does not run on the platform desktop.",
            "gold-reels has no demo mode.",
            "US-NJ is blocked for gold-reels, by the game itself.",
            "US-NJ is blocked for gold-reels, by brand es.",
        ]
        targets = (link["href"].split("#") for link in page.main.select(".causes a"))
        fields = [chief.get(path).main.find(id=id) for path, id in targets]
        assert (len(fields), all(fields), fields[-1]["value"]) == (8, True, "US-NJ")

    def test_support_is_told_when_it_is_offered_and_when_a_country_is_needed(self, office, chief):
        def answer(**asked):
            return office.clerk().get("why-not-offered/", game="gold-reels", casino="lucky/uk", **asked)

        assert "It is offered to brand uk of lucky, in DE" in answer(country="de")
        assert "The launch names no country" in answer()

    def test_an_operators_staff_learn_nothing_of_others_or_of_providers_that_they_lack(self, world, office, chief):
        world.configure("royal", providers=["cardhouse"])
        clerk = office.clerk("admin", "royal")

        def answer(game, casino="royal"):
            return clerk.get("why-not-offered/", game=game, casino=casino)

        assert "It is offered" in answer("blackjack")
        assert answer("gold-reels").text == answer("reels").text == answer("no-such-game").text
        assert "lucky" not in answer("blackjack").markup
        assert answer("blackjack", "lucky").errors() == {
            "casino": answer("blackjack", "nobody").errors()["casino"].replace("nobody", "lucky")
        }


class TestPartiesForms:
    def test_saving_one_field_resets_no_market_brand_or_unit(self, world, studio, chief):
        def everything():
            tables = ("wallet_operator", "wallet_provider", "wallet_game")
            sql = "SELECT to_jsonb(t) - 'name' - 'change_id' FROM {} AS t ORDER BY id"
            return [connection.cursor().execute(sql.format(table)).fetchall() for table in tables]

        many = [f"game, not yet here {n}" for n in range(101)]
        markets = {"jurisdiction": "MT", "blocked_countries": ["US"], "blocked_games": many[:2], "units": MILLI}
        world.configure("lucky", **markets, brands=[{"code": "de", "enabled": False, "blocked_games": many}])
        world.configure("spinworks", api_url="https://studio.example/api", units=MILLI)
        studio.configure("bac-1", thumbnail_url="https://cdn.example/t.png", blocked_countries=["US"])
        before = everything()

        for section, code in ("operators", "lucky"), ("providers", "spinworks"), ("tables", "bac-1"):
            assert "Saved" in chief.get(f"{section}/").click(code).submit("Save", name="Renamed")

        assert everything() == before

    def test_brands_and_units_are_added_changed_and_cleared(self, chief):
        unit = {"units-0-currency": "BTC", "units-0-code": "mBTC", "units-0-size": "0.001"}
        brand = {"brands-1-code": "de", "brands-1-jurisdiction": "de", "brands-1-blocked_games": "blackjack\r\n"}
        form = chief.get("operators/").click("lucky")
        wrong = form.submit("Save", **unit | brand | {"units-0-size": "0.002", "brands-1-code": "uk"})
        assert list(wrong.errors()) == ["brands-1-code", "units-0-size"]

        form = form.submit("Save", **unit, **brand, jurisdiction="MT")
        assert Operator.objects.values_list("units", "jurisdiction").get(code="lucky") == ({"BTC": "mBTC"}, "MT")
        emptied = [*unit, "jurisdiction", "brands-0-name", "brands-0-enabled", "brands-0-jurisdiction"]
        form.submit("Save", **dict.fromkeys(emptied, ""))

        lucky = Operator.objects.get(code="lucky")
        assert (lucky.units, lucky.jurisdiction) == ({}, None)
        assert [(b["name"], b["enabled"], b["jurisdiction"], b["blocked_games"]) for b in lucky.brands] == [
            ("uk", False, None, ["blackjack"]),
            ("de", True, "DE", ["blackjack"]),
        ]
        assert "brand uk (name: uk to none; enabled: True to False; jurisdiction: GB to none)" in chief.get("audit/")

    def test_a_form_that_was_open_meanwhile_lifts_no_block(self, chief):
        form = chief.get("operators/").click("lucky")
        to_all(chief, "block", casino="lucky/uk", text="gold").submit("Change 1 game")

        stale = form.submit("Save", name="Typed")

        assert ("now has the new “Brands”" in stale, "Saved" in stale.submit("Save")) == (True, True)
        [brand] = Operator.objects.get(name="Typed").brands
        assert (brand["enabled"], brand["blocked_games"]) == (True, ["blackjack", "gold-reels"])

    def test_a_tables_thumbnail_and_markets_are_set_and_cleared(self, chief):
        typed = {"thumbnail_url": "https://cdn.example/t.png", "blocked_countries": "us", "jurisdictions": "MGA"}
        columns = Game.objects.filter(code="bac-1").values_list(*typed)

        form = chief.get("tables/").click("bac-1").submit("Save", **typed)
        assert columns.get() == ("https://cdn.example/t.png", ["US"], ["MT"])
        form.submit("Save", **dict.fromkeys(typed, ""))
        assert columns.get() == (None, [], [])

    @pytest.mark.parametrize("provider_dialect", ["hub88"])
    def test_only_a_hub88_provider_gets_opaque_players(self, chief):
        def is_opaque():
            return configuration.reload().providers_by_code["spinworks"].opaque_players

        refused = chief.get("providers/add/").submit("Save", code="acme", opaque_players="on")
        form = chief.get("providers/").click("spinworks").submit("Save", opaque_players="on").submit("Save", name="S")

        assert "only for the hub88 dialect" in refused.errors()["opaque_players"]
        assert is_opaque()
        form.submit("Save", opaque_players="")
        assert not is_opaque()
