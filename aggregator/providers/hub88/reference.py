from aggregator.providers import game_lists
from aggregator.providers.hub88 import callbacks, game_list, grants, launch
from wallet.dialects.hub88 import protocol
from wallet.errors import EXPLANATIONS, Code
from wallet.protocol.reference import SUMMARIES, Chapter, Described, Endpoint, markdown_table
from wallet.rules.records import Operation

_BODIES = {
    None: protocol.Hub88Balance,
    Operation.BET: protocol.Hub88Bet,
    Operation.WIN: protocol.Hub88Win,
    Operation.ROLLBACK: protocol.Hub88Rollback,
}
_INTRODUCTION = """\
**In the Hub88-compatible dialect,** an amount is an integer of 1/100,000 of a unit. `X-Hub88-Signature` is the sender's
RSA PKCS#1 v1.5 signature of the body's SHA-256, in base64.
"""

STATUS_TABLE = markdown_table(
    ("Status", "Croupier's code", "Meaning", "Money moved?", "What to do"),
    [
        *(
            (f"`{status}`", f"`{code}`", meaning, money_moved, action)
            for code, status in callbacks.STATUSES.items()
            for meaning, action, money_moved in [EXPLANATIONS[Code(code)]]
        ),
        (
            f"`{protocol.UNKNOWN}`",
            "any other",
            "`croupier_code` says which.",
            "Perhaps.",
            "Roll a bet back. Send a win or a rollback again.",
        ),
    ],
)
_ANSWER = Described(f"`{protocol.OK}`, or one of these:\n\n{STATUS_TABLE}", callbacks.Hub88Answer)

_REWARD_ANSWERS: dict[int | str, Described] = {
    200: Described("Yes, unless its `status` begins with `RS_ERROR`."),
    "4XX": Described("No, if it has an `error`, unless the status is 401, 408 or 429."),
}
_FREE_BETS = (
    "A free bet or win names its grant in `reward_uuid`. Any of these calls may have `meta`, for staff to read."
)

CHAPTERS = [
    Chapter(
        "Hub88-compatible providers",
        f"Compatible, not certified. Every answer is HTTP 200, and its `status` has the outcome. {_FREE_BETS}",
        protocol.SECURITY,
        [
            Endpoint("POST", callbacks.PATHS[operation], SUMMARIES[operation], {200: _ANSWER}, body=body)
            for operation, body in _BODIES.items()
        ],
        introduction=_INTRODUCTION,
    ),
    Chapter(
        "Hub88-compatible provider",
        "Croupier calls this at each launch, for a provider that has a `game_url`.",
        protocol.SECURITY,
        [Endpoint("POST", "{game_url}", "Give a launch's URL", {200: launch.Hub88GameUrl}, body=launch.Hub88Launch)],
        is_outbound=True,
    ),
    Chapter(
        "Hub88-compatible provider",
        "Croupier calls these, for a provider that has an `api_url`.",
        protocol.SECURITY,
        [
            Endpoint(
                "POST",
                f"{{api_url}}/{protocol.LIST_PATH}",
                "List the games",
                {200: list[game_list.Hub88ListedGame]},
                body=game_list.Hub88GameListRequest,
                text=f"Croupier asks daily. {game_lists.LIMITS}",
            ),
            Endpoint(
                "POST", f"{{api_url}}/{grants.GRANT_PATH}", "Take free bets", _REWARD_ANSWERS, body=grants.Hub88Reward
            ),
            Endpoint(
                "POST",
                f"{{api_url}}/{grants.CANCEL_PATH}",
                "Cancel them",
                _REWARD_ANSWERS,
                body=grants.Hub88RewardCancel,
            ),
            Endpoint(
                "POST",
                f"{{api_url}}/{protocol.REPLAY_PATH}",
                "Give the URL of a round's replay",
                {200: launch.Hub88GameUrl},
                body=launch.Hub88Replay,
            ),
        ],
        is_outbound=True,
    ),
]
