"""The sandbox provider's free rounds, and the `api_url` at which Croupier gives them and takes them back."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from aiohttp import web

from aggregator.providers.interface import HeardGrant, SandboxFormat
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.requests import Incoming

API_PATH = "/api"


class Grants:
    """They are kept in memory. A real provider commits each grant and cancel before it answers."""

    def __init__(self, dialect: SandboxFormat) -> None:
        self.dialect = dialect
        self.by_player: dict[str, dict[str, HeardGrant]] = defaultdict(dict)
        self.used: Counter[str] = Counter()  # by grant
        self.cancelled: set[str] = set()

    def take(self, grant: HeardGrant) -> None:
        """A repeat adds nothing."""
        self.by_player[grant.player].setdefault(grant.id, grant)

    def cancel(self, id: str) -> None:
        """It is remembered even if the grant is unknown, since that may still be on its way."""
        self.cancelled.add(id)

    def use(self, player: str, currency: str, game: str) -> HeardGrant | None:
        """Takes a round from the player's oldest grant that has one, before the bet is sent."""
        now = datetime.now(UTC)
        for grant in self.by_player.get(player, {}).values():
            is_open = grant.id not in self.cancelled and (grant.starts_at or now) <= now < grant.expires_at
            if is_open and grant.currency == currency and game in grant.games and self.used[grant.id] < grant.count:
                self.used[grant.id] += 1
                return grant
        return None

    def use_up(self, grant: HeardGrant) -> int:
        """Takes all of its rounds that are left, and says how many those were."""
        left, self.used[grant.id] = grant.count - self.used[grant.id], grant.count
        return left

    def give_back(self, grant: HeardGrant) -> None:
        """For a bet that was refused or rolled back."""
        self.used[grant.id] -= 1

    def application(self, key: str) -> web.Application:
        """It serves API_PATH. `key` is the secret, or Croupier's public key."""
        application, dialect = web.Application(client_max_size=wire.MAX_BODY_BYTES), self.dialect
        acts: dict[str, Callable[[Incoming], None]] = {
            dialect.grant_path: lambda call: self.take(dialect.read_grant(call)),
            dialect.cancel_path: lambda call: self.cancel(dialect.read_cancel(call)),
        }
        for path, act in acts.items():
            application.router.add_post(f"{API_PATH}/{path}", partial(self._answer, key, act))
        return application

    async def _answer(self, key: str, act: Callable[[Incoming], None], request: web.Request) -> web.Response:
        call, refusal = Incoming(request.method, request.raw_path, request.headers, await request.read(), ""), None
        try:
            self.dialect.verify(call, key)
            act(call)
        except Refusal as caught:
            refusal = caught
        except ValueError as error:
            refusal = Refusal(Code.INVALID_REQUEST, str(error), field="body")
        status, document = self.dialect.write(refusal)
        return web.json_response(document, status=status)
