"""Whose records a member of staff may see. Every page reads through `visible`."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Exists, Func, JSONField, Model, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.http import Http404, HttpRequest

from aggregator.archive.models import Part
from aggregator.backoffice.models import AuditEntry, Job, Proposal, Right, Staff
from aggregator.billing.models import Invoice
from aggregator.stream.models import StreamKey
from settlement.models import Bet, TableRound
from wallet.archive_keys import Key
from wallet.models import Alert, Attempt, Game, Grant, Operator, Player, Round, Transaction

Row = TypeVar("Row", bound=Model)

# A source, a table or a provider may have the same code as an operator.
_ALERTS_ABOUT_OPERATORS = ["attention", "failed_adjustment", "large_win", "overdue", "wallet_failing"]


def _has_played(operator: Operator) -> Q:
    public_id = Concat(OuterRef("table__entry__code"), Value("/"), OuterRef("key"), output_field=TextField())
    rounds = Round.objects.filter(provider_round_id=public_id, game=OuterRef("table"), operator=operator)
    provider = OuterRef("table__entry__provider")
    key = Concat(Value(Key.ANY_PLAYERS_ROUND.of("")), provider, Value("/"), public_id, output_field=TextField())
    with_key = Func(key, template="(SELECT part_id FROM archived_parts(ARRAY[%(expressions)s]))")
    parts = Part.objects.filter(operator=operator, id__in=with_key)
    return Q(Exists(rounds)) | Q(Exists(parts))


_OWN: dict[Any, Callable[[Operator], Q]] = {
    **dict.fromkeys(
        [Transaction, Round, Player, Grant, Proposal, AuditEntry, Job, StreamKey, Invoice], lambda own: Q(operator=own)
    ),
    **dict.fromkeys([Attempt, Bet], lambda own: Q(transaction__operator=own)),
    Alert: lambda own: Q(kind__in=_ALERTS_ABOUT_OPERATORS, party=own.code),
    Game: lambda own: Q() if own.providers is None else Q(provider__code__in=own.providers),
    Operator: lambda own: Q(id=own.id),
    TableRound: _has_played,
}


def visible(staff: Staff, model: type[Row]) -> QuerySet[Row]:
    """An operator's staff see nothing of a model that is not named above."""
    rows = model._default_manager.all()
    if model is Job and not staff.may(Right.CONFIGURE):
        rows = rows.exclude(kind=Job.Kind.IMPORT_GAMES)
    if model is Job and not staff.may(Right.GRANT):
        rows = rows.exclude(kind=Job.Kind.CAMPAIGN)
    if model is Job and not staff.may(Right.BILL):
        rows = rows.exclude(kind=Job.Kind.MONTH_END)
    if staff.operator is None:
        return rows
    own = _OWN.get(model._meta.concrete_model)
    return rows.filter(own(staff.operator)) if own else rows.none()


def visible_brands(staff: Staff) -> dict[str, list[str]]:
    """Their codes, by their operator's, and without their long lists of blocked games."""
    codes = Func("brands", template="jsonb_path_query_array(%(expressions)s, '$[*].code')", output_field=JSONField())
    return dict(visible(staff, Operator).order_by("code").values_list("code", codes))


def one_of(rows: QuerySet[Row], id: object) -> Row:
    try:
        return rows.get(pk=id)
    except (rows.model.DoesNotExist, ValidationError, ValueError):  # type: ignore[attr-defined]
        raise Http404 from None


def staff_of(request: HttpRequest, right: Right = Right.READ) -> Staff:
    staff = cast(Staff, request.user)
    if not staff.may(right):
        raise PermissionDenied
    return staff
