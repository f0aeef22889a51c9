"""Two each of web processes, workers and archivists, with beat, staff and a sandbox wallet of each dialect."""

import json
import secrets
from dataclasses import replace
from decimal import Decimal

from aggregator.cli import own_command
from aggregator.demo.live_tables import TABLES
from aggregator.local.ports import free_port
from aggregator.local.processes import Child
from aggregator.local.stack import answers
from aggregator.providers.registry import DIALECTS as PROVIDER_DIALECTS
from aggregator.sandbox.grants import API_PATH
from aggregator.sandbox.set_up import LAUNCH_URL, toml_lines
from tests.support.dialects import has_key_pair
from wallet.auth import keys
from wallet.dialects import DIALECTS as WALLET_DIALECTS

SOURCE, ABANDONED_TABLE, LATE_TABLE = "studio", "abandoned", "corrected-late"
ALL_TABLES = TABLES | dict.fromkeys([ABANDONED_TABLE, LATE_TABLE], "baccarat")
OPENING_BALANCE = Decimal(1_000_000)
HOLD_OVER = "60"  # Only a live table's larger wins, and those that are made to be held.
ARCHIVISTS = ("archivist 1", "archivist 2")
IDLE_S = 10  # Some dialects' games never close a round, and an open one is not archived.
WALLET_FAULTS = {"lose": 0.01, "slow": 0.001, "gateway": 0.05}


class Deployment:
    def __init__(self, stack):
        self.stack, self.secret, self.key = stack, secrets.token_hex(16), keys.new_private()
        self.children = stack.supervisor.children
        stack.environment |= {"KEY": self.key, "PUBLIC_KEY": keys.public_half(self.key), "SECRET": self.secret}
        # Through a link, which can be taken away as a volume can.
        self.archive, self.archive_link = stack.data / "archive", stack.data / "archive-link"
        self.archive_link.symlink_to(self.archive)
        stack.environment["CROUPIER_ARCHIVE_URL"] = str(self.archive_link)
        self.wallet_urls = {dialect: self._start_wallet(dialect) for dialect in WALLET_DIALECTS}
        self.api_ports = {dialect: free_port() for dialect in PROVIDER_DIALECTS if PROVIDER_DIALECTS[dialect].grants}
        self._provision(api_ports={})
        for name in ("worker 1", "worker 2", "beat"):
            self._start(name, name.split()[0])
        for name in ("staff", *ARCHIVISTS):
            argv, environment = self.script(name.split()[0])
            log = stack.data / f"{name.replace(' ', '-')}.log"
            stack.supervisor.start(Child(name, argv, {"env": environment}, log))
        self.web_urls = [self._serve(name, "serve") for name in ("web 1", "web 2")]
        for name, url in zip(("web 1", "web 2"), self.web_urls, strict=True):
            self.children[name].wait_until(lambda url=url: answers(f"{url}/readyz"))
        for dialect, url in self.wallet_urls.items():
            self.children[f"{dialect} wallet"].wait_until(lambda url=url: answers(f"{url}/statement"))

    def name_apis(self):
        """Once the players are seated, since some dialects would then send their launches there."""
        self._provision(self.api_ports)

    def script(self, module, *arguments):
        """The command and environment for one of this folder's."""
        module = f"tests.chaos.storm.{module}"
        argv, environment = own_command(*arguments, module=module, environment=self.stack.environment)
        return argv, environment | {"DJANGO_SETTINGS_MODULE": "aggregator.settings"}

    def verifying_key(self, dialect):
        """With which a provider checks Croupier's calls."""
        return keys.public_half(self.key) if has_key_pair(PROVIDER_DIALECTS[dialect]) else self.secret

    def logs(self):
        """Each of Croupier's, as its lines."""
        roles = [child for name, child in self.children.items() if name.startswith(("web", "worker", "beat"))]
        return [child.log.read_text(errors="replace").splitlines() for child in roles]

    def _start(self, name, *command):
        log = self.stack.data / f"{name.replace(' ', '-')}.log"
        self.stack.supervisor.start(replace(self.stack.command(*command, log=log), name=name))

    def _serve(self, name, *command):
        self._start(name, *command, f"--port={(port := free_port())}")
        return f"http://127.0.0.1:{port}"

    def _start_wallet(self, dialect):
        signing = (f"--dialect={dialect}", "--secret=env:SECRET", "--public-key=env:PUBLIC_KEY")
        books = (f"--file={self.stack.data}/{dialect}.sqlite3", f"--balance={OPENING_BALANCE}")
        return self._serve(
            f"{dialect} wallet", "sandbox-wallet", *signing, *books, f"--faults={json.dumps(WALLET_FAULTS)}"
        )

    def _provision(self, api_ports):
        sections = [("sources", {"code": SOURCE, "secrets": ["env:SECRET"]})]
        # Each dialect has an operator and a provider, whose code is its name.
        for name, url in self.wallet_urls.items():
            wallet = {"wallet_url": f"{url}/wallet", "currencies": ["EUR"], "hold_wins_over.EUR": HOLD_OVER}
            key = {"private_key": has_key_pair(WALLET_DIALECTS[name]) and "env:KEY"}
            sections.append(("operators", {"code": name, "dialect": name, "secrets": ["env:SECRET"]} | wallet | key))
        for name, dialect in PROVIDER_DIALECTS.items():
            key = {"public_key": "env:PUBLIC_KEY", "private_key": "env:KEY"} if has_key_pair(dialect) else {}
            key |= {"launch_url": LAUNCH_URL, "auto_close_after_seconds": IDLE_S, **dialect.sandbox_settings}
            key["api_url"] = name in api_ports and f"http://127.0.0.1:{api_ports[name]}{API_PATH}"
            sections.append(("providers", {"code": name, "dialect": name, "secrets": ["env:SECRET"]} | key))
            sections.append(("providers.games", {"code": f"{name}-reels", "free_rounds": True}))
        # Only a round that is never finished may time out. The dealer could not know whether any other had.
        for table, game in ALL_TABLES.items():
            limits = {"limits.EUR.min": "0.05", "limits.EUR.max": "50"}
            void_after_s = 3 if table == ABANDONED_TABLE else 86_400
            sections.append(("tables", {"code": table, "game": game, "void_after_seconds": void_after_s} | limits))
            sections.append(("tables.bindings", {"source": SOURCE, "table": table}))
        file = self.stack.data / "parties.toml"
        file.write_text(
            "".join(
                f"[[{name}]]\n" + toml_lines({key: value for key, value in entry.items() if value})
                for name, entry in sections
            )
        )
        self.stack.run("provision", str(file))
