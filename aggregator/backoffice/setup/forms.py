"""What the set-up forms share: every problem at once, each at its field, and no change of somebody else's undone."""

import dataclasses
import hashlib
import json
import re
from collections.abc import Callable, Container, Iterable
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.db.models import Model
from django.http import QueryDict

from aggregator.backoffice.models import Staff
from aggregator.backoffice.pages.base import sentence
from aggregator.provisioning import file
from aggregator.provisioning.conflicts import conflicts_of
from aggregator.provisioning.problems import Path, Problem, Severity
from aggregator.provisioning.slips import slips_of

_ACCEPTED = "accepted"  # the name of the boxes that confirm doubts


class Saved(NamedTuple):
    row: Any
    action: str
    secret: str | None = None  # to show once
    fingerprint: str | None = None


class Doubt(NamedTuple):
    """A value that could be meant. Its box confirms only this text, so a new doubt is asked about anew."""

    text: str
    is_accepted: bool


def filled_in(values: dict[str, Any]) -> dict[str, Any]:
    """An empty field stands for a key that a provisioning file leaves out."""
    return {name: value for name, value in values.items() if value not in ("", None)}


def edited(form: forms.BaseForm, names: Container[str]) -> dict[str, Any]:
    """For the catalogue's keys. One that is left out of a plan keeps its value, and an emptied one is cleared."""
    return {name: form.cleaned_data[name] for name in form.changed_data if name in names and name in form.cleaned_data}


def examined(section: str, record: dict[str, Any]) -> tuple[file.Plan, list[Problem]]:
    """Puts one record through all the checks of a provisioning file. The problems' paths start at the record."""
    plan, problems = file.examined({section: [record]})
    found = (*problems, *conflicts_of(plan), *slips_of(plan))
    return plan, [dataclasses.replace(problem, path=problem.path[2:]) for problem in found]


class ListField(forms.CharField):
    """Words, with commas or spaces between them."""

    joiner = ", "

    def __init__(self, separator: str = r"[,\s]+", **options: Any) -> None:
        super().__init__(**options)
        self._separator = separator

    def prepare_value(self, value: Any) -> Any:
        return self.joiner.join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        return [word for word in re.split(self._separator, super().to_python(value) or "") if word]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return not self.disabled and self.to_python(self.prepare_value(initial)) != self.to_python(data)


class TableField(forms.CharField):
    """A line for each currency: its code, and then one value or a list of them."""

    widget = forms.Textarea({"rows": 3, "spellcheck": "false"})

    def __init__(self, has_lists: bool, read: Callable[[str], object], **options: Any) -> None:
        super().__init__(**options)
        self._has_lists, self._read = has_lists, read
        self._example = "EUR 0.10, 0.20, 0.50" if has_lists else "EUR 2"
        self.help_text = f"{self.help_text} A line for each currency, such as {self._example}".strip()

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(_lines(value)) if isinstance(value, dict) else value

    def clean(self, value: Any) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for line in filter(str.strip, super().clean(value).splitlines()):
            # A comma between digits stays in its value, which is then refused: it could be either kind of mark.
            currency, *words = re.split(r"(?:[\s=:]|,(?![0-9]))+", line.strip().rstrip(","))
            if not words or (words[1:] and not self._has_lists):
                raise forms.ValidationError(f"“{line.strip()}” must be written like {self._example}.")
            if currency in table:
                raise forms.ValidationError(f"{currency} is given twice.")
            table[currency] = list(map(self._read, words)) if self._has_lists else self._read(words[0])
        return table

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return not self.disabled and self.clean(data) != (initial or {})
        except forms.ValidationError:
            return True


class SecretField(forms.CharField):
    """What is typed into it is never sent back, and never reaches the audit log."""

    widget = forms.PasswordInput({"autocomplete": "new-password"})
    is_secret = True  # for the page, which asks for it again if the form is refused


