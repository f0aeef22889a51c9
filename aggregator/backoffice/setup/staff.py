"""Accounts. Nobody changes their own, so there is always an admin left."""

import secrets
from typing import Any

from axes.utils import reset as forget_failed_logins
from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from aggregator.backoffice import work
from aggregator.backoffice.lists.base import Chosen, Rows, choice, column
from aggregator.backoffice.models import Staff
from aggregator.backoffice.pages.base import ReadField, pairs
from aggregator.backoffice.setup.base import Editor, Saved, SetupForm
from aggregator.backoffice.templatetags.backoffice import badge, link, when
from aggregator.provisioning import values
from aggregator.provisioning.file import BadFile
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

    def save(self) -> Saved:
        if self.row == self.staff:
            raise BadFile("role: only another admin can change your account")
        data = self.cleaned_data
        if self.row is None and Staff.objects.filter(username__iexact=data["username"]).exists():
            raise BadFile("username: is already in use")
        account = self.row or Staff(username=data["username"])
        account.role, account.is_active = data["role"], data["is_active"]
        account.operator = Operator.objects.get(code=data["operator"]) if data["operator"] else None
        password = None if self.row else _give_password(account)
        account.save(update_fields=["role", "is_active", "operator"] if self.row else None)
        return self.saved(account, password)


def _give_password(account: Staff) -> str:
    account.set_password(password := secrets.token_urlsafe(12))
    return password


def _reset_password(account: Staff, request: HttpRequest) -> Saved:
    if account == request.user:
        raise PermissionDenied
    password = _give_password(account)
    account.save(update_fields=["password"])
    forget_failed_logins(username=account.username)
    return Saved(account, "reset the password of", password)


def _drop_second_factor(account: Staff, request: HttpRequest) -> Saved:
    if account == request.user:
        raise PermissionDenied
    account.totp_secret = ""
    account.save(update_fields=["totp_secret"])
    return Saved(account, "removed the second factor of")


@admin.register(Staff)
class Accounts(Editor):
    slug, title, noun, editor = "staff", "Staff", "account", AccountForm
    secret_is_for = "Give this password to its owner, who should then change it."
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

    def buttons(self) -> dict[str, Any]:
        return {"password": _reset_password, "second_factor": _drop_second_factor}

    def panel(self, row: Any, staff: Staff) -> dict[str, Any]:
        offers = [("password", "Reset the password", "It also logs them out, and lifts a lock after failed logins.")]
        if row.totp_secret:
            offers.append(
                ("second_factor", "Remove the second factor", "For a lost phone. They can then set up another.")
            )
        return {} if row == staff else {"panel": "backoffice/parts/offers.html", "offers": offers}
