import re

import msgspec
import pytest
from openapi_spec_validator import validate
from starlette.routing import Route

from aggregator.asgi import application
from aggregator.reference.document import Clash, openapi
from aggregator.reference.endpoints import CHAPTERS
from aggregator.urls import urlpatterns
from tests.support.partners import send
from wallet.protocol.reference import Chapter, Endpoint


def test_it_is_valid_openapi_and_has_every_route_that_partners_call(web):
    served = send("GET", f"{web.url}/docs/openapi.json").json
    routes = [route.path for route in application.routes if isinstance(route, Route)]
    routes += ["/" + str(url.pattern).lstrip("^") for url in urlpatterns]

    def shapes(paths):
        return {
            re.sub(r"\(\?P.*|<[^>]*>|\{\w+\}", "*", path)
            for path in paths
            if re.match(r"/(?!docs|static|admin)\w[^/]*/.", path)
        }

    validate(served)
    assert shapes(served["paths"]) == shapes(routes) - {"/api/v1/stream"}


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
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))

    page.goto(f"{web.url}/docs")
    page.get_by_text("/provider/v1/bet", exact=True).click()

    page.get_by_text("The provider's own, unique across all four operations").first.wait_for()
    page.get_by_text("{wallet_url}/rollback").wait_for()
    assert [url for url in asked if not url.startswith((web.url, "data:"))] == errors == []
    page.close()
