"""The demo's campaign: welcome free rounds for some who are playing, and for some who have yet to come."""

import asyncio
import secrets
from datetime import UTC, datetime, timedelta

from django.core.management import CommandError

from aggregator.demo.parties import COINS, GAME
from aggregator.sandbox.client import Client
from aggregator.sandbox.provider import Seat

CAMPAIGN = "welcome"
ROUNDS, STAKE_IN_COINS, NEWCOMERS = 10, 4, 6  # A dialect with bet levels must have that stake in each currency.
DELIVERY_DEADLINE_S = 30


async def grant(operator: Client, seats: list[Seat]) -> int:
    """Returns how many players were given free rounds, once the provider has been told of them all."""
    run = secrets.token_hex(3)
    players = {seat.player: seat.currency for seat in seats} | {f"newcomer-{run}-{n}": "EUR" for n in range(NEWCOMERS)}
    expires_at = (datetime.now(UTC) + timedelta(days=7)).isoformat()
    terms = {"campaign": CAMPAIGN, "games": [GAME], "count": ROUNDS, "expires_at": expires_at}
    grants = [
        terms
        | {"grant_id": f"{CAMPAIGN}-{player}", "player": player}
        | {"currency": currency, "stake": f"{STAKE_IN_COINS * COINS[currency]:f}"}
        for player, currency in players.items()
    ]
    _, answer = await operator.call("POST", "/api/v1/free-rounds/batch", {"grants": grants})
    if refusals := [result["message"] for result in answer.get("results", [answer]) if "code" in result]:
        raise CommandError(f"the demo's free rounds were refused: {refusals[0]}")
    for _ in range(4 * DELIVERY_DEADLINE_S):
        if not await operator.read_all(f"/api/v1/free-rounds?campaign={CAMPAIGN}&state=pending"):
            return len(grants)
        await asyncio.sleep(0.25)
    raise CommandError("the demo's provider was not told of its free rounds; see croupier.log")
