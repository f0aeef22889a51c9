"""The sidebar: the jobs that this account may do."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest

from aggregator.backoffice.access import staff_of
from aggregator.backoffice.models import Right

# Each is the path of a page, its title and its icon.
_GROUPS = {
    "Work": [
        ("", "Home", "home"),
        ("proposals", "Approvals", "how_to_reg"),
        ("attention", "Attention", "report"),
        ("pending", "Pending", "hourglass_top"),
        ("alerts", "Alerts", "notifications"),
    ],
    "Records": [
        ("table-rounds", "Table rounds", "playing_cards"),
        ("rounds", "Players' rounds", "person"),
        ("transactions", "Transactions", "receipt_long"),
        ("why-not-offered", "Why not offered?", "help"),
        ("archive", "Feed messages", "inventory_2"),
        ("audit", "Audit log", "history"),
    ],
    "Promotions and controls": [
        ("campaigns", "Campaigns", "campaign"),
        ("grants", "Grants", "redeem"),
        ("maintenance", "Maintenance", "construction"),
        ("players", "Players", "person_search"),
    ],
    "Finance": [
        ("business", "Business", "bar_chart"),
        ("report", "Report", "monitoring"),
        ("statement", "Statement", "difference"),
        ("month-end", "Month end", "event_available"),
        ("invoices", "Invoices", "request_quote"),
        ("contracts", "Contracts", "contract"),
        ("rates", "Rates", "currency_exchange"),
        ("jobs", "Results", "folder_open"),
    ],
    "Set-up": [
        ("operators", "Operators", "storefront"),
        ("providers", "Providers", "extension"),
        ("games", "Games", "stadia_controller"),
        ("sources", "Sources", "videocam"),
        ("tables", "Tables", "table_bar"),
        ("streams", "Streams", "cable"),
        ("keys", "Stream keys", "key"),
        ("staff", "Staff", "group"),
    ],
}
_OTHER_PAGES = {
    **dict.fromkeys(["", "why-not-offered", "players"], Right.READ),
    **dict.fromkeys(["month-end", "rates"], Right.BILL),
    **dict.fromkeys(["business", "report", "statement"], Right.REPORT),
    "maintenance": Right.SET_MAINTENANCE,
}


def groups(request: HttpRequest, listings: Mapping[str, Any]) -> list[dict[str, Any]]:
    """In the shape that the theme reads."""
    staff, here = staff_of(request), request.path.split("/")[2]

    def item(slug: str, title: str, icon: str) -> dict[str, Any]:
        is_open = listings[slug].has_view_permission(request) if slug in listings else staff.may(_OTHER_PAGES[slug])
        link = f"/admin/{slug}/" if slug else "/admin/"
        return {"title": title, "icon": icon, "link": link, "active": slug == here, "has_permission": is_open}

    return [{"title": title, "items": [item(*page) for page in pages]} for title, pages in _GROUPS.items()]
