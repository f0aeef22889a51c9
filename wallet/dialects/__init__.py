"""The wire formats that a wallet may speak. Each translates, and holds no money rule."""

from functools import lru_cache
from typing import Protocol

from msgspec import Struct
from yarl import URL

from wallet.dialects import hub88, native
from wallet.rules.commands import Reply, WalletCall
from wallet.rules.config import OperatorConfig, WalletTraits


class WalletDialect(Protocol):
    TRAITS: WalletTraits

    def request(self, call: WalletCall) -> tuple[str, Struct]:
        """The path under the wallet's URL, and the body. Raises Refusal for a call that the format cannot carry."""

    def sign(self, operator: OperatorConfig, url: URL, body: bytes) -> dict[str, str]: ...
    def reply(self, call: WalletCall, status: int, body: bytes) -> Reply: ...


DIALECTS: dict[str, WalletDialect] = {"native": native, "hub88": hub88}


@lru_cache(maxsize=4096)
def url_of(wallet_url: str, path: str) -> URL:
    return URL(f"{wallet_url.rstrip('/')}/{path}")
