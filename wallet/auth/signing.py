"""Request signatures, the same in both directions."""

import hashlib
import hmac
import re
import time
from collections.abc import Iterable, Mapping
from itertools import product
from secrets import token_hex

from wallet.errors import Code, Refusal

MAX_CLOCK_SKEW_MS = 300_000

_TIMESTAMP = re.compile(r"[0-9]{1,16}")
_NONCE = re.compile(r"[ -~]{8,64}")
_SIGNATURE = re.compile(r"[0-9a-f]{64}")


def signature(secret: str, method: str, target: str, timestamp: str, nonce: str, body: bytes) -> str:
    """`target` is the path with its query, as sent."""
    lines = "\n".join((method, target, timestamp, nonce, hashlib.sha256(body).hexdigest()))
    return hmac.digest(secret.encode(), lines.encode(errors="surrogateescape"), "sha256").hex()


def sign(secret: str, method: str, target: str, body: bytes) -> dict[str, str]:
    """The headers that sign a request. The caller adds the one that names its party."""
    timestamp, nonce = str(_now_ms()), token_hex(12)
    return {
        "X-Timestamp": timestamp,
        "X-Nonce": nonce,
        "X-Signature": signature(secret, method, target, timestamp, nonce, body),
    }


def verify(secrets: Iterable[str], method: str, target: str, headers: Mapping[str, str], body: bytes) -> str:
    """Which of `secrets` signed a request. Raises Refusal if none did. `headers` must answer to lower-case names."""
    timestamp = _header(headers, "X-Timestamp", _TIMESTAMP, "Unix time in milliseconds")
    _header(headers, "X-Nonce", _NONCE, "8 to 64 printable ASCII characters")
    _header(headers, "X-Signature", _SIGNATURE, "64 lower-case hex digits")
    if abs(_now_ms() - int(timestamp)) > MAX_CLOCK_SKEW_MS:
        raise Refusal(
            Code.UNAUTHORIZED, "more than 300 s from this server's clock (it is in milliseconds)", field="X-Timestamp"
        )
    return require_match(secrets, method, target, headers, body)


def require_match(secrets: Iterable[str], method: str, target: str, headers: Mapping[str, str], body: bytes) -> str:
    """The part of `verify` that does not age. The headers must be well formed."""
    timestamp, nonce, given = headers["x-timestamp"], headers["x-nonce"], headers["x-signature"]
    # The server drops a bare "?" at the end of the path, so the caller may have sent and signed one.
    for signed, secret in product([target] if "?" in target else [target, f"{target}?"], secrets):
        if hmac.compare_digest(given, signature(secret, method, signed, timestamp, nonce, body)):
            return secret
    raise Refusal(Code.UNAUTHORIZED, "does not match any secret of the party named", field="X-Signature")


def _header(headers: Mapping[str, str], name: str, pattern: re.Pattern[str], expected: str) -> str:
    value = headers.get(name.lower(), "")
    if not pattern.fullmatch(value):
        raise Refusal(Code.UNAUTHORIZED, f"must be {expected}", field=name)
    return value


def _now_ms() -> int:
    return time.time_ns() // 1_000_000
