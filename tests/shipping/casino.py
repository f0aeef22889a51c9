"""The manual's example parties on a site, with a wallet, and the comparison of their books."""

import json
import time

from tests.support.commands import ROOT, croupier
from tests.support.office import PASSWORD
from tests.support.partners import Partner, send
from tests.support.studio import Dealer
from tests.support.waiting import eventually
from tests.support.wallet import ScriptedWallet

MORE_PARTIES = f"""
[[providers]]
code = "fenced"
secrets = ["fenced-example-secret"]
allowed_ips = ["127.0.0.7"]

[[staff]]
username = "finance"
password = "{PASSWORD}"
role = "finance"
"""


class Callers:
    """The parties, as they call one address."""

    def __init__(self, url, wallet):
        def partner(role, code):
            return Partner(url, f"X-{role}-Id", code, f"{code}-example-secret")

        self.wallet, self.operator = wallet, partner("Operator", "lucky")
        self.provider, self.fenced = partner("Provider", "spinworks"), partner("Provider", "fenced")
        self.dealer = Dealer(partner("Source", "studio-one"), "B001", "baccarat")


class Casino(Callers):
    def __init__(self, site, url):
        super().__init__(url, ScriptedWallet("lucky-example-secret"))
        self._site = site

    def __enter__(self):
        parties = (ROOT / "docs/examples/parties.toml").read_text().replace("http://127.0.0.1:9100", self.wallet.url)
        (self._site.folder / "parties.toml").write_text(parties + MORE_PARTIES)
        self._site.run("provision", "parties.toml")
        time.sleep(2)  # as long as a running server may take to obey
        return self

    def __exit__(self, *_):
        self.wallet.stop()

    def statement(self):
        return send("GET", f"{self.wallet.url}/statement").body

    def reconcile(self, **settings):
        """The differences between the ledger and all that the wallet has done."""
        (self._site.folder / "statement.csv").write_bytes(self.statement())
        options = ("statement.csv", "--operator=lucky", "--format=json")
        done = croupier("reconcile", *options, cwd=self._site.folder, **self._site.settings | settings)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)["differences"]

    def assert_books_agree(self, *traffic):
        """The games' with the wallet's, and the wallet's with the ledger."""
        for each in traffic:
            eventually(lambda each=each: not each.differences(), 60)
        eventually(lambda: not self.operator.get("/api/v1/transactions?state=pending")["results"], 60)
        assert self.reconcile() == []
