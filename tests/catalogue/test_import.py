import io
import json
from datetime import date
from decimal import Decimal

import openpyxl
import pytest
import xlsxwriter
from django.core.management import CommandError

from aggregator.backoffice.models import AuditEntry
from aggregator.catalogue.lists import reading
from aggregator.reconciliation.statement.sheets import Unreadable
from tests.support.commands import ROOT
from tests.support.finance import as_csv
from tests.support.game_lists import all_games, run, stored
from tests.support.world import provision
from wallet.models import Game, UnfinishedUpgrade

EXAMPLE = ROOT / "docs" / "examples" / "games.csv"


@pytest.fixture
def load(world, tmp_path):
    def load(text, *options, **provider):
        (path := tmp_path / "games.csv").write_text(text)
        return run("import_games", path, *options, **provider)

    return load


@pytest.fixture
def read(tmp_path):
    """The fields of each game, with no database."""

    def read(content, *columns, **layout):
        (path := tmp_path / "list").write_bytes(content if isinstance(content, bytes) else content.encode())
        listed = reading.read_file(path, reading.Layout(columns=columns, **layout), {"MBTC": "BTC"})
        return {id: game.fields for id, game in listed.games.items()}

    return read


def test_a_studios_list_becomes_games_that_launch_only_where_they_are_allowed(world, operator):
    assert "3 added" in run("import_games", EXAMPLE, "--dry-run")
    assert Game.objects.count() == 3

    assert "Added spinworks-0042 (Rocket Run)" in run("import_games", EXAMPLE)

    game = operator.get("/api/v1/games/spinworks-1000").json
    assert (game["name"], game["category"], game["rtp"]) == ("Pharaoh's Gold", "slots", "96.5")
    assert (game["max_multiplier"], game["released_on"], game["free_rounds"]) == ("5000", "2026-03-14", True)
    assert (set(game["blocked_countries"]), stored("1001").blocked_countries) == ({"US", "GB", "FR"}, ["KR", "US"])
    launch = {"game": "spinworks-1000", "player": "ann", "currency": "EUR", "token": "t"}
    assert [operator.post("/api/v1/sessions", launch | {"country": c}).status for c in ("GB", "DE")] == [403, 201]
    assert "from games.csv: 3 added" in AuditEntry.objects.get(action="imported games").text
    before = all_games()
    assert "0 added, 0 changed, 0 retired, 3 unchanged" in run("import_games", EXAMPLE)
    assert (all_games(), AuditEntry.objects.filter(action="imported games").count()) == (before, 1)


def test_only_a_cell_that_says_so_lifts_a_block(load):
    header = "Game ID,Name,Restricted Countries\n"
    load(header + "".join(f'{id},G,"US,FR"\n' for id in "abcdef"))

    assert "6 unchanged" in load("Game ID,Name\n" + "".join(f"{id},G\n" for id in "abcdef"))
    printed = load(header + "a,G,\nb,G,None\nc,G,N/A\nd,G\ne,G,FR;US\nf,G,FR\n")

    assert [len(stored(id).blocked_countries) for id in "abcdef"] == [0, 0, 2, 2, 2, 1]
    assert "Changed spinworks-f: blocked_countries US, FR -> FR" in printed
    assert "Unblocked spinworks-f in US\n" in printed


def test_missing_games_are_retired_on_request_and_come_back_unless_staff_disabled_them(load):
    load("id\ngold-reels\nsilver-reels\n7")
    assert stored("gold-reels").code == "gold-reels"
    Game.objects.filter(code="silver-reels").update(enabled=False)
    assert "0 retired" in load("id\n7")

    assert "Retired gold-reels" in load("id\n7", "--retire-missing")
    assert (stored("gold-reels").enabled, stored("blackjack", "cardhouse").enabled) == (False, True)

    assert "state retired -> enabled" in load("id\ngold-reels\nsilver-reels\n7")
    assert (stored("gold-reels").enabled, stored("silver-reels").enabled) == (True, False)


