import pytest


@pytest.fixture
def first(office):
    return office.clerk(name="first")


@pytest.fixture
def second(office):
    return office.clerk(name="second")
