"""RSA keys, kept as PEM, and the signatures that they make: PKCS#1 v1.5 over SHA-256, in base64."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import TypeVar

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

# Above the most, each signature would hold up the event loop for tens of milliseconds.
FEWEST_BITS, MOST_BITS = 2048, 4096
MOST_PUBLIC_KEYS = 8
MAX_PEM_LENGTH = 16 * 1024

_BEFORE_EACH_BLOCK = re.compile(r"(?=-----BEGIN )")

Key = TypeVar("Key", rsa.RSAPublicKey, rsa.RSAPrivateKey)


def checked_public(text: str) -> str:
    """One key or, during a rotation, several. Like `checked_private`, it raises a ValueError that quotes no key."""
    if "PRIVATE KEY" in text:
        raise ValueError("is a private key; give the public one, from `openssl pkey -pubout`")
    blocks = _blocks(text, "-----BEGIN PUBLIC KEY-----", MOST_PUBLIC_KEYS)
    return "".join(_public_pem(_load(serialization.load_pem_public_key, pem, rsa.RSAPublicKey)) for pem in blocks)  # type: ignore[type-abstract]


@lru_cache(maxsize=64)  # The check takes about 50 ms, and many parties may share a key.
def checked_private(text: str) -> str:
    if "PUBLIC KEY" in text:
        raise ValueError("holds a public key; give the private one alone")
    if "ENCRYPTED" in text:
        raise ValueError("has a passphrase; remove it with `openssl pkey`")
    [pem] = _blocks(text, "-----BEGIN PRIVATE KEY-----", 1)
    return _private_pem(_load(partial(serialization.load_pem_private_key, password=None), pem, rsa.RSAPrivateKey))  # type: ignore[type-abstract]


def new_private() -> str:
    return _private_pem(rsa.generate_private_key(65537, FEWEST_BITS))


def public_half(private_pem: str) -> str:
    return _public_pem(_private(private_pem).public_key())


def sign(private_pem: str, body: bytes) -> str:
    return b64encode(_private(private_pem).sign(body, PKCS1v15(), SHA256())).decode()


def each_public(public_pems: str) -> list[str]:
    return _BEFORE_EACH_BLOCK.split(public_pems)[1:]


def verifying_key(public_pems: str, signature: str, body: bytes) -> str | None:
    """The one of the keys that the signature matches, if any does."""
    for pem, key in _public(public_pems).items():
        with suppress(InvalidSignature, ValueError):
            key.verify(b64decode(signature), body, PKCS1v15(), SHA256())
            return pem
    return None


def _blocks(text: str, first_line: str, most: int) -> list[str]:
    blocks = _BEFORE_EACH_BLOCK.split(text)[1:]
    if not blocks or len(text) > MAX_PEM_LENGTH:
        raise ValueError(f"must be the text of a PEM file, which begins {first_line}")
    if len(blocks) > most:
        raise ValueError(f"holds {len(blocks)} keys, and may hold {most}")
    return blocks


def _load(load: Callable[[bytes], object], pem: str, kind: type[Key]) -> Key:
    try:
        key = load(pem.encode())
    except (ValueError, UnsupportedAlgorithm):
        raise ValueError("is not a well-formed PEM key; it may be cut short, or have lost its line breaks") from None
    if not isinstance(key, kind):
        raise ValueError("must be an RSA key")
    if not FEWEST_BITS <= key.key_size <= MOST_BITS:
        raise ValueError(f"has {key.key_size} bits, and must have from {FEWEST_BITS} to {MOST_BITS}")
    return key


@lru_cache(maxsize=4096)
def _private(pem: str) -> rsa.RSAPrivateKey:
    # It was checked before it was stored.
    key = serialization.load_pem_private_key(pem.encode(), None, unsafe_skip_rsa_key_validation=True)
    assert isinstance(key, rsa.RSAPrivateKey)
    return key


@lru_cache(maxsize=4096)
def _public(pems: str) -> dict[str, rsa.RSAPublicKey]:
    loaded = {pem: serialization.load_pem_public_key(pem.encode()) for pem in each_public(pems)}
    return {pem: key for pem, key in loaded.items() if isinstance(key, rsa.RSAPublicKey)}


def _public_pem(key: rsa.RSAPublicKey) -> str:
    return key.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()


def _private_pem(key: rsa.RSAPrivateKey) -> str:
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
