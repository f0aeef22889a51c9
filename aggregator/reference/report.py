"""The finance report's JSON, as a type. The report is written row by row, so only its rows have types of their own."""

from datetime import date
from decimal import Decimal
from typing import Any, NotRequired, TypedDict, get_type_hints

from aggregator.billing.exchange import UsedRate
from aggregator.reconciliation.report import detail, exceptions, totals
from aggregator.reconciliation.report.contents import BALANCES, Heading
from wallet.protocol.bodies import BalanceText


def _shape(name: str, fields: dict[str, Any]) -> Any:
    written = {key: BalanceText if kind is Decimal else kind for key, kind in fields.items()}
    return TypedDict(name, written)  # type: ignore[operator]


_BRAND = {"brand": NotRequired[str | None]}
_FIGURES = get_type_hints(totals.Figures)
_GROUP = get_type_hints(totals.Group) | {"game": NotRequired[str]} | _BRAND
_ROWS = {
    "totals": _shape("ReportDay", {"date": date} | _GROUP | _FIGURES),
    "summary": _shape("ReportSummary", _GROUP | _FIGURES),
    "by_currency": _shape("ReportCurrency", {"currency": str} | _FIGURES),
    "balances": _shape("ReportBalances", dict.fromkeys(BALANCES, Decimal) | {"currency": str}),
    "exceptions": _shape("ReportException", get_type_hints(exceptions.Item)),
}
_list: Any = list
_IF_ASKED = {
    "converted": NotRequired[_list[_ROWS["summary"]]],
    "rates": NotRequired[_list[_shape("ReportRate", get_type_hints(UsedRate))]],
    "transactions": NotRequired[_list[_shape("ReportLine", get_type_hints(detail.Line) | _BRAND)]],
}

Report = _shape("Report", get_type_hints(Heading) | {name: _list[row] for name, row in _ROWS.items()} | _IF_ASKED)
