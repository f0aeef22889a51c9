"""Granting, reading and cancelling free rounds."""

from collections.abc import Sequence
from datetime import datetime
from operator import itemgetter
from typing import Annotated, Any, TypedDict

from django.db import transaction
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from aggregator.client_api import shares
from aggregator.client_api.base import ChangingView, PageQuery, Uuid
from aggregator.promotions import granting, reading
from aggregator.promotions.granting import FreeRounds, Granted
from wallet import replica
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import AmountText, Id, about, schema
from wallet.protocol.responses import Error
from wallet.rules.grants import Stage

MAX_BATCH_BYTES = 1024 * 1024

_State = Annotated[str, wire.one_of(reading.STATES), schema(enum=reading.STATES)]


class GrantOfFreeRounds(TypedDict):
    grant_id: str
    player: str
    currency: str
    games: list[str]
    count: int
    stake: AmountText
    expires_at: datetime
    starts_at: datetime | None
    campaign: str | None
    brand: str | None
    country: str | None
    state: _State
    used: int
    won: Annotated[AmountText, about("The sum of its wins that have not been rolled back.")]
    reason: Annotated[str | None, about("The provider's, if it failed.")]
    created_at: datetime


class GrantBatch(Struct):
    grants: Annotated[list[Any], Meta(min_length=1, max_length=granting.MOST_AT_ONCE), about("Each as a single one.")]


class GrantBatchResults(TypedDict):
    results: Annotated[list[Any], about("In order: each one's grant, or its error, which has a `code`.")]


class GrantQuery(PageQuery, kw_only=True):
    cursor: Annotated[Uuid | None, about("From `next`.")] = None
    player: Id | None = None
    campaign: Id | None = None
    state: _State | None = None


class NoFields(Struct):
    pass


class GrantView(ChangingView):
    post_limit = shares.GRANTS

    def rows(self, **wanted: object) -> Any:
        own = reading.grants().filter(operator=self.operator.id, **wanted)
        return own.values("id", *GrantOfFreeRounds.__annotations__)

    def one(self, grant_id: str) -> dict[str, Any]:
        grant_id = wire.Fields({"grant_id": grant_id}).required("grant_id", wire.identifier)
        if (row := self.rows(grant_id=grant_id).first()) is None:
            raise Refusal(Code.NOT_FOUND, f"there is no grant {grant_id}")
        return dict(row)

    def grant(self, asked: Sequence[FreeRounds]) -> list[Granted | Refusal]:
        with transaction.atomic():
            results = granting.grant(self.operator.id, asked)
            new = [
                one for one, result in zip(asked, results, strict=True) if isinstance(result, Granted) and result.is_new
            ]
            if new:
                more = f", and {len(new) - 1:,} more grants" * (len(new) > 1)
                self.record("granted", f"{new[0].count:,} free rounds to {new[0].player}, as {new[0].grant_id}{more}")
        return results


class GrantList(GrantView):
    def get(self, request: Request) -> Response:
        query = self.query(GrantQuery)
        wanted = {"id__lt": query.cursor, "player": query.player, "campaign": query.campaign, "state": query.state}
        rows = self.rows(**{lookup: value for lookup, value in wanted.items() if value is not None}).order_by("-id")
        found = replica.read(lambda: list(rows[: query.limit + 1]))
        return self.page(found, query.limit, itemgetter("id"), lambda page: [*map(_shown, page)])

    def post(self, request: Request) -> Response:
        [result] = self.grant([self.body(FreeRounds)])
        if isinstance(result, Refusal):
            raise result
        return Response(_shown(self.one(result.grant_id)), 201 if result.is_new else 200)


class GrantDetail(GrantView):
    def get(self, request: Request, **_: str) -> Response:
        # The two views below take this too, since an operator may name a grant "batch", or end its id with "/cancel".
        return Response(_shown(self.one(request.path.partition("/free-rounds/")[2])))


class Batch(GrantDetail):
    max_body_bytes = MAX_BATCH_BYTES

    def post(self, request: Request) -> Response:
        read = list(map(_read, self.body(GrantBatch).grants))
        granted = iter(self.grant([one for one in read if isinstance(one, FreeRounds)]))
        results = [one if isinstance(one, Refusal) else next(granted) for one in read]
        ids = [result.grant_id for result in results if isinstance(result, Granted)]
        shown = {row["grant_id"]: _shown(row) for row in self.rows(grant_id__in=ids)}
        listed = [
            shown[result.grant_id] if isinstance(result, Granted) else Error(code=result.code, message=result.message)
            for result in results
        ]
        return Response(GrantBatchResults(results=listed))


class Cancel(GrantDetail):
    def post(self, request: Request, grant_id: str) -> Response:
        self.body(NoFields)
        row = self.one(grant_id)
        with transaction.atomic():
            if granting.cancel([row["id"]]):
                self.record("cancelled a grant", f"{grant_id}, of {row['player']}")
        return Response(_shown(self.one(grant_id)))


def _read(item: object) -> FreeRounds | Refusal:
    try:
        if not isinstance(item, dict):
            raise Refusal(Code.INVALID_REQUEST, "must be an object", field="grant")
        return bodies.read(wire.Fields(item), FreeRounds)
    except Refusal as refusal:
        return refusal


def _shown(row: dict[str, Any]) -> dict[str, Any]:
    """As a `GrantOfFreeRounds`."""
    shown = {name: row[name] for name in GrantOfFreeRounds.__annotations__}
    reason = row["reason"] if row["state"] == Stage.FAILED else None
    return shown | {"stake": wire.plain(row["stake"]), "won": wire.plain(row["won"]), "reason": reason}
