"""Each parser that Croupier has of its own, with sound inputs to start from, and the errors that it may raise."""

import io
import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import msgspec
import xlsxwriter
from django.core.exceptions import TooManyFieldsSent
from django.db import transaction
from django.http import QueryDict

from aggregator.backoffice.provision import store_with_staff
from aggregator.billing.rates import reading as rate_files
from aggregator.billing.rates import storing
from aggregator.catalogue import changes
from aggregator.catalogue.lists import reading as game_lists
from aggregator.client_api.launch import Launch
from aggregator.client_api.live_bet import LiveBet
from aggregator.client_api.reads import TransactionQuery
from aggregator.client_api.reports import ReportQuery
from aggregator.providers.interface import Exchange
from aggregator.providers.registry import DIALECTS as PROVIDER_DIALECTS
from aggregator.provisioning import file
from aggregator.provisioning.problems import BadFile
from aggregator.reconciliation.scope import Parties
from aggregator.reconciliation.statement.layout import By, Layout
from aggregator.reconciliation.statement.matching import match
from aggregator.reconciliation.statement.reading import Statement
from aggregator.reconciliation.statement.request import Request
from aggregator.reconciliation.statement.sheets import Unreadable, opened
from aggregator.stream.rights import Rights
from aggregator.stream.subscription import CannotResume, Subscription
from ingest import messages, pipeline
from ingest.models import Source
from settlement.games import GAMES
from settlement.games.cards import DECK
from tests.support.dialects import partner
from tests.support.hub88 import key_of
from tests.support.rates import ecb_file, zipped
from wallet.configuration import configuration
from wallet.dialects import DIALECTS
from wallet.errors import Refusal
from wallet.protocol import bodies, validation, wire
from wallet.protocol.requests import Incoming
from wallet.rules.commands import Answer

EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "parties.toml"
KIB = 1024
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Target(NamedTuple):
    parse: Callable[[bytes], object]
    seeds: list[bytes]
    errors: tuple[type[Exception], ...]
    most_bytes: int


