"""A throw-away PostgreSQL and Valkey for each test process. They start first, since Django needs their URLs."""

import gc
import logging
import os
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import django
import pytest
from django.core.management import CommandError
from hypothesis import settings

from aggregator.local.stack import open_stack
from aggregator.management.checkout import without_deployment

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    if config.getoption("dist") != "no" and not hasattr(config, "workerinput"):
        return  # This process only hands the tests out.
    cleanup = ExitStack()
    config.add_cleanup(cleanup.close)
    data = Path(cleanup.enter_context(TemporaryDirectory(prefix="croupier-test-")))
    try:
        stack = cleanup.enter_context(open_stack(data, without_deployment()))
    except CommandError as error:
        raise pytest.UsageError(error) from None
    os.environ.clear()
    os.environ.update(stack.environment, DJANGO_SETTINGS_MODULE="aggregator.settings")
    django.setup()
    logging.getLogger().handlers.clear()  # pytest keeps each test's records, and shows them if it fails.
    config.pluginmanager.import_plugin("tests.support.fixtures")
    gc.freeze()  # Or each full collection walks every module that was imported.
    gc.set_threshold(20_000)
