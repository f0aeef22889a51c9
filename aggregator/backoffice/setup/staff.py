"""Accounts. Nobody changes their own, so there is always an admin left."""

import secrets
from collections.abc import Iterator
from typing import Any

from axes.utils import reset as forget_failed_logins
from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils import timezone

from aggregator.backoffice import work
from aggregator.backoffice.access import staff_of
from aggregator.backoffice.lists.base import Chosen, Rows, choice, column
from aggregator.backoffice.models import Handover, Staff
from aggregator.backoffice.pages.base import ReadField, pairs
from aggregator.backoffice.setup.base import Button, Editor
from aggregator.backoffice.setup.forms import Saved, SetupForm
from aggregator.backoffice.templatetags.backoffice import badge, link, when
from aggregator.provisioning import values
from aggregator.provisioning.problems import Problem
from aggregator.provisioning.roles import Role
from wallet.models import Operator


class AccountForm(SetupForm):
    fixed = ("username",)

    username = ReadField(values.username)
    role = forms.ChoiceField(choices=pairs(Role.values))
    operator = forms.ChoiceField()
    is_active = forms.BooleanField(required=False, initial=True, label="Enabled")

    def prepare(self) -> None:
        codes = Operator.objects.order_by("code").values_list("code", flat=True)
        self.fields["operator"] = choice(codes, "Works for", blank="The platform")
        self.initial["operator"] = self.row and self.row.operator and self.row.operator.code

    def problems(self) -> Iterator[Problem]:
        if self.row == self.staff:
            yield Problem(("role",), "only another admin can change your account")
        if self.row is None and Staff.objects.filter(username__iexact=self.cleaned_data.get("username", "")).exists():
            yield Problem(("username",), "is already in use")

    def save(self) -> Saved:
        data = self.cleaned_data
        account = self.row or Staff(username=data["username"])
        account.role, account.is_active = data["role"], data["is_active"]
        account.operator = Operator.objects.get(code=data["operator"]) if data["operator"] else None
        password = None if self.row else _give_password(account)
        account.save(update_fields=["role", "is_active", "operator"] if self.row else None)
        if self.row is None:
            _note_handover(account, self.staff)
        elif "is_active" in self.changed_data:
            account.end_sessions()
        return self.saved(account, password)


def _note_handover(account: Staff, admin: Staff) -> None:
    Handover.objects.create(account=account, by=admin, at=timezone.now())


def _give_password(account: Staff) -> str:
    account.set_password(password := secrets.token_urlsafe(12))
    return password


def _reset_password(account: Staff, request: HttpRequest) -> Saved:
    if account == request.user:
        raise PermissionDenied
    password = _give_password(account)
    account.save(update_fields=["password"])
    _note_handover(account, staff_of(request))
    forget_failed_logins(username=account.username)
    return Saved(account, "reset the password of", password)


def _drop_second_factor(account: Staff, request: HttpRequest) -> Saved:
    if account == request.user:
        raise PermissionDenied
    account.totp_secret = ""
    account.save(update_fields=["totp_secret"])
    _note_handover(account, staff_of(request))
    return Saved(account, "removed the second factor of")


@admin.register(Staff)
class Accounts(Editor):
    slug, title, noun, editor = "staff", "Staff", "account", AccountForm
    secret_is_for = "Give this password to its owner, who should then change it."
    buttons = {
        "password": Button(
            _reset_password,
            "Reset the password",
            "The old one stops working. It also logs them out, and lifts a lock after failed logins.",
        ),
        "second_factor": Button(
            _drop_second_factor,
            "Remove the second factor",
            "For a lost phone. Their password alone then logs them in, until they set up another.",
        ),
    }
    list_display = [
        column("Username", lambda account: link(account, account.username)),
        column("Role", lambda account: account.role),
        column("Works for", lambda account: account.operator.code if account.operator else "the platform"),
        column("Second factor", lambda account: "yes" if account.totp_secret else "no"),
        column("Last login", lambda account: when(account.last_login) or "never"),
        column("State", lambda account: badge("enabled" if account.is_active else "disabled")),
    ]

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        return rows.prefetch_related(*work.parties("operator")).order_by("username")

    def panel(self, row: Any, staff: Staff) -> dict[str, Any]:
        offers = {name: button for name, button in self.buttons.items() if name != "second_factor" or row.totp_secret}
        return {} if row == staff else {"panel": "backoffice/parts/offers.html", "offers": offers}