def targets(folder):
    """Those that go on to the database do so in a transaction that is rolled back."""
    store_with_staff(file.read(EXAMPLE))
    configuration.reload()
    source, parties, path = Source.objects.get(), Parties.named("lucky", None), folder / "input"

    def feed(data):
        with transaction.atomic():
            [checked] = pipeline.receive(source, [pipeline.Batch.read(None, data)])
            if isinstance(checked, Refusal):
                raise checked
            transaction.set_rollback(_encodable(checked.answer))

    def statement(data, suffix=".csv"):
        (saved := path.with_suffix(suffix)).write_bytes(data)
        with opened(saved, "utf-8-sig") as (candidates, _):
            read = Statement(candidates, "operator", Layout())
            lines = list(read.lines())
            read.decimal_mark()
        _require_storable([(line.id, line.currency, line.player, line.other_players) for line in lines])
        if len(data) % 16 == 0:
            with match(saved, Request(parties, Layout(), tz=ZoneInfo("Pacific/Kiritimati")), lambda *_: None) as found:
                list(found.differences)

    def sums(by, data):
        path.write_bytes(data)
        with match(path, Request(parties, Layout(by=by), *_MARCH), lambda *_: None) as found:
            _require_storable([*found.notes, *(difference.transaction_id for difference in found.differences)])

    def rates(data):
        path.write_bytes(data)
        given, notes = rate_files.read_file(path)
        with transaction.atomic():
            found = storing.compare(given)
            _require_storable([*notes, *found.jump_lines(), *found.first_lines(), *given])
            storing.store(found, "a file")
            transaction.set_rollback(True)

    def game_list(data, suffix=".csv"):
        (saved := path.with_suffix(suffix)).write_bytes(data)
        listed = game_lists.read_file(saved, game_lists.Layout(), {"MBTC": "BTC"})
        with transaction.atomic():
            found = changes.compare(changes.provider_named("spinworks"), listed, retire_missing=True)
            _require_storable([*found.lines(), *found.notes, found.digest()])
            changes.store(found)
            transaction.set_rollback(True)

    def workbook(read, sheet):
        with ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, part in (parts | {SHEET: sheet}).items():
                archive.writestr(name, part)
        read(packed.getvalue(), ".xlsx")

    def provisioning(data):
        path.write_bytes(data)
        plan = file.read(path)
        with transaction.atomic():
            store_with_staff(plan)
            transaction.set_rollback(True)

    parts = _workbook_parts()
    return {
        "callbacks": Target(_callback, _CALLBACKS, (Refusal,), wire.MAX_BODY_BYTES),
        "wallet-answers": Target(_wallet_answer, _WALLET_ANSWERS, (), wire.MAX_BODY_BYTES),
        "feed-events": Target(feed, [_batch(game) for game in GAMES], (Refusal,), messages.MAX_BYTES),
        "feed-messages": Target(_feed_message, _FEED_MESSAGES, (ValueError,), messages.MAX_BYTES),
        "cursors": Target(_cursor, _CURSORS, (Refusal, TooManyFieldsSent), 64 * KIB),
        "statements": Target(statement, _STATEMENTS, (Unreadable,), 256 * KIB),
        "workbooks": Target(partial(workbook, statement), [parts[SHEET]], (Unreadable,), 256 * KIB),
        "rounds": Target(partial(sums, By.ROUND), _ROUNDS, (Unreadable,), 64 * KIB),
        "totals": Target(partial(sums, By.TOTAL), _TOTALS, (Unreadable,), 64 * KIB),
        "rates": Target(rates, _RATES, (Unreadable,), 256 * KIB),
        "game-lists": Target(game_list, _GAME_LISTS, (Unreadable,), 256 * KIB),
        "game-workbooks": Target(partial(workbook, game_list), [_games_sheet()], (Unreadable,), 256 * KIB),
        "provisioning": Target(provisioning, [EXAMPLE.read_bytes(), _more_parties()], (BadFile,), 256 * KIB),
    }


def _any_of(*readers):
    """Each reads the input. It raises only if all of them refuse it."""
    refusals = []
    for read in readers:
        try:
            _require_storable(read())
        except Refusal as refusal:
            _encodable(refusal.message)
            refusals.append(refusal)
    if len(refusals) == len(readers):
        raise refusals[0]


def _callback(data):
    """Each dialect also authenticates it, since some sign in the body, and renders whatever came of it."""
    config = configuration.current()

    def read(dialect, route):
        provider = replace(
            config.providers_by_code["spinworks"], dialect=dialect.name, settings=dialect.sandbox_settings
        )
        request = Incoming("POST", route.path.format(provider="spinworks"), {}, data, "")
        with suppress(Refusal):
            dialect.authenticate(request, config.updated([], [provider], [], []))
        try:
            return route.read(request, provider)
        except Refusal as refusal:
            dialect.render(Exchange(route, request, provider), Answer.of_refusal(refusal))
            raise

    _any_of(
        *(partial(read, dialect, route) for dialect in PROVIDER_DIALECTS.values() for route in dialect.routes),
        *(lambda shape=shape: bodies.read(wire.Fields.parse(data), shape) for shape in (Launch, LiveBet)),
    )


def _wallet_answer(data):
    for dialect in DIALECTS.values():
        for status in (200, 402):
            _require_storable(dialect.reply(SimpleNamespace(instruction=None), status, data))


def _feed_message(data):
    document = messages.parse(data)
    read = validation.convert(document, messages.Hello) if "source" in document else messages.read_heartbeat(document)
    _require_storable(list(read.tables))


def _cursor(data):
    query = QueryDict(data)
    with suppress(CannotResume):
        _SUBSCRIPTION.position(query.get("from_seq", ""))
    _any_of(
        *(
            lambda shape=shape: bodies.read(wire.Fields(query.dict()), shape)
            for shape in (TransactionQuery, ReportQuery)
        )
    )


