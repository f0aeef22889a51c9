from aggregator.providers.softswiss import api, callbacks
from aggregator.providers.softswiss.callbacks import SoftswissAnswer, SoftswissError
from wallet.dialects.softswiss_v2 import protocol
from wallet.protocol.reference import Chapter, Described, Endpoint

_ANSWERS: dict[int | str, object] = {
    200: SoftswissAnswer,
    400: Described(
        "Final. 101 is the player or an expired session, 105 a limit, 106 the largest bet, 107 the game, 110 a blocked "
        "player, 154 the currency, 404 a win with no bet or an unknown `issue_id`, and 409 an action that was rolled "
        "back. 400 is any other, such as a bet in doubt, which Croupier rolls back itself.",
        SoftswissError,
    ),
    403: Described("The signature or the caller's address is wrong.", SoftswissError),
    412: Described("Code 100: the player cannot afford the bet.", SoftswissError),
    500: Described("There is no outcome yet. Send the same call again.", SoftswissError),
}
_LAUNCHED: dict[int | str, object] = {200: api.SoftswissLaunched}
_GRANT_ANSWERS: dict[int | str, object] = {
    200: Described("Yes."),
    "4XX": Described("No, if it has a `code`, unless the status is 401, 403, 408 or 429."),
}

CHAPTERS = [
    Chapter(
        "SoftSwiss-compatible providers, classic form",
        "Compatible, not certified. An amount is a whole number of the currency's minor unit. `game_id` is the round.",
        protocol.SECURITY,
        [
            Endpoint("POST", callbacks.path(method), summary, _ANSWERS, body=body)
            for method, summary, body in [
                ("play", "Take bets and wins, read the balance, or close a round", callbacks.SoftswissPlay),
                ("rollback", "Undo bets or wins", callbacks.SoftswissRollback),
                ("freespins", "Pay a grant's winnings", callbacks.SoftswissFreespins),
            ]
        ],
    ),
    Chapter(
        "SoftSwiss-compatible provider, classic form",
        "Croupier calls these, for a provider that has an `api_url`.",
        protocol.SECURITY,
        [
            Endpoint("POST", f"{{api_url}}/{path}", summary, answers, body=body)
            for path, summary, answers, body in [
                (api.LAUNCH_PATH, "Give a launch's URL", _LAUNCHED, api.SoftswissLaunch),
                (api.DEMO_PATH, "Give a demo's URL", _LAUNCHED, api.SoftswissLaunch),
                (api.GRANT_PATH, "Take free spins", _GRANT_ANSWERS, api.SoftswissIssue),
                (api.CANCEL_PATH, "Cancel them", _GRANT_ANSWERS, api.SoftswissIssueCancel),
            ]
        ],
        is_outbound=True,
    ),
]
