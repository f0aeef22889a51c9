"""Thumbnails, and the scripts with which many games are ticked and changed."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.browser import log_in
from tests.support.office import PASSWORD
from wallet.models import Game

PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><rect width="40" height="30"/></svg>'


@pytest.fixture
def pictures():
    """A studio's server. It has only /gold.svg, and `requests` has the headers of each request by its path."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests[self.path] = self.headers
            self.send_response(200 if self.path == "/gold.svg" else 404)
            self.send_header("Content-Type", "image/svg+xml")
            self.end_headers()
            self.wfile.write(PICTURE if self.path == "/gold.svg" else b"")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = {}, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.fixture
def page(world, office, browser):
    page, faults = log_in(browser, world.web.url, office.hire("admin"), PASSWORD), []
    page.on("pageerror", faults.append)
    yield page
    page.context.close()
    assert faults == []


def test_the_browser_fetches_thumbnails_with_no_referrer_and_a_broken_one_leaves_a_placeholder(world, pictures, page):
    games = [{"code": f"{name}-reels", "thumbnail_url": f"{pictures.url}/{name}.svg"} for name in ("gold", "silver")]
    world.configure("spinworks", games=games)
    assert "http" not in page.reload().headers["content-security-policy"]

    page.goto(f"{world.web.url}/admin/games/")

    expect(page.get_by_role("row", name="gold-reels").locator("img")).to_have_js_property("naturalWidth", 40)
    expect(page.get_by_role("row", name="silver-reels").locator("img")).to_have_count(0)
    expect(page.get_by_role("row", name="silver-reels").locator(".thumbnail")).to_be_visible()
    assert {path: headers["Referer"] for path, headers in pictures.requests.items()} == {
        "/gold.svg": None,
        "/silver.svg": None,
    }


def test_ticked_games_and_then_all_that_match_are_changed_on_a_phone(world, page):
    def run(change):
        page.locator("select[name=action]").select_option(label=change)
        page.get_by_role("button", name="Run").click()

    world.configure("spinworks", games=[{"code": f"fruit-{n:02}"} for n in range(60)])
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{world.web.url}/admin/games/?text=fruit")
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_role("row", name="fruit-01").get_by_role("checkbox").check()
    run("Add blocked countries")
    expect(page.get_by_label("Tags")).to_be_hidden()
    page.get_by_label("Countries").fill("us, de")
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("button", name="Change 1 game").dblclick()
    expect(page.get_by_role("row", name="fruit-01")).to_contain_text("DE, US")

    page.locator("#action-toggle").check()
    page.get_by_role("link", name="Select all 60 games").click()
    run("Disable")
    page.get_by_role("button", name="Change 60 games").click()

    expect(page.get_by_text("Done: disable 60 games.")).to_be_visible()
    assert Game.objects.filter(enabled=False).count() == 60
