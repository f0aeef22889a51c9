"""Settings, all from the environment. docs/deployment.md lists them."""

import json
import os
import re
from datetime import timedelta
from pathlib import Path

import environ
from cryptography.fernet import Fernet
from django.core.exceptions import ImproperlyConfigured

from aggregator.archive import configuration as archive
from aggregator.local import EMBEDDED_SETTINGS_FILE
from wallet.delivery import outbound
from wallet.postgresql.connection import Connection

CROUPIER_DATA = Path(os.environ.get("CROUPIER_DATA") or ".croupier").absolute()

env = environ.Env()
env.ENVIRON = {name: value for name, value in os.environ.items() if value}
if "DATABASE_URL" not in env.ENVIRON and (CROUPIER_DATA / EMBEDDED_SETTINGS_FILE).exists():
    env.ENVIRON = json.loads((CROUPIER_DATA / EMBEDDED_SETTINGS_FILE).read_text()) | env.ENVIRON


def _switch(name: str, *, default: bool) -> bool:
    """django-environ reads any word that it does not know as off, and a slip must not turn a safeguard off."""
    is_on = bool(env.bool(name, default=default))
    if not is_on and env.ENVIRON.get(name, "0").lower() not in ("0", "false", "no", "off"):
        raise ImproperlyConfigured(f"{name} must be true or false")
    return is_on


SECRET_KEY = env.ENVIRON.get("SECRET_KEY", "")
CROUPIER_ENCRYPTION_KEYS = [key.strip() for key in env.list("CROUPIER_ENCRYPTION_KEYS", default=[])]
CROUPIER_ALERT_URL = env.str("CROUPIER_ALERT_URL", default="")
CROUPIER_METRICS_TOKEN = env.str("CROUPIER_METRICS_TOKEN", default="")
CROUPIER_TRUSTED_PROXIES = [proxy.strip() for proxy in env.list("CROUPIER_TRUSTED_PROXIES", default=[])]
CROUPIER_SECOND_APPROVER = _switch("CROUPIER_SECOND_APPROVER", default=True)
CROUPIER_REQUIRE_TOTP = _switch("CROUPIER_REQUIRE_TOTP", default=False)
CROUPIER_FONTS = env.str("CROUPIER_FONTS", default="")
if CROUPIER_FONTS and not Path(CROUPIER_FONTS).is_dir():
    raise ImproperlyConfigured(f"CROUPIER_FONTS: there is no folder {CROUPIER_FONTS}")
CROUPIER_STREAM = _switch("CROUPIER_STREAM", default=True)
CROUPIER_OUTBOUND_PROXY = outbound.proxy_url(env.ENVIRON.get("CROUPIER_OUTBOUND_PROXY", ""))
CROUPIER_OUTBOUND_TLS = outbound.tls_context(
    ca_file=env.str("CROUPIER_OUTBOUND_CA_FILE", default=""),
    cert_file=env.str("CROUPIER_OUTBOUND_CERT_FILE", default=""),
    key_file=env.str("CROUPIER_OUTBOUND_KEY_FILE", default=""),
)
CROUPIER_RATES_URL = outbound.http_url("CROUPIER_RATES_URL", env.ENVIRON.get("CROUPIER_RATES_URL", ""))
CROUPIER_ARCHIVE_URL = archive.archive_url(env.ENVIRON.get("CROUPIER_ARCHIVE_URL", ""), env.ENVIRON)
CROUPIER_KEEP_MONTHS = archive.keep_months(env.ENVIRON.get("CROUPIER_KEEP_MONTHS", ""))
if CROUPIER_KEEP_MONTHS and not CROUPIER_ARCHIVE_URL and os.environ.get("DATABASE_URL"):  # Or `up` makes a folder.
    raise ImproperlyConfigured("CROUPIER_KEEP_MONTHS needs CROUPIER_ARCHIVE_URL")
_address_days = env.str("CROUPIER_KEEP_ADDRESSES_DAYS", default="").strip()
if _address_days and not (_address_days.isascii() and _address_days.isdigit() and len(_address_days) <= 5):
    raise ImproperlyConfigured("CROUPIER_KEEP_ADDRESSES_DAYS must be a whole number of days, from 0 to 99999")
CROUPIER_KEEP_ADDRESSES_DAYS = int(_address_days) if _address_days else None
REDIS_URL = env.str("REDIS_URL", default="")
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://", "redis+socket://")):
    raise ImproperlyConfigured("REDIS_URL must begin with redis:// or rediss://")

