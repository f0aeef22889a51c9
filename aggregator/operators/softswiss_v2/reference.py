from aggregator.operators.softswiss_v2 import game_list, launch
from aggregator.providers.softswiss_v2.launch import SoftswissV2DemoLaunch, SoftswissV2Launched, SoftswissV2RealLaunch
from wallet.dialects.softswiss_v2 import protocol
from wallet.dialects.softswiss_v2.messages import SoftswissV2Error
from wallet.protocol.reference import Chapter, Endpoint

_ERRORS: dict[int | str, object] = {400: SoftswissV2Error, 500: SoftswissV2Error}
_LAUNCHED = {200: SoftswissV2Launched, **_ERRORS}

CHAPTERS = [
    Chapter(
        "SoftSwiss-compatible launch",
        "For an operator whose dialect is `softswiss-v2`. `casino_id` is its code.",
        protocol.SECURITY,
        [
            Endpoint("POST", launch.REAL_PATH, "Launch a game", _LAUNCHED, body=SoftswissV2RealLaunch),
            Endpoint("POST", launch.DEMO_PATH, "Launch a demo", _LAUNCHED, body=SoftswissV2DemoLaunch),
        ],
    ),
    Chapter(
        "SoftSwiss-compatible list of games",
        "It is not signed, so it is served only to the `allowed_ips` of an operator whose dialect is `softswiss-v2`.",
        {},
        [
            Endpoint(
                "GET",
                game_list.PATH,
                "List the games that may be launched",
                {200: game_list.SoftswissV2Games, **_ERRORS},
                query=game_list.SoftswissV2GameQuery,
            )
        ],
    ),
]
