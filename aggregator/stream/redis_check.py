"""Refuses, when a process starts, a REDIS_URL that neither the stream nor Celery could ever use."""

import os

from django.core.exceptions import ImproperlyConfigured
from redis import ConnectionPool, Redis
from redis.connection import parse_url
from redis.exceptions import ClusterCrossSlotError, ClusterDownError, RedisError

from aggregator.stream import log

# Not the database's number, since a cluster would refuse to select it. Nor any option that is only Celery's.
_TO_CONNECT = ("connection_class", "host", "port", "path", "username", "password", "ssl_")


def require_usable() -> None:
    """A Redis that is away passes, since bets do not need it."""
    with Redis.from_pool(_pool()) as redis:
        try:
            # Not INFO, because a proxy in front of a cluster may call itself a single server.
            redis.exists(log.ENTRIES, log.STATE)
        except (ClusterCrossSlotError, ClusterDownError):
            raise ImproperlyConfigured(
                "REDIS_URL names a Redis in cluster mode, which Croupier cannot use: give it one with cluster mode off"
            ) from None
        except RedisError:
            pass


def _pool() -> ConnectionPool:
    try:
        given = parse_url(log.redis_url())  # type: ignore[no-untyped-call]
        options = {name: value for name, value in given.items() if name.startswith(_TO_CONNECT)}
        pool = ConnectionPool(**options, socket_timeout=log.DEADLINE_S, protocol=2)
        pool.make_connection()  # It checks the options, and does not yet connect.
    except (RedisError, TypeError, ValueError):  # Their text may quote the password.
        raise ImproperlyConfigured("REDIS_URL has a port or an option that is not valid") from None
    for name in ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile"):
        if name in options and not os.access(options[name], os.R_OK):
            raise ImproperlyConfigured(f"REDIS_URL: the file in {name} cannot be read")
    return pool
