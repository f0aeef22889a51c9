"""A result as people look at it: hands of cards, and the facts that were claimed for them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.text import camel_case_to_spaces

from settlement.games.game import Game
from settlement.models import TableRound


class Shown(NamedTuple):
    name: str
    value: str
    has_changed: bool


@dataclass
class Layout:
    title: str
    hands: dict[str, list[Shown]]
    facts: list[Shown]
    rev: int | None = None
    complete: bool = True
    problem: str | None = None
    reason: str | None = None
    stands: bool = False  # The round is settled on it, or held on it.


def lay_out(game: Game[Any, Any], title: str, result: Any, earlier: Any = None, **details: Any) -> Layout:
    """What differs from the `earlier` result is marked."""

    def cards_of(document: Any) -> Mapping[str, str]:
        return game.cards(game.read(document, complete=False))

    earlier = earlier or result
    before = dict(_facts(game, earlier))
    facts = [Shown(name, value, before.get(name) != value) for name, value in _facts(game, result)]
    return Layout(title, _hands(game, cards_of(result), cards_of(earlier)), facts, **details)


def history(round: TableRound) -> list[Layout]:
    """The cards that the feed showed, each revision beside the one before, and any result that staff gave."""
    game, earlier = round.table.rules, None
    layouts = [Layout("Cards as dealt", _hands(game, round.cards, round.cards), [])] if round.cards else []
    revisions = list(round.revisions.order_by("rev"))
    now_standing = (round.result, round.complete)
    agreeing = [r.rev for r in revisions if (r.result, r.complete) == now_standing and r.rev <= (round.rev or 0)]
    for revision in revisions:
        details = {name: getattr(revision, name) for name in ("rev", "complete", "problem", "reason")}
        stands = revision.rev == max(agreeing, default=None)
        layouts.append(lay_out(game, f"Revision {revision.rev}", revision.result, earlier, stands=stands, **details))
        earlier = revision.result
    if round.result is not None and not agreeing:
        layouts.append(lay_out(game, "Given by staff", round.result, earlier, stands=True))
    return layouts


def _hands(game: Game[Any, Any], cards: Mapping[str, str], before: Mapping[str, str]) -> dict[str, list[Shown]]:
    hands = {
        name: [
            Shown(at, cards[at], before.get(at) != cards[at])
            for at in game.positions
            if at in cards and at.startswith(start)
        ]
        for start, name in game.hands.items()
    }
    return {name: hand for name, hand in hands.items() if hand}


def _facts(game: Game[Any, Any], result: dict[str, Any]) -> Iterator[tuple[str, str]]:
    def words(key: str, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list):
            return ", ".join(value)
        return game.winners[value] if key.startswith("winner") else str(value)

    card_keys = {game.card_path(position).partition(".")[0] for position in game.positions}
    for key in sorted(result.keys() - card_keys, key=lambda key: (not key.startswith("winner"), len(key), key)):
        name, value = camel_case_to_spaces(key).capitalize(), result[key]
        if isinstance(value, dict):
            yield from ((f"{name}: {game.hands[seat]}", words(key, value[seat])) for seat in sorted(value))
        else:
            yield name, words(key, value)
