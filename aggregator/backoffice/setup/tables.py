"""Live tables, with their limits, pay tables and bindings."""

from typing import Any

from django import forms
from django.contrib import admin

from aggregator.backoffice.lists.base import Chosen, Rows, column
from aggregator.backoffice.models import Staff
from aggregator.backoffice.pages.base import pairs
from aggregator.backoffice.setup.base import Editor
from aggregator.backoffice.setup.forms import ListField, Saved, SetupForm, countries_field, edited, examined, filled_in
from aggregator.backoffice.templatetags.backoffice import badge, link
from aggregator.provisioning.problems import Path, Problem
from aggregator.provisioning.store import store
from aggregator.provisioning.tables import VOID_AFTER_S
from ingest.models import Source, Stream
from settlement.games import GAMES
from settlement.models import Table
from wallet.models import Game

_PAYS = "pays."
_CATALOGUE_KEYS = ("thumbnail_url", "blocked_countries", "jurisdictions")


def document_of(table: Table) -> dict[str, Any]:
    """As a provisioning file would have it."""
    bound = Stream.objects.filter(feed__table=table).order_by("feed__priority")
    return {
        **{name: getattr(table.entry, name) for name in ("code", "name", "enabled", *_CATALOGUE_KEYS)},
        **{name: getattr(table, name) for name in ("game", "void_after_seconds", "video_url", "limits")},
        "pays": table.pay_table.figures,
        "bindings": [
            {"source": source, "table": name, "priority": priority}
            for source, name, priority in bound.values_list("source__code", "name", "feed__priority")
        ],
    }


class LimitForm(forms.Form):
    currency = forms.CharField(required=False)
    min = forms.CharField(required=False, label="Least on a zone")
    max = forms.CharField(required=False, label="Most on a zone")
    places = forms.IntegerField(required=False, label="Decimal places, if unusual")


class BindingForm(forms.Form):
    source = forms.ChoiceField(required=False)
    table = forms.CharField(required=False, label="Its name for the table")
    priority = forms.IntegerField(required=False, label="Priority (the lowest leads)")

    def __init__(self, *, sources: list[str], **options: Any) -> None:
        super().__init__(**options)
        self.fields["source"].choices = pairs(["", *sources])  # type: ignore[attr-defined]


class TableForm(SetupForm):
    model, fixed = Game, ("code", "game")
    groups = {"Markets": ("blocked_countries", "jurisdictions")}

    code = forms.CharField(help_text="Operators know it by this name, which never changes.")
    game = forms.ChoiceField(choices=[(name, name.replace("_", " ")) for name in GAMES])
    name = forms.CharField(required=False)
    enabled = forms.BooleanField(required=False, initial=True)
    void_after_seconds = forms.IntegerField(initial=VOID_AFTER_S, label="Void a round with no result after, in seconds")
    video_url = forms.CharField(required=False, label="Video URL")
    thumbnail_url = forms.CharField(required=False, label="Thumbnail URL")
    blocked_countries = countries_field()
    jurisdictions = ListField(required=False, help_text="Where it is certified, such as MT, GB.")

    def prepare(self) -> None:
        self.initial = document_of(self.row) if self.row else {"limits": {}, "bindings": [], "pays": {}}
        for name in self.row.rules.pays if self.row else ():
            self.fields[_PAYS + name] = forms.CharField(label=name.replace("_", " ").capitalize())
            self.initial[_PAYS + name] = self.initial["pays"][name]
        if self.row:
            label = "Save these pays even if they give players the edge"
            self.fields["allow_player_edge"] = forms.BooleanField(required=False, label=label)
        sources = list(Source.objects.order_by("code").values_list("code", flat=True))
        limits = [{"currency": currency, **limit} for currency, limit in sorted(self.initial["limits"].items())]
        self.add_rows("limits", LimitForm, limits, extra=2)
        self.add_rows("bindings", BindingForm, self.initial["bindings"], extra=1, sources=sources)

    def plain_fields(self) -> list[forms.BoundField]:
        return [field for field in super().plain_fields() if not field.name.startswith((_PAYS, "allow_player_edge"))]

    def pay_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(_PAYS)]

    def problems(self) -> list[Problem]:
        document = {name: value for name, value in filled_in(self.cleaned_data).items() if not name.startswith(_PAYS)}
        document |= edited(self, _CATALOGUE_KEYS)
        document["pays"] = {
            name.removeprefix(_PAYS): value for name, value in self.cleaned_data.items() if name.startswith(_PAYS)
        }
        document["limits"], document["bindings"] = self.formsets["limits"].by_currency(self.rows), []
        for n, (row, binding) in enumerate(self.formsets["bindings"].filled()):
            self.rows["bindings", n] = row
            document["bindings"].append(binding)
        self._plan, problems = examined("tables", document)
        return problems

    def field_at(self, path: Path) -> tuple[forms.BaseForm, str | None]:
        return super().field_at((f"{_PAYS}{path[1]}",) if path[0] == "pays" else path)

    def save(self) -> Saved:
        store(self._plan)
        return self.saved(Table.objects.get(entry__code=self.cleaned_data["code"]))


@admin.register(Table)
class Tables(Editor):
    slug, title, noun, editor = "tables", "Tables", "table", TableForm
    list_display = [
        column("Code", lambda table: link(table, table.entry.code)),
        column("Name", lambda table: table.entry.name),
        column("Game", lambda table: table.game.replace("_", " ")),
        column("Currencies", lambda table: ", ".join(sorted(table.limits))),
        column("Streams", lambda table: len(table.feeds.all()) or badge("unbound")),
        column("State", lambda table: badge("enabled" if table.entry.enabled else "disabled")),
    ]

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        return rows.select_related("entry").prefetch_related("feeds").order_by("entry__code")
