"""What `import-games` and `sync-games` share."""

import textwrap
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from django.core.management import CommandError
from django.core.management.base import OutputWrapper
from django.db import ProgrammingError
from psycopg.errors import UndefinedColumn, UndefinedTable

from aggregator.catalogue.changes import Changes, NotAllowed
from aggregator.reconciliation.statement.sheets import Unreadable


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--provider", metavar="CODE", required=True)
    parser.add_argument("--dry-run", action="store_true", help="print what would change, and change nothing")


@contextmanager
def explaining(source: object) -> Iterator[None]:
    try:
        yield
    except NotAllowed as error:
        raise CommandError(str(error)) from None
    except Unreadable as error:
        raise CommandError(textwrap.indent(str(error), f"{source}: ") + "\nNothing was changed.") from None
    except ProgrammingError as error:
        if isinstance(error.__cause__, UndefinedTable | UndefinedColumn):
            raise CommandError("the database's tables are missing or out of date: run `migrate` first") from None
        raise


def print_changes(found: Changes, output: OutputWrapper, *, dry_run: bool) -> None:
    """What matters most comes last, where it stays on the screen."""
    for line in chain(found.lines(), found.lifted_blocks(), found.notes):
        output.write(line)
    output.write(found.counts + (". This was a dry run, so nothing was stored." if dry_run else ""))
