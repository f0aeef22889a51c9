from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.text import format_lazy

from wallet.errors import Refusal


def page(request: HttpRequest, template: str, title: str, /, **context: Any) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title} | context
    return TemplateResponse(request, f"backoffice/{template}.html", context)


def sentence(cause: Exception | str) -> str:
    text = str(cause)
    return f"{text[0].upper()}{text[1:]}."


def pairs(names: Iterable[object]) -> list[tuple[str, str]]:
    """Choices that are shown as they are stored."""
    return [(str(name), str(name)) for name in names]


class ReadField(forms.CharField):
    """Reads its text with a function that raises ValueError."""

    def __init__(self, read: Callable[[str], Any], **options: Any) -> None:
        super().__init__(**options)
        self._read = read

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self._read(text) if text else None
        except ValueError as error:
            raise forms.ValidationError(sentence(error)) from None


class DayField(ReadField):
    widget = forms.TextInput({"type": "date"})


class MomentField(forms.DateTimeField):
    """In the reader's time zone."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def __init__(self, help_text: str = "", **options: Any) -> None:
        super().__init__(**options)
        self.help_text = format_lazy("In {} time. {}", lazy(timezone.get_current_timezone_name, str)(), help_text)

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value and not 2000 <= value.year < 3000:
            raise forms.ValidationError("Check the year.")


def add_refusal(form: forms.Form, refusal: Refusal) -> None:
    """At the field that it names, if the form has that."""
    if refusal.field in form.fields:
        form.add_error(refusal.field, sentence(refusal.message.removeprefix(f"{refusal.field}: ")))
    else:
        form.add_error(None, sentence(refusal))
