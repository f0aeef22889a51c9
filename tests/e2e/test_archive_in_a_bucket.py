"""The archive on a real S3 server, which is also stopped and paused."""

import csv
import os
from datetime import timedelta
from uuid import uuid4

import pytest
from django.conf import settings
from django.core.management import CommandError

from aggregator.archive import store
from aggregator.archive.models import File
from aggregator.archive.store import Store, StoreError
from tests.archive.test_late_calls import play_round
from tests.support import billing
from tests.support.bucket import KEYS, Bucket
from tests.support.certificates import Authority
from tests.support.gateways import PROXY_LOGIN, proxy_to, tls_in_front_of
from tests.support.waiting import eventually
from wallet.models import Round

pytestmark = pytest.mark.xdist_group("bucket")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    bucket = Bucket(tmp_path_factory.mktemp("bucket"))
    try:
        bucket.start()
        yield bucket
    finally:
        bucket.stop()


@pytest.fixture
def bucket(server, archive, monkeypatch, caplog):
    server.prefix = uuid4().hex  # or another test's files would be strays
    monkeypatch.setenv("AWS_REGION", "")  # as the compose file gives what is not set
    for name in [name for name in os.environ if name.upper().endswith("_PROXY")]:
        monkeypatch.delenv(name)
    for name, value in (server.environment | {"CROUPIER_ARCHIVE_URL": server.url}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(settings, "CROUPIER_ARCHIVE_URL", server.url)
    yield server
    assert not any(key in record.getMessage() for key in KEYS.values() for record in caplog.get_records("call"))


def failure_of(archive, *options):
    with pytest.raises(CommandError) as failure:
        archive.command(*options)
    return f"{failure.value.printed}{failure.value}"


def test_rounds_go_to_the_bucket_and_are_read_from_it(world, seat, dealer, wallet, archive, finance, bucket):
    first, _ = play_round(seat), play_round(seat, "r2")
    dealer.send()
    billing.close(world)
    march = {"first": "2027-03-01", "last": "2027-03-31"}
    report, balance = finance.report(**march), wallet.balance()

    assert archive.command("--through=2027-03").startswith("Archived 2 rounds and 1 feed message,")

    assert (Round.objects.count(), archive.stored()) == (0, [])
    assert finance.report(**march) == report
    assert play_round(seat) == first
    assert seat.rollback(of="r1-win").status == 200
    assert wallet.balance() == balance - 3
    [replaced] = File.objects.filter(table="transactions").values_list("path", flat=True)
    assert archive.run(billing.APRIL).rounds == 1
    listed = csv.DictReader(archive.command("--list").splitlines())
    [current] = (row["path"] for row in listed if row["table"] == "transactions")
    assert bucket.names("transactions") & {current, replaced} == {current} != {replaced}
    assert "2 parts and 2 closed months. The hashes" in archive.command("--verify")


@pytest.mark.parametrize("outage", ["stopped", "paused"])
def test_while_the_server_is_away_nothing_leaves_and_only_late_calls_fail(
    world, seat, wallet, archive, bucket, monkeypatch, outage
):
    first = play_round(seat)
    archive.run()
    play_round(world.seat(), "april")
    billing.close(world, billing.APRIL)

    with monkeypatch.context() as patch, getattr(bucket, outage)():
        patch.setattr(store, "DEADLINE", timedelta(seconds=0.3))
        assert "cannot be looked for" in failure_of(archive, "--through=2027-04")
        assert "cannot be read" in failure_of(archive, "--verify", "--month=2027-03")
        assert seat.bet("r1-bet", "12.50").error == (503, "UNAVAILABLE")
        assert world.seat().bet("new", round_id="new").status == 200
        assert set(Round.objects.values_list("provider_round_id", flat=True)) == {"april", "new"}

    eventually(lambda: play_round(seat) == first)
    assert len(wallet.got("bet")) == 3
    assert archive.command("--through=2027-04").startswith("Archived 2 rounds")
    assert "agree" in archive.command("--verify")


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"AWS_SECRET_ACCESS_KEY": "hush-secret"}, "SignatureDoesNotMatch"),
        ({"AWS_ACCESS_KEY_ID": "hush-id"}, "InvalidAccessKeyId"),
        ({"AWS_SESSION_TOKEN": "hush-token"}, "cannot be written"),
        ({"HTTP_PROXY": "http://croupier:hush@127.0.0.1:1"}, "Connection refused"),
        ({"CROUPIER_ARCHIVE_URL": "s3://other/croupier"}, "cannot be written"),
    ],
)
def test_a_wrong_setting_is_explained_and_no_key_is_shown(world, seat, archive, bucket, monkeypatch, wrong, cause):
    play_round(seat)
    billing.close(world)
    for name, value in wrong.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(settings, "CROUPIER_ARCHIVE_URL", os.environ["CROUPIER_ARCHIVE_URL"])

    failure = failure_of(archive, "--through=2027-03")

    assert cause in failure
    assert not any(secret in failure for secret in ("hush", *KEYS.values()))
    assert Round.objects.count() == 1


def test_it_is_reached_through_a_proxy_with_a_private_authority(bucket, tmp_path, monkeypatch):
    authority, asked = Authority(tmp_path), []
    with tls_in_front_of(bucket.endpoint, authority.server_context("localhost")) as url, proxy_to(url, asked) as proxy:
        monkeypatch.setenv("AWS_ENDPOINT", url)
        with pytest.raises(StoreError, match="UnknownIssuer"):
            Store(bucket.url).put("tried", b"x")
        monkeypatch.setenv("AWS_CA_BUNDLE", str(authority.file))
        for bypass, calls in ("localhost", 0), ("", 1):
            with monkeypatch.context() as patch:
                patch.setenv("HTTPS_PROXY", f"http://{PROXY_LOGIN}@{proxy}")
                patch.setenv("NO_PROXY", bypass)
                asked.clear()
                Store(bucket.url).put("tried", b"x")
            assert asked == ["CONNECT"] * calls
