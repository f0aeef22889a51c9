import pyotp
import pytest
from django.db import connection
from django.test import override_settings
from django.utils import timezone

from aggregator.backoffice.models import Staff
from tests.support.office import PASSWORD
from tests.support.partners import send
from tests.support.world import provision

HOME = "/admin/"


def code_of(secret):
    return pyotp.TOTP(secret).at(timezone.now())


def enrol(clerk):
    page = clerk.get("second-factor/")
    secret = page.main.select_one("code").text
    assert "not the app's present code" in page.submit("Turn it on", code="abc")
    assert page.submit("Turn it on", code=code_of(secret)).path == HOME
    return secret


def test_five_wrong_passwords_lock_the_account_for_a_quarter_of_an_hour(world, office, caplog):
    name, visitor = office.hire(), office.visitor()

    statuses = [visitor.log_in(name, "a wrong guess").status for _ in range(5)]

    assert statuses == [200, 200, 200, 200, 429]
    assert "Try again in 15 minutes" in visitor.log_in(name)
    assert office.clerk(name="colleague").get().path == HOME
    world.advance(minutes=16)
    assert visitor.log_in(name).path == HOME
    assert "a wrong guess" not in caplog.text
    assert PASSWORD not in caplog.text


def test_a_second_factor_is_needed_once_set_up_and_each_code_works_once(world, office):
    clerk, earlier_session = office.clerk(), office.clerk()
    secret = enrol(clerk)
    world.advance(minutes=2)

    assert earlier_session.get().path != HOME
    halfway = office.visitor().log_in(clerk.name)
    assert "The code from your authenticator app" in halfway
    assert halfway.clerk.get().path != HOME
    assert office.visitor().log_in(clerk.name, code=code_of(secret)).path == HOME
    assert "is wrong" in office.visitor().log_in(clerk.name, code=code_of(secret))
    assert secret not in clerk.get("second-factor/").response.text
    assert secret not in str(connection.cursor().execute("SELECT * FROM backoffice_staff").fetchall())


def test_wrong_codes_count_toward_the_limit(office):
    enrol(clerk := office.clerk())

    assert [office.visitor().log_in(clerk.name, code="000").status for _ in range(5)][-1] == 429


def test_the_right_password_does_not_clear_the_count_of_wrong_codes(world, office):
    secret = enrol(clerk := office.clerk())
    world.advance(minutes=2)
    waiting = office.visitor().log_in(clerk.name)

    for _ in range(5):
        office.visitor().log_in(clerk.name, code="000")

    assert waiting.submit("Log in", code=code_of(secret)).status == 429


def test_an_empty_code_is_asked_for_again_and_locks_nobody_out(world, office):
    secret = enrol(clerk := office.clerk())
    world.advance(minutes=2)
    page = office.visitor().get("audit/").submit("Log in", username=clerk.name, password=PASSWORD)

    for _ in range(6):
        page = page.submit("Log in", code="")

    assert page.errors() == {"code": "Type the six digits that your authenticator app shows."}
    assert page.submit("Log in", code=code_of(secret)).path == "/admin/audit/"


@pytest.mark.parametrize("meanwhile", ["time passes", "the password changes", "it is disabled", "no password"])
def test_a_code_is_taken_only_just_after_the_password(world, office, meanwhile):
    secret = enrol(clerk := office.clerk())
    page = office.visitor().log_in(clerk.name)

    world.advance(minutes=6 if meanwhile == "time passes" else 2)
    if meanwhile == "no password":
        page = office.visitor().get("login/")
    changes = {"the password changes": {"password": "another"}, "it is disabled": {"is_active": False}}
    Staff.objects.update(**changes.get(meanwhile, {}))

    assert "Give your password again" in page.submit("Log in", step="code", code=code_of(secret), username=clerk.name)


def test_wrong_old_passwords_are_limited_and_not_stored(office):
    page, new = office.clerk().get("password/"), "another long password"

    def change(old):
        return page.submit("Change password", old_password=old, new_password1=new, new_password2=new).status

    assert [change(f"a wrong guess {n}") for n in range(5)] == [200, 200, 200, 200, 429]
    assert change(PASSWORD) == 429
    assert Staff.objects.get().check_password(PASSWORD)
    stored = str(connection.cursor().execute("SELECT * FROM axes_accessattempt").fetchall())
    assert ("a wrong guess" in stored, new in stored) == (False, False)


@pytest.mark.parametrize("way", ["form", "file"])
def test_enabling_an_account_does_not_revive_its_sessions(office, way):
    chief, leaver = office.clerk("admin"), office.clerk(name="leaver")

    for enabled in (False, True):
        if way == "form":
            chief.get("staff/").click("leaver").submit("Save", is_active=["on"] * enabled)
        else:
            provision({"staff": [{"username": "leaver", "role": "support", "enabled": enabled}]})

    assert leaver.get().path != HOME
    assert chief.get().path == HOME
    assert leaver.log_in("leaver").path == HOME


def test_where_a_second_factor_is_required_nothing_opens_without_one(office):
    with override_settings(CROUPIER_REQUIRE_TOTP=True):
        clerk = office.clerk()
        assert clerk.get("transactions/").path == "/admin/second-factor/"
        enrol(clerk)
        assert clerk.get("transactions/").path == "/admin/transactions/"


def test_staff_change_their_own_password_and_log_out(office):
    clerk, new = office.clerk(), "another long password"
    change = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}

    assert "too short" in clerk.post("password/", change | {"new_password1": "x", "new_password2": "x"})
    clerk.post("password/", change)
    assert clerk.get("audit/").text.count("changed their password") == 1
    clerk.post("logout/", {})

    assert clerk.get().path.startswith("/admin/login/")
    assert clerk.log_in(clerk.name, new).path == HOME


def test_odd_text_in_the_login_form_is_no_server_error(office):
    for text in ("a\0b", "x" * 5000, "\N{SNOWMAN}"):
        assert office.visitor().log_in(text, text, text).status == 200


def test_a_form_from_another_site_is_refused(office):
    assert office.clerk().post("logout/", {"csrfmiddlewaretoken": "x" * 32}).status == 403


def test_only_somebody_who_has_logged_in_may_send_a_large_body(world, office):
    large = b"x" * (1024 * 1024 + 1)

    assert send("POST", f"{world.web.url}/admin/statement/", large).status == 401
    assert send("POST", f"{world.web.url}/admin/login/", large).status == 413
