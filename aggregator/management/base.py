"""What Croupier's commands share."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import BaseCommand, CommandError, CommandParser

from aggregator.providers.interface import ProviderDialect
from aggregator.providers.registry import DIALECTS as PROVIDER_DIALECTS
from aggregator.provisioning import values
from aggregator.reconciliation import scope
from wallet.auth import keys
from wallet.auth.credential import Credential
from wallet.dialects import DIALECTS
from wallet.dialects.interface import WalletDialect

T = TypeVar("T")
_Dialects = Mapping[str, WalletDialect | ProviderDialect]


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

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand.replace("_", "-"), **options)


def add_address(parser: ArgumentParser, default_port: int = 8000) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=positive, default=default_port, help="default: %(default)s")


def add_alive_file(parser: ArgumentParser) -> None:
    def writable(name: str) -> Path:
        if not os.access(Path(name).parent, os.W_OK):
            raise ArgumentTypeError("its folder does not exist, or cannot be written")
        return Path(name)

    parser.add_argument("--alive-file", type=writable, metavar="FILE", help="touched while it works, for a probe")


def add_scope(parser: ArgumentParser) -> None:
    parser.add_argument("--operator", metavar="CODE")
    parser.add_argument("--provider", metavar="CODE")
    parser.add_argument("--from", dest="first", type=explained(scope.day), metavar="DATE", help="the first day")
    parser.add_argument("--to", dest="last", type=explained(scope.day), metavar="DATE", help="the last day")
    parser.add_argument("--tz", type=explained(scope.time_zone), help="default: the operator's time zone, or else UTC")


def add_dialect(parser: ArgumentParser, whose: str, names: Iterable[str]) -> None:
    parser.add_argument("--dialect", choices=list(names), default="native", help=f"{whose} (default: %(default)s)")


def add_secret(parser: ArgumentParser, whose: str, *, required: bool = True) -> None:
    parser.add_argument(
        "--secret", type=explained(values.secret), required=required, help=f"{whose} secret, or env:NAME"
    )


def key_file(check: Callable[[str], T]) -> Callable[[str], T]:
    """For an option that names a PEM file, or is env:NAME. No message quotes it, since it may be the key itself."""

    def read_key(name: str) -> T:
        if "-----" in name:
            raise ValueError("must be the name of a PEM file, or env:NAME, and not the key itself")
        if name[:4].lower() == "env:":
            return check(name)
        try:
            with Path(name).open(encoding="ascii", errors="replace") as file:
                return check(file.read(keys.MAX_PEM_LENGTH + 1))
        except OSError as error:
            raise ValueError(f"the file cannot be read: {error.strerror}") from None

    return explained(read_key)


def add_credentials(parser: ArgumentParser, key_option: str, check_key: Callable[[str], str]) -> None:
    """A wallet's dialect needs one of the two."""
    add_secret(parser, f"{_signing_with(Credential.SECRET)}: the operator's", required=False)
    key_help = f"{_signing_with(Credential.KEY_PAIR)}: Croupier's, or env:NAME"
    parser.add_argument(key_option, type=key_file(check_key), metavar="FILE", help=key_help)


def add_provider(parser: ArgumentParser, *, public_key: str, private_key: str) -> None:
    """Which provider and game, and what each end signs with. The arguments say whose each key is."""
    parser.add_argument("--provider", type=explained(values.party_code), required=True, metavar="CODE")
    parser.add_argument("--game", type=explained(values.game_code), required=True, help="the provider's own id")
    add_dialect(parser, "the provider's", PROVIDER_DIALECTS)
    add_secret(parser, f"{_signing_with(Credential.SECRET, PROVIDER_DIALECTS)}: the provider's", required=False)
    with_keys = _signing_with(Credential.KEY_PAIR, PROVIDER_DIALECTS)
    for option, check, whose in (
        ("--public-key", values.public_key, public_key),
        ("--private-key", values.private_key, private_key),
    ):
        parser.add_argument(option, type=key_file(check), metavar="FILE", help=f"{with_keys}: {whose}, or env:NAME")


def credential(options: dict[str, Any], key_option: str, dialects: _Dialects = DIALECTS) -> str:
    """The secret or the key, whichever the dialect signs with."""
    needed = "secret" if dialects[options["dialect"]].credential is Credential.SECRET else key_option
    if options[needed] is None:
        with_keys = _signing_with(Credential.KEY_PAIR, dialects)
        hint = f" Give --dialect {with_keys} to use a key." if options[key_option] else ""
        raise CommandError(f"--{needed.replace('_', '-')} is required by the {options['dialect']} dialect.{hint}")
    return str(options[needed])


def _signing_with(kind: Credential, dialects: _Dialects = DIALECTS) -> str:
    return " or ".join(name for name, dialect in dialects.items() if dialect.credential is kind)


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
