"""The Hub88-compatible dialect, with a provider. What it shares with the wallet's side is in `wallet.dialects`."""

from aggregator.providers.hub88 import callbacks, game_list, grants, launch, reference, sandbox
from aggregator.providers.interface import LOGIN, ProviderDialect
from wallet.auth.credential import Credential

DIALECT = ProviderDialect(
    name="hub88",
    credential=Credential.KEY_PAIR,
    optional_settings=["private_key", "game_url", "opaque_players"],
    settings=[LOGIN],
    routes=callbacks.ROUTES,
    authenticate=callbacks.authenticate,
    render=callbacks.render,
    launch=launch.call,
    game_list=game_list.call,
    grants=grants.CALLS,
    replay=launch.replay,
    chapters=reference.CHAPTERS,
    sandbox=sandbox.Format,
)
