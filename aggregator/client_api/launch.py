"""The games that an operator may offer, and launching one."""

from functools import partial
from ipaddress import ip_address

from rest_framework.request import Request
from rest_framework.response import Response

from aggregator.client_api.base import Input, OperatorView, WireField
from wallet import sessions, wire
from wallet.authentication import spend_nonce
from wallet.errors import Code, Refusal

MAX_LONG_TEXT = 2048


def _ip(value: object) -> str:
    address = wire.text(value, 45)
    try:
        return str(ip_address(address))
    except ValueError:
        raise ValueError("must be an IPv4 or IPv6 address") from None


def _token(value: object) -> str:
    return wire.identifier(value) if isinstance(value, wire.Number) else wire.text(value, MAX_LONG_TEXT)


class Launch(Input):
    game = WireField(wire.identifier, required=True)
    mode = WireField(wire.one_of(("real", "demo")))
    player = WireField(wire.identifier)
    currency = WireField(wire.currency)
    token = WireField(_token)
    language = WireField(partial(wire.text, max_length=35))
    country = WireField(partial(wire.text, max_length=35))
    platform = WireField(wire.one_of(("desktop", "mobile")))
    ip = WireField(_ip)
    return_url = WireField(partial(wire.text, max_length=MAX_LONG_TEXT))


class Games(OperatorView):
    def get(self, request: Request) -> Response:
        catalogue = self.catalogue
        games = [
            {"code": game.code, "name": game.name, "provider": catalogue.providers[game.provider_id].code}
            for game in catalogue.games.values()
            if catalogue.offers(self.operator, game)
        ]
        return self.page_of_all(games, "code")


class Sessions(OperatorView):
    def post(self, request: Request) -> Response:
        spend_nonce(f"operator:{self.operator.code}", self.incoming)
        launch = Launch.read(wire.Fields.parse(request.body).values)
        mode = launch.get("mode", "real")
        for name in ("player", "currency") if mode == "real" else ():
            if name not in launch:
                raise Refusal(Code.INVALID_REQUEST, f"{name}: is required")
        game = self.catalogue.games_by_code.get(launch["game"])
        if game is None:
            raise Refusal(Code.NOT_FOUND, f"game: there is no game {launch['game']}")
        if refusal := self.catalogue.objection(self.operator, game, launch.get("currency")):
            raise refusal
        session = None
        if mode == "real":
            details = {name: launch.get(name) for name in ("language", "country", "platform", "ip")}
            session = sessions.launch(
                self.operator, game, launch["player"], launch["currency"], operator_token=launch.get("token"), **details
            )
        url = sessions.launch_url(
            self.catalogue.providers[game.provider_id].launch_url,
            session=session.token if session else None,
            game=game.code,
            mode=mode,
            **{name: launch.get(name) for name in ("currency", "language", "return_url")},
        )
        if session is None:
            return Response({"session": None, "launch_url": url, "expires_at": None})
        return Response({"session": session.token, "launch_url": url, "expires_at": session.expires_at}, 201)
