"""A party's own reconciliation report."""

import asyncio
from collections.abc import AsyncIterator
from io import SEEK_END
from typing import Any, BinaryIO

from django.http import StreamingHttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from aggregator.client_api.base import Input, OperatorView, ProviderView, SignedView, WireField
from aggregator.reconciliation import scope
from aggregator.reconciliation.report import apart
from aggregator.reconciliation.report.text import CSV_SECTIONS
from wallet import wire
from wallet.errors import Code, Refusal

BLOCK_BYTES = 256 * 1024
CONTENT_TYPES = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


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
        headers = {"Content-Length": str(file.seek(0, SEEK_END))}
        if query["format"] != "json":
            name = f"reconciliation-{code}-{query['from']}-{query['to']}.{query['format']}"
            headers["Content-Disposition"] = f'attachment; filename="{name}"'
        return StreamingHttpResponse(_blocks(file), content_type=CONTENT_TYPES[query["format"]], headers=headers)


class OperatorReport(OperatorView, ReportView):
    def get(self, request: Request) -> StreamingHttpResponse:
        return self.report_for("operator", self.operator.code)


class ProviderReport(ProviderView, ReportView):
    def get(self, request: Request) -> StreamingHttpResponse:
        return self.report_for("provider", self.provider.code)


async def _blocks(file: BinaryIO) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read an ordinary iterator whole before it sent any of it."""
    with file:
        file.seek(0)
        while block := await asyncio.to_thread(file.read, BLOCK_BYTES):
            yield block
