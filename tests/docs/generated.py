"""Writes the parts of the manual that it shares with the API reference.

Run it from the top of a checkout: .venv/bin/python -m tests.docs.generated
"""

import os
import re

import django

from tests.support.commands import ROOT

PAGES = sorted((ROOT / "docs" / "partners").glob("*.md"))
BLOCK = re.compile(r"<!-- generated: (.+?) -->\n.*?<!-- end -->", re.DOTALL)


def parts():
    # These import models, so Django must be set up first.
    from aggregator.providers.hub88.reference import STATUS_TABLE
    from aggregator.reference import endpoints, feed, introduction, stream
    from wallet.errors import Code
    from wallet.protocol.reference import error_table

    return {
        "test vector": introduction.TEST_VECTOR,
        "errors": error_table(Code),
        "live bet errors": error_table(endpoints.LIVE_BET_CAUSES, endpoints.LIVE_BET_CAUSES),
        "feed errors": error_table(feed.ERRORS, feed.CAUSES),
        "nacks": feed.NACK_TABLE,
        "hub88 statuses": STATUS_TABLE,
        "stream messages": stream.MESSAGE_TABLE,
        "client duties": stream.CLIENT_DUTIES,
    }


def refreshed(text):
    return BLOCK.sub(lambda block: f"<!-- generated: {block[1]} -->\n\n{parts()[block[1]]}\n\n<!-- end -->", text)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "aggregator.settings")
    django.setup()
    for page in PAGES:
        page.write_text(refreshed(page.read_text()))
