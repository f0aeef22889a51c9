"""A form and its hash, which are the same in both directions."""

import hmac
from collections.abc import Iterable, Mapping
from hashlib import md5
from urllib.parse import parse_qsl, urlencode

from wallet.errors import Code, Refusal

MEDIA_TYPE = "application/x-www-form-urlencoded"
HEADERS = {"Content-Type": MEDIA_TYPE}
MOST_PARAMETERS = 200

Form = dict[str, str]


def parse(encoded: bytes) -> Form:
    """Bytes that are not UTF-8 are kept, since the hash covers them. Raises Refusal."""
    text = encoded.decode(errors="surrogateescape")
    try:
        pairs = parse_qsl(text, keep_blank_values=True, errors="surrogateescape", max_num_fields=MOST_PARAMETERS)
    except ValueError:
        raise Refusal(Code.INVALID_REQUEST, f"has more than {MOST_PARAMETERS} parameters", field="body") from None
    if len(form := dict(pairs)) < len(pairs):
        raise Refusal(Code.INVALID_REQUEST, "has a parameter twice", field="body")
    if any("&" in name or "=" in name for name in form):  # It would hash as two, and so could hide one.
        raise Refusal(Code.INVALID_REQUEST, "is not a form with plain names", field="body")
    return form


def without_blanks(form: Form) -> Form:
    return {name: value for name, value in form.items() if value}


def signed(secret: str, parameters: Mapping[str, object]) -> str:
    """Encoded, with its hash. What is None or empty is left out."""
    form = without_blanks({name: str(value) for name, value in parameters.items() if value is not None})
    return urlencode(form | {"hash": _hash(secret, form)})


def verify(secrets: Iterable[str], form: Form) -> str:
    """Which of `secrets` signed it. Senders differ on whether empty values count. Raises Refusal."""
    given = form.get("hash", "").lower().encode(errors="replace")
    for secret in secrets:
        if any(hmac.compare_digest(given, _hash(secret, counted).encode()) for counted in (form, without_blanks(form))):
            return secret
    raise Refusal(Code.UNAUTHORIZED, "does not match any secret of the provider named", field="hash")


def _hash(secret: str, form: Form) -> str:
    joined = "&".join(f"{name}={form[name]}" for name in sorted(form) if name != "hash")
    return md5((joined + secret).encode(errors="surrogateescape")).hexdigest()
