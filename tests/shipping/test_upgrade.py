"""Release 0.1.0 runs behind nginx, and is upgraded under play as docs/deployment.md says."""

import subprocess

import pytest

from tests.shipping.casino import Casino
from tests.shipping.site import running_site
from tests.shipping.traffic import Traffic
from tests.support.commands import ROOT, croupier
from tests.support.waiting import eventually
from tests.support.wallet import fail

pytestmark = pytest.mark.xdist_group("shipping")

RELEASE = "e8451b9"
BLOCK = "/api/v1/players/block"
VERSIONS_CONNECTED = """
    SELECT DISTINCT application_name LIKE 'croupier/2%' FROM pg_stat_activity WHERE usename = 'croupier'"""


@pytest.fixture
def old_checkout(tmp_path):
    """Its code runs on today's libraries."""
    packed = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if packed.returncode:
        pytest.skip("this copy lacks the repository's history")
    subprocess.run(["tar", "--extract", f"--directory={tmp_path}"], input=packed.stdout, check=True)
    return tmp_path


def test_an_upgrade_under_play_refuses_no_bet_and_pays_what_the_old_release_owed(old_checkout):
    with running_site(old_checkout) as site, Casino(site, site.url) as casino:
        assert site.administer(VERSIONS_CONNECTED) == [(False,)]
        seat, first_answer = casino.finish_a_round("before")
        seat.bet("staked", round_id="owed")
        casino.wallet.script("win", fail)
        assert seat.win("owed", bet="staked", round_id="owed").error == (503, "PENDING")

        with Traffic(casino).flowing() as traffic:
            site.checkout = ROOT
            site.run("migrate")
            traffic.wait_for_more()  # of the old code, on the new tables
            too_soon = croupier("finish-upgrade", cwd=site.folder, **site.settings)
            site.restart_one_at_a_time()
            assert casino.operator.post(BLOCK, {"player": "before"}).status == 503
            assert site.administer(VERSIONS_CONNECTED) == [(True,)]
            site.run("finish-upgrade")

        assert (too_soon.returncode, traffic.failed_bets) == (1, [])
        casino.assert_books_agree(traffic)
        assert seat.win("before-win", round_closed=True).body == first_answer.body
        assert (seat.read("owed")["state"], casino.wallet.balance("before")) == ("confirmed", 130)
        eventually(lambda: casino.operator.post(BLOCK, {"player": "before"}).status == 200)
