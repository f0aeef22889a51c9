"""Reading the ledger. Each party sees only its own records, and another's are not found."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import Annotated, Any
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Raw, field
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response

from aggregator.archive import finding, reading
from aggregator.client_api.base import Moment, OperatorView, PageQuery, ProviderView, Uuid
from aggregator.resources import ledger_json, records
from wallet import database, replica
from wallet.archive_keys import Key
from wallet.errors import Code, Refusal
from wallet.ids import id_range_at
from wallet.protocol import wire
from wallet.protocol.bodies import Currency, Id, about, schema
from wallet.rules.records import Kind, State


class LedgerQuery(PageQuery, kw_only=True):
    cursor: Annotated[Uuid | None, about("From `next`.")] = None
    since: Moment | None = field(name="from", default=None)
    until: Moment | None = field(name="to", default=None)
    player: Id | None = None
    provider__code: Id | None = field(name="provider", default=None)
    game__code: Id | None = field(name="game", default=None)
    brand: Id | None = None
    currency: Currency | None = None


class TransactionQuery(LedgerQuery, kw_only=True):
    round_id: Uuid | None = None
    state: Annotated[records.StateName, wire.one_of(tuple(State))] | None = None
    operation: records.OperationName | None = None
    kind: Annotated[str, wire.one_of(tuple(Kind)), schema(enum=list(map(str, Kind)))] | None = None
    provider_transaction_id: Id | None = None


class RoundQuery(LedgerQuery, kw_only=True):
    provider_round_id: Id | None = None


_Render = Callable[[Sequence[Any]], list[Any]]


def _as_json(transactions: Sequence[Any]) -> list[Raw]:
    return [Raw(row.json) for row in transactions]


class LedgerView(OperatorView):
    def listing(self, rows: QuerySet[Any, Any], asked: LedgerQuery, render: _Render, keys: list[str]) -> Response:
        """A list that asks for an id has its `keys`, and includes archived rounds."""
        read = partial(self._newest_first, rows, asked, render)
        response = self.read_whole(keys, self.operator.id, read)
        response.data["complete_from"] = None if keys else reading.complete_from(self.operator.id)
        return response

    def _newest_first(self, rows: QuerySet[Any, Any], asked: LedgerQuery, render: _Render) -> Response:
        """Newest first, because ids become visible out of order, and paging upward would step over the late ones."""
        query = {name: value for name, value in asdict(asked).items() if value is not None}
        limit = query.pop("limit")
        if "cursor" in query:
            rows = rows.filter(id__lt=query.pop("cursor"))
        # An id carries its row's creation time, so the index on ids serves the time filters too.
        if since := query.pop("since", None):
            rows = rows.filter(created_at__gte=since, id__gte=id_range_at(since)[0])
        if until := query.pop("until", None):
            rows = rows.filter(created_at__lt=until, id__lt=id_range_at(until)[1])
        rows = rows.filter(operator_id=self.operator.id, **query).order_by("-id")
        return replica.read(lambda: self.page(list(rows[: limit + 1]), limit, attrgetter("id"), render))

    def one(self, rows: QuerySet[Any, Any], id: UUID, render: _Render) -> Response:
        def read() -> list[Any]:
            return render(list(rows.filter(operator_id=self.operator.id, id=id)))

        for found in read() or self.read_whole([Key.OWN_ID.of(id)], self.operator.id, read):
            return Response(found)
        raise Refusal(Code.NOT_FOUND, f"there is no {rows.model.__name__.lower()} {id}")


class TransactionList(LedgerView):
    def get(self, request: Request) -> Response:
        query, rows, keys = self.query(TransactionQuery), ledger_json.transactions(), []
        if query.player is not None:
            rows = rows.filter(round__operator_id=self.operator.id)  # opens the index of rounds by operator and player
        if query.round_id:
            keys = [Key.OWN_ID.of(query.round_id)]
        elif query.provider_transaction_id:
            keys = finding.transaction_keys(query.provider_transaction_id, self.operator.id)
        return self.listing(rows, query, _as_json, keys)


class TransactionDetail(LedgerView):
    def get(self, request: Request, id: UUID) -> Response:
        return self.one(ledger_json.transactions(), id, _as_json)


class RoundList(LedgerView):
    def get(self, request: Request) -> Response:
        query, keys = self.query(RoundQuery), []
        if name := query.provider_round_id:
            keys = finding.round_keys(name)
            if finding.are_too_common(keys, self.operator.id):
                keys = finding.players_round_keys(name, self.operator.id, query.player) if query.player else []
        return self.listing(ledger_json.rounds(), query, ledger_json.with_transactions, keys)


class RoundDetail(LedgerView):
    def get(self, request: Request, id: UUID) -> Response:
        return self.one(ledger_json.rounds(), id, ledger_json.with_transactions)


class ProviderTransaction(ProviderView):
    def get(self, request: Request, id: str) -> Response:
        name = wire.Fields({"transaction_id": id}).required("transaction_id", wire.identifier)

        def read() -> list[Any]:
            return list(ledger_json.transactions().filter(provider_id=self.provider.id, provider_transaction_id=name))

        rows = read() or self.read_whole([Key.TRANSACTION.of(self.provider.id, 0, name)], None, read)
        reissued = {row.reissue_of_id for row in rows}
        for row in rows:
            if row.id not in reissued:
                database.await_standbys()  # A provider acts on this as on the call's own answer.
                return Response(Raw(row.json))
        raise Refusal(Code.NOT_FOUND, "this provider has no transaction with that id")
