from django.apps import AppConfig
from django.contrib.admin.apps import SimpleAdminConfig


class BackOffice(AppConfig):
    name = "aggregator.backoffice"
    default = True


class Admin(SimpleAdminConfig):
    """Discovers nothing, so that only a process that serves the pages loads them."""

    default = False
    default_site = "aggregator.backoffice.site.Site"
