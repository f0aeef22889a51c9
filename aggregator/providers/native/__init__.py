"""Croupier's own protocol, with a provider."""

from aggregator.providers.interface import ProviderDialect
from aggregator.providers.native import callbacks, reference, sandbox
from wallet.auth.credential import Credential

DIALECT = ProviderDialect(
    name="native",
    credential=Credential.SECRET,
    routes=callbacks.ROUTES,
    authenticate=callbacks.authenticate,
    render=callbacks.render,
    chapters=[reference.CHAPTER],
    sandbox=sandbox.Format,
)
