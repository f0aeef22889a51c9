"""The shipped nginx site, while no web process answers."""

import socket
import ssl
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import requests
import urllib3

from aggregator.backoffice.asgi import _UPLOADS
from aggregator.local.processes import Supervisor
from tests.shipping.site import Site
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def site():
    with TemporaryDirectory(prefix="croupier-site-") as folder, Supervisor() as supervisor:
        site = Site(supervisor, Path(folder))
        site.start_nginx()
        yield site


def test_an_event_source_is_told_to_retry_and_other_callers_get_the_502(site):
    with requests.Session() as http:
        http.trust_env, http.verify = False, str(site.certificate)
        stream, tables = (http.get(f"{site.url}/api/v1/{name}?api_key=hunter2") for name in ("stream", "tables"))

    assert (stream.status_code, stream.text, tables.status_code) == (200, "retry: 3000\n\n", 502)
    assert (stream.headers["Content-Type"], stream.headers["Access-Control-Allow-Origin"]) == ("text/event-stream", "*")
    assert not any("hunter2" in log.read_text() for log in site.folder.glob("*.log"))


def test_a_secret_in_a_query_reaches_no_log_however_the_call_fails(site):
    path = "/any-dialect/spinworks/debit?authToken=hunter2"
    plain, plain_at_tls = (f"http://localhost:{site.ports[name]}" for name in ("http", "https"))
    too_large = {"Content-Length": str(3 * 1024 * 1024)}

    def status(url, headers=None):
        with urllib3.PoolManager(ca_certs=str(site.certificate), retries=False) as http:
            return http.request("POST", url, headers=headers).status

    assert [status(base + path) for base in (site.url, plain, plain_at_tls)] == [502, 308, 400]
    assert status(site.url + path, too_large) == 413
    assert (status(f"{site.url}/debit?authToken=hunter2"), status(f"{site.url}/admin/statement/")) == (502, 502)

    eventually(lambda: "/admin/statement/ 502" in (site.folder / "croupier.log").read_text())
    logs = {log.name: log.read_text() for log in site.folder.glob("*.log")}
    assert [name for name, text in logs.items() if "hunter2" in text] == []
    assert "POST /any-dialect/spinworks/debit 502" in logs["croupier.log"]
    assert "/admin/statement/" in logs["error.log"]


@pytest.mark.parametrize("path", _UPLOADS)
def test_an_upload_just_over_croupiers_limit_is_left_for_croupier_to_refuse(site, path):
    trust, size = ssl.create_default_context(cafile=site.certificate), _UPLOADS[path][0] * 2**20 + 1
    with (
        socket.create_connection(("127.0.0.1", site.ports["https"]), timeout=20) as plain,
        trust.wrap_socket(plain, server_hostname="localhost") as tls,
    ):
        head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}\r\nExpect: 100-continue\r\n\r\n"
        tls.sendall(head.encode())

        assert tls.recv(100).startswith(b"HTTP/1.1 100 ")
