"""Every page, as every role."""

import re
import threading
from datetime import date, timedelta
from decimal import Decimal
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.contrib import admin
from django.db import DatabaseError, connection, transaction
from django.db.backends.utils import CursorWrapper
from django.urls import URLResolver, resolve
from django.utils import timezone

from aggregator.backoffice.models import AuditEntry, Proposal
from aggregator.billing import issuing
from ingest.models import Message
from tests.backoffice.test_campaigns import terms
from tests.support import billing
from tests.support.office import PASSWORD
from tests.support.promotions import FREE_ROUNDS
from tests.support.studio import UNSOUND
from tests.support.wallet import fail, refuse
from tests.support.world import provision
from wallet.models import Attempt, Transaction

HOSTILE = "<u>x</u>\"'"
ROLES = [(role, operator) for operator in (None, "lucky") for role in ("admin", "support", "finance")]
FINANCE = "report statement jobs month-end invoices contracts"
LINKS = re.compile(r'''<a\s(?:[^>"]|"[^"]*")*?(?<![:\w-])href="([^"]*)"''')
SECRETS = re.compile(rf"\w+-secret\b|{PASSWORD}|md5\$|gAAAA")
CSRF_TOKEN = re.compile(r'(?<=name="csrfmiddlewaretoken" value=")\w{64}')  # Its random letters may spell a name.
BINARY_FILES = (".xlsx", "/pdf/", "/workbook/")
FEBRUARY = date(2027, 2, 1)
OF_THE_OTHER_OPERATOR = re.compile("royal|bob")


def bill(world, n):
    """February is closed. Each operator has an invoice, and so has a provider. Another provider has a draft."""
    if n == 1:
        world.advance(days=-10)
        billing.spin(world, "10", player="ann")
        billing.spin(world, "10", player="bob", operator="royal", provider="cardhouse")
        billing.go_to(world, timezone.now() + timedelta(days=10))
        billing.close(world, FEBRUARY)
        for code in ("lucky", "royal", "spinworks", "cardhouse"):
            billing.sign(code, **{"from": "2027-02", "address": HOSTILE})
            issuing.adjust(billing.party(code), FEBRUARY, Decimal(5), HOSTILE)
        first, *_ = [billing.issue(code, FEBRUARY) for code in ("lucky", "royal", "cardhouse")]
        issuing.credit(first.number, HOSTILE)
    else:
        billing.sign("lucky")
        billing.issue("lucky", FEBRUARY)


def fill(office, dealer, promotions, n):
    """Some of every kind of record, for two operators, with markup in whatever a user may name."""
    world, studio = office.world, office.studio
    bill(world, n)
    players = (f"ann{HOSTILE}{n}", "lucky", "player"), (f"bob{n}", "royal", "banker")
    office.disputed_round(dealer, f"d{n}", players)
    dealer.send("round.correct", {"rev": 3, "complete": True, "result": UNSOUND, "reason": HOSTILE}, f"d{n}")
    office.disputed_round(dealer, f"bob-only{n}", players[1:])
    dealer.open(f"h{n}")
    if n > 1:  # for one more kind of alert
        studio.player().bet(key=f"h{n}")
        dealer.result(UNSOUND, f"h{n}")
    studio.dealer(f"UNBOUND{n}").open()
    of_both = [str(office.refused_win(player, operator, id=f"{player}-prize").id) for player, operator, _ in players]
    for player, operator, _ in players:
        win = office.refused_win(player, operator, id=f"{player}-win")
        seat = world.seat(player, operator=operator)
        seat.bet(round_id=player)
        for _ in range(n):
            world.wallets[operator].script("win", fail)
            seat.win(round_id=player)
        world.wallets[operator].script("bet", refuse(message=HOSTILE))
        seat.bet(round_id=f"{player}-refused")
        boss = office.clerk("admin", operator, f"{operator}-boss{n}")
        boss.find(player, player).submit("Raise a dispute", reason=f"{player} {HOSTILE}")
        boss.find(player, f"bac-1/d{n}").submit("Add a note", reason=f"{player} {HOSTILE}")
        boss.get(f"transactions/{win.id}/").click("Reissue").submit("Ask for approval", reason=f"{player} {HOSTILE}")
        boss.get("keys/add/").submit("Save", name=f"{operator}-key{n}")
        boss.get("report/").submit("Make the report")
    games = [{"code": "gold-reels", "free_rounds": True}]
    world.configure("spinworks", api_url=promotions.provider.url, games=games)
    for player, operator, _ in players:
        asked = promotions.terms(player, player=player, campaign=player)
        assert world.operators[operator].post(FREE_ROUNDS, asked).status == 201
        world.seat(player, operator=operator).bet(round_id=f"{player}-told", details=HOSTILE)
        world.operators[operator].post("/api/v1/players/block", {"player": player, "reason": HOSTILE})
    world.configure("lucky", name=HOSTILE, brands=[{"code": "uk", "name": HOSTILE, "blocked_games": [HOSTILE]}])
    world.configure("royal", brands=[{"code": "royal-uk"}])
    shown = {"name": HOSTILE, "studio": HOSTILE, "tags": [HOSTILE], "thumbnail_url": f"https://cdn.example/{HOSTILE}"}
    world.configure("spinworks", name=HOSTILE, games=[{"code": c, **shown} for c in ("gold-reels", f"g{n}", HOSTILE)])
    provision({"providers": [{"code": f"provider{n}", "secrets": ["another-secret"]}]})
    provision({"sources": [{"code": f"source{n}", "name": HOSTILE, "secrets": ["another-secret"]}]})
    studio.configure(f"table{n}", game="baccarat", name=HOSTILE)
    chief = office.clerk("admin", name=f"chief{n}")
    chief.find(f"d{n}").click("Void the round").submit("Ask for approval", reason=f"bob {HOSTILE}")
    ticked = {"action": "settle_outside", "index": 0, "_selected_action": of_both}
    chief.post("attention/", ticked).submit("Ask for approval", reason=f"bob {HOSTILE}")
    if n == 1:
        asked = chief.get("propose/", action="issue", month="2027-02", parties="operator:lucky,provider:spinworks")
        asked.submit("Ask for approval", reason=f"bob {HOSTILE}")
        chief.get("invoices/2/").click("Propose a credit note").submit("Ask for approval", reason=f"bob {HOSTILE}")
    world.advance(minutes=1)
    for sweep in ("alerts", "takings"):
        world.web.sweep(sweep)
    return chief