def test_a_list_that_conflicts_with_the_stored_games_changes_nothing(load):
    load("id\n007\n12345678901234567")
    provision({"providers": [{"code": "spinworks-eu", "secrets": ["s"], "games": [{"code": "spinworks-eu-1"}]}]})
    before = all_games()

    with pytest.raises(CommandError) as refusal:
        load(f"id\nfine\n7\n12345678901234500\n1000.0\neu-1\n{'x' * 125}", "--retire-missing")

    for cause in ("row 3: .* 007", "row 4: .* 12345678901234567", "row 5: ", "row 6: .* spinworks-eu's", "row 7: "):
        refusal.match(cause)
    for provider, cause in ("nobody", "no provider nobody"), ("live", "live tables"):
        with pytest.raises(CommandError, match=cause):
            load("id\n1", provider=provider)
    UnfinishedUpgrade.objects.create(from_format=1)
    with pytest.raises(CommandError, match="finish-upgrade"):
        load("id\n1")
    assert all_games() == before


def test_values_are_read_as_studios_write_them(read):
    spellings = {
        ("RTP %", "rtp", Decimal("96.5")): ["96.5", "96,5 %", "0.965", "96.50%", "9.65E+01"],
        ("Demo", "demo", True): ["Yes", "x", "TRUE"],
        ("Demo", "demo", False): ["No", "", "-"],
        ("Game Type", "category", "slots"): ["Video Slots", "SLOT"],
        ("Game Type", "category", "live"): ["Live Roulette"],
        ("Game Type", "category", "instant"): ["Scratch Cards"],
        ("Game Type", "category", "other"): ["Fishing"],
        ("Volatility", "volatility", "high"): ["Very High", "Medium to High", "4/5"],
        ("Max Win (x)", "max_multiplier", 5000): ["5,000x", "x5.000", "5 000"],
        ("Release Date", "released_on", date(2026, 3, 4)): ["04.03.2026", "4 March 2026", "2026-03-04"],
        ("Devices", "platforms", ("desktop", "mobile")): ["Desktop & Mobile", "PC/iOS/Android"],
        ("Languages", "languages", ("en", "pt-BR")): ["English, pt_br", "eng;Brazilian Portuguese"],
        ("Currencies", "currencies", ("EUR", "BTC")): ["eur, mBTC, BTC", "EUR mBTC"],
        ("Licences", "jurisdictions", ("MT", "CA-ON")): ["Malta (MGA), Ontario, GLI-19"],
        ("Blocked Countries", "blocked_countries", ("NA", "NO")): ["NA, NO", "na\nno", "Namibia and Norway", "NA NO"],
        ("Blocked Countries", "blocked_countries", ("PE", "RU")): ["PE, RU", "PER;Russia"],
        ("Blocked Countries", "blocked_countries", ("GB", "KP", "CD", "CW")): [
            "UK, Korea, Democratic People's Republic of, Congo, The Democratic Republic of the, Curacao"
        ],
    }
    for (header, field, value), cells in spellings.items():
        games = read(as_csv([["Game ID", header], *enumerate(cells)]))
        assert list(games.values()) == [{field: value}] * len(cells), cells


