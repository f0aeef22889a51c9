import json
import logging
import re
import subprocess
import sys
from collections import Counter
from datetime import timedelta

import pytest
from aiohttp import web as aiohttp_web
from django.test import override_settings
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from aggregator.server.logs import JsonLines
from aggregator.sweeps import SWEEPS
from tests.support import remedies
from tests.support.commands import ROOT
from tests.support.partners import send
from tests.support.wallet import HttpServer, answer, fail, refuse, work
from tests.support.world import pretend_workers_are_sweeping
from wallet.models import Alert, Heartbeat


def open_alerts(world):
    world.web.drain()
    world.web.sweep("alerts")
    return set(Alert.objects.filter(cleared_at=None).values_list("kind", "party"))


class TestMetrics:
    @pytest.fixture(autouse=True)
    def token(self):
        with override_settings(CROUPIER_METRICS_TOKEN="the-token"):
            yield

    def read(self, web):
        """By name and the values of the labels, in the order of their names."""
        reply = send("GET", f"{web.url}/metrics", headers={"Authorization": "Bearer the-token"})
        samples = (
            sample for family in text_string_to_metric_families(reply.body.decode()) for sample in family.samples
        )
        return Counter(
            {(s.name.removeprefix("croupier_"), *dict(sorted(s.labels.items())).values()): s.value for s in samples}
        )

    def test_are_only_for_the_bearer_of_the_token(self, web):
        def status(authorization):
            return send("GET", f"{web.url}/metrics", headers={"Authorization": authorization}).status

        assert [status(given) for given in ("bearer the-token", "Bearer thé-token", "the-token", "")] == [
            200,
            401,
            401,
            401,
        ]
        with override_settings(CROUPIER_METRICS_TOKEN=""):
            assert status("Bearer") == status("") == 401

    def test_count_the_work_of_every_process_and_are_the_same_from_each(self, world, wallet, other_web):
        self.read(other_web)
        before, seat = self.read(world.web), world.seat()
        seat.bet()
        seat.via(other_web.url).bet()
        seat.via(other_web.url).bet(amount="1000")
        send("POST", f"{other_web.url}/provider/v1/bet", b"{}", {"X-Provider-Id": "made-up"})

        there, here = self.read(other_web), self.read(world.web)

        added = {key: count for key, count in (here - before).items() if key[0].endswith(("_total", "_count"))}
        assert added == {
            ("requests_total", "OK", "launch", "lucky"): 1,
            ("requests_total", "OK", "bet", "spinworks"): 2,
            ("requests_total", "INSUFFICIENT_FUNDS", "bet", "spinworks"): 1,
            ("requests_total", "UNAUTHORIZED", "bet", ""): 1,
            ("request_duration_seconds_count", "launch"): 1,
            ("request_duration_seconds_count", "bet"): 4,
            ("wallet_calls_total", "bet", "lucky", "applied"): 2,
            ("wallet_calls_total", "bet", "lucky", "refused"): 1,
            ("wallet_call_duration_seconds_count", "lucky"): 3,
        }
        assert (here - before)["wallet_call_duration_seconds_bucket", "5.0", "lucky"] == 3
        assert self.read(other_web) == here >= there

    def test_have_the_size_and_age_of_what_waits(self, world, seat, wallet, studio, dealer):
        wallet.script("win", fail, fail, refuse())
        dealer.open()
        studio.player("bob", operator="royal").bet()
        dealer.result()
        for _ in range(3):
            seat.win(kind="promo")
            world.advance(seconds=10)
        world.web.sweep("alerts")

        figures = self.read(world.web)

        assert [figures["backlog_size", code] for code in ("lucky", "royal")] == [2, 0]
        assert (figures["backlog_age_seconds", "lucky"], figures["attention_age_seconds", "lucky"]) == (30, 10)
        assert (figures["unpaid_rounds",], figures["unpaid_rounds_age_seconds",]) == (1, 30)
        assert (figures["attention_size", "lucky"], figures["alerts", "attention"]) == (1, 1)
        assert dict(figures)["source_up", "one"] == 0

    def test_include_all_that_the_shipped_alert_rules_read(self, world, seat, wallet):
        wallet.script("win", refuse())
        seat.win(kind="promo")
        world.web.sweep("alerts")

        read = set(re.findall(r"croupier_(\w+)", (ROOT / "docker" / "alerts.yml").read_text()))

        assert set() < read <= {name for name, *_ in self.read(world.web)}


