"""An operator that grants free rounds at a provider that takes them."""

from datetime import timedelta

from django.utils import timezone

from aggregator.providers.registry import DIALECTS
from tests.support.dialects import has_key_pair
from tests.support.hub88 import key_of
from tests.support.provider_api import ScriptedProvider
from wallet.models import Grant

FREE_ROUNDS = "/api/v1/free-rounds"


def later(**offset):
    return (timezone.now() + timedelta(**offset)).isoformat().replace("+00:00", "Z")


class Promotions:
    def __init__(self, world, dialect):
        yes = DIALECTS[dialect].sandbox("spinworks", "").write(None)
        self.world, self.provider, self.operator = world, ScriptedProvider(yes), world.operators["lucky"]
        games = [{"code": "gold-reels", "provider_game_code": "1000", "free_rounds": True}]
        games.append({"code": "silver-reels", "free_rounds": True})
        key = {"private_key": key_of("croupier").private} if has_key_pair(DIALECTS[dialect]) else {}
        world.configure("spinworks", api_url=f"{self.provider.url}/api", games=games, **key)

    def terms(self, grant_id="g1", **changes):
        terms = {"grant_id": grant_id, "player": "ann", "currency": "EUR", "games": ["gold-reels"], "count": 2}
        return terms | {"stake": "0.50", "expires_at": later(days=1)} | changes

    def ask(self, grant_id="g1", **changes):
        return self.operator.post(FREE_ROUNDS, self.terms(grant_id, **changes))

    def grant(self, grant_id="g1", **changes):
        """Returns the id that the provider is told, once it has been."""
        reply = self.ask(grant_id, **changes)
        assert reply.status == 201, reply
        self.world.web.sweep()
        return str(Grant.objects.get(grant_id=grant_id, operator__code="lucky").id)

    def read(self, grant_id="g1"):
        return self.operator.get(f"{FREE_ROUNDS}/{grant_id}")

    def cancel(self, grant_id="g1"):
        return self.operator.post(f"{FREE_ROUNDS}/{grant_id}/cancel", b"")
