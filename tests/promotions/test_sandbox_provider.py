"""The sandbox provider takes grants from Croupier, and plays them."""

import asyncio
from decimal import Decimal
from random import Random

import aiohttp
import pytest

from aggregator.providers.registry import DIALECTS
from aggregator.sandbox.client import Client
from aggregator.sandbox.provider import SandboxProvider, Seat
from tests.support.dialects import has_key_pair
from tests.support.hub88 import key_of
from tests.support.partners import send
from tests.support.wallet import HttpServer, refuse
from wallet.models import Player
from wallet.rules.records import Verdict

pytestmark = pytest.mark.parametrize("provider_dialect", [name for name in DIALECTS if DIALECTS[name].grants])


@pytest.fixture
def game(seat, promotions, provider_dialect):
    """The player is seated before the provider has an API, to which a launch might go."""
    dialect = DIALECTS[provider_dialect]
    keys = (
        (key_of("spinworks").private, key_of("croupier").public) if has_key_pair(dialect) else ["spinworks-secret"] * 2
    )
    game = SandboxProvider(None, dialect.sandbox("spinworks", keys[0]), "1000", Random(3))
    game.calls = dialect.grants
    with HttpServer(game.grants.application(keys[1])) as game.server:
        yield game


def pass_on(game, call, altered=False):
    """Returns what Croupier would make of the answer. A signature may be over the query or over the body."""
    signed = {name: value for name, value in call.headers.items() if name.startswith(("X-", "Content-Type"))}
    query, tail = ("&more=1" * ("?" in call.target), b" ") if altered else ("", b"")
    reply = send("POST", game.server.url + call.target + query, call.raw + tail, signed)
    return game.calls.reply(reply.status, reply.body).verdict


def play(world, game, seat, rounds):
    player_id = Player.objects.get(name="ann").id

    async def playing():
        async with aiohttp.ClientSession() as http:
            game.client = Client(http, world.web.url, {}, "")
            for _ in range(rounds):
                await game.play_round(Seat(seat.session, "ann", "EUR", Decimal("0.05"), player_id=player_id))

    asyncio.run(playing())


def test_it_plays_a_repeated_grant_once_and_its_books_agree(world, game, promotions, seat, wallet):
    promotions.grant(count=5)
    assert [pass_on(game, promotions.provider.calls[0]) for _ in range(2)] == [Verdict.APPLIED] * 2
    wallet.script("bet", refuse())

    play(world, game, seat, 10)

    if game.dialect.sends_grant_total:
        assert [call["kind"] for call in wallet.calls if "kind" in call.json].count("free_round") == 1
        assert (wallet.got("win")[0]["kind"], game.grants.used.total()) == ("free_round", 5)
    else:
        assert (promotions.read()["state"], promotions.read()["used"]) == ("completed", 5)
    assert [call["kind"] for call in wallet.got("bet")][-2:] == ["normal", "normal"]
    assert game.books["ann", "EUR"] == wallet.balance() - 100 != 0


def test_it_plays_no_grant_that_was_forged_or_whose_cancel_came_first(world, game, promotions, seat, wallet):
    promotions.grant("overtaken")
    promotions.cancel("overtaken")
    world.web.sweep()
    promotions.grant("forged")
    grant, cancel, forged = promotions.provider.calls

    assert [pass_on(game, cancel), pass_on(game, grant)] == [Verdict.APPLIED] * 2
    assert pass_on(game, forged, altered=True) is Verdict.UNKNOWN
    play(world, game, seat, 1)

    assert [call["kind"] for call in wallet.got("bet")] == ["normal"]
