"""The registry of the wire formats that a wallet may speak. Nothing else names a dialect's package."""

import pkgutil
from importlib import import_module

from wallet.dialects import hub88, native
from wallet.dialects.interface import WalletDialect

_FOUND = (import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__) if found.ispkg)
DIALECTS: dict[str, WalletDialect] = {package.DIALECT.name: package.DIALECT for package in (native, hub88, *_FOUND)}
# On both sides. That release's processes cannot load a party with any other.
DIALECTS_OF_0_1_0 = (native.DIALECT.name, hub88.DIALECT.name)
