"""A large campaign, from its upload in the back office until the provider has every grant, beside bets."""

import sys
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from threading import Event, Thread

import psutil

from tests.benchmarks.builds import ON_EVERY_CORE, family
from tests.benchmarks.figures import Figure, alternating, ratios, say
from tests.benchmarks.office import logged_in

DEADLINE_S = 1800
_UNFINISHED_JOBS = "SELECT count(*) FROM backoffice_job WHERE state IN ('waiting', 'running')"
_UNDELIVERED = "SELECT EXISTS (SELECT FROM wallet_grant WHERE next_attempt_at IS NOT NULL)"


def measure(shared):
    players, passes = shared.scale.campaign_players, shared.scale.long_passes
    with shared.workshop.bench(shared.scale) as busy, shared.workshop.bench(shared.scale) as quiet:
        _provision(busy)
        app, quiet_rate = busy.app(ON_EVERY_CORE), partial(quiet.rate, ON_EVERY_CORE)
        with _peak_memory_mb(app) as memory_mb:
            # A paused job would lose its lease, so these passes do not alternate.
            before = [quiet_rate() for _ in range(passes)]
            with app.awake():
                _begin(busy, app, players)
                granting = _passes_while_granting(busy, app, passes)
                _wait_while(busy, _UNFINISHED_JOBS)
            delivering, beside = alternating(passes, partial(busy.rate, ON_EVERY_CORE), quiet_rate)
            with app.awake():
                began, told = time.monotonic(), busy.wallet_calls("promoter")
                if not busy.ask(_UNDELIVERED):
                    sys.exit("The campaign was delivered before the bets beside it were measured")
                _wait_while(busy, _UNDELIVERED)
                per_second = (busy.wallet_calls("promoter") - told) / (time.monotonic() - began)
        if (active := busy.ask("SELECT count(*) FROM wallet_grant WHERE stage = 'active'")) != players:
            sys.exit(f"{active} of {players} grants are active")
        with_grants, without = alternating(shared.scale.passes, partial(busy.rate, ON_EVERY_CORE), quiet_rate)
    text = f"Bets while a campaign for {players:,} players is granted"
    yield Figure("bets_while_granting", text, _against(granting, before[-len(granting) :]), at_least=0.8)
    yield Figure("bets_while_delivering", "  while it is delivered", _against(delivering, beside), at_least=0.8)
    yield Figure("bets_beside_grants", "  and afterwards", _against(with_grants, without), at_least=0.97)
    yield Figure("grants_per_second", "Grants delivered a second", [per_second])
    yield Figure("campaign_peak_mb", "Peak memory of any process, in MB", [max(memory_mb)], at_most=250)


def _provision(bench):
    (file := bench.stack.data / "campaign.toml").write_text(
        f'[[providers]]\ncode = "promoter"\nsecrets = ["{bench.secret}"]\n'
        f'api_url = "http://127.0.0.1:{bench.workshop.wallet_port}/promoter"\n'
        'games = [{ code = "gift-reels", free_rounds = true }]\n'
        f'[[staff]]\nusername = "marketing"\npassword = "{bench.secret}"\nrole = "admin"\noperator = "casino"\n'
    )
    bench.stack.run("provision", str(file))


def _begin(bench, app, players):
    expires_at = f"{datetime.now(UTC) + timedelta(days=7):%Y-%m-%dT%H:%M}"
    terms = {"operator": "casino", "campaign": "welcome", "games": "gift-reels", "expires_at": expires_at}
    terms |= {"count": 20, "stake": "0.50", "currency": "EUR"}
    listed = "player\n" + "".join(f"player-{number}\n" for number in range(1, players + 1))
    with logged_in(admin := f"http://127.0.0.1:{app.port}/admin/", "marketing", bench.secret) as http:
        url, token = f"{admin}new-campaign/", {"csrfmiddlewaretoken": http.cookies["csrftoken"]}
        http.post(url, terms | token, files={"file": ("players.csv", listed)})
        _wait_while(bench, _UNFINISHED_JOBS)
        if not (checked := bench.ask("SELECT max(id::text) FROM backoffice_job WHERE state = 'done'")):
            sys.exit("The campaign had no preview")
        http.post(url, token | {"checked": checked})
    _wait_while(bench, "SELECT NOT EXISTS (SELECT FROM wallet_grant)")


def _passes_while_granting(bench, app, most):
    found = []
    while not found or (len(found) < most and bench.ask(_UNFINISHED_JOBS)):
        found.append(bench.saturate(app))
        say(f"  {bench.ask('SELECT progress FROM backoffice_job ORDER BY asked_at DESC LIMIT 1')}")
    return found


def _wait_while(bench, statement):
    give_up_at = time.monotonic() + DEADLINE_S
    while bench.ask(statement):
        if time.monotonic() > give_up_at:
            sys.exit(f"This still holds: {statement}")
        time.sleep(0.2)


@contextmanager
def _peak_memory_mb(app):
    """Jobs run in children of the workers, which come and go."""
    seen, is_over = [], Event()

    def watch():
        while not is_over.wait(1):
            with suppress(psutil.NoSuchProcess):
                processes = (process for child in app.children.values() for process in family(child))
                seen.append(max(process.memory_info().rss for process in processes) / 1e6)

    (watcher := Thread(target=watch)).start()
    try:
        yield seen
    finally:
        is_over.set()
        watcher.join()


def _against(these, those):
    return ratios(*([one.per_second for one in side] for side in (these, those)))