class TestAlerts:
    def test_an_outage_of_a_wallet_is_one_alert_that_clears_when_it_answers(self, world, seat, wallet, other_web):
        for operation in ("bet", "rollback"):
            wallet.script(operation, *[fail] * 16)
        seat.bet()
        assert open_alerts(world) == set()

        for door in [seat, seat.via(other_web.url), seat] * 5:
            door.bet()
            other_web.drain()
            assert len(open_alerts(world)) <= 1
        assert open_alerts(world) == {("wallet_failing", "lucky")}
        other_web.run(other_web.dispatcher.counters.save())
        world.sweep_after(seconds=5)

        assert open_alerts(world) == set()
        assert Alert.objects.count() == 1

    def test_a_wallet_that_answers_every_other_call_is_failing_and_one_that_says_no_is_not(self, world, seat, wallet):
        wallet.script("balance", *[refuse()] * 20, *[fail, work] * 10, *[fail, work, work] * 7)

        for calls, expected in ((20, set()), (20, {("wallet_failing", "lucky")}), (21, {("wallet_failing", "lucky")})):
            for _ in range(calls):
                seat.balance()
            assert open_alerts(world) == expected
        world.advance(minutes=1)

        assert open_alerts(world) == set()

    def test_work_pending_over_five_minutes_is_one_alert_for_its_operator(self, world, seat, wallet):
        wallet.script("win", fail, fail)
        for id in ("w1", "w2"):
            seat.win(id, kind="promo")
            world.advance(seconds=1)

        world.advance(seconds=298)
        assert open_alerts(world) == set()
        world.advance(seconds=2)
        assert open_alerts(world) == {("overdue", "lucky")}
        assert Alert.objects.get().transaction_id == world.recorded("w1").id
        world.web.sweep()
        assert open_alerts(world) == set()

    def test_what_waits_behind_attention_is_overdue_too(self, world, seat, wallet):
        wallet.script("win", refuse())
        seat.bet("b1")
        seat.win("w1")
        seat.rollback(of="b1")
        world.advance(minutes=6)

        assert open_alerts(world) == {("attention", "lucky"), ("overdue", "lucky")}
        remedies.reissue(world.recorded("w1").id)
        world.web.sweep()
        assert open_alerts(world) == set()

    def test_a_round_that_goes_unpaid_for_five_minutes(self, world, studio, dealer):
        dealer.open()
        studio.player().bet()
        dealer.result()
        world.advance(seconds=301)
        dealer.heartbeat()

        assert open_alerts(world) == {("unpaid_round", "bac-1")}
        studio.pay()
        assert open_alerts(world) == set()

    def test_a_stall_of_the_workers_or_beat_must_last_and_clears_with_the_next_sweep(self, world):
        assert open_alerts(world) == set()
        try:
            Heartbeat.objects.filter(sweep="timeouts").update(beat_at=timezone.now() - timedelta(seconds=3))

            looks = [open_alerts(world) for _ in range(4)]
        finally:
            pretend_workers_are_sweeping(SWEEPS)

        assert looks == [set()] * 2 + [{("stalled_worker", "")}] * 2
        assert open_alerts(world) == set()


