"""Croupier's own protocol, toward a wallet."""

from wallet.auth.credential import Credential
from wallet.dialects.interface import WalletDialect
from wallet.dialects.native import calls, certification, reference, sandbox

DIALECT = WalletDialect(
    name="native",
    traits=calls.TRAITS,
    credential=Credential.SECRET,
    request=calls.request,
    sign=calls.sign,
    reply=calls.reply,
    chapters=[reference.CHAPTER],
    sandbox=sandbox.Format,
    certification=certification.CERTIFICATION,
)
