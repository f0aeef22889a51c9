"""The keys of a party that depend on its dialect. The file's check and the back office's forms both go by these."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from aggregator.providers.registry import DIALECTS as PROVIDER_DIALECTS
from aggregator.provisioning import values
from aggregator.provisioning.problems import Problem
from wallet.auth.credential import Credential
from wallet.dialects import DIALECTS as WALLET_DIALECTS
from wallet.dialects.settings import Need, Setting


class Keys(NamedTuple):
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    settings: Sequence[Setting] = ()  # those of the above that have no column

    def takes(self, key: str) -> bool:
        return key in self.required or key in self.optional


KeysByDialect = Mapping[str, Keys]


def _keys(required: Sequence[str], optional: Sequence[str], settings: Sequence[Setting]) -> Keys:
    return Keys(
        (*required, *(setting.key for setting in settings if setting.need is Need.REQUIRED)),
        (*optional, *(setting.key for setting in settings if setting.need is not Need.REQUIRED)),
        settings,
    )


# Any party may have secrets, since the client API is signed with one.
OF_OPERATORS: KeysByDialect = {
    name: _keys(["secrets", *["private_key"] * (dialect.credential is Credential.KEY_PAIR)], [], dialect.settings)
    for name, dialect in WALLET_DIALECTS.items()
}
OF_PROVIDERS: KeysByDialect = {
    name: _keys(
        ["public_key" if dialect.credential is Credential.KEY_PAIR else "secrets"],
        ["secrets", *dialect.optional_settings],
        dialect.settings,
    )
    for name, dialect in PROVIDER_DIALECTS.items()
}


def settings_in(keys: KeysByDialect) -> dict[str, Setting]:
    """Those of every dialect, by key."""
    return {setting.key: setting for own in keys.values() for setting in own.settings}


def with_settings(name: str, base: type[msgspec.Struct], keys: KeysByDialect) -> type[msgspec.Struct]:
    fields: list[Any] = [(key, _type_of(setting) | None, None) for key, setting in settings_in(keys).items()]
    return msgspec.defstruct(name, fields, bases=(base,), kw_only=True)


def _type_of(setting: Setting) -> Any:
    """A secret or a key may come from the environment."""
    return values.Secret if setting.is_secret else values.PublicKey if setting.is_public_key else setting.type


def settings_of(keys: KeysByDialect, party: Any, stored: Mapping[str, Any]) -> dict[str, Any]:
    """As they are to be stored. An `api_url` that is left out keeps its value, and so does what its calls need."""
    settings = {}
    for setting in keys[party.dialect].settings:
        if (given := getattr(party, setting.key)) is not None:
            settings[setting.key] = msgspec.to_builtins(given)
        elif setting.need is Need.WITH_API_URL and party.api_url is None and setting.key in stored:
            settings[setting.key] = stored[setting.key]
    return settings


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
    for setting in own.settings:
        if setting.need is Need.WITH_API_URL and getattr(party, "api_url", None) and not getattr(party, setting.key):
            yield Problem((setting.key,), "is required, for the calls to api_url")
