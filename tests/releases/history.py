"""The play that a release's saved database holds."""

import json
import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

import time_machine
from django.test import override_settings
from django.utils import timezone

from aggregator import __version__
from aggregator.billing import issuing
from aggregator.sweeps import SWEEPS
from ingest.models import Message
from tests.releases.public import promises
from tests.support import billing, hub88, remedies
from tests.support.archive import Archive
from tests.support.commands import postgresql_program
from tests.support.office import Office
from tests.support.promotions import Promotions
from tests.support.studio import BANKER_WINS, Studio
from tests.support.wallet import fail
from tests.support.web import WebProcess
from tests.support.world import World, pretend_workers_are_sweeping
from wallet.models import Heartbeat, Operator, Round

PLAYED_AT = datetime.now(UTC).replace(hour=12, minute=0, second=0, microsecond=0) - timedelta(days=2)
BILLED_AT = (PLAYED_AT - timedelta(days=70)).replace(day=10)
CHANGES_WITH_TIME = ("generated_at", "exceptions")


def save():
    (folder := Path(__file__).parent / __version__).mkdir()  # What a release saved is never written again.
    (archive := folder / "archive").mkdir()
    # For child processes. An erasure would otherwise wait for the stream's relay, which is not running.
    os.environ.update(CROUPIER_ARCHIVE_URL=str(archive), CROUPIER_STREAM="false")
    pretend_workers_are_sweeping(SWEEPS)
    web = WebProcess()
    with (
        time_machine.travel(BILLED_AT, tick=False) as traveller,
        override_settings(CROUPIER_ARCHIVE_URL=str(archive)),
    ):
        studio = Studio(world := World(web, traveller))
        dealer = studio.dealer("B001")
        archived = bill_and_archive_a_month(world, studio, dealer, Archive(world, archive))
        billing.go_to(world, PLAYED_AT)
        said = answers(world, play(world, studio, dealer, Office(world, studio)), archived)
        studio.close()
        web.stop()
    Heartbeat.objects.update(beat_at=PLAYED_AT)
    Operator.objects.update(wallet_url="https://wallet.example/wallet")
    (folder / "database.sql").write_bytes(postgresql_program("pg_dump", "--no-owner", os.environ["DATABASE_URL"]))
    (folder / "answers.json").write_text(json.dumps(said, indent=1) + "\n")
    (folder / "public.txt").write_text("\n".join(promises()) + "\n")


def bill_and_archive_a_month(world, studio, dealer, archive):
    """Returns the session of an archived round, and the answer that its bet got."""
    month, lucky = BILLED_AT.date().replace(day=1), world.operators["lucky"]
    world.configure("lucky", brands=[{"code": "red"}])
    world.configure("royal", units={"EUR": {"code": "cEUR", "size": "0.01"}})
    promotions, seat = Promotions(world, "native"), world.seat("ann", brand="red", country="MT")
    bet = seat.bet("archived", "20", round_id="old", details={"lines": 5})
    seat.bet("archived-too", "10", round_id="old", jackpot_contribution="0.20")
    seat.win("archived-win", "5", "archived", round_id="old", round_closed=True)
    seat.play(("bet", "played", "2"), ("win", "played-win", "1"), round_id="spin", round_closed=True)
    free = {"kind": "free_round", "grant": promotions.grant(count=1, campaign="spring"), "round_id": "free"}
    seat.bet("free", "0.50", **free)
    seat.win("free-win", "3", "free", round_closed=True, **free)
    world.seat("bob", operator="royal").bet("in-cents", "0.05", round_id="cents", round_closed=True)
    world.seat("gone").bet("of-the-erased", "1", round_id="erased", details="said by gone", round_closed=True)
    dealer.open("old")
    studio.player().bet(key="old", player="1")
    dealer.result(key="old")
    studio.pay()
    world.deliver_all()
    promotions.provider.stop()
    world.configure("spinworks", api_url=None)
    world.configure("royal", units={})

    billing.add_rates(BILLED_AT.date(), USD="1.25")
    billing.sign("lucky", **{"from": f"{month:%Y-%m}", "currency": "USD"})
    billing.sign("spinworks", {"percent": "4"}, **{"from": f"{month:%Y-%m}"})
    billing.close(world, month)
    issuing.credit(billing.issue("lucky", month).number, "The address was wrong")
    issuing.record_payment(billing.issue("lucky", month).number, timezone.now().date())
    billing.issue("spinworks", month)
    archive.command(f"--through={month:%Y-%m}")
    assert (Round.objects.count(), Message.objects.count()) == (0, 0)
    assert lucky.post("/api/v1/players/erase", {"player": "gone"}).status == 200
    return {"session": seat.session, "bet": bet.json}


def play(world, studio, dealer, office):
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
    office.disputed_round(dealer, "disputed")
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

    world.configure("royal", hold_wins_over={"EUR": "50"})
    (winner := world.seat("dee", operator="royal")).bet("before-the-held", "0.05")
    assert winner.win("held", "60").status == 503
    assert world.operators["royal"].post("/api/v1/players/block", {"player": "dee", "reason": "Review"}).status == 200

    seat.bet("staked", round_id="r5")
    wallet.script("win", fail)
    seat.win("owed", "30", bet="staked", round_id="r5")
    world.web.drain()
    world.web.sweep("alerts")
    return seat


def answers(world, seat, archived):
    day, billed = PLAYED_AT.date(), BILLED_AT.date()
    paths = [
        "/api/v1/transactions",
        "/api/v1/rounds",
        *(f"/api/v1/live/rounds/{round}" for round in ("bac-1/disputed", "bac-1/corrected", "dt-1/void")),
        f"/api/v1/reports/reconciliation?from={day}&to={day}",
        f"/api/v1/reports/reconciliation?from={billed}&to={billed}",
        *("/api/v1/games", "/api/v1/free-rounds", "/api/v1/invoices", "/api/v1/invoices/3"),
    ]
    reads = {path: world.operators["lucky"].get(path) for path in paths}
    assert all(reply.status == 200 for reply in reads.values()), reads
    repeats = {"confirmed": seat.bet("confirmed", "12.50"), "cancelled": seat.bet("cancelled", round_id="r4")}
    return {
        "encryption_key": os.environ["CROUPIER_ENCRYPTION_KEYS"],  # made for this database, and good for nothing else
        "session": seat.session,
        "archived": archived,
        "owed": str(world.recorded("owed").id),
        "repeats": {id: [reply.status, reply.json] for id, reply in repeats.items()},
        "reads": {
            path: {name: part for name, part in reply.json.items() if name not in CHANGES_WITH_TIME}
            for path, reply in reads.items()
        },
    }
