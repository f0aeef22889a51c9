"""The Evolution-compatible dialect, for live casino studios."""

from aggregator.providers.evolution import callbacks, launch, reference, sandbox
from aggregator.providers.interface import LOGIN, ProviderDialect
from wallet.auth.credential import Credential
from wallet.dialects.settings import Need

DIALECT = ProviderDialect(
    name=callbacks.NAME,
    credential=Credential.SECRET,
    settings=[LOGIN._replace(need=Need.WITH_API_URL), launch.API_TOKEN],
    signs_body=False,
    # A closed round takes no more debits, so this is well above the longest pause in a live round.
    auto_close_after_seconds=30 * 60,
    routes=callbacks.ROUTES,
    authenticate=callbacks.authenticate,
    render=callbacks.render,
    needs_balance=callbacks.needs_balance,
    launch=launch.call,
    chapters=reference.CHAPTERS,
    sandbox=sandbox.Format,
    sandbox_settings={"allowed_ips": ["127.0.0.1", "::1"]},
)