class TestClearing:
    @pytest.fixture
    def receiver(self):
        """It keeps what it accepts in `posts`, and answers with `status`."""

        async def webhook(request):
            if server.status == 204:
                server.posts.append(await request.json())
            return aiohttp_web.Response(status=server.status)

        application = aiohttp_web.Application()
        application.router.add_post("/", webhook)
        server = HttpServer(application)
        server.posts, server.status = [], 204
        with override_settings(CROUPIER_ALERT_URL=server.url):
            yield server
        server.stop()

    def refused_win(self, world, seat, id):
        world.wallets["lucky"].script("win", refuse())
        seat.win(id, kind="promo", round_id=id)
        open_alerts(world)
        return world.recorded(id).id

    def keep_sweeping(self, world):
        for _ in range(3):
            world.advance(minutes=11)
            open_alerts(world)

    def test_is_posted_once_under_a_kind_of_its_own(self, world, seat, receiver):
        id = self.refused_win(world, seat, "w1")
        remedies.settle_outside(id)
        self.keep_sweeping(world)

        opening, clearing = receiver.posts

        assert opening == {"kind": "attention", "text": opening["text"], "transaction_id": str(id)}
        times = {"raised_at": "2027-03-01T12:00:00Z", "cleared_at": "2027-03-01T12:11:00Z"}
        assert clearing == {
            "kind": "cleared",
            "text": f"Cleared: {opening['text']}",
            "alert": opening | {"party": "lucky"} | times,
        }

    def test_is_retried_and_never_comes_before_its_opening(self, world, seat, receiver):
        receiver.status = 500
        remedies.settle_outside(self.refused_win(world, seat, "w1"))
        self.keep_sweeping(world)
        receiver.status = 204
        self.keep_sweeping(world)

        assert [post["kind"] for post in receiver.posts] == ["attention", "cleared"]

    def test_is_dropped_if_the_alert_opens_again_before_it_is_delivered(self, world, seat, receiver):
        remedies.settle_outside(self.refused_win(world, seat, "w1"))
        receiver.status = 500
        open_alerts(world)
        assert not Alert.objects.filter(next_post_at__isnull=False).exists()  # which 0.1.0 would post as an opening
        receiver.status = 204
        self.refused_win(world, seat, "w2")
        self.keep_sweeping(world)

        assert [post["kind"] for post in receiver.posts] == ["attention", "attention"]


class TestLogs:
    def test_follow_a_transaction_by_its_id_and_hold_no_token(self, world, wallet, caplog):
        caplog.set_level(logging.INFO)
        seat = world.seat(token="casino-token")
        wallet.script("win", fail, refuse(message="casino-token is frozen"))
        seat.win('w"1\u2028', kind="promo")
        world.sweep_after(seconds=5)

        text = [JsonLines().format(record) for record in caplog.records if not record.name.startswith("aiohttp")]
        first, told, second = map(json.loads, text)

        id = str(world.recorded('w"1\u2028').id)
        assert [
            (line["transaction_id"], line["attempt"], line["level"], line["cause"]) for line in (first, second)
        ] == [
            (id, 1, "WARNING", "HTTP 500"),
            (id, 2, "INFO", "PLAYER_DISABLED"),
        ]
        assert (told["code"], told["provider_transaction_id"]) == ("PENDING", first["provider_transaction_id"])
        assert all(line.isascii() and "casino-token" not in line and seat.session not in line for line in text)

    @pytest.mark.parametrize("wallet_dialect", ["hub88"])
    def test_say_why_a_balance_got_no_answer_but_not_in_the_wallets_own_words(self, seat, wallet, caplog):
        wallet.script("balance", *(answer(200, {"status": said}) for said in ("RS_ERROR_UNKNOWN", "bad token t-17")))

        assert [seat.balance().status for _ in range(2)] == [503, 503]

        causes = [record.facts["cause"] for record in caplog.records if record.message == "Called the wallet"]
        assert causes == ["RS_ERROR_UNKNOWN", "status: is not one of the dialect's"]

    @pytest.mark.parametrize("wallet_dialect", ["hub88"])
    def test_leave_a_wallets_own_words_to_the_ledgers_log_of_attempts(self, world, seat, wallet, caplog):
        seat.bet("b1")
        wallet.script("win", answer(200, {"status": "bad token t-17"}))

        seat.win("w1", bet="b1")

        assert world.recorded("w1").attempt_log.get().detail == "bad token t-17"
        [line] = (record.facts for record in caplog.records if record.levelname == "WARNING")
        assert "t-17" not in str(line)

    def test_a_reader_that_stalls_holds_nothing_up_and_is_told_what_it_missed(self):
        script = """if True:
            import logging, sys, time
            from aggregator.server.logs import JsonLines, NonBlockingHandler
            handler = NonBlockingHandler()
            handler.setFormatter(JsonLines())
            logging.getLogger().addHandler(handler)
            for n in range(25_000):
                logging.warning("%d", n, extra={"request": "?api_key=hunter2"})
            print("done", flush=True)
            sys.stdin.read()
        """
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, text=True, **pipes) as process:
            assert process.stdout.readline() == "done\n"
            lines = [json.loads(process.stderr.readline())]
            while "dropped" not in lines[-1]["message"]:
                lines.append(json.loads(process.stderr.readline()))

        assert len(lines) - 1 + int(lines[-1]["message"].split()[0]) == pytest.approx(25_000, abs=2)
        assert "hunter2" not in str(lines)
