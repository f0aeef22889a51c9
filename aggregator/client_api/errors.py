"""Turns whatever goes wrong in Django or DRF into Croupier's one shape of error."""

import logging
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, JsonResponse
from rest_framework import exceptions
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.response import Response

from aggregator.providers.registry import why_unserved
from wallet import database
from wallet.errors import Code, Refusal
from wallet.protocol.responses import retry_headers

logger = logging.getLogger(__name__)


class AnyAccept(DefaultContentNegotiation):
    """A client that asks for a report with `Accept: text/csv` must not be turned away, though its errors are JSON."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: str | None = None) -> tuple[Any, str]:
        return renderers[0], renderers[0].media_type


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, database.OUTAGES):
        error = database.unavailable()
    if isinstance(error, Refusal):
        body = {"code": error.code, "message": error.message}
        return Response(body, error.code.status, headers=retry_headers(error.code))
    if isinstance(error, SuspiciousOperation):
        return None  # Django answers it through `bad_request`.
    if isinstance(error, exceptions.APIException):
        return Response({"code": Code.INVALID_REQUEST, "message": str(error.detail)}, error.status_code)
    logger.error("A request failed", exc_info=error)
    return handle(Refusal(Code.UNAVAILABLE, "Croupier failed to handle the request; send it again"), context)


def bad_request(request: HttpRequest, exception: Exception) -> JsonResponse:
    message = f"the request is malformed: {exception}"
    return JsonResponse({"code": Code.INVALID_REQUEST, "message": message}, status=400)


def not_found(request: HttpRequest, exception: Exception) -> JsonResponse:
    if request.method == "POST" and (cause := why_unserved(request.path)):
        return JsonResponse({"code": Code.UNAVAILABLE, "message": cause}, status=503, headers={"Retry-After": "1"})
    return JsonResponse({"code": Code.NOT_FOUND, "message": "there is nothing at this path"}, status=404)
