"""How long the back office's lists and search take on a large ledger."""

import sys
import time
from hashlib import md5
from statistics import median

import requests

from tests.benchmarks.builds import ON_EVERY_CORE
from tests.benchmarks.figures import Figure
from tests.benchmarks.large_ledger import filled

ROUND, BET = (md5(name).hexdigest() for name in (b"7", b"7-1"))
# A filter that finds nothing is the hard case, since only an index can stop its search early.
PATHS = [
    *("", "attention/", "attention/?code=NONE", "pending/", "alerts/", "audit/", "proposals/", "table-rounds/"),
    *(f"search/?q={text}" for text in ("player-7", "nobody", ROUND, BET, "{id}")),
    *(f"search/?q={text}" for text in ("PLAYER-7", "p", "a", ROUND[:6].upper(), BET.upper())),
    *(f"rounds/?{query}" for query in ("player=P", "player=Player-77", "name=a", f"name={ROUND[:6].upper()}")),
    *(f"transactions/?{query}" for query in ("", "p=200", "day=2026-01-15", "operator=casino", "operator=quiet")),
    *(f"transactions/?state={state}" for state in ("confirmed", "pending", "refused", "cancelled", "attention")),
    *(f"transactions/?operation={name}" for name in ("bet", "win", "rollback", "round-close")),
    *("transactions/?operation=rollback&state=refused", "transactions/?operation=win&state=pending"),
    "transactions/?operator=quiet&operation=bet&day=2026-01-15",
    *(f"rounds/?{query}" for query in ("", "p=200", "day=2026-01-15", "operator=casino", "operator=quiet")),
    *(
        f"rounds/?{query}"
        for query in ("player=player-7", "player=nobody", f"name={ROUND}", "show=stale", "show=disputed")
    ),
]
READERS = {"platform": "", "busy-operator": 'operator = "casino"', "quiet-operator": 'operator = "quiet"'}


def measure(shared):
    bench, file = filled(shared), shared.stack.data / "staff.toml"
    file.write_text(
        f'[[operators]]\ncode = "quiet"\nsecrets = ["{bench.secret}"]\ncurrencies = ["EUR"]\n'
        f'wallet_url = "http://127.0.0.1:{bench.workshop.wallet_port}/quiet"\n'
        + "".join(
            f'[[staff]]\nusername = "{name}"\npassword = "{bench.secret}"\nrole = "support"\n{employer}\n'
            for name, employer in READERS.items()
        )
    )
    bench.stack.run("provision", str(file))
    [(id,)] = bench.database.execute("SELECT id FROM wallet_transaction ORDER BY id LIMIT 1")
    times_ms = {}
    with bench.app(ON_EVERY_CORE).awake() as app:
        for name in READERS:
            with logged_in(admin := f"http://127.0.0.1:{app.port}/admin/", name, bench.secret) as http:
                for path in PATHS:
                    taken = [time_ms(http, admin + path.format(id=id)) for _ in range(3)]
                    times_ms[f"{name}: /admin/{path}"] = round(median(taken))
    slowest = max(times_ms, key=times_ms.get)
    text = f"{len(times_ms)} back-office pages on {bench.scale.ledger_rows:,} transactions, in ms"
    yield Figure("page_ms", text, [*times_ms.values()])
    yield Figure("slowest_page_ms", f"  the slowest, {slowest}", [times_ms[slowest]])


def logged_in(admin, username, password):
    http = requests.Session()
    http.trust_env = False
    http.get(f"{admin}login/")
    fields = {"username": username, "password": password, "csrfmiddlewaretoken": http.cookies["csrftoken"]}
    http.post(f"{admin}login/", fields)
    return http


def time_ms(http, url):
    began = time.monotonic()
    response = http.get(url, allow_redirects=False, timeout=120)
    if response.status_code != 200 or "errorlist" in response.text:
        sys.exit(f"{url} was refused, with status {response.status_code}")
    return (time.monotonic() - began) * 1000
