"""A scenario is a function, whose docstring states the rule that it holds a partner to."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

Client = TypeVar("Client")  # through which it deals with the partner


@dataclass(frozen=True)
class Scenario(Generic[Client]):
    group: str
    play: Callable[[Client], Awaitable[None]]

    @property
    def name(self) -> str:
        return self.play.__name__.replace("_", "-")

    @property
    def rule(self) -> str:
        return self.play.__doc__ or self.name


class Scenarios(list[Scenario[Client]]):
    def of(self, group: str) -> Callable[[Callable[[Client], Awaitable[None]]], None]:
        return lambda play: self.append(Scenario(group, play))
