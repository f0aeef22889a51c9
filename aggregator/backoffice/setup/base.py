"""A list whose records can be added and changed, and never deleted."""

import hashlib
import json
import re
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from aggregator.backoffice import audit
from aggregator.backoffice.access import staff_of
from aggregator.backoffice.lists.base import Listing, column
from aggregator.backoffice.models import Right, Staff
from aggregator.backoffice.pages.base import page, sentence
from aggregator.backoffice.templatetags.backoffice import badge, page_of
from aggregator.provisioning.file import BadFile
from aggregator.provisioning.store import lock_setup
from wallet.errors import Code, Refusal

SWITCH = column("State", lambda row: badge("enabled" if row.enabled else "disabled"))


class Saved(NamedTuple):
    row: Any
    action: str
    secret: str | None = None  # to show once
    fingerprint: str | None = None


def filled_in(values: dict[str, Any]) -> dict[str, Any]:
    """An empty field stands for a key that a provisioning file leaves out."""
    return {name: value for name, value in values.items() if value not in ("", None)}


class ListField(forms.CharField):
    """Words, with commas or spaces between them."""

    def __init__(self, separator: str = r"[,\s]+", **options: Any) -> None:
        super().__init__(**options)
        self._separator = separator

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        return [word for word in re.split(self._separator, super().to_python(value) or "") if word]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool((initial or []) != self.to_python(data))


class SetupForm(forms.Form):
    fixed: ClassVar[tuple[str, ...]] = ("code",)  # once the record exists

    def __init__(self, data: Any, row: Any, staff: Staff) -> None:
        super().__init__(data, label_suffix="")
        self.row, self.staff = row, staff
        self.formsets: dict[str, Any] = {}
        if row:
            self.initial = {name: getattr(row, name) for name in self.fields if hasattr(row, name)}
        self.prepare()
        for name in self.fixed if row else ():
            self.fields[name].disabled = True

    def prepare(self) -> None:
        """For the fields and values that depend on the database."""

    def save(self) -> Saved:
        """Raises BadFile."""
        raise NotImplementedError

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(formset.is_valid() for formset in self.formsets.values())])

    def digest(self) -> str:
        """Of the record as the form found it."""
        return hashlib.sha256(json.dumps(self.initial, default=str, sort_keys=True).encode()).hexdigest()

    def changes(self) -> str:
        """For the audit log. No secret is ever in a field."""
        was = {name: f"{self[name].initial} to " if self.row else "" for name in self.changed_data}
        changed = [f"{name}: {before}{self.cleaned_data[name]}" for name, before in was.items()]
        for name, formset in self.formsets.items():
            if formset.has_changed():
                rows = (" ".join(str(v) for v in row.values() if v not in ("", None)) for row in formset.cleaned_data)
                changed.append(f"{name.lower()}: now {', '.join(filter(None, rows)) or 'none'}")
        return "; ".join(changed)

    def blame(self, error: BadFile) -> None:
        """Puts a message about "operators[0].wallet_url" under that field."""
        place, _, cause = re.sub(r"^\w+\[0\]\.", "", str(error)).partition(": ")
        if (name := place.partition("[")[0]) in self.fields:
            self.add_error(name, sentence(cause))
        else:
            self.add_error(None, f"{place}: {cause}.")

    def require_new(self, model: type[Model], field: str = "code", **within: Any) -> None:
        if self.row is None and model._default_manager.filter(**{field: self.cleaned_data[field]}, **within).exists():
            raise BadFile(f"{field}: is already in use")

    def saved(self, row: Model, secret: str | None = None) -> Saved:
        return Saved(row, "changed" if self.row else "added", secret)


class Editor(Listing):
    right = Right.CONFIGURE
    noun: str
    editor: type[SetupForm]
    secret_is_for = ""

    def buttons(self) -> dict[str, Callable[[Any, HttpRequest], Saved]]:
        """What can be done to a record beside saving its form. Each may raise Refusal."""
        return {}

    def panel(self, row: Any, staff: Staff) -> dict[str, Any]:
        """The template that shows the buttons, as `panel`, and what it needs."""
        return {}

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_add"
        return [path("add/", self.admin_site.admin_view(self.edit), name=name), *super().get_urls()]

    def pages(self) -> dict[str, Any]:
        return {"change": self.edit}

    def edit(self, request: HttpRequest, row: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        staff, button = staff_of(request), request.POST.get("button")
        form = self.editor(request.POST or None, row, staff)
        try:
            if button is not None:
                if row is None or button not in self.buttons():
                    raise BadRequest
                return self._do(request, row, lambda: self.buttons()[button](row, request), "")
            if form.is_valid():
                return self._do(request, row, lambda: self._save(form, request.POST.get("seen")), form.changes())
        except BadFile as error:
            form.blame(error)
        except Refusal as refusal:
            messages.error(request, sentence(refusal))
            return redirect(request.path)
        title = f"{self.noun.capitalize()} {row}" if row else f"New {self.noun}"
        seen, panel = request.POST.get("seen") or form.digest(), self.panel(row, staff) if row else {}
        return page(request, "edit", title, form=form, listing=self, seen=seen, **panel)

    def _save(self, form: SetupForm, seen: str | None) -> Saved:
        """A form holds the whole record, so a stale one would undo what others have changed."""
        if form.row and self.editor(None, form.row, form.staff).digest() != seen:
            raise Refusal(Code.INVALID_REQUEST, "it was changed after you opened it; make your change again")
        return form.save()

    def _do(self, request: HttpRequest, row: Any, action: Callable[[], Saved], details: str) -> HttpResponse:
        with transaction.atomic():
            lock_setup()
            if row:
                row.refresh_from_db()  # Saving a form must not undo a rotation that was made meanwhile.
            saved = action()
            name = f"{self.noun} {saved.row}"
            audit.record(staff_of(request), saved.action, f"{name}. {details}" if details else name)
        address = page_of(saved.row.pk, f"{self.opts.app_label}_{self.opts.model_name}")
        if saved.secret:  # It is in this answer and nowhere else: not in a session, and not behind a redirect.
            shown = {"secret": saved.secret, "fingerprint": saved.fingerprint, "use": self.secret_is_for}
            return page(request, "secret", f"For {name}", back=address, **shown)
        messages.success(request, f"Saved {name}.")
        return redirect(address)
