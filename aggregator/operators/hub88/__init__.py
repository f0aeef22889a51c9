"""The Hub88-compatible dialect, in which an operator launches, lists and replays games."""

from starlette.routing import Route

from aggregator.client_api.endpoint import OperatorEndpoint
from aggregator.operators.hub88 import access, game_list, launch, reference
from aggregator.operators.interface import OperatorApi

API = OperatorApi(
    routes=[
        Route(path, OperatorEndpoint(name, handle, authenticate=access.authenticate, refuse=access.refuse))
        for path, name, handle in [
            (launch.PATH, "launch", launch.respond),
            (launch.REPLAY_PATH, "replay", launch.respond_with_replay),
            (game_list.PATH, "games", game_list.respond),
        ]
    ],
    chapters=[reference.CHAPTER],
)
