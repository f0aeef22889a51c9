"""The calls with which an operator whose wallet has a dialect may launch and list games in that dialect too."""

from collections.abc import Sequence
from dataclasses import dataclass

from starlette.routing import Route

from wallet.protocol.reference import Chapter


@dataclass(frozen=True, kw_only=True)
class OperatorApi:
    routes: Sequence[Route]  # each an `OperatorEndpoint`, with the dialect's own signature and errors
    chapters: Sequence[Chapter]