def walk(clerk, starts):
    """Follows every link. Returns the pages by their paths."""
    pages, waiting = {}, list(starts)
    while waiting:
        if (path := waiting.pop()) not in pages:
            pages[path] = page = clerk.get(path)
            if path.startswith("/admin/business/?"):  # Its filters and orders combine into thousands of pages.
                continue
            links = (urljoin(page.path, unescape(href)) for href in LINKS.findall(page.markup))
            waiting += [link.partition("#")[0] for link in links if link.startswith("/admin/")]
    return pages


def route_names(patterns):
    for pattern in patterns:
        yield from route_names(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern.name]


def kept_rows():
    return [list(model.objects.order_by("pk").values()) for model in (Transaction, Attempt, Message)]


@pytest.mark.slow  # It crawls the whole site six times.
def test_no_role_meets_an_error_a_secret_live_markup_or_another_operators_record(office, dealer, promotions):
    chief = fill(office, dealer, promotions, 1)
    statement = {"file": (f"{HOSTILE[:3]}.csv", f"transaction_id,type,amount,currency\n{HOSTILE},bet,1,EUR\n")}
    office.clerk("finance", "lucky").get("statement/").submit("Match", files=statement)
    campaign = terms(operator="royal", campaign=f"bob{HOSTILE}", games="gold-reels", players=f"bob1\nbob{HOSTILE}")
    chief.get("new-campaign/").submit("Preview", **campaign)
    office.run_jobs()
    searches = [f"/admin/search/?q={text}" for text in ("bob1", "d1", "bob-only1", "bob1-win", HOSTILE)]
    searches += [f"/admin/why-not-offered/?game={text}&casino=lucky/uk" for text in (HOSTILE, "reels")]
    searches += [f"/admin/games/many/?ids=all&change=add_tags&tags=a{HOSTILE}"]
    searches += [
        f"/admin/rounds/{office.world.recorded('bob1-win').round_id}/replay/",
        "/admin/players/?operator=lucky&name=new",
    ]
    everything = walk(chief, ["/admin/", "/admin/password/done/", "/admin/jsi18n/", *searches])
    assert {page.status for page in everything.values()} == {200}
    reached = {resolve(urlsplit(path).path).url_name for path in everything}
    assert set(route_names(admin.site.get_urls())) - reached == {"login", "logout", None}
    before = kept_rows()

    for role, operator in ROLES:
        clerk = office.clerk(role, operator)
        offered = everything if (role, operator) == ("admin", None) else walk(clerk, ["/admin/"])
        assert [path for path, page in offered.items() if page.status != 200] == [], (role, operator)
        for path in everything | offered:
            page = offered.get(path) or clerk.get(path)
            content = CSRF_TOKEN.sub("", page.response.text)
            assert page.status in (200, 403, 404), (role, operator, page)
            assert not SECRETS.search(content), (role, operator, page)
            assert "<u>" not in page.markup, (role, operator, page)
            if operator:
                echoed = any(word in path for word in ("search", "player=", "name=", "campaign="))
                shown = " ".join(page.rows("table")) if echoed else content * (not path.endswith(BINARY_FILES))
                assert not OF_THE_OTHER_OPERATOR.search(shown), (role, page)

    for path in everything:
        if re.match("/admin/(transactions|rounds|archive|audit)/", path):
            edit = {"amount": "1", "state": "cancelled", "action": "delete_selected", "_save": "", "post": "yes"}
            assert chief.post(path, edit).status < 500
            for ending in ("delete/", "change/", "history/"):
                assert chief.get(path.partition("?")[0] + ending).status == 404
    assert kept_rows() == before

    stranger = office.visitor()
    answers = (stranger.http.get(stranger.url + path, allow_redirects=False) for path in everything)
    assert {answer.headers["Location"].partition("?")[0] for answer in answers} == {"/admin/login/"}


