"""`up` with its own PostgreSQL, Valkey, web, worker and beat, while each of them fails."""

import json
import signal
import threading
from contextlib import contextmanager, suppress
from datetime import timedelta

import psutil
import psycopg
import pytest
import redis

from aggregator.local.ports import free_port
from aggregator.local.stack import answers
from tests.support.commands import Server, croupier, is_alive
from tests.support.listener import Sse
from tests.support.partners import Partner, launch, meanwhile, send
from tests.support.waiting import eventually
from tests.support.wallet import ScriptedWallet, fail

# One worker runs them all, and so starts the deployment once.
pytestmark = pytest.mark.xdist_group("up")

PARTIES = """
[[operators]]
code = "lucky"
secrets = ["lucky-secret"]
wallet_url = "{wallet_url}/wallet"
currencies = ["EUR"]
stream_keys = [{{ name = "lobby", key = "lucky-key" }}]

[[providers]]
code = "spinworks"
secrets = ["spinworks-secret"]
games = [{{ code = "gold-reels" }}]
"""


class Deployment:
    def __init__(self, folder):
        self.folder, self.data, self.wallet = folder, folder / "data", ScriptedWallet("lucky-secret")
        (folder / "parties.toml").write_text(PARTIES.format(wallet_url=self.wallet.url))
        self.start("--provision=parties.toml")

    def start(self, *options, port=None):
        self.up = Server("up", "--data=data", *options, cwd=self.folder, port=port)
        self.settings = json.loads((self.data / "settings.json").read_text())

    def seat(self, player):
        operator = Partner(self.up.url, "X-Operator-Id", "lucky", "lucky-secret")
        return launch(
            operator, Partner(self.up.url, "X-Provider-Id", "spinworks", "spinworks-secret"), "gold-reels", player
        )

    def follow(self, cursor=None):
        return Sse(self.up.url, {"api_key": "lucky-key"}, cursor)

    def sql(self, statement):
        with psycopg.connect(self.settings["DATABASE_URL"]) as database:
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def make_due(self):
        """Spares the test the wait for the next attempt."""
        self.sql("UPDATE wallet_transaction SET next_attempt_at = now() WHERE next_attempt_at IS NOT NULL")

    @contextmanager
    def without(self, name, how):
        """The supervisor is paused meanwhile, or it would start the child again."""
        child = self.up.child(name)
        self.up.process.suspend()
        try:
            child.send_signal(how)
            eventually(lambda: not is_alive(child))
            yield
        finally:
            self.up.process.resume()


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    deployment = Deployment(tmp_path_factory.mktemp("up"))
    yield deployment
    deployment.up.stop()
    deployment.wallet.stop()


def worker_is_sweeping(deployment):
    [(since,)] = deployment.sql("SELECT now()")
    newest = "SELECT beat_at FROM wallet_heartbeat WHERE sweep = 'deliveries'"
    return eventually(lambda: any(at > since + timedelta(seconds=0.5) for (at,) in deployment.sql(newest)), 60)


def test_the_worker_retries_on_the_real_schedule_with_no_web_process_and_a_stream_resumes_after(deployment):
    seat = deployment.seat("ann")
    deployment.wallet.script("win", fail)
    assert seat.win("w-ann", kind="promo").error == (503, "PENDING")
    cursor = deployment.follow().until("snapshot:complete").cursor

    with deployment.without("serve", signal.SIGKILL):
        eventually(lambda: deployment.wallet.balance("ann") == 125)

    eventually(lambda: answers(f"{deployment.up.url}/readyz"), 60)
    assert seat.win("w-ann", kind="promo")["balance"] == "125"
    resumed = deployment.follow(cursor)
    assert resumed.until("snapshot:complete")["mode"] == "resume"
    assert [row["state"] for row in resumed.state["transactions"].values()] == ["confirmed"]


def test_a_worker_that_is_stopped_finishes_its_call_to_the_wallet(deployment):
    seat, wallet = deployment.seat("al"), deployment.wallet
    assert worker_is_sweeping(deployment)
    wallet.script("win", fail)
    hold = wallet.hold("win")
    seat.win("w-al", kind="promo")
    deployment.make_due()
    hold.wait()
    threading.Timer(1.5, hold.release).start()

    with deployment.without("worker", signal.SIGTERM):
        assert (seat.read("w-al")["state"], seat.read("w-al")["attempts"]) == ("confirmed", 2)


def test_emptying_redis_loses_nothing(deployment):
    seat = deployment.seat("bob")
    deployment.wallet.script("win", fail)
    seat.win(kind="promo")

    redis.Redis.from_url(deployment.settings["REDIS_URL"]).flushall()
    deployment.make_due()

    eventually(lambda: deployment.wallet.balance("bob") == 125)
    assert worker_is_sweeping(deployment)


