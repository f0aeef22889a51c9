"""The shape of an error, which every door shares, and the bounded reading of a body."""

import msgspec
from starlette.responses import Response
from starlette.types import Receive, Scope

from wallet import wire
from wallet.errors import Code, Refusal

RETRY_AFTER_S = {Code.UNAVAILABLE: 1, Code.PENDING: 5, Code.ATTENTION: 60}


def retry_headers(code: Code) -> dict[str, str]:
    return {"Retry-After": str(RETRY_AFTER_S[code])} if code in RETRY_AFTER_S else {}


def json_response(body: object, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(body), status, headers, "application/json")


def error_response(code: Code, message: str | None, **details: str | None) -> Response:
    body = {"code": code, "message": message} | {name: value for name, value in details.items() if value is not None}
    return json_response(body, code.status, retry_headers(code))


async def read_body(scope: Scope, receive: Receive) -> bytes:
    """Refuses an oversized body as soon as that is known, without reading the rest."""
    declared = next((int(value) for name, value in scope["headers"] if name == b"content-length"), 0)
    body = bytearray()
    while max(declared, len(body)) <= wire.MAX_BODY_BYTES:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Refusal(Code.INVALID_REQUEST, "body: the connection closed before its end")
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= wire.MAX_BODY_BYTES:
            return bytes(body)
    raise Refusal(Code.TOO_LARGE, f"body: over the limit of {wire.MAX_BODY_BYTES} bytes")
