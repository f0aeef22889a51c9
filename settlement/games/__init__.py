"""The games, as pure Python: no database, clock or float. Each module here with a `GAME` is one, under its own name."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from settlement.games.game import Game

_modules = {module.name: import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)}
GAMES: dict[str, Game[Any, Any]] = {name: module.GAME for name, module in _modules.items() if hasattr(module, "GAME")}
