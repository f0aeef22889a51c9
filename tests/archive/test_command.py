"""The `archive` command, and the worker that runs it."""

import csv
import hashlib
import re

import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from aggregator.archive import choosing, configuration, running, verifying
from aggregator.archive.feed.schema import TABLES
from aggregator.archive.models import ArchiveRun, Part
from aggregator.archive.schema import FILED
from aggregator.backoffice.models import AuditEntry
from aggregator.billing import archiving
from aggregator.metrics import Service
from tests.archive.test_late_calls import play_round
from tests.support import billing
from tests.support.archive import colliding_hashes, tamper
from tests.support.commands import ROOT, croupier
from wallet.models import Alert, Round, UnfinishedUpgrade

slow = pytest.mark.slow
MANUAL = ROOT / "docs" / "archive.md"


@pytest.fixture
def two_parts(world, seat, archive, monkeypatch):
    monkeypatch.setattr(choosing, "MOST_TRANSACTIONS", 2)
    for id in ("r1", "r2"):
        play_round(seat, id)
        world.advance(hours=2)
    archive.run()
    return list(Part.objects.order_by("id"))


def problems(archive):
    with pytest.raises(CommandError, match=r"problems? in \d parts and 1 closed month") as failure:
        archive.command("--verify")
    assert failure.value.returncode == 1
    return failure.value.printed


def test_it_says_what_moved_and_what_stays_and_the_audit_log_has_it(world, seat, archive, capsys):
    play_round(seat)
    seat.bet(round_id="open")
    billing.close(world)

    printed = archive.command("--through=2027-03")

    assert printed == "Archived 1 round and 0 feed messages, through 2027-03.\nLeft 1 round: never closed.\n"
    assert capsys.readouterr().err.startswith("Archiving through 2027-03")
    assert list(
        AuditEntry.objects.filter(action__contains="archiving").order_by("id").values_list("action", "text")
    ) == [
        ("began archiving", "through 2027-03"),
        ("finished archiving", " ".join(printed.splitlines())),
    ]


@slow
def test_each_refusal_names_its_cause(world, seat, archive):
    def refusal(*options):
        with pytest.raises(CommandError) as failure:
            archive.command(*options)
        return failure.value.returncode, str(failure.value)

    play_round(seat)
    assert refusal("--through=2027-03") == (1, "2027-03 is not a closed month. None is yet: see `close-month`")
    billing.close(world)
    for options in (["--through=2027-04"], ["--verify", "--month=2027-04"]):
        assert refusal(*options) == (1, "2027-04 is not a closed month. The closed ones are 2027-03 to 2027-03")
    assert refusal() == (2, "give --through MONTH, or set CROUPIER_KEEP_MONTHS")
    assert refusal("--month=2027-03")[0] == 2
    with archive.away():
        assert refusal("--through=2027-03") == refusal("--verify") == (1, f"there is no folder {archive.folder}")
    assert AuditEntry.objects.order_by("id").last().action == "failed to finish archiving"
    assert Round.objects.count() == 1


@slow
def test_the_list_has_each_current_file_with_its_hash(two_parts, archive):
    listed = list(csv.DictReader(archive.command("--list").splitlines()))

    assert {archive.folder / row["path"]: row["sha256"] for row in listed} == {
        file: hashlib.sha256(file.read_bytes()).hexdigest() for file in archive.stored()
    }
    assert [archive.command("--list", f"--month=2027-0{month}").count("\n") for month in (3, 4)] == [11, 1]


@slow
def test_verify_goes_on_past_a_bad_file(two_parts, seat, archive):
    play_round(seat, "r1")  # It is then in both places, which is sound.
    assert "2 parts and 1 closed month. The hashes, the index, the totals" in archive.command("--verify")
    damaged, missing = archive.files("rounds")[0], archive.files("texts")[1]
    damaged.write_bytes(damaged.read_bytes()[:-1])
    missing.unlink()

    first, second, totals = problems(archive).splitlines()

    assert first.startswith(f"rounds/2027-03/{damaged.name} is damaged")
    assert second.startswith(f"texts/2027-03/{missing.name} cannot be read")
    assert totals.startswith("the totals of 2027-03 were not checked")


