import re

import jsonschema
import msgspec
import pytest
from openapi_spec_validator import validate
from playwright.sync_api import expect
from starlette.routing import Route, WebSocketRoute

from aggregator.asgi import application
from aggregator.reference.document import Clash, openapi
from aggregator.reference.endpoints import CHAPTERS
from aggregator.urls import urlpatterns
from tests.support.commands import ROOT
from tests.support.partners import send
from wallet.errors import Code
from wallet.protocol.reference import Chapter, Endpoint

PATIENCE_MS = 120_000  # Swagger UI takes seconds to draw the page, and far longer beside the other tests.


def test_it_is_valid_openapi_and_has_every_route_that_partners_call(web):
    served = send("GET", f"{web.url}/docs/openapi.json").json
    routes = [route.path for route in application.routes if isinstance(route, Route | WebSocketRoute)]
    routes += ["/" + str(url.pattern).lstrip("^") for url in urlpatterns]

    def shapes(paths):
        return {
            re.sub(r"\(\?P[^)]*\)|<[^>]*>|\{[\w:]+\}", "*", path.removesuffix(r"\Z"))
            for path in paths
            if re.match(r"/(?!docs|static|admin)\w[^/]*/.", path)
        }

    validate(served)
    assert shapes(served["paths"]) == shapes(routes) - {"/ingest/v1/ws"}


def test_each_error_code_comes_with_its_meaning_whether_money_moved_and_what_to_do(web):
    served = send("GET", f"{web.url}/docs/openapi.json").json
    of_a_bet = served["paths"]["/provider/v1/bet"]["post"]["responses"]

    def explained(text):
        return set(re.findall(r"^\| (?:\d{3} )?`(\w+)` (?:\| [^|]+\. ){3}\|$", text, re.MULTILINE))

    assert explained(served["info"]["description"]) == set(Code)
    assert explained(of_a_bet["503"]["description"]) == {"PENDING", "UNAVAILABLE"}
    assert "INSUFFICIENT_FUNDS" in explained(of_a_bet["4XX"]["description"])
    assert "Croupier returns whatever the wallet took" in of_a_bet["424"]["description"]
    feed = "".join(path.read_text() for path in (ROOT / "ingest").glob("*.py"))
    nacks = set(re.findall(r'(?:EventRejected\(\s*|code=)(?:"|Code\.)([A-Z_]+)', feed))
    assert explained(served["paths"]["/ingest/v1/events"]["post"]["responses"]["200"]["description"]) == nacks


def test_the_streams_real_rows_and_refusal_are_as_it_describes_them(world, studio, dealer, stream):
    served, listener = openapi(), stream.join()
    answers = served["paths"]["/api/v1/stream"]["get"]["responses"]
    dealer.open()
    studio.player().bet()
    stream.news(listener)
    rows = {channel: list(by_id.values()) for channel, by_id in listener.state.items()}
    refusal = send("GET", f"{world.web.url}/api/v1/stream?api_key=wrong")

    assert [channel for channel in rows if rows[channel]] == list(rows) != []
    for status, body in (200, rows), (refusal.status, refusal.json):
        [content] = answers[str(status)]["content"].values()
        jsonschema.validate(body, content["schema"] | {"components": served["components"]})


def test_the_address_that_up_prints_leads_to_it(web):
    assert send("GET", web.url).body == send("GET", f"{web.url}/docs/").body


class TestClashes:
    def with_one_more(self, *endpoint, **more):
        return openapi([*CHAPTERS, Chapter("New", "", {}, [Endpoint(*endpoint, "Do it", {200: dict}, **more)])])

    def test_a_call_cannot_be_described_twice(self):
        with pytest.raises(Clash, match="POST /provider/v1/bet is described twice"):
            self.with_one_more("POST", "/provider/v1/bet")

    def test_two_paths_cannot_share_an_operation_id(self):
        with pytest.raises(Clash, match="provider_v1_round_close is described twice"):
            self.with_one_more("POST", "/provider/v1/round/close")

    def test_a_second_method_at_a_path_stands_beside_the_first(self):
        methods = self.with_one_more("POST", "/api/v1/games")["paths"]["/api/v1/games"]

        assert [described["operationId"] for described in methods.values()] == ["api_v1_games", "api_v1_games_post"]

    @pytest.mark.parametrize("name", ["Bet", "FeedEnvelope"])
    def test_a_second_type_cannot_take_a_published_name(self, name):
        with pytest.raises(Clash, match=name):
            self.with_one_more("POST", "/new", body=msgspec.defstruct(name, [("stake", int)]))


def test_a_browser_shows_it_and_asks_nothing_of_any_other_host(web, browser):
    page, asked, errors = browser.new_page(), [], []
    page.set_default_timeout(PATIENCE_MS)
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))

    page.goto(f"{web.url}/docs")
    page.get_by_text("2bbdab9dd092c972784c874368428c56aa27af0f801c3a84da951ee2b52ce765").wait_for()
    page.get_by_role("link", name="/provider/v1/bet", exact=True).click()

    page.get_by_text("The provider's own, unique across all four operations").first.wait_for()
    page.get_by_text("{wallet_url}/rollback").wait_for()
    assert [url for url in asked if not url.startswith((web.url, "data:"))] == errors == []
    page.close()


def test_on_a_phone_an_error_is_read_without_scrolling_sideways(web, browser):
    page = browser.new_page(viewport={"width": 390, "height": 700})
    page.set_default_timeout(PATIENCE_MS)
    page.goto(f"{web.url}/docs/#/Providers/provider_v1_bet")

    advice = page.locator(".responses-table").get_by_text("Do not play the round. You need not").bounding_box()

    assert 0 < advice["x"] < advice["x"] + advice["width"] < 390
    page.close()


def test_a_link_to_one_call_opens_it_in_a_new_tab_and_in_one_that_is_open(web, browser):
    page = browser.new_page()
    page.set_default_timeout(PATIENCE_MS)

    def expect_open(summary):
        call = page.locator(".opblock.is-open", has_text=summary)
        expect(call.locator(".opblock-summary")).to_be_in_viewport(timeout=PATIENCE_MS)
        expect(call.locator(".responses-table")).to_be_visible(timeout=PATIENCE_MS)

    page.goto(f"{web.url}/docs/#/Client%20API/api_v1_live_bets")
    expect_open("Bet at a table")
    page.goto(f"{web.url}/docs/#/Providers%27%20reads/provider_v1_transactions_id")
    expect_open("by the provider's id")
    for link, summary in {
        "a bet": "/provider/v1/bet",
        "a launch": "Launch a game",
        "the calls to its wallet": "Native wallet: Take a stake",
        "the live stream": "as Server-Sent Events",
        "its events": "Report events",
    }.items():
        page.get_by_role("link", name=link, exact=True).click()
        expect_open(summary)
    page.close()
