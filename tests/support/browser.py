"""Headless Chromium: the one on the PATH, or else one that is installed on first use."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_NO_CALLS_HOME = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright  # slow to import, and most runs need no browser

    with sync_playwright() as playwright:
        path = _executable(Path(playwright.chromium.executable_path))
        with playwright.chromium.launch(executable_path=path, args=[_NO_CALLS_HOME, "--no-proxy-server"]) as browser:
            yield browser


def _executable(playwrights_own):
    def find():
        return next(filter(None, map(shutil.which, (*_NAMES, playwrights_own))), None)

    if not find():
        if os.geteuid() == 0 and shutil.which("apt-get") and Path("/etc/debian_version").exists():
            subprocess.run("apt-get update -qq && apt-get install -y -qq chromium", shell=True)
        if not find():
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium", "--no-shell"])
    assert find(), "Chromium could not be installed. Install it, so that `chromium` is on the PATH."
    return find()


def log_in(browser, url, username, password, **options):
    """Returns a page in a window of its own."""
    page = browser.new_context(**{"viewport": {"width": 1360, "height": 860}} | options).new_page()
    page.goto(f"{url}/admin/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url(f"{url}/admin/")
    return page
