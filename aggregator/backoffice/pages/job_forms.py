"""What the forms that start a job share."""

import re
from collections.abc import Callable
from typing import IO, Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from aggregator.backoffice.access import one_of, staff_of, visible
from aggregator.backoffice.jobs import queue
from aggregator.backoffice.models import Job
from aggregator.backoffice.pages.base import sentence
from aggregator.backoffice.templatetags.backoffice import page_of
from wallet.errors import Refusal


def pairs_in(text: str, read: Callable[[str], tuple[str, str]]) -> list[tuple[str, str]]:
    """Of a KEY=VALUE on each line."""
    return [read(re.sub(r"\s*=\s*", "=", line.strip(), count=1)) for line in text.splitlines() if line.strip()]


def each_line(read: Callable[[str], tuple[str, str]]) -> Callable[[str], dict[str, str]]:
    return lambda text: dict(pairs_in(text, read))


def suffix_of(file_name: str) -> str:
    """The only part of an upload's name that is safe in a path."""
    suffix = re.search(r"\.[a-z]{1,8}$", file_name.lower())
    return suffix[0] if suffix else ""


def tried_before(request: HttpRequest, kind: Job.Kind) -> Job | None:
    failed = visible(staff_of(request), Job).filter(kind=kind, state=Job.State.FAILED)
    return one_of(failed, request.GET["again"]) if "again" in request.GET else None


def start(
    request: HttpRequest,
    form: forms.Form,
    kind: Job.Kind,
    title: str,
    options: dict[str, Any],
    upload: IO[bytes] | Job | None = None,
) -> HttpResponse | None:
    """Leads to the job's page. None if it is refused, which the form then says."""
    try:
        return redirect(page_of(queue.add(staff_of(request), kind, title, options, upload).id, "backoffice_job"))
    except Refusal as refusal:
        form.add_error(None, sentence(refusal))
        return None
