"""The registry of the wire formats that a wallet may speak. Nothing else names a dialect's package."""

from wallet.dialects import hub88, native, softswiss_v2
from wallet.dialects.interface import WalletDialect

DIALECTS: dict[str, WalletDialect] = {
    package.DIALECT.name: package.DIALECT for package in (native, hub88, softswiss_v2)
}
# On both sides. That release's processes cannot load a party with any other.
DIALECTS_OF_0_1_0 = (native.DIALECT.name, hub88.DIALECT.name)
