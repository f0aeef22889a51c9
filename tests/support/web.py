"""A web process in a thread, so that the injected clock reaches it. It has a real socket and a writer of its own."""

import asyncio
import socket
import threading

import uvicorn

from aggregator import sweeps
from aggregator.asgi import application
from aggregator.server.sockets import PROTOCOLS
from tests.support.waiting import eventually
from wallet.delivery.event_loop import EventLoop


class WebProcess:
    def __init__(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        config = uvicorn.Config(application, log_config=None, access_log=False, proxy_headers=False, **PROTOCOLS)
        self._server, self._loop = uvicorn.Server(config), EventLoop()
        serve = self._server.serve([listener])
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=[serve], daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started)
        self.dispatcher = self._server.lifespan.state["dispatcher"]
        self.relay, self.monitor = (self._server.lifespan.state[name] for name in ("relay", "monitor"))
        self.run(self.relay.stop())  # The tests of the stream start it.

    def sweep(self, name="deliveries"):
        """Runs a sweep, as a worker would, and waits for the wallet calls that it began."""
        self.run(self.dispatcher.counters.save())
        self.run(sweeps.SWEEPS[name].run(self.dispatcher))
        self.drain()

    def drain(self):
        self.run(self.dispatcher.drain())

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)
