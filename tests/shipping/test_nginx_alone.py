"""The shipped nginx site, while no web process answers."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import requests

from aggregator.local.processes import Supervisor
from tests.shipping.site import Site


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
