"""What the async endpoints share: the shape of an error, and limits on a request's size and time."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated, NotRequired, TypedDict

import msgspec
from starlette.responses import Response
from starlette.types import Receive, Scope
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from wallet import database
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.bodies import BalanceText, about

RETRY_AFTER_S = {Code.UNAVAILABLE: 1, Code.PENDING: 5, Code.ATTENTION: 60}
# Above every wait that is meant to happen. It ends a request that a frozen database would hold for ever.
GIVE_UP_AFTER_S = 5
MAX_REASON_BYTES = 123  # all that a close frame has room for

logger = logging.getLogger(__name__)


class Error(TypedDict):
    code: Code
    message: Annotated[str | None, about("Names the field or the cause.")]
    reason: NotRequired[Annotated[str, about("The wallet's own code.")]]
    balance: NotRequired[BalanceText]


class ErrorResponse(Response):
    def __init__(self, error: Error, retry_after_s: int | None = None) -> None:
        self.code = code = error["code"]
        super().__init__(
            msgspec.json.encode(error), code.status, retry_headers(code, retry_after_s), "application/json"
        )


def retry_headers(code: Code, retry_after_s: int | None = None) -> dict[str, str]:
    return {"Retry-After": str(retry_after_s or RETRY_AFTER_S[code])} if code in RETRY_AFTER_S else {}


def json_response(body: object, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(body), status, headers, "application/json")


def error_response(
    code: Code, message: str | None, *, reason: str | None = None, balance: str | None = None
) -> Response:
    body = Error(code=code, message=message)
    if reason is not None:
        body["reason"] = reason
    if balance is not None:
        body["balance"] = balance
    return ErrorResponse(body)


def wrong_method(allowed: str, code: Code = Code.INVALID_REQUEST) -> Response:
    return json_response({"code": code, "message": f"use {allowed}"}, 405, {"Allow": allowed})


async def close_socket(socket: WebSocket, code: int, reason: str) -> None:
    """Unless its peer has gone."""
    if socket.application_state is WebSocketState.CONNECTED:
        with suppress(WebSocketDisconnect):
            await socket.close(code, reason.encode()[:MAX_REASON_BYTES].decode(errors="ignore"))


@asynccontextmanager
async def errors_as_refusals() -> AsyncIterator[None]:
    """Whatever goes wrong inside, or takes too long, comes out as a Refusal."""
    try:
        async with asyncio.timeout(GIVE_UP_AFTER_S):
            yield
    except Refusal:
        raise
    except TimeoutError:
        raise database.unavailable() from None
    except Exception:
        logger.exception("A request failed")
        raise Refusal(Code.UNAVAILABLE, "Croupier failed to handle the request; send it again") from None


async def read_body(scope: Scope, receive: Receive, max_bytes: int = wire.MAX_BODY_BYTES) -> bytes:
    """Refuses an oversized body as soon as that is known, without reading the rest."""
    declared = next((int(value) for name, value in scope["headers"] if name == b"content-length"), 0)
    body = bytearray()
    while max(declared, len(body)) <= max_bytes:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Refusal(Code.INVALID_REQUEST, "the connection closed before its end", field="body")
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= max_bytes:
            return bytes(body)
    raise Refusal(Code.TOO_LARGE, f"over the limit of {max_bytes} bytes", field="body")
