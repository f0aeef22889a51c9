"""What Croupier's commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import TypeVar

from django.core.management import BaseCommand

from aggregator.reconciliation import scope

T = TypeVar("T")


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


def add_scope(parser: ArgumentParser) -> None:
    parser.add_argument("--operator", metavar="CODE")
    parser.add_argument("--provider", metavar="CODE")
    parser.add_argument("--from", dest="first", type=explained(scope.day), metavar="DATE", help="the first day")
    parser.add_argument("--to", dest="last", type=explained(scope.day), metavar="DATE", help="the last day")
    parser.add_argument("--tz", type=explained(scope.time_zone), help="default: the operator's time zone, or else UTC")


def explained(read: Callable[[str], T]) -> Callable[[str], T]:
    """argparse would replace the message of a ValueError with its own."""

    def read_option(text: str) -> T:
        try:
            return read(text)
        except ValueError as error:
            raise ArgumentTypeError(str(error)) from None

    return read_option


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)
