"""What a certifier found: printed as it goes, and written as JUnit XML."""

import time
from dataclasses import dataclass
from textwrap import indent
from typing import IO
from xml.etree import ElementTree

from rich.console import Console
from rich.text import Text

from wallet.protocol import wire

MAX_LINE_LENGTH = 1200


class Failure(Exception):
    """Each argument is a line of the explanation."""


@dataclass(frozen=True)
class CheckResult:
    group: str
    name: str
    lines: list[str]  # why it did not pass
    was_run: bool
    duration_s: float


class Scorecard:
    def __init__(self, title: str, console: Console) -> None:
        self.results: list[CheckResult] = []
        self.planned = 0
        self._title, self._console, self._since = title, console, time.monotonic()

    @property
    def is_clean(self) -> bool:
        return bool(self.results) and not any(result.lines for result in self.results)

    def tell(self, text: str, style: str = "") -> None:
        self._console.print(Text(_printable(text), style))

    def add(self, group: str, name: str, rule: str, failure: Failure | None = None) -> None:
        self._add(group, name, [rule, *failure.args] if failure else [], was_run=True)
        verdict = Text("FAIL", "bold red") if failure else Text("ok  ", "green")
        self._console.print(f"{len(self.results):2}/{self.planned}", verdict, Text(f"{group}: {name}"))
        if failure:
            self._console.print(Text(indent("\n".join(self.results[-1].lines), " " * 11)))

    def leave_out(self, group: str, name: str, cause: str) -> None:
        """What was not seen never counts as passed."""
        self._add(group, name, [cause], was_run=False)

    def sum_up(self) -> None:
        passed, left_out = (
            sum(not result.lines for result in self.results),
            sum(not result.was_run for result in self.results),
        )
        counts = f"{passed} passed, {len(self.results) - passed - left_out} failed" + f", {left_out} not run" * bool(
            left_out
        )
        self.tell(f"{counts}.", "bold green" if self.is_clean else "bold red")

    def write_junit(self, file: IO[bytes]) -> None:
        errors = sum(not result.was_run for result in self.results)
        counts = {
            "tests": len(self.results),
            "failures": sum(bool(m.lines) for m in self.results) - errors,
            "errors": errors,
        }
        root = ElementTree.Element("testsuites")
        suite = ElementTree.SubElement(root, "testsuite", {key: str(n) for key, n in counts.items()}, name=self._title)
        for result in self.results:
            names = {"classname": f"{self._title}.{result.group}", "name": result.name}
            case = ElementTree.SubElement(suite, "testcase", names, time=f"{result.duration_s:.3f}")
            if result.lines:
                problem = ElementTree.SubElement(
                    case, "failure" if result.was_run else "error", message=result.lines[0]
                )
                problem.text = "\n".join(result.lines)
        ElementTree.indent(root)
        ElementTree.ElementTree(root).write(file, "utf-8", xml_declaration=True)

    def _add(self, group: str, name: str, lines: list[str], *, was_run: bool) -> None:
        began, self._since = self._since, time.monotonic()
        self.results.append(CheckResult(group, name, list(map(_printable, lines)), was_run, self._since - began))


def _printable(line: str) -> str:
    """A partner's words must neither steer the terminal nor break the XML."""
    return wire.storable(line, MAX_LINE_LENGTH).translate({0xFFFE: None, 0xFFFF: None})
