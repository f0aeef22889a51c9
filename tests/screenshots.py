"""Takes the manual's screenshots from a running demo.

Run it from the top of a checkout: .venv/bin/python -m tests.screenshots
With a folder's name after it, it puts every page there instead, on a laptop in light and dark, and on a phone.
"""

import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.browser import chromium, log_in
from tests.support.commands import Server
from tests.support.waiting import eventually

IN_THE_MANUAL = ("home", "dispute", "preview", "month-end")
CHARTS_APPEAR_S = 45


def tour(page, wallet_url, statement):
    """Goes through the back office, and names each page when it is on the screen."""

    def press(name):
        page.locator("#main").get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).first.click()

    home = page.url
    yield "home"
    page.goto(f"{home}search/?q=high-roller")
    yield "search"
    page.get_by_role("row", name="disputed").get_by_role("link").click()
    yield "players-round"
    press("Decide the table round")
    yield "dispute"
    press("Resettle on cards that you type")
    page.get_by_label("B2").fill("8C")
    yield "cards"
    press("Preview")
    page.get_by_label("Reason").fill("The studio's video shows the eight of clubs.")
    yield "preview"
    press("Ask for approval")
    yield "proposal"
    page.get_by_label("Reason").fill("Only a trial.")
    press("Withdraw")
    press("See the round")
    page.locator(".story summary").last.click()
    page.locator(".story li").last.scroll_into_view_if_needed()
    yield "story"
    page.goto(f"{home}attention/")
    press("win")
    yield "refused-win"
    for form, button in ("report", "Make the report"), ("statement", "Match"):
        page.goto(f"{home}{form}/")
        if form == "statement":
            lines = page.request.get(wallet_url).text().splitlines()
            statement.write_text("\n".join([lines[0], *lines[3:]]))
            page.get_by_label("Whose statement").select_option(index=1)
            page.get_by_label("File", exact=True).set_input_files(statement)
        yield form
        press(button)
        yield f"{form}-progress"
        page.get_by_role("progressbar").wait_for(state="detached")
        yield f"{form}-result"
    for path in page.locator("#nav-sidebar a[href]").evaluate_all("links => links.map(link => link.pathname)"):
        if (name := path.split("/")[2]) not in ("", "report", "statement"):
            page.goto(f"{home}{name}/")
            page.get_by_role("progressbar").wait_for(state="detached")
            yield name
            if name == "month-end":
                page.locator("#drafts a").first.click()
                yield "draft"
            if name in ("archive", "operators", "providers", "games", "sources", "tables", "staff"):
                page.locator("#result_list a").first.click()
                yield f"{name}-one"
    for name in ("keys/add", "second-factor", "password"):
        page.goto(f"{home}{name}/")
        yield name.replace("/", "-")


def bet_in_the_lobby(browser, url, path):
    page = browser.new_page(viewport={"width": 1280, "height": 880})
    page.goto(url)
    for zone in ("banker", "dragon", "p1_double"):
        page.locator(f"button[value={zone}]").click()
    page.locator("#bets :is(.won, .lost)").nth(1).wait_for(timeout=60_000)
    page.locator("button[value=player]").click()
    page.locator(".stake:not(:empty)").first.wait_for()
    page.screenshot(path=path)
    page.close()


def main(folder=None):
    with TemporaryDirectory() as scratch, Server("demo", cwd=Path(scratch)) as demo, chromium() as browser:
        eventually(lambda: "are waiting" in demo.log.read_text())
        time.sleep(CHARTS_APPEAR_S)
        login = re.search(r"(demo-admin) +password (\w+)", demo.log.read_text()).groups()
        wallet_url = re.search(r"http\S+/statement", demo.log.read_text())[0]
        lobby_url = re.search(r"Lobby +(\S+)", demo.log.read_text())[1]
        bet_in_the_lobby(browser, lobby_url, f"{folder or 'docs/images'}/lobby.png")
        for scheme, width in (("light", 1280), ("dark", 1280), ("light", 390)) if folder else (("light", 1440),):
            page = log_in(browser, demo.url, *login, color_scheme=scheme, viewport={"width": width, "height": 940})
            for name in tour(page, wallet_url, Path(scratch, "wallet.csv")):
                if folder or name in IN_THE_MANUAL:
                    page.wait_for_timeout(400)
                    path = f"{folder}/{name}-{scheme}-{width}.png" if folder else f"docs/images/{name}.png"
                    page.screenshot(path=path, full_page=bool(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
