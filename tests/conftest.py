"""A throw-away PostgreSQL and Valkey for each test process. They start first, since Django needs their URLs."""

import gc
import logging
from contextlib import ExitStack

import pytest
from django.core.management import CommandError
from hypothesis import settings

from tests.support.stack import django_on_throw_away_servers

SLOW_FOLDERS = ("e2e", "releases", "shipping")  # They run with --all, or when they are named.


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow tests: real deployments, browsers, shipping")


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
            item.add_marker(pytest.mark.xdist_group("browser"))
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_ignore_collect(collection_path, config):
    """Each process would spend seconds on importing them."""
    return (collection_path.name in SLOW_FOLDERS and not config.getoption("--all")) or None


def pytest_configure(config):
    examples = 100 if config.getoption("--all") else 30
    settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=examples)
    settings.load_profile("seeded")
    if config.getoption("dist") != "no" and not hasattr(config, "workerinput"):
        return  # This process only hands the tests out.
    cleanup = ExitStack()
    config.add_cleanup(cleanup.close)
    try:
        cleanup.enter_context(django_on_throw_away_servers())
    except CommandError as error:
        raise pytest.UsageError(error) from None
    config.pluginmanager.import_plugin("tests.support.fixtures")
    logging.getLogger().handlers.clear()  # pytest keeps each test's records, and shows them if it fails.
    gc.freeze()  # Or each full collection walks every module that was imported.
    gc.set_threshold(20_000)
