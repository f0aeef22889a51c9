"""A Pragmatic-compatible studio's own API. It refuses a call whose login or hash is wrong."""

from collections import defaultdict, deque
from typing import NamedTuple
from urllib.parse import parse_qsl

from aiohttp import web

from tests.dialects.pragmatic.partner import hash_of
from tests.support.wallet import HttpServer


class Call(NamedTuple):
    path: str
    form: dict
    body: bytes


class StudioApi(HttpServer):
    """It says yes, unless it has been told otherwise. A call is known by the last word of its path."""

    def __init__(self):
        self.calls, self._answers = [], defaultdict(deque)
        application = web.Application()
        application.router.add_post("/IntegrationService/v3/http/{path:.*}", self._answer)
        super().__init__(application)

    def script(self, word, *answers):
        """Each is the JSON, or an HTTP status, or a coroutine function that gives either."""
        self._answers[word].extend(answers)

    async def _answer(self, request):
        body, path = await request.read(), request.match_info["path"]
        is_form = request.content_type == "application/x-www-form-urlencoded"
        form = dict(parse_qsl(body.decode(), keep_blank_values=True) if is_form else request.query)
        if (form.pop("hash"), form["secureLogin"]) != (hash_of(form, "spinworks-secret"), "croupier"):
            return web.json_response({"error": "1", "description": "Who is this?"})
        del form["secureLogin"]
        self.calls.append(Call(path, form, body))
        answers = self._answers[path.split("/")[-2]]
        answer = answers.popleft() if answers else {"error": "0"}
        answer = await answer() if callable(answer) else answer
        return web.Response(status=answer) if isinstance(answer, int) else web.json_response(answer)
