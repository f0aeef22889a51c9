"""A provider's `api_url` on a real socket, with a record of its calls and a script of how to answer them."""

import json
from collections import defaultdict, deque
from dataclasses import dataclass

from aiohttp import web

from tests.support.wallet import HttpServer


@dataclass
class ProviderCall:
    path: str
    raw: bytes
    headers: dict
    target: str  # the path and the query, as they were sent

    @property
    def json(self):
        return json.loads(self.raw)

    def __getitem__(self, name):
        return self.json[name]


class ScriptedProvider(HttpServer):
    """It says yes, unless it has been told otherwise. A call is known by the last word of its path."""

    def __init__(self, yes=200):
        self.calls, self._answers, self._yes = [], defaultdict(deque), yes
        application = web.Application()
        application.router.add_post("/{path:.*}", self._answer)
        super().__init__(application)

    def script(self, word, *answers):
        """Each is a status, or a status and a body, or a coroutine function that takes the request."""
        self._answers[word].extend(answers)

    def got(self, word):
        return [call for call in self.calls if call.path.endswith(f"/{word}")]

    async def _answer(self, request):
        self.calls.append(ProviderCall(request.path, await request.read(), request.headers, request.raw_path))
        answers = self._answers[request.path.rpartition("/")[2]]
        answer = answers.popleft() if answers else self._yes
        if callable(answer):
            answer = await answer(request)
        status, body = answer if isinstance(answer, tuple) else (answer, {})
        return web.json_response(body, status=status)
