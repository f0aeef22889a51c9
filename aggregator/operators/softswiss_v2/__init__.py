"""The calls of an operator whose wallet speaks the second SoftSwiss-compatible dialect."""

from functools import partial

from starlette.routing import Route

from aggregator.client_api.endpoint import OperatorEndpoint
from aggregator.operators.interface import OperatorApi
from aggregator.operators.softswiss_v2 import access, game_list, launch, reference

_endpoint = partial(OperatorEndpoint, refuse=access.refuse)

API = OperatorApi(
    routes=[
        Route(launch.REAL_PATH, _endpoint("launch", launch.real, authenticate=access.by_signature)),
        Route(launch.DEMO_PATH, _endpoint("launch", launch.demo, authenticate=access.by_signature)),
        Route(game_list.PATH, _endpoint("games", game_list.respond, "GET", authenticate=access.by_address)),
    ],
    chapters=reference.CHAPTERS,
)