def _require_storable(value):
    """What a parser lets through goes on to PostgreSQL."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    if isinstance(value, list | tuple):
        for item in value:
            _require_storable(item)
    assert not (isinstance(value, str) and _UNSTORABLE.search(value)), f"it let {value!a:.60} through"
    assert not isinstance(value, Decimal) or (value.is_finite() and len(f"{value:f}") < 70), f"it let {value} through"


def _encodable(answer):
    return bool(msgspec.json.encode(answer))


def _json(**fields):
    return json.dumps(fields).encode()


def _batch(game):
    cards, result = GAMES[game].deal(iter(DECK[::2]).__next__)
    stated = {"rev": 1, "complete": True, "result": msgspec.to_builtins(result), "reason": "a misread"}
    told = [
        ("round.open", {"closesAt": "2027-03-01T12:00:15Z", "betSeconds": 15}),
        ("round.close", {}),
        *(("round.card", {"position": position, "card": card}) for position, card in list(cards.items())[:1]),
        ("round.result", stated),
        ("round.correct", stated | {"rev": 2}),
        ("round.cancel", {"reason": "a misdeal"}),
        ("table.snapshot", {"gap": True}),
    ]
    common = {
        "v": 1,
        "table": "B001" if game == "baccarat" else game,
        "ts": "2027-03-01T12:00:00.250+01:00",
        "game": game,
    }
    events = [
        common | {"type": type, "seq": n + 1, "prev": n, "roundKey": "r1", "shoe": 7, "data": data}
        for n, (type, data) in enumerate(told)
    ]
    return _json(events=events)


def _workbook_parts():
    with xlsxwriter.Workbook(packed := io.BytesIO(), {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["transaction_id", "type", "amount", "currency", "player", "time"])
        sheet.write_row(1, 0, [12345, "bet", 2.5, "EUR", 7])
        sheet.write(1, 5, 46447.5, book.add_format({"num_format": "yyyy-mm-dd hh:mm"}))
        sheet.write_row(2, 0, ["w1", "win", "1,234.50", "EUR", "ann", "2027-03-01"])
    with ZipFile(packed) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _games_sheet():
    """With its text in place, as in the workbook whose other parts it is given."""
    with xlsxwriter.Workbook(packed := io.BytesIO(), {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Game ID", "Name", "RTP", "Released", "Demo", "Restricted Countries"])
        sheet.write_row(1, 0, [1000, 777, 0.965, 46447, True, "US, France"])
        sheet.write_row(2, 0, ["gold-reels", "Gold", "96,5 %"])
    with ZipFile(packed) as archive:
        return archive.read(SHEET).replace(b"</sheetData>", b'</sheetData><mergeCell ref="F2:F3"/>')


def _more_parties():
    return f"""
[[operators]]
code = "royal"
secrets = ["a-secret"]
wallet_url = "https://wallet.example:8443/api"
currencies = ["EUR"]
time_zone = "Europe/Malta"
providers = ["live"]
allowed_ips = ["192.0.2.0/24", "2001:db8::1"]
deadline_ms = 5000

[[providers]]
code = "cardhouse"
dialect = "hub88"
public_key = {json.dumps(key_of("cardhouse").public)}
auto_close_after_seconds = 60

