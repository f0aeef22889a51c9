"""A party's invoice for a month, as it would be if it were issued now."""

from collections.abc import Callable, Collection, Iterator
from datetime import date
from decimal import Decimal

from django.utils import timezone

from aggregator.billing import arithmetic, daily
from aggregator.billing.arithmetic import Loss, NoShare, Revenue
from aggregator.billing.closing import next_to_close
from aggregator.billing.document import InvoiceDocument, InvoicePeriod, Role
from aggregator.billing.exchange import Converter
from aggregator.billing.ledger_sums import AMOUNTS
from aggregator.billing.models import Adjustment, Company, Contract, Invoice, Party, of_party, rates_for
from aggregator.billing.terms import Terms
from aggregator.reconciliation import months
from aggregator.reconciliation.models import ClosedMonth, OperatorMonth, calendars
from wallet.errors import Code, Refusal
from wallet.models import Operator, Provider

_REVENUE = f"""
    SELECT other.code, CASE WHEN %(by_game)s OR game.code = ANY (%(games)s::text[]) THEN game.code END,
           coalesce(total.category, game.category), day, currency, {", ".join(f"sum({name})" for name in AMOUNTS)}
    FROM total JOIN wallet_game AS game ON game.id = game_id
    JOIN wallet_{{other}} AS other ON other.id = total.{{other}}_id
    WHERE total.{{role}}_id = %(party_id)s AND ({" OR ".join(f"{name} <> 0" for name in AMOUNTS)})
    GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5"""


def invoice_for(party: Party, month: date) -> InvoiceDocument:
    """The one that stands, or else a draft. Raises Refusal."""
    standing = Invoice.objects.standing().for_reading().filter(month=month, **of_party(party)).first()
    return standing.document if standing else draft(party, month)


def billed_parties(month: date) -> list[Party]:
    """Those with a contract or a standing invoice for the month: the operators, and then the providers."""
    latest = Contract.objects.filter(first_month__lte=month).order_by("operator", "provider", "-first_month")
    contracts = latest.distinct("operator", "provider").values_list("operator", "provider", "last_month")
    ids = [(operator, provider) for operator, provider, last in contracts if month <= (last or month)]
    ids += Invoice.objects.standing().filter(month=month).values_list("operator", "provider")
    operators = Operator.objects.filter(id__in=[id for id, _ in ids if id])
    providers = Provider.objects.filter(id__in=[id for _, id in ids if id])
    return [*operators.only("code", "name").order_by("code"), *providers.only("code", "name").order_by("code")]


def contract_for(party: Party, month: date) -> Contract | None:
    latest = Contract.objects.filter(first_month__lte=month, **of_party(party)).order_by("first_month").last()
    return latest if latest and month <= (latest.last_month or month) else None


def required_contract(party: Party, month: date) -> Contract:
    if (contract := contract_for(party, month)) is None:
        raise Refusal(Code.INVALID_REQUEST, f"{party._meta.model_name} {party} has no contract for {month:%Y-%m}")
    return contract


def draft(party: Party, month: date) -> InvoiceDocument:
    """Raises Refusal, which may be a MissingRates or a NoShare."""
    contract = required_contract(party, month)
    terms, role, company = contract.terms, contract.role, Company.business()
    is_closed = ClosedMonth.objects.filter(month=month).exists()
    previous = previous_invoice(party, month)
    converter = Converter(
        terms.currency, rates_for(months.last_day(previous.month_id) if previous else month, months.last_day(month))
    )
    losses = list(_losses(previous.document, converter)) if previous else []
    adjustments = _adjustments(party, month, terms)
    rows = revenue(party, month, games=terms.named_games)
    try:
        lines = arithmetic.lines(role, terms, rows, converter, rate_day(terms, month, converter), losses, adjustments)
    except NoShare:
        by_game = revenue(party, month)
        raise NoShare(
            row for row in by_game if terms.share_number(row.game, row.counterparty, row.category) is None
        ) from None
    notes = [] if is_closed else [f"{month:%Y-%m} is not closed, so its figures may still change."]
    if terms.rate_day == "last" and timezone.now().date() < months.last_day(month):
        notes.append("Where the month's last day has no rate yet, today's stands in.")
    if earlier := first_unissued(party, before=month) or _open_month_with_losses(party, before=month):
        notes.append(f"{earlier:%Y-%m} has no standing invoice yet, so no loss of that month is carried here.")
    notes += [
        f"A loss of {-loss.amount:,f} on {loss.counterparty} lapses, since no share has the selectors that it had."
        for loss in losses
        if arithmetic.successor_share(terms, loss) is None
    ]
    notes += ["The company's name and address are not set."] * (company is None)
    notes += [f"Contract {contract} has no address for {party}."] * (not contract.business.address)
    return InvoiceDocument(
        month=f"{month:%Y-%m}",
        operator=party.code if role == "operator" else None,
        provider=party.code if role == "provider" else None,
        company=company,
        party=contract.business,
        currency=terms.currency,
        lines=tuple(lines),
        rates=tuple(sorted(converter.used)),
        periods=tuple(
            _periods(role, [party.code] if role == "operator" else {row.counterparty for row in rows}, month)
        ),
        contract=contract.code,
        terms=terms,
        notes=tuple(notes),
        **arithmetic.totals(lines, terms),  # type: ignore[arg-type]
    )


