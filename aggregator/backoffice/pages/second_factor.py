import pyotp
import segno
from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from aggregator.backoffice import audit
from aggregator.backoffice.access import staff_of
from aggregator.backoffice.login import CodeField, spend_code
from aggregator.backoffice.pages.base import page


class EnrolmentForm(forms.Form):
    # It waits in the form and not in the session, which is stored unencrypted.
    secret = forms.RegexField(r"^[A-Z2-7]{32}\Z", widget=forms.HiddenInput)
    code = CodeField(label="The code that it shows")


@transaction.atomic
def enrol(request: HttpRequest) -> HttpResponse:
    """Only an admin can take a second factor away, so that a stolen session cannot."""
    staff = staff_of(request)
    if staff.totp_secret:
        return page(request, "second_factor", "Second factor")
    form = EnrolmentForm(request.POST or None, initial={"secret": pyotp.random_base32()})
    if form.is_valid():
        if spend_code(staff, form.cleaned_data["secret"], form.cleaned_data["code"]):
            staff.totp_secret = form.cleaned_data["secret"]
            staff.save(update_fields=["totp_secret"])
            update_session_auth_hash(request, staff)
            audit.record(staff, "set up a second factor")
            messages.success(request, "From now on, logging in takes a code.")
            return redirect("admin:index")
        form.add_error("code", "That is not the app's present code. Check that your phone's clock is right.")
    if "secret" in form.errors:
        return redirect("admin:second_factor")
    secret = form["secret"].value()
    address = pyotp.TOTP(secret).provisioning_uri(staff.username, issuer_name="Croupier")
    picture = segno.make(address).svg_data_uri(scale=4, light="white")
    return page(request, "second_factor", "Second factor", form=form, secret=secret, picture=picture)
