"""The fields of a party's form for the settings that only some dialects have. Each follows from its setting's type."""

import re
from collections.abc import Mapping
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from django import forms

from aggregator.backoffice.pages.base import pairs
from aggregator.backoffice.setup.forms import ListField, SecretField, TableField
from aggregator.provisioning.dialect_keys import KeysByDialect, settings_in
from wallet.dialects.settings import Need, Setting

_NEEDS = {Need.OPTIONAL: "", Need.REQUIRED: "Required.", Need.WITH_API_URL: "Required with an API URL."}


class PemField(forms.CharField):
    widget = forms.Textarea({"rows": 9, "spellcheck": "false", "class": "pem"})

    def prepare_value(self, value: Any) -> Any:
        return "" if "PRIVATE KEY" in (value or "") else value  # Pasted by mistake, it is not sent back.

    def to_python(self, value: Any) -> str:
        """As it is stored, so that a browser's line ends do not count as a change."""
        return "".join(f"{line}\n" for line in (super().to_python(value) or "").splitlines())

    def validate(self, value: str) -> None:
        if value.lower().startswith("env:"):
            raise forms.ValidationError("Paste the key itself. Only a provisioning file can read the environment.")


class SettingFields:
    """The page has those of every dialect, so that it can show another's when the choice changes."""

    def __init__(self, keys: KeysByDialect, dialect: str, stored: Mapping[str, Any]) -> None:
        self._stored = stored
        self._own = keys[dialect].settings if dialect in keys else ()
        self.fields: dict[str, forms.Field] = {}
        self.initial: dict[str, Any] = {}
        for key, setting in settings_in(keys).items():
            takers = {name: one for name, own in keys.items() for one in own.settings if one.key == key}
            fields = {key: _field(setting, _help(takers))}
            if not setting.is_secret:
                self.initial[key] = stored.get(key)
            elif key in stored:
                fields[key].help_text += " One is stored, and is never shown. Leave this empty to keep it."
                fields[_removal(key)] = forms.BooleanField(required=False, label="Remove the stored one")
            for field in fields.values():
                field.dialects = " ".join(takers)  # type: ignore[attr-defined]
                field.disabled = dialect not in takers  # It is then hidden too, and what was typed in it is ignored.
            self.fields |= fields

    def document(self, cleaned: Mapping[str, Any]) -> dict[str, Any]:
        """The chosen dialect's keys, as a provisioning file has them."""
        values = {setting.key: cleaned.get(setting.key) for setting in self._own}
        for key in (setting.key for setting in self._own if setting.is_secret):
            if not values[key] and not cleaned.get(_removal(key)):
                values[key] = self._stored.get(key)
        return {key: value for key, value in values.items() if value not in (None, "", [], {})}


def _removal(key: str) -> str:
    return f"remove_{key}"


def _help(takers: Mapping[str, Setting]) -> str:
    """Dialects that share a key may each have their own words for it."""
    names_by_text: dict[str, list[str]] = {}
    for name, setting in takers.items():
        names_by_text.setdefault(f"{setting.help} {_NEEDS[setting.need]}".strip(), []).append(name)
    if len(names_by_text) == 1:
        return next(iter(names_by_text))
    return " ".join(f"{text.removesuffix('.')} ({', '.join(names)})." for text, names in names_by_text.items() if text)


def _field(setting: Setting, help_text: str) -> forms.Field:
    kind = _bare(setting.type)
    options: dict[str, Any] = {"required": False, "label": setting.label, "help_text": help_text}
    if setting.is_secret:
        return SecretField(**options, validators=[_refuse_environment])
    if setting.is_public_key:
        return PemField(**options)
    if kind is int:
        return forms.IntegerField(**options)
    if kind is bool:
        return forms.NullBooleanField(**options)
    if get_origin(kind) is Literal:
        return forms.ChoiceField(choices=[("", "—"), *pairs(get_args(kind))], **options)
    if get_origin(kind) is list:
        return ListField(**options)
    if get_origin(kind) is dict:
        item = _bare(get_args(kind)[1])
        has_lists = get_origin(item) is list
        return TableField(
            has_lists, _number if (_bare(get_args(item)[0]) if has_lists else item) is int else str, **options
        )
    return forms.CharField(**options, validators=[_refuse_environment])


def _bare(kind: Any) -> Any:
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = get_args(kind)[0]
    return kind


def _number(word: str) -> int | str:
    """Anything else is left for the setting's own check to refuse."""
    return int(word) if re.fullmatch(r"-?[0-9]{1,18}", word) else word


def _refuse_environment(value: str) -> None:
    if value.lower().startswith("env:"):
        raise forms.ValidationError("Give the value itself. Only a provisioning file can read the environment.")
