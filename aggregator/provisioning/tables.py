"""A live table in a provisioning file."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from aggregator.provisioning import catalogue, values
from aggregator.provisioning.problems import Problem
from settlement import stakes
from settlement.games import GAMES
from wallet.protocol import wire

VOID_AFTER_S = 600


class LimitSpec(Struct, forbid_unknown_fields=True):
    min: values.Amount
    max: values.Amount
    places: Annotated[int, Meta(ge=0, le=wire.MAX_PLACES)] | None = None

    def wrong_range(self) -> Iterator[Problem]:
        if Decimal(self.max) > stakes.MAX_STAKE:
            yield Problem(("max",), f"must be at most {stakes.MAX_STAKE:,}")
        elif Decimal(self.max) < Decimal(self.min):
            yield Problem(("max",), f"must not be below the least stake, {self.min}")

    def stored(self) -> dict[str, Any]:
        return {name: value for name, value in msgspec.structs.asdict(self).items() if value is not None}


class BindingSpec(Struct, forbid_unknown_fields=True):
    source: values.PartyCode
    table: values.GameCode
    priority: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None


class TableSpec(Struct, kw_only=True, forbid_unknown_fields=True):
    code: values.TableCode
    name: values.Name | None = None
    enabled: bool = True
    game: values.GameName
    void_after_seconds: Annotated[int, Meta(ge=1, le=366 * 86_400)] = VOID_AFTER_S
    video_url: values.VideoUrl | None = None
    limits: dict[values.Currency, LimitSpec] = {}
    pays: dict[str, values.Amount] = {}
    allow_player_edge: bool = False
    bindings: list[BindingSpec] = []
    thumbnail_url: catalogue.ThumbnailUrl | None = None
    blocked_countries: catalogue.Countries | None = None
    jurisdictions: catalogue.Jurisdictions | None = None

    def wrong_pays(self) -> Iterator[Problem]:
        names = GAMES[self.game].pays
        for name, written in self.pays.items():
            figure, at = Decimal(written), ("pays", name)
            if name not in names:
                yield Problem(at, f"must be one of {', '.join(names)}")
            elif name.startswith("times_"):  # It multiplies a debit, which is never rounded.
                if not (1 <= figure <= stakes.MAX_MULTIPLIER and stakes.fits(figure, 0)):
                    yield Problem(at, f"must be a whole number from 1 to {stakes.MAX_MULTIPLIER}")
            elif figure > (most := 1 if name.startswith("returned_") else stakes.MAX_FIGURE):
                yield Problem(at, f"must be at most {most}")

    def repeated_bindings(self) -> Iterator[Problem]:
        streams, priorities = set(), set()
        for n, (binding, priority) in enumerate(self.ranked_bindings()):
            if (binding.source, binding.table) in streams:
                yield Problem(("bindings", n), "names the same stream as an earlier binding")
            if priority in priorities:
                yield Problem(("bindings", n, "priority"), f"{priority} is also that of an earlier binding")
            streams.add((binding.source, binding.table))
            priorities.add(priority)

    def figures(self) -> dict[str, str]:
        """The whole pay table."""
        usual = {name: f"{figure:f}" for name, figure in GAMES[self.game].pays.items()}
        return usual | {name: f"{Decimal(written).normalize():f}" for name, written in self.pays.items()}

    def zones_players_win_on(self) -> list[str]:
        game, pays = GAMES[self.game], {name: Decimal(figure) for name, figure in self.figures().items()}
        return [] if pays == game.pays else [zone for zone in game.zones if game.player_edge(zone, pays) > 0]

    def ranked_bindings(self) -> list[tuple[BindingSpec, int]]:
        """Each with its priority, which by default is its place in the list."""
        return [(each, n if each.priority is None else each.priority) for n, each in enumerate(self.bindings, start=1)]