@slow
@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("UPDATE wallet_indexpage SET hashes = hashes[2:], part_ids = part_ids[2:]", "the index lacks 1 of the keys"),
        ("UPDATE billing_dailytotal SET stakes = 26", "lucky, gold-reels, EUR: stakes was stored as 26, and now"),
        ("UPDATE reconciliation_operatormonth SET digest = 'other'", "lucky: digest was stored as other"),
        ("UPDATE archive_part SET transactions = 3", "2 transactions, but 1 and 3 were recorded"),
        ("DELETE FROM archive_file WHERE \"table\" = 'attempts'", "has no current file of attempts"),
    ],
)
def test_verify_finds_records_that_are_wrong(two_parts, archive, statement, problem):
    tamper(statement)

    assert problem in problems(archive)


@slow
def test_verify_names_a_file_that_came_back_from_a_backup(two_parts, archive):
    [texts, _] = archive.files("texts")
    texts.with_name("replaced.parquet").write_bytes(texts.read_bytes())

    assert problems(archive).startswith("texts/2027-03/replaced.parquet is not one of the archive's files.")


def test_nothing_moves_to_another_folder_than_the_one_in_use(two_parts, world, archive):
    play_round(world.seat(), "april")
    billing.close(world, billing.APRIL)

    with archive.away():
        archive.folder.mkdir()
        with pytest.raises(CommandError, match="lacks its newest files"):
            archive.command("--through=2027-04")
        assert (Round.objects.count(), archive.stored()) == (1, [])

    assert archive.command("--through=2027-04").startswith("Archived 1 round ")


def test_verify_finds_a_transaction_in_two_files(two_parts, seat, archive):
    play_round(seat, "r1")
    tamper("DELETE FROM archive_copy")  # So the round that was brought back is taken for a new one.
    archive.run()
    first, _, again = (file.name for file in archive.files())

    assert re.search(f"3 transactions and rounds are in both .*{first} and .*{again}", problems(archive))


@slow
def test_verify_takes_no_collision_for_a_transaction_in_two_files(world, seat, archive, monkeypatch):
    monkeypatch.setattr(choosing, "MOST_TRANSACTIONS", 2)
    play_round(seat, "r1"), play_round(seat, "r2")
    with colliding_hashes():
        archive.run()
        assert "2 parts" in archive.command("--verify")


@slow
def test_verify_takes_no_replaced_file_for_a_lost_one(two_parts, seat, archive, monkeypatch):
    seat.rollback(of="r1-win")
    real = verifying._download_each

    def overtaken(*arguments):
        monkeypatch.setattr(verifying, "_download_each", real)
        archive.run(billing.APRIL)
        return real(*arguments)

    monkeypatch.setattr(verifying, "_download_each", overtaken)

    assert "agree" in archive.command("--verify")


class TestAWorker:
    @pytest.fixture
    def runs_after(self, world, seat, archive, monkeypatch):
        """March is closed, and it is 1 April. Each call moves the clock, and says how many runs a sweep started."""
        play_round(seat)
        billing.close(world)
        started = []
        monkeypatch.setattr(archiving._commands, "start", lambda claim, **_: started.append(claim()))
        monkeypatch.setattr(settings, "CROUPIER_KEEP_MONTHS", 1)

        def runs_after(**duration):
            started.clear()
            world.advance(**duration)
            world.web.sweep("jobs"), world.web.sweep("jobs")
            return started.count(["archive", "--daily"])

        return runs_after

    def test_archives_daily_and_when_another_month_is_due_but_only_if_asked(self, world, runs_after, archive):
        assert runs_after(days=29) == 0
        assert "No closed month is old enough" in archive.command()
        settings.CROUPIER_KEEP_MONTHS = None
        assert runs_after(days=32) == 0
        settings.CROUPIER_KEEP_MONTHS = 1
        UnfinishedUpgrade.objects.create(from_format=1)
        assert runs_after(hours=0) == 0
        UnfinishedUpgrade.objects.all().delete()

        assert runs_after(hours=0) == 1
        assert archive.command("--daily").startswith("Archived 1 round and 0 feed messages, through 2027-03")
        assert [runs_after(hours=23), runs_after(hours=1)] == [0, 1]
        billing.close(world, billing.APRIL)
        assert runs_after(hours=0) == 0  # One is under way.
        ArchiveRun.note_success()
        assert runs_after(hours=0) == 1
        billing.close(world, billing.MAY)
        assert "through 2027-04" in archive.command("--daily")

    @slow
    def test_starts_no_second_run_beside_a_long_one(self, runs_after, archive, monkeypatch):
        def long_run(ends, report):
            for _ in range(3):
                assert runs_after(minutes=50) == 0
                report(running.Progress())
            return running.Progress()

        monkeypatch.setattr(running, "archive", long_run)
        assert runs_after(days=30) == 1
        archive.command("--daily")
        assert ArchiveRun.objects.get().succeeded_at

    @slow
    def test_alerts_while_it_fails_and_tries_hourly(self, world, runs_after, archive):
        def alert():
            world.web.sweep("alerts")
            return Alert.objects.filter(kind="archive", cleared_at=None).values_list("text", flat=True).first()

        def age():
            [metric] = (each for each in Service().collect() if each.name == "croupier_archive_age_seconds")
            return [sample.value for sample in metric.samples]

        assert [runs_after(days=30), runs_after(hours=1), runs_after(hours=1)] == [1, 1, 1]
        assert "cut short 2 times" in alert()
        with archive.away():
            archive.command("--daily")
        assert (alert(), age()) == (f"Old data was not archived: there is no folder {archive.folder}", [])
        assert [runs_after(minutes=59), runs_after(minutes=1)] == [0, 1]

        archive.command()
        world.advance(minutes=1)
        assert (alert(), age()) == (None, [60])


