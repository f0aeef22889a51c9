"""The sample calls on the partners' pages, made for real.

A sample is an `http` block: the method and path, any JSON body, a blank line, the status, and the JSON answer.
"""

import json
import re
from dataclasses import dataclass
from http import HTTPStatus

import pytest

from tests.support.commands import ROOT
from tests.support.hub88 import key_of
from tests.support.partners import send
from tests.support.wallet import ScriptedWallet

PAGES = ROOT / "docs" / "partners"
BLOCK = re.compile(r"^```http\n(.*?)^```", re.MULTILINE | re.DOTALL)
SAMPLE = re.compile(r"(GET|POST) (\S+)\n(.*?)\n(\d{3} [^\n]+)\n(.+)", re.DOTALL)
SESSION = re.compile(r"\b[0-9a-f]{40}\b")
GENERATED = re.compile(rf"{SESSION.pattern}|\b[0-9a-f]{{32}}\b|\b[0-9a-f]{{8}}(?:-[0-9a-f]{{4}}){{3}}-[0-9a-f]{{12}}\b")


@dataclass
class Exchange:
    method: str
    path: str
    body: str
    status: str
    answer: str

    def text(self):
        """The same whatever the order and spacing of the fields."""
        body, answer = (
            json.dumps(json.loads(part), indent=1, sort_keys=True) if part else "" for part in (self.body, self.answer)
        )
        return f"{self.method} {self.path}\n{body}\n\n{self.status}\n{answer}"


def samples(page):
    return [Exchange(*SAMPLE.fullmatch(block).groups()) for block in BLOCK.findall((PAGES / page).read_text())]


def split(exchanges, prefix):
    """Those under this path, and the rest."""
    under = [exchange for exchange in exchanges if exchange.path.startswith(prefix)]
    return under, [exchange for exchange in exchanges if exchange not in under]


def status_line(status):
    return f"{status} {HTTPStatus(status).phrase}"


class Replay:
    """Each generated id on a page must stand for one real id throughout. Times are exact, as the clock stands still."""

    def __init__(self, url, wallet):
        self._url, self._real_ids, self._wallet_calls = url, {}, []
        for operation in ("balance", "bet", "win", "rollback", "round-close"):
            wallet.script(operation, *[self._record] * 20)

    def use_session(self, sample, session):
        """For a page that does not show the launch."""
        self._real_ids[SESSION.search(sample.body)[0]] = session

    def send(self, exchanges, sign):
        assert exchanges
        for sample in exchanges:
            body = GENERATED.sub(lambda id: self._real_ids.setdefault(id[0], id[0]), sample.body)
            headers = sign(sample.method, sample.path, body.encode())
            reply = send(sample.method, self._url + sample.path, body.encode(), headers)
            self._compare(sample, Exchange(sample.method, sample.path, body, status_line(reply.status), reply.body))

    def expect_at_wallet(self, exchanges):
        for sample, real in zip(exchanges, self._wallet_calls, strict=True):
            self._compare(sample, real)

    async def _record(self, request, handler):
        body, response = await request.text(), await handler(request)
        status = status_line(response.status)
        self._wallet_calls.append(Exchange(request.method, request.path, body, status, response.text))
        return response

    def _compare(self, sample, real):
        for shown, generated in zip(GENERATED.findall(sample.text()), GENERATED.findall(real.text()), strict=False):
            if generated not in self._real_ids.values():
                self._real_ids.setdefault(shown, generated)
        assert GENERATED.sub(lambda id: self._real_ids.get(id[0], id[0]), sample.text()) == real.text()


@pytest.fixture
def replay(world, wallet):
    return Replay(world.web.url, wallet)


@pytest.fixture
def hub88_wallet(world):
    with ScriptedWallet("unused", dialect="hub88") as wallet:
        url = f"{wallet.url}/wallet"
        world.configure("lucky", dialect="hub88", private_key=key_of("croupier").private, wallet_url=url)
        yield wallet


def test_a_round_from_its_launch_to_the_ledger(world, operator, replay):
    world.configure("spinworks", launch_url="https://games.example/{game}?session={session}")
    wallet_calls, client_calls = split(samples("operators.md"), "/wallet/")
    launches, reads = split(client_calls, "/api/v1/sessions")

    replay.send(launches, operator.signed)
    replay.send(samples("providers.md"), world.providers["spinworks"].signed)
    replay.expect_at_wallet(wallet_calls)
    replay.send(reads, operator.signed)


def test_bets_and_wins_in_one_call(world, seat, wallet, replay):
    replay.use_session((plays := samples("play.md"))[0], seat.session)

    replay.send(plays, world.providers["spinworks"].signed)
    world.deliver_all()

    assert str(wallet.balance()) == "107.50"


def test_a_live_bet(studio, dealer, operator, replay):
    in_time, too_late = samples("live-tables.md")
    round_key = json.loads(in_time.body)["round_key"]
    replay.use_session(in_time, studio.player().session)

    dealer.open(round_key)
    replay.send([in_time], operator.signed)
    dealer.close(round_key)
    replay.send([too_late], operator.signed)


def test_a_grant_and_a_block(promotions, operator, replay):
    replay.send(samples("promotions.md") + samples("controls.md"), operator.signed)


def test_an_erasure(world, seat, operator, replay):
    world.advance(days=1)

    replay.send(samples("erasure.md"), operator.signed)


def test_batches_of_the_feed(dealer, replay):
    replay.send(samples("feed.md"), dealer.source.signed)


def test_both_sides_of_the_hub88_dialect(world, hub88_wallet):
    world.configure("spinworks", dialect="hub88", public_key=key_of("spinworks").public)
    replay = Replay(world.web.url, hub88_wallet)
    wallet_calls, callbacks = split(samples("hub88.md"), "/wallet/")
    replay.use_session(callbacks[0], world.seat(token="login-7").session)

    replay.send(callbacks, lambda method, path, body: key_of("spinworks").signed(body))
    replay.expect_at_wallet(wallet_calls)


def test_no_other_page_has_samples():
    sampled = {page.name for page in (ROOT / "docs").rglob("*.md") if BLOCK.search(page.read_text())}

    pages = ("providers", "play", "operators", "live-tables", "feed", "hub88", "promotions", "controls", "erasure")
    assert sampled == {f"{page}.md" for page in pages}
