"""A draft's PDF, and any workbook. The `invoice` command makes them, so that they take no time from bets."""

import logging
from subprocess import TimeoutExpired
from typing import IO

from django.contrib import messages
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
    with _commands.captured(command, WAIT_FOR_A_PLACE_S, "other files are being made; ask again") as run:
        try:
            run.child.wait(DEADLINE_S)
        except TimeoutExpired:
            raise Refusal(Code.UNAVAILABLE, "the file took too long; make it with the invoice command") from None
        if run.child.returncode != 0:
            logger.error("An invoice's file failed: %s", run.last_errors())
            raise Refusal(Code.UNAVAILABLE, "the file could not be made; the log has the cause")
    return run.output
