"""The way to a provider's own view of a round."""

from asgiref.sync import async_to_sync
from django.contrib import messages
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect

from aggregator.backoffice.pages.base import sentence
from aggregator.backoffice.templatetags.backoffice import page_of
from aggregator.providers import outbound, replays
from wallet.errors import Refusal
from wallet.models import Round


def has_replay(round: Round) -> bool:
    try:
        return replays.source_of(round)[1] is not None
    except Refusal:  # Only a later release knows its provider's dialect.
        return False


def open_replay(request: ASGIRequest, round: Round) -> HttpResponse:
    try:
        provider, found = replays.look_up(round.operator_id, round.id)
        if not isinstance(found, str):
            connection.close()  # It goes back to the pool while the provider is asked.
            found = async_to_sync(outbound.ask)(request.scope["state"]["dispatcher"].http, provider, found, "replay")
    except Refusal as refusal:
        messages.error(request, sentence(refusal))
        return redirect(page_of(round.id, "wallet_round"))
    return HttpResponseRedirect(found)
