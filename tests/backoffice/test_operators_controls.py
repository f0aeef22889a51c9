from datetime import timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from wallet.models import Operator, Provider


def test_an_operators_admin_begins_and_ends_its_maintenance_in_its_own_time(world, office, seat):
    world.configure("lucky", time_zone="Asia/Tokyo")
    boss, now = office.clerk("admin", "lucky"), timezone.now().astimezone(ZoneInfo("Asia/Tokyo"))
    form = boss.get("maintenance/")
    soon, late = (f"{now + timedelta(hours=hours):%Y-%m-%dT%H:%M}" for hours in (23, 25))
    assert list(form.submit("Begin maintenance", until=late, operator="lucky").errors()) == ["until"]
    assert list(form.submit("Begin maintenance", until=soon, operator="royal").errors()) == ["operator"]

    form.submit("Begin maintenance", until=soon)

    other = office.clerk("support", "royal")
    assert (seat.bet().status, "in maintenance" in other.get(), other.get("maintenance/").status) == (424, False, 403)
    boss.get().click("End it").submit("End it now")
    assert (seat.bet().status, "in maintenance" in boss.get()) == (200, False)


def test_limits_and_the_replay_url_are_saved_kept_and_cleared(world, office):
    world.configure("lucky", brands=[{"code": "uk"}])
    admin, lucky = office.clerk("admin"), Operator.objects.filter(code="lucky")
    form = admin.get("operators/").click("lucky")

    def limits():
        return lucky.get().max_bet, lucky.get().hold_wins_over, lucky.get().brands[0].get("max_bet")

    assert list(form.submit("Save", hold_wins_over="EUR 50,000").errors()) == ["hold_wins_over"]
    form.submit("Save", max_bet="eur=100", hold_wins_over="EUR 50000.50", **{"brands-0-max_bet": "EUR 2"})
    form.reload().submit("Save", name="Renamed", **{"brands-0-name": "Britain"})
    assert (lucky.get().name, *limits()) == ("Renamed", {"EUR": "100"}, {"EUR": "50000.50"}, {"EUR": "2"})
    form.reload().submit("Save", max_bet="", **{"brands-0-max_bet": ""})
    assert limits() == ({}, {"EUR": "50000.50"}, {})

    form, spinworks = admin.get("providers/").click("spinworks"), Provider.objects.filter(code="spinworks")
    assert list(form.submit("Save", replay_url="https://games.example/{nothing}").errors()) == ["replay_url"]
    form.submit("Save", replay_url="https://games.example/{round_id}")
    form.reload().submit("Save", name="Renamed")
    assert spinworks.values_list("name", "replay_url").get() == ("Renamed", "https://games.example/{round_id}")
    form.reload().submit("Save", replay_url="")
    assert spinworks.get().replay_url == ""


def test_a_providers_api_can_be_kept_to_one_purpose(office):
    form = office.clerk("admin").get("providers/").click("spinworks")

    form.submit("Save", api_takes_grants=False)
    form.reload().submit("Save", name="Renamed")

    saved = Provider.objects.get(code="spinworks")
    assert (saved.name, saved.api_lists_games, saved.api_takes_grants) == ("Renamed", True, False)
