"""The fields of a party's form that only some dialects have."""

import pytest
from playwright.sync_api import expect

from aggregator.backoffice.models import AuditEntry
from aggregator.provisioning.dialect_keys import OF_PROVIDERS, settings_in
from tests.support.browser import log_in
from tests.support.hub88 import key_of
from tests.support.office import PASSWORD
from wallet.models import Operator, Provider

LIVE_STUDIO = {"dialect": "evolution", "allowed_ips": "192.0.2.1", "login": "casino", "api_token": "hunter2"}


@pytest.fixture
def open_form(office):
    chief = office.clerk("admin")
    return lambda section="providers", code="spinworks": chief.get(f"{section}/").click(code)


def stored():
    return Provider.objects.get(code="spinworks").settings


def shown(page):
    names = (field["name"] for field in page.main.select("[data-dialects]:not([hidden]) [name]"))
    return [name for name in names if name in settings_in(OF_PROVIDERS)]


def test_settings_are_shown_checked_and_kept_only_for_their_dialect(open_form):
    assert shown(open_form()) == []

    refused = open_form().submit("Save", dialect="pragmatic", api_url="https://api.example", api_token="ignored")

    assert shown(refused) == ["login", "free_round_wins"]
    assert refused.errors() == {
        "login": "Is required, for the calls to api_url.",
        "free_round_wins": "Is required by the pragmatic dialect.",
    }
    refused.submit("Save", login="casino", free_round_wins="bonusWin")
    open_form().submit("Save", name="Spinworks Ltd")
    assert stored() == {"login": "casino", "free_round_wins": "bonusWin"}
    assert open_form().submit("Save", login="").errors().keys() == {"login"}
    open_form().submit("Save", dialect="native")
    assert stored() == {}


def test_a_secret_setting_is_never_shown_or_logged_and_is_kept_when_left_empty(open_form):
    refused = open_form().submit("Save", **LIVE_STUDIO | {"allowed_ips": ""})
    assert "Type it again" in refused
    pages = [refused, refused.submit("Save", **LIVE_STUDIO), open_form().submit("Save", login="other"), open_form()]

    assert stored() == {"login": "other", "api_token": "hunter2"}
    log = " ".join(AuditEntry.objects.values_list("text", flat=True))
    assert "api_token: a new secret" in log
    assert "hunter2" not in log + "".join(page.response.text for page in pages)
    assert "environment" in open_form().submit("Save", api_token="env:SECRET_KEY").errors()["api_token"]
    open_form().submit("Save", remove_api_token="on")
    assert stored() == {"login": "other"}


def test_a_table_by_currency_has_a_line_for_each(open_form):
    tables = {"bet_levels": "EUR 0.10, 0.20\r\nJPY: 10", "minor_unit_digits": "BTC 8"}
    refused = open_form().submit("Save", dialect="softswiss", bet_levels="EUR 0,10", minor_unit_digits="BTC eight")
    assert refused.errors()["bet_levels"].startswith("In the line for EUR: must be")
    assert refused.errors()["minor_unit_digits"] == "In the line for BTC: must be a whole number."
    assert refused.submit("Save", bet_levels="EUR 1\nEUR 2", minor_unit_digits="BTC 8 2").errors() == {
        "bet_levels": "EUR is given twice.",
        "minor_unit_digits": "“BTC 8 2” must be written like EUR 2.",
    }

    refused.submit("Save", **tables)
    open_form().submit("Save", name="Spinworks Ltd")

    assert stored() == {"bet_levels": {"EUR": ["0.10", "0.20"], "JPY": ["10"]}, "minor_unit_digits": {"BTC": 8}}
    assert "bet_levels" not in AuditEntry.objects.latest("id").text


def test_an_operators_number_and_public_key_are_checked_and_kept(open_form):
    public_key = key_of("lucky").public
    open_form("operators", "lucky").submit("Save", dialect="hub88", operator_id="7", public_key=public_key)
    open_form("operators", "lucky").submit("Save", name="Lucky Ltd")

    refused = open_form("operators", "royal").submit("Save", dialect="hub88", operator_id="7", public_key="rubbish")

    assert Operator.objects.get(code="lucky").settings == {"operator_id": 7, "public_key": public_key}
    assert refused.errors().keys() == {"operator_id", "public_key"}


def test_choosing_a_dialect_shows_its_settings_at_once(world, office, browser):
    page = log_in(browser, world.web.url, office.hire("admin"), PASSWORD)
    page.goto(f"{world.web.url}/admin/providers/add/")
    page.get_by_label("Code").fill("acme")
    dialect, token, wins = (page.locator(f"[name={name}]") for name in ("dialect", "api_token", "free_round_wins"))

    dialect.select_option("evolution")
    token.fill("left behind")
    expect(wins).to_be_hidden()
    expect(page.get_by_label("Its public key")).to_be_hidden()
    dialect.select_option("pragmatic")
    expect(token).to_be_hidden()
    wins.select_option("result")
    page.get_by_role("button", name="Save").click()

    expect(page.get_by_text("Copy it now")).to_be_visible()
    assert Provider.objects.get(code="acme").settings == {"free_round_wins": "result"}
    page.context.close()
