"""What Croupier's commands share."""

import resource
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress

from django.core.management import BaseCommand

WANTED_OPEN_FILES = 65_536


class PlainCommand(BaseCommand):
    """Starts without Django's checks, which need a database, and lists only its own options."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }


def add_address(parser: ArgumentParser, default_port: int = 8000) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=positive, default=default_port, help="default: %(default)s")


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)


def allow_many_sockets() -> None:
    """A call in flight holds two, and the usual limit of 1,024 would let one slow wallet use them all."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED_OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
