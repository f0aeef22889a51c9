"""Host names whose lookups hang. The resolver is patched, so no name leaves the process."""

import asyncio
import socket
import threading
from contextlib import ExitStack, suppress

from yarl import URL

from tests.support.waiting import eventually
from wallet.delivery.http import NoAnswer
from wallet.protocol.requests import Outgoing

HANGING_WALLETS = 40  # more than any default pool has threads


def test_wallets_whose_lookups_hang_do_not_delay_another_wallet(world, seat, wallet, monkeypatch):
    look_up, hanging, released = socket.getaddrinfo, [], threading.Event()

    def hang_for_some(host, port, family=0, type=0, proto=0, flags=0):
        if port not in ports or flags & socket.AI_NUMERICHOST:
            return look_up(host, port, family, type, proto, flags)
        hanging.append(port)
        released.wait()
        raise socket.gaierror(socket.EAI_AGAIN, "no answer")

    async def call_each_twice():
        async def call(port):
            with suppress(NoAnswer):
                await world.web.dispatcher.http.send(Outgoing(URL(f"http://localhost:{port}/"), b"{}"), 60_000)

        return asyncio.gather(*map(call, 2 * ports))

    world.configure("lucky", wallet_url=f"{wallet.url}/wallet".replace("127.0.0.1", "localhost"))
    with ExitStack() as cleanup:
        listeners = [cleanup.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(HANGING_WALLETS)]
        ports = [listener.getsockname()[1] for listener in listeners]
        monkeypatch.setattr(socket, "getaddrinfo", hang_for_some)
        cleanup.callback(released.set)
        calls = world.web.run(call_each_twice())
        eventually(lambda: len(hanging) >= HANGING_WALLETS)

        assert seat.bet().status == 200
        assert sorted(hanging) == sorted(ports)  # one thread for each wallet, however many calls wait

    eventually(calls.done)
