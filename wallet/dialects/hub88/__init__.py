"""The Hub88-compatible dialect, toward a wallet."""

from wallet.auth.credential import Credential
from wallet.dialects.hub88 import calls, certification, reference, sandbox, settings
from wallet.dialects.interface import WalletDialect

DIALECT = WalletDialect(
    name="hub88",
    traits=calls.TRAITS,
    credential=Credential.KEY_PAIR,
    settings=[settings.OPERATOR_ID, settings.PUBLIC_KEY],
    request=calls.request,
    sign=calls.sign,
    reply=calls.reply,
    chapters=[reference.CHAPTER],
    sandbox=sandbox.Format,
    certification=certification.CERTIFICATION,
)
