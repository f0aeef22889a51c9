"""Croupier's calls to a provider, in any dialect."""

import logging
from typing import TypeVar

from aggregator.providers.interface import ProviderCall
from wallet.delivery.http import HttpClient, NoAnswer
from wallet.errors import Code, Refusal
from wallet.rules.config import ProviderConfig

DEADLINE_MS = 3000

T = TypeVar("T")
logger = logging.getLogger(__name__)


async def ask(http: HttpClient, provider: ProviderConfig, call: ProviderCall[T], wanted: str) -> T:
    """`wanted` names the answer in the Refusal that is raised if there is none, as in "launch URL"."""
    try:
        status, answer = await http.send(call.request, DEADLINE_MS)
        if status == 200:
            return call.read(answer)
        cause = f"HTTP {status}"
    except (NoAnswer, Refusal) as failure:
        cause = str(failure)
    logger.warning("Provider %s gave no %s: %s", provider.code, wanted, cause)
    raise Refusal(Code.UNAVAILABLE, f"provider {provider.code} gave no {wanted} ({cause}); try again")
