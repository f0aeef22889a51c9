"""A list that shows only what its reader may see, and that stays quick at any size."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import BadRequest, PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import URLPattern, path
from unfold.admin import ModelAdmin

from aggregator.archive import reading
from aggregator.backoffice import archived, prefixes, work
from aggregator.backoffice.access import one_of, staff_of, visible, visible_brands
from aggregator.backoffice.models import Right, Staff
from aggregator.backoffice.pages.base import pairs
from settlement.models import LIVE
from wallet import replica
from wallet.models import Operator, Provider

Chosen = dict[str, Any]
Rows = QuerySet[Any]


class _CappedPaginator(Paginator):  # type: ignore[type-arg]
    @cached_property
    def count(self) -> int:
        return work.counted(self.object_list)  # type: ignore[arg-type]


class _Filtered(ChangeList):
    """The admin would take any lookup from the address. This takes only the list's own filters."""

    model_admin: "Listing"

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> Rows:
        listing, staff = self.model_admin, staff_of(request)
        self.filter_form = forms.Form(request.GET)
        self.filter_form.fields.update(listing.filters(staff))
        rows: Rows = self.root_queryset
        if not self.filter_form.is_valid():
            return rows.none()
        chosen = {name: value for name, value in self.filter_form.cleaned_data.items() if value}
        self.has_chosen = bool(chosen)
        self.suggestions = [
            (other, self.get_query_string({name: other}))
            for name, value in chosen.items()
            if isinstance(value, Matches)
            for other in value.others
        ]
        self.has_too_many_names = any(
            isinstance(value, Matches) and len(value.meant) >= prefixes.MOST_FOUND for value in chosen.values()
        )
        if operator := chosen.get("operator"):
            rows = rows.filter(operator=Operator.objects.values_list("id", flat=True).get(code=operator))
        if brand := chosen.get("brand"):  # No index has the brand, but one has its operator.
            owners = Operator.objects.filter(brands__contains=[{"code": brand}]).values_list("id", flat=True)
            rows = rows.filter(brand=brand, operator__in=list(owners))
        return listing.narrow(rows, chosen, staff)

    def get_results(self, request: HttpRequest) -> None:
        if self.model_admin.reads_standby:
            replica.read(lambda: self._fetch(request))
        else:
            self._fetch(request)

    def _fetch(self, request: HttpRequest) -> None:
        super().get_results(request)
        len(self.result_list)  # Or it would be fetched when the page is rendered.
        self.model_admin.prepare(self.result_list)
        if self.model_admin.is_archived:
            self.complete_from = reading.complete_from(staff_of(request).operator_id)


class Listing(ModelAdmin):  # type: ignore[misc]
    slug: str
    title: str
    about = ""  # a line above the list
    when_empty = "Nothing yet."
    right = Right.READ
    is_platform_only = False
    reads_standby = False  # for a long list with no actions
    is_archived = False  # Its old rows leave for the archive.

    actions: list[str] | None = None
    change_list_template = "backoffice/list.html"
    list_display_links = None
    list_per_page = 50
    paginator = _CappedPaginator
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        """Offer only those that an index serves."""
        return {}

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        """Applies the filters but `operator` and `brand`, and gives the order."""
        raise NotImplementedError

    def prepare(self, page: Rows) -> None:
        """For what the columns need, and a prefetch cannot fetch."""

    def pages(self) -> dict[str, Callable[[HttpRequest, Any], HttpResponseBase]]:
        """Those of one record, by name. The one that the list links to is "change", as the admin calls it."""
        return {}

    def get_urls(self) -> list[URLPattern]:
        prefix, guard = f"{self.opts.app_label}_{self.opts.model_name}", self.admin_site.admin_view
        return [
            path("", guard(self.changelist_view), name=f"{prefix}_changelist"),
            *(
                path("<str:id>/" + f"{name}/" * (name != "change"), guard(self._of_one(show)), name=f"{prefix}_{name}")
                for name, show in self.pages().items()
            ),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        try:
            response: HttpResponse = super().changelist_view(request, {"title": self.title, **(extra_context or {})})
        except ValidationError:
            raise BadRequest from None  # A ticked box that is no id.
        return response

    def get_changelist(self, request: HttpRequest, **_: Any) -> type[ChangeList]:
        return _Filtered

    def get_queryset(self, request: HttpRequest) -> Rows:
        return visible(staff_of(request), self.model)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        staff = staff_of(request)
        return staff.may(self.right) and (staff.is_platform or not self.is_platform_only)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_change_permission

    def _of_one(self, show: Callable[[HttpRequest, Any], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
        def view(request: HttpRequest, id: str) -> HttpResponseBase:
            if not self.has_view_permission(request):
                raise PermissionDenied
            keys = archived.own_id_keys(id) if self.is_archived else []
            return archived.whole(request, keys, lambda: show(request, one_of(self.get_queryset(request), id)))

        return view


class Matches(NamedTuple):
    meant: list[str]
    others: list[str]  # to offer instead


class PrefixField(forms.CharField):
    """Takes the start of a name, in any letter case."""

    def __init__(self, find: Callable[[str], list[str]], label: str | None = None) -> None:
        super().__init__(required=False, label=label)
        self._find = find

    def clean(self, value: Any) -> Matches | None:
        if not (text := super().clean(value)):
            return None
        found = self._find(text)
        return Matches(prefixes.meant(text, found), [name for name in found if name != text])


def column(title: str, show: Callable[[Any], object]) -> Callable[[Any], object]:
    def cell(row: Any) -> object:
        return show(row)

    cell.__name__ = title.lower().replace(" ", "_")
    return admin.display(description=title)(cell)


def choice(values: Iterable[str], label: str | None = None, blank: str = "All") -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", blank), *pairs(values)], required=False, label=label)


def provider_codes() -> Any:
    return Provider.objects.exclude(code=LIVE).order_by("code").values_list("code", flat=True)


def operator_filter(staff: Staff) -> dict[str, forms.Field]:
    codes = Operator.objects.order_by("code").values_list("code", flat=True)
    return {"operator": choice(codes)} if staff.is_platform else {}


def party_filters(staff: Staff) -> dict[str, forms.Field]:
    """By operator, and by brand if there are any."""
    brands = sorted({brand for own in visible_brands(staff).values() for brand in own})
    return operator_filter(staff) | ({"brand": choice(brands)} if brands else {})
