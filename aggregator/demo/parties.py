"""The demo's parties, tables and staff, with fresh secrets, as a provisioning file."""

import hmac
import json
import secrets
from decimal import Decimal

from aggregator.demo.live_tables import TABLES, places
from aggregator.providers.registry import DIALECTS as PROVIDER_DIALECTS
from aggregator.sandbox.set_up import LAUNCH_URL, toml_lines
from wallet.auth import keys
from wallet.auth.credential import Credential
from wallet.dialects import DIALECTS as WALLET_DIALECTS
from wallet.rules.units import Unit

OPERATOR, PROVIDER, SOURCE, GAME = "demo-casino", "demo-studio", "demo-feeder", "demo-reels"
PROVIDER_GAME_CODE = "1000"
COINS = {"EUR": Decimal("0.05"), "JPY": Decimal(1), "BTC": Decimal("0.00001")}
BRANDS = ("royal", "crypto")
MILLIBITCOIN = Unit("mBTC", "BTC", -3)  # in which the provider counts
# Each has its role, and whom it works for.
STAFF = {"demo-support": ("support", None), "demo-admin": ("admin", None), "demo-casino-admin": ("admin", OPERATOR)}

_PROVISIONING = """\
[[operators]]
code = "{operator}"
secrets = ["{operator_secret}"]
wallet_url = "{wallet_url}/wallet"
currencies = {currencies}
dialect = "{wallet_dialect.name}"
{operator_key_line}
providers = ["{provider}", "live"]
hold_wins_over = {{ EUR = "50000" }}
stream_keys = [{{ name = "lobby", key = "{stream_key}", slots = 20 }}]
brands = [
    {{ code = "royal", name = "Demo Royal", jurisdiction = "MT" }},
    {{ code = "crypto", name = "Demo Crypto", blocked_games = ["demo-bingo"] }},
]

[[providers]]
code = "{provider}"
secrets = ["{provider_secret}"]
dialect = "{provider_dialect.name}"
{provider_key_line}{provider_settings}
launch_url = "{launch_url}"
api_url = "{api_url}"
api_lists_games = false
jurisdictions = ["MT"]
units = {{ BTC = {{ code = "mBTC", size = "0.001" }} }}
games = [
    {{ code = "{game}", provider_game_code = "{own_code}", name = "Demo Reels", {game_details} }},
    {{ code = "demo-fruits", name = "Demo Fruits", category = "slots", rtp = "96.5", blocked_countries = ["US"] }},
    {{ code = "demo-rocket", name = "Demo Rocket", category = "crash", rtp = "97", jurisdictions = ["CW"] }},
    {{ code = "demo-dice", name = "Demo Dice", category = "instant", rtp = "99", currencies = ["BTC"] }},
    {{ code = "demo-bingo", name = "Demo Bingo", category = "lottery", platforms = ["mobile"], demo = false }},
]

[[sources]]
code = "{source}"
secrets = ["{source_secret}"]
"""

_TABLE = """
[[tables]]
code = "{table}"
name = "{name}"
game = "{game}"
jurisdictions = ["MT"]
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
        self._secret_key = secret_key
        self.provider_dialect = PROVIDER_DIALECTS[dialect]
        self.wallet_dialect = WALLET_DIALECTS.get(dialect, WALLET_DIALECTS["native"])
        self.operator_secret, self.provider_secret, self.source_secret = (secrets.token_hex(16) for _ in range(3))
        self.stream_key = secrets.token_hex(16)
        self.croupier_key, self.provider_key, self.key_for_provider = (
            keys.new_private() if side.credential is Credential.KEY_PAIR else ""
            for side in (self.wallet_dialect, self.provider_dialect, self.provider_dialect)
        )

    def password(self, username: str) -> str:
        """The same at each start on the same data, since provisioning sets a password only once."""
        return hmac.digest(self._secret_key.encode(), username.encode(), "sha256").hex()[:16]

    @property
    def key_at_provider(self) -> str:
        """With which the provider checks Croupier's calls."""
        return keys.public_half(self.key_for_provider) if self.key_for_provider else self.provider_secret

    def provisioning(self, wallet_url: str, api_url: str) -> str:
        names = {
            "operator": OPERATOR,
            "provider": PROVIDER,
            "source": SOURCE,
            "game": GAME,
            "own_code": PROVIDER_GAME_CODE,
            "game_details": 'category = "slots", rtp = "90", free_rounds = true',
            "api_url": api_url,
            "launch_url": LAUNCH_URL,
            "provider_settings": toml_lines(self.provider_dialect.sandbox_settings),
        }
        parties = _PROVISIONING.format(
            **names, **self._key_lines(), **vars(self), wallet_url=wallet_url, currencies=json.dumps(list(COINS))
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

    def _key_lines(self) -> dict[str, str]:
        def line(name: str, key: str) -> str:
            return key and f'{name} = """{key}"""\n'

        public_key = self.provider_key and keys.public_half(self.provider_key)
        return {
            "operator_key_line": line("private_key", self.croupier_key),
            "provider_key_line": line("public_key", public_key) + line("private_key", self.key_for_provider),
        }
