"""A live table in a provisioning file."""

from decimal import Decimal
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from aggregator.provisioning import values
from settlement import stakes
from settlement.games import GAMES
from wallet.protocol import wire
from wallet.protocol.validation import InvalidField

VOID_AFTER_S = 600


class LimitSpec(Struct, forbid_unknown_fields=True):
    min: values.Amount
    max: values.Amount
    places: Annotated[int, Meta(ge=0, le=wire.MAX_PLACES)] | None = None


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

    def check(self, at: str) -> None:
        try:
            self.stored_limits()
            self.figures()
            self.ranked_bindings()
        except InvalidField as error:
            raise InvalidField(f"{at}.{error.field}", error.cause) from None

    def stored_limits(self) -> dict[str, dict[str, Any]]:
        stored = {}
        for currency, limit in self.limits.items():
            if not Decimal(limit.min) <= Decimal(limit.max) <= stakes.MAX_STAKE:
                raise InvalidField(f"limits.{currency}.max", f"must be from min to {stakes.MAX_STAKE}")
            stored[currency] = {name: value for name, value in msgspec.to_builtins(limit).items() if value is not None}
        return stored

    def figures(self) -> dict[str, str]:
        """The whole pay table."""
        game = GAMES[self.game]
        figures = {name: f"{figure:f}" for name, figure in game.pays.items()}
        for name, written in self.pays.items():
            if name not in figures:
                raise InvalidField(f"pays.{name}", f"must be one of {', '.join(figures)}")
            figure = Decimal(written)
            if name.startswith("times_"):  # It multiplies a debit, which is never rounded.
                if not (1 <= figure <= stakes.MAX_MULTIPLIER and stakes.fits(figure, 0)):
                    raise InvalidField(f"pays.{name}", f"must be a whole number from 1 to {stakes.MAX_MULTIPLIER}")
            elif figure > (most := 1 if name.startswith("returned_") else stakes.MAX_FIGURE):
                raise InvalidField(f"pays.{name}", f"must be at most {most}")
            figures[name] = f"{figure.normalize():f}"
        return figures

    def refuse_player_edge(self, at: str) -> None:
        game, pays = GAMES[self.game], {name: Decimal(figure) for name, figure in self.figures().items()}
        if self.allow_player_edge or pays == game.pays:
            return
        if zones := [zone for zone in game.zones if game.player_edge(zone, pays) > 0]:
            cause = f"must be set, since these pays give players the edge on {', '.join(zones)}"
            raise InvalidField(f"{at}.allow_player_edge", cause)

    def ranked_bindings(self) -> list[tuple[BindingSpec, int]]:
        """Each with its priority, which by default is its place in the list."""
        ranked: dict[tuple[str, str], tuple[BindingSpec, int]] = {}
        for n, binding in enumerate(self.bindings):
            priority = n + 1 if binding.priority is None else binding.priority
            if (binding.source, binding.table) in ranked:
                raise InvalidField(f"bindings[{n}]", "names the same stream as an earlier binding")
            if any(priority == earlier for _, earlier in ranked.values()):
                raise InvalidField(f"bindings[{n}].priority", f"{priority} is also that of an earlier binding")
            ranked[binding.source, binding.table] = (binding, priority)
        return list(ranked.values())
