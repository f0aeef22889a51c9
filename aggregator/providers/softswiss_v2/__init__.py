"""The SoftSwiss-compatible dialect in its second form, with a provider. Its bodies are in `wallet.dialects`."""

from aggregator.providers.interface import LOGIN, ProviderDialect
from aggregator.providers.softswiss_v2 import callbacks, launch, reference, sandbox
from wallet.auth.credential import Credential
from wallet.dialects.softswiss_v2 import protocol

DIALECT = ProviderDialect(
    name=protocol.NAME,
    credential=Credential.SECRET,
    settings=[LOGIN],
    routes=callbacks.ROUTES,
    authenticate=callbacks.authenticate,
    render=callbacks.render,
    needs_balance=callbacks.needs_balance,
    launch=launch.call,
    chapters=reference.CHAPTERS,
    sandbox=sandbox.Format,
)
