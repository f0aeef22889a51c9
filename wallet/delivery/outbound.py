"""Checks the settings for calls to partners. No message quotes one, since it may hold a password or a key."""

import ssl
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from yarl import URL


def proxy_url(text: str) -> URL | None:
    if not text:
        return None
    with suppress(ValueError):
        url = URL(text)
        if url.scheme == "http" and url.host and url.path_qs == "/":
            return url
    raise ImproperlyConfigured("CROUPIER_OUTBOUND_PROXY must be http://host:port, or http://user:password@host:port")


def http_url(setting: str, text: str) -> URL | None:
    if not text:
        return None
    with suppress(ValueError):
        url = URL(text)
        if url.scheme in ("http", "https") and url.host:
            return url
    raise ImproperlyConfigured(f"{setting} must be a URL that begins with https:// or http://")


def tls_context(ca_file: str, cert_file: str, key_file: str) -> ssl.SSLContext | None:
    """None if no file is named, for the HTTP client's own context."""
    files = {"CA_FILE": ca_file, "CERT_FILE": cert_file, "KEY_FILE": key_file}
    if not any(files.values()):
        return None
    if key_file and not cert_file:
        raise ImproperlyConfigured("CROUPIER_OUTBOUND_KEY_FILE needs CROUPIER_OUTBOUND_CERT_FILE")
    for name, file in files.items():
        if file:
            _require_readable(f"CROUPIER_OUTBOUND_{name}", file)
    context = ssl.create_default_context()
    context.set_alpn_protocols(["http/1.1"])
    if ca_file:
        try:
            context.load_verify_locations(ca_file)
        except ssl.SSLError:
            raise ImproperlyConfigured("CROUPIER_OUTBOUND_CA_FILE must hold certificates in PEM") from None
    if cert_file:
        try:
            context.load_cert_chain(cert_file, key_file or None, password="")  # With none, OpenSSL would prompt.
        except ssl.SSLError:
            raise ImproperlyConfigured(
                "CROUPIER_OUTBOUND_CERT_FILE must hold a certificate in PEM, "
                "and it or CROUPIER_OUTBOUND_KEY_FILE that certificate's key, with no passphrase"
            ) from None
    return context


def _require_readable(setting: str, file: str) -> None:
    try:
        Path(file).open("rb").close()
    except OSError as error:
        raise ImproperlyConfigured(f"{setting} cannot be read: {error.strerror}") from None