def test_a_list_reads_the_same_however_it_was_saved(read, tmp_path):
    wanted = {id: {"name": "Café", "rtp": Decimal("96.1"), "blocked_countries": ("US", "FR")} for id in ("1", "2")}
    text = 'Games\n\nGame ID;Name;RTP;Restricted Countries\n1;Café;96,1;US, FR\n\n2; Café ;96,1;"US\nFR"\n---\nTotal\n'
    games = [{"id": id, "name": "Café", "rtp": 96.1, "blocked_countries": ["US", "FR"], "demo": None} for id in (1, 2)]
    with xlsxwriter.Workbook(path := tmp_path / "games.xlsx") as book:
        book.add_worksheet().write(0, 0, "Read me first")
        sheet = book.add_worksheet()
        sheet.write_row(1, 0, ["Game ID", "Game Name", "RTP", "Restricted Countries"])
        for row in (2, 3):
            sheet.write_row(row, 0, [row - 1, "Café"])
            sheet.write(row, 2, 0.961, book.add_format({"num_format": "0.0%"}))
        sheet.merge_range(2, 3, 3, 3, "US, FR")

    assert read(text) == read(text.encode("utf-16"), encoding="utf-16") == read(path.read_bytes()) == wanted
    assert read(json.dumps(games)) == read("\ufeff" + json.dumps({"games": games})) == wanted


def test_an_ambiguous_date_is_read_in_the_order_that_the_others_show(read):
    for other, month in ("13/01/2026", 2), ("01/13/2026", 1):
        assert read(f"id,released\na,01/02/2026\nb,{other}")["a"]["released_on"].month == month


def test_an_unknown_column_is_named_and_can_be_mapped_or_ignored(load):
    text = 'Ref,Paylines,Not for,Tested in\n1,20,"US, FR",MT\n'

    printed = load(text, "--column=id=Ref", "--column=blocked_countries=Not for", "--column=ignore=Tested in")

    assert 'Not known, and not read: column 2 ("Paylines").' in printed
    assert stored("1").blocked_countries == ["US", "FR"]


def test_a_bad_list_is_refused_with_its_row_and_cause(read):
    blocks, book = "id,Restricted Countries\n1,", openpyxl.Workbook()
    for row in ["id", "Restricted Countries"], ["a", "=Other!A1"]:
        book.active.append(row)
    book.save(uncalculated := io.BytesIO())
    for content, cause in {
        "id,RTP\n1,96.5 / 94.2\n2,high": 'row 2, column 2 \\("RTP"\\): .* several variants.*\nrow 3',
        blocks + "Narnia": 'row 2, .*"Narnia" is not a known country',
        blocks + "Korea": "not a known country",
        blocks + "TBC": "not a known country",
        blocks + "No": "could be Norway",
        blocks + "#N/A": "spreadsheet's error",
        blocks + '"US': "row 2: has a quotation mark",
        uncalculated.getvalue(): "row 2, .* a formula with no result",
        blocks + "US,FR": "row 2: has more cells",
        "id,Blocked Countries,Notes\n1,US,\n2,US,FR,": "row 3: has more cells",
        blocks + "US\n1,FR": "row 3: .* as row 2 has, but differs in its blocked_countries",
        "id,Allowed Countries\n1,DE": "allowed countries",
        'id,Nicht in\n1,"US, France"\n2,': "looks like a list of countries",
        "id,Blocked Countries,Restricted Countries\n1,US,FR": "looks like a list of countries",
        "id,US,UK\n1,x,": "about one country",
        "id,name\n,Gold Reels": "row 2, .*is empty",
        "id\n1.23457E+15": "rounded",
        "id,released\n1,01/02/2026": "could be 2026-02-01 or 2026-01-02",
        b"id,name\n1,Caf\xe9": "--encoding",
        "Game ID,Name\n": "has no games",
        "Name,RTP\nGold,96": "--column id=HEADER",
        '[{"id": 1, "blocked_countries": [false]}]': 'game 1, key "blocked_countries"',
        '{"games": [{"id": 1}': "not a list of games in JSON",
        "id,rtp\n" + "1,x\n" * 1000: "row 21, [^\n]*\nthe rest was not checked",
        "id\n" + "1\n" * 102_000: "limit of 100,000 games",
    }.items():
        with pytest.raises(Unreadable, match=cause):
            read(content)
    with pytest.raises(Unreadable, match="cannot be the blocked_countries"):
        read("id,Allowed in\n1,DE", ("blocked_countries", "Allowed in"))
