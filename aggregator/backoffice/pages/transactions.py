from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from aggregator.backoffice import held_wins, work
from aggregator.backoffice.access import staff_of
from aggregator.backoffice.decisions import proposals, remedies, steps, waiting
from aggregator.backoffice.models import Right
from aggregator.backoffice.pages.base import page
from wallet.configuration import configuration
from wallet.models import Transaction
from wallet.rules.records import Flag

SHOWN_ATTEMPTS = 50


def show(request: HttpRequest, txn: Transaction) -> HttpResponse:
    if request.method == "POST":
        return try_now(request, [txn])
    proposals.end_outdated(waiting.remedies_for([txn.id]))
    proposal = waiting.remedy_of_each([txn]).get(str(txn.id))
    root = txn.root_id or txn.id
    family = Transaction.objects.filter(id=root) | Transaction.objects.filter(root=root)
    refused = work.with_doubts(Transaction.objects.filter(work.REFUSED, id=txn.id)).first()
    return page(
        request,
        "transaction",
        f"{work.operation_name(txn).capitalize()} of {txn.round.player}",
        txn=txn,
        attempts=txn.attempt_log.order_by("-number")[:SHOWN_ATTEMPTS],
        kin=waiting.marked(work.with_rounds(family.exclude(id=txn.id).order_by("created_at")[:SHOWN_ATTEMPTS])),
        proposal=proposal,
        hold=held_wins.what_to_weigh([txn]).get(txn.id),
        is_large=Flag.LARGE in (txn.flags or ()),
        warnings=remedies.warnings_about(refused) if refused else [],
        may_remedy=staff_of(request).may(Right.REMEDY)
        and not proposal
        and not (refused and vars(refused)["has_rollback"]),
        why_not_reissued=refused and remedies.why_not_reissued(refused, configuration.reload()),
    )


def try_now(request: HttpRequest, txns: list[Transaction], remark: str = "") -> HttpResponse:
    steps.try_now(staff_of(request, Right.REMEDY), txns)
    text = f"{len(txns):,} chosen. Each is being tried now, unless it waits for another in its round. {remark}"
    messages.success(request, text)
    return redirect(request.get_full_path())