def revenue(party: Party, month: date, *, games: Collection[str] | None = None) -> list[Revenue]:
    """By game. With `games`, only those are told apart."""
    return [Revenue(*row) for row in daily.query(*_revenue_query(party, month, games)).rows]


def streamed_revenue(party: Party, month: date) -> Iterator[Revenue]:
    """In the order of counterparty, game and day, however much there is. Call it in a `scope.snapshot`."""
    return (Revenue(*row) for row in daily.stream(*_revenue_query(party, month, None)))


def rate_day(terms: Terms, month: date, converter: Converter) -> Callable[[Revenue], date]:
    """Says which day's rate converts a row."""
    last, today = months.last_day(month), timezone.now().date()
    if terms.rate_day == "each":
        return lambda row: row.day
    return lambda row: last if last <= today or converter.can_convert(row.currency, last) else max(today, month)


def previous_invoice(party: Party, month: date) -> Invoice | None:
    return Invoice.objects.standing().for_reading().filter(month__lt=month, **of_party(party)).order_by("month").last()


def first_unissued(party: Party, *, before: date) -> date | None:
    """The first closed month since the party's previous invoice that a contract covers."""
    previous = previous_invoice(party, before)
    closed = ClosedMonth.objects.filter(month__gt=previous.month_id if previous else date.min, month__lt=before)
    return next((each.month for each in closed.order_by("month") if contract_for(party, each.month)), None)


def _open_month_with_losses(party: Party, *, before: date) -> date | None:
    """The previous month, if it is still to be closed, and its contract carries losses."""
    previous = (before - months.DAY).replace(day=1)
    contract = contract_for(party, previous)
    return previous if contract and contract.terms.carry_losses and (next_to_close() or before) <= previous else None


def _revenue_query(
    party: Party, month: date, games: Collection[str] | None
) -> tuple[str, dict[str, object], date, date, list[int] | None]:
    role, other = ("operator", "provider") if isinstance(party, Operator) else ("provider", "operator")
    parameters = {"party_id": party.id, "by_game": games is None, "games": list(games or ())}
    select, operator_ids = _REVENUE.format(role=role, other=other), [party.id] if role == "operator" else None
    return select, parameters, month, months.last_day(month), operator_ids


def _losses(previous: InvoiceDocument, converter: Converter) -> Iterator[Loss]:
    """In another currency, they are converted as of the end of the month that left them."""
    key = (previous.currency, months.last_day(months.month(previous.month)))
    for line in previous.lines:
        if line.carried_forward and line.share is not None and line.counterparty:
            yield Loss(
                previous.terms.shares[line.share], line.counterparty, converter.total({key: line.carried_forward})
            )


def _adjustments(party: Party, month: date, terms: Terms) -> list[tuple[str, Decimal]]:
    rows = list(Adjustment.objects.filter(month=month, **of_party(party)).order_by("id"))
    for row in rows:
        if row.currency != terms.currency:
            cause = f"an adjustment is in {row.currency}, and the contract is now in {terms.currency}"
            raise Refusal(Code.INVALID_REQUEST, f"{cause}; remove it, and add it again")
    return [(row.reason, row.amount) for row in rows]


def _periods(role: Role, codes: Collection[str], month: date) -> Iterator[InvoicePeriod]:
    operators = list(Operator.objects.filter(code__in=codes).order_by("code").values_list("id", "code", "time_zone"))
    own = calendars({id: zone for id, _, zone in operators})
    digests = (
        dict(OperatorMonth.objects.filter(month=month).values_list("operator", "digest")) if role == "operator" else {}
    )
    for id, code, _ in operators:
        start, end = map(own[id].start_of, (month, months.following(month)))
        yield InvoicePeriod(code, own[id].zone_of(month).key, start, end, digests.get(id))
