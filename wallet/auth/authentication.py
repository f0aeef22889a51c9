"""Who sent a signed request."""

from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from ipaddress import IPv6Address, ip_address
from typing import TypeVar

from django.db import connection
from django.utils import timezone

from wallet.auth import signing
from wallet.errors import Code, Refusal
from wallet.models import Nonce
from wallet.monitoring import signatures
from wallet.protocol.requests import Incoming
from wallet.rules.config import PartyConfig

# A timestamp is good from 300 s ahead of our clock to 300 s behind it; the rest allows for our own machines' clocks.
NONCE_LIFE = timedelta(milliseconds=3 * signing.MAX_CLOCK_SKEW_MS)

_ROLES = {"X-Operator-Id": "operator", "X-Provider-Id": "provider", "X-Source-Id": "source"}
_SPEND = """
    INSERT INTO wallet_nonce (expires_at, party, value) SELECT %s, * FROM unnest(%s::text[], %s::text[]) ORDER BY 2, 3
    ON CONFLICT DO NOTHING RETURNING party, value"""

Party = TypeVar("Party", bound=PartyConfig)


def authenticate(request: Incoming, header: str, parties: Mapping[str, Party]) -> Party:
    code = request.headers.get(header.lower())
    if code is None:
        raise Refusal(Code.UNAUTHORIZED, "is required", field=header)
    party = parties.get(code)
    # An unknown party fails as a wrong signature does, so that nobody can list the parties by asking.
    secrets = party.secrets if party else ()
    return verified(
        _ROLES[header],
        party,
        request,
        lambda: signing.verify(secrets, request.method, request.target, request.headers, request.body),
    )


def verified(role: str, party: Party | None, request: Incoming, verify: Callable[[], str]) -> Party:
    """Checks a request in any dialect, and notes the result for staff.

    `verify` returns the secret or public key that the signature matches, or raises Refusal. With no party, it must.
    """
    try:
        key = verify()
    except Refusal as refusal:
        # A call from an address that the party does not use is a stranger's, and says nothing of the party's secrets.
        if party is not None and _is_allowed(party, request.address):
            signatures.notes.refused(role, party.id, refusal.message)
        raise
    assert party is not None
    require_allowed_address(party, request)
    signatures.notes.accepted(role, party.id, key)
    return party


def require_allowed_address(party: PartyConfig, request: Incoming) -> None:
    if not _is_allowed(party, request.address):
        raise Refusal(Code.UNAUTHORIZED, f"the address {request.address} is not among the allowed_ips of {party.code}")


def spend_nonce(party: str, request: Incoming) -> None:
    """For a call that is not safe to replay."""
    if not spend_nonces([(party, request.headers["x-nonce"])]):
        raise nonce_is_spent()


def spend_nonces(uses: Sequence[tuple[str, str]]) -> set[tuple[str, str]]:
    """Each is a party and a nonce. Returns those that were new."""
    parties, values = map(list, zip(*uses, strict=True))
    with connection.cursor() as cursor:
        return set(cursor.execute(_SPEND, [timezone.now() + NONCE_LIFE, parties, values]))


def nonce_is_spent() -> Refusal:
    return Refusal(Code.UNAUTHORIZED, "was already used", field="X-Nonce")


def forget_old_nonces() -> None:
    Nonce.objects.filter(expires_at__lt=timezone.now()).delete()


def _is_allowed(party: PartyConfig, address: str) -> bool:
    if not party.allowed_networks:
        return True
    try:
        caller = ip_address(address)
    except ValueError:
        return False
    if isinstance(caller, IPv6Address) and caller.ipv4_mapped:
        caller = caller.ipv4_mapped
    return any(caller in network for network in party.allowed_networks)
