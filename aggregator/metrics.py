"""GET /metrics, for Prometheus. Every figure is read from the database, so any web process gives them all."""

import hmac
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import accumulate
from typing import Any

from django.conf import settings
from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from aggregator.archive.models import ArchiveRun
from ingest.models import Source
from settlement.models import Payout
from wallet import database, replica
from wallet.errors import Code, Refusal
from wallet.models import Alert, Heartbeat, Operator, Total, Transaction
from wallet.models.ledger import ANY_PENDING
from wallet.monitoring.counters import BUCKETS_MS
from wallet.protocol.responses import error_response, errors_as_refusals
from wallet.rules.records import State

Totals = dict[str, dict[tuple[Any, ...], int]]  # by name, and then by labels

# Counting a large backlog takes a while, and must not take a thread that a bet's session is read on.
_threads = database.Threads("metrics", 1)


async def scrape(request: Request) -> Response:
    token, (scheme, _, given) = settings.CROUPIER_METRICS_TOKEN, request.headers.get("authorization", "").partition(" ")
    if not (token and scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), token.encode())):
        return error_response(Code.UNAUTHORIZED, "Authorization: must be Bearer, and then CROUPIER_METRICS_TOKEN")
    registry = CollectorRegistry()
    registry.register(Service())
    try:
        async with errors_as_refusals():
            await request.state.dispatcher.counters.save()
            return Response(await _threads.run(generate_latest, registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
    except Refusal as refusal:
        return error_response(refusal.code, refusal.message)


class Service(Collector):
    def collect(self) -> Iterator[Metric]:
        now = timezone.now()
        yield from _work_done()
        yield from _work_waiting(now)
        yield from _signs_of_life(now)
        is_unused = bool(settings.DATABASE_REPLICA) and not replica.is_usable()
        yield GaugeMetricFamily("croupier_standby_unused", "1 if the primary reads in the standby's place.", is_unused)


def _work_done() -> Iterator[Metric]:
    totals: Totals = defaultdict(dict)
    for key, value in Total.objects.order_by("key").values_list("key", "value"):
        name, *labels = json.loads(key)
        totals[name][tuple(labels)] = value
    for name, text, labels in (
        ("requests", "Callbacks, launches and live bets, by their answer.", ["party", "operation", "code"]),
        ("wallet_calls", "Calls to wallets, by how they ended.", ["operator", "operation", "verdict"]),
    ):
        counter = CounterMetricFamily(f"croupier_{name}", text, labels=labels)
        for values, count in totals[name].items():
            counter.add_metric(values, count)
        yield counter
    yield _histogram(totals, "request", "The time to answer a request, the wallet's included.", "operation")
    yield _histogram(totals, "wallet_call", "The time that a call to a wallet took.", "operator")


def _work_waiting(now: datetime) -> Iterator[Metric]:
    operators = dict(Operator.objects.values_list("id", "code"))
    for name, what, rows in (
        ("backlog", "are pending", Transaction.objects.filter(ANY_PENDING)),
        ("attention", "wait for staff", Transaction.objects.filter(state=State.ATTENTION)),
    ):
        found = rows.values_list("operator_id").annotate(Count("id"), Min("created_at"))
        waiting = {id: (count, oldest) for id, count, oldest in found}
        each = [(code, *waiting.get(id, (0, now))) for id, code in operators.items()]
        yield _gauge(f"{name}_size", f"Operations that {what}.", "operator", ((code, n) for code, n, _ in each))
        ages = ((code, (now - oldest).total_seconds()) for code, _, oldest in each)
        yield _gauge(f"{name}_age_seconds", f"The age of the oldest of the operations that {what}.", "operator", ages)
    unpaid = Payout.objects.aggregate(count=Count("round", distinct=True), oldest=Min("created_at", default=now))
    yield GaugeMetricFamily("croupier_unpaid_rounds", "Table rounds whose payout is not all recorded.", unpaid["count"])
    age_s = (now - unpaid["oldest"]).total_seconds()
    yield GaugeMetricFamily("croupier_unpaid_rounds_age_seconds", "The age of the oldest of those.", age_s)


def _signs_of_life(now: datetime) -> Iterator[Metric]:
    alerts = Alert.objects.filter(cleared_at=None).values_list("kind").annotate(Count("id"))
    yield _gauge("alerts", "Open alerts.", "kind", alerts)
    ages = ((beat.sweep, (now - beat.beat_at).total_seconds()) for beat in Heartbeat.objects.all())
    yield _gauge("sweep_age_seconds", "The time since a worker last ran each sweep.", "sweep", ages)
    archived_at = ArchiveRun.objects.values_list("succeeded_at", flat=True).first()
    archiving = GaugeMetricFamily("croupier_archive_age_seconds", "The time since the daily archiving last succeeded.")
    if archived_at and settings.CROUPIER_KEEP_MONTHS:
        archiving.add_metric([], (now - archived_at).total_seconds())
    yield archiving
    sources = Source.objects.filter(enabled=True).values_list("code", "pulse__alive_until", "pulse__clock_offset_ms")
    alive = ((code, until is not None and until > now) for code, until, _ in sources)
    yield _gauge("source_up", "1 if the source was heard from in the last 15 s.", "source", alive)
    offsets = ((code, offset_ms / 1000) for code, _, offset_ms in sources if offset_ms is not None)
    yield _gauge("source_clock_offset_seconds", "How far ahead its clock was at its last heartbeat.", "source", offsets)


def _gauge(name: str, text: str, label: str, values: Iterable[tuple[str, float]]) -> Metric:
    gauge = GaugeMetricFamily(f"croupier_{name}", text, labels=[label])
    for labelled, value in values:
        gauge.add_metric([labelled], float(value))
    return gauge


def _histogram(totals: Totals, name: str, text: str, label: str) -> Metric:
    histogram = HistogramMetricFamily(f"croupier_{name}_duration_seconds", text, labels=[label])
    bounds = [*(str(bound_ms / 1000) for bound_ms in BUCKETS_MS), "+Inf"]
    for (labelled,), sum_ms in totals[f"{name}_ms"].items():
        counts = accumulate(totals[f"{name}_bucket"].get((labelled, bound), 0) for bound in (*BUCKETS_MS, "more"))
        histogram.add_metric([labelled], list(zip(bounds, counts, strict=True)), sum_ms / 1000)
    return histogram


routes = [Route("/metrics", scrape)]
