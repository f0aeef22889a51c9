"""What only a real browser does to a form: double clicks, reloads and the requests that it abandons."""

import threading

import pyotp
import pytest
from django.utils import timezone
from playwright.sync_api import expect

from aggregator.backoffice import once
from aggregator.backoffice.models import AuditEntry, Staff
from aggregator.backoffice.setup import rotation
from aggregator.stream.models import StreamKey, digest_of
from tests.support.browser import log_in
from tests.support.office import PASSWORD
from wallet.models import Provider


@pytest.fixture
def page(world, office, browser):
    page = log_in(browser, world.web.url, office.hire("admin"), PASSWORD)
    yield page
    page.context.close()


def go(page, path):
    page.goto(f"{page.url.partition('/admin/')[0]}/admin/{path}")


def test_a_second_click_that_abandons_the_first_request_still_shows_the_secret(page, monkeypatch):
    claims, both_arrived = [], threading.Event()
    claim, new_secret = once._claim, rotation.new_secret

    def counted(digest):
        claims.append(digest)
        if len(claims) == 2:
            both_arrived.set()
        return claim(digest)

    monkeypatch.setattr(once, "_claim", counted)
    monkeypatch.setattr(rotation, "new_secret", lambda: both_arrived.wait(10) and new_secret())
    go(page, "providers/add/")
    page.get_by_label("Code").fill("acme")

    # Too far apart for the page's script to take them for a double click.
    page.get_by_role("button", name="Save").evaluate("save => { save.click(); setTimeout(() => save.click(), 600) }")

    expect(page.get_by_text("Copy it now")).to_be_visible(timeout=20_000)
    assert both_arrived.is_set()
    assert Provider.objects.get(code="acme").secrets == [page.locator("#secret").inner_text()]


def test_a_key_is_replaced_only_after_a_question_and_not_again_by_a_reload(world, page):
    go(page, "keys/add/")
    page.get_by_label("Name").fill("lobby")
    page.get_by_role("button", name="Save").dblclick()
    first = page.locator("#secret").inner_text()
    page.get_by_role("link", name="I have copied it").click()

    page.get_by_role("link", name="Replace the key").click()
    expect(page.get_by_role("heading", name="Replace the key?")).to_be_visible()
    assert StreamKey.objects.get(name="lobby").digest == digest_of(first)
    page.get_by_role("button", name="Replace the key").click()
    second = page.locator("#secret").inner_text()
    page.reload()
    expect(page.locator("#secret")).to_have_text(second)
    world.advance(minutes=1)
    page.reload()

    expect(page.get_by_text("nothing was done again")).to_be_visible()
    assert StreamKey.objects.get(name="lobby").digest == digest_of(second) != digest_of(first)


def test_a_double_click_raises_one_dispute(seat, page):
    seat.bet(round_id="r1")
    go(page, "search/?q=r1")
    page.locator("#main").get_by_role("link", name="r1").first.click()
    page.locator("textarea[name=reason]").fill("The player says so")

    page.get_by_role("button", name="Raise a dispute").dblclick(delay=30)

    expect(page.get_by_text("The dispute is raised")).to_be_visible()
    assert AuditEntry.objects.filter(text__contains="The player says so").count() == 1


def test_the_code_is_a_second_step_that_survives_a_double_click(page):
    Staff.objects.update(totp_secret=(secret := pyotp.random_base32()))
    page.reload()
    page.get_by_label("Username").fill("platform-admin")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()

    page.get_by_label("The code from your authenticator app").fill(pyotp.TOTP(secret).at(timezone.now()))
    page.get_by_role("button", name="Log in").dblclick(delay=30)

    expect(page.get_by_role("searchbox")).to_be_visible()