def _lines(table: dict[str, Any]) -> list[str]:
    return [f"{key} {', '.join(map(str, each)) if isinstance(each, list) else each}" for key, each in table.items()]


def countries_field(help_text: str = "") -> ListField:
    return ListField(required=False, help_text=f"Such as US, FR, CA-ON. {help_text}".strip())


def changed_fields(form: forms.BaseForm, *, is_new: bool) -> list[str]:
    """For the audit log."""

    def shown(value: Any) -> Any:
        if isinstance(value, dict):
            value = _lines(value)
        return "none" if value in ("", None, []) else ", ".join(value) if isinstance(value, list) else value

    was = {name: "" if is_new else f"{shown(form[name].initial)} to " for name in form.changed_data}
    return [
        f"{name}: a new secret"
        if isinstance(form.fields[name], SecretField)
        else f"{name}: {before}{shown(form.cleaned_data[name])}"
        for name, before in was.items()
    ]


class RowSet(forms.BaseFormSet):  # type: ignore[type-arg]
    """The rows that fill one key of a record. Its prefix is that key."""

    hint = "To remove a row, empty it. Save to get more rows."

    def filled(self) -> list[tuple[forms.BaseForm, dict[str, Any]]]:
        return [(row, values) for row in self if (values := filled_in(row.cleaned_data))]

    def by_currency(self, rows: dict[Path, forms.BaseForm]) -> dict[str, dict[str, Any]]:
        """For rows that each name a currency. It adds each to `rows`, under its path."""
        found = {}
        for row, values in self.filled():
            if (currency := values.pop("currency", None)) is None:
                row.add_error("currency", "Give the currency, or empty the row.")
            elif rows.setdefault((str(self.prefix), currency), row) is not row:
                row.add_error("currency", f"{currency} has {self.prefix} in an earlier row.")
            else:
                found[currency] = values
        return found

    def changes(self) -> str:
        rows = (" ".join(map(str, values.values())) for _, values in self.filled())
        return f"{self.prefix}: now {', '.join(rows) or 'none'}"


