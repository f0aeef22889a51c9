from aggregator.providers.softswiss_v2 import callbacks, launch
from wallet.dialects.softswiss_v2 import messages, protocol
from wallet.protocol.reference import Chapter, Endpoint

_LAUNCHES = {
    launch.REAL_PATH: ("Launch a game", launch.SoftswissV2RealLaunch),
    launch.DEMO_PATH: ("Launch a demo", launch.SoftswissV2DemoLaunch),
}

CHAPTERS = [
    Chapter(
        "SoftSwiss-compatible providers, second form",
        "Compatible, not certified. Each call has two names. `account_id` is the `player_id` from the launch. An HTTP "
        "400 is final, and a 500 means that the call must be sent again. A success has no `balance` if the wallet "
        "would give none.",
        protocol.SECURITY,
        [
            Endpoint("POST", path, summary, messages.answers(shape), body=shape)
            for shape, summary in messages.SUMMARIES.items()
            for path in callbacks.paths(shape)
        ],
    ),
    Chapter(
        "SoftSwiss-compatible provider, second form",
        "Croupier calls a provider that has an `api_url`. `casino_id` is its `login`, or else the operator's code.",
        protocol.SECURITY,
        [
            Endpoint("POST", f"{{api_url}}/{path}", summary, {200: launch.SoftswissV2Launched}, body=body)
            for path, (summary, body) in _LAUNCHES.items()
        ],
        is_outbound=True,
    ),
]
