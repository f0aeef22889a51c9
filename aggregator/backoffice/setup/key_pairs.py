"""Croupier's own RSA key for a party. The next key is shown before it signs, so that no call is refused."""

from django.db.models import QuerySet
from django.http import HttpRequest

from aggregator.backoffice.models import NextKey
from aggregator.backoffice.setup.base import Button
from aggregator.backoffice.setup.forms import Saved
from wallet.auth import keys
from wallet.errors import Code, Refusal
from wallet.models import Operator, Provider
from wallet.monitoring.signatures import fingerprint


def next_key_of(party: Operator | Provider) -> QuerySet[NextKey]:
    return NextKey.objects.filter(party=_name(party))


def shown(private_key: str) -> dict[str, str]:
    pem = keys.public_half(private_key)
    return {"pem": pem, "fingerprint": fingerprint(pem)}


def _make_next(party: Operator | Provider, request: HttpRequest) -> Saved:
    if not party.private_key:
        raise Refusal(Code.INVALID_REQUEST, "its dialect has no key pair")
    if next_key_of(party).exists():
        raise Refusal(Code.INVALID_REQUEST, "it has a next key already")
    made = NextKey.objects.create(party=_name(party), private_key=keys.new_private())
    return Saved(party, f"made next key {shown(made.private_key)['fingerprint']} for")


def _switch(party: Operator | Provider, request: HttpRequest) -> Saved:
    party.private_key = _take_next(party, request)
    party.save(update_fields=["private_key"])
    return Saved(party, f"switched to key {request.POST['fingerprint']} for")


def _discard_next(party: Operator | Provider, request: HttpRequest) -> Saved:
    _take_next(party, request)
    return Saved(party, f"discarded next key {request.POST['fingerprint']} of")


def _take_next(party: Operator | Provider, request: HttpRequest) -> str:
    """Only the one that the page showed, since that is the one that the partner was sent."""
    key = next_key_of(party).first()
    if not (key and party.private_key) or shown(key.private_key)["fingerprint"] != request.POST.get("fingerprint"):
        raise Refusal(Code.INVALID_REQUEST, "that is no longer the next key")
    key.delete()
    return str(key.private_key)


def _name(party: Operator | Provider) -> str:
    return f"{party._meta.model_name} {party.code}"


BUTTONS = {
    "make_next_key": Button(_make_next),
    "switch_key": Button(
        _switch,
        "Sign with the next key",
        "Within 2 s Croupier signs with the next key only, and the present key pair is gone for good. "
        "Unless the partner already accepts both public keys, it will refuse Croupier's calls.",
    ),
    "discard_next_key": Button(
        _discard_next, "Discard the next key", "It cannot be brought back. Croupier keeps signing with the present key."
    ),
}