@pytest.mark.parametrize(
    ("url", "environment", "cause"),
    [
        ("archive", {}, "full path"),
        ("s3://key:hush@bucket", {}, "The keys go in AWS_ACCESS_KEY_ID"),
        ("s3://", {}, "must be s3://bucket"),
        ("s3://bucket", {"AWS_SECRET_ACCESS_KEY": "hush"}, "must be set together"),
        ("s3://bucket", {"AWS_SESSION_TOKEN": "hush\n"}, "AWS_SESSION_TOKEN has a space, a line break"),
        ("s3://bucket", {"AWS_ENDPOINT": "127.0.0.1:9000"}, "AWS_ENDPOINT must be a URL"),
        ("s3://bucket", {"AWS_ENDPOINT": "https://key:hush@127.0.0.1"}, "no login"),
        ("s3://bucket", {"AWS_CA_BUNDLE": __file__}, "certificates in PEM"),
        ("s3://bucket", {"AWS_ENDPOINT": "http://127.0.0.1"}, "AWS_ALLOW_HTTP must be true"),
    ],
)
def test_a_bad_address_is_refused_and_not_quoted(url, environment, cause):
    with pytest.raises(ImproperlyConfigured, match=cause) as failure:
        configuration.archive_url(url, environment)
    assert "hush" not in str(failure.value)


@pytest.mark.parametrize("text", ["0", "-1", "1.5", "twelve", "1201", "٣"])
def test_the_months_to_keep_are_a_whole_number(text):
    with pytest.raises(ImproperlyConfigured, match="from 1 to 1200"):
        configuration.keep_months(text)


@slow
def test_months_to_keep_with_nowhere_to_put_the_rest_stop_the_start(tmp_path):
    unset = {"DATABASE_URL": "postgresql://127.0.0.1:1/none", "CROUPIER_ARCHIVE_URL": ""}

    ended = croupier("worker", cwd=tmp_path, CROUPIER_KEEP_MONTHS="3", **unset)

    assert (ended.returncode, ended.stderr) == (1, "croupier: CROUPIER_KEEP_MONTHS needs CROUPIER_ARCHIVE_URL\n")


@slow
def test_the_manual_names_every_column_and_its_query_runs(world, seat, dealer, archive, monkeypatch):
    import duckdb

    play_round(seat), play_round(seat, "r2"), dealer.send()
    assert seat.rollback(of="r2-win", round_id="r2").status == 200
    billing.close(world)
    archive.command("--through=2027-03")
    manual = MANUAL.read_text()

    for table in (*FILED, *TABLES):
        section = manual.partition(f"### `{table.name}`\n")[2].partition("\n#")[0]
        rows = re.findall(r"^\| (`.*?) \| (\w+)", section, re.M)
        documented = {name: type for names, type in rows for name in re.findall(r"`(\w+)`", names)}
        columns = archive.query("DESCRIBE FROM {}", table.name)
        assert documented == {name: re.match(r"\w+", type)[0].lower() for name, type, *_ in columns}
    monkeypatch.chdir(archive.folder)
    [query] = re.findall(r"```sql\n(.*?)```", manual, re.S)
    assert duckdb.connect().execute(query).fetchall() == [("lucky", "EUR", 25, 3)]
