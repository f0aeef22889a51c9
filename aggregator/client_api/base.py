"""What the API's views share: who is calling, reading a query, paging, and writing JSON."""

import re
import threading
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from operator import itemgetter
from typing import Annotated, Any, ClassVar, Generic, NotRequired, TypedDict, TypeVar, cast
from uuid import UUID

import msgspec
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from msgspec import Struct
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from aggregator.archive import finding
from aggregator.backoffice import audit
from aggregator.client_api import shares
from wallet import database
from wallet.auth.authentication import authenticate, spend_nonce
from wallet.configuration import configuration
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import Body, Id, about, schema
from wallet.protocol.requests import Incoming
from wallet.rules.config import ConfigSnapshot, PartyConfig

DEFAULT_PAGE_SIZE = 100
MAX_PAGE_SIZE = 1000

Row = TypeVar("Row")


_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\d([Tt ]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[-+]\d\d:\d\d))?")


def _moment(value: str) -> datetime:
    try:
        if _RFC_3339.fullmatch(value):
            moment = datetime.fromisoformat(value.upper())
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        pass
    raise ValueError("must be a time such as 2026-01-31T12:00:00Z (write + as %2B), or a date, for its start in UTC")


Moment = Annotated[datetime, _moment, about("A time, or a date for its start in UTC."), schema(format="date-time")]


def _uuid(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise ValueError("must be a UUID") from None


Uuid = Annotated[UUID, _uuid]


def _page_size(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10 and 1 <= int(text) <= MAX_PAGE_SIZE):
        raise ValueError(f"must be a whole number from 1 to {MAX_PAGE_SIZE}")
    return int(text)


class PageQuery(Struct, kw_only=True):
    limit: Annotated[int, _page_size, schema(minimum=1, maximum=MAX_PAGE_SIZE)] = DEFAULT_PAGE_SIZE


class ShortListQuery(PageQuery, kw_only=True):
    cursor: Annotated[Id | None, about("From `next`.")] = None


_COMPLETE_FROM = (
    "Only for transactions and rounds. What began before this may be archived, and missing from the list. "
    "Null if nothing is missing."
)


class Page(TypedDict, Generic[Row]):
    results: list[Row]
    next: Annotated[str | None, about("The URL of the following page.")]
    complete_from: NotRequired[Annotated[datetime | None, about(_COMPLETE_FROM)]]


@dataclass(frozen=True)
class Caller:
    name: str  # of the share that its calls count against
    party: PartyConfig
    config: ConfigSnapshot  # which has that party


@dataclass(frozen=True)
class Admitted:
    """What `admission` hands to a view, in the request's scope."""

    request: Incoming
    caller: Caller
    hung_up: threading.Event


class MsgspecRenderer(JSONRenderer):
    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        """The same bytes as DRF writes, which escapes the two line separators that old JavaScript cannot parse."""
        return msgspec.json.encode(data).replace("\u2028".encode(), rb"\u2028").replace("\u2029".encode(), rb"\u2029")


class SignedView(APIView):
    renderer_classes = [MsgspecRenderer]
    limit: ClassVar[shares.Limit] = shares.READS
    post_limit: ClassVar[shares.Limit] = shares.READS
    max_body_bytes: ClassVar[int] = wire.MAX_BODY_BYTES

    @classmethod
    def limit_for(cls, request: Incoming) -> shares.Limit:
        return cls.post_limit if request.method == "POST" else cls.limit

    @classmethod
    async def identify(cls, request: Incoming) -> Caller:
        """Runs on the event loop, before the request is given a thread. Raises Refusal."""
        raise NotImplementedError

    def perform_authentication(self, request: Request) -> None:
        self.admitted: Admitted = cast(ASGIRequest, request._request).scope["admitted"]
        self.config = self.admitted.caller.config
        database.renew_pool_if_dead()

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        connection.close()  # Django would keep it from the pool until a slow client had read the whole answer.
        return super().finalize_response(request, response, *args, **kwargs)

    def query(self, shape: type[Body]) -> Body:
        return bodies.read(wire.Fields(self.request.query_params.dict()), shape)

    def read_whole(self, keys: Collection[str], operator_id: int | None, read: Callable[[], Row]) -> Row:
        """With every round that has one of the keys in the ledger. Raises Refusal."""
        reader = finding.Reader(self.admitted.caller.name, operator_id, shares.ARCHIVE_WAIT_S)
        return finding.retrying(finding.in_ledger(keys, operator_id)(read), reader)

    def page(
        self,
        rows: Sequence[Row],
        limit: int,
        cursor_of: Callable[[Row], object],
        render: Callable[[Sequence[Row]], list[Any]],
    ) -> Response:
        """`rows` holds one more than `limit` if there is another page."""
        next_url = None
        if len(rows) > limit:
            # Any Host will do: it goes back only to the partner who signed the request.
            host = self.admitted.request.headers.get("host", "")
            here = f"{self.request.scheme}://{host}{self.request.get_full_path()}"
            next_url = replace_query_param(here, "cursor", str(cursor_of(rows[limit - 1])))
        return Response(Page(results=render(rows[:limit]), next=next_url))

    def page_of_all(self, rows: Iterable[Mapping[str, Any]], key: str) -> Response:
        """For a list that is short enough to make whole. It is in the order of `key`."""
        query, by_key = self.query(ShortListQuery), itemgetter(key)
        later = sorted((row for row in rows if row[key] > (query.cursor or "")), key=by_key)
        return self.page(later, query.limit, by_key, list)


class OperatorView(SignedView):
    @classmethod
    async def identify(cls, request: Incoming) -> Caller:
        config = await configuration.acurrent()
        operator = authenticate(request, "X-Operator-Id", config.operators_by_code)
        return Caller(f"operator {operator.code}", operator, config)

    def perform_authentication(self, request: Request) -> None:
        super().perform_authentication(request)
        self.operator = self.config.operators[self.admitted.caller.party.id]


class ChangingView(OperatorView):
    def body(self, shape: type[Body]) -> Body:
        """It also spends the request's nonce, whatever follows."""
        request = self.admitted.request
        spend_nonce(f"operator:{self.operator.code}", request)
        return bodies.read(wire.Fields.parse(request.body or b"{}"), shape)

    def record(self, action: str, text: str) -> None:
        audit.record(None, action, f"{text}, by the API of {self.operator.code}", operator_id=self.operator.id)


class ProviderView(SignedView):
    @classmethod
    async def identify(cls, request: Incoming) -> Caller:
        config = await configuration.acurrent()
        provider = authenticate(request, "X-Provider-Id", config.providers_by_code)
        return Caller(f"provider {provider.code}", provider, config)

    def perform_authentication(self, request: Request) -> None:
        super().perform_authentication(request)
        self.provider = self.config.providers[self.admitted.caller.party.id]
