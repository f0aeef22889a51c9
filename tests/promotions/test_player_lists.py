import pytest
from openpyxl import Workbook

from aggregator.promotions import player_lists
from aggregator.promotions.player_lists import Layout
from aggregator.reconciliation.statement.sheets import Unreadable


@pytest.fixture
def read(tmp_path):
    def read(text, **layout):
        (path := tmp_path / "list.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return player_lists.read(path, Layout(**layout)).players

    return read


@pytest.mark.parametrize(
    "text",
    [
        "ann\n007\nauth0|1",
        "\ufeff ann \r\n\r\n007\r\nann\r\nauth0|1\r\n",
        "ann, 007,auth0|1,",
        "ann; 007; auth0|1",
        "```\nsep=;\n# Exported today\nann\n007\nauth0|1\n```",
        '"ann",\n="007",\nauth0|1\n',
        "Players of March\n\nPlayer ID\nann\n007\nauth0|1\nTotal: 3",
        "Name;Username\nSmith, Ann;ann\nBond;007\nNobody;\nX;auth0|1",
        "country\tuser_id\nDE\tann\nGB\t007\ncountry\tuser_id\nFR\tauth0|1",
    ],
)
def test_a_list_reads_the_same_however_it_is_written(read, text):
    assert read(text) == ["ann", "007", "auth0|1"]


@pytest.mark.parametrize(
    ("text", "cause", "layout", "players"),
    [
        ("ann,bob\ncat,dan", "row 1: .* could be several players", {"column": "all"}, ["ann", "bob", "cat", "dan"]),
        ("ann\nuser\ncat", "row 2: “user” could be a heading or a player", {"column": "all"}, ["ann", "user", "cat"]),
        ("player id,username\n1,ann", "under “player id” or “username”", {"column": "Username"}, ["ann"]),
        ("zoë".encode("cp1252"), "row 1: is in another encoding", {"encoding": "cp1252"}, ["zoë"]),
    ],
)
def test_what_is_ambiguous_is_named_and_can_be_settled(read, text, cause, layout, players):
    with pytest.raises(Unreadable, match=cause):
        read(text)
    assert read(text, **layout) == players


@pytest.mark.parametrize(
    ("text", "cause"),
    [("player\n", "has no players"), ("ann\n1.23457E+17", "row 2: a spreadsheet"), ("x" * 129, "1 to 128 characters")],
)
def test_a_list_that_cannot_be_right_is_refused(read, text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)


def test_a_workbooks_numbers_are_names_unless_it_has_rounded_them(tmp_path):
    book, path = Workbook(), tmp_path / "list.xlsx"
    for cell in "Player", 1001, "ann":
        book.active.append([cell])
    book.save(path)
    assert player_lists.read(path, Layout()).players == ["1001", "ann"]

    book.active.append([123456789012345678])
    book.save(path)
    with pytest.raises(Unreadable, match="row 4: a spreadsheet"):
        player_lists.read(path, Layout())
