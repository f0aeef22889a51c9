"""Grants as operators and staff read them."""

from typing import Any

from django.db.models import Case, F, Q, QuerySet, TextField, Value, When
from django.db.models.expressions import RawSQL
from django.utils import timezone

from wallet.accounting import won_on
from wallet.models import Grant
from wallet.models.fields import AmountField
from wallet.rules.grants import PaidBy, Stage

COMPLETED, EXPIRED = "completed", "expired"
STATES = [*map(str, Stage), COMPLETED, EXPIRED]


def grants() -> QuerySet[Grant, Any]:
    """Each with its `state`, and `won`: the sum of its wins that stand, whether or not they have been paid yet."""
    state = Case(
        When((Q(used=F("count")) | Q(paid_by=PaidBy.TOTAL)) & ~Q(stage=Stage.FAILED), then=Value(COMPLETED)),
        When(stage__in=[Stage.PENDING, Stage.ACTIVE], expires_at__lte=timezone.now(), then=Value(EXPIRED)),
        default="stage",
        output_field=TextField(),
    )
    return Grant.objects.annotate(state=state, won=RawSQL(won_on("wallet_grant"), [], AmountField()))
