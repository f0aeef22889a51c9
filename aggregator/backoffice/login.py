"""The password and the second factor are checked as one, so that a wrong code counts toward the limit on attempts."""

from typing import Any

import pyotp
from django import forms
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest
from django.utils import timezone

from aggregator.backoffice import audit
from aggregator.backoffice.models import Staff

TOTP_STEP_S = 30


class LoginForm(AuthenticationForm):
    code = forms.CharField(
        required=False,
        help_text="From your authenticator app, if you have set one up.",
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "The username, password or code is wrong."}


class StaffBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **_: Any
    ) -> Staff | None:
        staff = super().authenticate(request, username, password)
        code = request.POST.get("code", "") if request else ""
        if staff is None or (staff.totp_secret and not spend_code(staff, staff.totp_secret, code)):
            return None
        audit.record(staff, "logged in", f"from {request.META.get('REMOTE_ADDR')}" if request else "")
        return staff


def spend_code(staff: Staff, secret: str, code: str) -> bool:
    """Whether it is the code of this step or a neighbour, and later than any that was used."""
    totp, now = pyotp.HOTP(secret), int(timezone.now().timestamp()) // TOTP_STEP_S
    typed = code.replace(" ", "")
    step = next((step for step in (now, now - 1, now + 1) if totp.verify(typed, counter=step)), None)
    if step is None:
        return False
    return bool(Staff.objects.filter(id=staff.id, totp_spent_step__lt=step).update(totp_spent_step=step))
