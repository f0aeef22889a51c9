"""The dialects in which an operator may call Croupier. Nothing else names their packages."""

from aggregator.operators import hub88, softswiss_v2
from aggregator.operators.interface import OperatorApi

APIS: list[OperatorApi] = [hub88.API, softswiss_v2.API]
