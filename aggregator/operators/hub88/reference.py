from aggregator.operators.hub88 import game_list, launch
from aggregator.operators.hub88.access import Hub88Error
from aggregator.providers.hub88.launch import Hub88GameUrl
from wallet.dialects.hub88 import protocol
from wallet.protocol.reference import Chapter, Described, Endpoint

_ERRORS: dict[int | str, Described] = {
    400: Described("A field is wrong, or this player may not open this game.", Hub88Error),
    401: Described("The signature, or the caller's address, is wrong.", Hub88Error),
    404: Described("The operator, game, brand or round is unknown, or the provider has no replays.", Hub88Error),
    503: Described("Send it again, after `Retry-After` seconds.", Hub88Error),
}

CHAPTER = Chapter(
    "Hub88-compatible operators",
    "Compatible, not certified. For an operator that has an `operator_id` and a `public_key`.",
    protocol.SECURITY,
    [
        Endpoint("POST", path, summary, {200: answer, **_ERRORS}, body=body)
        for path, summary, body, answer in [
            (launch.PATH, "Give a game's URL", launch.Hub88OperatorLaunch, Hub88GameUrl),
            (game_list.PATH, "List every game", game_list.Hub88OperatorGameList, list[game_list.Hub88OfferedGame]),
            (launch.REPLAY_PATH, "Give the URL of a round's replay", launch.Hub88OperatorReplay, Hub88GameUrl),
        ]
    ],
)
