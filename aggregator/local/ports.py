"""Finding a port to listen on."""

import socket

from django.core.management import CommandError


def free_port() -> int:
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