class SetupForm(forms.Form):
    """Make it, check it and save it under one `lock_setup`."""

    model: ClassVar[type[Model]]  # where its `code` must be free, if it has one
    fixed: ClassVar[tuple[str, ...]] = ("code",)  # once the record exists
    groups: ClassVar[dict[str, tuple[str, ...]]] = {}  # the fields that follow the others, by their heading

    def __init__(self, data: Any, row: Any, staff: Staff) -> None:
        super().__init__(data, label_suffix="")
        self.row, self.staff = row, staff
        self.formsets: dict[str, Any] = {}  # by the key that their rows fill
        self.rows: dict[Path, forms.BaseForm] = {}  # those of the formsets, by their place in the record
        self.doubts: list[Doubt] = []
        if row:
            self.initial = {name: getattr(row, name) for name in self.fields if hasattr(row, name)}
        self.prepare()
        for name in self.fixed if row else ():
            self.fields[name].disabled = True

    def prepare(self) -> None:
        """For the fields and values that depend on the database."""

    def add_rows(
        self, key: str, row: type[forms.Form], initial: Any, extra: int, kind: type[RowSet] = RowSet, **for_rows: Any
    ) -> None:
        rows = forms.formset_factory(row, kind, extra=extra)
        self.formsets[key] = rows(
            self.data if self.is_bound else None, prefix=key, initial=initial, form_kwargs=for_rows
        )

    def plain_fields(self) -> list[forms.BoundField]:
        return [field for field in self if not any(field.name in names for names in self.groups.values())]

    def grouped_fields(self) -> dict[str, list[forms.BoundField]]:
        return {heading: [self[name] for name in names] for heading, names in self.groups.items()}

    def problems(self) -> Iterable[Problem]:
        """What the fields cannot find by themselves. `cleaned_data` lacks each field that is wrong already."""
        return ()

    def field_at(self, path: Path) -> tuple[forms.BaseForm, str | None]:
        """Where a problem is shown."""
        if row := self.rows.get(path[:2]):
            return row, str(path[2]) if path[2:] else next(iter(row.fields))
        return self, str(path[0]) if path and path[0] in self.fields else None

    def save(self) -> Saved:
        raise NotImplementedError

    def clean(self) -> None:
        # A field that is wrong by itself is missing for `problems`, which would only say so again.
        wrong = {(form, name) for form in self._forms() for name in form.errors}
        for problem in list(self.problems()):
            form, name = self.field_at(problem.path)
            text = self._worded(problem, form, name)
            if problem.severity is Severity.DOUBT:
                self.doubts.append(Doubt(text, text in self.data.getlist(_ACCEPTED)))  # type: ignore[attr-defined]
                if self.doubts[-1].is_accepted:
                    continue
                text += " If you mean it, confirm it at the end of the form."
            if (form, name) not in wrong:
                form.add_error(name, text)
        if not all(formset.is_valid() for formset in self.formsets.values()) or self.errors:
            self.add_error(None, "Nothing was saved. Correct what is marked below.")

    def clean_code(self) -> str:
        if self.row is None and self.model._default_manager.filter(code=self.cleaned_data["code"]).exists():
            raise forms.ValidationError("Is already in use.")
        return str(self.cleaned_data["code"])

    def saved(self, row: Model, secret: str | None = None) -> Saved:
        return Saved(row, "changed" if self.row else "added", secret)

    def changes(self) -> str:
        """For the audit log."""
        of_rows = [formset.changes() for formset in self.formsets.values() if formset.has_changed()]
        return "; ".join([*changed_fields(self, is_new=not self.row), *of_rows])

    @cached_property
    def seen(self) -> dict[str, str]:
        """A digest of each stored value. The page sends them back, which shows what has changed meanwhile."""
        names = (*self.fields, *self.formsets)
        stored = {name: json.dumps([name, self.initial.get(name)], default=str, sort_keys=True) for name in names}
        return {name: hashlib.sha256(text.encode()).hexdigest()[:12] for name, text in stored.items()}

    def changed_by_others(self) -> list[str]:
        seen = self.data.get("seen", "").split()
        return [name for name, digest in self.seen.items() if digest not in seen] if self.row else []

    def brought_up_to_date(self, names: list[str]) -> "SetupForm":
        """What was typed, but with these fields and formsets as they are now stored."""
        stored, data = type(self)(None, self.row, self.staff), QueryDict(mutable=True)
        data.update(self.data)
        for name in names:
            if formset := stored.formsets.get(name):
                for key in [key for key in data if key.startswith(f"{formset.prefix}-")]:
                    del data[key]
                fields = [field for part in (formset.management_form, *formset) for field in part]
            else:
                fields = [stored[name]]
            for field in fields:
                data.setlist(field.html_name, _as_sent(field.value()))
        form = type(self)(data, self.row, self.staff)
        labels = ", ".join(f"“{self[name].label if name in self.fields else name.capitalize()}”" for name in names)
        form.add_error(
            None,
            f"Nothing was saved, because this was changed after you opened it. The form now has the new {labels}, "
            "and the rest of what you typed. Check it, and save again.",
        )
        return form

    def _forms(self) -> list[forms.BaseForm]:
        return [self, *(row for formset in self.formsets.values() for row in formset)]

    def _worded(self, problem: Problem, form: forms.BaseForm, name: str | None) -> str:
        cause = problem.in_a_form or problem.cause
        if name and isinstance(field := form.fields[name], ListField) and isinstance(n := problem.path[-1], int):
            word = field.to_python(form[name].data)[n]
            return f"“{word}” {cause.removeprefix(f'{word!r} ')}."
        if name and isinstance(form.fields[name], TableField) and problem.path[1:]:
            return f"In the line for {problem.path[1]}: {cause}."
        return sentence(cause)


def _as_sent(value: Any) -> list[str]:
    return [str(item) for item in (value if isinstance(value, list) else [value]) if item is not None]
