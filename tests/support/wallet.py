"""The sandbox wallet on a real socket, with a record of its calls and a script of how to misbehave."""

import asyncio
import json
import threading
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from uuid import uuid4

from aiohttp import web

from aggregator.sandbox.accounts import Accounts
from aggregator.sandbox.wallet import SandboxWallet
from tests.support import hub88
from tests.support.dialects import has_key_pair, partner
from wallet.dialects import DIALECTS
from wallet.dialects.interface import operation_at

_PARTNER = web.RequestKey("partner")
_loop = asyncio.new_event_loop()
threading.Thread(target=_loop.run_forever, daemon=True).start()


def _run(coroutine):
    return asyncio.run_coroutine_threadsafe(coroutine, _loop).result(30)


class HttpServer:
    def __init__(self, application, port=0):
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.01)
        _run(self._runner.setup())
        _run(web.TCPSite(self._runner, "127.0.0.1", port).start())
        self.port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        if self._runner.server:
            _run(self._runner.cleanup())


@dataclass
class Call:
    operation: str
    raw: bytes
    headers: dict
    path: str
    in_native_words: Callable

    @property
    def json(self):
        return self.in_native_words(json.loads(self.raw))

    def __getitem__(self, name):
        return self.json[name]


class ScriptedWallet(HttpServer):
    def __init__(self, secret, file=":memory:", dialect="native", accounts=Accounts, sandbox=SandboxWallet):
        self.accounts = accounts(file, Decimal(100))
        self.calls = []
        self._scripts = defaultdict(deque)
        self._holds = []
        self._partner, has_key = partner(dialect).WALLET, has_key_pair(DIALECTS[dialect])
        self._spoken = DIALECTS[dialect].sandbox(hub88.key_of("croupier").public if has_key else secret)
        application = sandbox(self.accounts, self._spoken).application()
        application.middlewares.append(self._intercept)
        super().__init__(application)

    def script(self, operation, *behaviours):
        """The next calls of this operation meet these, one each. Later ones are handled as usual."""
        self._scripts[operation].extend(behaviours)

    def hold(self, operation, then=None, *, work_first=False):
        self._holds.append(Hold(then or work, work_first))
        self.script(operation, self._holds[-1])
        return self._holds[-1]

    def balance(self, player="ann", currency="EUR"):
        async def read():
            return self.accounts.balance(player, currency)

        return _run(read())

    def fund(self, amount, player="ann", currency="EUR"):
        """A deposit, of which Croupier knows nothing."""
        deposit = {"transaction_id": uuid4().hex, "player": player, "currency": currency, "amount": amount}

        async def add():
            assert self.accounts.transact("win", deposit).status == 200

        _run(add())

    def got(self, operation):
        return [call for call in self.calls if call.operation == operation]

    @property
    def operations(self):
        return [call.operation for call in self.calls]

    def stop(self):
        for hold in self._holds:
            hold.release()
        super().stop()

    @web.middleware
    async def _intercept(self, request, handler):
        operation, path = None, request.path.removeprefix("/wallet/")
        if request.method == "POST" and path in self._spoken.paths.values():
            raw, words = await request.read(), self._partner.in_native_words
            operation = operation_at(self._spoken, path, raw)
            self.calls.append(Call(operation, raw, request.headers, request.path, words))
        request[_PARTNER] = self._partner
        script = self._scripts[operation]
        return await (script.popleft() if script else work)(request, handler)


class Hold:
    """Keeps a call from the wallet until the test releases it. With `work_first`, only its answer is kept."""

    def __init__(self, then, work_first):
        self._then, self._work_first = then, work_first
        self._arrived, self._released, self._done = threading.Event(), asyncio.Event(), threading.Event()

    async def __call__(self, request, handler):
        response = await handler(request) if self._work_first else None
        self._arrived.set()
        await self._released.wait()
        try:
            return await self._then(request, handler) if response is None else response
        finally:
            self._done.set()

    def wait(self):
        assert self._arrived.wait(10), "the call never reached the wallet"

    def release(self):
        _loop.call_soon_threadsafe(self._released.set)
        if self._arrived.is_set():
            self._done.wait(10)


async def work(request, handler):
    return await handler(request)


async def lose_answer(request, handler):
    response = await handler(request)
    request.transport.abort()
    return response


async def drip(request, handler):
    """Does the work, and then never finishes its answer, though no single read waits long."""
    await handler(request)
    response = web.StreamResponse()
    await response.prepare(request)
    while request.transport and not request.transport.is_closing():
        await response.write(b" ")
        await asyncio.sleep(0.02)
    return response


def answer(status, body=b"", headers=None):
    """Answers this, and does no work."""

    async def behave(request, handler):
        return web.Response(status=status, body=json.dumps(body) if isinstance(body, dict) else body, headers=headers)

    return behave


fail = answer(500)


def refuse(code="PLAYER_DISABLED", status=403, **fields):
    async def behave(request, handler):
        said_status, said = request[_PARTNER].refusal(code, status, fields)
        return web.json_response(said, status=said_status)

    return behave
