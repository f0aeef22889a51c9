import pytest

from aggregator.backoffice.models import AuditEntry, Job
from tests.support.game_lists import ListServer, all_games, stored
from wallet.models import Game, UnfinishedUpgrade


def finished(office, page):
    office.run_jobs()
    return page.reload()


def test_a_list_is_mended_previewed_and_applied_only_as_it_was_previewed(office):
    Game.objects.filter(code="gold-reels").update(blocked_countries=["US", "FR"])
    before, admin = all_games(), office.clerk("admin")
    upload = {"file": ("list.csv", "Game ID,Name,Not for\ngold-reels,Gold,FR\n7,=<u>Seven</u>,UK\n")}
    form = admin.get("import-games/", provider="spinworks")
    failed = finished(office, form.submit("Preview", upload, retire_missing="on"))
    assert "looks like a list of countries; give “Columns”" in failed

    preview = finished(office, failed.click("Try again").submit("Preview", columns="blocked_countries = Not for"))

    assert preview.rows("#unblocked tr")[1:] == ["gold-reels gold-reels US"]
    assert "Blocked countries: US, FR → FR" in preview
    assert "silver-reels" in preview.rows("#retired tr")[1]
    assert preview.rows("#added tr")[1:] == ["=<u>Seven</u> spinworks-7 GB"]
    assert "added,spinworks-7,'=<u>" in preview.click("changes.csv").response.text
    assert all_games() == before
    for clerk in office.clerk("finance"), office.clerk("admin", "lucky"):
        assert (clerk.get("import-games/").status, clerk.get(preview.path).status) == (403, 404)

    Game.objects.filter(code="gold-reels").update(blocked_countries=["US", "FR", "DE"])
    outdated = finished(office, preview.submit("Apply these changes"))

    assert "Nothing was stored" in outdated
    assert outdated.rows("#unblocked tr")[1:] == ["gold-reels gold-reels US, DE"]
    assert Game.objects.count() == len(before)

    applied = finished(office, outdated.submit("Apply these changes"))

    assert "have been stored" in applied
    assert admin.post("import-games/", {"preview": applied.path.split("/")[-2]}).status == 404
    assert [stored(id).blocked_countries for id in ("gold-reels", "7")] == [["FR"], ["GB"]]
    assert stored("silver-reels").disabled_as == "retired"
    entry = AuditEntry.objects.get(action="imported games")
    assert (entry.staff.username, "Unblocked gold-reels in US, DE" in entry.text) == (admin.name, True)


@pytest.mark.slow  # Each step is a process of its own.
def test_staff_can_accept_a_providers_list_that_retires_many_games(world, office):
    with ListServer() as lister:
        world.configure("spinworks", api_url=lister.url)
        lister.answer, form = [{"id": "gold-reels"}], office.clerk("admin").get("import-games/")
        UnfinishedUpgrade.objects.create(from_format=1)
        assert ("finish-upgrade" in form.submit("Sync now"), Job.objects.count()) == (True, 0)
        UnfinishedUpgrade.objects.all().delete()

        preview = finished(office, form.submit("Sync now"))
        assert "would retire 1 of the provider's 2 games" in preview
        assert stored("silver-reels").enabled
        finished(office, preview.submit("Apply these changes"))

    assert not stored("silver-reels").enabled
