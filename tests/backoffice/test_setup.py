from dataclasses import replace

import pytest
from django.db import connection

from aggregator.backoffice.models import Staff
from aggregator.backoffice.provision import store_with_staff
from aggregator.provisioning.file import BadFile, checked
from ingest.models import Source
from tests.support.partners import Partner, launch, send
from tests.support.world import provision
from wallet.configuration import configuration
from wallet.models import Operator, Provider

HOME = "/admin/"


@pytest.fixture
def chief(office):
    return office.clerk("admin")


def shown_once(page):
    secret = page.main.select_one("#secret").text
    assert secret not in page.click("I have copied it").response.text
    assert secret not in page.clerk.get("audit/").response.text
    return secret


def test_an_operator_a_provider_and_a_game_made_in_forms_carry_a_bet(world, chief, wallet):
    casino = chief.get("operators/add/").submit(
        "Save", code="new-casino", wallet_url=f"{wallet.url}/wallet", currencies="EUR, JPY"
    )
    secrets = [shown_once(casino), shown_once(chief.get("providers/add/").submit("Save", code="new-studio"))]
    chief.get("games/add/").submit("Save", code="new-reels", provider="new-studio")
    casino.click("I have copied it").submit("Add a secret", secret="lucky-secret").submit("Put first")
    configuration.reload()

    operator = Partner(world.web.url, "X-Operator-Id", "new-casino", secrets[0])
    provider = Partner(world.web.url, "X-Provider-Id", "new-studio", secrets[1])

    assert launch(operator, provider, "new-reels").bet().status == 200
    assert secrets[0] not in str(connection.cursor().execute("SELECT * FROM wallet_operator").fetchall())


def test_a_secret_is_rotated_with_no_call_refused(chief, operator):
    added = chief.get("operators/").click("lucky").submit("Add a secret")
    renewed = replace(operator, secret=shown_once(added))
    configuration.reload()
    assert [partner.get("/api/v1/games").status for partner in (operator, renewed)] == [200, 200]

    added.click("I have copied it").submit("Put first").submit("Remove")
    configuration.reload()

    assert [partner.get("/api/v1/games").status for partner in (operator, renewed)] == [401, 200]


@pytest.mark.parametrize(
    ("section", "row"),
    [
        ("operators", "lucky"),
        ("providers", "spinworks"),
        ("games", "blackjack"),
        ("sources", "one"),
        ("tables", "bac-1"),
    ],
)
def test_saving_a_form_as_it_stands_changes_nothing(world, studio, chief, section, row):
    def stored():
        tables = ("wallet_game", "settlement_table", "settlement_paytable", "settlement_feed")
        rows = [sorted(map(str, connection.cursor().execute(f"SELECT * FROM {table}").fetchall())) for table in tables]
        return rows, [list(model.objects.order_by("id").values()) for model in (Operator, Provider, Source)]

    before = stored()

    assert "Saved" in chief.get(f"{section}/").click(row).submit("Save")
    assert stored() == before


@pytest.mark.parametrize(
    ("section", "fields", "blamed"),
    [
        ("operators", {"code": "lucky", "wallet_url": "http://x", "currencies": "EUR"}, "code"),
        ("operators", {"code": "a b", "wallet_url": "http://x", "currencies": "EUR"}, "code"),
        ("operators", {"code": "n", "wallet_url": "ftp://x", "currencies": "EUR"}, "wallet_url"),
        ("operators", {"code": "n", "wallet_url": "http://x", "currencies": "euro!"}, "currencies"),
        ("operators", {"code": "n", "wallet_url": "http://x", "currencies": "EUR", "time_zone": "Mars"}, "time_zone"),
        ("providers", {"code": "live"}, "code"),
        ("sources", {"code": "n", "allowed_ips": "nowhere"}, "allowed_ips"),
        ("games", {"code": "bac-1"}, "code"),
        ("tables", {"code": "blackjack"}, "code"),
        ("staff", {"username": "platform-admin"}, "username"),
    ],
)
def test_a_form_says_which_field_is_wrong(chief, section, fields, blamed):
    page = chief.get(f"{section}/add/").submit("Save", **fields)

    assert [field["name"] for field in page.main.select("[aria-invalid]")] == [blamed], page


