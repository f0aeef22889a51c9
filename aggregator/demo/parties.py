"""The demo's parties, tables and staff, with fresh secrets, as a provisioning file."""

import hmac
import json
import secrets
from decimal import Decimal

from aggregator.demo.live_tables import TABLES, places
from wallet.auth import keys

OPERATOR, PROVIDER, SOURCE, GAME = "demo-casino", "demo-studio", "demo-feeder", "demo-reels"
COINS = {"EUR": Decimal("0.05"), "JPY": Decimal(1), "BTC": Decimal("0.00001")}
# Each has its role, and whom it works for.
STAFF = {"demo-support": ("support", None), "demo-admin": ("admin", None), "demo-casino-admin": ("admin", OPERATOR)}

_PROVISIONING = """\
[[operators]]
code = "{operator}"
secrets = ["{operator_secret}"]
wallet_url = "{wallet_url}/wallet"
currencies = {currencies}
{operator_dialect}
providers = ["{provider}", "live"]
stream_keys = [{{ name = "lobby", key = "{stream_key}", slots = 20 }}]

[[providers]]
code = "{provider}"
secrets = ["{provider_secret}"]
{provider_dialect}
launch_url = "https://games.example/{{game}}?session={{session}}"
games = [{{ code = "{game}", name = "Demo Reels" }}]

[[sources]]
code = "{source}"
secrets = ["{source_secret}"]
"""

_TABLE = """
[[tables]]
code = "{table}"
name = "{name}"
game = "{game}"
void_after_seconds = 86400  # A held round waits for whoever is trying the back office.
limits = {{ {limits} }}
bindings = [{{ source = "{source}", table = "{table}" }}]
"""

_LIMIT = '{} = {{ min = "{:f}", max = "{:f}", places = {} }}'

_ACCOUNT = """
[[staff]]
username = "{}"
password = "{}"
role = "{}"
"""


class DemoParties:
    def __init__(self, dialect: str, secret_key: str) -> None:
        self.speaks_hub88, self._secret_key = dialect == "hub88", secret_key
        self.operator_secret, self.provider_secret, self.source_secret = (secrets.token_hex(16) for _ in range(3))
        self.stream_key = secrets.token_hex(16)
        self.croupier_key, self.provider_key = (keys.new_private() if self.speaks_hub88 else "" for _ in range(2))

    def password(self, username: str) -> str:
        """The same at each start on the same data, since provisioning sets a password only once."""
        return hmac.digest(self._secret_key.encode(), username.encode(), "sha256").hex()[:16]

    def provisioning(self, wallet_url: str) -> str:
        names = {"operator": OPERATOR, "provider": PROVIDER, "source": SOURCE, "game": GAME}
        parties = _PROVISIONING.format(
            **names, **self._dialects(), **vars(self), wallet_url=wallet_url, currencies=json.dumps(list(COINS))
        )
        limits = ", ".join(_LIMIT.format(code, coin, coin * 1000, places(coin)) for code, coin in COINS.items())
        tables = (
            _TABLE.format(table=table, game=game, name=game.replace("_", " ").title(), limits=limits, source=SOURCE)
            for table, game in TABLES.items()
        )
        accounts = (
            _ACCOUNT.format(name, self.password(name), role) + (f'operator = "{operator}"\n' if operator else "")
            for name, (role, operator) in STAFF.items()
        )
        return "".join([parties, *tables, *accounts])

    def _dialects(self) -> dict[str, str]:
        if not self.speaks_hub88:
            return {"operator_dialect": "", "provider_dialect": ""}
        return {
            "operator_dialect": f'dialect = "hub88"\nprivate_key = """{self.croupier_key}"""',
            "provider_dialect": f'dialect = "hub88"\npublic_key = """{keys.public_half(self.provider_key)}"""',
        }
