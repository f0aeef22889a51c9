"""The wire formats that a provider may speak. Nothing else names a dialect's package."""

from aggregator.providers import evolution, hub88, native, pragmatic, softswiss, softswiss_v2
from aggregator.providers.interface import ProviderDialect
from wallet.configuration import configuration, unknown_dialect
from wallet.errors import Code, Refusal
from wallet.rules.config import ProviderConfig

DIALECTS: dict[str, ProviderDialect] = {
    package.DIALECT.name: package.DIALECT for package in (native, hub88, softswiss_v2, softswiss, pragmatic, evolution)
}
PREFIXING_ROUND_IDS = [name for name, dialect in DIALECTS.items() if dialect.prefixes_round_ids]


def dialect_of(provider: ProviderConfig) -> ProviderDialect:
    """Raises Refusal for one that a later release stored. The caller will try again, and may reach that release."""
    if provider.dialect not in DIALECTS:
        raise Refusal(Code.UNAVAILABLE, unknown_dialect("provider", provider.code, provider.dialect))
    return DIALECTS[provider.dialect]


def why_unserved(path: str) -> str | None:
    """If this is a path of a dialect that only a later release knows. A 404 would tell its provider to give up."""
    dialect = path.removeprefix("/").partition("/")[0]
    if dialect not in DIALECTS:
        for provider in configuration.current().providers.values():
            if provider.dialect == dialect:
                return unknown_dialect("provider", provider.code, dialect)
    return None
