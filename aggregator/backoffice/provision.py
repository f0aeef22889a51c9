"""Applies a whole provisioning file, with the back office's part of it: the staff accounts and the audit log."""

from collections.abc import Iterator
from textwrap import shorten

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from aggregator.backoffice.models import AuditEntry, Staff
from aggregator.provisioning.file import Plan, StaffSpec
from aggregator.provisioning.problems import Problem, refuse_errors
from aggregator.provisioning.store import Summary, store
from wallet.models import Operator


@transaction.atomic
def store_with_staff(plan: Plan) -> Summary:
    """All or nothing."""
    summary = store(plan)
    operator_ids = dict(Operator.objects.values_list("code", "id"))
    problems: list[Problem] = []
    for n, account in enumerate(plan.staff):
        if found := [problem.inside(("staff", n)) for problem in _problems(account, operator_ids)]:
            problems += found
        else:
            _store_account(account, operator_ids, summary)
    refuse_errors(problems)
    return summary


def record_in_audit_log(summary: Summary) -> None:
    if actions := [*summary.updates, *(f"Created {record}" for record in summary.created)]:
        AuditEntry.objects.create(at=timezone.now(), action="provisioned", text=shorten(". ".join(actions), 4000))


def _problems(spec: StaffSpec, operator_ids: dict[str, int]) -> Iterator[Problem]:
    if spec.operator is not None and spec.operator not in operator_ids:
        yield Problem(("operator",), f"there is no operator {spec.operator}")
    if account := Staff.objects.filter(username__iexact=spec.username).first():
        if account.username != spec.username:
            yield Problem(("username",), f"differs only in its capitals from the account {account.username}")
    elif spec.password is None:
        yield Problem(("password",), "is required for a new account")
    else:
        try:
            validate_password(spec.password)
        except ValidationError as error:
            yield Problem(("password",), error.messages[0])


def _store_account(spec: StaffSpec, operator_ids: dict[str, int], summary: Summary) -> None:
    if (account := Staff.objects.filter(username=spec.username).first()) is None:
        account = Staff(username=spec.username)
        account.set_password(spec.password)
    elif account.is_active != spec.enabled:
        account.end_sessions()
    operator_id = operator_ids[spec.operator] if spec.operator else None
    summary.assign(f"account {spec.username}", account, role=spec.role, operator_id=operator_id, is_active=spec.enabled)
