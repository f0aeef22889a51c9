"""What can be wrong with a provisioning file or a set-up form, and how to find all of it at once."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from msgspec import Struct

from wallet.protocol import wire
from wallet.protocol.validation import MAX_KEY_LENGTH

MOST_TOLD = 50

# Keys and list positions, such as ("operators", 0, "code").
Path = tuple[str | int, ...]


class Severity(Enum):
    """A file that an earlier release accepted must still be accepted, so a new check is a SLIP or a DOUBT."""

    ERROR = auto()  # Refused everywhere.
    SLIP = auto()  # A form refuses it, and a file gets a warning.
    DOUBT = auto()  # It could be meant. A form asks, and a file gets a warning.


@dataclass(frozen=True)
class Problem:
    path: Path
    cause: str
    severity: Severity = Severity.ERROR
    in_a_form: str = ""  # for a cause that speaks of the file's keys

    def __str__(self) -> str:
        return f"{place(self.path)}: {self.cause}" if self.path else self.cause

    def inside(self, parent: Path) -> "Problem":
        return replace(self, path=(*parent, *self.path))


class BadFile(Exception):
    """Says, on one line for each problem, where in the file it is and what is wrong there."""

    def __init__(self, *problems: Problem) -> None:
        untold = [f"has {len(problems) - MOST_TOLD:,} more mistakes"] * (len(problems) > MOST_TOLD)
        super().__init__("\n".join([*map(str, problems[:MOST_TOLD]), *untold]))
        self.problems = problems


def place(path: Path) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{wire.storable(step, MAX_KEY_LENGTH)}" for step in path)
    return "".join(steps).removeprefix(".")


def refuse_errors(problems: Iterable[Problem]) -> None:
    if errors := [problem for problem in problems if problem.severity is Severity.ERROR]:
        raise BadFile(*errors)


# Takes a record, and gives paths that start at that record.
Check = Callable[[Any], Iterable[Problem]]


def run_checks(value: object, checks: Iterable[tuple[type, Check]], at: Path = ()) -> Iterator[Problem]:
    """Runs each check on every record of its type, at any depth.

    A key that could not be read is unset in its record (see `reading`). A check that comes to such a key stops there,
    so checks need no guards. Keep each to one subject, so that one wrong key does not hide another.
    """
    parts: Iterable[tuple[str | int, object]] = ()
    if isinstance(value, Struct):
        for check in (check for kind, check in checks if isinstance(value, kind)):
            try:
                yield from (problem.inside(at) for problem in check(value))
            except AttributeError as error:
                if error.name not in getattr(error.obj, "__struct_fields__", ()):
                    raise
        parts = ((name, getattr(value, name, None)) for name in value.__struct_fields__)
    elif isinstance(value, dict | list):
        parts = value.items() if isinstance(value, dict) else enumerate(value)
    for step, part in parts:
        yield from run_checks(part, checks, (*at, step))