def test_with_redis_down_bets_wins_and_retries_go_on(deployment):
    listener = deployment.follow()
    listener.until("snapshot:complete")

    with deployment.without("valkey-server", signal.SIGKILL):
        seat = deployment.seat("cy")
        deployment.wallet.script("win", fail)

        assert [seat.bet().status, seat.win().status, seat.win().status] == [200, 503, 200]
        assert send("GET", f"{deployment.up.url}/readyz").status == 200
        deployment.make_due()
        eventually(lambda: deployment.wallet.balance("cy") == 140)
        turned_away = deployment.follow()
        assert (turned_away.next().type, turned_away.text[:12]) == ("closed", "retry: 3000\n")

    assert listener.until("resync_required")["reason"] == "gap"
    assert worker_is_sweeping(deployment)


def test_with_postgresql_down_callbacks_get_503_and_no_wallet_is_called(deployment):
    seat = deployment.seat("di")
    seat.bet("b-di")
    calls = len(deployment.wallet.calls)

    with deployment.without("postgres", signal.SIGQUIT):
        replies = [
            seat.bet("b2-di"),
            seat.win(),
            seat.rollback(of="b-di"),
            seat.close(),
            seat.balance(),
            seat.read("b-di"),
        ]

        assert {(*reply.error, reply.headers["Retry-After"]) for reply in replies} == {(503, "UNAVAILABLE", "1")}
        assert [send("GET", f"{deployment.up.url}/{probe}").status for probe in ("healthz", "readyz")] == [200, 503]
        assert len(deployment.wallet.calls) == calls

    eventually(lambda: answers(f"{deployment.up.url}/readyz"), 60)
    assert seat.bet("b2-di")["balance"] == "80"
    eventually(lambda: seat.read("b2-di").status == 200)


def test_other_commands_find_it_by_its_data_folder_and_it_obeys_them(deployment):
    seat, file = deployment.seat("ed"), deployment.folder / "parties.toml"
    (deployment.folder / "off.toml").write_text(file.read_text().replace("currencies", "enabled = false\ncurrencies"))

    for name, status in (("off.toml", 403), ("parties.toml", 200)):
        result = croupier("provision", name, cwd=deployment.folder, CROUPIER_DATA="data")

        assert result.stdout.splitlines() == [
            f"Updated operator lucky: enabled = {'true' if status == 200 else 'false'}",
            "0 created, 1 updated, 3 unchanged",
        ]
        eventually(lambda status=status: seat.bet(amount="0").status == status)


def test_a_second_up_is_told_in_one_line_that_the_port_or_the_folder_is_busy(deployment):
    same_port = croupier("up", "--data=other", f"--port={deployment.up.port}", cwd=deployment.folder)
    same_data = croupier("up", "--data=data", f"--port={free_port()}", cwd=deployment.folder)

    for result, cause in ((same_port, "Address already in use"), (same_data, "in use by another")):
        [line] = result.stderr.splitlines()
        assert (result.returncode, cause in line) == (1, True)


def test_after_a_kill_9_of_everything_it_starts_again_and_puts_the_money_right(deployment):
    seat, wallet = deployment.seat("flo"), deployment.wallet
    first = seat.bet("b1-flo")
    holds = [wallet.hold("bet", work_first=True), wallet.hold("win", work_first=True)]
    meanwhile(seat.bet, "b2-flo", round_id="r2")
    meanwhile(seat.win, "w1-flo")
    for hold in holds:
        hold.wait()

    family = deployment.up.family()
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    eventually(lambda: not any(map(is_alive, family)))
    assert wallet.balance("flo") == 105
    before = deployment.settings
    deployment.start(port=deployment.up.port)

    # The servers keep their ports. A stranger may have taken one meanwhile, but hardly both.
    assert any(deployment.settings[name] == before[name] for name in ("DATABASE_URL", "REDIS_URL"))
    eventually(lambda: wallet.balance("flo") == 115)
    deployment.make_due()
    eventually(lambda: seat.read("w1-flo")["state"] == "confirmed")
    assert seat.bet("b1-flo") == first
    assert seat.bet("b2-flo", round_id="r2").error == (424, "WALLET_UNAVAILABLE")
    assert wallet.balance("flo") == 115


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux tells a child that its parent has died")
def test_a_kill_9_of_the_supervisor_alone_leaves_nothing_running(deployment):
    family = deployment.up.family()

    deployment.up.process.kill()

    eventually(lambda: not any(map(is_alive, family)))
    deployment.start(port=deployment.up.port)


def test_a_stop_finishes_the_bet_in_flight_and_leaves_nothing_running_and_no_secret_in_the_log(deployment):
    seat, family = deployment.seat("gus"), deployment.up.family()
    hold = deployment.wallet.hold("bet")
    bet = meanwhile(seat.bet)
    hold.wait()

    deployment.up.process.send_signal(signal.SIGINT)
    eventually(lambda: not answers(f"{deployment.up.url}/healthz"))
    hold.release()

    assert (bet.result().status, deployment.up.process.wait(60)) == (200, 0)
    assert not any(map(is_alive, family))
    log = deployment.up.log.read_text()
    called = [json.loads(line) for line in log.splitlines() if bet.result().id in line]
    assert [(line["operation"], line["verdict"]) for line in called] == [("bet", "applied")]
    assert not any(secret in log for secret in ("-secret", seat.session, *deployment.settings.values()))
    assert (deployment.data / "settings.json").stat().st_mode & 0o077 == 0
