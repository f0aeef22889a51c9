from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse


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