DATABASES = {}
if "DATABASE_URL" in env.ENVIRON:
    if missing := [name for name in ("SECRET_KEY", "CROUPIER_ENCRYPTION_KEYS") if name not in env.ENVIRON]:
        raise ImproperlyConfigured(f"{' and '.join(missing)} must be set when DATABASE_URL is")
    if not env.ENVIRON["DATABASE_URL"].startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql://")
    DATABASES["default"] = env.db("DATABASE_URL", engine="wallet.postgresql")
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 2,
        "tcp_user_timeout": 10_000,
        # Without these, a connection that waits for an answer would notice a vanished server after two hours.
        "keepalives_idle": 4,
        "keepalives_interval": 2,
        "prepare_threshold": 5 if _switch("CROUPIER_PREPARED_STATEMENTS", default=True) else None,
        # The pool serves Django's views. It gives up reconnecting early, because its own back-off grows to minutes.
        "pool": {"min_size": 0, "max_size": 8, "timeout": 3, "reconnect_timeout": 2, "connection_class": Connection},
    } | DATABASES["default"].get("OPTIONS", {})
    # The number is the stored format that this version writes. See `wallet.upgrades`.
    _own_name = DATABASES["default"]["OPTIONS"].get("application_name", "")
    DATABASES["default"]["OPTIONS"]["application_name"] = f"croupier/2 {_own_name}".strip()

DATABASE_REPLICA = {}  # Not in DATABASES, so that only `wallet.replica` can reach it.
if _replica_url := env.ENVIRON.get("DATABASE_REPLICA_URL"):
    # If the URL were split within its password, a part of that would be logged as the host or the database's name.
    _host = r"([^/?#@:,\[\]]*|\[[^/@]+\])(:\d+)?"
    if not re.fullmatch(rf"postgres(ql)?://([^/?#@\[\]]*@)?{_host}(,{_host})*/[^@]+", _replica_url):
        raise ImproperlyConfigured(
            "DATABASE_REPLICA_URL must be like postgresql://user:password@host/name, with the password percent-encoded"
        )
    DATABASE_REPLICA = env.db("DATABASE_REPLICA_URL")
    _limits = {"connect_timeout": 2, "tcp_user_timeout": 10_000, "keepalives_idle": 10, "keepalives_interval": 2}
    DATABASE_REPLICA["OPTIONS"] = {**_limits, "application_name": "croupier/2"} | DATABASE_REPLICA.get("OPTIONS", {})

for position, key in enumerate(CROUPIER_ENCRYPTION_KEYS, start=1):
    try:
        Fernet(key)
    except ValueError:
        raise ImproperlyConfigured(
            f"CROUPIER_ENCRYPTION_KEYS: key {position} is not a Fernet key (32 bytes in URL-safe base64)"
        ) from None

DEBUG = False
ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
INSTALLED_APPS = [
    *("aggregator", "aggregator.archive", "aggregator.backoffice", "aggregator.billing", "aggregator.catalogue"),
    *("aggregator.reconciliation", "aggregator.stream"),
    *("ingest", "settlement", "wallet"),
    # The back office overrides some of the theme's templates, and the theme overrides the admin's.
    *("unfold.apps.BasicAppConfig", "aggregator.backoffice.apps.Admin", "axes"),
    *("django.contrib.auth", "django.contrib.contenttypes", "django.contrib.messages", "django.contrib.sessions"),
]
MIDDLEWARE = [
    "aggregator.backoffice.middleware.Outer",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "aggregator.backoffice.middleware.Inner",
]
ROOT_URLCONF = "aggregator.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

AUTH_USER_MODEL = "backoffice.Staff"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "aggregator.backoffice.login.StaffBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_REDIRECT_URL = "admin:login", "admin:index", "admin:login"
SESSION_COOKIE_AGE = 12 * 3600
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
SECURE_HSTS_SECONDS = 365 * 24 * 3600  # sent only over HTTPS
SILENCED_SYSTEM_CHECKS = [
    "security.W008",  # The proxy redirects to HTTPS. Probes and the demo come over plain HTTP.
    "security.W005",  # Whether HSTS covers subdomains,
    "security.W021",  # or is preloaded, is for the domain's owner to say.
]
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # An operator's form has seven for each of up to 1,000 brands.
CSRF_FAILURE_VIEW = "aggregator.backoffice.pages.errors.stale_form"

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # By username alone, a stranger could lock anybody out.
AXES_LOCKOUT_CALLABLE = "aggregator.backoffice.pages.errors.locked_out"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
# Axes stores the other fields of a failed form. People type their passwords into the wrong box.
AXES_SENSITIVE_PARAMETERS = ["username", "code", "old_password", "new_password1", "new_password2"]

STATIC_URL = "/static/"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
UNFOLD = {
    "SITE_TITLE": "Croupier",
    "SITE_HEADER": "Croupier",
    "SITE_SYMBOL": "casino",
    "SITE_URL": None,
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": f"{STATIC_URL}backoffice/icon.svg"}],
    "STYLES": [f"{STATIC_URL}backoffice/style.css"],
    "SCRIPTS": [f"{STATIC_URL}backoffice/{name}.js" for name in ("forms", "tables")],
}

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
    "formatters": {"json": {"()": "aggregator.server.logs.JsonLines"}},
    "handlers": {"stderr": {"()": "aggregator.server.logs.NonBlockingHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": env.str("CROUPIER_LOG_LEVEL", default="INFO").upper()},
    "loggers": {
        # These would log every tick, connection, start and 4xx.
        "axes": {"level": "WARNING"},
        "celery": {"level": "WARNING"},
        "psycopg": {"level": "WARNING"},
        "uvicorn": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
