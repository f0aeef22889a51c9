"""Commands whose code is under `tests`, and so not in an installed package."""

import os
import sys
from pathlib import Path

from django.core.management import BaseCommand

import aggregator

_DEPLOYMENT = (
    *("CROUPIER_ARCHIVE_URL", "CROUPIER_KEEP_MONTHS", "DATABASE_REPLICA_URL"),
    *("DATABASE_URL", "REDIS_URL", "ALLOWED_HOSTS", "CROUPIER_DATA", "CROUPIER_ALERT_URL", "CROUPIER_RATES_URL"),
    *("CROUPIER_TRUSTED_PROXIES", "CROUPIER_SECOND_APPROVER", "CROUPIER_REQUIRE_TOTP", "CROUPIER_METRICS_TOKEN"),
    *(f"CROUPIER_OUTBOUND_{name}" for name in ("PROXY", "CA_FILE", "CERT_FILE", "KEY_FILE")),
)


def without_deployment() -> dict[str, str]:
    """The environment for tests and benchmarks, which start servers of their own and must never reach real ones."""
    return {
        name: value for name, value in os.environ.items() if name not in _DEPLOYMENT and not name.startswith("AWS_")
    }


class CheckoutCommand(BaseCommand):
    module: str

    def run_from_argv(self, argv: list[str]) -> None:
        root = Path(aggregator.__file__).parent.parent
        if not (root / "manage.py").exists():
            sys.exit(f"croupier: `{argv[1]}` works only in a checkout of the source")
        os.chdir(root)
        environment = without_deployment()
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # They start many processes, and each would compile it all.
        os.execve(sys.executable, [sys.executable, "-m", self.module, *argv[2:]], environment)
