"""Beginning and ending an operator's maintenance."""

from datetime import datetime

from django import forms
from django.contrib import messages
from django.db import connection, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from aggregator.backoffice import audit
from aggregator.backoffice.access import staff_of, visible
from aggregator.backoffice.models import Right, Staff
from aggregator.backoffice.pages.base import MomentField, page, pairs, sentence
from wallet import controls
from wallet.configuration import configuration
from wallet.errors import Refusal
from wallet.models import Operator


def under_way(staff: Staff) -> QuerySet[Operator]:
    resting = visible(staff, Operator).filter(maintenance_until__gt=timezone.now())
    return resting.only("code", "maintenance_until").order_by("code")


def show(request: HttpRequest) -> HttpResponse:
    staff, is_ending = staff_of(request, Right.SET_MAINTENANCE), "end" in request.POST
    ids = dict(visible(staff, Operator).order_by("code").values_list("code", "id"))
    form = forms.Form(request.POST or None)
    form.fields["operator"] = forms.ChoiceField(choices=[("", "Choose")] * (len(ids) != 1) + pairs(ids))
    form.fields["until"] = MomentField("At most 24 hours ahead.", required=not is_ending)
    if form.is_valid():
        try:
            _set(staff, ids[form.cleaned_data["operator"]], None if is_ending else form.cleaned_data["until"])
        except Refusal as refusal:
            is_of_time = refusal.field == "until"
            form.add_error(refusal.field, "Must be in the next 24 hours." if is_of_time else sentence(refusal))
        else:
            messages.success(request, "It has ended. What is owed goes now." if is_ending else "It has begun.")
            return redirect(request.path)
    return page(request, "maintenance", "Maintenance", form=form, in_maintenance=under_way(staff))


def _set(staff: Staff, operator_id: int, until: datetime | None) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL lock_timeout = '3s'")  # A long import of games may hold the settings.
        controls.set_maintenance(operator_id, until)
        text = f"Until {until:%Y-%m-%d %H:%M %Z}" if until else "Ended"
        code = Operator.objects.values_list("code", flat=True).get(id=operator_id)
        audit.record(staff, "set maintenance", f"{text}, for {code}", operator_id=operator_id)
    configuration.reload()
