"""One box for a player, a round key, or anybody's id."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from aggregator.archive import finding, reading
from aggregator.backoffice import archived, prefixes, work
from aggregator.backoffice.access import Row, staff_of, visible
from aggregator.backoffice.decisions import waiting
from aggregator.backoffice.models import Right, Staff
from aggregator.backoffice.pages.base import page
from aggregator.backoffice.summaries import summarised
from aggregator.billing.models import Invoice
from settlement.models import TableRound
from wallet.archive_keys import Archived, Key
from wallet.errors import Refusal
from wallet.models import Player, Round, Transaction
from wallet.protocol import wire

SHOWN_ROWS = 20


def search(request: HttpRequest) -> HttpResponse:
    staff, typed = staff_of(request), request.GET.get("q", "")
    names = {typed, typed.strip()} if 0 < len(typed.strip()) <= wire.MAX_ID_LENGTH else ()
    # The archive knows only whole ids.
    keys = archived.own_id_keys(typed.strip())
    keys += [key for name in names for key in finding.transaction_keys(name, staff.operator_id)]
    of_rounds = [key for name in names for key in finding.round_keys(name)]
    is_common = finding.are_too_common(of_rounds, staff.operator_id)
    show = partial(_results, request, staff, typed, "common" if is_common else None)
    whole = finding.in_ledger(keys if is_common else keys + of_rounds, staff.operator_id)(show)
    try:
        return finding.retrying(whole, archived.reader(staff))
    except Refusal as refusal:
        return _results(request, staff, typed, "slow" if isinstance(refusal, Archived) else "unreadable")


def _results(request: HttpRequest, staff: Staff, typed: str, archive_trouble: str | None = None) -> HttpResponse:
    text = typed.strip()
    our_id = Q(pk__in=[])
    with suppress(ValueError):
        our_id = Q(id=UUID(text))

    def matching(rows: QuerySet[Row], column: str) -> list[Row]:
        """The closest first. A pasted id often brings a space along, and an id may have one of its own."""
        names = [typed, *prefixes.beginning_with(text, rows, column)]
        # Ordered by time and not by id, so that the planner is never tempted to walk the whole primary key.
        whole, begun = (
            rows.filter(condition).order_by("-created_at")[:SHOWN_ROWS]
            for condition in (our_id | Q(**{f"{column}__in": names[:2]}), Q(**{f"{column}__in": names[2:]}))
        )
        return list(dict.fromkeys([*whole, *begun]))[:SHOWN_ROWS]

    dealt, rounds = visible(staff, TableRound).select_related("table__entry"), visible(staff, Round)
    table, _, key = text.partition("/")
    keys = prefixes.beginning_with(key, dealt, "key")
    at_table = dealt.filter(key__in=keys, table__entry__code__iexact=table).order_by("key")
    players = work.players_named(staff, text)
    player = meant[0] if len(meant := prefixes.meant(text, players)) == 1 else None
    theirs, of_operator = rounds, None
    player_ids: Iterable[str] = visible(staff, Player).filter(name=player).values_list("id", flat=True)
    if identified := visible(staff, Player).filter(id=text).first():  # Another operator may have one of that name.
        player, of_operator = identified.name, identified.operator.code
        theirs, player_ids = rounds.filter(operator=identified.operator_id), [identified.id]
    return page(
        request,
        "search",
        "Search",
        query=text,
        players=[name for name in players if name != player],
        player=player,
        of_operator=of_operator,
        operators=[of_operator] if of_operator else _operators_of(staff, player),
        played=summarised(work.newest_of_players(theirs, [player])[:SHOWN_ROWS] if player else []),
        invoice=_invoice_number(staff, text),
        table_rounds=[*at_table, *matching(dealt, "key")],
        rounds=summarised(matching(rounds, "provider_round_id")),
        txns=waiting.marked(matching(work.with_rounds(visible(staff, Transaction)), "provider_transaction_id")),
        archive_trouble=archive_trouble,
        complete_from=reading.complete_from(staff.operator_id),
        played_from=player and reading.complete_from(staff.operator_id, list(map(Key.PLAYER.of, player_ids))),
    )


def _invoice_number(staff: Staff, text: str) -> int | None:
    if not (staff.may(Right.REPORT) and re.fullmatch("[0-9]{1,9}", text)):
        return None
    return visible(staff, Invoice).filter(number=int(text)).values_list("number", flat=True).first()


def _operators_of(staff: Staff, player: str | None) -> list[str]:
    found = visible(staff, Player).filter(name=player).order_by("operator__code")
    return list(found.values_list("operator__code", flat=True)) if player else []
