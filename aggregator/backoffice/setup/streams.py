"""The streams that sources have sent, and the binding of one that no table has yet."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from aggregator.backoffice import audit
from aggregator.backoffice.access import staff_of
from aggregator.backoffice.lists.base import Chosen, Listing, Rows, choice, column
from aggregator.backoffice.models import Right, Staff
from aggregator.backoffice.pages.base import page, pairs
from aggregator.backoffice.setup.tables import document_of
from aggregator.backoffice.templatetags.backoffice import badge, link, page_of
from aggregator.provisioning.file import BadFile, checked
from aggregator.provisioning.store import lock_setup, store
from ingest.models import Stream
from settlement.models import Table


@admin.register(Stream)
class Streams(Listing):
    slug, title, right = "streams", "Streams", Right.CONFIGURE
    about = "One table of one source. The events of an unbound stream are kept, and settle nothing until it is bound."
    list_display = [
        column("Source", lambda stream: stream.source.code),
        column("Its name", lambda stream: stream.name),
        column(
            "Table", lambda stream: link(table, table.entry.code) if (table := stream.feed.table) else badge("unbound")
        ),
        column("Priority", lambda stream: stream.feed.priority if stream.feed.table else link(stream, "Bind it")),
        column("Health", lambda stream: badge(stream.feed.health(timezone.now()))),
        column("Last seq", lambda stream: stream.last_seq),
    ]

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        return {"show": choice(["unbound"])}

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = (rows.filter(feed__table=None) if chosen else rows).select_related("feed__table__entry", "feed__pulse")
        return rows.prefetch_related("source").order_by(F("feed__table").asc(nulls_first=True), "source_id", "name")

    def pages(self) -> dict[str, Any]:
        return {"change": _bind}


def _bind(request: HttpRequest, stream: Stream) -> HttpResponse:
    if stream.feed.table_id:
        return redirect(page_of(stream.feed.table_id, "settlement_table"))
    codes = Table.objects.order_by("entry__code").values_list("entry__code", flat=True)
    form = forms.Form(request.POST or None, label_suffix="")
    form.fields["table"] = forms.ChoiceField(choices=pairs(["", *codes]))
    form.fields["priority"] = forms.IntegerField(
        required=False, help_text="The lowest leads. If empty: after the others."
    )
    name = f"{stream.name} of {stream.source}"
    if form.is_valid():
        try:
            with transaction.atomic():
                table = _add_binding(stream, **form.cleaned_data)
                audit.record(staff_of(request), "bound", f"{name} to table {table}")
        except BadFile as error:
            form.add_error(None, f"It cannot be bound: {str(error).partition(': ')[2]}.")
        else:
            messages.success(request, f"Bound {name}. Its last 24 hours are being applied.")
            return redirect(page_of(table.pk, "settlement_table"))
    return page(request, "bind", f"Bind {name}", form=form, latest=stream.events.order_by("-seq").first())


def _add_binding(stream: Stream, table: str, priority: int | None) -> Table:
    lock_setup()
    row = Table.objects.get(entry__code=table)
    document = document_of(row)
    if priority is None:
        priority = max((binding["priority"] for binding in document["bindings"]), default=0) + 1
    document["bindings"].append({"source": stream.source.code, "table": stream.name, "priority": priority})
    store(checked({"tables": [document]}))
    return row
