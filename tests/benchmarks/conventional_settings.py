from aggregator.settings import *  # noqa: F403
from aggregator.settings import DATABASES

ROOT_URLCONF = "tests.benchmarks.conventional"
MIDDLEWARE = []
DATABASES["default"]["ENGINE"] = "django.db.backends.postgresql"
DATABASES["default"]["CONN_MAX_AGE"] = None
del DATABASES["default"]["OPTIONS"]["pool"]
