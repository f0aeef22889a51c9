import pyotp
from django.db import connection
from django.test import override_settings
from django.utils import timezone

from tests.support.office import PASSWORD
from tests.support.partners import send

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
    assert "is wrong" in office.visitor().log_in(clerk.name)
    assert office.visitor().log_in(clerk.name, code=code_of(secret)).path == HOME
    assert "is wrong" in office.visitor().log_in(clerk.name, code=code_of(secret))
    assert secret not in clerk.get("second-factor/").response.text
    assert secret not in str(connection.cursor().execute("SELECT * FROM backoffice_staff").fetchall())


def test_wrong_codes_count_toward_the_limit(office):
    enrol(clerk := office.clerk())

    assert [office.visitor().log_in(clerk.name, code="000").status for _ in range(5)][-1] == 429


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
