"""The play that a release's saved database holds."""

import json
import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

import time_machine

from aggregator import __version__
from aggregator.sweeps import SWEEPS
from tests.releases.public import promises
from tests.support import hub88, remedies
from tests.support.commands import postgresql_program
from tests.support.office import Office
from tests.support.studio import BANKER_WINS, Studio
from tests.support.wallet import fail
from tests.support.web import WebProcess
from tests.support.world import World, pretend_workers_are_sweeping
from wallet.models import Heartbeat, Operator

PLAYED_AT = datetime.now(UTC).replace(hour=12, minute=0, second=0, microsecond=0) - timedelta(days=2)
CHANGES_WITH_TIME = ("generated_at", "exceptions")


def save():
    (folder := Path(__file__).parent / __version__).mkdir()  # What a release saved is never written again.
    pretend_workers_are_sweeping(SWEEPS)
    web = WebProcess()
    with time_machine.travel(PLAYED_AT, tick=False) as traveller:
        studio = Studio(world := World(web, traveller))
        said = answers(world, play(world, studio, Office(world, studio)))
        studio.close()
        web.stop()
    Heartbeat.objects.update(beat_at=PLAYED_AT)
    Operator.objects.update(wallet_url="https://wallet.example/wallet")
    (folder / "database.sql").write_bytes(postgresql_program("pg_dump", "--no-owner", os.environ["DATABASE_URL"]))
    (folder / "answers.json").write_text(json.dumps(said, indent=1) + "\n")
    (folder / "public.txt").write_text("\n".join(promises()) + "\n")


def play(world, studio, office):
    """Leaves rows in each state. Returns the seat whose win is still owed."""
    world.configure("lucky", stream_keys=[{"name": "lobby", "key": "a-saved-stream-key"}])
    world.configure("cardhouse", dialect="hub88", public_key=hub88.key_of("cardhouse").public)
    seat, wallet = world.seat("Zoë"), world.wallets["lucky"]
    seat.bet("confirmed", "12.50")
    seat.win("won", "0.00000001", bet="confirmed", round_closed=True)
    seat.bet("refused", "5000", round_id="r2")
    seat.rollback("early", of="never-sent", round_id="r3")
    wallet.script("bet", fail)
    seat.bet("cancelled", round_id="r4")
    world.seat("cai", "BTC", provider="cardhouse").bet("in-hub88", "0.00001")

    support, finance = office.clerk("support"), office.clerk("finance")
    for id in ("left-for-staff", "reissued"):
        win = office.refused_win(id=id)
    remedies.reissue(win.id)
    office.disputed_round(dealer := studio.dealer("B001"), "disputed")
    ruling = support.find("disputed").click("Resettle on cards that you type")
    ruling.submit("Preview", P1="2H", P2="3C", B1="9S", B2="KD").submit("Ask for approval", reason="The video")
    dealer.open("corrected")
    studio.player().bet(key="corrected", player="1", tie="0.50")
    dealer.result(key="corrected")
    studio.pay()
    dealer.correct(BANKER_WINS, "corrected")
    (tiger := studio.dealer("D001")).open("void")
    studio.player(table="dt-1").bet(key="void", dragon="1")
    tiger.cancel("void")
    studio.pay()
    studio.socket().hello()
    finance.get("report/").submit("Make the report")
    office.run_jobs()

    seat.bet("staked", round_id="r5")
    wallet.script("win", fail)
    seat.win("owed", "30", bet="staked", round_id="r5")
    world.web.drain()
    world.web.sweep("alerts")
    return seat


def answers(world, seat):
    day = PLAYED_AT.date()
    paths = [
        "/api/v1/transactions",
        "/api/v1/rounds",
        *(f"/api/v1/live/rounds/{round}" for round in ("bac-1/disputed", "bac-1/corrected", "dt-1/void")),
        f"/api/v1/reports/reconciliation?from={day}&to={day}",
    ]
    reads = {path: world.operators["lucky"].get(path) for path in paths}
    assert all(reply.status == 200 for reply in reads.values()), reads
    repeats = {"confirmed": seat.bet("confirmed", "12.50"), "cancelled": seat.bet("cancelled", round_id="r4")}
    return {
        "encryption_key": os.environ["CROUPIER_ENCRYPTION_KEYS"],  # made for this database, and good for nothing else
        "session": seat.session,
        "owed": str(world.recorded("owed").id),
        "repeats": {id: [reply.status, reply.json] for id, reply in repeats.items()},
        "reads": {
            path: {name: part for name, part in reply.json.items() if name not in CHANGES_WITH_TIME}
            for path, reply in reads.items()
        },
    }
