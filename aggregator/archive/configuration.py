"""Checks the archive's settings. No message quotes one, since it may hold a key."""

import re
import ssl
from collections.abc import Mapping

from django.core.exceptions import ImproperlyConfigured

from aggregator.archive.store import KEYS, allows_http
from wallet.delivery import outbound

MOST_KEPT_MONTHS = 1200


def archive_url(text: str, environment: Mapping[str, str]) -> str:
    if text.startswith("s3://"):
        if not re.fullmatch(r"s3://[A-Za-z0-9._-]+(/[^?#@\s]*)?", text):
            raise ImproperlyConfigured(
                "CROUPIER_ARCHIVE_URL must be s3://bucket or s3://bucket/prefix. "
                "The keys go in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and a server's address in AWS_ENDPOINT"
            )
        _check_bucket(environment)
    elif text and not text.startswith(("/", "file:///")):
        raise ImproperlyConfigured("CROUPIER_ARCHIVE_URL must be a folder's full path, or begin with s3://")
    return text


def keep_months(text: str) -> int | None:
    """Zero is refused, since some would take it for "never", and others for "at once"."""
    if not text:
        return None
    if not (re.fullmatch(r"[0-9]{1,4}", text.strip()) and 1 <= int(text) <= MOST_KEPT_MONTHS):
        raise ImproperlyConfigured(
            f"CROUPIER_KEEP_MONTHS must be a whole number from 1 to {MOST_KEPT_MONTHS}. Leave it unset to keep all"
        )
    return int(text)


def _check_bucket(environment: Mapping[str, str]) -> None:
    if ("AWS_ACCESS_KEY_ID" in environment) != ("AWS_SECRET_ACCESS_KEY" in environment):
        raise ImproperlyConfigured("AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY must be set together")
    for name in (*KEYS, "AWS_REGION"):
        if not re.fullmatch(r"[!-~]*", environment.get(name, "")):
            raise ImproperlyConfigured(f"{name} has a space, a line break or another character that it cannot have")
    for name in ("AWS_ENDPOINT", "AWS_ENDPOINT_URL"):
        if endpoint := outbound.http_url(name, environment.get(name, "")):
            if endpoint.user or endpoint.password or endpoint.query_string:
                raise ImproperlyConfigured(f"{name} must have no login and no query")
            if endpoint.scheme == "http" and not allows_http(environment):
                raise ImproperlyConfigured(f"{name} begins with http://, so AWS_ALLOW_HTTP must be true")
    if authorities := environment.get("AWS_CA_BUNDLE"):
        try:
            ssl.create_default_context(cafile=authorities)
        except OSError:
            raise ImproperlyConfigured("AWS_CA_BUNDLE must name a readable file of certificates in PEM") from None
