"""Calls to a wallet through a proxy, under a private CA, and with a client certificate."""

import ssl
from contextlib import ExitStack

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import override_settings

from tests.support.certificates import Authority
from tests.support.gateways import PROXY_LOGIN, proxy_to, tls_in_front_of
from wallet.delivery import outbound
from wallet.delivery.http import HttpClient
from wallet.models import Attempt


@pytest.fixture
def authority(tmp_path):
    return Authority(tmp_path)


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def call_with(world, cleanup, monkeypatch):
    """Gives the web process the client that it would have started with under these settings."""

    async def open_client():
        return HttpClient()

    def restart(wallet_url, proxy="", ca_file="", cert_file="", key_file=""):
        tls = outbound.tls_context(*map(str, (ca_file, cert_file, key_file)))
        with override_settings(CROUPIER_OUTBOUND_PROXY=outbound.proxy_url(proxy), CROUPIER_OUTBOUND_TLS=tls):
            client = world.web.run(open_client())
        monkeypatch.setattr(world.web.dispatcher, "http", client)
        cleanup.callback(lambda: (world.web.drain(), world.web.run(client.close())))
        world.configure("lucky", wallet_url=f"{wallet_url}/wallet")

    return restart


def first_failure():
    return Attempt.objects.get(transaction__operation="bet").detail


@pytest.mark.parametrize(
    ("name", "is_trusted", "status"), [("localhost", True, 200), ("localhost", False, 424), ("another-host", True, 424)]
)
def test_a_private_ca_is_trusted_only_when_named_and_only_for_the_right_host(
    seat, wallet, authority, cleanup, call_with, name, is_trusted, status
):
    url = cleanup.enter_context(tls_in_front_of(wallet.url, authority.server_context(name)))
    call_with(url, ca_file=authority.file if is_trusted else "")

    assert seat.bet().status == status
    assert status == 200 or "its certificate" in first_failure()


def test_a_private_ca_is_trusted_as_well_as_the_systems(authority, tmp_path, monkeypatch):
    (system := tmp_path / "system").mkdir()
    monkeypatch.setenv("SSL_CERT_FILE", str(system_file := Authority(system).file))

    trusted = outbound.tls_context(str(authority.file), "", "").get_ca_certs(binary_form=True)

    assert {ssl.PEM_cert_to_DER_cert(file.read_text()) for file in (authority.file, system_file)} <= set(trusted)


@pytest.mark.parametrize(("files", "status"), [("none", 424), ("two", 200), ("one", 200)])
def test_a_wallet_that_asks_for_a_client_certificate_is_shown_it(
    seat, wallet, authority, cleanup, call_with, tmp_path, files, status
):
    context, ours = authority.server_context("localhost", needs_client_certificate=True), authority.issue("croupier")
    (both := tmp_path / "both.pem").write_text(ours.certificate.read_text() + ours.key.read_text())
    given = {"none": (), "two": (ours.certificate, ours.key), "one": (both,)}[files]
    call_with(cleanup.enter_context(tls_in_front_of(wallet.url, context)), "", authority.file, *given)

    assert seat.bet().status == status


@pytest.mark.parametrize(("has_tls", "method"), [(True, "CONNECT"), (False, "POST")])
def test_calls_go_through_the_proxy(seat, wallet, authority, cleanup, call_with, has_tls, method):
    url, asked = wallet.url, []
    if has_tls:
        url = cleanup.enter_context(tls_in_front_of(url, authority.server_context("localhost")))
    call_with(url, f"http://{PROXY_LOGIN}@{cleanup.enter_context(proxy_to(url, asked))}", authority.file)

    assert (seat.bet().status, wallet.balance(), asked) == (200, 90, [method])


@pytest.mark.parametrize("has_tls", [True, False])
def test_a_proxy_that_refuses_is_named_and_is_never_bypassed(seat, wallet, authority, cleanup, call_with, has_tls):
    url = wallet.url
    if has_tls:
        url = cleanup.enter_context(tls_in_front_of(url, authority.server_context("localhost")))
    call_with(url, f"http://croupier:hunter2@{cleanup.enter_context(proxy_to(url, []))}", authority.file)

    assert seat.bet().error == (424, "WALLET_UNAVAILABLE")
    assert (first_failure(), wallet.calls) == ("the outbound proxy answered HTTP 407", [])


@pytest.mark.parametrize(
    "url", ["proxy:3128", "socks5://u:hunter2@proxy", "http://u:hunter2@proxy:port", "http://", "http://proxy/path"]
)
def test_a_bad_proxy_is_refused_without_being_quoted(url):
    with pytest.raises(ImproperlyConfigured, match=r"^CROUPIER_OUTBOUND_PROXY must be") as refused:
        outbound.proxy_url(url)

    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (("missing", "", ""), "CA_FILE cannot be read: No such file"),
        (("a.key", "", ""), "CA_FILE must hold"),
        (("", "missing", "a.key"), "CERT_FILE cannot be read"),
        (("", "a.pem", "missing"), "KEY_FILE cannot be read"),
        (("", "", "a.key"), "KEY_FILE needs CROUPIER_OUTBOUND_CERT_FILE"),
        (("", "a.pem", ""), "CERT_FILE must hold"),
        (("", "locked.pem", "a.key"), "CERT_FILE must hold"),
        (("", "locked.pem", "locked.key"), "no passphrase"),
    ],
)
def test_a_bad_file_is_refused_by_the_name_of_its_setting(authority, tmp_path, monkeypatch, files, cause):
    authority.issue("a")
    authority.issue("locked", password=b"hunter2")
    monkeypatch.chdir(tmp_path)

    with pytest.raises(ImproperlyConfigured, match=cause):
        outbound.tls_context(*files)