def test_an_unbound_stream_is_listed_and_bound_to_a_new_table(world, studio, chief):
    studio.dealer("B999").open()
    limits = {"limits-0-currency": "EUR", "limits-0-min": "1", "limits-0-max": "20"}
    assert "Saved" in chief.get("tables/add/").submit("Save", code="bac-9", **limits)

    chief.get("streams/", show="unbound").click("Bind it").submit("Bind", table="bac-9")
    world.web.sweep("bindings")
    configuration.reload()

    assert studio.player(table="bac-9").bet().status == 200
    assert studio.player(table="bac-9").bet(banker="21").status != 200
    assert chief.get("streams/", show="unbound").rows() == []


def test_a_change_is_audited_with_what_it_was(chief):
    chief.get("operators/").click("lucky").submit("Save", deadline_ms="5000")

    assert "changed operator lucky. deadline_ms: 3000 to 5000" in chief.get("audit/")


def test_an_operators_admin_issues_a_stream_key_that_reads_the_lobby_and_nothing_else(world, office):
    casino = office.clerk("admin", "lucky")
    assert "Select a valid choice" in casino.get("keys/add/").submit("Save", name="lobby", operator="royal")
    issued = casino.get("keys/add/").submit("Save", name="lobby")
    key = shown_once(issued)

    def status(path, key):
        return send("GET", f"{world.web.url}/api/v1/{path}", headers={"Authorization": f"Bearer {key}"}).status

    assert [status(path, key) for path in ("tables", "odds", "transactions")] == [200, 200, 401]
    assert send("GET", f"{world.web.url}/api/v1/tables?api_key={key}").status == 200
    new_key = shown_once(issued.click("I have copied it").submit("Replace the key"))
    assert (status("tables", key), status("tables", new_key)) == (401, 200)


def test_an_account_is_made_reset_and_disabled(office, chief):
    made = chief.get("staff/add/").submit("Save", username="newcomer", operator="lucky")
    newcomer, form = office.visitor(), made.click("I have copied it")
    assert newcomer.log_in("newcomer", shown_once(made)).path == HOME

    password = shown_once(form.submit("Reset the password"))
    assert newcomer.get().path != HOME
    assert newcomer.log_in("newcomer", password).path == HOME

    form.submit("Save", is_active=[])
    assert newcomer.get().path != HOME


def test_an_admin_cannot_change_their_own_account(chief):
    assert "Only another admin" in chief.get("staff/").click(chief.name).submit("Save", role="support")


def test_provisioning_again_changes_a_role_and_keeps_the_password(office):
    name = office.hire("support")

    provision({"staff": [{"username": name, "password": "a different password", "role": "finance"}]})

    assert office.visitor().log_in(name).path == HOME
    assert Staff.objects.get().role == "finance"


@pytest.mark.parametrize(
    ("account", "cause"),
    [
        ({}, r"staff\[0\].password: is required"),
        ({"password": "short"}, r"staff\[0\].password"),
        ({"password": "long enough to pass", "operator": "nobody"}, "there is no operator nobody"),
        ({"password": "long enough to pass", "role": "boss"}, r"staff\[0\].role"),
    ],
)
def test_a_provisioned_account_that_is_wrong_is_refused_with_its_place(database, account, cause):
    with pytest.raises(BadFile, match=cause):
        store_with_staff(checked({"staff": [{"username": "someone", "role": "admin"} | account]}))


def test_a_form_that_has_gone_stale_undoes_nothing(office, chief):
    office.hire(name="leaver")
    page = chief.get("staff/").click("leaver")
    Staff.objects.filter(username="leaver").update(is_active=False)

    answer = page.submit("Save", role="finance")

    assert "changed after you opened it" in answer
    assert Staff.objects.filter(username="leaver", role="support", is_active=False).exists()
    assert "Saved account leaver" in answer.submit("Save", role="finance")


def test_two_usernames_cannot_differ_only_in_their_capitals(office, chief):
    office.hire(name="anna")

    assert "already in use" in chief.get("staff/add/").submit("Save", username="Anna")
    with pytest.raises(BadFile, match="differs only in its capitals"):
        office.hire(name="ANNA")
