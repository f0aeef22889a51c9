"""The manual's example parties on a site, with a wallet, and the comparison of their books."""

import json
import time

from tests.shipping.traffic import until_decided
from tests.support.commands import ROOT, croupier
from tests.support.office import PASSWORD
from tests.support.partners import Partner, launch, send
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

    def finish_a_round(self, player):
        """Returns the seat, and the answer to the win."""
        seat = launch(self.operator, self.provider, "gold-reels", player)
        assert seat.bet(f"{player}-bet").status == 200
        return seat, seat.win(f"{player}-win", round_closed=True)

    def has_in_ledger(self, player):
        return bool(self.operator.get(f"/api/v1/transactions?player={player}")["results"])

    def assert_archived_round_takes_late_calls(self, seat, first_answer):
        assert not self.has_in_ledger(seat.player)
        repeat = until_decided(seat.win, f"{seat.player}-win", round_closed=True)
        assert (repeat.status, repeat.body, self.wallet.balance(seat.player)) == (200, first_answer.body, 115)
        assert until_decided(seat.rollback, f"{seat.player}-rollback", of=f"{seat.player}-bet").status == 200
        assert self.wallet.balance(seat.player) == 125

    def statement(self):
        return send("GET", f"{self.wallet.url}/statement").body

    def reconcile(self, **settings):
        """The differences between the ledger and all that the wallet has done, but for erased players' names."""
        (self._site.folder / "statement.csv").write_bytes(self.statement())
        options = ("statement.csv", "--operator=lucky", "--format=json")
        done = croupier("reconcile", *options, cwd=self._site.folder, **self._site.settings | settings)
        assert done.stdout, done.stderr
        found = json.loads(done.stdout)["differences"]
        return [one for one in found if not (one["kind"] == "player_mismatch" and one["ours"].startswith("erased-"))]

    def assert_books_agree(self, *traffic):
        """The games' with the wallet's, and the wallet's with the ledger."""
        for each in traffic:
            eventually(lambda each=each: not each.differences(), 60)
        eventually(lambda: not self.operator.get("/api/v1/transactions?state=pending")["results"], 60)
        assert self.reconcile() == []
