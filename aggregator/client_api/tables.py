"""Reading the live tables that an operator may offer: their state, their odds and their rounds."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django.db.models import F
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from aggregator.client_api.base import OperatorView
from aggregator.stream.models import StreamKey, digest_of
from settlement import lobby
from settlement.models import LIVE, Bet, TableRound
from settlement.store import public_id
from wallet import wire
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.rules.catalogue import OperatorTerms


class LobbyView(OperatorView):
    def caller(self) -> OperatorTerms:
        """A stream key will do in place of a signature."""
        scheme, _, bearer = self.request.headers.get("Authorization", "").partition(" ")
        key = self.request.query_params.get("api_key", bearer if scheme.lower() == "bearer" else None)
        if key is None or "X-Operator-Id" in self.request.headers:
            return super().caller()
        found = StreamKey.objects.filter(digest=digest_of(key), enabled=True, operator__enabled=True).first()
        if found is None:
            raise Refusal(Code.UNAUTHORIZED, "the stream key is not known, or is disabled")
        if found.operator_id not in self.catalogue.operators:
            self.catalogue = configuration.reload()
        return self.catalogue.operators[found.operator_id]

    def standings(self) -> list[lobby.Standing]:
        catalogue = self.catalogue
        live = (game for game in catalogue.games.values() if catalogue.providers[game.provider_id].code == LIVE)
        return lobby.standings([game.id for game in live if catalogue.offers(self.operator, game)])


class Tables(LobbyView):
    def get(self, request: Request) -> Response:
        return self.page_of_all(map(_table, self.standings()), "id")


class Odds(LobbyView):
    def get(self, request: Request) -> Response:
        return self.page_of_all((row for standing in self.standings() for row in _odds(standing)), "id")


class LiveRound(OperatorView):
    def get(self, request: Request, table: str, round_key: str) -> Response:
        key = wire.Fields({"round_key": round_key}).required("round_key", wire.identifier)
        entry = self.catalogue.games_by_code.get(table)
        round = entry and TableRound.objects.select_related("table").filter(table=entry.id, key=key).first()
        if round:
            bets = list(_bets(round, self.operator.id))
            # An operator that has lost the right to live tables can still look up the rounds that it has bets in.
            if bets or self.operator.providers is None or LIVE in self.operator.providers:
                return Response(_round(table, round) | {"bets": bets})
        raise Refusal(Code.NOT_FOUND, "there is no such table, or it has no such round")


def _table(standing: lobby.Standing) -> dict[str, Any]:
    table = standing.table
    return _whereabouts(standing) | {
        "id": str(table),
        "name": table.entry.name,
        "health": standing.health,
        "accepting_bets": standing.takes_bets,
        "limits": table.limits,
        "video_url": table.video_url,
    }


def _odds(standing: lobby.Standing) -> Iterator[dict[str, Any]]:
    table, pays = standing.table, standing.table.pay_table.pays
    for zone in table.rules.zones:
        yield _whereabouts(standing) | {
            "id": f"{table}/{zone}",
            "zone": zone,
            "odds": wire.plain(table.rules.odds(zone, pays)),
            "debit": wire.plain(table.rules.debit(zone, pays)),
            "open": standing.takes_bets,
        }


def _whereabouts(standing: lobby.Standing) -> dict[str, Any]:
    table, round = standing.table, standing.round
    return {
        "table": str(table),
        "game": table.game,
        "round_key": round and round.key,
        "closes_at": round and round.closes_at,
    }


def _round(table_code: str, round: TableRound) -> dict[str, Any]:
    return {
        "id": public_id(table_code, round.key),
        "table": table_code,
        "round_key": round.key,
        "game": round.table.game,
        "state": round.state_at(timezone.now()),
        "closes_at": round.closes_at,
        "flagged": round.flagged,
        "disputed": round.disputed,
        "notes": list(dict.fromkeys(round.notes.order_by("id").values_list("code", flat=True))),
        "cards": round.cards,
        "rev": round.rev,
        "complete": round.complete if round.result is not None else None,
        "result": round.result,
    }


def _bets(round: TableRound, operator_id: int) -> Iterator[dict[str, Any]]:
    own = Bet.objects.accepted().filter(round=round, transaction__operator=operator_id).order_by("transaction_id")
    for bet in own.select_related("transaction").annotate(player=F("transaction__round__player")).iterator():
        entry, returns = bet.transaction, bet.returns or [None] * len(bet.wagers)
        yield {
            "transaction_id": entry.id,
            "provider_transaction_id": entry.provider_transaction_id,
            "player": vars(bet)["player"],
            "state": entry.state,
            "amount": wire.plain(entry.amount),
            "currency": entry.currency,
            "wagers": [
                {"zone": zone, "amount": stake, "return": returned}
                for (zone, stake), returned in zip(bet.wagers, returns, strict=True)
            ],
            "return": bet.returns and wire.plain(sum(map(Decimal, bet.returns), Decimal(0))),
            "refunded": bet.is_refunded,
        }
