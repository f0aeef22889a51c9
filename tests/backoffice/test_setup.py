from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from django.db import connection
from django.utils import timezone

from aggregator.backoffice import once
from aggregator.backoffice.models import AuditEntry, Proposal, Staff, Submission
from aggregator.backoffice.provision import store_with_staff
from aggregator.provisioning.file import checked
from aggregator.provisioning.problems import BadFile
from ingest.models import Source
from settlement.models import Table
from tests.support import billing
from tests.support.office import PASSWORD
from tests.support.partners import Partner, launch, send
from tests.support.world import provision
from wallet.auth import keys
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

    added.click("I have copied it").submit("Put first").confirm("Remove", "Remove the secret")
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
    new_key = shown_once(issued.click("I have copied it").confirm("Replace the key"))
    assert (status("tables", key), status("tables", new_key)) == (401, 200)


def test_an_account_is_made_reset_and_disabled(office, chief):
    made = chief.get("staff/add/").submit("Save", username="newcomer", operator="lucky")
    newcomer, form = office.visitor(), made.click("I have copied it")
    assert newcomer.log_in("newcomer", shown_once(made)).path == HOME

    password = shown_once(form.confirm("Reset the password"))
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


def test_a_stale_form_keeps_what_was_typed_beside_what_others_changed(studio, chief):
    page = chief.get("tables/").click("bac-1")
    studio.configure("bac-1", enabled=False, limits={"JPY": {"min": "100", "max": "900"}})

    answer = page.submit("Save", name="Typed", **{"pays.tie": "7"})

    assert "now has the new “Enabled”, “Limits”" in answer
    assert "Saved" in answer.submit("Save")
    table = Table.objects.get(entry__code="bac-1")
    assert (table.entry.name, table.pay_table.figures["tie"]) == ("Typed", "7")
    assert (table.entry.enabled, table.limits) == (False, {"JPY": {"min": "100", "max": "900"}})


