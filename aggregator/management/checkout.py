"""Commands whose code is under `tests`, and so not in an installed package."""

import os
import sys
from pathlib import Path

from django.core.management import BaseCommand

import aggregator

# They start servers of their own, and must never reach a real deployment's.
_DEPLOYMENT = ("DATABASE_URL", "REDIS_URL", "CROUPIER_DATA", "CROUPIER_ALERT_URL", "CROUPIER_TRUSTED_PROXIES")


class CheckoutCommand(BaseCommand):
    module: str

    def run_from_argv(self, argv: list[str]) -> None:
        root = Path(aggregator.__file__).parent.parent
        if not (root / "manage.py").exists():
            sys.exit(f"croupier: `{argv[1]}` works only in a checkout of the source")
        os.chdir(root)
        environment = {name: value for name, value in os.environ.items() if name not in _DEPLOYMENT}
        os.execve(sys.executable, [sys.executable, "-m", self.module, *argv[2:]], environment)
