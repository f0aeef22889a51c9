from argparse import ArgumentParser
from pathlib import Path
from sqlite3 import DatabaseError
from typing import Any

import msgspec
from aiohttp import web
from django.core.management import CommandError

from aggregator.local import ports
from aggregator.management.base import PlainCommand, add_address, add_credentials, add_dialect, credential
from aggregator.provisioning import values
from aggregator.sandbox.accounts import Accounts
from aggregator.sandbox.wallet import Faults, SandboxWallet
from wallet.dialects import DIALECTS
from wallet.protocol import wire


class Command(PlainCommand):
    help = "Runs a stand-in for an operator's wallet, with play money."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address(parser, default_port=9100)
        add_dialect(parser, "the one that it speaks", DIALECTS)
        add_credentials(parser, "--public-key", values.public_key)
        parser.add_argument("--file", type=Path, default="sandbox-wallet.sqlite3", help="default: %(default)s")
        parser.add_argument("--balance", type=wire.amount, default="1000", help="what a new player has (default: 1000)")
        parser.add_argument("--faults", default="{}", metavar="JSON", help='such as {"slow": 0.1, "lose": 0.05}')

    def handle(self, *, host: str, port: int, file: Path, faults: str, **options: Any) -> None:
        ports.require_free(host, port)
        dialect = DIALECTS[options["dialect"]].sandbox(credential(options, "public_key"))
        try:
            chosen = msgspec.json.decode(faults, type=Faults)
        except ValueError as error:
            raise CommandError(f"--faults: {error}") from None
        try:
            accounts = Accounts(file, options["balance"])
        except DatabaseError as error:
            raise CommandError(f"{file}: {error}") from None
        print(f"The sandbox wallet is at {ports.url_of(host, port)}/wallet", flush=True)
        application = SandboxWallet(accounts, dialect, chosen).application()
        web.run_app(application, host=host, port=port, print=None, access_log=None, shutdown_timeout=1)
        accounts.close()
