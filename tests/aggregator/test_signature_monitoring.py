"""What on-call staff learn of the partners' signatures."""

from dataclasses import replace

import pytest

from tests.support.hub88 import key_of
from tests.support.partners import send
from wallet.models import Alert
from wallet.monitoring.signatures import fingerprint


def save(world):
    """Either web process may have taken the notes, since they share this interpreter."""
    for process in world.processes:
        process.run(process.dispatcher.counters.save())


def open_alerts(world):
    save(world)
    world.web.sweep("alerts")
    return set(Alert.objects.filter(cleared_at=None).values_list("kind", "party"))


@pytest.fixture(autouse=True)
def _processes(world, other_web):
    world.processes = world.web, other_web


class TestLastUse:
    def test_the_page_says_when_each_secret_was_last_used(self, world, office, operator):
        world.configure("lucky", secrets=["lucky-secret", "the-second-secret", "the-third-secret"])
        operator.get("/api/v1/games")
        world.advance(minutes=7)
        replace(operator, secret="the-second-secret").get("/api/v1/games")
        save(world)

        page = office.clerk("admin").get("operators/").click("lucky")

        assert f"{fingerprint('lucky-secret')} last used 2027-03-01 12:00:00" in page
        assert f"{fingerprint('the-second-secret')} last used 2027-03-01 12:07:00" in page
        assert f"{fingerprint('the-third-secret')} no use recorded" in page

    def test_for_providers_and_sources_too(self, world, office, seat, dealer):
        seat.bet()
        dealer.open()
        save(world)
        clerk = office.clerk("admin")

        assert "last used 2027-03-01 12:00:00" in clerk.get("providers/").click("spinworks")
        assert "last used 2027-03-01 12:00:00" in clerk.get("sources/").click("one")
        assert "last used" not in clerk.get("providers/").click("cardhouse")

    @pytest.mark.parametrize("provider_dialect", ["hub88"])
    def test_and_each_public_key(self, world, office, seat):
        world.configure("spinworks", public_key=key_of("cardhouse").public + key_of("spinworks").public)
        seat.bet()
        save(world)

        page = office.clerk("admin").get("providers/").click("spinworks")

        assert "Key 1 no use recorded Key 2 last used 2027-03-01 12:00:00" in page


class TestRefusals:
    def refuse(self, partner, times, secret="an-old-secret"):
        for _ in range(times):
            assert replace(partner, secret=secret).get("/api/v1/games").status == 401

    def test_five_raise_an_alert_which_clears_after_five_quiet_minutes(self, world, operator):
        self.refuse(operator, 4)
        assert open_alerts(world) == set()
        operator.get("/api/v1/games")  # Only some of the partner's servers may be wrong.
        self.refuse(operator, 1)

        assert open_alerts(world) == {("signatures_refused", "operator:lucky")}
        assert Alert.objects.get().text.endswith("X-Signature: does not match any secret of the party named")
        world.advance(minutes=5)
        assert open_alerts(world) == set()
        self.refuse(operator, 1)
        assert open_alerts(world) == set()

    @pytest.mark.parametrize("provider_dialect", ["hub88"])
    def test_with_a_wrong_private_key_too(self, world, seat):
        for _ in range(5):
            seat.post("user/balance", {}, key_of("cardhouse"))

        assert open_alerts(world) == {("signatures_refused", "provider:spinworks")}

    def test_a_stranger_raises_none_with_a_made_up_code_or_from_an_address_that_is_not_allowed(self, world, operator):
        world.configure("lucky", allowed_ips=["192.0.2.0/24"])

        self.refuse(operator, 5)
        self.refuse(replace(operator, code="made-up"), 5)

        assert open_alerts(world) == set()

    def test_what_a_stranger_can_raise_quotes_nothing_of_theirs_and_is_not_kept_for_ever(self, world):
        for n in range(10):
            send("GET", f"{world.web.url}/api/v1/games", headers={"X-Operator-Id": "lucky", "X-Timestamp": f"evil{n}"})
            open_alerts(world)
        assert "evil" not in Alert.objects.get().text

        for days, kept in ((1, 1), (6, 1), (2, 0)):
            world.advance(days=days)
            world.web.sweep("alerts")
            world.web.sweep("tidying")
            assert Alert.objects.count() == kept
