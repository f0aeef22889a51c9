from django import forms
from django.contrib.auth import authenticate, update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from aggregator.backoffice import audit
from aggregator.backoffice.access import staff_of
from aggregator.backoffice.pages.base import page


class PasswordForm(PasswordChangeForm):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(staff_of(request), request.POST or None)
        self._request = request
        self.fields["new_password1"].help_text = "12 characters or more, and not a common password."
        self.fields["new_password2"].help_text = ""

    def clean_old_password(self) -> str:
        """As a login, so that a wrong one counts toward the limit on attempts."""
        typed: str = self.cleaned_data["old_password"]
        if not authenticate(self._request, username=self.user.get_username(), password=typed):
            raise forms.ValidationError("That is not your present password.")
        return typed


def change(request: HttpRequest) -> HttpResponse:
    form, staff = PasswordForm(request), staff_of(request)
    if not form.is_valid():
        return page(request, "password", "Change password", form=form)
    with transaction.atomic():
        staff.set_password(form.cleaned_data["new_password1"])
        staff.save(update_fields=["password"])
        audit.record(staff, "changed their password")
    update_session_auth_hash(request, staff)
    return redirect("admin:password_change_done")
