"""The registry of the wire formats that a wallet may speak. Nothing else names a dialect's package."""

from wallet.dialects import hub88, native
from wallet.dialects.interface import WalletDialect

DIALECTS: dict[str, WalletDialect] = {dialect.name: dialect for dialect in (native.DIALECT, hub88.DIALECT)}
