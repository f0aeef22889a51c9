"""Blocking a player, ending sessions, and announcing maintenance."""

from datetime import datetime
from typing import Annotated, TypedDict

from django.db import connection, transaction
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from aggregator.client_api import shares
from aggregator.client_api.base import ChangingView
from wallet import controls
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.models import Session
from wallet.protocol import wire
from wallet.protocol.bodies import Id, Time, about, schema, text

MAX_REASON_LENGTH = 500


class PlayerToUnblock(Struct, kw_only=True):
    player: Id


class PlayerToBlock(PlayerToUnblock, kw_only=True):
    reason: Annotated[str, text(MAX_REASON_LENGTH), schema(minLength=1, maxLength=MAX_REASON_LENGTH)] | None = None
    until: Annotated[Time | None, about("Without one, the block lasts until it is lifted.")] = None


class PlayersBlock(TypedDict):
    player: str
    blocked: bool
    until: datetime | None


class SessionsToEnd(Struct, kw_only=True):
    """Give one of the two."""

    session: Id | None = None
    player: Id | None = None


class EndedSessions(TypedDict):
    ended: Annotated[int, about("How many had not yet expired.")]


class MaintenanceWindow(Struct):
    until: Annotated[Time | None, about("At most 24 hours ahead. Null ends it.")] = None


class ControlView(ChangingView):
    post_limit = shares.CONTROLS


class Block(ControlView):
    def post(self, request: Request) -> Response:
        asked = self.body(PlayerToBlock)
        with transaction.atomic():
            controls.block(self.operator.id, asked.player, asked.reason, asked.until)
            until = f", until {asked.until:%Y-%m-%d %H:%M %Z}" if asked.until else ""
            self.record("blocked", f"Player {asked.player}{until}")
        return Response(PlayersBlock(player=asked.player, blocked=True, until=asked.until))


class Unblock(ControlView):
    def post(self, request: Request) -> Response:
        player = self.body(PlayerToUnblock).player
        with transaction.atomic():
            controls.unblock(self.operator.id, player)
            self.record("unblocked", f"Player {player}")
        return Response(PlayersBlock(player=player, blocked=False, until=None))


class EndSessions(ControlView):
    def post(self, request: Request) -> Response:
        asked, own = self.body(SessionsToEnd), Session.objects.filter(operator=self.operator.id)
        if (asked.session is None) == (asked.player is None):
            raise Refusal(Code.INVALID_REQUEST, "give either this or player", field="session")
        chosen = own.filter(token=asked.session) if asked.session else own.filter(player=asked.player)
        if (player := asked.player or chosen.values_list("player", flat=True).first()) is None:
            raise Refusal(Code.NOT_FOUND, "is not a session of this operator", field="session")
        with transaction.atomic():
            count = controls.end_sessions(chosen)
            self.record("ended sessions", f"{count:,} of player {player}")
        return Response(EndedSessions(ended=count))


class Maintenance(ControlView):
    def post(self, request: Request) -> Response:
        window = self.body(MaintenanceWindow)
        if "until" not in wire.Fields.parse(self.admitted.request.body or b"{}").values:
            raise Refusal(Code.INVALID_REQUEST, "is required; null ends the maintenance", field="until")
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '3s'")  # A long import of games may hold the settings.
            controls.set_maintenance(self.operator.id, window.until)
            self.record("set maintenance", f"Until {window.until:%Y-%m-%d %H:%M %Z}" if window.until else "Ended")
        configuration.reload()
        return Response(window)
