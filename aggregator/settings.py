"""Settings, all from the environment. docs/running.md lists them."""

import json
import os
from pathlib import Path

import environ
from cryptography.fernet import Fernet
from django.core.exceptions import ImproperlyConfigured

from aggregator.local import EMBEDDED_SETTINGS_FILE

CROUPIER_DATA = Path(os.environ.get("CROUPIER_DATA") or ".croupier").absolute()

env = environ.Env()
env.ENVIRON = {name: value for name, value in os.environ.items() if value}
if "DATABASE_URL" not in env.ENVIRON and (CROUPIER_DATA / EMBEDDED_SETTINGS_FILE).exists():
    env.ENVIRON = json.loads((CROUPIER_DATA / EMBEDDED_SETTINGS_FILE).read_text()) | env.ENVIRON

SECRET_KEY = env.ENVIRON.get("SECRET_KEY", "")
CROUPIER_ENCRYPTION_KEYS = [key.strip() for key in env.list("CROUPIER_ENCRYPTION_KEYS", default=[])]
CROUPIER_ALERT_URL = env.str("CROUPIER_ALERT_URL", default="")
CROUPIER_TRUSTED_PROXIES = [proxy.strip() for proxy in env.list("CROUPIER_TRUSTED_PROXIES", default=[])]
REDIS_URL = env.str("REDIS_URL", default="")
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://", "redis+socket://")):
    raise ImproperlyConfigured("REDIS_URL must begin with redis:// or rediss://")

DATABASES = {}
if "DATABASE_URL" in env.ENVIRON:
    if missing := [name for name in ("SECRET_KEY", "CROUPIER_ENCRYPTION_KEYS") if name not in env.ENVIRON]:
        raise ImproperlyConfigured(f"{' and '.join(missing)} must be set when DATABASE_URL is")
    if not env.ENVIRON["DATABASE_URL"].startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql://")
    DATABASES["default"] = env.db("DATABASE_URL")
    DATABASES["default"]["OPTIONS"] = {
        "application_name": "croupier",
        "connect_timeout": 2,
        "tcp_user_timeout": 10_000,
        "prepare_threshold": 5,
        # The pool serves Django's views. It gives up reconnecting early, because its own back-off grows to minutes.
        "pool": {"min_size": 0, "max_size": 8, "timeout": 3, "reconnect_timeout": 2},
    } | DATABASES["default"].get("OPTIONS", {})

for position, key in enumerate(CROUPIER_ENCRYPTION_KEYS, start=1):
    try:
        Fernet(key)
    except ValueError:
        raise ImproperlyConfigured(
            f"CROUPIER_ENCRYPTION_KEYS: key {position} is not a Fernet key (32 bytes in URL-safe base64)"
        ) from None

DEBUG = False
ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
INSTALLED_APPS = ["aggregator", "ingest", "settlement", "wallet"]
MIDDLEWARE = ["django.middleware.security.SecurityMiddleware"]
ROOT_URLCONF = "aggregator.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "aggregator.client_api.errors.AnyAccept",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "EXCEPTION_HANDLER": "aggregator.client_api.errors.handle",
    "UNAUTHENTICATED_USER": None,
    "URL_FORMAT_OVERRIDE": None,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": env.str("CROUPIER_LOG_LEVEL", default="INFO").upper()},
    "loggers": {
        # These would log every tick, connection, start and 4xx.
        "celery": {"level": "WARNING"},
        "psycopg": {"level": "WARNING"},
        "uvicorn": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
