"""An RSA signature is slow, and must hold up nothing but its own call."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from aggregator.providers import outbound
from wallet.auth import keys
from wallet.models import Attempt


@pytest.fixture
def stuck(monkeypatch):
    """Croupier's signatures do not end until the test lets them."""
    began, may_end, sign = threading.Event(), threading.Event(), keys.sign

    def slowly(*arguments):
        began.set()
        may_end.wait(30)
        return sign(*arguments)

    monkeypatch.setattr(keys, "sign", slowly)
    yield began, may_end
    may_end.set()


@pytest.mark.parametrize("wallet_dialect", ["hub88"])
def test_other_calls_are_answered_while_one_is_signed(world, seat, stuck):
    began, may_end = stuck
    with ThreadPoolExecutor() as caller:
        bet = caller.submit(seat.bet)
        assert began.wait(10)

        assert world.seat("bob").session
        may_end.set()

        assert bet.result()["balance"] == "90"


@pytest.mark.parametrize("wallet_dialect", ["hub88"])
def test_the_wait_counts_within_a_bets_deadline(world, seat, wallet, stuck):
    world.configure("lucky", bet_deadline_ms=50)

    assert seat.bet().error == (424, "WALLET_UNAVAILABLE")

    stuck[1].set()
    world.web.drain()
    assert Attempt.objects.get(transaction__operation="bet").detail == "no whole answer within 50 ms"
    assert wallet.got("bet") == []


@pytest.mark.parametrize("provider_dialect", ["hub88"])
def test_the_wait_counts_within_a_launchs_deadline(world, operator, promotions, stuck, monkeypatch):
    monkeypatch.setattr(outbound, "DEADLINE_MS", 50)
    world.configure("spinworks", game_url=f"{promotions.provider.url}/game/url")

    reply = operator.post("/api/v1/sessions", {"game": "gold-reels", "mode": "demo"})

    assert ("no whole answer within 50 ms" in reply["message"], promotions.provider.calls) == (True, [])
