"""Applies a whole provisioning file, with the back office's part of it: the staff accounts and the audit log."""

from textwrap import shorten

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from aggregator.backoffice.models import AuditEntry, Staff
from aggregator.provisioning.file import BadFile, Plan, StaffSpec
from aggregator.provisioning.store import Summary, store
from wallet.models import Operator


@transaction.atomic
def store_with_staff(plan: Plan) -> Summary:
    """All or nothing."""
    summary = store(plan)
    operator_ids = dict(Operator.objects.values_list("code", "id"))
    for n, account in enumerate(plan.staff):
        _store_account(account, operator_ids, f"staff[{n}]", summary)
    return summary


def record_in_audit_log(summary: Summary) -> None:
    if actions := [*summary.updates, *(f"Created {record}" for record in summary.created)]:
        AuditEntry.objects.create(at=timezone.now(), action="provisioned", text=shorten(". ".join(actions), 4000))


def _store_account(spec: StaffSpec, operator_ids: dict[str, int], place: str, summary: Summary) -> None:
    if spec.operator is not None and spec.operator not in operator_ids:
        raise BadFile(f"{place}.operator: there is no operator {spec.operator}")
    account = Staff.objects.filter(username__iexact=spec.username).first()
    if account and account.username != spec.username:
        raise BadFile(f"{place}.username: differs only in its capitals from the account {account.username}")
    if account is None:
        if spec.password is None:
            raise BadFile(f"{place}.password: is required for a new account")
        account = Staff(username=spec.username)
        try:
            validate_password(spec.password)
        except ValidationError as error:
            raise BadFile(f"{place}.password: {error.messages[0]}") from None
        account.set_password(spec.password)
    operator_id = operator_ids[spec.operator] if spec.operator else None
    summary.assign(f"account {spec.username}", account, role=spec.role, operator_id=operator_id, is_active=spec.enabled)