class TestErrors:
    def test_an_operators_are_all_shown_at_once_at_their_fields(self, chief):
        typed = {"code": "lucky", "wallet_url": "ftp://x", "currencies": "EUR, eur", "bet_deadline_ms": "3001"}

        page = chief.get("operators/add/").submit("Save", **typed, deadline_ms="soon", time_zone="")

        assert page.errors() == {
            "code": "Is already in use.",
            "wallet_url": "Must be an http:// or https:// address, with no spaces and a port below 65536.",
            "currencies": '“eur” must be an upper-case code of 2 to 12 letters or digits, such as "EUR".',
            "time_zone": "This field is required.",
            "bet_deadline_ms": "Must be at most 3000.",
            "deadline_ms": "Enter a whole number.",
        }
        assert {name: page.main.select_one(f"[name={name}]")["value"] for name in typed} == typed

    def test_a_tables_are_shown_in_their_rows(self, studio, chief):
        rows = [("", "1", "2"), ("EUR", "5", "2"), ("EUR", "1", "2"), ("JPY", "0.1", "0.9"), ("usd", "one", "2")]
        typed = {
            f"limits-{n}-{name}": value
            for n, row in enumerate(rows)
            for name, value in zip(("currency", "min", "max"), row, strict=True)
        }
        typed |= {"limits-TOTAL_FORMS": 5, "limits-INITIAL_FORMS": 0, "pays.tie": "1001", "pays.banker": "x"}

        page = chief.get("tables/").click("bac-1").submit("Save", **typed, **{"bindings-0-table": ""}, video_url="x")

        assert {name: text[:24] for name, text in page.errors().items()} == {
            "video_url": "Must be an address such ",
            "limits-0-currency": "Give the currency, or em",
            "limits-1-max": "Must not be below the le",
            "limits-2-currency": "EUR has limits in an ear",
            "limits-3-max": "No stake fits these limi",
            "limits-4-currency": "Must be an upper-case co",
            "limits-4-min": "Must be a decimal such a",
            "bindings-0-table": "Is required.",
            "pays.banker": "Must be a decimal such a",
            "pays.tie": "Must be at most 1000.",
        }

    @pytest.mark.parametrize(
        ("section", "code"),
        [
            ("operators", "LUCKY"),
            ("providers", "SpinWorks"),
            ("sources", "One"),
            ("games", "BAC-1"),
            ("tables", "Bac-1"),
        ],
    )
    def test_a_code_that_differs_only_in_its_capitals_is_refused(self, chief, section, code):
        page = chief.get(f"{section}/add/").submit("Save", code=code)

        assert page.errors()["code"] == f"Differs only in its capitals from {code.lower()}."

    def test_a_public_key_is_never_read_from_the_environment(self, chief):
        page = chief.get("providers/add/").submit("Save", code="hub", dialect="hub88", public_key="env:HOME")

        assert page.errors()["public_key"].startswith("Paste the key itself")

    def test_an_unknown_currency_is_saved_only_once_it_is_confirmed(self, chief):
        asked = chief.get("operators/").click("lucky").submit("Save", currencies="EURO, BTC")
        box = asked.main.select_one("[name=accepted]")["value"]

        assert "EURO is not a currency that Croupier knows; the nearest is EUR" in asked.errors()["currencies"]
        assert "GOLD is not" in asked.submit("Save", accepted=box, currencies="EURO, GOLD").errors()["currencies"]
        saved = asked.submit("Save", accepted=box)
        assert Operator.objects.get(code="lucky").currencies == ["EURO", "BTC"]
        assert "Saved" in saved.submit("Save", name="Not asked again")

    def test_a_change_of_time_zone_is_confirmed_with_the_reports_that_it_alters(self, world, chief):
        def change(zone):
            return chief.get("operators/").click("lucky").submit("Save", time_zone=zone)

        assert "Saved" in change("Europe/Malta")  # It has no report yet.
        world.advance(days=-10)
        billing.spin(world, "10")
        billing.go_to(world, timezone.now() + timedelta(days=10))
        assert "reports and drafts of lucky of every day so far" in change("Asia/Tokyo").errors()["time_zone"]
        billing.close(world, date(2027, 2, 1))

        asked = change("Asia/Tokyo")

        assert "from 2027-03-01 on, final ones too. Closed months, up to 2027-02, keep" in asked.errors()["time_zone"]
        assert Operator.objects.get(code="lucky").time_zone == "Europe/Malta"
        asked.submit("Save", accepted=asked.main.select_one("[name=accepted]")["value"])
        assert Operator.objects.get(code="lucky").time_zone == "Asia/Tokyo"

    def test_repeated_cards_are_all_marked_and_nothing_typed_is_lost(self, studio, chief):
        studio.dealer("N001").open("n1")
        form = chief.get(chief.find("n1").url + "cards/")
        deck = (rank + suit for suit in "SH" for rank in ["A", "2", "3", "4", "5", "6", "7", "8", "9", "J", "Q", "K"])
        cards = {field["name"]: next(deck) for field in form.main.select(".typed-hand input")}
        first, second, *_, last_but_one, last = cards
        cards |= {last_but_one: cards[first], last: cards[second]}

        page = form.submit("Preview", **cards)

        assert list(page.errors()) == [last_but_one, last]
        assert {field["name"]: field["value"] for field in page.main.select(".typed-hand input")} == cards


class TestNoFormActsTwice:
    def test_sent_four_times_at_once_it_acts_once_and_each_answer_has_the_secret(self, chief):
        form = chief.get("providers/add/")

        with ThreadPoolExecutor(4) as threads:
            pages = list(threads.map(lambda _: form.submit("Save", code="acme"), range(4)))

        assert {page.main.select_one("#secret").text for page in pages} == {*Provider.objects.get(code="acme").secrets}
        assert AuditEntry.objects.filter(action="added").count() == 1

    def test_a_later_reload_neither_resets_a_password_again_nor_shows_it(self, world, office, chief):
        office.hire(name="anna")
        asked = chief.get("staff/").click("anna").click("Reset the password")
        assert Staff.objects.get(username="anna").check_password(PASSWORD)
        password = shown_once(asked.submit("Reset the password"))
        assert password not in str(connection.cursor().execute("SELECT * FROM backoffice_submission").fetchall())
        world.advance(seconds=31)

        reloaded = asked.submit("Reset the password")
        world.web.sweep("tidying")

        assert ("nothing was done again" in reloaded, password in reloaded.markup) == (True, False)
        assert Staff.objects.get(username="anna").check_password(password)
        assert [submission.answer for submission in Submission.objects.all()] == [{}]

    def test_a_note_is_recorded_once_and_can_be_written_again_on_a_new_page(self, seat, chief):
        seat.bet(round_id="r1")
        page = chief.find("r1")

        page.submit("Add a note", reason="Called")
        again = page.submit("Add a note", reason="Called")

        assert again.text.count("It is in the round's story") == 1
        assert AuditEntry.objects.filter(text="Called").count() == 1
        again.submit("Add a note", reason="Called")
        assert AuditEntry.objects.filter(text="Called").count() == 2

    def test_one_whose_process_died_is_not_carried_out_again(self, chief, monkeypatch):
        monkeypatch.setattr(once, "MOST_WAIT_S", 0)
        page = chief.get("operators/").click("lucky")
        page.submit("Add a secret")
        Submission.objects.update(answered_at=None, answer={})

        assert "Check whether it took effect" in page.submit("Add a secret")
        assert len(Operator.objects.get(code="lucky").secrets) == 2


