"""The tests' own partner for each dialect, so that a test can be written once, in the native words.

Each is the module `partner` in the dialect's folder under `tests/dialects`. It has a `PROVIDER`, a `WALLET`, or both.
"""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import NamedTuple

from wallet.auth.credential import Credential


class ProviderPartner(NamedTuple):
    seat: Callable  # from a native seat and its game
    samples: Sequence[bytes]  # sound bodies, for the fuzzer to start from
    lacks: Mapping[str, str] = {}  # those of the conformance suite's features that the protocol lacks, and why


class WalletPartner(NamedTuple):
    in_native_words: Callable  # of a call's JSON
    refusal: Callable  # the status and JSON that refuse with a native code
    samples: Sequence[bytes]  # sound answers, for the fuzzer to start from
    lacks: tuple[str, ...] = ()  # what a native call says, and this protocol has no place for


def partner(dialect):
    return import_module(f"tests.dialects.{dialect.replace('-', '_')}.partner")


def has_key_pair(dialect):
    return dialect.credential is Credential.KEY_PAIR
