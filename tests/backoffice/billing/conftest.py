import pytest


@pytest.fixture
def first(office):
    """A login lasts 12 hours, so name this after whatever moves the clock."""
    return office.clerk("finance", name="first")


@pytest.fixture
def second(office):
    return office.clerk("finance", name="second")


@pytest.fixture
def large(monkeypatch):
    """Every month counts as one that is too large for the web process."""
    monkeypatch.setattr("aggregator.backoffice.billing.overview_jobs.MOST_PARTIES", 0)
