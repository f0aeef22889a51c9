"""Reading the live tables that an operator may offer: their state, their odds and their rounds."""

from collections.abc import Iterator
from decimal import Decimal

from django.db.models import F
from rest_framework.request import Request
from rest_framework.response import Response

from aggregator.client_api.base import OperatorView
from aggregator.resources import records, rendering
from aggregator.stream import rights
from settlement import lobby
from settlement.models import LIVE, Bet, TableRound, allows_live_tables
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.rules.config import OperatorConfig


class LobbyView(OperatorView):
    def caller(self) -> OperatorConfig:
        """A stream key will do in place of a signature."""
        digest = rights.digest_given(self.request.query_params, self.request.headers)
        if digest is None or "X-Operator-Id" in self.request.headers:
            return super().caller()
        found = rights.read([digest]).get(digest)
        if found is None:
            raise Refusal(Code.UNAUTHORIZED, rights.UNKNOWN_KEY)
        if found.operator_id not in self.config.operators:
            self.config = configuration.reload()
        return self.config.operators[found.operator_id]

    def table_statuses(self) -> list[lobby.TableStatus]:
        config = self.config
        live = (game for game in config.games.values() if config.providers[game.provider_id].code == LIVE)
        return lobby.table_statuses([game.id for game in live if config.offers(self.operator, game)])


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
            bets = list(_bets(round, self.operator.id))
            # An operator that has lost the right to live tables can still look up the rounds that it has bets in.
            if bets or allows_live_tables(self.operator.providers):
                return Response(records.LiveRound(**rendering.table_round(table, round), bets=bets))
        raise Refusal(Code.NOT_FOUND, "there is no such table, or it has no such round")


def _bets(round: TableRound, operator_id: int) -> Iterator[records.PlacedBet]:
    own = Bet.objects.accepted().filter(round=round, transaction__operator=operator_id).order_by("transaction_id")
    for bet in own.select_related("transaction").annotate(player=F("transaction__round__player")).iterator():
        txn, returns = bet.transaction, bet.returns or [None] * len(bet.wagers)
        yield {
            "transaction_id": str(txn.id),
            "provider_transaction_id": txn.provider_transaction_id,
            "player": vars(bet)["player"],
            "state": txn.state,
            "amount": wire.plain(txn.amount),
            "currency": txn.currency,
            "wagers": [
                {"zone": zone, "amount": stake, "return": returned}
                for (zone, stake), returned in zip(bet.wagers, returns, strict=True)
            ],
            "return": wire.plain(sum(map(Decimal, bet.returns), Decimal(0))) if bet.returns else None,
            "refunded": bet.is_refunded,
        }
