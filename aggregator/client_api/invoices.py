"""A party's own invoices and credit notes. It never sees a draft."""

from io import BytesIO
from operator import attrgetter
from typing import Annotated, Literal
from urllib.parse import parse_qsl

from django.http import StreamingHttpResponse
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from aggregator.billing import wording
from aggregator.billing.document import as_json
from aggregator.billing.models import Invoice
from aggregator.billing.models.invoices import InvoiceQuerySet
from aggregator.client_api import reports, shares
from aggregator.client_api.base import OperatorView, PageQuery, ProviderView, SignedView
from aggregator.reconciliation import months
from aggregator.server.downloads import download
from wallet.errors import Code, Refusal
from wallet.protocol.bodies import about, schema
from wallet.protocol.requests import Incoming


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10


def _cursor(text: str) -> int:
    if not _is_number(text):
        raise ValueError("must be the one in next")
    return int(text)


_Month = Annotated[str, lambda text: f"{months.month(text):%Y-%m}", schema(examples=["2027-03"])]


class InvoiceQuery(PageQuery, kw_only=True):
    cursor: Annotated[int, _cursor, about("From `next`.")] | None = None
    month: _Month | None = None


class OneInvoiceQuery(Struct, kw_only=True):
    format: Literal["json", "pdf", "xlsx"] = "json"


class InvoiceView(SignedView):
    def own(self) -> InvoiceQuerySet:
        role = "operator" if isinstance(self, OperatorView) else "provider"
        return Invoice.objects.for_reading().filter(**{role: self.admitted.caller.party.id})


class InvoiceList(InvoiceView):
    def get(self, request: Request) -> Response:
        query, rows = self.query(InvoiceQuery), self.own().order_by("-number")
        if query.month is not None:
            rows = rows.filter(month=months.month(query.month))
        if query.cursor is not None:
            rows = rows.filter(number__lt=query.cursor)
        found = list(rows[: query.limit + 1])
        return self.page(found, query.limit, attrgetter("number"), lambda page: [as_json(row.document) for row in page])


class InvoiceDetail(InvoiceView):
    @classmethod
    def limit_for(cls, request: Incoming) -> shares.Limit:
        """A workbook is made as a report is. The other formats are stored, and need not wait behind one."""
        is_workbook = dict(parse_qsl(request.target.partition("?")[2])).get("format") == "xlsx"
        return shares.REPORTS if is_workbook else shares.READS

    def get(self, request: Request, number: str) -> Response | StreamingHttpResponse:
        format = self.query(OneInvoiceQuery).format
        if not _is_number(number) or (invoice := self.own().filter(number=int(number)).first()) is None:
            raise Refusal(Code.NOT_FOUND, "you have no invoice or credit note with that number")
        if format == "json":
            return Response(as_json(invoice.document))
        name = wording.file_name(invoice.document, format)
        if format == "pdf":
            return download(BytesIO(invoice.pdf), name)
        command = ["invoice", f"--number={invoice.number}", "--format=xlsx"]
        return download(reports.output_of(command, self.admitted.hung_up), name)


class OperatorInvoiceList(OperatorView, InvoiceList):
    pass


class OperatorInvoice(OperatorView, InvoiceDetail):
    pass


class ProviderInvoiceList(ProviderView, InvoiceList):
    pass


class ProviderInvoice(ProviderView, InvoiceDetail):
    pass
