"""The dialects in which an operator may call Croupier. Nothing else names their packages."""

import pkgutil
from importlib import import_module
from pathlib import Path

from aggregator.operators.interface import OperatorApi

APIS: list[OperatorApi] = [
    import_module(f"aggregator.operators.{found.name}").API
    for found in pkgutil.iter_modules([str(Path(__file__).parent)])
    if found.ispkg
]
