"""A party's own reconciliation report."""

import logging
import os
import threading
import time
from datetime import date
from typing import Annotated, BinaryIO, Literal

from django.http import StreamingHttpResponse
from msgspec import Struct, field, structs
from rest_framework.request import Request

from aggregator.archive.reading import Unreadable
from aggregator.client_api import shares
from aggregator.client_api.base import OperatorView, ProviderView, SignedView
from aggregator.reconciliation import scope
from aggregator.reconciliation.report.text import CONVERTED_SECTIONS, CSV_SECTIONS
from aggregator.server.background import BackgroundCommands
from aggregator.server.downloads import download
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.bodies import Currency, about, schema

AT_ONCE = 2  # in each web process
WAIT_FOR_A_PLACE_S = 10
DEADLINE_S = 1800
POLL_EVERY_S = 0.05
REFUSAL_STATUS = 3  # with which the command exits when a rate is missing

_commands = BackgroundCommands(AT_ONCE)
logger = logging.getLogger(__name__)

_Day = Annotated[date, scope.day, about("Both days are included."), schema(examples=["2027-03-01"])]
_Zone = Annotated[str, lambda name: scope.time_zone(name).key, schema(examples=["Europe/Malta"])]
_Section = Annotated[
    str, wire.one_of(CSV_SECTIONS), about("The one that a CSV holds."), schema(enum=list(CSV_SECTIONS))
]
_Target = Annotated[
    Currency, about("Adds the summary in this currency, and the rates used. A missing rate gives `INVALID_REQUEST`.")
]


class ReportQuery(Struct, kw_only=True):
    first: _Day = field(name="from")
    last: _Day = field(name="to")
    format: Literal["json", "csv", "xlsx"] = "json"
    tz: _Zone | None = None
    detail: Literal["transactions"] | None = None
    group_by: Literal["game", "brand"] | None = None
    section: _Section | None = None
    currency: _Target | None = field(default=None, name="in")


class ReportView(SignedView):
    limit = shares.REPORTS

    def report_for(self, role: str, code: str) -> StreamingHttpResponse:
        query = self.query(ReportQuery)
        if query.last < query.first:
            raise Refusal(Code.INVALID_REQUEST, "must not be before from", field="to")
        if query.section in CONVERTED_SECTIONS and not query.currency:
            raise Refusal(Code.INVALID_REQUEST, f"is required for the section {query.section}", field="in")
        options = {given.encode_name: getattr(query, given.name) for given in structs.fields(query)} | {role: code}
        arguments = [f"--{name.replace('_', '-')}={value}" for name, value in options.items() if value]
        file = output_of(["report", *arguments, f"--refusal-status={REFUSAL_STATUS}"], self.admitted.hung_up)
        name = f"reconciliation-{code}-{query.first}-{query.last}.{query.format}"
        return download(file, name, as_attachment=query.format != "json")


class OperatorReport(OperatorView, ReportView):
    def get(self, request: Request) -> StreamingHttpResponse:
        return self.report_for("operator", self.operator.code)


class ProviderReport(ProviderView, ReportView):
    def get(self, request: Request) -> StreamingHttpResponse:
        return self.report_for("provider", self.provider.code)


def output_of(command: list[str], hung_up: threading.Event) -> BinaryIO:
    """The file is whole before it is sent, so no slow reader holds the database."""
    with _commands.captured(command, WAIT_FOR_A_PLACE_S, "other reports are being made; ask again") as run:
        child, give_up_at = run.child, time.monotonic() + DEADLINE_S
        while child.poll() is None and time.monotonic() < give_up_at:
            if hung_up.wait(POLL_EVERY_S):
                raise Refusal(Code.UNAVAILABLE, "the connection closed before the report was made")
        if child.returncode == REFUSAL_STATUS:
            run.output.seek(0)
            raise Refusal(Code.INVALID_REQUEST, run.output.read().decode())
        if child.returncode != 0:
            logger.error("A report failed: %s", run.last_errors())
            if child.returncode == os.EX_UNAVAILABLE:
                raise Refusal(Code.UNAVAILABLE, Unreadable.FOR_PARTNERS)
            raise Refusal(Code.UNAVAILABLE, "the file could not be made; ask again, or for less")
        if warnings := run.last_errors():  # such as why the primary had to take over from the standby
            logger.warning("A report warned: %s", warnings)
    return run.output
