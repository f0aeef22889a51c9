"""The tests' own partner for each dialect, so that a test can be written once, in the native words."""

from collections.abc import Callable
from typing import NamedTuple

from tests.support import hub88
from wallet.auth.credential import Credential


class WalletPartner(NamedTuple):
    in_native_words: Callable  # of a call's JSON
    refusal: Callable  # the status and JSON that refuse with a native code


# Each is made from a native seat and its game.
SEATS = {
    "native": lambda seat, game: seat,
    "hub88": lambda seat, game: hub88.Hub88Seat(**vars(seat), game=game),
}
WALLETS = {
    "native": WalletPartner(dict, lambda code, status, fields: (status, {"code": code, **fields})),
    "hub88": WalletPartner(hub88.in_native_words, lambda code, *_: (200, {"status": hub88.status_for(code)})),
}


def has_key_pair(dialect):
    return dialect.credential is Credential.KEY_PAIR
