import asyncio
from decimal import Decimal
from random import Random

import aiohttp
import pytest

from aggregator.sandbox import provider as providing
from aggregator.sandbox.client import Client
from aggregator.sandbox.provider import Hub88Provider, SandboxProvider, Seat
from tests.support.hub88 import key_of
from tests.support.wallet import lose_answer, refuse, work


@pytest.mark.dialects
def test_its_books_agree_with_the_wallet_after_refusals_and_lost_answers(world, seat, wallet, pairing, monkeypatch):
    wallet.script("bet", work, lose_answer, refuse(), refuse("INSUFFICIENT_FUNDS"))
    monkeypatch.setattr(providing, "RETRY_PAUSE_S", 0.01)

    async def play():
        async with aiohttp.ClientSession() as http:
            client = Client(http, world.web.url, {"X-Provider-Id": "spinworks"}, "spinworks-secret")
            if pairing[0] == "hub88":
                provider = Hub88Provider(client, Random(3), key_of("spinworks").private, "gold-reels")
            else:
                provider = SandboxProvider(client, Random(3))
            for _ in range(12):
                await provider.play_round(Seat(seat.session, "ann", "EUR", Decimal("0.05")))
            return provider.books["ann", "EUR"]

    net = asyncio.run(play())
    world.web.drain()

    assert net == wallet.balance() - 100 != 0
    assert len(wallet.got("bet")) == 12
