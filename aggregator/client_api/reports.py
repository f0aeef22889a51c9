"""A party's own reconciliation report."""

from typing import Any

from django.http import StreamingHttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from aggregator.client_api.base import Input, OperatorView, ProviderView, SignedView, WireField
from aggregator.downloads import CONTENT_TYPES, download
from aggregator.reconciliation import scope
from aggregator.reconciliation.report import apart
from aggregator.reconciliation.report.text import CSV_SECTIONS
from wallet import wire
from wallet.errors import Code, Refusal


class ReportQuery(Input):
    format = WireField(wire.one_of(CONTENT_TYPES))
    tz = WireField(scope.time_zone)
    detail = WireField(wire.one_of(["transactions"]))
    group_by = WireField(wire.one_of(["game"]))
    section = WireField(wire.one_of(CSV_SECTIONS))

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return super().get_fields() | {name: WireField(scope.day, required=True) for name in ("from", "to")}


class ReportView(SignedView):
    def report_for(self, role: str, code: str) -> StreamingHttpResponse:
        query = {"format": "json"} | ReportQuery.read(self.request.query_params.dict())
        if query["to"] < query["from"]:
            raise Refusal(Code.INVALID_REQUEST, "to: must not be before from")
        file = apart.make(f"--{name.replace('_', '-')}={value}" for name, value in (query | {role: code}).items())
        name = f"reconciliation-{code}-{query['from']}-{query['to']}.{query['format']}"
        return download(file, name, as_attachment=query["format"] != "json")


class OperatorReport(OperatorView, ReportView):
    def get(self, request: Request) -> StreamingHttpResponse:
        return self.report_for("operator", self.operator.code)


class ProviderReport(ProviderView, ReportView):
    def get(self, request: Request) -> StreamingHttpResponse:
        return self.report_for("provider", self.provider.code)
