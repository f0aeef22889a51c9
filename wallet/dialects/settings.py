"""A party's settings that only some dialects have."""

from enum import Enum, auto
from typing import Any, NamedTuple


class Need(Enum):
    OPTIONAL = auto()
    REQUIRED = auto()
    WITH_API_URL = auto()


class Setting(NamedTuple):
    """A key of the provisioning file, and a field of the party's form. Its value is in the party's `settings`, as JSON.

    Dialects that share a key must give it one type.
    """

    key: str
    type: Any  # as `wallet.protocol.validation` takes it
    label: str
    need: Need = Need.OPTIONAL
    help: str = ""
    is_secret: bool = False
    is_public_key: bool = False  # an RSA key in PEM, which is checked as a provider's `public_key` is
    is_unique: bool = False  # among the parties of its dialect
