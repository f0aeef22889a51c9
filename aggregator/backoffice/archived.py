"""A page may raise Archived before it has done anything. Its rounds are then brought back, and it is tried again."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial, wraps
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.template.response import SimpleTemplateResponse

from aggregator.archive import finding, reading
from aggregator.backoffice.access import staff_of
from aggregator.backoffice.models import Staff
from aggregator.backoffice.once import View
from aggregator.backoffice.pages.base import sentence
from aggregator.backoffice.pages.errors import error_page
from wallet.archive_keys import Archived, Key
from wallet.errors import Code, Refusal

WAIT_S = 12  # less than a second click waits for the first one's answer


def reader(staff: Staff) -> finding.Reader:
    return finding.Reader(f"the staff of {staff.operator_id or 'the platform'}", staff.operator_id, WAIT_S)


def own_id_keys(text: object) -> list[str]:
    with suppress(ValueError):
        return [Key.OWN_ID.of(UUID(str(text)))]
    return []


def restoring(view: View) -> View:
    @wraps(view)
    def patient(request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponseBase:
        show = partial(view, request, *arguments, **options)
        try:
            return finding.retrying(show, reader(staff_of(request)))
        except Archived:
            return error_page(503, "This is still being brought back from the archive. Try again in a moment.")
        except reading.Unreadable as error:
            return error_page(503, sentence(error if staff_of(request).is_platform else error.FOR_PARTNERS))
        except Refusal as refusal:
            if refusal.code is not Code.UNAVAILABLE:
                raise
            return error_page(503, sentence(refusal))

    return patient


def whole(request: HttpRequest, keys: Collection[str], show: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """A page that has every round with those keys. Raises Archived."""
    only_reads = request.method != "POST"
    with finding.in_ledger(keys, staff_of(request).operator_id, only_reads=only_reads):
        response = show()
        if keys and only_reads and isinstance(response, SimpleTemplateResponse):
            response.render()  # Its template reads the ledger too.
        return response
