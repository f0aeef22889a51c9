"""The dialect that is compatible with Pragmatic Play's seamless wallet."""

from aggregator.providers.interface import LOGIN, ProviderDialect
from aggregator.providers.pragmatic import answers, callbacks, game_list, games, grants, reference, sandbox
from wallet.auth.credential import Credential
from wallet.dialects.settings import Need

DIALECT = ProviderDialect(
    name="pragmatic",
    credential=Credential.SECRET,
    settings=[LOGIN._replace(need=Need.WITH_API_URL), grants.FREE_ROUND_WINS],
    prefixes_round_ids=True,
    routes=callbacks.ROUTES,
    authenticate=callbacks.authenticate,
    render=answers.render,
    needs_balance=answers.needs_balance,
    launch=games.launch,
    game_list=game_list.call,
    grants=grants.CALLS,
    replay=games.replay,
    end_games=games.end,
    chapters=reference.CHAPTERS,
    sandbox=sandbox.Format,
    sandbox_settings={LOGIN.key: "croupier", grants.FREE_ROUND_WINS.key: "result"},
)
