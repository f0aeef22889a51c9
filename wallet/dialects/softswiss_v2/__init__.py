"""The SoftSwiss-compatible dialect in its second form, toward a wallet."""

from wallet.auth.credential import Credential
from wallet.dialects.interface import WalletDialect
from wallet.dialects.softswiss_v2 import calls, certification, protocol, reference, sandbox

DIALECT = WalletDialect(
    name=protocol.NAME,
    traits=calls.TRAITS,
    credential=Credential.SECRET,
    request=calls.request,
    sign=calls.sign,
    reply=calls.reply,
    chapters=[reference.CHAPTER],
    sandbox=sandbox.Format,
    certification=certification.CERTIFICATION,
)
