from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

from aggregator.backoffice.billing import listings as invoices  # noqa: F401
from aggregator.backoffice.games import listing  # noqa: F401
from aggregator.backoffice.lists import ledger, queues, records  # noqa: F401 (each registers its lists)
from aggregator.backoffice.promotions import listings  # noqa: F401
from aggregator.backoffice.setup import keys, parties, staff, streams, tables  # noqa: F401

urlpatterns = [path("admin", RedirectView.as_view(url="/admin/")), path("admin/", admin.site.urls)]
