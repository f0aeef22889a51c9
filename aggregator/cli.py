"""The `croupier` command: Django's management commands, with one clear line for a problem of set-up."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, execute_from_command_line, get_commands, load_command_class
from django.db import OperationalError

from aggregator import __version__
from wallet.database import use_own_connection

GROUPS = {
    "Try it": ("demo", "up"),
    "Run it in production": ("serve", "worker", "beat"),
    "Set it up": ("migrate", "finish-upgrade", "provision", "createsuperuser", "reencrypt"),
    "Load games": ("import-games", "sync-games"),
    "Finance": ("report", "reconcile", "invoice"),
    "Exchange rates": ("import-rates", "fetch-rates"),
    "Month end": ("close-month", "margin", "check-totals"),
    "Old data": ("archive",),
    "Connect a partner": (
        "sandbox-wallet",
        "sandbox-provider",
        "sandbox-dealer",
        "certify-wallet",
        "certify-provider",
        "certify-source",
        "openapi",
        "feed-schema",
    ),
    "Work on it, in a checkout": ("test", "simulate", "chaos", "plant-bugs", "fuzz", "benchmark"),
}
# Django's own help for these says nothing of Croupier.
_DJANGOS = {
    "migrate": "Creates the database's tables, or brings them up to this version",
    "createsuperuser": "Creates a platform admin for the back office",
}
NEED_DATABASE = {
    "archive",
    "beat",
    "check_totals",
    "close_month",
    "createsuperuser",
    "fetch_rates",
    "finish_upgrade",
    "import_games",
    "import_rates",
    "margin",
    "invoice",
    "migrate",
    "provision",
    "reconcile",
    "reencrypt",
    "report",
    "serve",
    "sync_games",
    "worker",
}


def own_command(
    *arguments: str, module: str = "aggregator", environment: Mapping[str, str] = os.environ
) -> tuple[list[str], dict[str, str]]:
    """The command line and the environment that run this same Croupier in another process."""
    path = [str(Path(__file__).parent.parent), *filter(None, [environment.get("PYTHONPATH")])]
    # -P: a folder named `wallet` in the user's working directory is not our package.
    return [sys.executable, "-P", "-m", module, *arguments], {**environment, "PYTHONPATH": os.pathsep.join(path)}


def public_commands() -> dict[str, BaseCommand]:
    """By the names that people type. Django's others work too, and are not listed."""
    names = {name: name.replace("-", "_") for group in GROUPS.values() for name in group}
    return {typed: load_command_class(get_commands()[name], name) for typed, name in names.items()}


def _print_help() -> None:
    django.setup()
    commands = public_commands()
    print("usage: croupier COMMAND [--help]")
    for title, names in GROUPS.items():
        print(f"\n{title}:")
        for name in names:
            summary = _DJANGOS.get(name) or commands[name].help.partition(". ")[0].removesuffix(".")
            print(f"  {name:18}{summary}")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "aggregator.settings")
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    name, *options = sys.argv[1:] or ["help"]
    if name in ("--version", "version"):
        print(__version__)
        return
    if not name.startswith("-"):
        name = name.replace("-", "_")
    try:
        if name in ("help", "--help", "-h") and not options:
            _print_help()
            return
        if settings.DATABASES:
            use_own_connection()  # The pool would hide the cause of a failure to connect.
        elif name in NEED_DATABASE and not {"-h", "--help"} & set(options):
            cause = f"no `up` has started one in {settings.CROUPIER_DATA}"
            raise ImproperlyConfigured(f"no database: set DATABASE_URL or CROUPIER_DATA; {cause}")
        execute_from_command_line(["croupier", name, *options])
    except (ImproperlyConfigured, PermissionError) as error:
        sys.exit(f"croupier: {error}")
    except OperationalError as error:
        hint = "" if os.environ.get("DATABASE_URL") else f". Is `up` running on {settings.CROUPIER_DATA}?"
        sys.exit(f"croupier: the database is unavailable: {str(error).splitlines()[0]}{hint}")
    except KeyboardInterrupt:
        sys.exit(130)
