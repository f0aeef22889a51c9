"""Croupier's own protocol, with a provider."""

from aggregator.providers.interface import ProviderDialect
from aggregator.providers.native import callbacks, game_list, grants, reference, sandbox
from wallet.auth.credential import Credential

DIALECT = ProviderDialect(
    name="native",
    credential=Credential.SECRET,
    routes=callbacks.ROUTES,
    authenticate=callbacks.authenticate,
    render=callbacks.render,
    game_list=game_list.call,
    grants=grants.CALLS,
    chapters=[reference.CHAPTER, reference.OUTBOUND],
    sandbox=sandbox.Format,
)
