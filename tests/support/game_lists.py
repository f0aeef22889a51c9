"""`import-games` and `sync-games`, run in this process, and a provider that lists its games."""

import io

from aiohttp import web
from django.core.management import call_command

from tests.support.wallet import HttpServer
from wallet.configuration import configuration
from wallet.models import Game


class ListServer(HttpServer):
    """Its `answer` is JSON, or a whole response."""

    def __init__(self, before_answering=None):
        self.answer, self.calls, self._before_answering = [], [], before_answering
        application = web.Application()
        application.router.add_route("*", "/{path:.*}", self._handle)
        super().__init__(application)

    async def _handle(self, request):
        self.calls.append((request.method, request.raw_path, request.headers, await request.read()))
        if self._before_answering:
            await self._before_answering()
        return self.answer if isinstance(self.answer, web.Response) else web.json_response(self.answer)


def run(command, *options, provider="spinworks"):
    """Returns what it printed."""
    call_command(command, *options, f"--provider={provider}", stdout=(printed := io.StringIO()))
    configuration.reload()
    return printed.getvalue()


def stored(id, provider="spinworks"):
    return Game.objects.get(provider__code=provider, provider_game_code=id)


def all_games():
    return list(Game.objects.order_by("id").values())
