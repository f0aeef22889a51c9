"""Logging in: the password, and then the second factor's code. A wrong one of either counts toward the one limit."""

from datetime import timedelta
from typing import Any

import pyotp
from django import forms
from django.contrib import auth
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from aggregator.backoffice import audit
from aggregator.backoffice.models import Staff

TOTP_STEP_S = 30
TIME_FOR_THE_CODE = timedelta(minutes=5)

_HALFWAY = "gave_password"  # in the session
_BACKEND = "aggregator.backoffice.login.StaffBackend"


class CodeField(forms.CharField):
    widget = forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric", "autofocus": True})
    default_error_messages = {"required": "Type the six digits that your authenticator app shows."}


class PasswordForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "The username or password is wrong."}


class CodeForm(forms.Form):
    step = forms.CharField(required=False, initial="code", widget=forms.HiddenInput)
    code = CodeField(label="The code from your authenticator app")

    def __init__(self, request: HttpRequest, staff: Staff, data: Any) -> None:
        super().__init__(data)
        self._request, self._staff = request, staff

    def clean_code(self) -> None:
        if not auth.authenticate(self._request, username=self._staff.username, code=self.cleaned_data["code"]):
            raise forms.ValidationError("That code is wrong, or has been used. Type the next one that the app shows.")


class StaffBackend(ModelBackend):
    """It checks one factor at a time. Only `Login` starts a session, and it asks for both."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **given: Any
    ) -> Staff | None:
        if "code" not in given:
            return super().authenticate(request, username, password)
        staff = Staff.objects.get(username=username)
        return staff if spend_code(staff, staff.totp_secret, given["code"]) else None


class Login(LoginView):
    template_name = "backoffice/login.html"
    form_class = PasswordForm

    def post(self, request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponse:
        if request.POST.get("step") != "code":
            return super().post(request, *arguments, **options)
        if staff := self._halfway():
            return self._ask_for_code(staff, request.POST)
        notice = "That took too long. Give your password again."
        return self.render_to_response(self.get_context_data(form=PasswordForm(request), notice=notice))

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        staff, data = form.get_user(), self.request.POST
        if not staff.totp_secret:
            return self._log_in(staff)
        until = timezone.now() + TIME_FOR_THE_CODE
        self.request.session.cycle_key()
        self.request.session[_HALFWAY] = [staff.id, staff.get_session_auth_hash(), until.timestamp()]
        return self._ask_for_code(staff, data if data.get("code") else None)  # A script may send both at once.

    def _halfway(self) -> Staff | None:
        """Whoever has just given their password in this browser, if it is still their password."""
        id, auth_hash, until = self.request.session.get(_HALFWAY, (None, "", 0))
        staff = Staff.objects.filter(id=id, is_active=True).first() if timezone.now().timestamp() < until else None
        return staff if staff and staff.get_session_auth_hash() == auth_hash else None

    def _ask_for_code(self, staff: Staff, data: Any) -> HttpResponse:
        form = CodeForm(self.request, staff, data)
        if form.is_valid():
            return self._log_in(staff)
        return self.render_to_response(self.get_context_data(form=form, halfway=staff))

    def _log_in(self, staff: Staff) -> HttpResponse:
        self.request.session.pop(_HALFWAY, None)
        auth.login(self.request, staff, _BACKEND)
        audit.record(staff, "logged in", f"from {self.request.META.get('REMOTE_ADDR')}")
        return redirect(self.get_success_url())


def spend_code(staff: Staff, secret: str, code: str) -> bool:
    """Whether it is the code of this step or a neighbour, and later than any that was used."""
    totp, now = pyotp.HOTP(secret), int(timezone.now().timestamp()) // TOTP_STEP_S
    typed = code.replace(" ", "")
    step = next((step for step in (now, now - 1, now + 1) if totp.verify(typed, counter=step)), None)
    if step is None:
        return False
    return bool(Staff.objects.filter(id=staff.id, totp_spent_step__lt=step).update(totp_spent_step=step))
