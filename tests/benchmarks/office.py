"""How long the back office's lists and search take on a large ledger."""

import sys
import time
from statistics import median

import requests

from aggregator.local.ports import free_port
from tests.benchmarks.bench import Build
from tests.benchmarks.finance import large_ledger

# A filter that finds nothing is the hard case, since only an index can stop its search early.
PATHS = [
    *("", "attention/", "attention/?code=NONE", "pending/", "alerts/", "audit/", "proposals/", "table-rounds/"),
    *(f"search/?q={text}" for text in ("player-7", "nobody", "old-7", "old-7-1", "{id}")),
    *(f"transactions/?{query}" for query in ("", "p=200", "day=2026-01-15", "operator=casino", "operator=quiet")),
    *(f"transactions/?state={state}" for state in ("confirmed", "pending", "refused", "cancelled", "attention")),
    *(f"transactions/?operation={name}" for name in ("bet", "win", "rollback", "round-close")),
    *("transactions/?operation=rollback&state=refused", "transactions/?operation=win&state=pending"),
    "transactions/?operator=quiet&operation=bet&day=2026-01-15",
    *(f"rounds/?{query}" for query in ("", "p=200", "day=2026-01-15", "operator=casino", "operator=quiet")),
    *(
        f"rounds/?{query}"
        for query in ("player=player-7", "player=nobody", "name=old-7", "show=stale", "show=disputed")
    ),
]
READERS = {"platform": "", "busy-operator": 'operator = "casino"', "quiet-operator": 'operator = "quiet"'}


def measure(bench, passes, seconds):
    ledger, port, file = large_ledger(bench, passes), free_port(), bench.stack.data / "staff.toml"
    file.write_text(
        f'[[operators]]\ncode = "quiet"\nsecrets = ["{bench.secret}"]\ncurrencies = ["EUR"]\n'
        f'wallet_url = "http://127.0.0.1:{bench.wallet_port}/wallet"\n'
        + "".join(
            f'[[staff]]\nusername = "{name}"\npassword = "{bench.secret}"\nrole = "support"\n{employer}\n'
            for name, employer in READERS.items()
        )
    )
    bench.stack.run("provision", str(file))
    [(id,)] = bench.database.execute("SELECT id FROM wallet_transaction ORDER BY id LIMIT 1")
    times_ms = {}
    with bench.running(Build("Croupier", 1, 1), port):
        for name in READERS:
            with _logged_in(admin := f"http://127.0.0.1:{port}/admin/", name, bench.secret) as http:
                for path in PATHS:
                    taken = [_time_ms(http, admin + path.format(id=id)) for _ in range(3)]
                    times_ms[f"{name}: /admin/{path}"] = round(median(taken))
    slowest = sorted(times_ms, key=times_ms.get, reverse=True)[:10]
    figures = {"transactions": ledger.transactions, "pages": len(times_ms), "median_ms": median(times_ms.values())}
    return {
        "slowest_page_ms": times_ms[slowest[0]],
        "office": figures | {"slowest_ms": {page: times_ms[page] for page in slowest}},
    }


def show(report):
    office = report["office"]
    print(
        f"\nOver {office['transactions']:,} transactions, the median of {office['pages']} back-office pages takes "
        f"{office['median_ms']:.0f} ms. The slowest:"
    )
    for page, time_ms in office["slowest_ms"].items():
        print(f"{time_ms:8,} ms  {page}")


def _logged_in(admin, username, password):
    http = requests.Session()
    http.trust_env = False
    http.get(f"{admin}login/")
    fields = {"username": username, "password": password, "csrfmiddlewaretoken": http.cookies["csrftoken"]}
    http.post(f"{admin}login/", fields)
    return http


def _time_ms(http, url):
    began = time.monotonic()
    response = http.get(url, allow_redirects=False, timeout=120)
    if response.status_code != 200 or "errorlist" in response.text:
        sys.exit(f"{url} was refused, with status {response.status_code}")
    return (time.monotonic() - began) * 1000
