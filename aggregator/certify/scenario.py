"""A scenario is a function, whose docstring states the rule that it holds a wallet to."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from aggregator.certify.wallet_client import WalletTestClient

Play = Callable[[WalletTestClient], Awaitable[None]]


@dataclass(frozen=True)
class Scenario:
    group: str
    play: Play

    @property
    def name(self) -> str:
        return self.play.__name__.replace("_", "-")

    @property
    def rule(self) -> str:
        return self.play.__doc__ or self.name


class Scenarios(list[Scenario]):
    def of(self, group: str) -> Callable[[Play], None]:
        return lambda play: self.append(Scenario(group, play))
