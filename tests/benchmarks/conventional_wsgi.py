"""gunicorn loads this before it forks. Django alone would leave the views for each worker's first request to import."""

from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

application = get_wsgi_application()
import_module(settings.ROOT_URLCONF)
