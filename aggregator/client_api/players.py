"""Exporting all that is held on a player, and erasing them."""

from contextlib import suppress
from typing import Annotated, TypedDict

from django.db import transaction
from django.http import StreamingHttpResponse
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from aggregator.backoffice.decisions import erasures
from aggregator.client_api import shares
from aggregator.client_api.base import ChangingView
from aggregator.client_api.reports import output_of
from aggregator.erasure import due, export
from aggregator.server.downloads import download
from wallet import erasure, names
from wallet.errors import Code, Refusal
from wallet.models import Erasure, Player
from wallet.protocol.bodies import Id, about


class NamedPlayer(Struct, kw_only=True):
    player: Id


class ErasedPlayer(TypedDict):
    pseudonym: Annotated[
        str | None, about("What their records now have as `player`. Null if the ledger did not have the name.")
    ]


class Erase(ChangingView):
    post_limit = shares.REPORTS  # Its child takes a report's place, and no party may have two of those.

    def post(self, request: Request) -> Response:
        name = self.body(NamedPlayer).player
        erasures.restore_disputed(self.operator.id, name)
        with transaction.atomic():
            begun = erasures.begin(self.operator.id, name, self.record, sweep_after=due.RETRY_AFTER)
        left = erasure.unfinished(self.operator.id, name)
        if left:
            with suppress(Refusal):  # The rows say how it ended.
                output_of(due.command_for(left), self.admitted.hung_up).close()
        for unfinished in Erasure.objects.filter(id__in=[each.id for each in left], finished_at=None):
            cause = unfinished.obstacle or "the rest was cut short"
            raise Refusal(Code.UNAVAILABLE, f"the ledger no longer has the name, but {cause}; send the request again")
        return Response(ErasedPlayer(pseudonym=names.pseudonym(begun.player_id) if begun.player_id else None))


class Export(ChangingView):
    limit = shares.REPORTS

    def get(self, request: Request) -> StreamingHttpResponse:
        name, operator_id = self.query(NamedPlayer).player, self.operator.id
        if not export.is_known(operator_id, name):
            raise Refusal(Code.NOT_FOUND, "is not a player of this operator", field="player")
        file = output_of(["export_player", f"--operator-id={operator_id}", f"--player={name}"], self.admitted.hung_up)
        id = Player.objects.filter(operator=operator_id, name=name).values_list("id", flat=True).first()
        self.record("exported a player", f"Player id {id}" if id else "One who has only been blocked")
        return download(file, "player.json", as_attachment=False)
