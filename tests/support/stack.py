import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from aggregator.local.stack import open_stack
from aggregator.management.checkout import without_deployment


@contextmanager
def django_on_throw_away_servers():
    """Models can be imported only inside it."""
    with TemporaryDirectory(prefix="croupier-test-") as data, open_stack(Path(data), without_deployment()) as stack:
        os.environ.clear()
        os.environ.update(stack.environment, DJANGO_SETTINGS_MODULE="aggregator.settings")
        django.setup()
        yield stack
