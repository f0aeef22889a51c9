import io

import pytest
from aiohttp import web
from django.conf import settings
from django.core.management import CommandError, call_command
from yarl import URL

from aggregator.billing.models import RateFetch
from aggregator.billing.rates import fetching
from tests.support import billing
from tests.support.commands import croupier
from tests.support.game_lists import ListServer
from tests.support.rates import HEADER, Importer, ecb_file, in_force, zipped
from tests.support.waiting import eventually
from wallet.models import Alert, UnfinishedUpgrade


@pytest.fixture
def bank(monkeypatch):
    with ListServer() as server:
        monkeypatch.setattr(settings, "CROUPIER_RATES_URL", URL(f"{server.url}/rates?key=url-secret"))
        monkeypatch.setenv("CROUPIER_RATES_URL", str(settings.CROUPIER_RATES_URL))
        yield server


def fetch(bank, body="", status=200):
    bank.answer = web.Response(body=body, status=status)
    call_command("fetch_rates", stdout=(printed := io.StringIO()))
    return printed.getvalue()


def alert(world):
    world.web.sweep("alerts")
    return Alert.objects.filter(kind="rates", cleared_at=None).values_list("text", flat=True).first()


@pytest.mark.slow
def test_the_first_sweep_fetches_the_rates(world, bank):
    bank.answer = web.Response(body=zipped({"eurofxref.csv": ecb_file({"1 March 2027": {"USD": "1.1"}}, ", ")}))

    world.web.sweep("jobs")

    eventually(RateFetch.objects.filter(unfinished_runs=0).exists, 60)
    assert in_force("USD") == {"USD 2027-03-01": "1.1"}
    assert [call[:2] for call in bank.calls] == [("GET", "/rates?key=url-secret")]


def test_an_alert_is_open_while_it_fails_and_nothing_quotes_the_url(world, bank, caplog):
    for body, status, cause in (
        ("", 503, "could not be fetched: HTTP 503"),
        ("", 301, "redirects are not followed"),
        ("<html>", 200, "is a header with date"),
        (f"{HEADER}2027-03-01,USD,1\n2027-03-02,USD,2", 200, "row 3: USD on 2027-03-02 jumps"),
    ):
        with pytest.raises(CommandError, match=cause) as failure:
            fetch(bank, body, status)
        assert cause in alert(world)
        assert "secret" not in f"{failure.value}{alert(world)}{caplog.text}"
    assert in_force() == {}

    fetch(bank, f"{HEADER}2027-03-01,USD,1")
    assert alert(world) is None


def test_it_is_daily_and_hourly_after_a_failure_or_a_run_that_died(world, bank, monkeypatch):
    started = []
    monkeypatch.setattr(fetching._commands, "start", lambda claim, **_: started.append(claim()))

    def runs_after(hours):
        started.clear()
        world.advance(hours=hours)
        world.web.sweep("jobs")
        return len(list(filter(None, started)))

    assert [runs_after(0), runs_after(0)] == [1, 0]
    fetch(bank, f"{HEADER}2027-03-01,USD,1")
    assert [runs_after(hours) for hours in (23, 1, 0.5, 0.5, 1)] == [0, 1, 0, 1, 1]
    assert "cut short 2 times" in alert(world)
    with pytest.raises(CommandError):
        fetch(bank, status=500)
    assert [runs_after(0.5), runs_after(0.5)] == [0, 1]

    UnfinishedUpgrade.objects.create(from_format=1)
    assert runs_after(24) == 0
    UnfinishedUpgrade.objects.all().delete()
    monkeypatch.setattr(settings, "CROUPIER_RATES_URL", None)
    assert (runs_after(24), alert(world)) == (0, None)


def test_it_leaves_alone_what_staff_corrected_and_what_an_invoice_used(world, bank, tmp_path):
    world.configure("lucky", currencies=["EUR", "USD"])
    billing.sign()
    billing.spin(world, "100", currency="USD")
    fetch(bank, ecb_file({"2027-02-26": {}}))
    Importer(tmp_path)(f"{HEADER}2027-02-26,GBP,2.4")
    billing.close(world)
    billing.issue()

    printed = fetch(bank, ecb_file({"2027-04-01": {}, "2027-02-26": {"USD": "2.6", "JPY": "2.6"}}))

    assert "29 added, 1 replaced, 28 unchanged" in printed
    assert [in_force()[f"{code} 2027-02-26"] for code in ("USD", "GBP", "JPY")] == ["2.5", "2.4", "2.6"]


@pytest.mark.slow
def test_a_setting_that_is_no_url_stops_the_start_and_is_not_quoted(tmp_path):
    ended = croupier("fetch-rates", cwd=tmp_path, CROUPIER_RATES_URL="url-secret")

    assert ended.returncode == 1
    assert "CROUPIER_RATES_URL must be a URL" in ended.stderr
    assert "secret" not in ended.stderr
