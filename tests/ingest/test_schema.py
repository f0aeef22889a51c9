import json
from random import Random

import pytest
from jsonschema import Draft202012Validator
from msgspec import to_builtins

from ingest.schema import event_schema
from settlement.games import GAMES
from settlement.games.cards import DECK
from tests.support.commands import ROOT
from tests.support.studio import PLAYER_WINS, Dealer, moment

VALIDATOR = Draft202012Validator(event_schema())


def test_the_published_schema_is_the_codes():
    Draft202012Validator.check_schema(event_schema())

    assert json.loads((ROOT / "docs/partners/feed.schema.json").read_text()) == event_schema(), (
        "run `feed-schema` again"
    )


@pytest.mark.parametrize("game", GAMES)
def test_it_accepts_what_is_dealt(game):
    dealer, (cards, result) = Dealer(None, "T1", game), GAMES[game].deal(Random(1).sample(DECK, 52).pop)

    VALIDATOR.validate(dealer.event("round.open", {"closesAt": moment()}, shoe=7))
    for position, card in cards.items():
        VALIDATOR.validate(dealer.event("round.card", {"position": position, "card": card}))
    VALIDATOR.validate(dealer.event("round.result", {"rev": 1, "complete": True, "result": to_builtins(result)}))
    VALIDATOR.validate(dealer.event("shoe.change", {"anything": 1}))


@pytest.mark.parametrize(
    "change",
    [
        {"seq": 0},
        {"roundKey": None},
        {"data": {}},
        {"data": {"rev": 1, "complete": True, "result": {"cards": {"P1": "1S"}}}},
    ],
)
def test_it_rejects_what_is_malformed(change):
    event = Dealer(None, "T1", "baccarat").event("round.result", {"rev": 1, "complete": True, "result": PLAYER_WINS})

    assert VALIDATOR.is_valid(event)
    assert not VALIDATOR.is_valid(event | change)
