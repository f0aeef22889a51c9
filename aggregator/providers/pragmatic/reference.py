from typing import Any

from aggregator.providers import game_lists
from aggregator.providers.pragmatic import answers, api, callbacks, forms, game_list, games, grants
from wallet.protocol.reference import SUMMARIES, Chapter, Described, Endpoint, markdown_table
from wallet.rules.records import Operation

_INTRODUCTION = """\
**In the Pragmatic-compatible dialect,** a call is a form. Its `hash` is the hex MD5 of every other parameter, decoded,
sorted by name and joined as `k=v&k=v`, with the secret appended.
"""
_SUMMARIES = {
    "authenticate": "Learn whose session it is, and the balance",
    "balance": SUMMARIES[None],
    "bet": SUMMARIES[Operation.BET],
    "result": "Pay a win, and perhaps a promotion's win beside it",
    "jackpotWin": "Pay a jackpot",
    "promoWin": "Pay a prize outside any round",
    "bonusWin": "State all that a grant of free rounds won",
    "adjustment": "Correct a round's result",
    "refund": "Undo a bet",
    "endRound": SUMMARIES[Operation.CLOSE],
}
_ERRORS = markdown_table(
    ("`error`", "`croupierCode`"),
    [
        *((str(error), ", ".join(f"`{code}`" for code in codes)) for error, codes in answers.CODES.items()),
        ("100, or 130 on `endRound`", "Any other. Refund a bet, and send any other call again."),
    ],
)
_ANSWER = Described(f"`error` is 0, or one of these:\n\n{_ERRORS}", answers.PragmaticAnswer)
_INDEFINITE = ", ".join(map(str, grants.INDEFINITE_ERRORS))
_OF_GRANT = Described(f"An `error` other than 0 is a refusal, but {_INDEFINITE} are retried.", api.PragmaticOutcome)


def _form(path: str, summary: str, body: Any, answer: Any, text: str = "") -> Endpoint:
    return Endpoint("POST", path, summary, {200: answer}, body=body, body_media_type=forms.MEDIA_TYPE, text=text)


CHAPTERS = [
    Chapter(
        "Pragmatic-compatible providers",
        "Compatible, not certified. Every answer is HTTP 200, and its `error` has the outcome.",
        {},
        [
            _form(callbacks.PATHS[name], _SUMMARIES[name], method.takes, _ANSWER)
            for name, method in callbacks.METHODS.items()
        ],
        introduction=_INTRODUCTION,
    ),
    Chapter(
        "Pragmatic-compatible provider",
        "Croupier calls these, for a provider that has an `api_url`. Each also has `secureLogin` and `hash`.",
        {},
        [
            _form(
                f"{{api_url}}/{games.LAUNCH_PATH}", "Give a launch's URL", games.PragmaticLaunch, games.PragmaticGameUrl
            ),
            _form(
                f"{{api_url}}/{game_list.PATH}",
                "List the games",
                game_list.PragmaticGameListRequest,
                game_list.PragmaticGameList,
                f"Croupier asks daily. {game_lists.LIMITS}",
            ),
            _form(
                f"{{api_url}}/{games.END_PATH}",
                "End a player's games",
                games.PragmaticTerminate,
                api.PragmaticOutcome,
                "Croupier asks when the operator blocks the player, or ends their sessions.",
            ),
            _form(
                f"{{api_url}}/{games.REPLAY_PATH}",
                "Give the URL of a round's replay",
                games.PragmaticReplay,
                games.PragmaticReplayUrl,
            ),
            Endpoint(
                "POST",
                f"{{api_url}}/{grants.GRANT_PATH}",
                "Take free rounds",
                {200: _OF_GRANT},
                body=grants.PragmaticBonusGames,
                query=grants.PragmaticBonus,
                text="The hash is in the query, and does not cover the body.",
            ),
            _form(f"{{api_url}}/{grants.CANCEL_PATH}", "Cancel them", grants.PragmaticBonusCancel, _OF_GRANT),
        ],
        is_outbound=True,
    ),
]
