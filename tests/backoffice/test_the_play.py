"""What a round's page and a report show of the play, beyond its money."""

from io import BytesIO

import pytest
from django.db import connections
from openpyxl import load_workbook

from aggregator.providers import replays
from tests.backoffice.test_campaigns import finished


def test_details_a_grant_and_a_jackpot_contribution_are_shown(world, office, promotions, seat):
    seat.bet("b1", jackpot_contribution="0.25", details="three <b>cherries</b>")
    seat.bet("b2", "0.50", kind="free_round", grant=promotions.grant(campaign="welcome"))
    seat.win("w1", "2", kind="free_round", round_id="r2")
    clerk = office.clerk("finance", "lucky")

    page = clerk.get(f"rounds/{world.recorded('b1').round_id}/")

    for text in "three <b>cherries</b>", "Jackpot contribution 0.25 EUR", "Grant g1 , of campaign welcome":
        assert text in page
    assert [row["text"] for row in page.click("Evidence").response.json()["details"]] == ["three <b>cherries</b>"]
    assert not page.offers("Replay")

    report = finished(clerk.get("report/").submit("Make the report"))
    book = load_workbook(BytesIO(report.click(".xlsx").response.content))
    cells = {str(cell).lower().replace("_", " ") for sheet in book for row in sheet.values for cell in row}
    for text in "jackpot contributions", "0.25", "ungranted free round":
        assert (text in report.text.lower(), text in cells) == (True, True), text


@pytest.mark.parametrize("provider_dialect", ["hub88"])
def test_a_replay_is_asked_for_with_no_database_connection_held(world, office, promotions, seat, monkeypatch):
    def looked_up(*arguments):
        views_connections.append(connections["default"])
        return look_up(*arguments)

    async def answer(request):
        held.extend(used.connection for used in views_connections)
        return 200, {"url": "https://games.example/r"}

    seat.bet("b1")
    promotions.provider.script("round", answer, 500)
    clerk, look_up, views_connections, held = office.clerk("support", "lucky"), replays.look_up, [], []
    monkeypatch.setattr(replays, "look_up", looked_up)
    page = clerk.get(f"rounds/{world.recorded('b1').round_id}/")

    assert clerk.http.get(f"{page.url}replay/", allow_redirects=False).headers["Location"] == "https://games.example/r"
    assert held == [None]
    assert "gave no replay (HTTP 500)" in page.click("Replay")
    assert office.clerk("support", "royal").get(f"{page.url}replay/").status == 404
