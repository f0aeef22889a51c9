"""What the API's views share: the signature check, fields that read as the callbacks' do, and paging."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any, TypeVar, cast

from django.core.handlers.asgi import ASGIRequest
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from aggregator.callbacks import native
from wallet import database, wire
from wallet.authentication import Incoming, authenticate
from wallet.configuration import configuration
from wallet.rules.catalogue import OperatorTerms

DEFAULT_PAGE_SIZE = 100
MAX_PAGE_SIZE = 1000

Row = TypeVar("Row")


class SignedView(APIView):
    def perform_authentication(self, request: Request) -> None:
        database.renew_pool_if_dead()
        self.incoming = Incoming.from_asgi(cast(ASGIRequest, request._request).scope, request.body)
        self.catalogue = configuration.current()

    def page(
        self, rows: Sequence[Row], limit: int, cursor_of: Callable[[Row], object], render: Callable[[Row], object]
    ) -> Response:
        """`rows` holds one more than `limit` if there is another page."""
        next_url = None
        if len(rows) > limit:
            # Any Host will do: it goes back only to the partner who signed the request.
            here = f"{self.request.scheme}://{self.incoming.headers.get('host', '')}{self.request.get_full_path()}"
            next_url = replace_query_param(here, "cursor", str(cursor_of(rows[limit - 1])))
        return Response({"results": [render(row) for row in rows[:limit]], "next": next_url})

    def page_of_all(self, rows: Iterable[dict[str, Any]], key: str) -> Response:
        """For a list that is short enough to make whole. It is in the order of `key`."""
        query, by_key = _ShortListQuery.read(self.request.query_params.dict()), itemgetter(key)
        later = sorted((row for row in rows if row[key] > query.get("cursor", "")), key=by_key)
        return self.page(later, query["limit"], by_key, lambda row: row)


class OperatorView(SignedView):
    def perform_authentication(self, request: Request) -> None:
        super().perform_authentication(request)
        self.operator = self.caller()

    def caller(self) -> OperatorTerms:
        return authenticate(self.incoming, "X-Operator-Id", self.catalogue.operators_by_code)


class ProviderView(SignedView):
    def perform_authentication(self, request: Request) -> None:
        super().perform_authentication(request)
        self.provider = native.authenticate(self.incoming, self.catalogue)


class WireField(serializers.Field[Any, Any, Any, Any]):
    """Reads its value with a function of `wallet.wire`. It is optional unless it says otherwise."""

    default_error_messages = {"required": "is required", "null": "is required"}

    def __init__(self, read: Callable[[Any], object], *, required: bool = False) -> None:
        super().__init__(required=required, allow_null=not required)
        self.read = read

    def to_internal_value(self, data: Any) -> object:
        try:
            return self.read(data)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None


class Input(serializers.Serializer[None]):
    @classmethod
    def read(cls, values: dict[str, Any]) -> dict[str, Any]:
        """The fields that were given, checked."""
        serializer = cls(data=values)
        serializer.is_valid(raise_exception=True)
        return {name: value for name, value in serializer.validated_data.items() if value is not None}


class PageQuery(Input):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=DEFAULT_PAGE_SIZE)


class _ShortListQuery(PageQuery):
    cursor = WireField(wire.identifier)
