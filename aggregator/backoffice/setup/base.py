"""A list whose records can be added and changed, and never deleted."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from aggregator.backoffice import audit
from aggregator.backoffice.access import staff_of
from aggregator.backoffice.lists.base import Listing, column
from aggregator.backoffice.models import Right, Staff
from aggregator.backoffice.pages.base import page, sentence
from aggregator.backoffice.setup.forms import Saved, SetupForm
from aggregator.backoffice.templatetags.backoffice import badge, page_of
from aggregator.provisioning.store import lock_setup
from wallet.errors import Refusal

SWITCH = column("State", lambda row: badge("enabled" if row.enabled else "disabled"))


class Button(NamedTuple):
    """What can be done to a record beside saving its form."""

    press: Callable[[Any, HttpRequest], Saved]  # It may raise Refusal.
    # For one that cannot be undone. Its page links to `?ask=NAME`, which shows these and has the real button.
    label: str = ""
    effect: str = ""


class Editor(Listing):
    right = Right.CONFIGURE
    noun: str
    editor: type[SetupForm]
    buttons: dict[str, Button] = {}
    secret_is_for = ""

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
        if not request.POST:
            if "ask" in request.GET:
                return self._ask(request, row, request.GET["ask"])
            return self._show(request, self.editor(None, row, staff_of(request)))
        try:
            with transaction.atomic():
                lock_setup()
                if row:
                    row.refresh_from_db()  # Saving a form must not undo a rotation that was made meanwhile.
                if "button" in request.POST:
                    return self._done(request, self._button(row, request.POST["button"]).press(row, request))
                return self._save(request, self.editor(request.POST, row, staff_of(request)))
        except Refusal as refusal:
            messages.error(request, sentence(refusal))
            return redirect(request.path)

    def _show(self, request: HttpRequest, form: SetupForm) -> HttpResponse:
        title = f"{self.noun.capitalize()} {form.row}" if form.row else f"New {self.noun}"
        panel = self.panel(form.row, form.staff) if form.row else {}
        return page(request, "edit", title, form=form, listing=self, **panel)

    def _ask(self, request: HttpRequest, row: Any, name: str) -> HttpResponse:
        if not (button := self._button(row, name)).effect:
            raise BadRequest
        asked = {"name": name, "button": button, "fingerprint": request.GET.get("fingerprint")}
        return page(request, "confirm", f"{self.noun.capitalize()} {row}", **asked)

    def _button(self, row: Any, name: str) -> Button:
        if row is None or name not in self.buttons:
            raise BadRequest
        return self.buttons[name]

    def _save(self, request: HttpRequest, form: SetupForm) -> HttpResponse:
        if stale := form.changed_by_others():  # A form holds the whole record, so it would undo those changes.
            return self._show(request, form.brought_up_to_date(stale))
        if not form.is_valid():
            return self._show(request, form)
        changes = form.changes()
        return self._done(request, form.save(), changes)

    def _done(self, request: HttpRequest, saved: Saved, details: str = "") -> HttpResponse:
        name = f"{self.noun} {saved.row}"
        audit.record(staff_of(request), saved.action, f"{name}. {details}" if details else name)
        address = page_of(saved.row.pk, f"{self.opts.app_label}_{self.opts.model_name}")
        if saved.secret:  # Not in a session or a message, which are stored unencrypted.
            shown = {"secret": saved.secret, "fingerprint": saved.fingerprint, "use": self.secret_is_for}
            return page(request, "secret", f"For {name}", back=address, **shown)
        transaction.on_commit(lambda: messages.success(request, f"Saved {name}."))
        return redirect(address)
