"""Stream keys. An operator's admin may issue its own."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from aggregator.backoffice import work
from aggregator.backoffice.access import visible
from aggregator.backoffice.lists.base import Chosen, Rows, column
from aggregator.backoffice.models import Right, Staff
from aggregator.backoffice.pages.base import ReadField, pairs
from aggregator.backoffice.setup.base import SWITCH, Button, Editor
from aggregator.backoffice.setup.forms import Saved, SetupForm
from aggregator.backoffice.setup.rotation import new_secret
from aggregator.backoffice.templatetags.backoffice import link
from aggregator.provisioning import values
from aggregator.provisioning.problems import Problem
from aggregator.provisioning.slips import Codes
from aggregator.stream.models import MOST_SLOTS, Channel, StreamKey, digest_of
from wallet.models import Operator


class KeyForm(SetupForm):
    fixed = ("operator", "name")

    operator = forms.ChoiceField()
    name = ReadField(values.game_code, help_text="What it is for, such as lobby.")
    channels = forms.MultipleChoiceField(
        choices=pairs(Channel.values),
        initial=[Channel.ODDS, Channel.TABLES, Channel.ROUNDS],
        widget=forms.CheckboxSelectMultiple,
        help_text="A key that goes into a browser must not have transactions.",
    )
    slots = forms.IntegerField(
        initial=1,
        min_value=1,
        max_value=MOST_SLOTS,
        help_text="Streams that it may have open.",
        error_messages={"min_value": "Must be at least 1.", "max_value": f"Must be at most {MOST_SLOTS}."},
    )
    enabled = forms.BooleanField(required=False, initial=True)

    def prepare(self) -> None:
        codes = visible(self.staff, Operator).order_by("code").values_list("code", flat=True)
        self.fields["operator"].choices = pairs(codes)  # type: ignore[attr-defined]
        self.initial["operator"] = self.row and self.row.operator.code

    def problems(self) -> Iterator[Problem]:
        own = StreamKey.objects.filter(operator__code=self.cleaned_data.get("operator"))
        name, names = self.cleaned_data.get("name", ""), list(own.values_list("name", flat=True))
        if self.row is None and name in names:
            yield Problem(("name",), "is already in use")
        yield from Codes(names).lookalikes(name, "name")

    def save(self) -> Saved:
        data, secret = self.cleaned_data, None if self.row else new_secret()
        operator = Operator.objects.get(code=data["operator"])
        key = self.row or StreamKey(operator=operator, name=data["name"], digest=digest_of(secret or ""))
        key.channels, key.slots, key.enabled = data["channels"], data["slots"], data["enabled"]
        key.save()
        return self.saved(key, secret)


def _replace(key: StreamKey, request: HttpRequest) -> Saved:
    key.digest = digest_of(secret := new_secret())
    key.save(update_fields=["digest"])
    return Saved(key, "replaced", secret)


@admin.register(StreamKey)
class Keys(Editor):
    slug, title, noun, editor, right = "keys", "Stream keys", "stream key", KeyForm, Right.ISSUE_KEYS
    about = "A key reads tables and odds for an operator's lobby. It moves no money."
    secret_is_for = "Send this key as api_key, or as a Bearer token."
    buttons = {
        "replace": Button(
            _replace,
            "Replace the key",
            "The old key stops at once, and its connections end. For an overlap, add a second key instead.",
        )
    }
    list_display = [
        column("Name", lambda key: link(key, key.name)),
        column("Operator", lambda key: key.operator.code),
        column("Channels", lambda key: ", ".join(key.channels)),
        column("Slots", lambda key: key.slots),
        SWITCH,
    ]

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        return rows.prefetch_related(*work.parties("operator")).order_by("operator_id", "name")

    def panel(self, row: Any, staff: Staff) -> dict[str, Any]:
        return {"panel": "backoffice/parts/offers.html", "offers": self.buttons}
