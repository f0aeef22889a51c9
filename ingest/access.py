"""Authenticates a source."""

from ipaddress import ip_network
from typing import NamedTuple

from ingest.models import Source, Transport
from wallet import database
from wallet.auth import authentication, signing
from wallet.errors import Code, Refusal
from wallet.monitoring import signatures
from wallet.protocol.requests import Incoming
from wallet.rules.config import PartyConfig

HEADER = "X-Source-Id"

threads = database.Threads("feed", 4)


class _NonceUse(NamedTuple):
    party: str
    nonce: str
    request: object  # Of two requests that bring one nonce at the same moment, only one is let in.


class Admission:
    """One for each process. Requests that arrive together share its queries, as a studio's tables do."""

    def __init__(self) -> None:
        self._find = database.Batched(_sources_by_code, threads)
        self._spend = database.Batched(_spend_nonces, threads)

    async def admit(self, request: Incoming, transport: Transport) -> Source:
        """It may be disabled."""
        source = await self._find(request.headers.get(HEADER.lower(), ""))
        authentication.authenticate(request, HEADER, {source.code: _config(source)} if source else {})
        assert source is not None
        require_rights(source, request, transport)
        if not await self._spend(_NonceUse(f"source:{source.code}", request.headers["x-nonce"], object())):
            raise authentication.nonce_is_spent()
        return source

    async def reread(self, source: Source) -> Source:
        if (found := await self._find(source.code)) is None:
            raise Refusal(Code.UNAUTHORIZED, f"there is no longer a source {source.code}")
        return found


def require_rights(source: Source, request: Incoming, transport: Transport) -> None:
    """What may be taken away while a WebSocket is open: its transport, its address, and the secret that signed it."""
    if transport not in source.transports:
        raise Refusal(Code.UNAUTHORIZED, f"source {source.code} may not use {transport}")
    authentication.require_allowed_address(_config(source), request)
    secret = signing.require_match(source.secrets, request.method, request.target, request.headers, request.body)
    signatures.notes.accepted("source", source.id, secret)  # It is in use for as long as the WebSocket stays open.


def _sources_by_code(codes: list[str]) -> dict[str, Source]:
    return {source.code: source for source in Source.objects.filter(code__in=codes)}


def _spend_nonces(uses: list[_NonceUse]) -> dict[_NonceUse, bool]:
    by_nonce = {(use.party, use.nonce): use for use in uses}
    return {by_nonce[new]: True for new in authentication.spend_nonces(list(by_nonce))}


def _config(source: Source) -> PartyConfig:
    return PartyConfig(
        id=source.id,
        code=source.code,
        enabled=source.enabled,
        dialect=source.dialect,
        secrets=tuple(source.secrets),
        allowed_networks=tuple(map(ip_network, source.allowed_ips)),
    )
