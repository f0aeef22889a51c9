"""A draft's PDF, and any workbook. The `invoice` command makes them, so that they take no time from bets."""

import logging
from contextlib import ExitStack
from subprocess import TimeoutExpired
from tempfile import TemporaryFile
from typing import IO

from django.contrib import messages
from django.db import connection
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from aggregator.backoffice.pages.base import sentence
from aggregator.server.background import BackgroundCommands
from aggregator.server.downloads import download
from wallet.errors import Code, Refusal

AT_ONCE = 2  # in each web process
WAIT_FOR_A_PLACE_S = 10
DEADLINE_S = 300

_commands = BackgroundCommands(AT_ONCE)
logger = logging.getLogger(__name__)


def made(request: HttpRequest, options: list[str], name: str, *, back: str) -> HttpResponseBase:
    """The end of `name` gives the format. If there can be no file, the page at `back` says why."""
    try:
        return download(_run(["invoice", *options, f"--format={name.rpartition('.')[2]}"]), name)
    except Refusal as refusal:
        messages.error(request, sentence(refusal))
        return redirect(back)


def _run(command: list[str]) -> IO[bytes]:
    connection.close()
    with TemporaryFile() as errors, ExitStack() as on_failure:
        output = on_failure.enter_context(TemporaryFile())
        child = _commands.start(lambda: command, wait_s=WAIT_FOR_A_PLACE_S, stdout=output, stderr=errors)
        if child is None:
            raise Refusal(Code.UNAVAILABLE, "other files are being made; ask again")
        on_failure.callback(child.kill)
        try:
            child.wait(DEADLINE_S)
        except TimeoutExpired:
            raise Refusal(Code.UNAVAILABLE, "the file took too long; make it with the invoice command") from None
        if child.returncode != 0:
            errors.seek(0)
            logger.error("An invoice's file failed: %s", errors.read()[-2000:].decode(errors="replace"))
            raise Refusal(Code.UNAVAILABLE, "the file could not be made; the log has the cause")
        on_failure.pop_all()
    return output
