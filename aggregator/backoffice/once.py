"""No form acts twice. `Site.admin_view` puts every page behind `once`, so a new form needs no code for this.

Django masks the CSRF token anew for each page that it draws. So two requests with the same token and values come from
one drawing of one form: a double click, or a reload. The first is carried out, and the others get its answer.

It wraps the view and is no middleware. A browser hangs up on the first of two clicks, and Django then cancels the
middleware, while the view runs to its end.
"""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

import msgspec
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.template.response import SimpleTemplateResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from aggregator.backoffice.models import Submission

ANSWER_KEPT_FOR = timedelta(seconds=30)
KEPT_FOR = timedelta(days=7)  # longer than a login, after which a form's token is refused
MOST_WAIT_S = 15
_POLL_S = 0.05

View = Callable[..., HttpResponseBase]


class _Answer(msgspec.Struct):
    status: int
    headers: dict[str, str]
    content: bytes
    notices: list[tuple[int, str]]  # They travel in a cookie of the first answer, which the browser may have dropped.


def once(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, *arguments, **options)
        digest = _digest(request)
        if earlier := _claim(digest):
            return _answer_again(request, earlier)
        own, earlier_notices = Submission.objects.filter(digest=digest), len(_notices(request))
        try:
            response = view(request, *arguments, **options)
        except Exception:
            own.delete()  # Its transaction was rolled back.
            raise
        if _is_refusal(response):
            own.delete()
        else:
            answer = _kept(response, _notices(request)[earlier_notices:])
            own.update(answered_at=timezone.now(), location=response.get("Location", ""), answer=answer)
        return response

    return guarded


def forget_old() -> None:
    now = timezone.now()
    Submission.objects.filter(answered_at__lt=now - ANSWER_KEPT_FOR, is_erased=False).update(answer={}, is_erased=True)
    Submission.objects.filter(received_at__lt=now - KEPT_FOR).delete()


def _digest(request: HttpRequest) -> str:
    files = [(name, file.name, file.size) for name, sent in request.FILES.lists() for file in sent]
    sent = request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files
    return salted_hmac("form submission", ascii(sent), algorithm="sha256").hexdigest()


def _claim(digest: str) -> Submission | None:
    """None if this request is the one to act. Otherwise the earlier one, once it is answered or the wait is over."""
    deadline = time.monotonic() + MOST_WAIT_S
    while True:
        if (earlier := Submission.objects.filter(digest=digest).first()) is None:
            try:
                with transaction.atomic():
                    Submission.objects.create(digest=digest, received_at=timezone.now())
            except IntegrityError:
                continue
            return None
        if earlier.answered_at or time.monotonic() >= deadline:
            return earlier
        time.sleep(_POLL_S)


def _is_refusal(response: HttpResponseBase) -> bool:
    """Nothing was done, so the same form may be sent again."""
    shown = (getattr(response, "context_data", None) or {}).values()
    return response.status_code >= 400 or any(isinstance(value, BaseForm) and value.errors for value in shown)


def _kept(response: HttpResponseBase, notices: list[tuple[int, str]]) -> dict[str, Any]:
    if not isinstance(response, HttpResponse):  # a download
        return {}
    if isinstance(response, SimpleTemplateResponse):
        response.render()
        notices = []  # They are on the page.
    kept: dict[str, Any] = msgspec.to_builtins(
        _Answer(response.status_code, dict(response.items()), response.content, notices)
    )
    return kept


def _answer_again(request: HttpRequest, earlier: Submission) -> HttpResponse:
    if earlier.answered_at is None:
        messages.warning(request, "You sent this form before, and it has not finished. Check whether it took effect.")
    elif not earlier.answer or earlier.answered_at < timezone.now() - ANSWER_KEPT_FOR:
        messages.warning(request, "You have already sent this form, so nothing was done again.")
    else:
        answer, waiting = msgspec.convert(earlier.answer, _Answer), _notices(request)
        for level, text in answer.notices:
            if (level, text) not in waiting:
                messages.add_message(request, level, text)
        return HttpResponse(answer.content, status=answer.status, headers=answer.headers)
    return redirect(earlier.location or request.path)


def _notices(request: HttpRequest) -> list[tuple[int, str]]:
    """The messages that wait for the next page. They are left waiting."""
    storage: Any = messages.get_messages(request)
    waiting = [(message.level, str(message)) for message in storage]
    storage.used = False
    return waiting