@pytest.mark.parametrize(
    ("role", "operator", "sections"),
    [
        ("support", None, "archive"),
        ("finance", None, f"archive {FINANCE}"),
        ("admin", None, f"archive {FINANCE} keys operators providers games sources tables streams staff"),
        ("support", "lucky", ""),
        ("finance", "lucky", "report statement jobs invoices"),
        ("admin", "lucky", "report statement jobs invoices keys"),
    ],
)
def test_each_role_opens_its_own_sections(office, role, operator, sections):
    clerk = office.clerk(role, operator)
    everybodys = (
        "proposals attention pending alerts table-rounds rounds transactions audit why-not-offered campaigns grants"
    )
    slugs = {
        "report",
        "statement",
        "month-end",
        "why-not-offered",
        *(listing.slug for listing in admin.site._registry.values()),
    }

    assert {slug for slug in slugs if clerk.get(f"{slug}/").status == 200} == {*everybodys.split(), *sections.split()}


def test_finance_only_reads(office, dealer):
    office.disputed_round(dealer)
    win, clerk = office.refused_win(), office.clerk("finance")

    assert clerk.post(clerk.find("r1").url, {"step": "note", "reason": "Hello"}).status == 403
    assert clerk.post(f"transactions/{win.id}/", {}).status == 403
    assert clerk.get("propose/", action="reissue", ids=win.id).status == 403


@pytest.mark.slow  # It opens every list twice.
def test_a_list_makes_as_many_queries_for_many_rows_as_for_few(office, dealer, promotions, monkeypatch):
    statements, execute = [], CursorWrapper._execute_with_wrappers

    def counting(cursor, *arguments, **options):
        if threading.current_thread().name.startswith("ThreadPoolExecutor"):  # where Django runs a view
            statements.append(arguments[0])
        return execute(cursor, *arguments, **options)

    def measure(clerk):
        found = {}
        for listing in admin.site._registry.values():
            statements.clear()
            rows = clerk.get(f"{listing.slug}/").rows()
            found[listing.slug] = len(statements), len(rows)
        return found

    monkeypatch.setattr(CursorWrapper, "_execute_with_wrappers", counting)
    chief = fill(office, dealer, promotions, 1)
    few = measure(chief)
    fill(office, dealer, promotions, 2)
    provision(
        {"operators": [{"code": "new", "secrets": ["new-secret"], "wallet_url": "http://x", "currencies": ["EUR"]}]}
    )
    many = measure(chief)

    assert {slug: queries for slug, (queries, _) in many.items()} == {slug: q for slug, (q, _) in few.items()}
    assert all(queries > 2 for queries, _ in few.values())
    assert [slug for slug in few if not many[slug][1] > few[slug][1] > 0] == []


def test_the_database_keeps_the_record_of_who_did_what(office):
    office.refused_win()
    office.clerk().get("attention/").act_on_all("reissue").submit("Ask for approval", reason="Mended")

    for statement in [
        "UPDATE backoffice_auditentry SET text = ''",
        "DELETE FROM backoffice_auditentry",
        "TRUNCATE backoffice_auditentry",
        "UPDATE backoffice_proposal SET reason = ''",
        "DELETE FROM backoffice_proposal",
        "UPDATE backoffice_staff SET username = 'another'",
    ]:
        with pytest.raises(DatabaseError, match=r"only grows|never|ever"), transaction.atomic():
            connection.cursor().execute(statement)

    assert AuditEntry.objects.count() == 2
    assert Proposal.objects.get().reason == "Mended"


def test_a_mangled_address_is_no_server_error(office):
    clerk = office.clerk("admin")
    paths = [
        *("search/?q=%00", "search/?q=" + "x" * 5000, "search/?q=%ff", "transactions/no-id/", "archive/1e999/"),
        *("archive/" + "9" * 30 + "/", "transactions/?day=9999-12-31", "transactions/?day=0001-01-01"),
        *("transactions/?p=99999999999999999999", "transactions/?p=x", "transactions/?o=99", "transactions/?all="),
        *("transactions/?round__operator__secrets__startswith=g", "transactions/?_to_field=x", "rounds/?q=x"),
        *("transactions/?operator=nobody", "propose/", "propose/?action=settle", "propose/?action=reissue&ids=x"),
        *("propose/?action=refund", "propose/?action=void&cards=P1", "no/such/page", "autocomplete/", "operators/0/"),
        *("month-end/?month=x", "month-end/?month=1970-01", "month-end/?month=2100-12&close", "month-end/draft/"),
        *("month-end/draft/?month=2027-03&party=x", "month-end/draft/?month=1970-01&party=operator:lucky"),
        *("propose/?action=issue", "propose/?action=issue&month=2027-03&parties=,", "propose/?action=credit"),
        *("propose/?action=credit&invoice=" + "9" * 30, "invoices/x/", "invoices/" + "9" * 30 + "/pdf/"),
    ]

    assert [path for path in paths if clerk.get(path).status not in (200, 400, 404)] == []
