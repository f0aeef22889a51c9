"""The streams that sources have sent, and the binding of one that no table has yet."""

from collections.abc import Iterable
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
from aggregator.backoffice.setup.forms import Saved, SetupForm, examined
from aggregator.backoffice.setup.tables import document_of
from aggregator.backoffice.templatetags.backoffice import badge, link, page_of
from aggregator.provisioning.problems import Path, Problem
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
    form, name = BindForm(request.POST or None, stream, staff_of(request)), f"{stream.name} of {stream.source}"
    if form.is_bound:
        with transaction.atomic():
            lock_setup()
            if form.is_valid():
                table = form.save().row
                audit.record(form.staff, "bound", f"{name} to table {table}")
        if form.is_valid():
            messages.success(request, f"Bound {name}. Its last 24 hours are being applied.")
            return redirect(page_of(table.pk, "settlement_table"))
    return page(request, "bind", f"Bind {name}", form=form, latest=stream.events.order_by("-seq").first())


class BindForm(SetupForm):
    table = forms.ChoiceField()
    priority = forms.IntegerField(required=False, help_text="The lowest leads. If empty: after the others.")

    def __init__(self, data: Any, stream: Stream, staff: Staff) -> None:
        super().__init__(data, None, staff)
        self._stream = stream
        codes = Table.objects.order_by("entry__code").values_list("entry__code", flat=True)
        self.fields["table"].choices = pairs(["", *codes])  # type: ignore[attr-defined]

    def problems(self) -> Iterable[Problem]:
        if "table" not in self.cleaned_data:
            return ()
        self._table = Table.objects.get(entry__code=self.cleaned_data["table"])
        document, priority = document_of(self._table), self.cleaned_data.get("priority")
        if priority is None:
            priority = max((binding["priority"] for binding in document["bindings"]), default=0) + 1
        document["bindings"].append(
            {"source": self._stream.source.code, "table": self._stream.name, "priority": priority}
        )
        self._plan, problems = examined("tables", document)
        return problems

    def field_at(self, path: Path) -> tuple[forms.BaseForm, str | None]:
        return self, "priority" if path[-1] == "priority" else "table"

    def save(self) -> Saved:
        store(self._plan)
        return self.saved(self._table)
