"""The wire formats that a provider may speak. Nothing else names a dialect's package."""

from aggregator.providers import hub88, native
from aggregator.providers.interface import ProviderDialect
from wallet.configuration import unknown_dialect
from wallet.errors import Code, Refusal
from wallet.rules.config import ProviderConfig

DIALECTS: dict[str, ProviderDialect] = {dialect.name: dialect for dialect in (native.DIALECT, hub88.DIALECT)}


def dialect_of(provider: ProviderConfig) -> ProviderDialect:
    """Raises Refusal for one that a later release stored. The caller will try again, and may reach that release."""
    if provider.dialect not in DIALECTS:
        raise Refusal(Code.UNAVAILABLE, unknown_dialect("provider", provider.code, provider.dialect))
    return DIALECTS[provider.dialect]
