"""The checks of a plan's contracts against what is stored, and what a change of time zone does to reports."""

from collections.abc import Iterable, Iterator
from datetime import date
from operator import itemgetter

from django.utils import timezone

from aggregator.billing import daily
from aggregator.billing.models import Contract, Invoice
from aggregator.provisioning.contracts import ContractSpec
from aggregator.provisioning.file import OperatorSpec, Plan
from aggregator.provisioning.problems import Path, Problem, Severity
from aggregator.reconciliation import months
from aggregator.reconciliation.models import ClosedMonth
from settlement.models import LIVE
from wallet.models import Game, Operator, Provider


def unknown_names(plan: Plan) -> Iterator[Problem]:
    """A mistyped name would bill its revenue at another share's rate."""
    if not plan.contracts:
        return
    known = {
        "operator": {*Operator.objects.values_list("code", flat=True), *(spec.code for spec in plan.operators)},
        "provider": {*Provider.objects.values_list("code", flat=True), *(spec.code for spec in plan.providers)},
    }
    owners = dict(Game.objects.values_list("code", "provider__code")) | {table.code: LIVE for table in plan.tables}
    owners |= {game.code: provider.code for _, provider, game in plan.games()}
    for n, contract in enumerate(plan.contracts):
        records: dict[Path, object] = {("contracts", n, "shares", s): share for s, share in enumerate(contract.shares)}
        for at, record in ({("contracts", n): contract} | records).items():
            for role, codes in known.items():
                # A share may name the live tables before there are any.
                is_excused = role == "provider" and (record is not contract or plan.tables)
                if (code := getattr(record, role)) and code not in codes and not (code == LIVE and is_excused):
                    yield Problem((*at, role), f"there is no {role} {code}")
        for s, share in enumerate(contract.shares):
            for game in share.games or ():
                if game not in owners:
                    yield Problem(("contracts", n, "shares", s, "games"), f"there is no game {game}")
                elif owners[game] != (contract.provider or share.provider or owners[game]):
                    yield Problem(("contracts", n, "shares", s, "games"), f"{game} is a game of {owners[game]}")


def rival_contracts(plan: Plan) -> Iterator[Problem]:
    stored = Contract.objects.values_list("code", "operator__code", "provider__code", "first_month")
    parties = {code: (operator, provider) for code, operator, provider, _ in stored}
    planned = {spec.code for spec in plan.contracts}
    holders: dict[tuple[str | None, str | None, date], str] = {
        row[1:]: row[0] for row in stored if row[0] not in planned
    }
    for n, spec in enumerate(plan.contracts):
        party = (spec.operator, spec.provider)
        if parties.get(spec.code, party) != party:
            yield Problem(
                ("contracts", n, "code"), f"{spec.code} is a contract of {''.join(filter(None, parties[spec.code]))}"
            )
        elif (holder := holders.setdefault((*party, spec.first_month), spec.code)) != spec.code:
            yield Problem(("contracts", n, "from"), f"contract {holder} of the same party begins in that month too")


def changes_invoiced_months(spec: ContractSpec) -> Iterator[Problem]:
    stored, columns = Contract.objects.filter(code=spec.code).first(), spec.columns()
    if stored and all(getattr(stored, name) == columns[name] for name in ("first_month", "stored_terms")):
        return
    own = Invoice.objects.standing().filter(operator__code=spec.operator, provider__code=spec.provider)
    if month := own.filter(month__gte=spec.first_month).order_by("month").values_list("month", flat=True).last():
        cause = (
            f"the invoices up to {month:%Y-%m} stay as they were issued; to correct one, credit it and issue it again"
        )
        yield Problem(("from",), cause, Severity.DOUBT)


def months_left_uncovered(plan: Plan, spec: ContractSpec) -> Iterator[Problem]:
    """Such a month is passed over when invoices are issued, so its revenue would never be billed."""
    own = Contract.objects.filter(operator__code=spec.operator, provider__code=spec.provider)
    before = {code: (first, last) for code, first, last in own.values_list("code", "first_month", "last_month")}
    if spec.code not in before or before[spec.code] == (spec.first_month, spec.until):
        return
    after = before | {
        each.code: (each.first_month, each.until)
        for each in plan.contracts
        if (each.operator, each.provider) == (spec.operator, spec.provider)
    }
    month, this_month = before[spec.code][0], timezone.now().date().replace(day=1)
    while month < this_month:
        if _covers(before.values(), month) and not _covers(after.values(), month):
            cause = f"{spec.operator or spec.provider} is left with no contract for {month:%Y-%m}"
            hint = "to change the terms from a later month, keep this contract and add another"
            yield Problem(("from" if month < spec.first_month else "until",), f"{cause}; {hint}", Severity.DOUBT)
            return
        month = months.following(month)


def _covers(spans: Iterable[tuple[date, date | None]], month: date) -> bool:
    """Each is a contract's first and last month. The latest to have begun is the one that counts."""
    latest = max((span for span in spans if span[0] <= month), key=itemgetter(0), default=None)
    return latest is not None and month <= (latest[1] or month)


def changed_time_zone(spec: OperatorSpec) -> Iterator[Problem]:
    stored = (
        Operator.objects.filter(code=spec.code).exclude(time_zone=spec.time_zone).values_list("id", flat=True).first()
    )
    if stored is None or not daily.first_transactions([stored]):
        return
    if last := ClosedMonth.objects.order_by("month").last():
        altered = f"from {months.following(last.month)} on, final ones too. Closed months, up to {last}, keep their cut"
    else:
        altered = "of every day so far, final ones too, since no month is closed"
    yield Problem(("time_zone",), f"this change alters the reports and drafts of {spec.code} {altered}", Severity.DOUBT)
