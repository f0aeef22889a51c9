"""The SoftSwiss-compatible dialect, in its classic form. It has the second form's signature and error codes."""

from aggregator.providers.interface import LOGIN, ProviderDialect
from aggregator.providers.softswiss import api, callbacks, minor_units, reference, sandbox
from wallet.auth.credential import Credential
from wallet.dialects.settings import Need

DIALECT = ProviderDialect(
    name=callbacks.NAME,
    credential=Credential.SECRET,
    settings=[LOGIN._replace(need=Need.WITH_API_URL), minor_units.DIGITS, api.BET_LEVELS],
    routes=callbacks.ROUTES,
    authenticate=callbacks.authenticate,
    render=callbacks.render,
    needs_balance=callbacks.needs_balance,
    launch=api.launch,
    grants=api.GRANTS,
    chapters=reference.CHAPTERS,
    sandbox=sandbox.Format,
    sandbox_settings=sandbox.SETTINGS,
)
