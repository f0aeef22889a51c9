"""What the set-up forms share: every problem at once, each at its field, and no change of somebody else's undone."""

import dataclasses
import hashlib
import json
import re
from collections.abc import Iterable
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


def examined(section: str, record: dict[str, Any]) -> tuple[file.Plan, list[Problem]]:
    """Puts one record through all the checks of a provisioning file. The problems' paths start at the record."""
    plan, problems = file.examined({section: [record]})
    found = (*problems, *conflicts_of(plan), *slips_of(plan))
    return plan, [dataclasses.replace(problem, path=problem.path[2:]) for problem in found]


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
    """Make it, check it and save it under one `lock_setup`."""

    model: ClassVar[type[Model]]  # where its `code` must be free, if it has one
    fixed: ClassVar[tuple[str, ...]] = ("code",)  # once the record exists

    def __init__(self, data: Any, row: Any, staff: Staff) -> None:
        super().__init__(data, label_suffix="")
        self.row, self.staff = row, staff
        self.formsets: dict[str, Any] = {}  # by the key that their rows fill
        self.doubts: list[Doubt] = []
        if row:
            self.initial = {name: getattr(row, name) for name in self.fields if hasattr(row, name)}
        self.prepare()
        for name in self.fixed if row else ():
            self.fields[name].disabled = True

    def prepare(self) -> None:
        """For the fields and values that depend on the database."""

    def problems(self) -> Iterable[Problem]:
        """What the fields cannot find by themselves. `cleaned_data` lacks each field that is wrong already."""
        return ()

    def field_at(self, path: Path) -> tuple[forms.BaseForm, str | None]:
        """Where a problem is shown."""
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
        """For the audit log. No secret is ever in a field."""
        was = {name: f"{self[name].initial} to " if self.row else "" for name in self.changed_data}
        changed = [f"{name}: {before}{self.cleaned_data[name]}" for name, before in was.items()]
        for name, formset in self.formsets.items():
            if formset.has_changed():
                rows = (" ".join(str(v) for v in row.values() if v not in ("", None)) for row in formset.cleaned_data)
                changed.append(f"{name}: now {', '.join(filter(None, rows)) or 'none'}")
        return "; ".join(changed)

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
            return f"“{field.to_python(form[name].data)[n]}” {cause}."
        return sentence(cause)


def _as_sent(value: Any) -> list[str]:
    return [str(item) for item in (value if isinstance(value, list) else [value]) if item is not None]
