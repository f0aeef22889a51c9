import math
from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connection
from django.test import override_settings

from aggregator.archive import extraction
from aggregator.billing import closing, daily
from aggregator.sweeps import SWEEPS
from tests.support import billing
from tests.support.archive import Archive
from tests.support.browser import chromium
from tests.support.finance import Finance
from tests.support.office import Office
from tests.support.promotions import Promotions
from tests.support.stream import Stream
from tests.support.studio import Studio
from tests.support.web import WebProcess
from tests.support.world import World, empty_database, pretend_workers_are_sweeping


@pytest.fixture(scope="session")
def web():
    pretend_workers_are_sweeping(SWEEPS)
    process = WebProcess()
    yield process
    process.stop()
    connection.close_pool()


@pytest.fixture(scope="session")
def other_web(web):
    process = WebProcess()
    yield process
    process.stop()


@pytest.fixture
def database():
    yield
    empty_database()


@pytest.fixture
def provider_dialect():
    """A test parametrizes this to have the providers speak another."""
    return "native"


@pytest.fixture
def wallet_dialect():
    return "native"


@pytest.fixture
def world(web, database, provider_dialect, wallet_dialect):
    """The clock stands still at noon on 1 March 2027 until the test moves it.

    So does the age of the cached configuration. A test that needs it read again says so, and never wins a race to it.
    """
    with (
        time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False) as traveller,
        pytest.MonkeyPatch.context() as patch,
    ):
        for name in ("REFRESH_AFTER_S", "MAX_AGE_S"):
            patch.setattr(f"wallet.configuration.{name}", math.inf)
        patch.setattr("aggregator.client_api.shares.BURST_S", math.inf)  # or a slow machine would pause reads
        patch.setattr("aggregator.server.background.NICENESS", 0)  # or the other tests would starve a report
        world = World(web, traveller, provider_dialect, wallet_dialect)
        yield world
        world.close()
        web.drain()


@pytest.fixture
def seat(world):
    return world.seat()


@pytest.fixture
def wallet(world):
    return world.wallets["lucky"]


@pytest.fixture
def operator(world):
    return world.operators["lucky"]


@pytest.fixture
def march_to_bill(world):
    """It is over. lucky owes 60.00 for it and royal 20.00, and spinworks is owed 32.00."""
    billing.spin(world, "1000", "400")
    billing.spin(world, "200", operator="royal")
    billing.sign("lucky")
    billing.sign("royal")
    billing.sign("spinworks", {"percent": "4"})
    billing.go_to(world, datetime(2027, 4, 1, 12, tzinfo=UTC))


@pytest.fixture
def closed_march(march_to_bill):
    closing.close(billing.MARCH)
    daily.catch_up()


@pytest.fixture
def archive(world, tmp_path, monkeypatch):
    (folder := tmp_path / "archive").mkdir()
    monkeypatch.setenv("CROUPIER_ARCHIVE_URL", str(folder))
    monkeypatch.setattr("wallet.ledger.restorer.PAUSE_AFTER_FAILURE_S", 0)
    # Starting the child would race the 4 s within which a caller is answered.
    monkeypatch.setattr(extraction, "extract", extraction.extract_here)
    with override_settings(CROUPIER_ARCHIVE_URL=str(folder)):
        yield Archive(world, folder)


@pytest.fixture
def promotions(world, provider_dialect):
    promotions = Promotions(world, provider_dialect)
    yield promotions
    promotions.provider.stop()


@pytest.fixture
def studio(world):
    studio = Studio(world)
    yield studio
    studio.close()


@pytest.fixture
def dealer(studio):
    """Of the baccarat table, over HTTPS."""
    return studio.dealer("B001")


@pytest.fixture
def office(world, studio):
    office = Office(world, studio)
    with override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"]):  # for speed
        yield office
    office.close()


@pytest.fixture
def stream(world, studio, other_web):
    stream = Stream(world, other_web)
    yield stream
    stream.close()


@pytest.fixture(params=["sse", "ws"])
def transport(request):
    return request.param


@pytest.fixture(scope="module")
def browser():
    # Playwright keeps an event loop in this thread, which Django takes for a sign of async code.
    with pytest.MonkeyPatch.context() as patch, chromium() as browser:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield browser


@pytest.fixture
def finance(world, tmp_path):
    return Finance(tmp_path)
