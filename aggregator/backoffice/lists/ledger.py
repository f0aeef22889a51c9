"""Transactions, players' rounds and table rounds."""

from collections.abc import Callable
from datetime import datetime, time, timedelta
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from aggregator.backoffice import archived, prefixes, work
from aggregator.backoffice.access import staff_of, visible
from aggregator.backoffice.decisions import waiting
from aggregator.backoffice.lists.base import Chosen, Listing, PrefixField, Rows, choice, column, party_filters
from aggregator.backoffice.models import Staff
from aggregator.backoffice.pages import rounds, transactions
from aggregator.backoffice.pages.base import DayField
from aggregator.backoffice.pages.case import Case
from aggregator.backoffice.pages.evidence import evidence
from aggregator.backoffice.pages.replay import open_replay
from aggregator.backoffice.summaries import summarised
from aggregator.backoffice.templatetags.backoffice import badge, casino, link, money, owed, state, when
from aggregator.reconciliation import scope
from settlement.models import Table, TableRound
from wallet.ids import id_range_at
from wallet.models import Round, Transaction
from wallet.models.ledger import ANY_PENDING
from wallet.rules.records import Flag, Operation, State


def _day_filter() -> dict[str, forms.Field]:
    return {"day": DayField(scope.day, required=False)}


def _on_day(chosen: Chosen) -> Q:
    """An id carries the time of its row's creation."""
    if "day" not in chosen:
        return Q()
    days = (chosen["day"], chosen["day"] + timedelta(days=1))
    start, end = (id_range_at(datetime.combine(day, time(), timezone.get_current_timezone()))[0] for day in days)
    return Q(id__gte=start, id__lt=end)


def _badges(words: Any) -> str:
    return format_html_join(" ", "{}", ([badge(word)] for word in dict.fromkeys(words)))


def _player(round: Round, row: Round | Transaction) -> str:
    return format_html("{} <small>{}</small>", link(round, round.player), casino(row))


def _with_all_players(
    show: Callable[[HttpRequest, Case], HttpResponseBase], request: HttpRequest, round: TableRound
) -> HttpResponseBase:
    case = Case(staff_of(request), None, round)
    return archived.whole(request, case.archive_keys(), lambda: show(request, case))


@admin.register(Transaction)
class Transactions(Listing):
    slug, title = "transactions", "Transactions"
    reads_standby = True
    is_archived = True
    list_display = [
        column("Time", lambda txn: when(txn.created_at)),
        column("Operation", lambda txn: link(txn, work.operation_name(txn))),
        column("Amount", lambda txn: money(txn.amount, txn.currency)),
        column("State", state),
        column("Player", lambda txn: _player(txn.round, txn)),
        column("Game", lambda txn: txn.game.code),
        column("Code", lambda txn: txn.code or ""),
    ]

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        own = {"operation": choice(Operation), "state": choice(State), "flag": choice(Flag, "Marked", blank="")}
        return party_filters(staff) | own | _day_filter()

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = rows.filter(_on_day(chosen), **{name: chosen[name] for name in ("operation", "state") if name in chosen})
        if "flag" in chosen:
            rows = rows.filter(flags__isnull=False, flags__contains=[chosen["flag"]])
        order = ["-id"]
        if chosen.get("state") == State.PENDING:
            rows, order = rows.filter(ANY_PENDING), ["-created_at"]
        return work.with_rounds(rows.order_by(*order))

    def prepare(self, page: Rows) -> None:
        waiting.marked(page)

    def pages(self) -> dict[str, Any]:
        return {"change": transactions.show}


@admin.register(Round)
class Rounds(Listing):
    slug, title = "rounds", "Players' rounds"
    reads_standby = True
    is_archived = True
    about = "One player's part in a provider's round or a table round. A round is stale after 48 hours with no close."
    list_display = [
        column("Began", lambda round: when(round.created_at)),
        column("Player", lambda round: _player(round, round)),
        column("Game", lambda round: round.game.code),
        column("Staked", lambda round: money(round.summary.staked, round.currency)),
        column("Paid back", lambda round: money(round.summary.paid, round.currency)),
        column("Still owed", lambda round: owed(round.summary.owed, round.currency)),
        column("State", lambda round: _badges(["closed" if round.closed_at else "open", *sorted(round.summary.marks)])),
    ]

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        typed = {
            "player": PrefixField(partial(work.players_named, staff)),
            "name": PrefixField(
                partial(prefixes.beginning_with, rows=visible(staff, Round), column="provider_round_id"), "Round id"
            ),
        }
        return {"show": choice(["disputed", "stale"])} | party_filters(staff) | typed | _day_filter()

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = rows.filter(_on_day(chosen)).order_by("-id")
        if "player" in chosen:
            rows = work.newest_of_players(rows, chosen["player"].meant)
        if "name" in chosen:
            rows = rows.filter(provider_round_id__in=chosen["name"].meant)
            rows = rows.order_by("provider_round_id", "player", "operator_id", "provider_id")
        if chosen.get("show") == "stale":
            return rows.filter(work.stale_rounds(timezone.now())).order_by("closed_at", "id")
        return rows.filter(work.DISPUTED_ROUNDS).order_by("dispute__raised_at") if "show" in chosen else rows

    def prepare(self, page: Rows) -> None:
        for summary in summarised(page):
            vars(summary.round)["summary"] = summary

    def pages(self) -> dict[str, Any]:
        return {
            "change": lambda request, round: rounds.show(request, Case.of_round(staff_of(request), round)),
            "evidence": lambda request, round: evidence(Case.of_round(staff_of(request), round)),
            "replay": open_replay,
        }


@admin.register(TableRound)
class TableRounds(Listing):
    slug, title = "table-rounds", "Table rounds"
    reads_standby = True
    when_empty = "No round is waiting for staff. To find any other, search for its key or one of its players."
    list_display = [
        column("Opened", lambda round: when(round.created_at)),
        column("Round", lambda round: link(round, round.key)),
        column("Table", lambda round: round.table.entry.name),
        column("Game", lambda round: round.table.game.replace("_", " ")),
        column("State", lambda round: _badges([round.state_at(timezone.now()), *work.marks_of(round)])),
        column("Voids itself at", lambda round: when(round.void_at) if work.marks_of(round) else ""),
    ]

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        tables = Table.objects.order_by("entry__code").values_list("entry__code", flat=True)
        if staff.is_platform:
            return {"show": choice(["waiting", *work.TABLE_ROUNDS]), "table": choice(tables)} | _day_filter()
        return {"show": choice(work.TABLE_ROUNDS, blank="All that wait")}

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = rows.filter(_on_day(chosen)).prefetch_related("table__entry")
        if "table" in chosen:
            rows = rows.filter(table=Table.objects.get(entry__code=chosen["table"]))
        # To list all of one operator's, each table round would have to be looked up among its players' rounds.
        if "show" in chosen or not staff.is_platform:
            return rows.filter(work.TABLE_ROUNDS.get(chosen.get("show", ""), work.ANY_TABLE_ROUND)).order_by(
                "created_at"
            )
        return rows.order_by("-id")

    def pages(self) -> dict[str, Any]:
        return {
            "change": partial(_with_all_players, rounds.show),
            "evidence": partial(_with_all_players, lambda _, case: evidence(case)),
            "cards": rounds.type_cards,
        }
