"""What comes before a view of the client API, on the event loop: authentication, and a turn in the caller's share."""

import threading
from contextlib import AsyncExitStack

from django.urls import Resolver404, resolve
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aggregator.client_api.base import Admitted, SignedView
from aggregator.server import watchdog
from wallet.errors import Code, Refusal
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import error_response, errors_as_refusals

_TOO_SLOW = "the database did not answer in time; send the request again, or ask for less"


def max_body_bytes(scope: Scope) -> int:
    view = _view_at(scope["path"]) if scope["method"] == "POST" else None
    return (view or SignedView).max_body_bytes


def _view_at(path: str) -> type[SignedView] | None:
    try:
        view: type[SignedView] = resolve(path).func.view_class  # type: ignore[attr-defined]
    except Resolver404:
        return None
    return view


async def serve(django: ASGIApp, body: bytes, scope: Scope, receive: Receive, send: Send) -> None:
    if (view := _view_at(scope["path"])) is None:
        await django(scope, receive, send)  # for its 404
        return
    request, hung_up = Incoming.from_asgi(scope, body), threading.Event()
    limit = view.limit_for(request)

    async def receive_noting_hang_up() -> Message:
        if (message := await receive())["type"] == "http.disconnect":
            hung_up.set()
        return message

    async def send_after_turn(message: Message) -> None:
        await turn.aclose()  # The work is done, and a slow network is not charged for.
        await send(message)

    async with AsyncExitStack() as turn:
        try:
            async with errors_as_refusals():
                caller = await view.identify(request)
            await turn.enter_async_context(scope["state"]["shares"].turn(limit, caller.name))
        except Refusal as refusal:
            await error_response(refusal.code, refusal.message)(scope, receive, send)
            return
        until = watchdog.outage if limit.may_take_long else watchdog.deadline
        app = watchdog.watched(django, until, error_response(Code.UNAVAILABLE, _TOO_SLOW))
        await app({**scope, "admitted": Admitted(request, caller, hung_up)}, receive_noting_hang_up, send_after_turn)