@pytest.mark.parametrize("wallet_dialect", ["hub88"])
class TestCroupiersKeyPair:
    def signing_key(self):
        return keys.public_half(Operator.objects.get(code="lucky").private_key)

    def test_the_next_key_is_shown_first_and_signs_only_after_the_switch(self, chief, seat, wallet):
        page = chief.get("operators/").click("lucky").submit("Make the next key").submit("Save", name="Lucky")
        present, following = (pre.text for pre in page.main.select("pre"))
        configuration.reload()
        assert seat.bet().status == 200
        assert (self.signing_key(), "PRIVATE" in page.markup) == (present, False)

        switched = page.confirm("Sign with the next key")

        assert self.signing_key() == following != present
        assert [pre.text for pre in switched.main.select("pre")] == [following]
        configuration.reload()
        seat.bet("b2")
        call = wallet.got("bet")[-1]
        signature = b64decode(call.headers["X-Hub88-Signature"])
        load_pem_public_key(following.encode()).verify(signature, call.raw, PKCS1v15(), SHA256())

    def test_only_the_next_key_that_was_shown_can_be_switched_to(self, chief):
        page, present = chief.get("operators/").click("lucky").submit("Make the next key"), self.signing_key()
        page.confirm("Discard the next key").submit("Make the next key")

        assert "no longer the next key" in page.confirm("Sign with the next key")
        assert self.signing_key() == present

    def test_a_change_of_dialect_asks_before_it_discards_it(self, chief):
        asked = chief.get("operators/").click("lucky").submit("Save", dialect="native")

        assert "discarded for good" in asked.errors()["dialect"]
        assert Operator.objects.get(code="lucky").private_key
        asked.submit("Save", accepted=asked.main.select_one("[name=accepted]")["value"])
        assert not Operator.objects.get(code="lucky").private_key


class TestSecondApprover:
    def made_by(self, admin, name, office):
        password = shown_once(admin.get("staff/add/").submit("Save", username=name, role="admin"))
        return office.visitor().log_in(name, password).clerk

    def proposal_of(self, clerk, office):
        office.refused_win()
        return clerk.get("attention/").act_on_all("reissue").submit("Ask for approval", reason="Mended").url

    @pytest.mark.parametrize("way", ["made", "made through another", "reset", "second factor", "made the proposer"])
    def test_is_not_an_account_that_the_same_person_may_be_using(self, office, chief, way):
        if way.startswith("made"):
            other = self.made_by(chief, "other", office)
            other = self.made_by(other, "third", office) if way == "made through another" else other
        else:
            Staff.objects.filter(username=office.hire(name="other")).update(totp_secret="A" * 32 * (way != "reset"))
            done = chief.get("staff/").click("other")
            done = done.confirm("Reset the password" if way == "reset" else "Remove the second factor")
            other = office.visitor().log_in("other", shown_once(done) if way == "reset" else PASSWORD).clerk
        proposer, approver = (other, chief) if way == "made the proposer" else (chief, other)
        address = self.proposal_of(proposer, office)

        page = approver.get(address)
        assert ("within the last day" in page, page.main.select("[name=approve]")) == (True, [])
        assert "It cannot be approved" in page.submit("Reject", approve="")
        assert Proposal.objects.get().state == "waiting"
        office.clerk(name="colleague").get(address).submit("Approve")
        assert Proposal.objects.get().state == "done"

    def test_may_be_one_that_the_proposer_made_over_a_day_ago(self, world, office, chief):
        password = shown_once(chief.get("staff/add/").submit("Save", username="other"))
        world.advance(hours=24, seconds=1)
        address = self.proposal_of(office.clerk("admin"), office)

        office.visitor().log_in("other", password).clerk.get(address).submit("Approve")

        assert Proposal.objects.get().state == "done"
