"""Finding a port to listen on."""

import resource
import socket
from contextlib import suppress

from django.core.management import CommandError

WANTED_OPEN_FILES = 65_536


def free_port(preferred: int | None = None) -> int:
    with suppress(OSError), socket.create_server(("127.0.0.1", preferred or 0)) as probe:
        return int(probe.getsockname()[1])
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def require_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise CommandError(f"cannot listen on {host} port {port}: {cause}. Choose another with --port.") from None


def url_of(host: str, port: int) -> str:
    """Where this machine reaches a server that listens on `host`."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def allow_many_sockets() -> None:
    """A call in flight holds two, and the usual limit of 1,024 would let one slow wallet use them all."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED_OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
