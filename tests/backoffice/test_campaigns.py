from datetime import timedelta

import pytest
from django.utils import timezone

from aggregator.backoffice.jobs.running import Run
from aggregator.backoffice.models import Job
from aggregator.promotions import campaigns
from wallet import controls
from wallet.models import Grant, Operator, UnfinishedUpgrade


def terms(**changes):
    expires_at = f"{timezone.now() + timedelta(days=2):%Y-%m-%dT%H:%M}"
    gift = {"games": "gold-reels, silver-reels", "count": "2", "stake": "0.50", "currency": "eur"}
    return {"campaign": "welcome", "expires_at": expires_at} | gift | changes


def finished(page):
    """It runs the page's job in this process, which is quicker than starting a child."""
    id = page.path.split("/")[3]
    Job.objects.filter(id=id, state="waiting").update(state="running", runs=1)
    Run(id, 1).carry_out()
    return page.reload()


@pytest.fixture
def boss(office, promotions):
    return office.clerk("admin", "lucky")


def preview(boss, players, **changes):
    return finished(boss.get("campaigns/").click("New campaign").submit("Preview", players=players, **terms(**changes)))


def test_a_campaign_is_confirmed_granted_once_played_and_cancelled(world, promotions, boss, seat, wallet, monkeypatch):
    monkeypatch.setattr(campaigns, "MOST_AT_ONCE", 2)
    controls.block(Operator.objects.get(code="lucky").id, "=dan", None, None)
    asked = preview(boss, f"Player\nann\n\ncat\nann\n=dan\n{'x' * 128}")
    assert "Grant 8 free rounds to 4 players? Their total face value is 4.00 EUR" in asked
    assert not Grant.objects.exists()

    done = finished(asked.submit("Grant"))
    assert "Granted 3 Had it already 0 Refused 1" in done
    assert "'=dan,PLAYER_DISABLED,the operator has blocked" in done.click("refused.csv").response.text
    assert "Granted 0 Had it already 3 Refused 1" in finished(asked.reload().submit("Grant"))
    assert "pending 3" in done.click("See the campaign")

    world.web.sweep()
    seat.bet("b1", "0.50", kind="free_round", grant=str(Grant.objects.get(player="ann").id))
    seat.win("w1", "7", "b1", kind="free_round")
    page = done.click("See the campaign")
    assert ("active 3" in page, page.rows("table tr")[1]) == (True, "EUR 3 6 1 7.00 EUR")
    grant_id = Grant.objects.get(player="ann").grant_id
    assert (grant_id.startswith("welcome:"), "ann" in grant_id) == (True, False)
    assert (wallet.calls[-1]["grant_id"], wallet.calls[-1]["campaign"]) == (grant_id, "welcome")

    assert "Grants cancelled: 3" in finished(page.submit("Cancel every grant"))
    world.web.sweep()
    assert ("cancelled 3" in page.reload(), len(promotions.provider.got("cancel"))) == (True, 3)
    assert all(f"{verb} a campaign welcome" in boss.get("audit/") for verb in ("began", "granted", "cancelled"))


def test_cancelling_stops_a_job_that_is_still_granting(promotions, boss, monkeypatch):
    monkeypatch.setattr(campaigns, "MOST_AT_ONCE", 1)
    grant_campaign = campaigns.grant_campaign

    def cancelled_after_the_first(*arguments):
        results = grant_campaign(*arguments)
        yield next(results)
        cancellations.append(boss.get("campaigns/").click("welcome").submit("Cancel every grant"))
        yield from results

    cancellations, asked = [], preview(boss, "ann, cat, dan")
    monkeypatch.setattr(campaigns, "grant_campaign", cancelled_after_the_first)

    assert "It was stopped" in finished(asked.submit("Grant"))
    finished(cancellations[0])
    assert list(Grant.objects.values_list("player", "stage")) == [("ann", "cancelled")]


def test_wrong_terms_are_refused_at_their_field_and_an_ambiguous_list_can_be_explained(boss):
    form = boss.get("new-campaign/")
    wrong = {"games": "no-such", "stake": "0,50", "currency": "XAU", "expires_at": "2020-01-01T00:00", "country": "x"}
    for name, value in wrong.items():
        assert list(form.submit("Preview", players="ann", **terms(**{name: value})).errors()) == [name]
    assert list(form.submit("Preview", **terms()).errors()) == ["players"]

    failed = finished(form.submit("Preview", files={"file": ("vip.csv", "ann,DE\ncat,FR\n")}, **terms()))
    assert "row 1: “ann, DE” could be several players" in failed
    asked = finished(failed.click("Try again").submit("Preview", column="1"))
    assert "The players are ann, cat." in asked

    UnfinishedUpgrade.objects.create(from_format=1)
    assert "finish-upgrade" in asked.submit("Grant")
    assert "finish-upgrade" in form.submit("Preview", players="ann", **terms())
    assert not Job.objects.filter(state="waiting").exists()


def test_the_apis_grants_are_listed_and_only_their_operators_admin_cancels_one(office, promotions, boss):
    id = promotions.grant("g1", campaign="spring")
    promotions.grant("g2", campaign="spring", player="cat")
    promotions.grant("g3")
    support, other = office.clerk("support", "lucky"), office.clerk("admin", "royal")

    assert [len(clerk.get(f"{slug}/").rows()) for clerk in (support, other) for slug in ("campaigns", "grants")] == [
        1,
        3,
        0,
        0,
    ]
    for path in f"grants/{id}/", f"campaigns/{id}/":
        assert (support.post(path, {}).status, other.post(path, {}).status) == (403, 404)
    assert "operator" in other.get("new-campaign/").submit("Preview", operator="lucky", players="a", **terms()).errors()

    boss.get(f"grants/{id}/").submit("Cancel the grant")
    assert promotions.read("g1")["state"] in ("cancelling", "cancelled")
    log = boss.get("audit/")
    assert ("lucky-admin cancelled a grant g1" in log, "the operator's API granted" in log) == (True, True)


def test_the_alert_for_overdue_grants_leads_to_them(world, office, promotions):
    promotions.grant("taken")
    promotions.provider.script("grant", *[500] * 10)
    promotions.grant("late", player="cat")
    for _ in range(6):
        world.sweep_after(minutes=10)
    world.web.sweep("alerts")

    [row] = office.clerk().get("alerts/").click("The log says why").rows()

    assert "cat" in row
