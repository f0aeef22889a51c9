"""A list's games, gathered from its rows or JSON objects, with what is wrong in them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from aggregator.catalogue.lists import values
from aggregator.catalogue.lists.columns import Columns, UnknownColumn
from aggregator.providers.game_lists import MOST_GAMES, TOO_MANY_GAMES
from aggregator.reconciliation.statement.sheets import Unreadable
from aggregator.reconciliation.statement.values import quoted
from aggregator.reconciliation.statement.workbook import MAX_COLUMNS

MOST_WORDS = 200_000  # different tags, languages and currencies, which stay in memory
MOST_PROBLEMS = 20
MOST_NAMED = 10


class ListedGame(NamedTuple):
    at: str  # such as "row 7"
    fields: dict[str, Any]  # only those that the list states


@dataclass
class GameList:
    games: dict[str, ListedGame] = field(default_factory=dict)  # by the provider's id
    remarks: dict[str, int] = field(default_factory=dict)  # the row of each that was passed over, by its text
    notes: list[str] = field(default_factory=list)


class Problems:
    """Gathers several, so that a list need not be mended one cell at a time."""

    def __init__(self) -> None:
        self._found: list[str] = []

    def add(self, problem: str) -> None:
        self._found.append(problem)
        if len(self._found) == MOST_PROBLEMS:
            self.refuse(f"the rest was not checked, after {MOST_PROBLEMS} problems")

    def refuse(self, *last: str) -> None:
        """Raises Unreadable, with a problem on each line, if there is any."""
        found, self._found = [*self._found, *last], []
        if found:
            raise Unreadable("\n".join(found))


class Gatherer:
    def __init__(self, units: Mapping[str, str]) -> None:
        """`units` has the currency of each unit, by its code in upper case."""
        self.list, self.problems, self._units = GameList(), Problems(), units
        self._row_count = 0
        self._unknown_columns: dict[str, UnknownColumn] = {}
        self._unknown_categories: dict[str, None] = {}
        self._words: set[str] = set()
        self._date_orders = Counter[int]()  # of the dates that can be read in only one, by its place in a `Day`

    def add(self, at: str, columns: Columns, row: Sequence[Any]) -> None:
        """A field whose column is beyond the row's end is left out."""
        self._row_count += 1
        if self._row_count > MOST_GAMES:
            raise Unreadable(TOO_MANY_GAMES)
        for place in (*columns.unknown, *range(len(columns.header), len(row))):
            if place < len(row) and row[place] not in (None, ""):
                self._unknown(columns, place).see(row[place])
        fields = {}
        for name, place in columns.places.items():
            try:
                if name == "id":
                    fields[name] = values.identifier(row[place] if place < len(row) else None)
                elif place < len(row) and (value := values.read(name, row[place])) is not values.KEEP:
                    fields[name] = self._settled(name, value, row[place])
            except ValueError as error:
                self.problems.add(f"{at}, {columns.name(place)}: {error}")
        if (id := fields.pop("id", None)) is None:
            return
        first = self.list.games.setdefault(id, ListedGame(at, fields))
        if first.fields != fields:
            differing = [name for name in values.FIELDS if first.fields.get(name) != fields.get(name)] or ["fields"]
            self.problems.add(f"{at}: has the id {quoted(id)}, as {first.at} has, but differs in its {differing[0]}")

    def note_header(self, columns: Columns) -> None:
        for place in columns.unknown:
            self._unknown(columns, place)

    def finish(self) -> GameList:
        """Raises Unreadable."""
        unknown = [column for column in self._unknown_columns.values() if not column.is_blank]
        for objection in filter(None, (column.objection() for column in unknown)):
            self.problems.add(objection)
        self._settle_dates()
        self.problems.refuse()
        if not self.list.games:
            raise Unreadable("has no games")
        if unknown:
            self.list.notes.append(f"Not known, and not read: {', '.join(column.name for column in unknown)}.")
        if self._unknown_categories:
            self.list.notes.append(f"Categories that were taken as other: {some(self._unknown_categories)}.")
        if self.list.remarks:
            self.list.notes.append(f"Rows passed over as totals or remarks: {some(self.list.remarks.values())}.")
        if repeats := self._row_count - len(self.list.games):
            self.list.notes.append(f"Games that were listed again, with the same values: {repeats:,}.")
        return self.list

    def _unknown(self, columns: Columns, place: int) -> UnknownColumn:
        if (name := columns.name(place)) not in self._unknown_columns:
            if len(self._unknown_columns) >= MAX_COLUMNS:
                raise Unreadable(f"has more than the limit of {MAX_COLUMNS} columns")
            header = columns.header[place] if place < len(columns.header) else ""
            self._unknown_columns[name] = UnknownColumn(name, header)
        return self._unknown_columns[name]

    def _settled(self, name: str, value: Any, cell: object) -> Any:
        if name == "category" and value is None:
            self._unknown_categories[quoted(cell)] = None
            return "other"
        if isinstance(value, values.Day) and None in value:
            self._date_orders[1 - value.index(None)] += 1
        if name in ("tags", "languages", "currencies"):
            self._words.update(value)
            if len(self._words) > MOST_WORDS:
                raise Unreadable(f"has more than the limit of {MOST_WORDS:,} different tags, languages and currencies")
        if name == "currencies" and not self._units.keys().isdisjoint(value):
            return tuple(dict.fromkeys(self._units.get(code, code) for code in value))
        return value

    def _settle_dates(self) -> None:
        """01/02/2027 is read in the order that the list's other dates show."""
        for game in self.list.games.values():
            if (day := game.fields.get("released_on")) is None:
                continue
            if len(readings := set(day) - {None}) == 1:
                game.fields["released_on"] = readings.pop()
            elif len(self._date_orders) == 1:
                game.fields["released_on"] = day[next(iter(self._date_orders))]
            else:
                self.problems.add(
                    f"{game.at}: its release date could be {day.day_first} or {day.month_first}, and the other dates "
                    "do not settle it; write it in that form, or leave the column out with --column released_on="
                )
                return


def some(things: Iterable[object]) -> str:
    first = [str(thing) for thing in islice(things, MOST_NAMED + 1)]
    return ", ".join(first[:MOST_NAMED]) + " and more" * (len(first) > MOST_NAMED)
