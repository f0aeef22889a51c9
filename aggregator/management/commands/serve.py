import logging
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.db import DatabaseError, connection
from uvicorn.supervisors import Multiprocess

from aggregator.local.ports import allow_many_sockets, require_free
from aggregator.management.base import PlainCommand, add_address, positive
from aggregator.server.sockets import PROTOCOLS
from aggregator.stream import redis_check
from wallet.configuration import configuration

# Longer than a load balancer keeps an idle connection (commonly 60 s), so that it is never the one cut off.
KEEP_ALIVE_S = 75
STOP_DEADLINE_S = 10
# In a turn of the event loop, libuv accepts one connection for each descriptor. Under load a turn takes a tenth of a
# second, and with one descriptor new callers would wait in the kernel, without even a 503.
ACCEPTS_PER_TURN = 64

logger = logging.getLogger("aggregator.serve")


class Command(PlainCommand):
    help = "Runs the web process: provider callbacks, the client API, the dealer feed and the back office."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address(parser)
        parser.add_argument("--workers", type=positive, default=1, help="how many processes (default: 1)")

    def handle(self, *, host: str, port: int, workers: int, **_: Any) -> None:
        require_free(host, port)
        if settings.CROUPIER_STREAM and settings.REDIS_URL:
            redis_check.require_usable()
        with suppress(DatabaseError):  # It may be back soon, but a wrong encryption key will not mend itself.
            configuration.reload()
        connection.close()
        allow_many_sockets()
        logger.info("Serving on %s port %d", host, port)
        config = uvicorn.Config(
            "aggregator.asgi:application",
            host=host,
            port=port,
            workers=workers,
            loop="wallet.delivery.event_loop:EventLoop",
            lifespan="on",
            log_config=settings.LOGGING,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.CROUPIER_TRUSTED_PROXIES),
            forwarded_allow_ips=settings.CROUPIER_TRUSTED_PROXIES,
            timeout_keep_alive=KEEP_ALIVE_S,
            timeout_graceful_shutdown=STOP_DEADLINE_S,
            **PROTOCOLS,
        )
        listener = config.bind_socket()
        sockets = [listener.dup() for _ in range(ACCEPTS_PER_TURN)]
        listener.close()
        if workers > 1:
            Multiprocess(config, sockets).run()
        else:
            with suppress(KeyboardInterrupt):
                uvicorn.Server(config).run(sockets)
