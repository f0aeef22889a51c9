"""Authenticates a source, and runs its work on the feed's own threads."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from ipaddress import ip_network
from typing import TypeVar

from ingest.models import Source, Transport
from wallet import database
from wallet.auth import authentication, signing
from wallet.errors import Code, Refusal
from wallet.monitoring import signatures
from wallet.protocol.requests import Incoming
from wallet.rules.config import PartyConfig

HEADER = "X-Source-Id"

T = TypeVar("T")

_threads = database.Threads("feed", 4)


class SourceLocks:
    """One for each process. A source's commits are serialised anyway, so a busy one need not hold every thread."""

    def __init__(self) -> None:
        self._locks: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def run(self, source: Source, work: Callable[[], T]) -> T:
        async with self._locks[source.id]:
            return await _threads.run(work)


async def admit(request: Incoming, transport: Transport) -> Source:
    """It may be disabled."""
    return await _threads.run(_admit, request, transport)


async def reread(source: Source) -> Source:
    return await _threads.run(Source.objects.get, id=source.id)


def require_rights(source: Source, request: Incoming, transport: Transport) -> None:
    """What may be taken away while a WebSocket is open: its transport, its address, and the secret that signed it."""
    if transport not in source.transports:
        raise Refusal(Code.UNAUTHORIZED, f"source {source.code} may not use {transport}")
    authentication.require_allowed_address(_config(source), request)
    secret = signing.require_match(source.secrets, request.method, request.target, request.headers, request.body)
    signatures.notes.accepted("source", source.id, secret)  # It is in use for as long as the WebSocket stays open.


def _admit(request: Incoming, transport: Transport) -> Source:
    sources = {source.code: source for source in Source.objects.filter(code=request.headers.get(HEADER.lower()))}
    party = authentication.authenticate(request, HEADER, {code: _config(source) for code, source in sources.items()})
    require_rights(sources[party.code], request, transport)
    authentication.spend_nonce(f"source:{party.code}", request)
    return sources[party.code]


def _config(source: Source) -> PartyConfig:
    return PartyConfig(
        id=source.id,
        code=source.code,
        enabled=source.enabled,
        dialect=source.dialect,
        secrets=tuple(source.secrets),
        allowed_networks=tuple(map(ip_network, source.allowed_ips)),
    )
