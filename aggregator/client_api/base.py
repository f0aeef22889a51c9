"""What the API's views share: the signature check, reading a query, and paging."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Annotated, Any, Generic, TypedDict, TypeVar, cast

from django.core.handlers.asgi import ASGIRequest
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from wallet import database
from wallet.auth.authentication import authenticate
from wallet.configuration import configuration
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import Body, Id, about, schema
from wallet.protocol.requests import Incoming
from wallet.rules.config import OperatorConfig

DEFAULT_PAGE_SIZE = 100
MAX_PAGE_SIZE = 1000

Row = TypeVar("Row")


def _page_size(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10 and 1 <= int(text) <= MAX_PAGE_SIZE):
        raise ValueError(f"must be a whole number from 1 to {MAX_PAGE_SIZE}")
    return int(text)


class PageQuery(Struct, kw_only=True):
    limit: Annotated[int, _page_size, schema(minimum=1, maximum=MAX_PAGE_SIZE)] = DEFAULT_PAGE_SIZE


class ShortListQuery(PageQuery, kw_only=True):
    cursor: Annotated[Id | None, about("From `next`.")] = None


class Page(TypedDict, Generic[Row]):
    results: list[Row]
    next: Annotated[str | None, about("The URL of the following page.")]


class SignedView(APIView):
    def perform_authentication(self, request: Request) -> None:
        database.renew_pool_if_dead()
        self.incoming = Incoming.from_asgi(cast(ASGIRequest, request._request).scope, request.body)
        self.config = configuration.current()

    def query(self, shape: type[Body]) -> Body:
        return bodies.read(wire.Fields(self.request.query_params.dict()), shape)

    def page(
        self, rows: Sequence[Row], limit: int, cursor_of: Callable[[Row], object], render: Callable[[Row], object]
    ) -> Response:
        """`rows` holds one more than `limit` if there is another page."""
        next_url = None
        if len(rows) > limit:
            # Any Host will do: it goes back only to the partner who signed the request.
            here = f"{self.request.scheme}://{self.incoming.headers.get('host', '')}{self.request.get_full_path()}"
            next_url = replace_query_param(here, "cursor", str(cursor_of(rows[limit - 1])))
        return Response(Page(results=[render(row) for row in rows[:limit]], next=next_url))

    def page_of_all(self, rows: Iterable[Mapping[str, Any]], key: str) -> Response:
        """For a list that is short enough to make whole. It is in the order of `key`."""
        query, by_key = self.query(ShortListQuery), itemgetter(key)
        later = sorted((row for row in rows if row[key] > (query.cursor or "")), key=by_key)
        return self.page(later, query.limit, by_key, lambda row: row)


class OperatorView(SignedView):
    def perform_authentication(self, request: Request) -> None:
        super().perform_authentication(request)
        self.operator = self.caller()

    def caller(self) -> OperatorConfig:
        return authenticate(self.incoming, "X-Operator-Id", self.config.operators_by_code)


class ProviderView(SignedView):
    def perform_authentication(self, request: Request) -> None:
        super().perform_authentication(request)
        self.provider = authenticate(self.incoming, "X-Provider-Id", self.config.providers_by_code)
