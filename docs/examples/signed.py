"""A signed call to Croupier, with only the standard library. The parties are those of parties.toml."""

import hashlib
import hmac
import json
import os
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

CROUPIER_URL = os.environ.get("CROUPIER_URL", "http://127.0.0.1:8000")
OPERATOR = ("X-Operator-Id", "lucky", "lucky-example-secret")
PROVIDER = ("X-Provider-Id", "spinworks", "spinworks-example-secret")
SOURCE = ("X-Source-Id", "studio-one", "studio-one-example-secret")


def call(party: tuple[str, str, str], method: str, path: str, fields: object = None) -> tuple[int, Any]:
    header, code, secret = party
    body = b"" if fields is None else json.dumps(fields).encode()
    timestamp, nonce = str(time.time_ns() // 1_000_000), os.urandom(12).hex()
    text = "\n".join([method, path, timestamp, nonce, hashlib.sha256(body).hexdigest()])
    headers = {
        header: code,
        "X-Timestamp": timestamp,
        "X-Nonce": nonce,
        "X-Signature": hmac.new(secret.encode(), text.encode(), hashlib.sha256).hexdigest(),
        "Content-Type": "application/json",
    }
    try:
        with urlopen(Request(CROUPIER_URL + path, body, headers, method=method), timeout=10) as response:
            return response.status, json.load(response)
    except HTTPError as error:
        return error.code, json.load(error)
