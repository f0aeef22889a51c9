"""A party's secrets. Any of them verifies and the first signs, so one can be replaced with no call refused."""

import secrets

from django.http import HttpRequest

from aggregator.backoffice.setup.base import Button
from aggregator.backoffice.setup.forms import Saved
from aggregator.provisioning import values
from aggregator.provisioning.file import MOST_SECRETS
from wallet.errors import Code, Refusal
from wallet.models.parties import Party
from wallet.monitoring.signatures import fingerprint


def new_secret() -> str:
    return secrets.token_hex(24)


def _add(party: Party, request: HttpRequest) -> Saved:
    typed = request.POST.get("secret", "").strip()
    if len(party.secrets) >= MOST_SECRETS:
        raise Refusal(Code.INVALID_REQUEST, f"a party may have {MOST_SECRETS} secrets; remove one first")
    if typed in party.secrets:
        raise Refusal(Code.INVALID_REQUEST, "it has that secret already")
    if typed.lower().startswith("env:"):
        raise Refusal(Code.INVALID_REQUEST, "only a provisioning file can read a secret from the environment")
    try:
        secret = values.secret(typed or new_secret())
    except ValueError as error:
        raise Refusal(Code.INVALID_REQUEST, f"a secret {error}") from None
    _store(party, [*party.secrets, secret])
    return Saved(party, f"added secret {fingerprint(secret)} to", None if typed else secret, fingerprint(secret))


def _sign_with(party: Party, request: HttpRequest) -> Saved:
    chosen, others = _parted(party, request)
    _store(party, [chosen, *others])
    return Saved(party, f"put secret {fingerprint(chosen)} first for")


def _remove(party: Party, request: HttpRequest) -> Saved:
    chosen, others = _parted(party, request)
    if chosen == party.secrets[0]:
        raise Refusal(Code.INVALID_REQUEST, "the first secret cannot be removed; put another first")
    _store(party, others)
    return Saved(party, f"removed secret {fingerprint(chosen)} from")


def _parted(party: Party, request: HttpRequest) -> tuple[str, list[str]]:
    for chosen in party.secrets:
        if fingerprint(chosen) == request.POST.get("fingerprint"):
            return chosen, [secret for secret in party.secrets if secret != chosen]
    raise Refusal(Code.INVALID_REQUEST, "that secret has been removed")


def _store(party: Party, kept: list[str]) -> None:
    party.secrets = kept
    party.save(update_fields=["secrets"])


BUTTONS = {
    "add": Button(_add),
    "sign_with": Button(_sign_with),
    "remove": Button(_remove, "Remove the secret", "Any call that is still signed with it will be refused at once."),
}
