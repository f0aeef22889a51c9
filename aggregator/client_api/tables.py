"""Reading the live tables that an operator may offer: their state, their odds and their rounds."""

from collections.abc import Iterator
from decimal import Decimal

from rest_framework.request import Request
from rest_framework.response import Response
from starlette.datastructures import QueryParams

from aggregator.client_api.base import Caller, OperatorView
from aggregator.resources import records, rendering
from aggregator.stream import rights
from settlement import lobby
from settlement.models import Bet, Table, TableRound, allows_live_tables
from wallet import database
from wallet.archive_keys import Key
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.requests import Incoming

# Anybody can ask for a key to be looked up, so that must not take a thread that a bet's session is read on.
_key_lookups = database.Threads("stream-keys", 1)


class LobbyView(OperatorView):
    @classmethod
    async def identify(cls, request: Incoming) -> Caller:
        """A stream key will do in place of a signature. Browsers hold those, so they do not spend the signed share."""
        digest = rights.digest_given(QueryParams(request.target.partition("?")[2]), request.headers)
        if digest is None or "x-operator-id" in request.headers:
            return await super().identify(request)
        found = (await _key_lookups.run(rights.read, [digest])).get(digest)
        if found is None:
            raise Refusal(Code.UNAUTHORIZED, rights.UNKNOWN_KEY)
        config = await configuration.acurrent()
        if found.operator_id not in config.operators:
            config = await configuration.afresh()
        operator = config.operators[found.operator_id]
        return Caller(f"the lobby of operator {operator.code}", operator, config)

    def table_statuses(self) -> list[lobby.TableStatus]:
        if not allows_live_tables(self.operator.providers):
            return []
        ids = set(Table.objects.filter(entry__enabled=True, entry__provider__enabled=True).values_list("pk", flat=True))
        withheld = lobby.withheld_tables(self.config, self.operator, ids)
        return lobby.table_statuses(ids - {table.id for table in withheld})


class Tables(LobbyView):
    def get(self, request: Request) -> Response:
        return self.page_of_all(map(rendering.table, self.table_statuses()), "id")


class Odds(LobbyView):
    def get(self, request: Request) -> Response:
        return self.page_of_all((row for status in self.table_statuses() for row in rendering.odds(status)), "id")


class LiveRound(OperatorView):
    def get(self, request: Request, table: str, round_key: str) -> Response:
        key = wire.Fields({"round_key": round_key}).required("round_key", wire.identifier)
        txn = self.config.games_by_code.get(table)
        round = txn and TableRound.objects.select_related("table").filter(table=txn.id, key=key).first()
        if round:
            own = self.operator.id
            bets = self.read_whole([Key.TABLE_ROUND.of(round.id)], own, lambda: list(_bets(round, own)))
            # An operator that has lost the right to live tables can still look up the rounds that it has bets in.
            if bets or allows_live_tables(self.operator.providers):
                return Response(records.LiveRound(**rendering.table_round(table, round), bets=bets))
        raise Refusal(Code.NOT_FOUND, "there is no such table, or it has no such round")


def _bets(round: TableRound, operator_id: int) -> Iterator[records.PlacedBet]:
    own = Bet.objects.accepted().filter(round=round, transaction__operator=operator_id).order_by("transaction_id")
    of_transaction = ("id", "provider_transaction_id", "round__player", "state", "amount", "currency")
    rows = own.values_list(*(f"transaction__{name}" for name in of_transaction), "wagers", "returns", "is_refunded")
    for id, provider_transaction_id, player, state, amount, currency, wagers, returns, is_refunded in rows:
        yield {
            "transaction_id": str(id),
            "provider_transaction_id": provider_transaction_id,
            "player": player,
            "state": state,
            "amount": wire.plain(amount),
            "currency": currency,
            "wagers": [
                {"zone": zone, "amount": stake, "return": returned}
                for (zone, stake), returned in zip(wagers, returns or [None] * len(wagers), strict=True)
            ],
            "return": wire.plain(sum(map(Decimal, returns), Decimal(0))) if returns else None,
            "refunded": is_refunded,
        }
