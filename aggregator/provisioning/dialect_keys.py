"""The keys of a party that depend on its dialect. The file's check and the back office's forms both go by these."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from aggregator.providers.registry import DIALECTS as PROVIDER_DIALECTS
from aggregator.provisioning.problems import Problem
from wallet.auth.credential import Credential
from wallet.dialects import DIALECTS as WALLET_DIALECTS


class Keys(NamedTuple):
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()

    def takes(self, key: str) -> bool:
        return key in self.required or key in self.optional


KeysByDialect = Mapping[str, Keys]

# Any party may have secrets, since the client API is signed with one.
OF_OPERATORS: KeysByDialect = {
    name: Keys(("secrets", "private_key") if dialect.credential is Credential.KEY_PAIR else ("secrets",))
    for name, dialect in WALLET_DIALECTS.items()
}
OF_PROVIDERS: KeysByDialect = {
    name: Keys(
        ("public_key",) if dialect.credential is Credential.KEY_PAIR else ("secrets",),
        ("secrets", *dialect.optional_settings),
    )
    for name, dialect in PROVIDER_DIALECTS.items()
}


def dialects_with(key: str, keys: KeysByDialect) -> str:
    return " or ".join(name for name, own in keys.items() if own.takes(key))


def check(keys: KeysByDialect, party: Any) -> Iterator[Problem]:
    own = keys[party.dialect]
    for key in dict.fromkeys(key for other in keys.values() for key in (*other.required, *other.optional)):
        if not own.takes(key) and getattr(party, key, None) is not None:
            cause = f"is only for the {dialects_with(key, keys)} dialect, and this party's is {party.dialect}"
            yield Problem((key,), cause)
    for key in own.required:
        if not getattr(party, key):
            yield Problem((key,), f"is required by the {party.dialect} dialect")