[[tables]]
code = "niu-1"
game = "niu_niu"
video_url = "wss://video.example/1"
limits = {{ BTC = {{ min = "0.0001", max = 1, places = 6 }} }}
bindings = [{{ source = "studio-one", table = "N001", priority = 2 }}]
""".encode()


SHEET = "xl/worksheets/sheet1.xml"
_SUBSCRIPTION = Subscription(Rights(1, "", "key", 1, frozenset(["odds"]), True, frozenset()), lambda _: ())
_NATIVE = {"session": "s1", "transaction_id": "t1", "round_id": 7, "amount": "2.50", "currency": "EUR"}
_CALLBACKS = [
    *(sample for name in PROVIDER_DIALECTS for sample in partner(name).PROVIDER.samples),
    _json(**_NATIVE, round_key="r1", wagers=[{"zone": "tie", "amount": 1.5}, {"zone": "player", "amount": "2"}]),
    _json(game="reels", player=7, currency="EUR", token="t", ip="2001:db8::1", language="en", return_url="https://x"),
]
_WALLET_ANSWERS = [sample for name in DIALECTS for sample in partner(name).WALLET.samples]
_FEED_MESSAGES = [
    _json(op="hello", v=1, source="one", agent="x", tables=["B001", 7], capabilities={"cards": True}),
    _json(op="heartbeat", ts="2027-03-01T12:00:00Z", tables={"B001": "ok", "D001": "down"}),
]
_CURSORS = [
    f"from_seq={_SUBSCRIPTION.cursor('0123456789ab.12.3', after_a_gap=False)}&limit=10".encode(),
    b"cursor=01a400f6-3600-7000-8000-01189514d502&from=2027-03-01T12:00:00.5%2B01:00&to=2027-03-02&state=pending&player=a",
    b"from=2027-03-01&to=2027-03-31&format=csv&section=totals&group_by=game",
]
_GAME_LISTS = [
    EXAMPLE.with_name("games.csv").read_bytes(),
    b"Games\n\nName;Code;Devices;Languages;Currencies;Tags;Released;Volatility;Lines;Image\n"
    b'Gold;="007";PC & iOS;English, pt_BR;EUR mBTC;a|b;13/01/2026;4/5;20;https://x.example/a b.png\nTotal: 1\n',
    _json(games=[{"id": "gold-reels", "rtp": 96.5, "blocked_countries": ["US-NJ"], "demo": False, "more": {"a": [1]}}]),
]
_STATEMENTS = [
    b"transaction_id,type,amount,currency,player,time\r\nb1,bet,-2.50,EUR,ann,2027-03-01T12:00:00Z\r\n"
    b'01a400f6-3600-7000-8000-01189514d502,win,"1,234.50",EUR,"o\'x",01/03/2027 12:00\r\nTotal,,1232.00,,,\r\n',
    'Konto\n\nID;Debit (€);Credit;Date;Time\n="007";1.234,50 €;;1.3.2027;12:00:05\nw1;;(0,5);1803902400;\n'.encode(),
    b"id\tkind\tvalue\tcurrency\tdate\nx1\tRoll-back\t1E-2\tbtc\t1 March 2027 1:00 PM CET\n",
    b"referenceID,type,Amount (cents),balance,status,Dr/Cr,playerID,extPlayerID,time\n"
    b"b1,B,-10,990.00,ok,DR,7,ann,Mon Mar 01 2027 13:00:00 GMT+0100 (CET)\nw1,W,250,,FAILED,CR,7,ann,\n",
]
_MARCH = date(2027, 3, 1), date(2027, 3, 31)
_ROUNDS = [
    b"Round,Player,Game,Bet,Win,Currency,Status,Time\n8841,ann,gold-reels,10.00,25.00,EUR,closed,2027-03-01 12:00\n"
    b'8841,bob,gold-reels,"1,234.50",0,EUR,failed,13/03/2027\nTotal,,,1244.50,25\n',
]
_TOTALS = [
    "März\n\nDay;Game;Bet (€);Payouts;Refunds;GGR\n13.03.2027;gold-reels;1.250,00;-5;0,5;(1)\n;;1.250,00\n".encode(),
    b"date,casino,ccy,net_cents\n2027-03-01,lucky,mBTC,-1250\n",
]
_RATES = [
    b"date,currency,rate\n2027-03-01,BTC,1.25E-05\n2027-03-02,BTC,80000\n1 March 2027,NGN,N/A\n",
    b"Rates\n\nDay;Base;Quote;Units;Rate\n13.03.2027;EUR;ngn;1;1.712,40\nSource: a bank\n",
    ecb_file({"1 March 2027": {}}, ", ").encode(),
    zipped({"eurofxref-hist.csv": ecb_file({"2027-03-02": {"USD": "N/A"}, "2027-03-01": {}})}),
]
