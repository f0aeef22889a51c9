"""One box for a player, a round key, or anybody's id. Each is matched whole, so that each is one probe of an index."""

from contextlib import suppress
from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from aggregator.backoffice import work
from aggregator.backoffice.access import staff_of, visible
from aggregator.backoffice.pages.base import page
from aggregator.backoffice.pages.summaries import summarised
from settlement.models import TableRound
from wallet.models import Round, Transaction

SHOWN_ROWS = 20


def search(request: HttpRequest) -> HttpResponse:
    staff, typed = staff_of(request), request.GET.get("q", "")
    text = typed.strip()
    texts = {typed, text}  # A pasted id often brings a space along, and an id may have one of its own.
    our_id = Q(pk__in=[])
    with suppress(ValueError):
        our_id = Q(id=UUID(text))
    table, _, key = text.partition("/")
    dealt = visible(staff, TableRound).filter(our_id | Q(key__in=[*texts, key])).select_related("table__entry")
    rounds = visible(staff, Round)
    # Ordered by time and not by id, so that the planner is never tempted to walk the whole primary key.
    named_rounds = rounds.filter(our_id | Q(provider_round_id__in=texts)).order_by("-created_at")[:SHOWN_ROWS]
    txns = visible(staff, Transaction).filter(our_id | Q(provider_transaction_id__in=texts))
    played = work.newest_of_player(rounds, text)[:SHOWN_ROWS]
    return page(
        request,
        "search",
        "Search",
        query=text,
        table_rounds=[round for round in dealt if round.key != key or key in texts or str(round.table) == table],
        played=summarised(played),
        rounds=summarised(named_rounds),
        txns=work.with_rounds(txns.order_by("-created_at")[:SHOWN_ROWS]),
    )
